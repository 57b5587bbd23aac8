// Controls that are recorded by the state that they end in: check boxes, lists, pickers and file inputs.
const captureControlsScript = (() => {
  const { capture } = cdpReplay;
  const ARIA_TOGGLES = "[role=checkbox], [role=switch], [role=radio]";
  const CAUSED_SECONDS = 1;

  /** @type {Map<string, File[]>} */
  const picked = new Map();
  /** @type {WeakMap<Element, string>} */
  const openers = new WeakMap();
  /** @type {WeakSet<Event>} */
  const seen = new WeakSet();
  /** @type {WeakMap<Element, string>} */
  const reported = new WeakMap();
  /** @type {Event[]} */
  let dispatching = [];
  /** @type {Element | null} */
  let announced = null;
  let hasLeftOut = false;

  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "keydown", "keyup", "input", "change"])) {
    capture.on(type, (event) => (dispatching = [event]));
  }

  /**
   * Whether a script fired this event from inside its handler for something that the person did.
   * @param {Event} event
   */
  const isDerived = (event) => !event.isTrusted && dispatching.some((outer) => outer.eventPhase !== Event.NONE);

  /**
   * The click or key that set a check box becomes the setting itself.
   * @param {HTMLInputElement} input
   */
  function toggled(input) {
    const { last, lastElement } = capture;
    const parts = [input, ...(input.labels ?? [])];
    const byKey = last?.kind === "key" && lastElement instanceof HTMLInputElement && lastElement.type === input.type;
    const byPress = last?.kind === "click" && parts.some((part) => capture.holds(part, lastElement));
    if (last?.modifiers?.length || !(byKey || byPress)) return;
    const about = lastElement === input ? {} : capture.about(input);
    capture.revise(last, { kind: "toggle", checked: input.checked, ...about, ...capture.settingOf(input) });
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {Event} event
   */
  function chosen(select, event) {
    if (event.isTrusted || select.checkVisibility()) reportChoice(select, !event.isTrusted && announced !== select);
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {boolean} scripted
   */
  function reportChoice(select, scripted) {
    const options = [...select.selectedOptions].map((option) => option.label.trim());
    const codes = [...select.selectedOptions].map((option) => option.value);
    const offered = capture.offeredOf([...select.options].flatMap((option) => (option.value && !option.disabled ? [option.label.trim()] : [])));
    capture.begin("choose", select, { options, codes, offered, multiple: select.multiple, scripted, ...capture.stakesOf(select) });
  }

  /** @param {HTMLInputElement} input */
  function valueSet(input) {
    const { last } = capture;
    const value = { typed: input.value, after: input.value };
    if (last?.kind === "text" && capture.lastElement === input) capture.revise(last, value);
    else capture.begin("text", input, value);
  }

  /**
   * The recorder asks the browser for the files' paths, which a page cannot read.
   * @param {Element} element
   * @param {Iterable<File>} files
   * @param {Partial<Gesture>} details
   */
  function reportFiles(element, files, details) {
    const list = [...files];
    if (!list.length) return;
    const gesture = capture.begin("files", element.isConnected ? element : null, { ...details, paths: list.map((file) => file.name) });
    picked.set(gesture.id, list);
  }

  /** @param {HTMLInputElement} input */
  function filesPicked(input) {
    const key = [...(input.files ?? [])].map((file) => `${file.name} ${file.lastModified}`).join();
    if (reported.get(input) === key && capture.last?.kind === "files") return;
    reported.set(input, key);
    reportFiles(input, input.files ?? [], { opener: openers.get(input) ?? "" });
    openers.delete(input);
  }

  /**
   * A value that was announced as a driver announces one may have been meant as a step, so the recorder is told.
   * @param {Element} element
   */
  function leaveOut(element) {
    if (announced !== element || hasLeftOut || !element.checkVisibility()) return;
    hasLeftOut = true;
    capture.emit({ kind: "unprompted" });
  }

  /** @param {Event} event */
  function onChange(event) {
    const element = capture.targetOf(event);
    if (!element || seen.has(event) || isDerived(event)) return;
    seen.add(event);
    const control = capture.controlOf(element);
    const takesScripts = ["select", "file", "native"].includes(control);
    if (takesScripts && !(capture.isPrompted(event) && capture.hasRoomFor(event))) leaveOut(element);
    else if (element instanceof HTMLSelectElement) chosen(element, event);
    else if (element instanceof HTMLInputElement) inputChanged(element, event);
    announced = null;
  }

  /**
   * @param {HTMLInputElement} element
   * @param {Event} event
   */
  function inputChanged(element, event) {
    const control = capture.controlOf(element);
    if (control === "file") filesPicked(element);
    else if (control === "native" && !event.isTrusted && announced === element) valueSet(element);
    else if (event.isTrusted && element.matches("input[type=checkbox], input[type=radio]")) toggled(element);
  }

  // Change is heard from scripts too: drivers and custom controls set a value and then announce it that way.
  capture.onAny("change", onChange);
  capture.onAny("input", (event) => {
    announced = capture.targetOf(event);
    if (event.isTrusted && announced && capture.controlOf(announced) === "native") {
      valueSet(/** @type {HTMLInputElement} */ (announced));
    }
  });

  capture.on("click", (event) => {
    const element = capture.targetOf(event);
    // A radio button that was already on fires no change, yet the person meant it to be on.
    if (element instanceof HTMLInputElement && element.type === "radio") toggled(element);
  });
  capture.onAny("click", (event) => {
    const element = capture.targetOf(event);
    if (element?.matches("input[type=file]")) noteOpener(element);
  });

  capture.on("drop", (event) => {
    const element = capture.targetOf(event);
    const files = event.dataTransfer?.files ?? [];
    if (element && !element.matches("input[type=file]")) reportFiles(element, files, { dropped: true });
  });
  capture.onAny("drop", (event) => {
    if (event.isTrusted || isDerived(event) || !event.dataTransfer?.files.length) return;
    if (!capture.isPrompted(event) || !capture.hasRoomFor(event)) return;
    capture.begin("unrecorded", capture.targetOf(event), { what: "dropping a file that a script made" });
  });

  cdpReplay.watch((changes) => {
    const { last, lastElement } = capture;
    if (last?.kind !== "click" || !lastElement || last.modifiers?.length || capture.now() - last.until > CAUSED_SECONDS) return;
    const attribute = lastElement.matches(ARIA_TOGGLES) ? "aria-checked" : "aria-pressed";
    if (!changes.some(({ target, attributeName }) => target === lastElement && attributeName === attribute)) return;
    // In an editor's toolbar, the state belongs to the selection and not to the button.
    if (attribute === "aria-pressed" && lastElement.closest("[role=toolbar], [class*=toolbar i]")) return;
    const state = lastElement.getAttribute(attribute);
    if (state === "true" || state === "false") capture.revise(last, { kind: "toggle", checked: state === "true", until: last.until, ...capture.settingOf(lastElement) });
  });

  /** @param {Element} input */
  function noteOpener(input) {
    const { last } = capture;
    if (last?.kind === "click" || last?.kind === "key") openers.set(input, last.id);
  }

  return {
    isDerived,

    /**
     * @param {number} ref a list or a box that needed no input to be as it was wanted
     * @param {boolean} checked
     */
    restate(ref, checked) {
      const control = cdpReplay.elementOf(ref);
      if (control instanceof HTMLSelectElement) reportChoice(control, false);
      else if (control) capture.begin("toggle", control, { checked, ...capture.settingOf(control) });
    },

    /**
     * A chooser has opened for this input. One that is not in the document sends its events nowhere else.
     * @param {HTMLInputElement} input
     */
    watchChooser(input) {
      if (input.isConnected) return;
      noteOpener(input);
      input.addEventListener("change", () => filesPicked(input), { once: true, capture: true });
      if (input.files?.length && !reported.has(input)) filesPicked(input);
    },

    /**
     * @param {string} id
     * @param {number} index
     */
    pickedFile: (id, index) => picked.get(id)?.[index],
  };
})();
cdpReplay.add("capture", captureControlsScript);
