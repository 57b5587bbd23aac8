// Where a drag ends, in terms of the page as it was before the drag began to rearrange it.
const captureDragScript = (() => {
  const { capture } = cdpReplay;
  const MOST_BOXES = 4000;

  function visibleBoxes() {
    /** @type {Map<Element, DOMRect>} */
    const boxes = new Map();
    /** @type {Element[]} */
    const pending = [document.documentElement];
    for (const element of pending) {
      const box = element.getBoundingClientRect();
      const outside = box.bottom < 0 || box.top > innerHeight || box.right < 0 || box.left > innerWidth;
      if (outside && box.height && box.width) continue;
      if (element.checkVisibility({ visibilityProperty: true })) boxes.set(element, box);
      for (const child of [...element.children, ...(cdpReplay.shadowOf(element)?.children ?? [])]) {
        if (pending.length < MOST_BOXES) pending.push(child);
      }
    }
    return boxes;
  }

  /**
   * @param {DOMRect | undefined} box
   * @param {number} x
   * @param {number} y
   */
  const covers = (box, x, y) => Boolean(box && x >= box.left && x < box.right && y >= box.top && y < box.bottom);

  class Landing {
    /** @param {Element} source */
    constructor(source) {
      this.source = source;
      this.boxes = visibleBoxes();
      /** @type {Map<Element, Fingerprint>} */
      this.described = new Map();
      /** @type {{to: Fingerprint, to_x: number, to_y: number} | null} */
      this.place = null;
      /** @type {[number, number][]} */
      this.path = [];
    }

    /** How much longer than a straight line the way has been, in pixels. */
    detour() {
      const distance = (/** @type {number[]} */ a, /** @type {number[]} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
      const travelled = this.path.reduce((sum, point, index) => sum + distance(point, this.path[index - 1] ?? point), 0);
      return this.path.length ? travelled - distance(this.path[0], this.path[this.path.length - 1]) : 0;
    }

    /** After a scroll the old boxes are in the wrong place. */
    scrolled() {
      this.boxes = visibleBoxes();
    }

    /**
     * The smallest element that was at this point, within the one that is there now.
     * @param {number} x
     * @param {number} y
     */
    elementAt(x, y) {
      if (covers(this.boxes.get(this.source), x, y)) return this.source;
      const root = /** @type {Document | ShadowRoot} */ (this.source.isConnected ? this.source.getRootNode() : document);
      const stays = (/** @type {Element} */ node) => covers(this.boxes.get(node), x, y) && !capture.holds(this.source, node);
      let best = root.elementsFromPoint(x, y).find(stays) ?? document.documentElement;
      const outer = best;
      for (const element of this.boxes.keys()) {
        if (stays(element) && element.isConnected && capture.holds(outer, element) && capture.holds(best, element)) {
          best = element;
        }
      }
      return best;
    }

    /**
     * An element is described when the drag first reaches it, before the page puts anything into it.
     * @param {number} x
     * @param {number} y
     */
    moveTo(x, y) {
      this.path.push([x, y]);
      const element = this.elementAt(x, y);
      const to = this.described.get(element) ?? cdpReplay.describe.element(element);
      this.described.set(element, to);
      const [to_x, to_y] = capture.fractions(this.boxes.get(element) ?? element.getBoundingClientRect(), x, y);
      this.place = { to, to_x, to_y };
    }
  }

  return { Landing };
})();
cdpReplay.add("capture", captureDragScript);
