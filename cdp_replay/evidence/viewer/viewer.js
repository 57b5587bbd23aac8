// The page: a run's summary, its steps, and everything that is known about the chosen one.
(() => {
  const { trace, h } = viewer;
  /** @type {Record<string, string>} */
  const WORDS = {
    done: "Done", already_done: "Already done", dry_run: "Dry run", failed: "Failed", unknown: "Outcome unknown",
    needs_person: "Needs a person", skipped: "Skipped", running: "Cut short",
    recorded: "As recorded", before: "Before", after: "After", model: "Before the model's choice",
    confirmation: "Confirmation", failure: "At the failure",
  }; // prettier-ignore
  /** @type {Record<string, string>} */
  const FOUND_BY = { recorded: "Found as recorded", relocated: "Relocated", model: "Chosen by a model", person: "Chosen by a person" };
  /** @type {Record<string, string>} */
  const SIGNS = { done: "✓", failed: "✕", skipped: "–", running: "…" };
  const FACTS = [["input_reached", "Input reached"], ["page_changed", "Page changed"], ["effect_persisted", "Effect persisted"]];
  const MOMENTS = ["recorded", "model", "before", "after", "confirmation", "failure"];

  /** @type {any[]} */
  const events = trace.events;
  const began = events[0]?.time ?? 0;
  const lasted = Math.max((events.at(-1)?.time ?? 0) - began, 0.001);
  const about = { ...events.find((event) => event.type === "run.started")?.data, ...trace.metadata };
  const ending = events.findLast((event) => event.type === "run.finished")?.data ?? { status: "running" };
  const steps = stepsOf();
  const blamed = ending.failure && (steps.findLast((step) => step.status === "failed") ?? steps.at(-1));
  const state = { step: blamed || (ending.status === "running" ? steps.at(-1) : steps[0]), tab: "", screenshots: false, large: "" };

  /** Each step with its events and pictures. What happened outside any step goes with the nearest one. */
  function stepsOf() {
    /** @type {Map<number | null, any>} */
    const byKey = new Map();
    for (const { id, type, time, data } of events) {
      if (type === "step.started") byKey.set(id, { ...data, time, status: "running", events: [], captures: [] });
    }
    if (!byKey.size) byKey.set(null, { intent: "Before the first step", time: began, status: ending.failure ? "failed" : "running", events: [], captures: [] });
    const found = [...byKey.values()];
    let nearest = found[0];
    for (const event of events) {
      nearest = byKey.get(event.step) ?? nearest;
      if (event.type === "step.finished") Object.assign(nearest, event.data);
      nearest.events.push(event);
    }
    for (const capture of trace.captures) (byKey.get(capture.step) ?? found.at(-1)).captures.push(capture);
    return found;
  }

  /** @param {number} seconds */
  function duration(seconds) {
    return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  }

  /** @param {any} step */
  function secondsOf(step) {
    return step.seconds ?? began + lasted - step.time;
  }

  /** @param {Partial<typeof state>} change */
  function show(change) {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.control;
    Object.assign(state, "step" in change ? { tab: "", large: "" } : {}, change);
    const index = steps.indexOf(state.step);
    for (const list of ["#steps button", "#timeline span"]) {
      document.querySelectorAll(list).forEach((item, other) => item.setAttribute("aria-current", String(other === index)));
    }
    document.querySelector("#steps [aria-current=true]")?.scrollIntoView({ block: "nearest" });
    const step = state.step;
    const parts = [heading(step), step === blamed && failure(ending.failure), pictures(step), facts(step), details(step)];
    document.getElementById("step")?.replaceChildren(...parts.filter((part) => part instanceof Node));
    if (focused) /** @type {HTMLElement | null} */ (document.querySelector(`[data-control="${focused}"]`))?.focus();
  }

  function summary() {
    const viewport = about.viewport && `${about.viewport.width}×${about.viewport.height}`;
    const parts = [new Date(began * 1000).toLocaleString(), duration(lasted), about.browser, viewport, about.account, about.runId];
    return [
      h(`span.pill.${ending.status}`, WORDS[ending.status] ?? ending.status),
      h("h1", about.recipe || "Run"),
      h("span.goal", about.goal !== about.recipe && about.goal),
      h("span.about", parts.filter(Boolean).join("  ·  ")),
    ];
  }

  /** @param {any} step */
  function heading(step) {
    const tags = [step.action, FOUND_BY[step.found_by], step.destructive ? "Destructive" : step.commit && "Commit", duration(secondsOf(step))];
    return h("div.heading", h("h2", step.number && h("span.muted", `Step ${step.number} `), step.intent), tags.filter(Boolean).map((tag) => h("span.tag", tag)));
  }

  /** @param {any} failed */
  function failure(failed) {
    /** @type {(title: string, lines: any) => any} */
    const row = (title, lines) => lines?.length > 0 && [h("dt", title), h("dd", [lines].flat().map((line) => h("div", line)))];
    return h(
      "section.failure",
      h("h3", failed.reason),
      h("dl", row("Expected", failed.expected), row("Seen", failed.seen), row("Turned down", failed.candidates), row("Look first at", failed.suspect && `the ${failed.suspect}`), row("Next", failed.advice)),
    );
  }

  /** @param {any} step */
  function pictures(step) {
    /** @type {any[]} */
    const all = step.captures.filter((/** @type {any} */ capture) => trace.files[capture.snapshot] || trace.files[capture.screenshot]);
    if (!all.length) return h("p.empty", "This step has no picture. Run with --trace to keep one before and after every step.");
    all.sort((a, b) => MOMENTS.indexOf(a.moment) - MOMENTS.indexOf(b.moment));
    const failed = all.find((capture) => capture.moment === "failure");
    const unchanged = all.findIndex((capture) => capture.moment === "before" && capture.snapshot === failed?.snapshot);
    if (failed && unchanged >= 0) all.splice(unchanged, 1);
    const shown = state.large ? all.filter((capture) => capture.moment === state.large) : all;
    /** @type {(name: string, screenshots: boolean) => HTMLElement} */
    const choice = (name, screenshots) =>
      h("button", { "aria-pressed": String(state.screenshots === screenshots), "data-control": name, click: () => show({ screenshots }) }, name);
    const hasBoth = all.some((capture) => capture.snapshot && capture.screenshot);
    const figures = shown.map((capture) => {
      const resize = { "data-control": capture.moment, click: () => show({ large: state.large ? "" : capture.moment }) };
      return h(
        "figure",
        h("figcaption", h("b", WORDS[capture.moment]), all.length > 1 && h("button.link", resize, state.large ? "Show all" : "Enlarge")),
        viewer.pictureOf?.(capture, state.screenshots),
      );
    });
    return h("section.pictures", h("div.figures", figures), hasBoth && h("div.switch", choice("Snapshots", false), choice("Screenshots", true)));
  }

  /** @param {any} step */
  function facts(step) {
    const cards = FACTS.map(([key, title]) => {
      const { holds, evidence } = step[key] ?? {};
      const [kind, word] = holds === true ? ["done", "Yes"] : holds === false ? ["failed", "No"] : ["skipped", "Not checked"];
      return h("div.fact", h("div", h("b", title), h(`span.pill.${kind}`, word)), h("p.muted", evidence));
    });
    return h("section.facts", cards);
  }

  /**
   * @param {string[]} columns
   * @param {HTMLElement[]} rows
   * @param {string} empty
   */
  function table(columns, rows, empty) {
    return rows.length ? h("table", h("thead", h("tr", columns.map((name) => h("th", name)))), h("tbody", rows)) : h("p.empty", empty);
  }

  /** @param {any} event */
  function at(event) {
    return h("td.muted", `+${duration(event.time - began)}`);
  }

  /** @param {any} event */
  function requestRow(event) {
    const { method, url, status, error, type, seconds, text, sent } = event.data;
    if (event.type === "socket") return h("tr", at(event), h("td", sent ? "Sent" : "Received"), h("td", "WS"), h("td.wide", `${url} ${text}`), h("td"), h("td"));
    const cells = [h("td", String(status ?? (error || "No answer"))), h("td", method), h("td.wide", url), h("td.muted", type)];
    return h(!status || status >= 400 ? "tr.bad" : "tr", at(event), cells, h("td.muted", seconds != null && duration(seconds)));
  }

  /** @param {any} event */
  function consoleRow(event) {
    const level = event.type === "pageerror" ? "uncaught" : event.data.level;
    return h(/error|uncaught|assert/.test(level) ? "tr.bad" : "tr", at(event), h("td", level), h("td.wide", event.data.text));
  }

  /** @param {any} event */
  function logRow(event) {
    const isShownElsewhere = (/** @type {[string, any]} */ [key, value]) => value === "" || value == null || value.length === 0 || FACTS.some(([fact]) => fact === key);
    const fields = Object.entries(event.data).filter((field) => !isShownElsewhere(field));
    const text = event.data.message ?? fields.map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`).join("\n");
    return h("tr", at(event), h("td", event.type), h("td.wide", text));
  }

  /** @param {any} step */
  function details(step) {
    /** @type {(types: RegExp) => any[]} */
    const of = (types) => step.events.filter((/** @type {any} */ event) => types.test(event.type));
    const tabs = [
      { name: "Network", rows: of(/^(request|socket)$/).map(requestRow), columns: ["At", "Status", "Method", "Address", "Type", "Took"], empty: "No request was made in this step." },
      { name: "Console", rows: of(/^(console|pageerror)$/).map(consoleRow), columns: ["At", "Level", "Message"], empty: "The page logged nothing in this step." },
      { name: "Log", rows: of(/^(?!request$|socket|console|pageerror)/).map(logRow), columns: ["At", "Event", "Details"], empty: "Nothing else happened." },
    ];
    const chosen = tabs.find((tab) => tab.name === state.tab) ?? tabs.find((tab) => tab.rows.length) ?? tabs[0];
    const buttons = tabs.map((tab) => {
      const control = { "aria-pressed": String(tab === chosen), "data-control": tab.name, click: () => show({ tab: tab.name }) };
      return h("button", control, tab.name, h(tab.rows.some((row) => row.className) ? "span.count.bad" : "span.count", String(tab.rows.length)));
    });
    return h("section.details", h("div.tabs", buttons), table(chosen.columns, chosen.rows, chosen.empty));
  }

  /** @param {any} step */
  function listItem(step) {
    const parts = [h(`span.sign.${step.status}`, { title: WORDS[step.status] }, SIGNS[step.status]), h("span.muted", step.number && String(step.number))];
    return h("li", h("button", { click: () => show({ step }) }, parts, h("span.intent", step.intent), h("span.muted", duration(secondsOf(step)))));
  }

  /** @param {any} step */
  function bar(step) {
    const style = `left:${((step.time - began) / lasted) * 100}%;width:${(secondsOf(step) / lasted) * 100}%`;
    return h(`span.${step.status}`, { style, title: `${step.intent} (${duration(secondsOf(step))})`, click: () => show({ step }) });
  }

  document.title = `${WORDS[ending.status] ?? "Trace"}: ${about.recipe || "run"}`;
  document.getElementById("summary")?.append(...summary());
  document.getElementById("timeline")?.append(...steps.map(bar));
  document.getElementById("steps")?.append(...steps.map(listItem));
  document.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
    const step = move && steps[steps.indexOf(state.step) + move];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show({ step });
  });
  show({});
})();
