// What the capture scripts share: how a gesture is described, sent and revised.
const captureScript = (() => {
  const TEXT_TYPES = ["text", "search", "email", "url", "tel", "password", "number"];
  const NATIVE_TYPES = ["date", "time", "datetime-local", "month", "week", "color", "range"];
  const BUTTONS = "button, a, [role=button], [role=menuitem], input[type=submit], input[type=button], input[type=image]";
  const documentKey = Math.random().toString(36).slice(2, 10);
  /** @type {(() => void)[]} */
  const flushers = [];
  /** @type {((event: Event) => boolean)[]} */
  const exemptions = [];
  const MOST_SCRIPTED = 200;
  const MANY_ELEMENTS = 10_000;
  /** @type {WeakSet<Event>} */
  const ours = new WeakSet();
  let count = 0;
  let scripted = 0;

  let latest = 0;
  /** Never the same twice, so that the order of events within one millisecond is kept. */
  const now = () => (latest = Math.max(Date.now() / 1000, latest + 1e-6));
  const newId = () => `${documentKey}-${++count}`;

  /** @param {Captured} event */
  const emit = (event) => cdpReplay.send({ capture: event });

  /** @param {Event} event */
  function targetOf(event) {
    const [node] = event.composedPath();
    if (node instanceof Element) return node;
    return node instanceof Text ? cdpReplay.parentOf(node) : null;
  }

  /**
   * The element and its ancestors as the page is drawn, nearest first.
   * @param {Element | null} element
   */
  function chain(element) {
    /** @type {Element[]} */
    const found = [];
    for (let node = element; node; node = cdpReplay.parentOf(node)) found.push(node);
    return found;
  }

  /**
   * @param {Element} outer
   * @param {Element | null} inner
   */
  const holds = (outer, inner) => chain(inner).includes(outer);

  /**
   * @param {Element | null} element
   * @param {string} selector
   */
  const closest = (element, selector) => chain(element).find((node) => node.matches(selector)) ?? null;

  /**
   * @param {Element} element
   * @param {number} limit
   */
  function textOf(element, limit) {
    const text = element instanceof HTMLElement ? element.innerText : (element.textContent ?? "");
    return text.slice(0, limit * 4).replace(/\s+/g, " ").trim().slice(0, limit);
  }

  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** @param {Element} element */
  function editorOf(element) {
    let editor = null;
    for (const node of chain(element)) {
      if (!(node instanceof HTMLElement && node.isContentEditable)) break;
      if (node !== document.documentElement) editor = node;
    }
    return editor;
  }

  /**
   * Code editors take their keys through a text area of a few pixels, whose value means nothing.
   * @param {Element} element
   */
  function isKeySink(element) {
    if (!(element instanceof HTMLTextAreaElement)) return false;
    const hidden = element.offsetWidth < 12 || (element.parentElement?.offsetHeight ?? 9) < 3;
    return hidden || getComputedStyle(element).opacity === "0";
  }

  /**
   * @param {Element} element
   * @returns {Control}
   */
  function controlOf(element) {
    if (element instanceof HTMLInputElement) {
      if (element.type === "file") return "file";
      if (element.readOnly) return "";
      if (NATIVE_TYPES.includes(element.type)) return "native";
      return TEXT_TYPES.includes(element.type) ? "field" : "";
    }
    if (element instanceof HTMLTextAreaElement) return element.readOnly ? "" : isKeySink(element) ? "editor" : "field";
    if (element instanceof HTMLSelectElement) return "select";
    if (element instanceof HTMLOptionElement) return "option";
    return editorOf(element) === element || ("editContext" in element && element.editContext) ? "editor" : "";
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  function modifiersOf(event) {
    const held = { Alt: event.altKey, Control: event.ctrlKey, Meta: event.metaKey, Shift: event.shiftKey };
    return Object.entries(held).flatMap(([name, down]) => (down ? [name] : []));
  }

  /**
   * A point as fractions of a box.
   * @param {{left: number, top: number, width: number, height: number}} box
   * @param {number} x
   * @param {number} y
   */
  function fractions(box, x, y) {
    /** @param {number} share */
    const round = (share) => (Number.isFinite(share) ? Math.round(Math.min(1, Math.max(0, share)) * 1e4) / 1e4 : 0.5);
    return [round((x - box.left) / box.width), round((y - box.top) / box.height)];
  }

  /**
   * What the person could read before they committed to something with this control.
   * @param {Element} element
   */
  function stakesOf(element) {
    const dialog = closest(element, cdpReplay.LIKELY_DIALOG);
    const heading = [...document.querySelectorAll("h1, h2")].findLast(
      (node) => node.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING && node.matches("h1"),
    );
    const lead = heading?.parentElement?.querySelector("h1 ~ p, h1 ~ * p");
    const parts = dialog ? [dialog] : [heading, lead];
    const question = parts.flatMap((part) => (part ? [textOf(part, 240)] : [])).join(" ");
    const fields = { untouched: cdpReplay.defaults.untouched(element), derived: cdpReplay.defaults.derived(element) };
    return { question, ...fields, amounts: cdpReplay.terms.near(element), prose: cdpReplay.terms.prose(element) };
  }

  /** Send whatever is waiting on a timer, so that it comes before what happens next. */
  function flush() {
    for (const flusher of flushers) flusher();
  }

  /**
   * The part of a gesture that says which element it was on.
   * @param {Element} element
   */
  function about(element) {
    return {
      target: cdpReplay.describe.element(element),
      element: cdpReplay.refOf(element),
      control: controlOf(element),
      heading: cdpReplay.context.mainHeadings().join(" | "),
      pop_up_controls: cdpReplay.describe.popUpControls(element),
      drawn: cdpReplay.capture.drawnAt(element),
      row_drawn: Math.max(...chain(element).slice(0, 3).map(cdpReplay.capture.drawnAt)),
    };
  }

  /**
   * Start a gesture. It is described now, before the page's own handlers can change anything.
   * @param {Gesture["kind"]} kind
   * @param {Element | null} element
   * @param {Partial<Gesture>} details
   * @returns {Gesture}
   */
  function begin(kind, element, details) {
    flush();
    cdpReplay.defaults.note();
    const at = now();
    const gesture = { kind, id: newId(), at, until: at, title: document.title.slice(0, 200), ...details };
    if (element) Object.assign(gesture, about(element), { scrolled: cdpReplay.capture.scrollsOf(element) });
    cdpReplay.capture.last = gesture;
    cdpReplay.capture.lastElement = element;
    emit(gesture);
    cdpReplay.capture.snapshotBefore?.(gesture, element);
    return gesture;
  }

  /**
   * @param {Gesture} gesture
   * @param {Partial<Gesture>} changes
   */
  const revise = (gesture, changes) => emit(Object.assign(gesture, { until: now() }, changes));

  /** @param {Gesture} gesture */
  const retract = (gesture) => emit({ kind: "void", id: gesture.id });

  /**
   * Hear an event whoever made it, unless it is aimed at something of our own, such as a toolbar.
   * @template {keyof EventTypes} Type
   * @param {Type} type
   * @param {Listener<Type>} listener
   */
  function onAny(type, listener) {
    cdpReplay.listen(type, (event) => {
      if (!exemptions.some((exempt) => exempt(event))) listener(event);
    });
  }

  /**
   * Hear an event that a person made. A script's events are the page's own business.
   * @template {keyof EventTypes} Type
   * @param {Type} type
   * @param {Listener<Type>} listener
   */
  const on = (type, listener) => onAny(type, (event) => event.isTrusted && listener(event));

  // Each world has prototypes of its own, so this sees the events that the player sends, and none of the page's.
  const { dispatchEvent } = EventTarget.prototype;
  EventTarget.prototype.dispatchEvent = function (event) {
    ours.add(event);
    return dispatchEvent.call(this, event);
  };

  /**
   * Whether the event may be someone's doing. A driver's script counts as a gesture to the browser; a page's does not.
   * @param {Event} event
   */
  const isPrompted = (event) => event.isTrusted || ours.has(event) || navigator.userActivation.isActive;

  /**
   * Count an event that is about to become a gesture. Scripts get only so many between two presses.
   * @param {Event} event
   */
  const hasRoomFor = (event) => event.isTrusted || ours.has(event) || ++scripted <= MOST_SCRIPTED;
  for (const type of /** @type {const} */ (["pointerdown", "keydown"])) on(type, () => (scripted = 0));

  // Messages sent any later than this are lost with the document.
  on("beforeunload", () => {
    flush();
    emit({ kind: "leaving" });
  });
  // A page that closes itself while it loads says nothing at all, so the others say that they are there.
  const announce = () => window === top && !closed && emit({ kind: "staying" });
  on("DOMContentLoaded", announce);
  on("pageshow", announce);
  if (document.readyState !== "loading") announce();
  on("submit", flush);
  // The first description on a page takes twice as long as the rest, so it is made before anyone waits for it.
  on("DOMContentLoaded", () =>
    requestIdleCallback(() => {
      const control = document.getElementsByTagName("*")[MANY_ELEMENTS] && document.querySelector("button, a[href], input");
      if (control) [cdpReplay.describe.element, stakesOf].forEach((describe) => describe(control));
    }),
  );
  globalThis.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType === "traverse") emit({ kind: "traversing", by_person: event.userInitiated });
  });

  return {
    /** The latest gesture in this frame, and its element. */
    last: /** @type {Gesture | null} */ (null),
    lastElement: /** @type {Element | null} */ (null),
    /** @param {() => void} flusher */
    onFlush: (flusher) => void flushers.push(flusher),
    /** @param {(event: Event) => boolean} test */
    ignore: (test) => void exemptions.push(test),
    startAnew() {
      flush();
      Object.assign(cdpReplay.capture, { last: null, lastElement: null });
    },
    context: () => ({
      viewport: `${innerWidth}x${innerHeight}`,
      locale: navigator.language,
      timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    }),
    ...{ BUTTONS, now, newId, emit, begin, revise, retract, flush, about, stakesOf, on, onAny, isPrompted, hasRoomFor },
    ...{ targetOf, chain, holds, closest, textOf, isShown, editorOf, controlOf, modifiersOf, fractions },
  };
})();
cdpReplay.add("capture", captureScript);
