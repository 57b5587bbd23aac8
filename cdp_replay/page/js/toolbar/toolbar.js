// The toolbar of a recording. It only draws what the recorder tells it, and passes on what the person presses.
const toolbarScript = (() => {
  const { toolbar } = cdpReplay;
  if (window !== top) return;
  const { make, button, bar, card, dock } = toolbar;
  const MEANINGS = [
    ["parameter", "Parameter", "A value to give anew at each replay"],
    ["literal", "Fixed value", "A value that is always the same"],
    ["secret", "Secret", "A value that is never written down"],
    ["check", "Check", "Text that must be on the page"],
    ["value", "Extract a value", "Text or a number to hand back"],
    ["list", "Extract a list", "One item, and all others like it"],
    ["destructive", "Destructive step", "A button that needs permission first"],
  ];

  /** @type {BarState | null} */
  let state = null;
  let drawnCard = "";

  const [count, last] = [make("b"), make("small")];
  const pause = button("Pause", () => cdpReplay.send({ toolbar: state?.paused ? "resume" : "pause" }));
  const undo = button("Undo", () => cdpReplay.send({ toolbar: "undo" }), { title: "Take the last step out of the recipe" });
  const menu = button("Point at…", () => cdpReplay.send({ toolbar: state?.card ? "cancel" : "menu" }));
  const stop = button("Stop", () => cdpReplay.send({ toolbar: "stop" }), { class: "stop" });
  const status = make("div", { class: "status", role: "status" }, count, last);
  bar.append(make("span", { class: "light" }), status, menu, pause, undo, stop);

  /** @param {Preview} preview */
  function previewOf({ headings, rows }) {
    /** @param {string} tag @param {string[]} cells */
    const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    const table = make("table", { "aria-label": "Preview" }, headings.length > 0 && row("th", headings), ...rows.map((cells) => row("td", cells)));
    return make("div", { class: "preview" }, table);
  }

  /** @param {Card} form */
  function formOf(form) {
    /** @type {() => void} */
    const save = () => cdpReplay.send({ toolbar: "save", entry: field?.value ?? "" });
    const other = () => cdpReplay.send({ toolbar: "other", entry: field?.value ?? "" });
    const field = toolbar.fieldOf(form, save);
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
    if (!toolbar.mount("Recording toolbar", state.place)) return;
    count.textContent = `${state.paused ? "Paused" : "Recording"} · ${state.steps}`;
    last.textContent = last.title = state.last;
    pause.textContent = state.paused ? "Resume" : "Pause";
    undo.disabled = !state.can_undo;
    menu.setAttribute("aria-expanded", String(Boolean(state.card)));
    bar.classList.toggle("paused", state.paused);
    drawCard(state);
  }

  return { show, hide: () => dock.remove() };
})();
cdpReplay.add("toolbar", toolbarScript);
