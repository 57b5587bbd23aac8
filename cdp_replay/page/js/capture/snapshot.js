// Sends a snapshot of the document as each gesture begins, before the page's own handlers change it.
const captureSnapshotScript = (() => {
  const RESTING_SECONDS = 0.3;
  let lastAt = 0;

  /**
   * @param {Gesture} gesture
   * @param {Element | null} element
   */
  function snapshotBefore(gesture, element) {
    // A held arrow key makes many gestures a second, on much the same page.
    const isRepeat = gesture.kind === "key" && gesture.key !== "Enter" && gesture.at - lastAt < RESTING_SECONDS;
    if (!element || gesture.kind === "scroll" || isRepeat) return;
    lastAt = gesture.at;
    const { x, y, width, height } = element.getBoundingClientRect();
    cdpReplay.send({ snapshot: cdpReplay.snapshot.take({ quick: true }), gesture: gesture.id, box: [x, y, width, height] });
  }

  cdpReplay.listen("DOMContentLoaded", () => requestIdleCallback(cdpReplay.snapshot.prepare));

  return { snapshotBefore };
})();
cdpReplay.add("capture", captureSnapshotScript);
