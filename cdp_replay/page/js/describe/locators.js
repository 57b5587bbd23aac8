// Writes selectors for an element: by meaning first, then CSS from a stable ancestor.
const locatorsScript = (() => {
  const { aria, reading, selectors } = cdpReplay;
  const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
  // Counters and hashes: React's `:r1:`, `ember12`, `css-1x2y3z`, and styled-components' letters in mixed case.
  const GENERATED = new RegExp(String.raw`\d|^[:«_]r\w*[:»_]$|^${cdpReplay.lexicon.pattern("markup.generated")}-|^(?=[a-zA-Z]{5,7}$)(?:[a-z]*[A-Z]){2}`);
  const STATE = new RegExp(`(?:^|[-_])${cdpReplay.lexicon.pattern("markup.state")}(?:$|[-_])`, "i");

  /** @param {string} text */
  const quote = (text) => `"${text.replace(/["\\]/g, "\\$&").replace(/\n/g, "\\a ")}"`;

  /** @param {string} word an id, a class or a field's name */
  const isSteady = (word) => word !== "" && !GENERATED.test(word);

  /** @param {Element} element */
  const steadyClasses = (element) =>
    [...element.classList].filter((name) => isSteady(name) && !STATE.test(name) && !name.includes(":"));

  /** @param {Element} element */
  const testIdOf = (element) => TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean) ?? "";

  /**
   * A selector that names this element alone in its root, by an attribute that is likely to last.
   * @param {Element} element
   */
  function anchorOf(element) {
    const root = /** @type {Document} */ (element.getRootNode());
    const id = element.getAttribute("id") ?? "";
    const name = element.getAttribute("name") ?? "";
    const choices = [
      ...TEST_IDS.filter((attribute) => element.getAttribute(attribute)).map(
        (attribute) => `[${attribute}=${quote(element.getAttribute(attribute) ?? "")}]`,
      ),
      isSteady(id) && `#${CSS.escape(id)}`,
      isSteady(name) && `${CSS.escape(element.localName)}[name=${quote(name)}]`,
      element.localName === "iframe" &&
        element.hasAttribute("title") &&
        `iframe[title=${quote(element.getAttribute("title") ?? "")}]`,
    ];
    return choices.find((choice) => choice && root.querySelectorAll(choice).length === 1) || "";
  }

  /**
   * Its place among the siblings of its tag, from 1; 0 if it has none.
   * @param {Element} element
   */
  function placeOf(element) {
    let before = 0;
    for (let at = element.previousElementSibling; at; at = at.previousElementSibling)
      before += Number(at.localName === element.localName);
    if (before) return before + 1;
    for (let at = element.nextElementSibling; at; at = at.nextElementSibling)
      if (at.localName === element.localName) return 1;
    return 0;
  }

  /**
   * @param {Element} element
   * @returns {string}
   */
  function cssOf(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const parts = [];
    for (let /** @type {Element | null} */ at = element; at; at = at.parentElement) {
      const anchor = anchorOf(at);
      const place = anchor ? 0 : placeOf(at);
      parts.unshift(anchor || CSS.escape(at.localName) + (place ? `:nth-of-type(${place})` : ""));
      if (anchor || at.localName === "body") break;
    }
    return (root instanceof ShadowRoot ? `${cssOf(root.host)} >> ` : "") + parts.join(" > ");
  }

  /**
   * The last few steps of the way down to an element, such as `form/div[2]/button`.
   * @param {Element} element
   */
  const pathOf = (element) =>
    reading
      .ancestry(element)
      .slice(0, 6)
      .reverse()
      .map((at) => at.localName + (placeOf(at) > 1 ? `[${placeOf(at)}]` : ""))
      .join("/");

  /**
   * @param {Element} element
   * @param {boolean} [unique] whether no other element has its role and name, if the caller knows
   * @returns {string[]} best first
   */
  function forElement(element, unique) {
    const role = aria.role(element);
    const name = role ? aria.name(element, { values: false }) : "";
    const byRole = name && name.length <= 60 ? `role=${role}[name=${quote(name)}]` : "";
    const meant = byRole && (unique ?? selectors.query(byRole).length === 1) ? [byRole] : [];
    const css = cssOf(element);
    return testIdOf(element) && css.startsWith("[") && css.endsWith("]") ? [css, ...meant] : [...meant, css];
  }

  return { forElement, anchorOf, pathOf, isSteady, steadyClasses, testIdOf };
})();
cdpReplay.add("selectors", locatorsScript);
