// The like fields of a form's rows, each with its place in the tree. `matching/form_rows.py` says which is meant.
const formRowsScript = (() => {
  const { aria, reading, selectors, describe } = cdpReplay;
  const ENTRIES = "input:not([type=hidden], [type=button], [type=submit]), select, textarea";
  const MOST_NEAR = 40;

  /** @param {Element} element */
  function trailOf(element) {
    const trail = [];
    for (let /** @type {Element | null} */ at = element; at; at = cdpReplay.parentOf(at)) {
      let place = 0;
      for (let before = at.previousElementSibling; before; before = before.previousElementSibling) place++;
      trail.unshift(place);
    }
    return trail;
  }

  /** @param {Element} element */
  function valueOf(element) {
    if (element instanceof HTMLSelectElement) return element.selectedIndex > 0 ? element.value : "";
    if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type)) return element.checked ? "on" : "";
    if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value.trim();
    return element instanceof HTMLElement && element.isContentEditable ? aria.squash(element.textContent) : "";
  }

  /**
   * What each field holds in the largest part of the page that has no other of `column`. Any figure is like another,
   * since a blank row can come with its number or a quantity of 1.
   * @param {Element} element
   * @param {Element[]} column
   */
  function rowValues(element, column) {
    const at = column.indexOf(element);
    const neighbours = [column[at - 1], column[at + 1]].filter(Boolean);
    const row = neighbours.length ? reading.ancestry(element).findLast((part) => !neighbours.some((other) => part.contains(other))) : null;
    const entries = [element, ...(row?.querySelectorAll(ENTRIES) ?? [])].filter((entry) => !entry.matches("[readonly], :disabled"));
    return entries.map((entry) => valueOf(entry).replace(/\d+/g, "0"));
  }

  /**
   * A row can come with defaults. Blank rows come last, so it is blank if it reads as the last does, with no words here.
   * @param {Element} element
   * @param {Element[]} column
   */
  function isInBlankRow(element, column) {
    const [own, last] = [element, column[column.length - 1]].map((each) => rowValues(each, column));
    const hasWords = element.matches(reading.TEXT_FIELD) && /\p{L}/u.test(valueOf(element));
    return !own.some(Boolean) || (!hasWords && (column.length === 1 || (String(own) === String(last) && own.includes(""))));
  }

  /**
   * A quick test that spares most elements their description. It errs on the side of yes.
   * @param {Element} element
   * @param {Fingerprint} target
   */
  function mayBeInColumn(element, target) {
    /** @param {string | undefined} pattern @param {string | null} text */
    const fits = (pattern, text) => (pattern ?? "").toLowerCase().split("*").every((piece) => (text ?? "").toLowerCase().includes(piece));
    return element.localName === target.tag && fits(target.field_name, element.getAttribute("name")) && (Boolean(target.field_name) || fits(target.name, describe.nameOf(element)));
  }

  /**
   * @param {RowQuery} query
   * @returns {Element[]}
   */
  function poolFor({ target, selector, thorough, hiddenWillDo }) {
    /** @param {Element} element */
    const isShown = (element) => reading.isVisible(element) || (hiddenWillDo && element.parentElement?.checkVisibility());
    if (!target) return selectors.query(selector).filter(isShown);
    const alike = selectors.deep(document, thorough || !target.tag ? `${reading.CONTROL}, ${CSS.escape(target.tag || "input")}` : CSS.escape(target.tag));
    return alike.filter((element) => (thorough || mayBeInColumn(element, target)) && aria.role(element) === (target.role ?? "") && isShown(element));
  }

  /**
   * With `near`, only what stands closest to that element is described, as a long form has hundreds.
   * @param {RowQuery} query
   */
  function look(query) {
    const anchor = query.near ? cdpReplay.elementOf(query.near) : null;
    const pool = poolFor(query);
    const around = anchor && pool.length > MOST_NEAR ? reading.ancestry(anchor).find((part) => pool.some((each) => part.contains(each))) : null;
    const described = pool.filter((element) => !around || around.contains(element)).map((element) => ({ element, target: describe.alone(element).target }));
    /** @param {Fingerprint} target */
    const columnOf = (target) => JSON.stringify([target.name, target.field_name, target.hint, target.within?.[0]]).replace(/\d+/g, "0");
    const columns = Map.groupBy(described, ({ target }) => columnOf(target));
    return {
      fields: described.map(({ element, target }) => ({
        ref: cdpReplay.refOf(element),
        target,
        trail: trailOf(element),
        isEmpty: valueOf(element) === "",
        inBlankRow: !query.near && isInBlankRow(element, (columns.get(columnOf(target)) ?? []).map((each) => each.element)),
      })),
      trails: query.refs.map(cdpReplay.elementOf).map((element) => element && trailOf(element)),
      state: document.readyState,
      changes: cdpReplay.wait.changes(),
      quietMs: Date.now() - cdpReplay.wait.changedAt(),
    };
  }

  return { look };
})();
cdpReplay.add("formRows", formRowsScript);
