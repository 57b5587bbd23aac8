// Keys. Those that only edit a field's text belong to its run of typing; every other one is a step.
const captureKeysScript = (() => {
  const { capture } = cdpReplay;
  const SILENT = ["Shift", "Control", "Alt", "Meta", "AltGraph", "CapsLock", "NumLock", "Dead", "Process", "Unidentified"];
  const MOVES = ["ArrowLeft", "ArrowRight", "Home", "End"];
  const LINE_MOVES = ["ArrowUp", "ArrowDown", "PageUp", "PageDown"];
  const DELETES = ["Backspace", "Delete"];
  const IME_KEY_CODE = 229;

  /** A key whose meaning depends on what the browser and the page do with it. */
  let pending = /** @type {{event: KeyboardEvent, element: Element, at: number, timer: number} | null} */ (null);
  /** The key being pressed now, if it was taken for a step. */
  let step = /** @type {{event: KeyboardEvent, gesture: Gesture, previous: Gesture | null} | null} */ (null);

  /** @param {KeyboardEvent} event */
  const isCommand = (event) => (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  /** @param {KeyboardEvent} event */
  const isPrintable = (event) => [...event.key].length === 1 && !isCommand(event);

  /**
   * Shortcuts of the browser itself, whose effect is recorded as what it is: a reload, a new tab, a paste.
   * @param {KeyboardEvent} event
   */
  function isBrowsers(event) {
    if (isCommand(event)) return /^([lrtwnfpv0-9=+-]|Tab|PageUp|PageDown|\[|\])$/i.test(event.key);
    return /^F(5|6|11|12)$/.test(event.key) || (event.altKey && /^(ArrowLeft|ArrowRight|Tab|d)$/.test(event.key));
  }

  /**
   * Whether the key's usual effect is already recorded as a field's text or a control's value.
   * @param {KeyboardEvent} event
   * @param {Element} element
   */
  function onlyEdits(event, element) {
    const { key } = event;
    const control = capture.controlOf(element);
    if (control === "select") return key !== "Tab" && !isCommand(event);
    if (control === "native") return !["Tab", "Enter", "Escape"].includes(key);
    const run = capture.openRun(element);
    const field = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (element);
    if (DELETES.includes(key)) return control === "field" ? Boolean(field.value || run?.boxes) : key === "Backspace" && Boolean(run?.typed.length);
    if (control !== "field") return isPrintable(event) && (control === "editor" || mayBeClosedField(element));
    if (isCommand(event) && /^[axzy]$/i.test(key)) return true;
    const hasLines = element instanceof HTMLTextAreaElement || field.type === "number";
    const moves = MOVES.includes(key) || (hasLines && LINE_MOVES.includes(key));
    return isPrintable(event) || (moves && !run?.gesture.formatted);
  }

  /** @param {Element} element */
  const mayBeClosedField = (element) => element.localName.includes("-") && !cdpReplay.shadowOf(element);

  /**
   * @param {KeyboardEvent} event
   * @param {Element} element
   * @param {number} at
   */
  function record(event, element, at) {
    // A capital or a symbol already says that Shift was held.
    const modifiers = capture.modifiersOf(event).filter((name) => name !== "Shift" || !isPrintable(event) || event.key === " ");
    const button = event.key === "Enter" ? cdpReplay.reading.defaultButton(element) : null;
    const acts = event.key === "Enter" || event.key === " " || event.key === "Delete" || isCommand(event);
    const stakes = acts && (button || element.localName !== "textarea" || modifiers.length) ? capture.stakesOf(button ?? element) : {};
    const details = { key: event.key === " " ? "Space" : event.key, modifiers, at, ...stakes };
    const picks = event.key === "Enter" && !modifiers.length ? highlightedOption(element) : null;
    const submits = button ? cdpReplay.aria.name(button) : "";
    return capture.begin("key", element.matches("body, html") && !capture.controlOf(element) ? null : element, { ...details, submits, picks });
  }

  /** @param {Element} element */
  function highlightedOption(element) {
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const [active, list] = ["aria-activedescendant", "aria-controls"].map((name) => root.getElementById(element.getAttribute(name) ?? ""));
    const option = active ?? list?.querySelector("[role=option][aria-selected=true]");
    return option?.checkVisibility() && capture.controlOf(element) === "field" ? cdpReplay.describe.element(option) : null;
  }

  /** No edit followed the pending key, so either the page took it over or it did nothing worth a step. */
  function resolve() {
    if (step?.event.defaultPrevented && step.gesture.kind === "key" && !step.gesture.handled) {
      capture.revise(step.gesture, { handled: true });
    }
    if (!pending) return;
    const { event, element, at, timer } = pending;
    pending = null;
    clearTimeout(timer);
    const control = capture.controlOf(element);
    const takesText = control === "field" || control === "editor";
    if (!event.defaultPrevented && (control || !isPrintable(event))) return;
    if (takesText && isPrintable(event)) capture.edit(element, "insertText", event.key);
    else if (takesText && event.key === "Backspace") capture.edit(element, "deleteContentBackward", "");
    else capture.revise(record(event, element, at), { handled: event.defaultPrevented });
  }

  capture.on("keydown", (event) => {
    resolve();
    capture.noteOpenedEditor();
    step = null;
    capture.beforeKey(null);
    const target = capture.targetOf(event);
    if (!target || !event.key || SILENT.includes(event.key) || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    const element = capture.editorOf(target) ?? target;
    if (isBrowsers(event) || onlyEdits(event, element)) {
      if (!capture.openRun(element)) capture.flush();
      const at = capture.now();
      capture.beforeKey(element, at);
      pending = { event, element, at, timer: setTimeout(resolve, 30) };
    } else {
      const previous = capture.last;
      step = { event, previous, gesture: record(event, element, capture.now()) };
      setTimeout(resolve);
    }
  });
  // Some editors let keydown pass and take the character over here instead.
  capture.on("keypress", (event) => pending && (pending.event = event));
  capture.on("keyup", () => {
    resolve();
    step = null;
    capture.beforeKey(null);
  });
  capture.on("submit", () => {
    if (pending?.event.key !== "Enter") return;
    const { event, element, at } = pending;
    pending = null;
    record(event, element, at);
  });

  capture.onFlush(resolve);
  return {
    keyIsStep: () => step !== null && capture.last === step.gesture && !isPrintable(step.event),

    /** The key being pressed, if it gives a character and was pressed on something that takes no text. */
    characterStep: () => (step && capture.last === step.gesture && isPrintable(step.event) && !step.gesture.control ? step.gesture : null),

    /** The key being pressed has turned out to edit text. */
    absorbKey() {
      if (step && capture.last === step.gesture) {
        capture.retract(step.gesture);
        capture.last = step.previous;
      }
      clearTimeout(pending?.timer);
      pending = step = null;
    },
  };
})();
cdpReplay.add("capture", captureKeysScript);
