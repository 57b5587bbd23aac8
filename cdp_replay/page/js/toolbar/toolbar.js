// The toolbar of a recording. It only draws what the recorder tells it, and passes on what the person presses.
const toolbarScript = (() => {
  const { toolbar } = cdpReplay;
  if (window !== top) return;
  const { make } = toolbar;
  const EDGE = 8;
  const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });
  const MEANINGS = [
    ["parameter", "Parameter", "A value to give anew at each replay"],
    ["literal", "Fixed value", "A value that is always the same"],
    ["secret", "Secret", "A value that is never written down"],
    ["check", "Check", "Text that must be on the page"],
    ["value", "Extract a value", "Text or a number to hand back"],
    ["list", "Extract a list", "One item, and all others like it"],
    ["destructive", "Destructive step", "A button that needs permission first"],
  ];

  /** @type {WeakMap<Element, () => void>} */
  const actions = new WeakMap();
  /** @type {BarState | null} */
  let state = null;
  /** Where the bar stands, as shares of the room that it has. */
  let place = [0.5, 1];
  /** @type {number[] | null} */
  let grasp = null;
  let drawnCard = "";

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

  const grip = button("", () => {}, { class: "grip", "aria-label": "Move the toolbar", title: "Drag, or use the arrow keys" });
  const [count, last] = [make("b"), make("small")];
  const pause = button("Pause", () => cdpReplay.send({ toolbar: state?.paused ? "resume" : "pause" }));
  const undo = button("Undo", () => cdpReplay.send({ toolbar: "undo" }), { title: "Take the last step out of the recipe" });
  const menu = button("Point at…", () => cdpReplay.send({ toolbar: state?.card ? "cancel" : "menu" }));
  const stop = button("Stop", () => cdpReplay.send({ toolbar: "stop" }), { class: "stop" });
  const status = make("div", { class: "status", role: "status" }, count, last);
  const bar = make("div", { class: "bar" }, grip, make("span", { class: "light" }), status, menu, pause, undo, stop);
  const card = make("div", { hidden: true });
  const dock = make("section", { class: "dock", "aria-label": "Recording toolbar", lang: "en" }, bar, card);

  const room = () => [toolbar.layer().clientWidth - dock.offsetWidth - 2 * EDGE, toolbar.layer().clientHeight - dock.offsetHeight - 2 * EDGE];

  function position() {
    const [x, y] = place.map((share) => `calc(${EDGE}px + ${share} * (100% - ${2 * EDGE}px))`);
    Object.assign(dock.style, { left: x, top: y, translate: `${-100 * place[0]}% ${-100 * place[1]}%` });
    dock.classList.toggle("high", place[1] < 0.5);
  }

  /** @param {number[]} corner where the bar's top left corner should be */
  function moveTo(corner) {
    place = room().map((length, axis) => Math.min(1, Math.max(0, (corner[axis] - EDGE) / Math.max(length, 1))));
    position();
  }

  /** @param {Preview} preview */
  function previewOf({ headings, rows }) {
    /** @param {string} tag @param {string[]} cells */
    const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    const table = make("table", { "aria-label": "Preview" }, headings.length > 0 && row("th", headings), ...rows.map((cells) => row("td", cells)));
    return make("div", { class: "preview" }, table);
  }

  /** @param {Card} form */
  function formOf(form) {
    const field = form.label ? make("input", { value: form.entry ?? "", spellcheck: "false", autocomplete: "off" }) : null;
    const save = () => cdpReplay.send({ toolbar: "save", entry: field?.value ?? "" });
    const other = () => cdpReplay.send({ toolbar: "other", entry: field?.value ?? "" });
    if (field) actions.set(field, save);
    const choices = (form.choices ?? []).map((label, index) =>
      button(label, () => cdpReplay.send({ toolbar: "choose", index, entry: field?.value ?? "" }), { "aria-pressed": String(index === form.chosen) }),
    );
    return [
      make("p", {}, make("b", {}, form.title ?? "")),
      form.about && make("p", { class: "quiet" }, form.about),
      choices.length > 1 && make("div", { class: "row" }, ...choices),
      form.preview && previewOf(form.preview),
      field && make("label", {}, form.label ?? "", field),
      form.problem && make("p", { class: "problem", role: "alert" }, form.problem),
      make("div", { class: "row end" }, !!form.other_verb && button(form.other_verb, other, { class: "other" }), button("Cancel", () => cdpReplay.send({ toolbar: "cancel" })), !!form.verb && button(form.verb, save, { class: "main" })),
    ].flatMap((part) => part || []);
  }

  /** @param {BarState} state */
  function drawCard(state) {
    if (drawnCard === (drawnCard = JSON.stringify(state.card))) return;
    const isMenu = state.card === "menu";
    const hadFocus = card.matches(":focus-within");
    const entries = () => MEANINGS.map(([meaning, name, about]) => button([make("b", {}, name), make("small", {}, about)], () => cdpReplay.send({ toolbar: "point", meaning })));
    const parts = state.card === "menu" ? entries() : state.card ? formOf(state.card) : [];
    card.replaceChildren(...parts);
    Object.assign(card, { hidden: !state.card, className: isMenu ? "card menu" : "card" });
    const field = card.querySelector("input");
    field?.select();
    (field ?? (hadFocus || (isMenu && menu.matches(":focus")) ? (card.querySelector("button") ?? menu) : null))?.focus();
  }

  /** @param {BarState} news */
  function show(news) {
    state = news;
    if (!document.documentElement || !(document.documentElement instanceof HTMLElement)) return;
    if (!dock.parentNode) {
      toolbar.layer().append(dock);
      place = state.place;
    }
    count.textContent = `${state.paused ? "Paused" : "Recording"} · ${state.steps}`;
    last.textContent = last.title = state.last;
    pause.textContent = state.paused ? "Resume" : "Pause";
    undo.disabled = !state.can_undo;
    menu.setAttribute("aria-expanded", String(Boolean(state.card)));
    bar.classList.toggle("paused", state.paused);
    position();
    drawCard(state);
  }

  /**
   * @param {Event} event a trusted one
   * @param {Element | null} control
   */
  function onBarEvent(event, control) {
    const { left, top } = dock.getBoundingClientRect();
    const isField = control instanceof HTMLInputElement;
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

  return { show, hide: () => dock.remove(), onBarEvent, isMoving: () => grasp !== null };
})();
cdpReplay.add("toolbar", toolbarScript);
