// How the recipes have fared.
import { get, go, path } from "./api.js";
import { barChart, legend } from "./charts.js";
import { div, h, note } from "./dom.js";
import { card, empty, heading, linkButton, meter, select } from "./parts.js";
import { cost, count, duration, withChips } from "./words.js";

const PERIODS = [["7", "Last 7 days"], ["30", "Last 30 days"], ["90", "Last 90 days"]];
/** @type {[string, string, import("./words.js").Tone][]} */
const WAYS = [["recorded", "As recorded", "good"], ["relocated", "Relocated", "warn"], ["model", "By the model", "info"], ["person", "By a person", "plain"]];

/** @param {string} label @param {string} value @param {string} about */
const figure = (label, value, about) => div("card", h("dt", {}, label), h("dd", {}, value), h("dd", { class: "quiet small" }, about));

/** @param {any[]} drifting */
function driftCard(drifting) {
  const most = Math.max(...drifting.map((step) => step.breaks + step.drifts));
  const lines = drifting.map(({ recipe, number, intent, drifts, breaks, tried }) => {
    const words = h("p", {}, h("a", { href: `#${path`/recipes/${recipe}/steps`}` }, `${recipe}, step ${number}`), h("br"), h("span", { class: "quiet small" }, withChips(intent)));
    const said = [breaks && `broke ${breaks}`, drifts && `drifted ${drifts}`].filter(Boolean).join(", ");
    return h("li", { class: "stack tight" }, div("row apart", words, note(`${said} of ${tried}`)), meter([["bad", breaks / most], ["warn", drifts / most]]));
  });
  return card("Steps that break or drift most", lines.length ? h("ol", { class: "list drifts" }, lines) : empty("check", "No step has broken or drifted", "Every element was where the recording had it."));
}

/** @param {Record<string, number>} found */
function foundCard(found) {
  const total = Object.values(found).reduce((sum, times) => sum + times, 0) || 1;
  const shares = meter(WAYS.map(([way, , tone]) => [tone, (found[way] ?? 0) / total]));
  return card("How elements were found", div("padded stack", shares, legend(WAYS.map(([way, label, tone]) => [tone, `${label}: ${(found[way] ?? 0).toLocaleString("en")}`]))));
}

/** @param {{days: any[], drifting: any[], found_by: Record<string, number>}} figures */
function charts({ days, drifting, found_by: found }) {
  const [passed, failed, calls, spent, seconds] = ["passed", "failed", "model_calls", "model_cost", "seconds"].map((name) => days.reduce((sum, day) => sum + day[name], 0));
  const runs = passed + failed;
  if (!runs) return div("card", empty("chart", "No runs in this time", "Once recipes have run, this shows how often they pass, which steps drift and what a model costs.", linkButton("Choose a recipe", "/recipes")));
  const figures = [
    figure("Success rate", `${Math.floor((1000 * passed) / runs) / 10}%`, `${passed.toLocaleString("en")} of ${count(runs, "run")}`),
    figure("Average time", passed ? duration(seconds / passed) : "–", "of a run that passes"),
    figure("Model calls", calls.toLocaleString("en"), `${(calls / runs).toFixed(2)} a run`),
    figure("Model cost", cost(spent), `${cost(spent / runs)} a run`),
  ];
  const success = barChart("Runs by day", days, [{ tone: "good", label: "passed", of: (day) => day.passed }, { tone: "bad", label: "did not pass", of: (day) => day.failed }]);
  const model = [
    card("Model calls by day", div("padded", barChart("Model calls by day", days, [{ tone: "info", label: "calls", of: (day) => day.model_calls }]))),
    spent > 0 && card("Model cost by day", div("padded", barChart("Model cost by day", days, [{ tone: "info", label: "spent", of: (day) => day.model_cost }], 0.0001))),
  ];
  const noModel = card("Model use", div("padded", note("No run needed a model.")));
  return [
    h("dl", { class: "figures" }, figures),
    card("Success over time", div("padded", success), legend([["good", "Passed"], ["bad", "Did not pass"]])),
    div("columns", div("stack", driftCard(drifting), foundCard(found)), div("stack", calls ? model : noModel)),
  ];
}

/** @param {import("./app.js").Visit} visit */
export async function dashboardScreen({ query }) {
  const [days, name] = [query.get("days") ?? "30", query.get("name") ?? ""];
  const { figures, stored } = await get(path`/dashboard?days=${days}&name=${name}`);
  const onchange = () => go(path`/dashboard?days=${period.value}&name=${recipe.value}`);
  const recipe = select([["", "All recipes"], ...stored], name, { "aria-label": "Recipe", "data-key": "recipe", onchange });
  const period = select(PERIODS, days, { "aria-label": "Period", "data-key": "period", onchange });
  return div("stack", heading("Dashboard", { about: "How the recipes have fared, and which steps to mend first.", actions: [recipe, period] }), charts(figures));
}
