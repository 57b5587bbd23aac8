// The lines that show money or a status around a control, nearest first. What they mean is decided in matching/prices.py.
const termsScript = (() => {
  const { DIALOG, childrenOf, lexicon } = cdpReplay;
  const MAX_LINES = 80;
  const MAX_LIST_LINES = 60;
  const MAX_NODES = 20000;
  const MAX_LINE_LENGTH = 240;
  const MAX_OBJECTIONS = 3;
  const REACH = 60;
  const MOST_FAR_TOTALS = 5;
  const PROSE_LEVELS = 6;
  const MOST_PROSE_LINES = 40;
  const MOST_PROSE_NODES = 600;
  const MARK = String.raw`\p{Sc}|\b[A-Z]{3}\b|(?<![\p{sc=Latin}\p{sc=Cyrillic}])${lexicon.pattern("currency.marks")}(?!\p{sc=Latin})`;
  const MARKS = new RegExp(MARK, "gu");
  // Only a sieve, which lets through more than text/money.py will read as an amount.
  const MONEY = new RegExp(String.raw`(?:${MARK})\.?\s*-?\p{Nd}|\p{Nd}[.,\-万]*\s*(?:${MARK})|\p{Nd}[.,٫]\p{Nd}{2}(?![\p{Nd}.,]\p{Nd})`, "u");
  const NAMES_AN_AMOUNT = lexicon.phrases("price.total", "price.subtotal", "price.due", "price.names_an_amount");
  const TOTAL = lexicon.phrases("price.total", "price.subtotal");
  const DIGIT_OR_FREE = new RegExp(String.raw`\p{Nd}|^\s*(?:${lexicon.pattern("price.total")}:?\s*)?${lexicon.pattern("price.free")}\s*$`, "iu");
  const ADVERT = new RegExp(String.raw`(?:^|[\s_-])${lexicon.pattern("markup.advert")}(?:$|[\s_-])`, "i");
  const STATUS = new RegExp(String.raw`^(?:\p{L}+ )?${lexicon.pattern("status.label", "status.label_or_region")}\s*(?:[:：]\s*(.{0,40}))?$`, "iu");
  const REGION = new RegExp(String.raw`^${lexicon.pattern("status.label_or_region")}\b`, "i");
  const CONTROLS = "button, a[href], [role=button], input[type=submit], input[type=button]";
  const SPINNER = "progress:indeterminate, [role=progressbar]:not([aria-valuenow])";
  const TRAILS_OFF = /^[^\d]{2,40}(?:…|\.{3})$/;
  const MOST_NEIGHBOURS = 40;
  const ASIDES = "aside, nav, [role=complementary], [role=navigation], [role=banner], body > header, body > footer";

  /** @param {string} text */
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();

  /** @param {string} text */
  const hasWords = (text) => /\p{L}{2}/u.test(text.replace(MARKS, ""));

  /**
   * Totals stand at the ends of a long list, or beside the control. Reading all of it would hold the press up.
   * @param {Node[]} nodes
   * @param {number} at where the control is among them, or 0
   */
  const inReach = (nodes, at) => nodes.filter((_, index) => [0, at, nodes.length].some((place) => Math.abs(index - place) <= REACH));

  /**
   * Those in reach, and any further off that name a total, as one between two lists does. Many such are the rows' own.
   * @param {Node[]} nodes
   * @param {number} at
   */
  function worthReading(nodes, at) {
    const close = new Set(inReach(nodes, at));
    const far = [];
    for (const node of close.size < nodes.length ? nodes : []) {
      if (!(node instanceof Element) || close.has(node)) continue;
      // Cells run together in an element's text, and a label is a whole word.
      const text = (node.textContent ?? "").slice(0, MAX_LINE_LENGTH).replace(/[^\p{L} ]+/gu, " ");
      if (TOTAL.test(text) && far.push(node) > MOST_FAR_TOTALS) return [...close];
    }
    return [...close, ...far];
  }

  /** @type {Map<Element, {applies: boolean, isInline: boolean}>} */
  const looks = new Map();

  /**
   * Asked several times of each element, so it is kept for the length of one reading.
   * @param {Element} element
   */
  function lookOf(element) {
    let look = looks.get(element);
    if (!look) {
      const style = getComputedStyle(element);
      looks.set(element, (look = { applies: isOnShow(element, style), isInline: /^(inline|contents)/.test(style.display) }));
    }
    return look;
  }

  /**
   * Whether an element's text is on show as something that applies: not hidden, struck out or an option left unchosen.
   * @param {Element} element
   * @param {CSSStyleDeclaration} style
   */
  function isOnShow(element, style) {
    if (element.matches("script, style, noscript, template, select, textarea, del, s, strike")) return false;
    if (style.display === "none" || style.visibility === "hidden") return false;
    if (style.textDecorationLine.includes("line-through")) return false;
    const choice = element instanceof HTMLLabelElement ? element.control : null;
    return !(choice instanceof HTMLInputElement && /radio|checkbox/.test(choice.type) && !choice.checked);
  }

  /** @param {Element} element */
  const applies = (element) => lookOf(element).applies;

  /** @param {Element} element */
  const isInline = (element) => lookOf(element).isInline;

  /**
   * A field's value counts only where it is plainly an amount, so that nothing private is read.
   * @param {HTMLInputElement} field
   */
  function amountIn(field) {
    const named = NAMES_AN_AMOUNT.test(field.labels?.[0]?.textContent ?? field.ariaLabel ?? "");
    return named && /^(text|number)$/.test(field.type) && /^\D{0,4}\d[\d.,\s]{0,11}\D{0,4}$/.test(field.value) ? field.value : "";
  }

  /**
   * @param {Node} node
   * @param {boolean} deep whether to go into blocks too
   * @returns {string}
   */
  function textOf(node, deep) {
    let text = "";
    for (const child of inReach(childrenOf(node), 0)) {
      if (text.length > MAX_LINE_LENGTH * 4) break;
      if (child instanceof Text) text += child.data.replace(/\s+/g, " ");
      if (!(child instanceof Element) || !applies(child) || child.matches("button, [role=button]")) continue;
      if (child instanceof HTMLInputElement) text += ` ${amountIn(child)} `;
      else if (child instanceof HTMLImageElement) text += MONEY.test(child.alt) ? ` ${child.alt} ` : "";
      else if (child.localName === "sup" && /\d$/.test(text) && /^\d\d$/.test(child.textContent ?? "")) text += `.${child.textContent}`;
      else if (child.localName !== "br" && isInline(child)) text += spaced(text, textOf(child, deep));
      else text += deep ? ` ${textOf(child, deep)} ` : "\n";
    }
    return text;
  }

  /**
   * Neighbouring elements are set apart by style, so `<b>Total</b><b>84.00</b>` is two words.
   * @param {string} before
   * @param {string} text
   */
  const spaced = (before, text) => (/\p{L}$/u.test(before) || (/\d$/.test(before) && /^[\p{L}\d]/u.test(text)) ? ` ${text}` : text);

  /**
   * The words for an amount that stands alone: the cell or term before it, its column's heading, or its row.
   * @param {Element} block
   */
  function labelFor(block) {
    for (let /** @type {Element | null} */ at = block, level = 0; at && level < 4; at = cdpReplay.parentOf(at), level++) {
      const before = [];
      for (let other = at.previousElementSibling; other && before.length < 6; other = other.previousElementSibling) {
        if (applies(other)) before.push(squeeze(textOf(other, true)));
      }
      if (at instanceof HTMLTableCellElement) {
        const head = at.closest("table")?.tHead?.rows[0];
        const row = /** @type {HTMLTableRowElement} */ (at.parentElement);
        if (row.querySelector(CONTROLS) && head?.cells.length === row.cells.length) before.push(squeeze(textOf(head.cells[at.cellIndex], true)));
        return before.findLast(hasWords) ?? "";
      }
      const label = before.find((text) => text !== "");
      if (label && hasWords(label) && !MONEY.test(label) && label.length < 80) return label;
    }
    return "";
  }

  /**
   * The value of `Status: Pending`, or of the term or cell that follows a lone `Status`. A column's heading has none.
   * @param {Element} block
   * @param {string} text
   */
  function statusIn(block, text) {
    const named = STATUS.exec(text);
    if (!named || block.closest("thead, [aria-live], [role=status]")) return "";
    const next = block.nextElementSibling;
    const isPair = block.matches("dt") || (block.matches("th, td") && block.parentElement?.children.length === 2 && next?.matches("td"));
    const value = named[1] || (next && isPair ? squeeze(textOf(next, true)) : "");
    // A bare "State" is as often a part of an address.
    return value.length <= 40 && !REGION.test(text) ? value : "";
  }

  /**
   * Whether the page shows, in any language, that it is still working out the amount in this block.
   * @param {Element} block
   * @param {Element | null} control
   * @returns {AmountLine["busy"]}
   */
  function busyAt(block, control) {
    const line = block.closest("tr") ?? block;
    const beside = [line, line.previousElementSibling, line.nextElementSibling].flatMap((part) => (part && !part.contains(control) ? [part] : []));
    const parts = (beside.includes(line) ? beside : [...line.children]).flatMap((part) => [part, ...[...part.querySelectorAll("*")].slice(0, MOST_NEIGHBOURS)]);
    /** @param {Element} part */
    const isShown = (part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const marked = block.closest("[aria-busy=true]") ?? parts.find((part) => part.matches("[aria-busy=true]") && isShown(part));
    if ((marked && !marked.contains(control)) || parts.some((part) => part.matches(SPINNER) && isShown(part))) return "surely";
    /** @param {Element} part */
    const hints = (part) =>
      (TRAILS_OFF.test(squeeze(part.lastChild?.nodeValue ?? "")) && !part.closest(`${CONTROLS}, select, label`)) ||
      part.getAnimations().some(({ effect }) => effect?.getComputedTiming().endTime === Infinity);
    return marked || [...parts, ...document.querySelectorAll("[role=status], [aria-live]")].some((part) => hints(part) && isShown(part)) ? "maybe" : undefined;
  }

  /** @param {Element} control */
  const nameOf = (control) =>
    squeeze(control instanceof HTMLInputElement ? (/submit|button/.test(control.type) ? control.value : "") : textOf(control, true) || control.ariaLabel || "");

  /** @param {string} name */
  const verbOf = (name) => name.split(/[\s\p{Nd}\p{Sc}]/u)[0];

  /**
   * @param {Element} control
   * @returns {AmountLine[]}
   */
  function near(control) {
    try {
      return readAround(control);
    } finally {
      looks.clear();
    }
  }

  /** @returns {AmountLine[]} what a frame shows, as a control outside it would see it */
  function ofDocument() {
    try {
      return document.body && innerWidth && innerHeight ? readAround(document.body, true).flatMap((line) => (line.own || line.status ? [] : [line])) : [];
    } finally {
      looks.clear();
    }
  }

  /**
   * Another site's frame is read by amounts.py.
   * @param {HTMLIFrameElement} frame
   * @returns {AmountLine[]}
   */
  function inFrame(frame) {
    const inner = frame.contentDocument && /** @type {Partial<typeof globalThis>} */ (/** @type {object} */ (frame.contentWindow)).cdpReplay?.terms;
    const lines = inner ? inner.ofDocument() : [];
    return lines.some((line) => NAMES_AN_AMOUNT.test(line.label)) ? lines : [];
  }

  /**
   * @param {Element} control
   * @param {boolean} isWhole it is no control but the body, all of which is read
   * @returns {AmountLine[]}
   */
  function readAround(control, isWhole = false) {
    const form = control instanceof HTMLInputElement && !/submit|button|image/.test(control.type) ? control.form : null;
    const button = form?.querySelector("button:not([type=button], [type=reset]), input[type=submit]") ?? control;
    const name = isWhole ? "" : nameOf(button).slice(0, MAX_LINE_LENGTH);
    /** @type {AmountLine[]} */
    const lines = [{ label: name, text: name, distance: 0, own: true }];
    /** @type {AmountLine[]} */
    const framed = [];
    let budget = MAX_NODES;

    /**
     * @param {Element} block
     * @param {number} distance
     * @param {boolean} aside
     */
    function read(block, distance, aside) {
      for (const piece of textOf(block, false).split(/\n|(?<=[\p{L}\d]{2}[.!。])\s+(?=\p{Lu}\p{Ll})/u)) {
        const text = squeeze(piece);
        const status = statusIn(block, text);
        if (status) lines.push({ label: "Status", text: status, distance, status: true, ...(aside && { aside }) });
        if (!DIGIT_OR_FREE.test(text) || text.length > MAX_LINE_LENGTH || lines.length >= MAX_LINES) continue;
        const label = hasWords(text) && (/\p{Nd}/u.test(text) || TOTAL.test(text)) ? text : labelFor(block);
        const isAmount = MONEY.test(text) || (NAMES_AN_AMOUNT.test(label) && !/\d[\d ]{9}/.test(text));
        // The prices of a long list must leave room for the total beneath it.
        if (!isAmount || (lines.length >= MAX_LIST_LINES && !NAMES_AN_AMOUNT.test(label))) continue;
        const busy = NAMES_AN_AMOUNT.test(label) && busyAt(block, isWhole ? null : button);
        lines.push({ label, text, distance, ...(aside && { aside }), ...(busy && { busy }) });
      }
    }

    /**
     * @param {Node} node
     * @param {number} distance
     * @param {boolean} aside
     */
    function visit(node, distance, aside) {
      if (!(node instanceof Element) || budget-- <= 0 || lines.length >= MAX_LINES || !applies(node)) return;
      if (node.matches(`button, [role=button], ${DIALOG}`)) return;
      if (ADVERT.test(`${node.getAttribute("class")} ${node.id} ${node.ariaLabel}`) && !TOTAL.test(node.textContent ?? "")) return;
      aside ||= node.matches(ASIDES);
      if (node instanceof HTMLIFrameElement) framed.push(...inFrame(node).map((line) => ({ ...line, distance })));
      else if (!isInline(node)) read(node, distance, aside);
      for (const child of worthReading(childrenOf(node), 0)) visit(child, distance, aside);
    }

    /**
     * Another row or card of the same list: it has a control like ours, and its amounts are that control's.
     * @param {Node} node
     * @param {Element} ours
     */
    const isOtherRecord = (node, ours) =>
      node instanceof Element && node.localName === ours.localName && ours !== button &&
      [...node.querySelectorAll(CONTROLS)].some((other) => verbOf(nameOf(other)) === verbOf(name));

    if (isWhole) visit(control, 1, false);
    for (let inner = button, distance = 1; !inner.matches(`body, ${DIALOG}`) && budget > 0; distance++) {
      const outer = cdpReplay.parentOf(inner);
      if (!outer) break;
      const all = childrenOf(outer);
      const others = worthReading(all, all.indexOf(inner)).filter((child) => child !== inner);
      const inList = others.some((child) => isOtherRecord(child, inner));
      if (inList && lines.length > 1) break;
      if (!isInline(outer)) read(outer, distance, false);
      for (const child of others) if (!inList || !isOtherRecord(child, inner)) visit(child, distance, false);
      inner = outer;
    }
    // A frame's total counts only where the control's own document has none.
    if (!lines.some((line) => !line.own && NAMES_AN_AMOUNT.test(line.label))) lines.push(...framed);
    return lines.length > 1 || isWhole ? lines : [...lines, ...aroundFrame()];
  }

  /** A payment's button can sit in a frame, under a total in the page around it. Another site's is read by amounts.py. */
  function aroundFrame() {
    if (!window.frameElement) return [];
    const outer = /** @type {Partial<typeof globalThis>} */ (/** @type {object} */ (window.parent)).cdpReplay?.terms;
    return outer ? outer.near(window.frameElement).slice(1) : [];
  }

  /** @param {number} ref a frame's element */
  function aroundRef(ref) {
    const element = cdpReplay.elementOf(ref);
    return element ? near(element).slice(1) : [];
  }

  /** @type {{control: Element, lines: string} | null} */
  let agreed = null;
  /** @type {WeakMap<Element, number>} */
  const objections = new WeakMap();

  /**
   * The lines that a press is about to be agreed to by. They are kept, for the guard to compare at the press.
   * @param {number} ref
   */
  function toAgree(ref) {
    const control = cdpReplay.elementOf(ref);
    const lines = control ? near(control) : [];
    agreed = control && { control, lines: JSON.stringify(lines) };
    return lines;
  }

  /**
   * A price that never stops moving, such as a ticker's, would keep every press out, so the objections are counted.
   * @param {Element} control
   */
  function haveChanged(control) {
    const before = agreed?.control === control ? agreed.lines : "";
    const count = objections.get(control) ?? 0;
    agreed = null;
    if (!before || count >= MAX_OBJECTIONS || before === JSON.stringify(near(control))) return false;
    objections.set(control, count + 1);
    return true;
  }

  /**
   * The lines around the one control of this name in an open dialog.
   * @param {string} name
   */
  function inDialog(name) {
    const controls = [...document.querySelectorAll(`:is(${DIALOG}) :is(${CONTROLS})`)];
    const named = controls.filter((control) => control.checkVisibility() && nameOf(control) === name);
    looks.clear();
    return named.length === 1 ? near(named[0]) : [];
  }

  const focus = () => cdpReplay.focused() ?? document.documentElement;
  const atFocus = () => near(focus());

  /**
   * The running text around a control, in which a page may ask to confirm. A dialog's is part of the control's record.
   * @param {Element} control
   * @returns {ProseLine[]}
   */
  function prose(control) {
    /** @type {ProseLine[]} */
    const lines = [];
    let budget = MOST_PROSE_NODES;

    /**
     * @param {Element} block
     * @param {number} distance
     */
    function read(block, distance) {
      const texts = textOf(block, false).split("\n").map(squeeze);
      lines.push(...texts.filter((text) => text.length <= 2 * MAX_LINE_LENGTH && hasWords(text)).map((text) => ({ text, distance })));
    }

    /**
     * @param {Node} node
     * @param {number} distance
     */
    function visit(node, distance) {
      if (!(node instanceof Element) || budget-- <= 0 || lines.length >= MOST_PROSE_LINES) return;
      if (node.matches(`${CONTROLS}, ${ASIDES}, ${DIALOG}, thead, tr:has(${CONTROLS}, input)`) || !applies(node)) return;
      if (!isInline(node)) read(node, distance);
      for (const child of childrenOf(node).slice(0, REACH)) visit(child, distance);
    }

    if (control.closest(DIALOG)) return lines;
    const name = nameOf(control);
    for (let inner = control, distance = 1; distance <= PROSE_LEVELS && !inner.matches("body, main, tr, li"); distance++) {
      const outer = cdpReplay.parentOf(inner);
      if (!outer) break;
      const all = childrenOf(outer);
      const others = inReach(all, all.indexOf(inner)).filter((child) => child !== inner);
      const isOfAnother = (/** @type {Node} */ other) =>
        other instanceof Element && other.localName === inner.localName && [...other.querySelectorAll(CONTROLS)].slice(0, 20).some((each) => nameOf(each) === name);
      if (others.some(isOfAnother)) break;
      if (!isInline(outer)) read(outer, distance);
      for (const child of others) visit(child, distance);
      inner = outer;
    }
    looks.clear();
    return lines.slice(0, MOST_PROSE_LINES);
  }

  /** @param {number | null} ref null for whatever has the focus */
  function proseAt(ref) {
    const control = ref === null ? focus() : cdpReplay.elementOf(ref);
    return control ? prose(control) : [];
  }

  return { near, ofDocument, aroundRef, toAgree, haveChanged, inDialog, atFocus, prose, proseAt };
})();
cdpReplay.add("terms", termsScript);
