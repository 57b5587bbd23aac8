// The debugger's toolbar. It only draws what the debugger tells it, and passes on what the person presses.
const debuggerScript = (() => {
  const { toolbar, capture } = cdpReplay;
  const { make, bar, card, dock } = toolbar;
  const KEYS = ["F8", "F9", "F10"];
  const UNFINISHED = ":is(input, select, textarea):invalid, [aria-invalid=true]";
  const SAME_SPOT_PIXELS = 4;
  /** @type {DebuggerState | null} */
  let state = null;
  /** @type {Element | null} */
  let outlined = null;
  let isFenced = false;
  /** What had the focus before the toolbar took it. @type {Element | null} */
  let pageFocus = null;
  /** Where the person last pressed the bar. @type {MouseEvent | null} */
  let lastPress = null;
  let [clicks, lastCommand] = [0, ""];
  const drawn = new Map();

  const [title, detail] = [make("b"), make("small")];
  const buttons = make("div", { class: "row", role: "toolbar", "aria-label": "Debugger" });
  bar.append(make("span", { class: "light" }), make("div", { class: "status", role: "status" }, title, detail), buttons);

  /** @param {string} command */
  const send = (command) => cdpReplay.send({ debugger: command, entry: card.querySelector("input")?.value ?? "", turn: state?.turn ?? 0 });
  const isRunning = () => state?.mode === "running";

  /** The clipboard's newer interface is only for https. */
  function copy() {
    card.querySelector("textarea")?.select();
    const done = document.execCommand("copy");
    card.querySelector("[data-command=copy]")?.replaceChildren(done ? "Copied" : "Press Ctrl+C");
  }

  /**
   * The second half of a double click is not meant for a button that has just taken the first one's place.
   * @param {string} command
   */
  function press(command) {
    if (clicks > 1 && command !== lastCommand) return;
    lastCommand = command;
    send(command);
  }

  /** @param {DebuggerButton} about */
  function buttonOf({ label, command, kind, key, about, enabled, pressed }) {
    const shortcut = key ? { title: key, "aria-keyshortcuts": key } : null;
    const attributes = { class: kind, "data-command": command, disabled: !enabled, "aria-pressed": pressed !== undefined && String(pressed), ...shortcut };
    return toolbar.button(about ? [make("span", {}, label), make("small", {}, about)] : label, command === "copy" ? copy : () => press(command), attributes);
  }

  /** @param {DebuggerCard} form */
  function partsOf(form) {
    const field = toolbar.fieldOf(form, () => send(form.buttons?.at(-1)?.command ?? ""));
    const told = [form.title && make("p", {}, make("b", {}, form.title)), ...(form.lines ?? []).map((line) => make("p", {}, line))];
    return [
      make("div", { class: "told", role: "alert" }, ...told.flatMap((part) => part || [])),
      form.code && make("textarea", { readonly: true, "aria-label": "Selector", spellcheck: "false" }, form.code),
      form.choices?.length && make("div", { class: "menu choices" }, ...form.choices.map(buttonOf)),
      field && make("label", {}, form.label ?? "", field),
      form.problem && make("p", { class: "problem", role: "alert" }, form.problem),
      form.buttons?.length && make("div", { class: "row end" }, ...form.buttons.map(buttonOf)),
    ].flatMap((part) => part || []);
  }

  /**
   * Only on a change: a button that is replaced between the press and the release is never clicked.
   * @param {HTMLElement} holder
   * @param {unknown} content
   * @param {() => Node[]} draw
   */
  function redraw(holder, content, draw) {
    if (drawn.get(holder) === JSON.stringify(content)) return false;
    drawn.set(holder, JSON.stringify(content));
    holder.replaceChildren(...draw());
    return true;
  }

  /** Never on a card's last button, so that a key which is held down commits nothing. */
  function focus(command = "") {
    const controls = [...card.querySelectorAll("input, button:enabled"), ...buttons.querySelectorAll("button:enabled")];
    const same = command ? buttons.querySelector(`[data-command="${CSS.escape(command)}"]:enabled`) : null;
    /** @type {HTMLElement | undefined} */ (same ?? controls[0])?.focus();
  }

  /** @param {DebuggerState} news */
  function drawBar(news) {
    if (!toolbar.mount("Debugger toolbar", news.place)) return;
    const focused = /** @type {HTMLElement | null} */ (dock.querySelector(":focus"));
    if (focused && isRunning()) {
      focused.blur();
      /** @type {HTMLElement | null} */ (pageFocus)?.focus?.({ preventScroll: true });
    }
    dock.dataset.mode = news.mode;
    title.textContent = news.title;
    detail.textContent = detail.title = news.detail;
    redraw(buttons, news.buttons, () => news.buttons.map(buttonOf));
    Object.assign(card, { hidden: !news.card, className: "card" });
    const isNew = redraw(card, news.card, () => (news.card ? partsOf(news.card) : []));
    const field = isNew ? card.querySelector("input") : null;
    field?.select();
    if (field || (focused && !focused.isConnected && !isRunning())) focus(field ? "" : focused?.dataset.command);
  }

  /**
   * The bar goes to the other edge if it would hide one of these.
   * @param {Element[]} elements
   */
  function stepAside(elements) {
    if (!elements.length || !state || !dock.isConnected) return;
    const boxes = elements.map((element) => element.getBoundingClientRect());
    /** @param {DOMRect} own */
    const covers = (own) => boxes.some((box) => own.left < box.right && box.left < own.right && own.top < box.bottom && box.top < own.bottom);
    const hides = () => [bar, card].some((part) => covers(part.getBoundingClientRect()));
    toolbar.standAt(state.place);
    if (hides()) toolbar.standAt([state.place[0], state.place[1] < 0.5 ? 1 : 0]);
    if (hides()) toolbar.standAt(state.place);
  }

  /**
   * @param {DebuggerState} news
   * @param {number} ref of the element to outline, or 0
   * @param {boolean} isPicking
   * @param {boolean} fenced
   */
  function show(news, ref, isPicking, fenced) {
    const [element, before, mode] = [cdpReplay.elementOf(ref), outlined, state?.mode];
    [state, outlined, isFenced] = [news, element, fenced];
    if (element && element !== before && !isPicking) element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    toolbar.point(isPicking ? "selector" : "", { element: ref });
    drawBar(news);
    if (news.mode === "recording" && mode !== "recording") stepAside(cdpReplay.everywhere(UNFINISHED));
    else if (element && element !== before && !isPicking && news.mode !== "asking") stepAside([element]);
  }

  /** @param {Element} element @param {MouseEvent} event */
  function isUnder(element, { clientX: x, clientY: y }) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  }

  /** @param {Event} event */
  const hitsFence = (event) => isFenced && !isRunning() && outlined !== null && event.composedPath().includes(outlined);

  /**
   * A second press on "Step" must not land on the page because the bar has stepped aside.
   * @param {MouseEvent} event
   */
  function missesTheBar(event) {
    if (isRunning() || (event.type === "click" && !event.detail)) return false;
    const isOnDock = [bar, card].some((part) => isUnder(part, event));
    const isRepeat = lastPress !== null && Math.hypot(event.x - lastPress.x, event.y - lastPress.y) < SAME_SPOT_PIXELS;
    if (isOnDock || !isRepeat) lastPress = isUnder(bar, event) ? event : null;
    return isRepeat && !isOnDock;
  }

  /**
   * While steps run, the bar lets every press through, so it can take none of theirs. Theirs all come under the
   * guard, so a press on the bar with no guard armed is the person's.
   * @param {MouseEvent} event
   */
  function onPress(event) {
    const isOnBar = isRunning() && cdpReplay.guard.state() === null && dock.isConnected && isUnder(bar, event);
    if (!event.isTrusted || !(isOnBar || hitsFence(event) || missesTheBar(event))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const pressed = isOnBar && event.type === "click" && [...buttons.children].find((button) => isUnder(button, event));
    if (pressed) toolbar.actions.get(pressed)?.();
  }

  /** @param {Event} event */
  const isShortcut = (event) => event instanceof KeyboardEvent && KEYS.includes(event.key) && !capture.modifiersOf(event).length;

  for (const type of toolbar.PRESSES) cdpReplay.listen(type, onPress);
  cdpReplay.listen("mousedown", (event) => event.isTrusted && (clicks = event.detail));
  cdpReplay.listen("keydown", (event) => {
    if (event.isTrusted) clicks = 0;
    if (!event.isTrusted || !state || !isShortcut(event)) return;
    if (!isRunning()) {
      // Otherwise it may be a step's own key.
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (!event.repeat) send(event.key);
  });
  cdpReplay.listen("focusin", () => {
    if (!dock.matches(":focus-within")) pageFocus = cdpReplay.focused();
  });
  capture.ignore((event) => isShortcut(event) || (event instanceof MouseEvent && hitsFence(event)));

  return { show, focus };
})();
cdpReplay.add("debugger", debuggerScript);
