// Selectors for a person to put into a recipe. Each is tried, and kept only if it finds the one element.
const uniqueSelectorsScript = (() => {
  const { aria, selectors, capture } = cdpReplay;
  const ROWS = "tr, li, article, [role=row], [role=listitem]";
  const LONGEST_TEXT = 60;

  /** @param {string} text */
  const quote = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

  /**
   * By what its row says, which outlasts a change of the rows' order.
   * @param {Element} element
   */
  function byRow(element) {
    const row = capture.closest(cdpReplay.parentOf(element), ROWS);
    if (!row) return [];
    const role = aria.role(element);
    const name = role ? aria.name(element, { values: false }) : "";
    const own = name && name.length <= LONGEST_TEXT ? `role=${role}[name=${quote(name)}]` : CSS.escape(element.localName);
    const kind = row.hasAttribute("role") ? `[role=${quote(row.getAttribute("role") ?? "")}]` : row.localName;
    const cells = [...row.children].filter((cell) => !capture.holds(cell, element)).map((cell) => aria.squash(cell.textContent));
    return cells.filter((text) => text && text.length <= LONGEST_TEXT).map((text) => `${kind}:has-text(${quote(text)}) >> ${own}`);
  }

  /**
   * @param {number} ref
   * @returns {string[]}
   */
  function onlyFor(ref) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return [];
    const usual = selectors.forElement(element);
    const path = usual[usual.length - 1];
    const byPlace = `${path} >> nth=${selectors.query(path).indexOf(element)}`;
    const choices = [...usual.filter((selector) => !selector.includes(":nth-of-type(")), ...byRow(element), ...usual, byPlace];
    return [...new Set(choices)].filter((selector) => {
      const found = selectors.query(selector);
      return found.length === 1 && found[0] === element;
    });
  }

  return { onlyFor };
})();
cdpReplay.add("selectors", uniqueSelectorsScript);
