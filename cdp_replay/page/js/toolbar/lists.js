// From one element to the lists that it may be part of.
const toolbarListsScript = (() => {
  const { reading, selectors, aria } = cdpReplay;
  const MOST_COLUMNS = 100;
  const SAMPLES = 30;
  const ALTERNATING = new RegExp(`(?:^|[-_])${cdpReplay.lexicon.pattern("markup.alternating")}(?:$|[-_])`);

  /** @param {Element} element @returns {string[]} */
  const classesOf = (element) => selectors.steadyClasses(element).filter((name) => !ALTERNATING.test(name));

  /** @param {Element} element @param {string[]} classes */
  const compound = (element, classes) => CSS.escape(element.localName) + classes.map((name) => `.${CSS.escape(name)}`).join("");

  /** A row of headings is no item. @param {Element} element */
  const isHeadingRow = (element) => element.localName === "tr" && !element.querySelector(":scope > td");

  /**
   * The siblings of an element's kind, itself included, and a selector that takes them from their parent.
   * @param {Element} element
   */
  function kindOf(element) {
    const siblings = [...(element.parentElement?.children ?? [])].filter((other) => other.localName === element.localName && !isHeadingRow(other));
    const own = classesOf(element);
    const counts = own.map((name) => siblings.filter((other) => other.classList.contains(name)).length);
    // A class that only some of them have, such as `featured`, does not make a kind of its own.
    const most = Math.max(0, ...counts);
    const isItemByTag = element.matches("li, tr, option, article") && most < siblings.length / 2;
    const shared = isItemByTag ? [] : own.filter((_, index) => counts[index] === most).slice(0, 2);
    const hasHeadings = element.localName === "tr" && siblings.length < (element.parentElement?.childElementCount ?? 0);
    const css = compound(element, shared) + (hasHeadings ? ":has(> td)" : "");
    return { css, members: siblings.filter((other) => other.matches(css)) };
  }

  /**
   * A selector for `part` within `item`, by class where that is enough and else by position.
   * @param {Element} item
   * @param {Element} part
   */
  function within(item, part) {
    const named = [...classesOf(part).map((name) => `.${CSS.escape(name)}`), CSS.escape(part.localName)];
    const short = !part.matches("td, th") && named.find((css) => item.querySelectorAll(css).length === 1);
    if (short && !(item.localName === "tr" && !short.startsWith("."))) return short;
    const steps = [];
    for (let at = part; at !== item && at.parentElement; at = at.parentElement) {
      const place = [...at.parentElement.children].filter((other) => other.localName === at.localName).indexOf(at) + 1;
      steps.unshift(`${CSS.escape(at.localName)}:nth-of-type(${place})`);
    }
    return `:scope > ${steps.join(" > ")}`;
  }

  /** @param {Element} item @param {Element} part */
  function headingOf(item, part) {
    const cell = item.localName === "tr" ? /** @type {HTMLTableCellElement | null} */ (part.closest("td, th")) : null;
    const headings = cell?.closest("table")?.querySelector("thead tr:last-child, tr:not(:has(> td))");
    const heading = cell && headings?.children[cell.cellIndex];
    const byClass = classesOf(part).at(-1)?.split(/__|--/).at(-1);
    return (heading && reading.textOf(heading)) || part.getAttribute("itemprop") || byClass || (part.closest(reading.HEADING) ? "title" : "text");
  }

  /** @param {Element | null | undefined} element */
  const textOf = (element) => (element ? reading.textOf(element, 80) : "");

  /**
   * The pieces of text that an item is made of, and its link.
   * @param {Element} item
   * @param {Element[]} items
   */
  function columnsOf(item, items) {
    /** @type {Element[]} */
    const owners = item.localName === "tr" ? [...item.children] : reading.cells(item).map((cell) => cell.owner);
    const parts = [...new Set(owners)].filter((part) => part !== item && item.contains(part)).slice(0, MOST_COLUMNS);
    const columns = parts.map((part) => {
      const selector = within(item, part);
      return { name: headingOf(item, part), selector, values: items.map((other) => textOf(other.querySelector(selector))) };
    });
    const link = item.querySelector("a[href]");
    if (link && columns.length) {
      const selector = within(item, link);
      const values = items.map((other) => other.querySelector(selector)?.getAttribute("href")?.slice(0, 80) ?? "");
      columns.push({ name: "link", selector: `${selector}@href`, values });
    }
    return columns.filter((column) => column.values.some(Boolean));
  }

  /**
   * The list whose items are of `item`'s kind. A grid cut into rows, or a table into bodies, is still one list.
   * @param {Element} item
   * @param {Element} picked
   */
  function listAt(item, picked) {
    const parent = item.parentElement;
    if (!parent || item.matches("td, th, tbody, [role=cell], [role=gridcell]") || isHeadingRow(item)) return [];
    const { css } = kindOf(item);
    const groups = kindOf(parent);
    const ways = [`${selectors.forElement(parent, false).at(-1)} > ${css}`];
    const isCut = parent.parentElement && groups.members.length > 1 && groups.members.every((group) => [...group.children].every((child) => child.matches(css)));
    if (isCut && parent.parentElement) ways.unshift(`${selectors.forElement(parent.parentElement, false).at(-1)} > ${groups.css} > ${css}`);
    return ways.flatMap((selector) => {
      const items = selectors.query(selector);
      const part = picked === item ? "" : within(item, picked);
      const partSelector = part ? selector + (part.startsWith(":scope") ? part.slice(6) : ` ${part}`) : selector;
      const parts = selectors.query(partSelector);
      if (parts.length < 2 || parts.length < items.length / 2) return [];
      const samples = items.slice(0, SAMPLES);
      const values = parts.slice(0, SAMPLES).map((other) => textOf(other) || aria.squash(other.textContent).slice(0, 80));
      return [{ selector, count: items.length, columns: columnsOf(item, samples), part: { selector: partSelector, count: parts.length, values } }];
    });
  }

  /**
   * Every way to read `picked` as one of many, the likeliest first.
   * @param {Element} picked
   */
  function listsAround(picked) {
    /** @type {ReturnType<typeof listAt>} */
    const found = [];
    for (let /** @type {Element | null} */ item = picked; item && item !== document.body; item = item.parentElement) {
      found.push(...listAt(item, picked));
    }
    const distinct = found.filter((list, index) => found.findIndex((other) => other.selector === list.selector) === index);
    // Two alike may be chance, such as the paragraphs of a card.
    const longer = distinct.filter((list) => list.count > 2);
    return (longer.length ? longer : distinct).slice(0, 3);
  }

  return { listsAround };
})();
cdpReplay.add("toolbar", toolbarListsScript);
