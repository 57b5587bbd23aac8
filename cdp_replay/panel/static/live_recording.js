// A recording, with its steps as they come.
import { path } from "./api.js";
import { div, h, icon } from "./dom.js";
import { button, card, dialog, empty, heading, linkButton, notice, toast, trouble } from "./parts.js";
import { stepLine, stepList } from "./plan.js";
import { count, withChips } from "./words.js";

/** @param {any} view */
function ended(view) {
  const screen = path`/recipes/${view.recipe}`;
  if (view.saved) {
    if (view.replaces) toast(`Step ${view.replaces.number} was recorded again`);
    location.replace(view.replaces ? `#${screen}/steps` : `#${screen}/review?recording=${view.id}`);
    return heading(view.recipe, { about: "Recorded." });
  }
  const back = linkButton("Go back", view.replaces ? `${screen}/steps` : "/recipes", "slim");
  return [heading(view.recipe, { back: ["Recipes", "/recipes"] }), view.error ? trouble(view.error, back) : notice("plain", "The recording was discarded", div("row", back))];
}

/** @param {any} view @param {import("./activity.js").Steer} steer */
export function recordingView(view, steer) {
  if (view.over) return ended(view);
  const { replaces, paused, plan } = view;
  const discard = () => dialog("Discard this recording?", h("p", {}, "Nothing that you did in it is kept."), { verb: "Discard", danger: true, action: () => steer("cancel") });
  const title = replaces ? `Step ${replaces.number} of “${view.recipe}”` : view.recipe;
  if (!plan) {
    const top = heading(title, { actions: button("Cancel", () => steer("cancel"), { "data-key": "cancel" }) });
    return [top, div("card", view.replaying ? empty("play", "Replaying the steps before it…", view.replaying) : empty("record", "Opening a browser…", view.url))];
  }
  const steps = replaces ? plan.steps.slice(1) : plan.steps;
  const actions = [
    button("Discard…", discard, { "data-key": "cancel" }),
    button([icon("undo"), "Undo"], () => steer("undo"), { "data-key": "undo", disabled: plan.steps.length < 2 }),
    button([icon(paused ? "record" : "pause"), paused ? "Resume" : "Pause"], () => steer(paused ? "resume" : "pause"), { "data-key": "pause" }),
    button([icon("stop"), "Stop"], () => steer("stop"), { class: "danger", "data-key": "stop" }),
  ];
  const about = replaces ? ["In place of: ", withChips(replaces.intent)] : "Do the task in the browser window. Stop here, or close that window, when it is done.";
  const state = h("span", { class: "row", role: "status" }, h("span", { class: `pulse ${paused ? "warn" : "bad"}` }), `${paused ? "Paused" : "Recording"} · ${count(steps.length, "step")}`);
  const lines = steps.map((/** @type {any} */ step, /** @type {number} */ index) => stepLine(step, { mark: index + 1 }));
  const waiting = empty("record", paused ? "Go to where the step happens" : "Now do the step", paused ? "Then press Resume. Nothing is recorded until you do." : "Press Stop when it is done.");
  const whyNot = view.why_not && notice("plain", "The steps before it were not all replayed", h("p", {}, view.why_not));
  return [heading(title, { about, actions }), whyNot, view.warnings.map((/** @type {string} */ warning) => notice("warn", warning)), card(state, lines.length ? stepList(lines) : waiting)];
}
