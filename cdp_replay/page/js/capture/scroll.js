// Scrolling that the person did, as one gesture for each stretch in one box.
const captureScrollScript = (() => {
  const { capture } = cdpReplay;
  const DRIVEN_SECONDS = 0.7;
  const SCROLL_KEYS = [" ", "Space", "PageDown", "PageUp", "End", "Home", "ArrowDown", "ArrowUp"];

  /** @type {{box: Element, gesture: Gesture}[]} */
  let recent = [];
  let drivenAt = 0;
  /** @type {Element | null} */
  let drivenOn = null;
  let holdingBar = false;
  let wentDown = true;
  /** @type {{at: number, element: Element, event: Event, timer: number} | null} */
  let idleWheel = null;

  /** @param {Element} box */
  function positionOf(box) {
    return { top: Math.round(box.scrollTop), end: box.scrollTop + box.clientHeight >= box.scrollHeight - 2 };
  }

  /** @param {Element | null} element */
  function drive(element) {
    drivenAt = capture.now();
    drivenOn = element;
  }

  capture.on("wheel", (event) => {
    const element = capture.targetOf(event);
    wentDown = event.deltaY >= 0 || (wentDown && capture.last?.kind === "scroll");
    drive(element);
    if (idleWheel || !element) return;
    idleWheel = { at: capture.now(), element, event, timer: setTimeout(reportIdleWheel, 150) };
  });

  /** A wheel that the page keeps for itself zooms a map or turns a dial. */
  function reportIdleWheel() {
    if (!idleWheel || idleWheel.event.eventPhase) return;
    const { at, element, event, timer } = idleWheel;
    idleWheel = null;
    clearTimeout(timer);
    if (event.defaultPrevented && capture.last?.kind !== "unrecorded") {
      capture.begin("unrecorded", element, { what: "turning the mouse wheel", doubtful: true, at });
    }
  }
  capture.onFlush(reportIdleWheel);
  capture.on("touchmove", (event) => drive(capture.targetOf(event)));
  capture.on("pointerup", () => {
    if (holdingBar) drivenAt = capture.now();
    holdingBar = false;
  });

  capture.on("scroll", (event) => {
    const box = capture.targetOf(event) ?? document.scrollingElement;
    const { last } = capture;
    if (!box || capture.controlOf(box) === "select") return;
    const byKey = last?.kind === "key" && SCROLL_KEYS.includes(last.key ?? "") && !last.handled && !last.control;
    const keyed = byKey && capture.now() - last.at < DRIVEN_SECONDS && !capture.lastElement?.matches(capture.BUTTONS);
    const current = recent.find((entry) => entry.box === box && entry.gesture === last)?.gesture;
    const driven = holdingBar || capture.now() - drivenAt < DRIVEN_SECONDS;
    const ours = driven && (drivenAt >= (last?.at ?? 0) || last?.kind === "scroll") && capture.holds(box, drivenOn);
    if (!keyed && !ours) return;
    if (keyed) {
      capture.retract(last);
      drive(box);
    }
    const { top, end } = positionOf(box);
    const reached_start = top === 0 && !wentDown;
    if (current) return capture.revise(current, { top, reached_end: current.reached_end || end, reached_start });
    const isPage = box === document.scrollingElement;
    const selector = isPage ? "page" : (cdpReplay.selectors.forElement(box)[0] ?? "");
    const earlier = last?.kind === "scroll" || keyed ? recent : [];
    const gesture = capture.begin("scroll", isPage ? null : box, { top, reached_end: end, reached_start, selector });
    recent = [...earlier, { box, gesture }];
  });

  /**
   * Whether a press is on a scroll bar, in which case what follows is scrolling.
   * @param {PointerEvent} event
   * @param {Element} element
   */
  function takesBar(event, element) {
    const isPage = element === document.documentElement;
    const [x, y] = isPage ? [event.clientX, event.clientY] : [event.offsetX, event.offsetY];
    const vertical = element.scrollHeight > element.clientHeight && x >= element.clientWidth;
    const horizontal = element.scrollWidth > element.clientWidth && y >= element.clientHeight;
    holdingBar = element.clientWidth > 0 && (vertical || horizontal);
    if (holdingBar) drive(element);
    return holdingBar;
  }

  /** @param {Element} element */
  function scrollsOf(element) {
    if (capture.last?.kind !== "scroll") return [];
    return recent.filter(({ box }) => box !== element && capture.holds(box, element)).map(({ gesture }) => gesture.id);
  }

  return { takesBar, scrollsOf };
})();
cdpReplay.add("capture", captureScrollScript);
