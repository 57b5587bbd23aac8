// When each part of the document was last drawn, to tell a list that shows an answer from one that is still to.
const drawingScript = (() => {
  /** @type {WeakMap<Node, number>} */
  const addedAt = new WeakMap();
  /** @type {WeakMap<Node, number>} */
  const refilledAt = new WeakMap();

  cdpReplay.watch((records) => {
    const now = Date.now();
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") continue;
      refilledAt.set(type === "childList" ? target : (target.parentNode ?? target), now);
      for (const node of addedNodes) if (node instanceof Element) addedAt.set(node, now);
    }
  });

  /**
   * Whether the element's list has come, or has had its rows or their text changed. A spinner beside it is no sign.
   * @param {number} ref
   * @param {number} sinceMs Unix time
   */
  function isListNewer(ref, sinceMs) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return false;
    const since = Math.floor(sinceMs);
    if (cdpReplay.reading.ancestry(element).some((each) => (addedAt.get(each) ?? 0) >= since)) return true;
    const list = (cdpReplay.record.around(element).container ?? element).parentElement;
    return list !== null && [list, ...list.querySelectorAll("*")].some((each) => (refilledAt.get(each) ?? 0) >= since);
  }

  return { isListNewer };
})();
cdpReplay.add("drawing", drawingScript);
