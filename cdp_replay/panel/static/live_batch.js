// A batch: its rows before it starts, its progress, and its results.
import { path } from "./api.js";
import { legend } from "./charts.js";
import { div, h, icon, note } from "./dom.js";
import { downloads } from "./live_replay.js";
import { badge, button, card, heading, linkButton, meter, notice, table, trouble } from "./parts.js";
import { count, duration, sentence, wordsFor } from "./words.js";

const MOST_COLUMNS = 4;

/** A list shows a line for each item. @param {unknown} value */
const cellOf = (value) => (Array.isArray(value) ? value.map((item) => h("div", {}, Object.values(item).join(" · "))) : String(value ?? ""));

/** @param {any} view */
function preview(view) {
  const columns = [...new Set(view.preview.flatMap(Object.keys))].map(String);
  const rows = view.preview.map((/** @type {any} */ row) => columns.map((column) => cellOf(row[column])));
  const title = view.total > rows.length ? `The first ${rows.length} rows, as they were read` : "The rows, as they were read";
  return columns.length > 0 && card(title, table("Rows", columns, rows));
}

/** @param {any} view */
function progress(view) {
  const ended = Object.entries(view.counts).filter(([state, rows]) => state !== "not_run" && rows > 0);
  const finished = ended.reduce((sum, [, rows]) => sum + rows, 0);
  const attributes = { role: "progressbar", "aria-label": "Rows finished", "aria-valuenow": finished, "aria-valuemax": view.total };
  const left = !view.over && view.seconds_left !== null && note(`About ${duration(view.seconds_left)} left`);
  return div(
    "card padded stack",
    div("row apart", h("h2", {}, `${finished} of ${count(view.total, "row")}`), left),
    meter(ended.map(([state, rows]) => [wordsFor(state)[1], rows / view.total]), attributes),
    ended.length > 0 && legend(ended.map(([state, rows]) => [wordsFor(state)[1], `${wordsFor(state)[0]}: ${rows}`])),
  );
}

/** @param {any} view */
function rowsCard({ rows, over, total, unused_columns: unused }) {
  if (!rows.length) return null;
  const columns = Object.keys(rows[0].values).filter((column) => column && !unused.includes(column)).slice(0, MOST_COLUMNS);
  const cells = rows.map((/** @type {any} */ row) => [
    row.line,
    badge(row.status),
    ...columns.map((column) => row.values[column]),
    [row.error, " ", row.run_id && h("a", { href: `#${path`/runs/${row.run_id}`}`, "data-key": row.run_id }, "Trace")],
  ]);
  const about = over && total > rows.length && note(`${rows.length} of ${total}; the results file has them all`);
  return card(over ? "Rows, with problems first" : "Latest rows", table("Rows", ["Line", "Status", ...columns, "Details"], cells), about);
}

/** @param {any} view */
function ending(view) {
  const ways = [downloads(view), view.counts.unknown > 0 && linkButton("See what is to resolve", "/attention", "slim"), linkButton("Back to the batch form", path`/recipes/${view.recipe}/batch`, "slim")];
  if (view.error) return trouble(view.error, ways);
  const { ok, stopped, done_before: before } = view.result ?? {};
  const lines = [stopped && sentence(stopped), before > 0 && `${count(before, "row")} had been done before, and were not sent again.`, !ok && !view.dry_run && view.files.length > 0 && "Drop the same file in again to go on. No row that is done will be sent twice."];
  const title = ok ? (view.dry_run ? "Every row was tried, and nothing was sent" : "Every row is done") : view.result ? "Some rows are not done" : "Cancelled";
  return notice(ok ? "good" : view.result ? "warn" : "plain", title, lines.filter(Boolean).map((line) => h("p", {}, line)), div("row", ways));
}

/** @param {any} view @param {import("./activity.js").Steer} steer */
export function batchView(view, steer) {
  const start = [button("Cancel", () => steer("cancel"), { "data-key": "cancel" }), button([icon("play"), view.to_send ? `${view.dry_run ? "Try" : "Run"} ${count(view.to_send, "row")}` : "Write the results"], () => steer("start"), { class: "primary", "data-key": "start" })];
  const stop = button([icon("stop"), view.stopping ? "Finishing the rows under way…" : "Stop"], () => steer("stop"), { disabled: view.stopping, "data-key": "stop" });
  const actions = !view.over && (view.waiting ? start : stop);
  const checked = !view.over && view.waiting && notice("info", "Every row fits the recipe", h("p", {}, `Nothing has run yet: ${view.forecast}.`));
  return [
    heading(`Batch of “${view.recipe}”`, { about: view.source, back: [view.recipe, path`/recipes/${view.recipe}/batch`], actions }),
    view.over ? h("div", { tabindex: -1, role: "status", "data-news": true }, ending(view)) : checked,
    view.warnings.map((/** @type {string} */ warning) => notice("warn", "Worth knowing", h("p", {}, warning))),
    view.waiting ? preview(view) : [progress(view), rowsCard(view)],
  ];
}
