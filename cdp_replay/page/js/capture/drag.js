// Where a drag ends: on a zone that the drag brought up, or else on the page as it was before the drag rearranged it.
const captureDragScript = (() => {
  const { capture } = cdpReplay;
  const MOST_BOXES = 4000;
  const REST_PER_LOOK = 6;
  const SIGNS = "svg, img, i[class], [aria-label], [title]";

  function visibleBoxes() {
    /** @type {Map<Element, DOMRect>} */
    const boxes = new Map();
    /** @type {Element[]} */
    const pending = [document.documentElement];
    for (const element of pending) {
      const box = element.getBoundingClientRect();
      const outside = box.bottom < 0 || box.top > innerHeight || box.right < 0 || box.left > innerWidth;
      if (outside && box.height && box.width) continue;
      if (capture.isShown(element)) boxes.set(element, box);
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
      /** @type {{to: Fingerprint, to_x: number, to_y: number, to_appears: boolean} | null} */
      this.place = null;
      /** @type {[number, number][]} */
      this.path = [];
      this.words = capture.textOf(source, 200);
      /**
       * What has come into view since the drag began, and where it was last seen.
       * @type {Map<Element, {box: DOMRect, isZone: boolean}>}
       */
      this.newcomers = new Map();
      this.lookAgainAt = 0;
    }

    /**
     * A zone comes because something is being dragged, and stays where it is. A placeholder or a highlight comes
     * because the pointer has arrived, and the dragged thing's ghost follows the pointer.
     * @param {Element | null} reached what the pointer has come to. If that is new, the look cannot be put off
     */
    noteNewcomers(reached) {
      const began = performance.now();
      const isNew = reached && !this.boxes.has(reached) && !this.newcomers.has(reached);
      if (began < this.lookAgainAt && !isNew) return;
      const [x, y] = this.path.at(-1) ?? [NaN, NaN];
      const hasLeft = this.path.length > 0 && !covers(this.boxes.get(this.source), x, y);
      const boxes = visibleBoxes();
      for (const [element, box] of boxes) {
        if (this.boxes.has(element)) continue;
        const parent = /** @type {Element} */ (cdpReplay.parentOf(element));
        const [known, outer] = [this.newcomers.get(element), this.newcomers.get(parent)];
        const floats = () => ["absolute", "fixed"].includes(getComputedStyle(element).position);
        const cameUnasked = () => !hasLeft || !covers(floats() ? box : boxes.get(parent), x, y);
        const hasMoved = known && Math.hypot(box.x - known.box.x, box.y - known.box.y) > 1 && !element.getAnimations().length;
        this.newcomers.set(element, { box, isZone: outer ? outer.isZone : known ? known.isZone && !hasMoved : cameUnasked() });
      }
      this.lookAgainAt = performance.now() + REST_PER_LOOK * (performance.now() - began);
    }

    /**
     * The zone at this point. One with neither words nor a picture is a shield or a marker.
     * @param {number} x
     * @param {number} y
     */
    zoneAt(x, y) {
      const root = /** @type {Document | ShadowRoot} */ (this.source.isConnected ? this.source.getRootNode() : document);
      const zone = root.elementsFromPoint(x, y).find((element) => {
        if (!this.newcomers.get(element)?.isZone || capture.holds(this.source, element)) return false;
        const words = capture.textOf(element, 200);
        return words ? !this.words.includes(words) : element.matches(SIGNS) || element.querySelector(SIGNS);
      });
      return zone && (zone.closest("svg") ?? zone);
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
      this.noteNewcomers(document.elementFromPoint(x, y));
      this.path.push([x, y]);
      const zone = this.zoneAt(x, y);
      const element = zone ?? this.elementAt(x, y);
      const to = this.described.get(element) ?? cdpReplay.describe.element(element);
      this.described.set(element, to);
      const [to_x, to_y] = capture.fractions(this.boxes.get(element) ?? element.getBoundingClientRect(), x, y);
      this.place = { to, to_x, to_y, to_appears: Boolean(zone) };
    }
  }

  return { Landing };
})();
cdpReplay.add("capture", captureDragScript);
