// An iframe as its parent document sees it.
const framesScript = (() => {
  /**
   * A frame with no name of its own gets a selector for its kind in its part of the page, and never one for its place.
   * @param {number} ref
   */
  function selectorOf(ref) {
    const { selectors } = cdpReplay;
    const frame = cdpReplay.elementOf(ref);
    const own = frame && selectors.anchorOf(frame);
    if (!frame) return { selector: "iframe", isNamed: true };
    if (own) return { selector: selectors.forElement(frame)[0], isNamed: true };
    let outer = "";
    for (let at = frame.parentElement; at && !outer; at = at.parentElement) outer = selectors.anchorOf(at);
    const [kind] = addressOf(frame).startsWith("http") ? [] : selectors.steadyClasses(frame);
    return { selector: `${outer} ${frame.localName}${kind ? `.${CSS.escape(kind)}` : ""}`.trim(), isNamed: false };
  }

  /**
   * The address that its markup gives it, which stays while the frame goes from page to page.
   * @param {Element} frame
   */
  function addressOf(frame) {
    const written = frame.getAttribute("src") ?? frame.getAttribute("data");
    return written ? Object.assign(document.createElement("a"), { href: written }).href : "";
  }

  /**
   * @param {string} selector
   * @param {number} also a frame that counts although it is hidden, as one is while it loads or once its dialog has closed
   */
  function shown(selector, also) {
    const frames = cdpReplay.selectors.query(selector).filter((frame) => cdpReplay.reading.isVisible(frame) || frame === cdpReplay.elementOf(also));
    return frames.map((frame) => ({ ref: cdpReplay.refOf(frame), url: addressOf(frame), near: cdpReplay.context.near(frame) }));
  }

  /** Asked in the frame itself. A gesture there has the same heading and title. */
  const subject = () => cdpReplay.context.mainHeadings().join(" | ") || document.title.slice(0, 200);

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

  return { selectorOf, shown, subject, matching, placement };
})();
cdpReplay.add("frames", framesScript);
