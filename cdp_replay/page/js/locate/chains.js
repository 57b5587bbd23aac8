// Follows a locator's chain of parts to its elements.
const locateChainsScript = (() => {
  const { locate, aria } = cdpReplay;
  /** @type {Record<string, string>} The roles that say nothing to a recording, and that a program can ask for. */
  const MORE_ROLES = {
    blockquote: "blockquote", caption: "caption", code: "code", datalist: "listbox", dd: "definition", del: "deletion",
    dfn: "term", dt: "term", em: "emphasis", footer: "contentinfo", header: "banner", ins: "insertion", math: "math",
    strong: "strong", sub: "subscript", sup: "superscript", svg: "img", tbody: "rowgroup", tfoot: "rowgroup",
    thead: "rowgroup", time: "time",
  }; // prettier-ignore

  /**
   * As the HTML standard maps elements, where Chrome's own tree goes further.
   * @param {Element} element
   */
  function roleOf(element) {
    const tag = element.localName;
    const stated = element.getAttribute("role")?.trim().toLowerCase();
    if (stated) return aria.role(element) || stated.split(/\s+/)[0];
    if (tag === "summary" || (aria.isEditor(element) && !element.matches("input, textarea"))) return "";
    if (element.matches('img[alt=""]:not([title], [aria-label], [aria-labelledby])')) return "presentation";
    if (tag === "form" && !element.matches("[aria-label], [aria-labelledby]")) return "";
    if (element.matches(":is(article, aside, main, nav, section) :is(header, footer)")) return "";
    return aria.role(element) || (Object.hasOwn(MORE_ROLES, tag) ? MORE_ROLES[tag] : "");
  }

  /**
   * With and without the case in which it is drawn, and what its fields hold.
   * @param {Element} element
   * @param {string} role
   */
  function namesOf(element, role) {
    return [true, false].map((values) => {
      const own = aria.name(element, { values });
      const cells = role === "row" && !own ? [...element.children].filter((cell) => !isUnspoken(cell)) : [];
      return own || cells.map((cell) => aria.name(cell, { values }) || locate.textOf(cell)).join(" ");
    });
  }

  /**
   * @param {Element} element
   * @returns {boolean}
   */
  function isUnspoken(element) {
    const select = element.matches("option, optgroup") && element.closest("select");
    if (select) return isUnspoken(select);
    for (let at = /** @type {Element | null} */ (element); at; at = cdpReplay.parentOf(at)) {
      if (at.getAttribute("aria-hidden") === "true") return true;
    }
    const boxless = getComputedStyle(element).display === "contents";
    return boxless ? !locate.isVisible(element) : !element.checkVisibility({ visibilityProperty: true });
  }

  /** @param {Element} element */
  function isDisabled(element) {
    for (let at = /** @type {Element | null} */ (element); at; at = locate.outerOf(at)) {
      if (at.matches("[aria-disabled=true], :disabled:not(fieldset)")) return true;
    }
    return element.matches(":disabled");
  }

  /**
   * @param {Element} element
   * @returns {boolean | null} null if it has no such state
   */
  function isChecked(element) {
    if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked;
    const takesIt = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio|option|treeitem)$/.test(roleOf(element));
    return takesIt ? element.getAttribute("aria-checked") === "true" : null;
  }

  /** @type {Record<string, (element: Element) => unknown>} */
  const STATES = {
    checked: (element) => (element.matches("[type=checkbox]:indeterminate, [aria-checked=mixed]") ? "mixed" : isChecked(element)),
    disabled: isDisabled,
    expanded: (element) => (element instanceof HTMLDetailsElement ? element.open : { true: true, false: false }[String(element.ariaExpanded)]),
    level: (element) => Number(element.ariaLevel ?? /^h([1-6])$/.exec(element.localName)?.[1]),
    pressed: (element) => element.ariaPressed === "true",
    selected: (element) => (element instanceof HTMLOptionElement ? element.selected : element.ariaSelected === "true"),
  };

  /** @param {Element} element */
  function labelsOf(element) {
    const root = /** @type {Document} */ (element.getRootNode());
    const named = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/).flatMap((id) => (id && root.getElementById(id)) || []);
    const stated = element.getAttribute("aria-label");
    if (named.length) return [...named.map(locate.textOf), named.map(locate.textOf).join(" ")];
    return stated?.trim() ? [stated] : aria.labelsOf(element).map(locate.textOf);
  }

  /**
   * For a part that looks inside what the chain has found so far.
   * @param {Element | Document} scope
   * @param {LocatorPart} part
   */
  function search(scope, { kind, value = "", rule, states = {} }) {
    if (kind === "css") return locate.query(scope, value);
    if (kind === "xpath") return cdpReplay.selectors.byXPath(scope, scope instanceof Element ? value.replace(/^(\(*)\//, "$1./") : value);
    const test = rule ? locate.testFor(rule) : () => true;
    const inside = locate.within(scope);
    if (kind === "label") return inside.filter((element) => labelsOf(element).some(test));
    if (kind === "attribute") return inside.filter((element) => element.hasAttribute(value) && test(element.getAttribute(value) ?? ""));
    if (kind === "text" || kind === "quoted") {
      const says = kind === "text" ? locate.says : locate.saysInPart;
      return [...(scope instanceof Element ? [scope] : []), ...inside].filter((element) => says(element, test));
    }
    const { hidden, ...asked } = states;
    return inside.filter(
      (element) =>
        roleOf(element) === value &&
        Object.entries(asked).every(([state, wanted]) => STATES[state](element) === wanted) &&
        (hidden || !isUnspoken(element)) &&
        (!rule || namesOf(element, value).some(test)),
    );
  }

  /**
   * @param {LocatorPart[]} parts
   * @param {Element | Document} start
   * @returns {Element[]}
   */
  function follow(parts, start = document) {
    /** @type {(Element | Document)[]} */
    let found = [start];
    for (const part of parts) {
      const { kind, rule, index = 0, isWanted = true } = part;
      const inner = /** @type {LocatorPart[]} */ (part.parts ?? []);
      const elements = found.filter((each) => each instanceof Element);
      if (kind === "nth") found = elements.slice(index, index + 1 || undefined);
      else if (kind === "visible") found = elements.filter((element) => locate.isVisible(element) === isWanted);
      else if (kind === "has") found = elements.filter((element) => follow(inner, element).length > 0 === isWanted);
      else if (kind === "or") found = locate.inOrder([...elements, ...follow(inner, start)]);
      else if (kind === "and") found = [...new Set(elements).intersection(new Set(follow(inner, start)))];
      else if (kind === "has_text" && rule) {
        const test = locate.testFor(rule);
        found = elements.filter((element) => test(locate.textOf(element)) === isWanted);
      } else found = [...new Set(found.flatMap((scope) => search(scope, part)))];
    }
    return found.filter((each) => each instanceof Element);
  }

  return { follow, isDisabled, isChecked };
})();
cdpReplay.add("locate", locateChainsScript);
