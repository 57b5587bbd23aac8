// The signs that an element may not be ready, of which some pages show one or another for ever.
const busyScript = (() => {
  const BUSY_CLASS = new RegExp(`(?<!${cdpReplay.lexicon.pattern("markup.not_busy")})(?:^|[-_])${cdpReplay.lexicon.pattern("markup.busy")}$`, "i");
  const LOADING = new RegExp(String.raw`^\s*${cdpReplay.lexicon.pattern("message.loading")}[^\n]{0,30}\s*$`, "i");
  const CLOSE_ANCESTORS = 2;

  /** @param {string} name */
  const isBusyClass = (name) => BUSY_CLASS.test(name) && !name.includes(":");

  /**
   * A page that says in view that it is loading may not have brought its controls to life yet.
   * @returns {Obstacle[]}
   */
  function ofPage() {
    const saysLoading = [...document.querySelectorAll("[role=status], [aria-live]")].some((status) => {
      if (status.childElementCount > 2 || !LOADING.test(status.textContent ?? "")) return false;
      const box = status.getBoundingClientRect();
      return box.width > 2 && box.bottom > 0 && box.top < innerHeight && status.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    });
    return saysLoading ? [{ code: "page_loading" }] : [];
  }

  /**
   * Frameworks name their wrappers like custom elements, and never define them. One that its own markup gives no box
   * only carries styles.
   * @param {Element} element
   */
  function awaitsDefinition(element) {
    if (element.matches(":defined") || (element instanceof HTMLElement && element.style.display === "contents")) return false;
    return !document.querySelector("[ng-version], [ng-app]");
  }

  /**
   * @param {Element} element
   * @param {boolean} isTarget
   */
  function ofElement(element, isTarget) {
    /** @type {Obstacle[]} */
    const doubts = [];
    if (awaitsDefinition(element)) doubts.push({ code: "not_defined", tag: element.localName });
    if (element.matches("[aria-busy=true]")) doubts.push({ code: "marked_busy", tag: element.localName });
    const busy = isTarget ? undefined : [...element.classList].find(isBusyClass);
    if (busy) doubts.push({ code: "busy_container", className: busy });
    return doubts;
  }

  /** @param {Element} element */
  function doubts(element) {
    /** @type {Obstacle[]} */
    const found = [];
    let at = /** @type {Element | null} */ (element);
    for (let up = 0; at && up <= CLOSE_ANCESTORS && !at.matches("body, html"); up++, at = cdpReplay.parentOf(at)) {
      found.push(...ofElement(at, at === element));
    }
    return [...found, ...ofPage()];
  }

  /**
   * A doubt as a recipe keeps it.
   * @param {Obstacle} doubt
   */
  const signOf = (doubt) => [doubt.code, ...("tag" in doubt ? [doubt.tag] : "className" in doubt ? [doubt.className] : [])].join(" ");

  /**
   * What a person who acts on the element now does not wait for.
   * @param {Element} element
   */
  function signs(element) {
    return [...new Set([...doubts(element).map(signOf), ...(document.readyState === "complete" ? [] : ["not_loaded"])])];
  }

  return { isBusyClass, doubts, signOf, signs };
})();
cdpReplay.add("busy", busyScript);
