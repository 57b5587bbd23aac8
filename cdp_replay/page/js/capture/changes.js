// How the page changes between gestures, and which text appears in it.
const captureChangesScript = (() => {
  const { capture } = cdpReplay;
  const STATUS = "[role=status], [role=alert], [aria-live=polite], [aria-live=assertive], output, .toast, .alert, .flash";
  const HEADINGS = "h1, h2, h3, [role=heading]";
  const ROWS = "tr, li, dl, article, [role=row], [role=listitem], [class*=card]";
  const FLASHES = `${STATUS}, [class*=messagelist], [class*=toast], [class*=alert], [class*=flash], [class*=notice]`;
  const SWITCHES = ["hidden", "open", "disabled", "readonly", "inert", "aria-disabled", "aria-expanded", "aria-hidden"];
  SWITCHES.push("aria-selected", "aria-pressed", "aria-checked", "aria-current");
  const RANK = ["", "text", "heading", "dialog", "status"];
  const BURST_MS = 40;
  const LINES_PAUSE_MS = 100;
  const MOST_BURSTS = 40;
  const MOST_NODES = 30;
  const IDLE_SECONDS = 0.8;
  const SHORTEST_TICK_SECONDS = 0.2;
  const LONGEST_TICK_SECONDS = 1.3;

  /** @type {WeakMap<Node, number>} */
  const added = new WeakMap();
  /** @type {WeakMap<Node, number>} */
  const rewritten = new WeakMap();
  /** How often a node changed with no gesture to explain it: clocks and tickers say nothing about a step. */
  const restless = /** @type {WeakMap<Node, {ticks: number, last: number}>} */ (new WeakMap());
  /** @type {{at: number, structural: boolean, nodes: Set<Element>, timer: number} | null} */
  let burst = null;
  /** @type {Event | null} */
  let click = null;
  let sent = { after: /** @type {Gesture | null} */ (null), count: 0, id: "" };

  /**
   * @param {MutationRecord} change
   * @param {number} at
   */
  function note(change, at) {
    const element = change.target instanceof Element ? change.target : cdpReplay.parentOf(change.target);
    for (const node of change.addedNodes) added.set(node, at);
    if (!element || document.readyState === "loading" || document.head?.contains(element)) return;
    if (change.type === "characterData" || [...change.addedNodes].some((node) => node instanceof Text)) {
      for (let /** @type {Element | null} */ node = element, depth = 0; node && depth < 3; node = cdpReplay.parentOf(node), depth++) {
        rewritten.set(node, at);
      }
    }
    if (isRestless(element, at)) return;
    // What a click's own handlers change is as old as the click, however long a busy machine takes over them.
    const began = click?.eventPhase && capture.last ? Math.min(at, capture.last.until) : at;
    burst ??= { at: began, structural: false, nodes: new Set(), timer: setTimeout(flush, BURST_MS) };
    const switched = SWITCHES.includes(change.attributeName ?? "");
    burst.structural ||= change.type !== "attributes" || switched;
    const fresh = [...change.addedNodes].map((node) => (node instanceof Element ? node : element));
    const revealed = change.attributeName === "hidden" || change.attributeName === "open";
    for (const node of change.type === "characterData" || revealed ? [element] : fresh) {
      if (burst.nodes.size < MOST_NODES) burst.nodes.add(node);
    }
  }

  /**
   * @param {Element} element
   * @param {number} at
   */
  function isRestless(element, at) {
    const { ticks, last } = restless.get(element) ?? { ticks: 0, last: 0 };
    if (at - last < SHORTEST_TICK_SECONDS) return ticks >= 3;
    const goesOn = at - last < LONGEST_TICK_SECONDS;
    const unprompted = at - (capture.last?.until ?? 0) > IDLE_SECONDS;
    const now = goesOn ? ticks + Number(unprompted) : 0;
    restless.set(element, { ticks: now, last: at });
    return now >= 3;
  }

  /**
   * @param {Element} element
   * @returns {[string, Element | null]}
   */
  function noticeIn(element) {
    const status = capture.closest(element, STATUS) ?? element.querySelector(STATUS);
    if (status?.textContent?.trim()) return ["status", status];
    const dialog = element.querySelector(cdpReplay.LIKELY_DIALOG) ?? (element.closest(cdpReplay.LIKELY_DIALOG) === element && element);
    if (dialog) return ["dialog", dialog.querySelector(HEADINGS)];
    const heading = element.closest(HEADINGS) ?? element.querySelector(HEADINGS);
    if (heading) return ["heading", heading];
    return ["text", element.childElementCount || capture.editorOf(element) ? null : element];
  }

  /** @param {Iterable<Element>} nodes */
  function bestNotice(nodes) {
    let best = { place: "", text: "" };
    for (const node of nodes) {
      const [place, holder] = node.isConnected ? noticeIn(node) : ["", null];
      if (!holder || RANK.indexOf(place) <= RANK.indexOf(best.place) || (holder.textContent ?? "").length > 600) continue;
      const readable = holder.checkVisibility() && holder.getBoundingClientRect().width > 2;
      const text = readable ? capture.textOf(holder, 160) : "";
      if (text && text.length < 160) best = { place, text };
    }
    return best;
  }

  /** An icon does not say that it deletes, but its row's going does. A row that is only drawn anew comes back. */
  function noteRemoval() {
    const { last, lastElement } = capture;
    const [cell] = last?.target?.record ?? [];
    if (last?.kind !== "click" || !cell || /\p{L}{2}/u.test(last.target?.name || last.target?.text || "") || !lastElement?.closest(ROWS)) return;
    /** @param {string | null} text */
    const letters = (text) => (text ?? "").replace(/[\s…]/g, "");
    const removed = !lastElement.isConnected && ![...document.querySelectorAll(ROWS)].some((row) => letters(row.textContent).includes(letters(cell)));
    if (removed !== Boolean(last.removed)) capture.emit(Object.assign(last, { removed }));
  }

  function flush() {
    if (!burst) return;
    noteRemoval();
    const { at, structural, nodes, timer } = burst;
    burst = null;
    clearTimeout(timer);
    const notice = bestNotice(nodes);
    if (sent.after !== capture.last) sent = { after: capture.last, count: 0, id: "" };
    // A page that never rests would fill the file, so its later bursts overwrite one another.
    if (++sent.count <= MOST_BURSTS) sent.id = capture.newId();
    const id = notice.place === "status" && sent.count < 5 * MOST_BURSTS ? capture.newId() : sent.id;
    capture.emit({ kind: "changed", id, at, structural, ...notice });
  }

  /**
   * When the element appeared or its text last changed.
   * @param {Element} element
   */
  function drawnAt(element) {
    const times = capture.chain(element).map((node) => added.get(node) ?? 0);
    return Math.max(rewritten.get(element) ?? 0, performance.timeOrigin / 1000, ...times);
  }

  /**
   * The place where most of the typed `values` stand together as a stored record would, outside any passing message.
   * @param {string[]} values
   */
  function findListed(values) {
    /** @type {Map<Element, Set<string>>} */
    const places = new Map();
    /** @type {Set<string>} */
    const titles = new Set();
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const text = (node.nodeValue ?? "").trim();
      const parent = node.parentElement;
      if (!parent || !values.includes(text) || parent.closest(`${FLASHES}, header, nav, textarea, select`)) continue;
      if (!parent.checkVisibility() || parent.isContentEditable) continue;
      const place = parent.closest(ROWS) ?? parent.closest(cdpReplay.notices.RECORDS) ?? document.body;
      places.set(place, (places.get(place) ?? new Set()).add(text));
      if (parent.closest("h1, h2")) titles.add(text);
    }
    /** @param {Set<string>} held */
    const latest = (held) => values.findLastIndex((value) => held.has(value));
    // An earlier value, such as the user's name or a search, is more likely to have been listed all along.
    const [fullest] = [...places].sort((a, b) => b[1].size - a[1].size || latest(b[1]) - latest(a[1]));
    // A replay must find with its own reader what is proposed here. Values far apart on a page leave the one in its title.
    const choices = fullest ? [[...fullest[1]], [...titles].slice(0, 1)] : [];
    const found = choices.find((contains) => contains.length && cdpReplay.notices.findRecord({ contains }).count);
    const heading = [...document.querySelectorAll("h1")].at(-1);
    return {
      values: found ?? [],
      in_row: found !== undefined && found === choices[0] && fullest[0] !== document.body,
      heading: heading ? capture.textOf(heading, 80) : "",
    };
  }

  cdpReplay.watch((changes) => {
    const at = capture.now();
    for (const change of changes) note(change, at);
  });
  // What a new page says is the only answer that a form gets when it is not redirected.
  capture.on("DOMContentLoaded", () => {
    clearTimeout(burst?.timer);
    burst = null;
    const headings = [...document.querySelectorAll("h1")].slice(-1);
    const notice = bestNotice([...document.querySelectorAll(STATUS), ...headings].slice(-MOST_NODES));
    if (notice.text) capture.emit({ kind: "changed", id: capture.newId(), at: capture.now(), ...notice });
  });
  cdpReplay.listen("click", (event) => (click = event.isTrusted ? event : click));
  capture.onFlush(flush);
  cdpReplay.lines.watch(LINES_PAUSE_MS);
  capture.onFlush(cdpReplay.lines.flush);
  capture.on("pointerdown", (event) => {
    const pressed = capture.targetOf(event);
    if (pressed) cdpReplay.lines.watch(LINES_PAUSE_MS, cdpReplay.refOf(pressed));
  });
  return { drawnAt, findListed, addedAt: (/** @type {Node} */ node) => added.get(node) ?? 0 };
})();
cdpReplay.add("capture", captureChangesScript);
