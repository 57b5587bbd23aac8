// The page as lines for a model to read: its controls and its text, in the order that they are drawn.
const outlineScript = (() => {
  const { aria, reading, describe, keptBlocks } = cdpReplay;
  const UNSEEN = "script, style, template, noscript, head, datalist, input[type=hidden], [aria-hidden=true], [inert]";
  const ROW = "tr, [role=row], li, [role=listitem]";
  const TOO_BIG_FOR_A_LINE = `${ROW}, ul, ol, table, iframe, fieldset, dialog, select`;
  const ALWAYS_SHOWN = aria.setOf("dialog alertdialog alert status navigation table grid treegrid list listbox menu menubar tree tablist");
  const SHOWN_IF_NAMED = aria.setOf("form group radiogroup region search tabpanel toolbar");
  const CONTAINERS = new Set([...ALWAYS_SHOWN, ...SHOWN_IF_NAMED]);
  const NAMES_ITS_PARENT = "legend, caption, fieldset[aria-labelledby] > :is(h2, h3, h4)";
  const STATES = ["checked", "selected", "expanded", "pressed", "disabled", "invalid", "required", "readonly"];
  const MOST_PARTS_IN_A_LINE = 40;
  const MOST_READ_BY_RECORD = 400;
  const LONGEST_TEXT = 20000;
  /** A page with fewer lines is quick to read, and is read afresh each time. */
  const LONG_PAGE_LINES = 300;
  const MOST_LINES_IN_A_BLOCK = 20;
  let controlsRead = 0;
  let recordsRead = 0;
  let linesMade = 0;
  /** @type {Map<Element | null, string>} */
  const gists = new Map();

  /** @typedef {{depth: number, inRow: boolean, muted: boolean, pointer: boolean, block: Element}} Place */

  /** @type {(element: Element) => boolean} */
  const isControl = (element) => element.matches(reading.CONTROL);
  /** @type {(element: Element) => boolean} */
  const isContainer = (element) => CONTAINERS.has(aria.role(element)) && !isControl(element);
  /** @param {Element} element */
  const rowAround = (element) => element.closest(`${ROW}, article`);
  const route = () => location.pathname + (/^#[!/]/.test(location.hash) ? location.hash : "");

  /**
   * Every part of a row or of a long article asks for it, so it is kept for the running script.
   * @param {Element | null} element
   */
  function gistOf(element) {
    if (!gists.size) queueMicrotask(() => gists.clear());
    let gist = gists.get(element);
    if (gist === undefined) gists.set(element, (gist = aria.squash(element?.textContent?.slice(0, 2000)).slice(0, 400)));
    return gist;
  }

  /**
   * What a ref stands for. Pages reuse their elements, so one whose identity has changed is another thing.
   * @param {Element} element
   * @param {boolean} byRecord judge by the telling cells of its record, and not by all the text of its row
   */
  function identityOf(element, byRecord) {
    const address = element.getAttribute("href") ?? route();
    if (isContainer(element)) return JSON.stringify([byRecord, address, aria.name(element)]);
    if (byRecord) return JSON.stringify([byRecord, address, describe.signature(element)]);
    const label = element.getAttribute("aria-label") ?? element.getAttribute("title");
    return JSON.stringify([byRecord, address, label, [element, rowAround(element)].map(gistOf)]);
  }

  /**
   * Working out a record takes about a millisecond, which is too long for every row of a very long list.
   * @param {Element} element
   * @param {boolean} [takesInput]
   */
  function handleOf(element, takesInput = false) {
    const byRecord = takesInput && (++controlsRead <= MOST_READ_BY_RECORD || !rowAround(element));
    recordsRead += Number(byRecord);
    return { element: cdpReplay.refOf(element), identity: identityOf(element, byRecord) };
  }

  /**
   * Text that lies loose between blocks gets no ref, as a press on its element could land on any of them.
   * @param {Element} owner
   */
  function isAllOfIt(owner) {
    const isBlock = (/** @type {Element} */ child) => !/^(inline|none|contents)/.test(getComputedStyle(child).display) && child.textContent?.trim();
    return owner !== document.body && !Array.prototype.some.call(owner.children, isBlock);
  }

  /** @typedef {Element & Partial<Pick<HTMLInputElement, "checked" | "required" | "readOnly" | "indeterminate" | "multiple" | "type" | "value" | "files" | "innerText">>} MaybeField */

  /** @param {MaybeField} element */
  function statesOf(element) {
    /** @type {Record<string, boolean | undefined>} */
    const native = { checked: element.checked, disabled: element.matches(":disabled"), required: element.required, readonly: element.readOnly };
    const holds = (/** @type {string} */ state) => native[state] === true || element.getAttribute(`aria-${state}`) === "true";
    const states = STATES.filter(holds);
    if (element.indeterminate || element.getAttribute("aria-checked") === "mixed") states.push("mixed");
    if (element.localName === "summary") states.push(element.parentElement?.matches("details[open]") ? "expanded" : "collapsed");
    else if (element.getAttribute("aria-expanded") === "false") states.push("collapsed");
    if (element.matches("[aria-current]:not([aria-current=false])")) states.push("current");
    if (element.matches("input:is([type=file], [type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color])")) states.push(element.type ?? "");
    if (element.multiple) states.push("multiple");
    return states;
  }

  /** @param {MaybeField} element */
  function contentOf(element) {
    if (element instanceof HTMLSelectElement) {
      const labels = (/** @type {Iterable<HTMLOptionElement>} */ options) => [...options].filter((option) => !option.hidden).map((option) => aria.squash(option.label));
      return { value: labels(element.selectedOptions).join(", "), options: labels(element.options) };
    }
    if (cdpReplay.secretFields.holdsSecret(element)) return { concealed: element.value !== "" };
    if (element.files) return { value: [...element.files].map((file) => file.name).join(", ") };
    if (!element.matches(reading.TEXT_FIELD)) return {};
    const value = element.value ?? element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? element.innerText;
    return { value: String(value ?? "").slice(0, LONGEST_TEXT) };
  }

  /** @param {Element} element */
  function controlOf(element) {
    const role = aria.role(element);
    const name = aria.name(element, { values: false }).replace(/[\ue000-\uf8ff]/g, "").trim();
    const own = name || reading.textOf(element, 300) || aria.squash(element.querySelector("[title]:not(option)")?.getAttribute("title"));
    const clues = own || (controlsRead >= MOST_READ_BY_RECORD && element.closest(ROW)) ? {} : describe.alone(element).target;
    return {
      ...handleOf(element, true),
      role: element.matches(reading.CONTROL) && role ? role : element.localName === "canvas" ? "canvas" : element.matches("[draggable=true]") ? "draggable" : "clickable",
      name: own.slice(0, LONGEST_TEXT),
      clue: clues.near ?? clues.hint ?? clues.href ?? clues.field_name ?? clues.test_id ?? clues.classes ?? clues.id,
      states: statesOf(element),
      ...contentOf(element),
    };
  }

  /**
   * Whether the element's text is already given as the name of something else.
   * @param {Element} element
   */
  function onlyNames(element) {
    const named = element instanceof HTMLLabelElement ? element.control : element.matches(NAMES_ITS_PARENT) ? element.parentElement : null;
    return Boolean(named && reading.isVisible(named) && aria.name(named, { values: false }).includes(reading.textOf(element)));
  }

  /**
   * What a block's lines take from outside it.
   * @param {Element} element
   * @param {Place} place
   * @param {boolean} hasRecord
   */
  function settingOf(element, place, hasRecord) {
    const peers = hasRecord ? cdpReplay.record.peersOf(element) : [];
    const around = [element.parentElement && rowAround(element.parentElement), ...peers].map(gistOf);
    return [place.depth, place.muted, place.pointer, ...around].join("\0");
  }

  let lastRoute = "";

  /**
   * @param {number} mostLines
   * @param {number} known the highest key that the caller has had. Only the key is sent of such a line.
   * @returns {string} JSON, as the browser takes several times as long to send the same by value
   */
  function read(mostLines, known) {
    controlsRead = 0;
    if (lastRoute !== (lastRoute = route())) keptBlocks.forget();
    /** @type {Parameters<typeof keptBlocks.keep>[0]} */
    const blocks = [];
    /** @type {OutlineLine[]} */
    const lines = [];
    /** @type {OutlineLine | null} */
    let line = null;
    /** @type {{text: string, owner: Element, place: Place} | null} */
    let run = null;

    /**
     * @param {OutlinePart} part
     * @param {Place} place
     */
    function add(part, place) {
      if (!line || line.parts.length >= MOST_PARTS_IN_A_LINE) lines.push((line = { key: ++linesMade, depth: place.depth, parts: [] }));
      line.parts.push(part);
    }

    function endRun() {
      const text = aria.squash(run?.text);
      if (run && /[\p{L}\p{N}\p{S}]/u.test(text) && text !== "|") {
        const role = run.owner.closest(reading.HEADING) ? "heading" : "";
        add({ ...(isAllOfIt(run.owner) && handleOf(run.owner)), role, name: text.slice(0, LONGEST_TEXT) }, run.place);
      }
      run = null;
    }

    function endLine() {
      endRun();
      line = null;
    }

    /**
     * @param {string} text
     * @param {Element} parent
     * @param {Place} place
     */
    function addText(text, parent, place) {
      if (place.muted || (!run && !text.trim())) return;
      run ??= { text: "", owner: parent, place };
      if (text.trim() && run.owner !== parent) run.owner = place.block;
      run.text += text;
    }

    /**
     * @param {Element} element
     * @param {Place} place
     * @param {boolean} isShown
     */
    function readChildren(element, place, isShown) {
      const isFolded = element instanceof HTMLDetailsElement && !element.open;
      for (const child of aria.childrenOf(element)) {
        if (lines.length >= mostLines) return;
        if (child instanceof Element) visit(child, place);
        else if (child.nodeType === Node.TEXT_NODE && isShown && !isFolded) addText(child.nodeValue ?? "", element, place);
      }
    }

    /**
     * @param {Element} element
     * @param {Place} place
     */
    function readContainer(element, place) {
      endLine();
      const head = { key: ++linesMade, depth: place.depth, opens: true, parts: [{ ...handleOf(element), role: aria.role(element), name: aria.name(element) }] };
      lines.push(head);
      readChildren(element, { ...place, depth: place.depth + 1, inRow: false, block: element }, true);
      endLine();
      if (lines.at(-1) === head) lines.pop();
    }

    /**
     * @param {Element} element
     * @param {Place} place
     * @param {boolean} isInline
     */
    function readControl(element, place, isInline) {
      if (isInline || place.inRow) endRun();
      else endLine();
      add(controlOf(element), place);
      const hasMore = !element.matches("select, [contenteditable]") && (cdpReplay.shadowOf(element) ?? element).querySelector(reading.CONTROL);
      if (hasMore) readChildren(element, { ...place, muted: true, pointer: true, depth: place.depth + 1 }, true);
      if (!place.inRow && (!isInline || element.matches(reading.FIELD))) line = element.matches("[type=checkbox], [type=radio]") && !aria.name(element) ? line : null;
    }

    /**
     * @param {Element} element
     * @param {CSSStyleDeclaration} style
     * @param {Place} place
     */
    function takesInput(element, style, place) {
      if (isControl(element) || element.localName === "canvas") return true;
      const invites = (!place.pointer && /pointer|grab|move/.test(style.cursor)) || element.matches("[onclick], [draggable=true]:not(img)");
      if (!invites || element.matches("label, body, html") || cdpReplay.shadowOf(element)) return false;
      return element.matches("[draggable=true]") || (!element.querySelector(`${reading.CONTROL}, ${ROW}`) && (element.textContent ?? "").length < 300);
    }

    /**
     * Take over the lines that a block had at the last reading, if it has not changed.
     * @param {Element} element
     * @param {Place} place
     */
    function recall(element, place) {
      const block = keptBlocks.recall(element, (hasRecord) => settingOf(element, place, hasRecord));
      if (!block) return false;
      endLine();
      lines.push(...block.lines);
      blocks.push(block);
      controlsRead += block.controls;
      recordsRead += Number(block.hasRecord);
      return true;
    }

    /**
     * @param {Element} element
     * @param {Place} place
     */
    function visit(element, place) {
      if ((!place.inRow && recall(element, place)) || element.matches(UNSEEN)) return;
      const style = getComputedStyle(element);
      const isInline = style.display.startsWith("inline") || style.display === "contents";
      if (takesInput(element, style, place) && reading.isVisible(element)) return readControl(element, place, isInline);
      if (style.display !== "contents" && !element.checkVisibility()) return;
      const isShown = style.visibility === "visible";
      if (element.matches("iframe, frame")) {
        endLine();
        const parts = [{ role: "frame", name: aria.name(element) }];
        if (isShown && reading.isVisible(element)) lines.push({ key: ++linesMade, depth: place.depth, opens: true, parts, frame: cdpReplay.refOf(element) });
      } else if (element.matches("img, svg, br")) {
        const name = isShown && element.localName !== "br" ? aria.name(element) : "";
        addText(` ${name} `, element, place);
      } else if (isShown && isContainer(element) && (ALWAYS_SHOWN.has(aria.role(element)) || aria.name(element))) {
        readContainer(element, place);
      } else if (!element.matches(reading.FIELD)) {
        const inner = { ...place, pointer: /pointer|grab|move/.test(style.cursor), muted: place.muted || onlyNames(element) };
        if (isInline || place.inRow) readPlain(element, inner, isInline, isShown);
        else readBlock(element, place, () => readPlain(element, inner, false, isShown));
      }
    }

    /**
     * A small block is kept in place of those inside it.
     * @param {Element} element
     * @param {Place} place
     * @param {() => void} readIt
     */
    function readBlock(element, place, readIt) {
      endLine();
      const [start, inner, controls, records] = [lines.length, blocks.length, controlsRead, recordsRead];
      readIt();
      if (lines.length - start > MOST_LINES_IN_A_BLOCK || lines.length >= mostLines) return;
      const hasRecord = recordsRead > records;
      blocks.length = inner;
      blocks.push({ element, setting: settingOf(element, place, hasRecord), lines: lines.slice(start), controls: controlsRead - controls, hasRecord });
    }

    /**
     * @param {Element} element
     * @param {Place} place
     * @param {boolean} isInline
     * @param {boolean} isShown
     */
    function readPlain(element, place, isInline, isShown) {
      const isRow = !place.inRow && element.matches(ROW) && !element.querySelector(element.matches("tr") ? "tr, iframe" : TOO_BIG_FOR_A_LINE);
      const edge = place.inRow ? endRun : isInline && !isRow ? () => {} : endLine;
      const isApart = !isInline || isRow;
      if (isApart) edge();
      if (place.inRow && element.matches("td, th, [role$=cell], [role$=header]") && element.previousElementSibling) add({}, place);
      readChildren(element, { ...place, inRow: place.inRow || isRow, block: isApart ? element : place.block }, isShown);
      if (isApart) edge();
    }

    // A modal dialog makes the rest of the page inert.
    const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body ?? document.documentElement;
    if (root) visit(root, { depth: 0, inRow: false, muted: false, pointer: false, block: root });
    endLine();
    keptBlocks.keep(lines.length < LONG_PAGE_LINES ? [] : blocks, (field) => JSON.stringify([statesOf(field), contentOf(field)]));
    return JSON.stringify({ title: document.title, lines: lines.map((each) => (each.key > known ? each : each.key)), isCut: lines.length >= mostLines });
  }

  /**
   * @param {number} ref
   * @param {string} identity
   * @returns {(Signature & {isSecret: boolean, isContainer: boolean}) | null} the element's signature, if it is still what the ref stood for
   */
  function recognize(ref, identity) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return null;
    if (identityOf(element, JSON.parse(identity)[0]) !== identity) {
      keptBlocks.forget(); // A record can lie outside its control's block, which must not hand out this ref again.
      return null;
    }
    return { ...describe.signature(element), isSecret: cdpReplay.secretFields.holdsSecret(element), isContainer: isContainer(element) };
  }

  return { read, recognize };
})();
cdpReplay.add("outline", outlineScript);
