// Points out the elements that may hide a closed shadow root, which only CDP can open.
const shadowScript = (() => {
  const CAN_HOST = /^(div|span|section|article|aside|header|footer|main|nav|p|blockquote|h[1-6])$/;
  const MOST_AT_ONCE = 300;

  /**
   * Whether the element is a custom one, or draws something although it has no content of its own.
   * @param {Element} element
   */
  function mayHide(element) {
    if (cdpReplay.shadowOf(element) || element.hasAttribute("data-cdp-replay-ui")) return false;
    if (element.localName.includes("-")) return element.matches(":defined");
    if (element.firstElementChild || !CAN_HOST.test(element.localName) || element.textContent?.trim()) return false;
    return element.getBoundingClientRect().height > 0;
  }

  function suspects() {
    const found = [];
    for (const root of cdpReplay.roots()) {
      for (const element of root.querySelectorAll("*")) if (mayHide(element)) found.push(element);
    }
    const isCustom = (/** @type {Element} */ element) => Number(element.localName.includes("-"));
    return found.sort((a, b) => isCustom(b) - isCustom(a)).slice(0, MOST_AT_ONCE);
  }

  return { mayHide, suspects };
})();
cdpReplay.add("shadow", shadowScript);
