// Pointing at something, in any frame. Meanwhile the page gets no press, so pointing at "Delete" deletes nothing.
const toolbarPickScript = (() => {
  const { toolbar, capture, describe, reading, selectors, aria } = cdpReplay;
  const ON_CONTROLS = ["parameter", "literal", "secret", "destructive", "next", "selector"];
  const MOST_OUTLINES = 200;
  let meaning = "";
  /** @type {Element | null} */
  let hovered = null;
  /** @type {Element[]} */
  let chosen = [];
  /** @type {HTMLElement | null} */
  let outlines = null;

  /** @param {Element | null} hit */
  function subjectOf(hit) {
    if (!hit || !ON_CONTROLS.includes(meaning)) return hit;
    const control = capture.editorOf(hit) ?? describe.interactiveAncestor(hit) ?? hit;
    return (control instanceof HTMLLabelElement && control.control) || control;
  }

  function draw() {
    const shown = [...new Set([hovered, ...chosen.slice(0, MOST_OUTLINES)])].filter((element) => element !== null);
    if (!shown.length && !outlines) return;
    const holder = (outlines ??= /** @type {HTMLElement} */ (toolbar.make("div")));
    if (!holder.parentNode) toolbar.layer().prepend(holder);
    const boxes = shown.map((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const box = toolbar.make("div", { class: chosen.length > 1 && element !== hovered ? "outline alike" : "outline" });
      Object.assign(box.style, { left: `${left - 2}px`, top: `${top - 2}px`, width: `${width + 4}px`, height: `${height + 4}px` });
      return box;
    });
    holder.replaceChildren(...boxes);
  }

  /** @param {Element | null} element */
  function pick(element) {
    if (!element) return;
    capture.flush();
    const control = capture.controlOf(element);
    cdpReplay.send({
      toolbar: "picked",
      element: cdpReplay.refOf(element),
      control,
      target: describe.element(element),
      text: control ? "" : aria.squash(capture.textOf(element, 200)) || reading.textOf(element),
      lists: meaning === "list" ? toolbar.listsAround(element) : [],
      nextPage: meaning === "next" ? toolbar.nextPageSelector(element) : "",
    });
  }

  /** @param {Event} event */
  const takes = (event) => meaning !== "" && ([...toolbar.PRESSES, ...toolbar.MOVES].some((type) => type === event.type) || event instanceof KeyboardEvent);

  /**
   * @param {Event} event
   * @param {boolean} ours whether it is aimed at the toolbar
   * @returns {boolean} whether it was used up
   */
  function onPageEvent(event, ours) {
    const key = event.type === "keydown" ? /** @type {KeyboardEvent} */ (event).key : "";
    if (key === "Escape" && (meaning || ours)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      cdpReplay.send({ toolbar: "cancel" });
      return true;
    }
    if (ours || !takes(event) || toolbar.isMoving()) return false;
    event.stopImmediatePropagation();
    if (key !== "Tab" && !event.type.startsWith("touch")) event.preventDefault();
    if (event.type === "pointermove") {
      hovered = subjectOf(capture.targetOf(event));
      draw();
    } else if (key === "Enter" || (event.type === "pointerup" && /** @type {PointerEvent} */ (event).button === 0)) {
      pick(subjectOf(capture.targetOf(event)));
    }
    return true;
  }

  /**
   * @param {string} wanted what the pointing is for; "" ends it
   * @param {{element?: number, selector?: string}} outlined what has been picked in this frame, or is the next target
   */
  function point(wanted, { element, selector }) {
    meaning = wanted;
    if (!meaning) hovered = null;
    chosen = selector ? selectors.query(selector) : [(element && cdpReplay.elementOf(element)) || []].flat();
    draw();
  }

  const follow = () => void ((hovered || chosen.length) && requestAnimationFrame(draw));
  cdpReplay.listen("scroll", follow);
  cdpReplay.listen("resize", follow);
  cdpReplay.watch(follow);
  return { takes, onPageEvent, point };
})();
cdpReplay.add("toolbar", toolbarPickScript);
