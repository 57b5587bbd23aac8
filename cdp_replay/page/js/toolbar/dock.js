// What every toolbar is built on: a bar that can be moved, a card beside it, and buttons that only a person can press.
const toolbarDockScript = (() => {
  const { toolbar } = cdpReplay;
  const { make } = toolbar;
  const EDGE = 8;
  const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });

  /** @type {WeakMap<Element, () => void>} */
  const actions = new WeakMap();
  /** Where the bar stands, as shares of the room that it has. */
  let place = [0.5, 1];
  /** @type {number[] | null} */
  let grasp = null;

  /**
   * @param {string | Node[]} label
   * @param {() => void} action
   * @param {Record<string, string | boolean>} [attributes]
   * @returns {HTMLButtonElement}
   */
  function button(label, action, attributes = {}) {
    const element = make("button", { type: "button", ...attributes }, ...[label].flat());
    actions.set(element, action);
    return element;
  }

  /**
   * A card's one field, if it has a label for one.
   * @param {{label?: string, entry?: string}} form
   * @param {() => void} onEnter
   * @returns {HTMLInputElement | null}
   */
  function fieldOf({ label, entry }, onEnter) {
    if (!label) return null;
    const field = make("input", { value: entry ?? "", spellcheck: "false", autocomplete: "off" });
    actions.set(field, onEnter);
    return field;
  }

  const grip = button("", () => {}, { class: "grip", "aria-label": "Move the toolbar", title: "Drag, or use the arrow keys" });
  /** @type {HTMLElement} */
  const bar = make("div", { class: "bar" }, grip);
  /** @type {HTMLElement} */
  const card = make("div", { hidden: true });
  /** @type {HTMLElement} */
  const dock = make("section", { class: "dock", lang: "en" }, bar, card);

  const room = () => [toolbar.layer().clientWidth - dock.offsetWidth - 2 * EDGE, toolbar.layer().clientHeight - dock.offsetHeight - 2 * EDGE];

  /** @param {number[]} shares */
  function standAt(shares) {
    place = shares;
    const [x, y] = place.map((share) => `calc(${EDGE}px + ${share} * (100% - ${2 * EDGE}px))`);
    Object.assign(dock.style, { left: x, top: y, translate: `${-100 * place[0]}% ${-100 * place[1]}%` });
    dock.classList.toggle("high", place[1] < 0.5);
  }

  /** @param {number[]} corner where the bar's top left corner should be */
  const moveTo = (corner) => standAt(room().map((length, axis) => Math.min(1, Math.max(0, (corner[axis] - EDGE) / Math.max(length, 1)))));

  /**
   * Put the bar on the page, if it is not there yet and the document can have one.
   * @param {string} label
   * @param {number[]} shares
   */
  function mount(label, shares) {
    if (window !== top || !(document.documentElement instanceof HTMLElement)) return false;
    if (!dock.parentNode) {
      dock.setAttribute("aria-label", label);
      toolbar.layer().append(dock);
      standAt(shares);
    }
    return true;
  }

  /**
   * @param {Event} event a trusted one
   * @param {Element | null} control
   */
  function onBarEvent(event, control) {
    const { left, top } = dock.getBoundingClientRect();
    const isField = control !== null && !(control instanceof HTMLButtonElement);
    const key = event instanceof KeyboardEvent && event.type === "keydown" && !event.isComposing ? event.key : "";
    if (event.type === "mousedown" && !isField) event.preventDefault(); // The page keeps its focus and its selection.
    if (event instanceof PointerEvent && event.type === "pointerdown" && control === grip) {
      grasp = [event.clientX - left, event.clientY - top];
      grip.setPointerCapture(event.pointerId);
    } else if (grasp && event instanceof PointerEvent && event.type === "pointermove") {
      moveTo([event.clientX - grasp[0], event.clientY - grasp[1]]);
    } else if (grasp && (event.type === "pointerup" || event.type === "pointercancel")) {
      grasp = null;
      cdpReplay.send({ toolbar: "moved", place });
    } else if (control === grip && key in ARROWS) {
      event.preventDefault();
      moveTo([left + 40 * ARROWS[key][0], top + 40 * ARROWS[key][1]]);
      cdpReplay.send({ toolbar: "moved", place });
    } else if (isField ? key === "Enter" : event.type === "click") {
      event.preventDefault();
      if (control && !control.matches(":disabled")) actions.get(control)?.();
    }
  }

  return { actions, button, fieldOf, bar, card, dock, mount, standAt, onBarEvent, isMoving: () => grasp !== null };
})();
cdpReplay.add("toolbar", toolbarDockScript);
