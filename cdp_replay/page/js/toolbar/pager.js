// From a "next page" control to a selector that finds it on every page, and on the last finds none that works.
const toolbarPagerScript = (() => {
  const { reading, selectors, aria } = cdpReplay;

  /** @param {string} text */
  const quote = (text) => JSON.stringify(text);

  /** @param {Element} element @returns {string[]} */
  const marksOf = (element) => [
    ...["aria-label", "title", "data-testid", "name"].flatMap((name) => {
      const value = element.getAttribute(name) ?? "";
      return value && !/\d/.test(value) ? [`[${name}=${quote(value)}]`] : [];
    }),
    ...(selectors.isSteady(element.id) ? [`#${CSS.escape(element.id)}`] : []),
  ];

  /**
   * A page's number is the next one only because it follows the present page's.
   * @param {Element} control
   * @returns {string[]}
   */
  function afterThePresent(control) {
    const item = control.previousElementSibling ? control : control.parentElement;
    const present = item?.previousElementSibling;
    if (!item?.parentElement || !present || Number(aria.squash(present.textContent)) + 1 !== Number(aria.squash(control.textContent))) return [];
    const signs = [
      ...["[aria-current]:not([aria-current=false])", ":has(> [aria-current]:not([aria-current=false]))"],
      ...[...present.classList].filter((name) => !item.classList.contains(name)).map((name) => `.${CSS.escape(name)}`),
      ...[":not(a, button, :has(a, button))"],
    ];
    const pager = selectors.forElement(item.parentElement, false).at(-1);
    const next = CSS.escape(item.localName) + (item === control ? "" : ` > ${CSS.escape(control.localName)}`);
    return signs.filter((sign) => present.matches(sign)).map((sign) => `${pager} > ${sign} + ${next}`);
  }

  /**
   * Its place will not do, as "Previous" comes before it from the second page on.
   * @param {Element} control
   * @returns {string} empty if there is none
   */
  function nextPageSelector(control) {
    const [tag, text] = [CSS.escape(control.localName), aria.squash(control.textContent)];
    /** @param {Element | null} element */
    const classesOf = (element) => (element ? selectors.steadyClasses(element) : []).map((name) => `.${CSS.escape(name)}`);
    const byItself = [
      ...marksOf(control).map((mark) => tag + mark),
      ...(text && !/\d/.test(text) ? [`${tag}:text-is(${quote(text)})`] : []),
      // On the first page, a class may be shared with a "Previous" that is not there yet.
      ...[...classesOf(control).map((name) => tag + name), ...classesOf(control.parentElement).map((name) => `${name} > ${tag}`)].filter((css) => !/^\d+$/.test(text) && (text || /next/i.test(css))),
    ];
    /** A list may have the control above it and below. @param {Element} other */
    const isTheSame = (other) => aria.name(other) === aria.name(control) && other.getAttribute("href") === control.getAttribute("href") && other.className === control.className;
    const ways = [`${tag}[rel~=next]`, ...(/^\d+$/.test(text) ? afterThePresent(control) : []), ...byItself];
    return (
      ways.find((css) => {
        const found = selectors.query(css).filter(reading.isVisible);
        return found.includes(control) && found.length <= 2 && found.every(isTheSame);
      }) ?? ""
    );
  }

  return { nextPageSelector };
})();
cdpReplay.add("toolbar", toolbarPagerScript);
