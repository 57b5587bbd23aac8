// An iframe as its parent document sees it.
const framesScript = (() => {
  /** @param {number} ref */
  function selectorOf(ref) {
    const frame = cdpReplay.elementOf(ref);
    return (frame && cdpReplay.selectors.forElement(frame)[0]) || "iframe";
  }

  /**
   * How a point inside the frame maps into this document: through its border, its padding and any scaling.
   * @param {HTMLElement} frame
   */
  function placement(frame) {
    const box = frame.getBoundingClientRect();
    const style = getComputedStyle(frame);
    const scaleX = frame.offsetWidth ? box.width / frame.offsetWidth : 1;
    const scaleY = frame.offsetHeight ? box.height / frame.offsetHeight : 1;
    const left = box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scaleX;
    const top = box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scaleY;
    return { left, top, scaleX, scaleY };
  }

  /** @param {string} selector */
  function matching(selector) {
    return cdpReplay.selectors.query(selector).map(cdpReplay.refOf);
  }

  return { selectorOf, matching, placement };
})();
cdpReplay.add("frames", framesScript);
