// What a person can see and read of an element. Nothing typed or chosen in a field is ever read.
const readingScript = (() => {
  const { aria } = cdpReplay;
  const FIELD =
    "input, textarea, select, [contenteditable]:not([contenteditable=false]), [role=textbox], [role=searchbox], " +
    "[role=combobox], [role=spinbutton], [role=slider]";
  const TEXT_FIELD = `:is(${FIELD}):not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button], [type=image], [type=reset])`;
  const BUTTON = "button, summary, [role=button], [role^=menuitem], [role=tab]";
  const LINK = "a[href], [role=link]";
  const CONTROL = `${FIELD}, ${BUTTON}, ${LINK}, area[href], option, [role=option], [role=checkbox], [role=radio], [role=switch], [role=treeitem]`;
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const UNREAD = `script, style, template, noscript, head, svg, datalist, iframe, [role=tooltip], [role=timer], ${FIELD}`;
  const FORMATTING = aria.setOf("b strong em i mark u wbr sub abbr bdi font slot");
  const LONGEST_CELL = 120;

  /**
   * @param {string} text
   * @param {number} length
   */
  const clip = (text, length) =>
    text.length <= length ? text : [...text.slice(0, 2 * length)].slice(0, length).join("").trimEnd();

  /**
   * @param {Element} element
   * @returns {boolean}
   */
  function isDrawn(element) {
    if (!element.checkVisibility({ visibilityProperty: true })) {
      if (element.localName === "area") return true;
      return getComputedStyle(element).display === "contents" && [...element.children].some(isDrawn);
    }
    const { width, height } = element.getBoundingClientRect();
    return (width > 0 && height > 0) || [...element.children].some(isDrawn);
  }

  /**
   * A checkbox, radio or file input that a page hides behind its styled label is as visible as that label.
   * @param {Element} element
   */
  function isVisible(element) {
    if (isDrawn(element)) return true;
    return (
      element.matches("input:is([type=checkbox], [type=radio], [type=file])") && aria.labelsOf(element).some(isDrawn)
    );
  }

  /** @param {Element} element */
  const isBadge = (element) =>
    element.matches(
      "sup, [class*=badge i], [class*=count i]:not([class*=account i]), [class*=unread i], [class*=pill i]",
    ) && /^\s*\d{1,3}\+?\s*$/.test(element.textContent ?? "");

  /**
   * The separate pieces of text in an element, in order. Highlighting does not split a word; a gap or a new box does.
   * @param {Element} container
   * @param {{skip?: (element: Element) => boolean, limit?: number}} [options]
   * @returns {Cell[]}
   */
  function cells(container, { skip = () => false, limit = 40 } = {}) {
    /** @type {Cell[]} */
    const found = [];
    const veiled = getComputedStyle(container).visibility !== "visible";
    let pending = { text: "", owner: container };
    let atSeam = false;
    let budget = 60 * limit;

    function flush() {
      const text = aria.squash(pending.text);
      if (/[\p{L}\p{N}\p{So}]/u.test(text)) found.push({ text: clip(text, LONGEST_CELL), owner: pending.owner, rest: text.slice(LONGEST_CELL) });
      pending = { text: "", owner: container };
    }

    /**
     * @param {string} text
     * @param {Element} owner
     */
    function add(text, owner) {
      if (atSeam && (/^\s/.test(text) || /\s$/.test(pending.text))) flush();
      atSeam = false;
      if (!pending.text.trim()) pending.owner = owner;
      pending.text += text;
    }

    /** @param {Element} element */
    function enter(element) {
      if (element.matches(UNREAD) || skip(element)) return flush();
      const style = getComputedStyle(element);
      if (style.display === "none" || (style.visibility !== "visible" && !veiled)) return;
      const flows = style.display === "inline" || element.localName === "slot";
      const spaced = [style.marginLeft, style.marginRight, style.paddingLeft].some((gap) => parseFloat(gap) > 2);
      const apart = !flows || spaced || element.matches(`br, img, ${BUTTON}`) || isBadge(element);
      const edge = () => (apart ? flush() : (atSeam ||= !FORMATTING.has(element.localName)));
      edge();
      if (element instanceof HTMLImageElement) add(element.alt, element);
      else read(element);
      edge();
    }

    /** @param {Element} element */
    function read(element) {
      for (const child of aria.childrenOf(element)) {
        if (found.length >= limit || budget-- < 0) return;
        if (child.nodeType === Node.TEXT_NODE) add(child.nodeValue ?? "", element);
        else if (child instanceof Element) enter(child);
      }
    }

    if (!container.matches(FIELD)) read(container);
    flush();
    return found;
  }

  /**
   * @param {Element} element
   * @param {number} [length]
   */
  const textOf = (element, length = LONGEST_CELL) =>
    clip(
      cells(element, { limit: 12 })
        .map((cell) => cell.text)
        .join(" "),
      length,
    );

  /**
   * The element and what is around it as the page is drawn, nearest first, short of the body.
   * @param {Element} element
   */
  function ancestry(element) {
    const chain = [];
    for (let /** @type {Element | null} */ at = element; at && at.localName !== "body" && at.localName !== "html"; at = cdpReplay.parentOf(at))
      chain.push(at);
    return chain;
  }

  /**
   * The button that Enter in this field presses.
   * @param {Element} element
   */
  function defaultButton(element) {
    const form = element instanceof HTMLInputElement ? element.form : null;
    // A form's `elements` leave out a button that is an image.
    const controls = /** @type {HTMLButtonElement[]} */ (form ? [.../** @type {Document} */ (form.getRootNode()).querySelectorAll("button, input")] : []);
    return controls.find((control) => control.form === form && /^(submit|image)$/.test(control.type));
  }

  return {
    defaultButton,
    FIELD,
    TEXT_FIELD,
    BUTTON,
    LINK,
    CONTROL,
    HEADING,
    LONGEST_CELL,
    clip,
    isVisible,
    isBadge,
    cells,
    textOf,
    ancestry,
  };
})();
cdpReplay.add("reading", readingScript);
