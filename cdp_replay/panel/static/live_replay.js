// A replay: its progress, its questions, and what came of it.
import { direct, path } from "./api.js";
import { div, h, icon, note } from "./dom.js";
import { bullets, button, card, facts, heading, linkButton, meter, notice, table, trouble } from "./parts.js";
import { stepLine, stepList } from "./plan.js";
import { count, duration, sentence, wordsFor } from "./words.js";

const MOST_ROWS = 200;
const FOUND_BY = /** @type {Record<string, string>} */ ({
  relocated: "The page had changed; the element was found again.",
  model: "The element was chosen by the model.",
  person: "A person did this step.",
});
const ENDINGS = /** @type {Record<string, string>} */ ({
  already_done: "These inputs were carried out before, so nothing was sent again.",
  dry_run: "Nothing was written.",
  unknown: "A write may or may not have happened. These inputs will not run again until that is resolved.",
});

/** @param {any} view @param {any} line */
function progressLine(view, line) {
  const step = view.steps[line.id];
  if (!step) return stepLine(line, { details: "" });
  const state = step.status === "running" && view.over ? "stopped" : step.status;
  const marks = { running: [h("span", { class: "spinner" }), "info"], done: [icon("check"), "good"], failed: [icon("cross"), "bad"] };
  const [mark, tone] = /** @type {Record<string, any[]>} */ (marks)[state] ?? [line.number, "plain"];
  const remarks = [...(view.notes[line.id] ?? []), FOUND_BY[step.found_by], step.effect_persisted.holds && sentence(step.effect_persisted.evidence)];
  const took = h("span", { class: "took quiet small" }, state === "done" ? duration(step.seconds) : sentence(state));
  return stepLine({ ...line, intent: step.intent }, { mark, tone, details: remarks.filter(Boolean).map((remark) => note(remark)), aside: took });
}

/** @param {any} view @param {import("./activity.js").Steer} steer */
function question({ question: { step, intent, url, record, amounts }, asked }, steer) {
  const about = facts([["Step", intent], ["On the page", url], ["Record", record.join(" · ")], ["Amounts", amounts.join(" · ")]]);
  const answers = [
    button("No, stop here", () => steer("answer", { yes: false, asked }), { "data-key": "no" }),
    button("Yes, go ahead", () => steer("answer", { yes: true, asked }), { class: "danger", "data-key": "yes" }),
  ];
  return notice("warn", `Step ${step} is destructive. Go ahead?`, about, div("row", answers));
}

/** @param {any} view */
function ending({ result, error, recipe }) {
  const again = linkButton("Back to the inputs", path`/recipes/${recipe}/replay`, "slim");
  const resolve = linkButton("See what is to resolve", "/attention", "slim");
  if (error) return trouble(error, again);
  if (!result) return notice("plain", "Cancelled", h("p", {}, "Steps that had finished are not undone. A write that was under way waits under To resolve."), div("row", again, resolve));
  const [label, tone] = wordsFor(result.status);
  const { failure } = result;
  const title = failure?.step ? `${label} at step ${failure.step}` : result.status === "done" ? `Done: ${count(result.steps, "step")} in ${duration(result.seconds)}` : label;
  const ways = [
    result.status === "unknown" && resolve,
    result.steps > 0 && linkButton("Open the trace", path`/runs/${result.run_id}`, "slim"),
    result.status === "failed" && linkButton("Edit the steps", path`/recipes/${recipe}/steps`, "slim"),
    again,
  ];
  const details = failure && facts([["Expected", failure.expected], ["Seen", bullets(failure.seen)], ["Turned down", bullets(failure.candidates)], ["What to do", failure.advice]]);
  const said = [failure && sentence(failure.reason), ENDINGS[result.status]].filter(Boolean).map((text) => h("p", {}, text));
  return notice(tone, title, said, details, div("row", ways));
}

/** @param {string} name @param {any} value */
function output(name, value) {
  if (!Array.isArray(value)) return h("p", { class: "output" }, textOf(value) || "Empty");
  const isTable = value.length > 0 && typeof value[0] === "object" && value[0] !== null;
  const headings = isTable ? Object.keys(value[0]) : [name];
  const rows = value.slice(0, MOST_ROWS).map((row) => (isTable ? headings.map((column) => textOf(row[column])) : [textOf(row)]));
  return [rows.length > 0 && table(name, headings, rows), note(value.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${count(value.length, "row")}` : count(value.length, "row"))];
}

/** @param {any} value @returns {string} */
const textOf = (value) => (value && typeof value === "object" ? Object.values(value).map(textOf).join(" ") : String(value ?? ""));

/** @param {any} view */
export const downloads = (view) =>
  view.files.map((/** @type {string} */ name, /** @type {number} */ index) =>
    h("a", { class: "button slim", href: direct(path`/activities/${view.id}/files/${index}`), download: name, "data-key": `file ${index}` }, icon("download"), name),
  );

/** @param {any} view */
function outcome(view) {
  const { outputs = {}, held_requests: held = [] } = view.result ?? {};
  const values = Object.entries(outputs).filter(([name]) => !view.types[name]?.startsWith("file"));
  const parts = values.map(([name, value]) => div("stack tight", h("p", {}, h("span", { class: "chip" }, name)), output(name, value)));
  const requests = held.map((/** @type {any} */ request) => div("stack tight", h("strong", {}, `${request.method} ${request.url}`), h("code", {}, request.body)));
  return [
    parts.length + view.files.length > 0 && card("Outputs", div("padded stack outputs", parts, view.files.length > 0 && div("row", downloads(view)))),
    requests.length > 0 && card("What would have been sent", div("padded stack", requests)),
  ].filter(Boolean);
}

/** @param {any} view @param {import("./activity.js").Steer} steer */
export function replayView(view, steer) {
  const outer = view.plan.filter((/** @type {any} */ line) => !line.number.includes("."));
  const done = outer.filter((/** @type {any} */ line) => ["done", "skipped"].includes(view.steps[line.id]?.status)).length;
  const bar = meter([["info", done / outer.length]], { role: "progressbar", "aria-label": "Steps done", "aria-valuenow": done, "aria-valuemax": outer.length });
  const actions = !view.over && button([icon("stop"), "Cancel"], () => steer("cancel"), { "data-key": "cancel" });
  const news = view.over ? ending(view) : view.question && question(view, steer);
  const steps = card("Steps", stepList(view.plan.map((/** @type {any} */ line) => progressLine(view, line))), note(`${done} of ${outer.length}`));
  const results = outcome(view);
  return [
    heading(`Replay of “${view.recipe}”`, { back: [view.recipe, path`/recipes/${view.recipe}/replay`], actions }),
    !view.over && bar,
    news && h("div", { tabindex: -1, role: "status", "data-news": true, "data-key": "news" }, news),
    (view.result?.warnings ?? []).map((/** @type {string} */ warning) => notice("warn", "Worth knowing", h("p", {}, warning))),
    results.length ? div("columns", steps, div("stack", results)) : steps,
  ];
}
