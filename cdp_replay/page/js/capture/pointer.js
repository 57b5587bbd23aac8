// Presses, and what they turn out to be: clicks, double clicks or drags.
const capturePointerScript = (() => {
  const { capture } = cdpReplay;
  const BUTTON_NAMES = ["left", "middle", "right"];
  const DRAG_PIXELS = 5;
  const LINE_PIXELS = 60;
  const DETOUR_PIXELS = 30;
  const CLICKABLE = `${capture.BUTTONS}, input, label, summary, [role=option], [role=tab], [role=checkbox], [role=radio]`;
  const SURFACES = "canvas, svg, img[usemap], input[type=image], video, progress, [role=slider], [role=application]";
  const HANDLES = "[draggable=true], [role=slider], [class*=handle], [class*=thumb], [class*=draggable]";

  /**
   * @type {{
   *   gesture: Gesture, element: Element, hit: Element, x: number, y: number, box: DOMRect,
   *   far: boolean, native: boolean, landing: InstanceType<typeof capture.Landing> | null, source: Partial<Gesture> | null,
   * } | null}
   */
  let press = null;
  let downAt = 0;
  /** @type {WeakSet<Element>} */
  const probed = new WeakSet();

  /** @param {Element} hit */
  function pressable(hit) {
    if (hit instanceof HTMLOptionElement) return hit;
    const control = cdpReplay.describe.interactiveAncestor(hit) ?? hit;
    const editor = capture.editorOf(hit);
    if (editor) return editor.contains(control) && control.matches(capture.BUTTONS) ? control : editor;
    return comboBoxIn(control) ?? control;
  }

  /**
   * A combo box's input is often a few pixels wide, inside a nameless box that takes the press for it.
   * @param {Element} box
   */
  function comboBoxIn(box) {
    if (box.matches(`${CLICKABLE}, [role]`) || box.clientHeight > LINE_PIXELS) return null;
    const [input, another] = box.querySelectorAll("input[role=combobox]");
    if (!input || another) return null;
    const { left, top, width, height } = input.getBoundingClientRect();
    const root = /** @type {Document | ShadowRoot} */ (box.getRootNode());
    return root.elementFromPoint(left + width / 2, top + height / 2) === input ? input : null;
  }

  /**
   * Whether the middle of the element would not do as well as the place that was pressed.
   * @param {Element} element
   * @param {Element} hit
   * @param {DOMRect} box
   */
  function placeMatters(element, hit, box) {
    if (element.matches(SURFACES) || (hit.matches("canvas") && box.width > 48)) return true;
    if (element.matches(`${CLICKABLE}, select, option, textarea`) || element.getClientRects().length > 1) return false;
    if (cdpReplay.shadow.mayHide(element) || capture.controlOf(element) === "editor") return true;
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const middle = root.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return !middle || pressable(middle) !== element || (box.height > 120 && box.width > 120);
  }

  /**
   * Only the protocol can see into a closed shadow root, so the recorder is asked to look.
   * @param {Event} event
   */
  function probe(event) {
    const element = capture.targetOf(event);
    if (!element || probed.has(element) || !cdpReplay.shadow.mayHide(element)) return;
    probed.add(element);
    capture.emit({ kind: "probe", element: cdpReplay.refOf(element) });
  }
  capture.on("pointerover", probe);
  capture.on("focusin", probe);

  capture.on("pointerdown", (event) => {
    const hit = capture.targetOf(event);
    const button = BUTTON_NAMES[event.button];
    press = null;
    if (!hit || !button || !event.isPrimary || capture.takesBar(event, hit)) return;
    probe(event);
    const element = pressable(hit);
    const box = element.getBoundingClientRect();
    const [x, y] = capture.fractions(box, event.clientX, event.clientY);
    const details = { x, y, button, placed: placeMatters(element, hit, box), modifiers: capture.modifiersOf(event) };
    const stakes = capture.controlOf(element) ? {} : capture.stakesOf(element);
    capture.flush();
    capture.reportHovers(element);
    const gesture = capture.begin("click", element, { ...details, ...stakes });
    downAt = event.timeStamp;
    press = { gesture, element, hit, x: event.clientX, y: event.clientY, box, far: false, native: false, landing: null, source: null };
  });

  capture.on("mousedown", (event) => {
    if (press && event.detail > 1) capture.revise(press.gesture, { count: event.detail });
  });

  // A page that cancels pointerdown gets no mousedown, and the count comes only with the click.
  capture.on("click", (event) => {
    const { last } = capture;
    if (last?.kind === "click" && event.detail > (last.count ?? 1)) capture.revise(last, { count: event.detail });
  });

  /** @type {{event: Event, gesture: Gesture} | null} */
  let menu = null;
  function noteMenu() {
    const asked = menu;
    menu = null;
    if (asked?.event.defaultPrevented) capture.emit(Object.assign(asked.gesture, { handled: true }));
  }
  capture.onFlush(noteMenu);
  capture.on("contextmenu", (event) => {
    if (capture.last?.button === "right") menu = { event, gesture: capture.last };
    setTimeout(noteMenu);
  });

  /** @param {MouseEvent} event */
  function follow(event) {
    if (!press || press.gesture.button !== "left" || ["field", "native", "select", "option"].includes(press.gesture.control ?? "")) {
      return;
    }
    const distance = Math.hypot(event.clientX - press.x, event.clientY - press.y);
    if (distance >= 2 && !press.landing) lift();
    press.far ||= distance >= DRAG_PIXELS;
    if (press.far) press.landing?.moveTo(event.clientX, event.clientY);
  }

  /** A handle inside a larger control is what has to be held, not that control. */
  function lift() {
    if (!press) return;
    const handle = capture.closest(press.hit, HANDLES);
    const source = handle && capture.holds(press.element, handle) ? handle : press.element;
    if (source !== press.element) {
      const [x, y] = capture.fractions(source.getBoundingClientRect(), press.x, press.y);
      press.source = { ...capture.about(source), x, y };
    }
    press.landing = new capture.Landing(source);
  }

  /** @param {MouseEvent} event */
  function release(event) {
    if (!press) return;
    follow(event);
    const { gesture, element, box, far, native, landing, source } = press;
    press = null;
    const [x, y] = [event.clientX, event.clientY];
    const slipped = !native && element.matches(CLICKABLE) && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    // The events' own times say how long the button was down, however busy the page was.
    const until = gesture.at + (event.timeStamp - downAt) / 1000;
    if (!far || !landing || slipped || gesture.kind !== "click") return capture.revise(gesture, { until });
    const curved = Boolean(element.closest("canvas, svg")) && landing.detour() > DETOUR_PIXELS;
    const selects = !native && !gesture.control && getSelection()?.isCollapsed === false;
    capture.revise(gesture, { kind: "drag", selects, curved, ...source, ...landing.place });
  }

  capture.on("pointermove", (event) => event.buttons && follow(event));
  capture.on("pointerup", release);
  capture.on("scroll", () => press?.landing?.scrolled());
  capture.on("dragstart", () => {
    if (!press) return;
    if (!press.landing) lift();
    press.native = press.far = true;
  });
  capture.on("dragenter", follow);
  capture.on("dragover", follow);
  capture.on("drop", release);
  capture.on("dragend", (event) => {
    if (!press) return;
    const inside = event.clientX > 0 && event.clientY > 0 && event.clientX < innerWidth && event.clientY < innerHeight;
    const overFrame = document.elementFromPoint(event.clientX, event.clientY)?.matches("iframe");
    if (inside && !overFrame) return release(event);
    capture.revise(press.gesture, { kind: "unrecorded", what: "dragging into another frame or window" });
    press = null;
  });
  capture.on("pointercancel", () => {
    // A finger that starts to scroll has not pressed anything.
    if (!press || press.native) return;
    capture.retract(press.gesture);
    press = null;
  });

  return {
    /** @param {number} ref */
    isInShadow: (ref) => cdpReplay.elementOf(ref)?.getRootNode() instanceof ShadowRoot,

    /**
     * Whether a listener on `node` would hear the pointer arrive at the element, or may have before that left.
     * @param {Node} node
     * @param {number} ref
     */
    hearsArrival(node, ref) {
      const element = cdpReplay.elementOf(ref);
      return !element || node.contains(element) || element.contains(node);
    },
  };
})();
cdpReplay.add("capture", capturePointerScript);
