// The lines of text in which a page could say how a write ended, reported whenever they change.
const linesScript = (() => {
  const INLINE = new Set("a abbr b bdi bdo big cite code data del em font i ins kbd mark q s samp small span strong sub sup time u var".split(" "));
  const SILENT = "script, style, noscript, template, svg, select, textarea, nav, [role=navigation], [role=tooltip], [role=menu], [role=timer], [role=log]";
  const ANNOUNCED = "[role=status], [role=alert], [role=alertdialog], [aria-live=polite], [aria-live=assertive], output";
  const CONTROLS = "a[href], button, label, summary, [role=button], [role=tab]";
  const VERBATIM = "code, kbd, samp, pre, time";
  const MESSAGE = /alert|toast|snackbar|flash|notice|notification|messagelist|success|error/i;
  const SUCCESS = /success/i;
  const ERROR = /error|danger|invalid-feedback/i;
  const ROW_ERROR = /error|invalid/i;
  const PROSE = /\S \S+ \S|[^\0-\u0dff]{6}/;
  const MOST_SUBJECTS = 50;
  const COMMON_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs hu ro el tr ru uk id".split(" ");
  const LONGEST_MESSAGE = 600;
  const LONGEST_LINE = 300;
  const MOST_LINES = 300;
  const PROMPT_MS = 20;

  /**
   * @typedef {object} Setting
   * @property {Element | null} message the nearest element around that is set off as one
   * @property {string} marks the classes and ids from the outermost such element down
   * @property {"" | "row" | "card"} record one of several alike, whose text is data
   * @property {boolean} isControl
   * @property {boolean} [isConcerned] the record is one that the write is about, so an error in it counts
   * @typedef {{holder: HTMLElement, first: Element | null, text: string, setting: Setting}} Run
   * @typedef {object} Reading
   * @property {Run[]} runs
   * @property {number} lines at least so many of them are lines
   * @property {Set<Element>} [ways] those to whatever may be a message or a ticked row
   */

  /** The control that was last pressed may answer by itself, and so may its row, unless that now holds another record. */
  let pressed = { path: /** @type {Element[]} */ ([]), leads: /** @type {Map<Element, string>} */ (new Map()) };
  /** What the rows that a write is about say: the ticked ones, and those that hold what was typed. */
  let subjects = /** @type {string[]} */ ([]);
  let ticked = /** @type {Set<Element>} */ (new Set());
  let pressedOn = "";
  /** The lines that the last gesture drew by itself. */
  let atOnce = /** @type {string[]} */ ([]);
  let isWatching = false;
  let timer = 0;
  let pause = 0;
  let cost = 0;
  let reported = "";

  /** @param {Element} element */
  const marksOf = (element) => `${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`;

  /** @param {Element} element */
  const leadOf = (element) => document.createTreeWalker(element, NodeFilter.SHOW_TEXT, (node) => (node.nodeValue?.trim() ? 1 : 3)).nextNode()?.nodeValue ?? "";

  /** @type {Map<Element | null, boolean>} */
  const headed = new Map();

  /**
   * Each row asks, and a table with no header is searched to its end, so the answer is kept for the running script.
   * @param {Element | null} table
   */
  function hasHeader(table) {
    if (!headed.size) queueMicrotask(() => headed.clear());
    if (!headed.has(table)) headed.set(table, Boolean(table?.querySelector("th")));
    return headed.get(table);
  }

  /**
   * @param {Element} element
   * @returns {Setting["record"]}
   */
  function recordOf(element) {
    const { localName, previousElementSibling: before, nextElementSibling: after } = element;
    if (element.role === "row" || (localName === "tr" && hasHeader(element.closest("table")))) return "row";
    if (localName === "li" || localName === "dd" || element.role === "listitem") return "row";
    const classes = element.getAttribute("class");
    const isAlike = (/** @type {Element | null} */ other) => other?.localName === localName && other.getAttribute("class") === classes;
    return (classes || localName === "article") && (isAlike(before) || isAlike(after)) ? "card" : "";
  }

  /**
   * @param {Element} element
   * @param {Setting} outer
   * @returns {Setting}
   */
  function settingOf(element, outer) {
    const marks = marksOf(element);
    const record = outer.message ? "" : recordOf(element);
    const isNamed = MESSAGE.test(marks) && outer.record !== "row" && !outer.isControl && !element.matches(`body, form, tr, ${CONTROLS}`);
    if ((isNamed || element.matches(ANNOUNCED)) && (element.textContent ?? "").replace(/\s+/g, " ").length < LONGEST_MESSAGE && !element.querySelector("input:not([type=hidden]), th")) {
      return { message: element, marks: `${outer.marks} ${marks}`, record: "", isControl: false };
    }
    const isConcerned = record ? concerns(element) || (record === "card" && outer.isConcerned) : outer.isConcerned;
    if (isConcerned && !outer.message && !outer.isControl && !element.matches(CONTROLS) && isAnError(element, marks)) {
      return { message: element, marks: "error", record: "", isControl: false };
    }
    const isPressed = pressed.path.includes(element);
    const isOwn = isPressed && pressed.leads.get(element) === leadOf(element);
    return {
      message: outer.message,
      marks: outer.message ? `${outer.marks} ${marks}` : "",
      record: isOwn ? "" : record || outer.record,
      isControl: outer.isControl || (!isPressed && element.matches(CONTROLS)),
      isConcerned: isConcerned && !isOwn,
    };
  }

  /** @param {Element} record */
  function concerns(record) {
    return ticked.has(record) || (namesASubject(record) && (record.textContent ?? "").length < LONGEST_MESSAGE);
  }

  /**
   * On another page, a row may have been red all along.
   * @param {Element} element
   * @param {string} marks
   */
  function isAnError(element, marks) {
    const own = [...element.childNodes].map((child) => (child instanceof Text ? child.data : "")).join(" ");
    return ROW_ERROR.test(marks) || (pressedOn === location.pathname && PROSE.test(own) && isRed(getComputedStyle(element).color));
  }

  /** @param {Element | undefined} control */
  function noteSubjects(control) {
    const form = /** @type {HTMLButtonElement | undefined} */ (control)?.form ?? document;
    const boxes = [...document.querySelectorAll("input[type=checkbox]:checked, [role=checkbox][aria-checked=true]")].slice(0, MOST_SUBJECTS);
    ticked = new Set(boxes.flatMap((box) => box.closest("tr, li, [role=row], [role=listitem]") ?? []));
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input:is(:not([type]), [type=text], [type=email])")]);
    const typed = fields.slice(0, MOST_SUBJECTS).flatMap((field) => (cdpReplay.secretFields?.holdsSecret(field) ? [] : [field.value]));
    const said = [...typed, ...[...ticked].map(leadOf), ...pressed.leads.values()].map((text) => text.trim());
    subjects = [...new Set(said.filter((text) => text.length > 2 && text.length < 100))];
    pressedOn = location.pathname;
  }

  /** @param {string[]} given the `subjects` of the document that this one follows */
  function follow(given) {
    if (pressedOn) return;
    subjects = given;
    reportSoon();
  }

  function waysToMessages() {
    const { allRoots, deep } = cdpReplay.selectors;
    const messages = deep(document, "[class], [id], [role], [aria-live], output").filter((each) => MESSAGE.test(marksOf(each)) || each.matches(ANNOUNCED));
    // The text of a shadow root is no part of its host's, so `concerns` cannot be asked from outside.
    const hosts = allRoots().flatMap((root) => (root instanceof ShadowRoot ? [root.host] : []));
    /** @type {Set<Element>} */
    const ways = new Set();
    for (const element of [...messages, ...ticked, ...hosts]) {
      for (let /** @type {Element | null} */ at = element; at && !ways.has(at); at = cdpReplay.parentOf(at)) ways.add(at);
    }
    return ways;
  }

  /** @param {Element} element */
  function namesASubject(element) {
    const text = subjects.length ? (element.textContent ?? "") : "";
    return subjects.some((subject) => text.includes(subject));
  }

  /**
   * Past the most lines only messages count, so a large page's blocks that can hold none need not be read.
   * @param {Element} parent
   * @param {Setting} setting
   * @param {Reading} reading
   * @returns {(child: Node) => boolean}
   */
  function surplusIn(parent, setting, reading) {
    if (setting.message || setting.isConcerned || parent.getRootNode() !== document || cdpReplay.shadowOf(parent)) return () => false;
    /** @type {boolean | undefined} */
    let mayConcern;
    return (child) => {
      if (reading.lines < MOST_LINES || !(child instanceof HTMLElement) || INLINE.has(child.localName)) return false;
      return !(reading.ways ??= waysToMessages()).has(child) && !((mayConcern ??= namesASubject(parent)) && namesASubject(child));
    };
  }

  /**
   * Gather the text under `node` into runs, one for each block and each message.
   * @param {Node} node
   * @param {Setting} setting
   * @param {Run} run
   * @param {Reading} reading
   */
  function gather(node, setting, run, reading) {
    if (node instanceof Text) {
      run.text += node.data;
      if (!setting.isControl && node.data.trim()) run.first ??= cdpReplay.parentOf(node);
      return;
    }
    if (!(node instanceof HTMLElement) || node.matches(SILENT) || node.isContentEditable) return;
    const inner = settingOf(node, setting);
    if (inner.record === "row" && !inner.isConcerned && !node.querySelector(ANNOUNCED) && !pressed.path.includes(node)) return;
    const isInline = (INLINE.has(node.localName) || node.localName === "slot") && inner.message === setting.message && inner.record === setting.record;
    if (isInline && node.localName !== "slot" && !node.checkVisibility()) return;
    // A code or a time is never the same twice, and may be a secret.
    if (node.matches(VERBATIM)) return void (run.text += " 0 ");
    const own = isInline ? run : { holder: node, first: null, text: "", setting: inner };
    if (!isInline) {
      run.text += " ";
      reading.runs.push(own);
    }
    const isSurplus = surplusIn(node, inner, reading);
    for (const child of cdpReplay.childrenOf(node)) {
      if (isSurplus(child)) own.text += " ";
      else gather(child, inner, own, reading);
    }
    if (!isInline && reading.runs.length > MOST_LINES && reading.lines < MOST_LINES && lineOf(own)) reading.lines++;
  }

  /** @param {string} colour */
  function isRed(colour) {
    const [red, green, blue, alpha = 1] = (colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []) : []).map(Number);
    return alpha > 0.5 && red > 130 && green < red / 2.4 && blue < red / 2;
  }

  /**
   * @param {Run} run
   * @param {Element} first
   * @param {string} text
   * @returns {PageLine["place"]}
   */
  function placeOf({ holder, setting }, first, text) {
    if (SUCCESS.test(setting.marks) !== ERROR.test(setting.marks)) return ERROR.test(setting.marks) ? "alarm" : "success";
    // A red word or heading is more often a badge or the site's own colour.
    const isProse = !holder.matches("h1, h2, h3") && PROSE.test(text);
    if ((setting.message || isProse) && isRed(getComputedStyle(first).color)) return "alarm";
    if (!setting.message) return "text";
    return isRed(getComputedStyle(setting.message).backgroundColor) ? "alarm" : "message";
  }

  /**
   * A confirmation often links to the record that it confirms.
   * @param {Run} run
   */
  function linkOf({ setting, holder }) {
    const [link, other] = setting.message ? holder.querySelectorAll("a[href]") : [];
    const href = link && !other ? cdpReplay.describe.hrefOf(link) : "";
    return href.startsWith("/") && href.length < 100 ? location.origin + href : "";
  }

  /**
   * @param {Run} run
   * @returns {PageLine | null}
   */
  function lineOf(run) {
    if (!run.first || run.setting.record) return null;
    const text = run.text.replace(/\s+/g, " ").trim();
    const drawn = run.first instanceof HTMLSlotElement ? (run.first.parentElement ?? run.holder) : run.first;
    if (text.length > LONGEST_LINE || !/\p{L}/u.test(text) || !drawn.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return null;
    // What only a screen reader is told repeats the page's title or another line.
    return run.holder.offsetWidth > 2 ? { text, place: placeOf(run, drawn, text), url: linkOf(run) } : null;
  }

  /** @returns {PageLine[]} */
  function read() {
    if (!document.body) return [];
    const setting = /** @type {Setting} */ ({ message: null, marks: "", record: "", isControl: false });
    /** @type {Run[]} */
    const runs = [];
    gather(document.body, setting, { holder: document.body, first: null, text: "", setting }, { runs, lines: 0 });
    /** @type {PageLine[]} */
    const lines = [];
    for (const run of runs) {
      const line = lines.length < (run.setting.message ? 2 : 1) * MOST_LINES && lineOf(run);
      if (line) lines.push(line);
    }
    return lines;
  }

  /** @param {boolean} isOld */
  function tell(isOld) {
    clearTimeout(timer);
    timer = 0;
    if (!isWatching || document.readyState === "loading") return;
    const began = performance.now();
    const lines = read();
    cost = performance.now() - began;
    const key = JSON.stringify(lines);
    if (key !== reported || (isOld && subjects.length)) cdpReplay.send({ lines, isOld, at: Date.now() / 1000, atOnce, subjects });
    reported = key;
    atOnce = [];
  }

  const report = () => tell(false);

  /** A large page that never rests is read less often, so that reading takes a small share of its time. */
  function reportSoon() {
    if (isWatching && !timer) timer = setTimeout(report, pause + 8 * cost);
  }

  /**
   * Report the lines now, and after each change.
   * @param {number} pauseMs how long changes are gathered for
   * @param {number | null} ref the control that is about to be pressed
   */
  function watch(pauseMs, ref = null) {
    isWatching = true;
    pause = pauseMs;
    if (ref !== null) {
      if (timer) report();
      const path = [];
      for (let node = cdpReplay.elementOf(ref); node; node = cdpReplay.parentOf(node)) path.push(node);
      pressed = { path, leads: new Map(path.filter(recordOf).map((record) => [record, leadOf(record)])) };
      noteSubjects(path[0]);
    }
    // The control and its row were there all along, though they are only now read.
    tell(ref !== null);
  }

  /** A report that waits a while cannot say whether a line came with the gesture or with its answer. */
  function noteAtOnce() {
    if (!timer || pause < PROMPT_MS) return;
    const known = new Set(/** @type {PageLine[]} */ (JSON.parse(reported || "[]")).map((line) => line.text));
    atOnce = read().flatMap((line) => (known.has(line.text) ? [] : [line.text]));
  }

  function finish() {
    isWatching = false;
    reported = "";
  }

  /** The names of months and days in the page's language and the browser's and, in full, in other common ones. */
  function dateWords() {
    const words = new Set();
    const languages = [document.documentElement.lang, navigator.language].filter((tag) => /^[a-z]{2,3}(-[a-z]{2})?$/i.test(tag));
    for (const language of new Set([...languages, ...COMMON_LANGUAGES])) {
      for (const length of /** @type {("long" | "short")[]} */ (languages.includes(language) ? ["long", "short"] : ["long"])) {
        const format = new Intl.DateTimeFormat(language, { weekday: length, day: "numeric", month: length });
        for (let day = 0; day < 366; day += 15) {
          const parts = format.formatToParts(new Date(2001, 0, day)).filter(({ type }) => type === "month" || type === "weekday");
          for (const part of parts) words.add(part.value);
        }
      }
    }
    return [...words];
  }

  cdpReplay.watch(reportSoon);
  for (const type of /** @type {const} */ (["transitionend", "animationend", "load"])) cdpReplay.listen(type, reportSoon);
  cdpReplay.listen("DOMContentLoaded", report);
  cdpReplay.listen("click", () => isWatching && setTimeout(noteAtOnce));
  // A toast can be drawn and left in one go.
  cdpReplay.listen("beforeunload", report);
  cdpReplay.onStop(finish);

  return { watch, follow, finish, dateWords, flush: () => void (timer && report()) };
})();
cdpReplay.add("lines", linesScript);
