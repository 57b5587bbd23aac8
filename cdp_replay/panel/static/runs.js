// Runs, and one run with its trace.
import { direct, get, go, path } from "./api.js";
import { div, h } from "./dom.js";
import { badge, empty, heading, linkButton, notice, select, table } from "./parts.js";
import { batchesCard } from "./past_batches.js";
import { ago, count, duration, sentence, wordsFor } from "./words.js";

/** @param {any} run */
const summaryOf = (run) => (run.reason ? (run.failed_step ? `Step ${run.failed_step}: ${run.reason}` : sentence(run.reason)) : "");

/** @param {{runs: any[], stored: string[]}} answer @param {boolean} namesRecipe */
function runsTable({ runs, stored }, namesRecipe) {
  const rows = runs.map((run) => [
    h("a", { href: `#${path`/runs/${run.run_id}`}` }, ago(run.at)),
    badge(run.status),
    namesRecipe ? (stored.includes(run.name) ? h("a", { href: `#${path`/recipes/${run.name}`}` }, run.name) : run.name) : run.version && `Version ${run.version}`,
    h("span", { class: "nowrap" }, duration(run.seconds)),
    h("span", { class: "quiet" }, [summaryOf(run), run.model_calls > 0 && count(run.model_calls, "model call"), run.flag].filter(Boolean).join(" · ")),
  ]);
  return div("runs", table("Runs", ["When", "Outcome", namesRecipe ? "Recipe" : "Version", "Took", "Details"], rows));
}

/** @param {any} recipe */
export async function runsTab(recipe) {
  const answer = await get(path`/runs?name=${recipe.name}`);
  const start = linkButton("Replay it", path`/recipes/${recipe.name}/replay`, "primary");
  return div("card", answer.runs.length ? runsTable(answer, false) : empty("clock", "It has not run yet", "Each run will be listed here, with its trace.", start));
}

/** @param {import("./app.js").Visit} visit */
export async function runsScreen({ query }) {
  const failed = query.get("failed") === "1" ? "1" : "0";
  const answer = await get(`/runs?failed=${failed}`);
  const filter = select([["0", "All runs"], ["1", "Those that did not pass"]], failed, { "aria-label": "Which runs", "data-key": "filter", onchange: () => go(`/runs?failed=${filter.value}`) });
  const none = failed === "1" ? empty("check", "No run has failed", "One that does is listed here, with the evidence.") : empty("clock", "No runs yet", "Replays from the panel, the command line and Python all show up here.", linkButton("Choose a recipe", "/recipes"));
  return div("stack", heading("Runs", { about: "The latest first. Open one to see its trace.", actions: filter }), div("card", answer.runs.length ? runsTable(answer, true) : none), failed === "0" && (await batchesCard()));
}

/** @param {import("./app.js").Visit} visit */
export async function runScreen({ parts: [id] }) {
  const { run, has_trace: hasTrace } = await get(path`/runs/${id}`);
  const source = direct(path`/runs/${id}/trace`);
  const actions = hasTrace && h("a", { class: "button slim", href: source, target: "_blank", rel: "noopener" }, "Open in a new tab");
  const about = [badge(run.status), " ", ago(run.at), ` · ${duration(run.seconds)}`, run.version && ` · version ${run.version}`];
  const gone = [run.reason && notice(wordsFor(run.status)[1], summaryOf(run)), div("card", empty("clock", "No trace is kept of this run", "It kept no evidence, or that has since been cleared away."))];
  const trace = hasTrace ? h("iframe", { class: "trace card", title: "Trace", src: source, sandbox: "allow-scripts" }) : gone;
  return div("stack", heading(`Run of “${run.name}”`, { about, back: ["Runs", "/runs"], actions }), run.flag && notice("warn", run.flag), trace);
}
