// Whether an element can take input now, and at which point.
const readyScript = (() => {
  const MOVES = /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|(max|min)?(width|height))/i;
  const CONTROLS = `a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox],
    [role=radio], [role=switch], [role=menuitem], [role=option], [role=tab]`;
  /** Where in a box to try, as fractions: the centre first. */
  const SPOTS = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.2], [0.5, 0.8], [0.06, 0.5], [0.94, 0.5]];

  /** @param {Element | null} element */
  function* lineage(element) {
    for (let at = element; at; at = cdpReplay.parentOf(at)) yield at;
  }

  /**
   * @param {Element} outer
   * @param {Element | null} inner
   */
  function holds(outer, inner) {
    for (const at of lineage(inner)) if (at === outer) return true;
    return false;
  }

  /** @param {Element | null} element */
  function brief(element) {
    if (!element) return null;
    const name = cdpReplay.aria.name(element).slice(0, 60);
    return { tag: element.localName, id: element.getAttribute("id") ?? "", className: element.classList[0] ?? "", name };
  }

  /** @param {Point} point */
  function elementAt({ x, y }) {
    let hit = document.elementFromPoint(x, y);
    for (;;) {
      const inner = hit && cdpReplay.shadowOf(hit)?.elementFromPoint(x, y);
      if (!inner || inner === hit || !holds(/** @type {Element} */ (hit), inner)) return hit;
      hit = inner;
    }
  }

  /**
   * Why the element would swallow input. A `doubt` is a sign that some pages show for ever, so it can be waived.
   * @param {Element} element
   * @param {InputPlan} aim
   * @returns {{obstacle: Obstacle, doubt?: boolean} | null}
   */
  function unreadiness(element, aim) {
    if (aim.use !== "hover" && element.matches(":disabled, [aria-disabled=true]")) return { obstacle: { code: "disabled" } };
    if (aim.use === "text" && element.matches("input[readonly], textarea[readonly]")) return { obstacle: { code: "read_only" } };
    const recorded = aim.classes.split(" ");
    const busy = [...element.classList].find((name) => cdpReplay.busy.isBusyClass(name) && !recorded.includes(name));
    if (busy && aim.use !== "hover") return { obstacle: { code: "busy_class", className: busy } };
    if (isMoving(element)) return { obstacle: { code: "moving" } };
    const { doubts, signOf } = cdpReplay.busy;
    const waived = [...aim.waived.map(signOf), ...(aim.despite ?? [])];
    const obstacle = doubts(element).find((doubt) => !waived.includes(signOf(doubt)));
    return obstacle ? { obstacle, doubt: true } : null;
  }

  /** @param {Element} element */
  function isMoving(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const animations = [...document.getAnimations(), ...(root === document ? [] : root.getAnimations())];
    return animations.some(({ effect, playState }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
      if (!effect.target || !holds(effect.target, element) || effect.getComputedTiming().endTime === Infinity) return false;
      return effect.getKeyframes().some((keyframe) => Object.keys(keyframe).some((name) => MOVES.test(name)));
    });
  }

  /**
   * The points to try. A link that wraps has a box for each line, and its whole box's centre may be on neither.
   * @param {Element} element
   * @param {InputPlan} aim
   * @returns {Point[]}
   */
  function pointsOn(element, aim) {
    const boxes = [...element.getClientRects()].filter((box) => box.width && box.height);
    if (boxes.length === 1 && (aim.x !== null || aim.y !== null)) {
      const [box] = boxes;
      const inside = (/** @type {number | null} */ part, /** @type {number} */ size) =>
        Math.min(Math.max((part ?? 0.5) * size, 0.5), size - 0.5);
      return [{ x: box.left + inside(aim.x, box.width), y: box.top + inside(aim.y, box.height) }];
    }
    return boxes
      .sort((a, b) => b.width * b.height - a.width * a.height)
      .slice(0, 4)
      .flatMap((box) => {
        const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
        const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
        if (left >= right || top >= bottom) return [];
        return SPOTS.map(([x, y]) => ({ x: left + (right - left) * x, y: top + (bottom - top) * y }));
      });
  }

  /**
   * Whether a press on `hit` is a press on `element`, and not on another control that lies inside it.
   * @param {Element} element
   * @param {Element | null} hit
   * @param {InputPlan} aim
   */
  function owns(element, hit, aim) {
    if (!holds(element, hit)) return false;
    if (aim.use !== "press" || aim.x !== null) return true;
    for (const at of lineage(hit)) {
      if (at === element) break;
      const isOwnControl = at === /** @type {HTMLLabelElement} */ (element).control || at.getRootNode() !== element.getRootNode();
      if (at.matches(CONTROLS) && !isOwnControl && !fills(at, element)) return false;
    }
    return true;
  }

  /**
   * @param {Element} inner
   * @param {Element} outer
   */
  function fills(inner, outer) {
    const [small, large] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
    return small.width * small.height > 0.8 * large.width * large.height;
  }

  /**
   * The element, then what stands for it: a styled checkbox hides its input and is pressed through its label.
   * @param {Element} element
   * @returns {Element[]}
   */
  function surfaces(element) {
    const isToggle = element instanceof HTMLInputElement && /^(checkbox|radio|file)$/.test(element.type);
    return [element, ...(isToggle ? [.../** @type {NodeListOf<HTMLLabelElement>} */ (element.labels)] : [])];
  }

  /**
   * @param {Element} element
   * @param {InputPlan} aim
   */
  function freePoint(element, aim) {
    for (const surface of surfaces(element)) {
      const at = surface === element ? aim : { ...aim, x: null, y: null };
      const point = pointsOn(surface, at).find((point) => owns(surface, elementAt(point), at));
      if (point) return { surface, point };
    }
    return null;
  }

  /**
   * Scroll until the element shows. Each alignment is tried, since a sticky bar may cover any one of them.
   * @param {Element} element
   * @param {() => unknown} isFree
   */
  function reveal(element, isFree) {
    for (const block of /** @type {const} */ (["center", "start", "end", "nearest"])) {
      element.scrollIntoView({ block: block === "nearest" ? "center" : block, inline: "nearest", behavior: "instant" });
      if (block !== "nearest" && isFree()) return true;
    }
    return false;
  }

  /**
   * Whether `blocker` belongs to a layer over the page, as opposed to a field's own floating label or dropdown.
   * @param {Element | null} blocker
   * @param {Element} element
   */
  function isLayerOver(blocker, element) {
    for (const at of lineage(blocker)) {
      if (holds(at, element)) return false;
      if (at.matches(cdpReplay.DIALOG) || getComputedStyle(at).position === "fixed") return true;
    }
    return false;
  }

  /**
   * @param {Point | undefined} point
   * @param {Element | null} blocker
   * @returns {Waiting}
   */
  function covered(point, blocker) {
    if (!point) return { state: "waiting", obstacle: { code: "invisible" } };
    /** @type {Obstacle} */
    const obstacle = { code: "covered", x: Math.round(point.x), y: Math.round(point.y), by: brief(blocker) };
    const isFading = blocker?.getAnimations().some((animation) => animation.playState === "running");
    return { state: "waiting", obstacle, blocker: blocker && !isFading ? cdpReplay.refOf(blocker) : null };
  }

  /** @param {Element} element */
  function boxOf(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left, top, width, height];
  }

  /**
   * Bring the element into view and say where to press it, or why not yet.
   * @param {Element} element
   * @param {InputPlan} aim
   * @returns {Waiting | {state: "ready", surface: Element, box: number[], point?: Point, scrolled?: boolean}}
   */
  function check(element, aim) {
    if (aim.use === "none") return { state: "ready", surface: element, box: boxOf(element) };
    const reason = unreadiness(element, aim);
    if (reason) return { state: "waiting", ...reason };
    const needsPoint = !["text", "keys"].includes(aim.use);
    if (!needsPoint && element.matches(":focus-within")) return { state: "ready", surface: element, box: boxOf(element) };
    let free = freePoint(element, aim);
    if (!free && aim.staysPut) return { state: "waiting", obstacle: { code: "out_of_view" } };
    const shown = surfaces(element).findLast((surface) => surface.getClientRects().length) ?? element;
    const scrolled = !free && reveal(shown, () => (free = freePoint(element, aim)));
    if (free) return { state: "ready", ...free, scrolled, box: boxOf(free.surface) };
    const [point] = pointsOn(shown, aim);
    const blocker = point ? elementAt(point) : null;
    const takesFocus = !needsPoint && element.checkVisibility() && !isLayerOver(blocker, element);
    return takesFocus ? { state: "ready", surface: element, box: boxOf(element) } : covered(point, blocker);
  }

  /**
   * Carry a point inside a frame out into this document, where the frame must own it too.
   * @param {number} ref
   * @param {Point} inner
   * @param {boolean} mustOwn
   * @returns {Waiting | {state: "ready", point: Point, scrolled: boolean, placement: ReturnType<typeof cdpReplay.frames.placement>}}
   */
  function throughFrame(ref, inner, mustOwn) {
    const frame = /** @type {HTMLElement | null} */ (cdpReplay.elementOf(ref));
    if (!frame) return { state: "waiting", obstacle: { code: "frame_gone" } };
    if (isMoving(frame)) return { state: "waiting", obstacle: { code: "frame_moving" } };
    const outer = () => {
      const { left, top, scaleX, scaleY } = cdpReplay.frames.placement(frame);
      return { x: left + inner.x * scaleX, y: top + inner.y * scaleY };
    };
    const isFree = () => elementAt(outer()) === frame;
    const scrolled = !isFree() && reveal(frame, isFree);
    if (!isFree() && (mustOwn || isLayerOver(elementAt(outer()), frame))) return covered(outer(), elementAt(outer()));
    return { state: "ready", point: outer(), scrolled, placement: cdpReplay.frames.placement(frame) };
  }

  return { check, throughFrame, brief, holds };
})();
cdpReplay.add("ready", readyScript);
