// Covers parts of the page for a screenshot. Animations do it, so the page's DOM stays as it is and no observer fires.
const maskScript = (() => {
  const GREY = "rgb(128, 128, 128)";
  const COVERED = { filter: "contrast(0)", backgroundColor: GREY, backgroundClip: "border-box", color: "transparent" };
  /** @type {{element: Element, attribute: string}[]} Where each of the texts that were last read stands. */
  let places = [];
  /** @type {Map<Element, Animation[]>} */
  const covers = new Map();

  /**
   * Every text that the page could be drawing, in order. The caller looks for secrets, so none is sent to the page.
   * @returns {string[]}
   */
  function texts() {
    /** @type {string[]} */
    const found = [];
    /** @type {[Element, string, string][]} */
    const attributes = [];
    places = [];
    /** @type {(element: Element, text: string, attribute?: string) => void} */
    const add = (element, text, attribute = "") => {
      if (!text.trim()) return;
      found.push(text.toWellFormed());
      places.push({ element, attribute });
    };
    for (const root of cdpReplay.roots()) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (node instanceof Element) {
          if (isField(node) && node.type !== "password") add(node, node.value);
          for (const name of node.getAttributeNames().filter((name) => /^(data-|aria-|title|alt|placeholder|value|label)/.test(name))) {
            attributes.push([node, node.getAttribute(name)?.slice(0, 2000) ?? "", name]);
          }
        } else if (!/^(script|style)$/.test(node.parentElement?.localName ?? "")) {
          add(node.parentElement ?? /** @type {ShadowRoot} */ (root).host, node.nodeValue ?? "");
        }
      }
    }
    for (const attribute of attributes) add(...attribute);
    return found;
  }

  /**
   * @param {Element} element
   * @returns {element is HTMLInputElement | HTMLTextAreaElement}
   */
  function isField(element) {
    return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  }

  /** @param {{element: Element, attribute: string}} place */
  function isDrawn({ element, attribute }) {
    if (!attribute || /^(alt|placeholder|label)$/.test(attribute)) return true;
    return ["::before", "::after"].some((part) => /"[^"]/.test(getComputedStyle(element, part).content));
  }

  /**
   * A page's `!important` rules outrank an animation, so each way of hiding is checked before it is trusted.
   * @param {Element} element
   */
  function hide(element) {
    const animations = [element.animate([COVERED, COVERED], { fill: "forwards" })];
    covers.set(element, animations);
    const style = getComputedStyle(element);
    const isSolid = style.filter === COVERED.filter && style.backgroundColor === GREY;
    const isClear = style.webkitTextFillColor === "rgba(0, 0, 0, 0)" && style.textShadow === "none";
    const hasOwnColour = element instanceof SVGElement || isDrawn({ element, attribute: "data" });
    if (isSolid && !hasOwnColour && (isClear || isField(element))) return true;
    animations.push(element.animate([{ opacity: 0 }, { opacity: 0 }], { fill: "forwards" }));
    return style.display === "contents" ? isClear : style.opacity === "0" || !element.checkVisibility();
  }

  /**
   * Cover the secret fields, the texts at `indexes`, and with `canvases` whatever was drawn by script.
   * @param {number[]} indexes into the last answer of `texts`
   * @param {boolean} canvases
   * @returns {{added: number, hidden: boolean, any: boolean}}
   */
  function cover(indexes, canvases) {
    const drawn = indexes.map((index) => places[index]).filter(isDrawn);
    const wanted = new Set(drawn.map(({ element }) => element.closest("select") ?? element));
    for (const root of cdpReplay.roots()) {
      for (const element of root.querySelectorAll("input:not([type=password]), textarea, canvas")) {
        const isSecret = isField(element) ? element.value && cdpReplay.secretFields.holdsSecret(element) : canvases;
        if (isSecret) wanted.add(element);
      }
    }
    return coverAll([...wanted]);
  }

  /** @param {Element[]} wanted */
  function coverAll(wanted) {
    const added = wanted.filter((element) => !covers.has(element));
    // A view transition goes on showing a picture of the page as it was before.
    const isFrozen = wanted.length > 0 && Boolean(document.querySelector(":active-view-transition"));
    return { added: added.length, hidden: added.map(hide).every(Boolean) && !isFrozen, any: covers.size > 0 };
  }

  /** @param {number} ref a frame's element */
  function coverFrame(ref) {
    const element = cdpReplay.elementOf(ref);
    return coverAll(element ? [element] : []);
  }

  function uncover() {
    for (const animation of [...covers.values()].flat()) animation.cancel();
    covers.clear();
    places = [];
  }

  return { texts, cover, coverFrame, uncover };
})();
cdpReplay.add("mask", maskScript);
