// Where an element stands: the named containers around it, and the label-like text beside it.
const contextScript = (() => {
  const { aria, reading } = cdpReplay;
  const CONTAINERS = aria.setOf(
    "group radiogroup region form search list listbox menu table grid tree treegrid tabpanel toolbar navigation",
  );
  const NOT_A_LABEL = `${reading.CONTROL}, script, style, svg, template, noscript, iframe, [role=status], [role=alert], [role=tooltip], [aria-live]`;
  const SUBHEADING = "h2, h3, h4, h5, h6, [role=heading]";
  const LONGEST = 60;
  const MOST_HEADINGS = 30;

  /**
   * The heading that introduces an element among its siblings.
   * @param {Element} element
   */
  function headingBefore(element) {
    for (
      let at = element.previousElementSibling, steps = 0;
      at && steps < 20;
      at = at.previousElementSibling, steps++
    ) {
      const heading = at.matches("header") ? at.querySelector(SUBHEADING) : at;
      if (heading?.matches(SUBHEADING)) return reading.textOf(heading, LONGEST);
    }
    return "";
  }

  /**
   * A calendar is a grid too, but its rows have no words and its days change their columns.
   * @param {Element} element
   */
  function gridColumnOf(element) {
    const cell = element.closest("[role=gridcell], [role=cell]");
    if (!cell || !/\p{L}/u.test(cell.parentElement?.textContent ?? "")) return "";
    const heads = [...(cell.closest("[role=grid], [role=treegrid], [role=table]")?.querySelectorAll("[role=columnheader]") ?? [])];
    const [index, row] = [cell.getAttribute("aria-colindex"), [...(cell.parentElement?.children ?? [])]];
    const head = index ? heads.findLast((each) => each.getAttribute("aria-colindex") === index) : heads.length === row.length && heads[row.indexOf(cell)];
    return head ? reading.textOf(head, LONGEST) : "";
  }

  /**
   * A button or a link says what it is. Only its column says what a field or a figure in a table is.
   * @param {Element} element
   */
  function columnOf(element) {
    const cell = element.matches(`${reading.BUTTON}, ${reading.LINK}, [type=submit], [type=button]`)
      ? null
      : element.closest("td");
    if (!cell && !element.matches(reading.CONTROL)) return gridColumnOf(element);
    const head = cell?.closest("table")?.rows[0];
    const isAligned =
      head && !head.querySelector(":scope > td") && head.cells.length === cell?.parentElement?.childElementCount;
    return isAligned ? reading.textOf(head.cells[cell.cellIndex], LONGEST) : "";
  }

  /** @param {Element} element */
  function holdsPassword(element) {
    const form = element.closest("form") ?? reading.ancestry(element).slice(0, 3).at(-1);
    return Boolean(form?.querySelector("input[type=password]"));
  }

  /**
   * Such as `group: Billing`, `section: Delivery` (under that heading), `dialog` and `password form`.
   * @param {Element} element
   */
  function within(element) {
    /** @type {Map<string, string>} */
    const named = new Map();
    const marks = holdsPassword(element) ? ["password form"] : [];
    const column = columnOf(element);
    if (column) named.set(column, `column: ${column}`);
    let heading = "";
    for (const container of reading.ancestry(element)) {
      const role = container === element ? "" : aria.role(container);
      const inDialog = container !== element && container.matches(cdpReplay.DIALOG);
      const name =
        inDialog || CONTAINERS.has(role) ? reading.clip(aria.name(container, { values: false }), LONGEST) : "";
      if (inDialog) {
        named.delete(name);
        marks.unshift(name ? `dialog: ${name}` : "dialog");
        break;
      }
      if (name) named.set(name, `${role}: ${name}`);
      if (!heading && (heading = headingBefore(container)) && !named.has(heading))
        named.set(heading, `section: ${heading}`);
    }
    return [...[...named.values()].slice(0, 3), ...marks];
  }

  /**
   * The first text met on going one way from an element.
   * @param {Element} element
   * @param {boolean} backwards
   * @param {number} reach how many levels to climb
   */
  function textBeside(element, backwards, reach) {
    /** @type {(Element | null)[]} */
    const own = aria.labelsOf(element);
    let budget = 60;
    /** @param {Node} node */
    const step = (node) => (backwards ? node.previousSibling : node.nextSibling);
    /**
     * @param {Node | null} first
     * @returns {string}
     */
    function search(first) {
      for (let node = first; node && budget-- > 0; node = step(node)) {
        if (node.nodeType === Node.TEXT_NODE && /\p{L}/u.test(node.nodeValue ?? "")) return aria.squash(node.nodeValue);
        if (!(node instanceof Element) || node.matches(NOT_A_LABEL) || own.includes(node)) continue;
        const text =
          getComputedStyle(node).display === "none" ? "" : search(backwards ? node.lastChild : node.firstChild);
        if (text) return text;
      }
      return "";
    }
    for (const at of reading.ancestry(element).slice(0, reach)) {
      if (at !== element && at.matches(cdpReplay.DIALOG)) break;
      if (own.includes(at.parentElement) || at.parentElement?.closest(reading.FIELD)) continue;
      const text = search(step(at));
      if (text) return text;
    }
    return "";
  }

  /**
   * @param {Element} element
   * @param {Element} [container] its record; text beyond that belongs to another
   */
  function near(element, container) {
    const reach = container ? Math.min(reading.ancestry(element).indexOf(container), 6) : 6;
    const isBox = ["checkbox", "radio", "switch"].includes(aria.role(element)) && !aria.labelsOf(element).length;
    return reading.clip((isBox && textBeside(element, false, 1)) || textBeside(element, true, reach), LONGEST);
  }

  /** @param {"h1" | "h2"} tag */
  function headings(tag) {
    const shown = [...document.querySelectorAll(tag)].slice(0, MOST_HEADINGS).filter((heading) => heading.checkVisibility());
    return shown.map((heading) => aria.squash(heading.innerText).slice(0, 200));
  }

  /** What the page says that it is about. One of several subheadings names only a part of it. */
  function mainHeadings() {
    const lesser = headings("h2");
    return [...headings("h1").slice(0, 3), ...(lesser.length === 1 ? lesser : [])];
  }

  return { within, near, headings, mainHeadings };
})();
cdpReplay.add("context", contextScript);
