// The steps of a new recording that store, pay or delete. One click corrects each.
import { path, post } from "./api.js";
import { div, h, note } from "./dom.js";
import { button, card } from "./parts.js";
import { stepLine, stepList } from "./plan.js";
import { saved } from "./steps.js";

const MARKINGS = { not_commit: "Stores nothing", commit: "Stores", destructive: "Pays or deletes" };

/** @param {any} recipe @param {any} step */
function markLine(recipe, step) {
  /** @param {string} marking */
  async function mark(marking) {
    if (marking !== step.marking) saved(await post(path`/recipes/${recipe.name}/marks`, { revision: recipe.revision, step: step.number, marking }));
  }
  const choices = Object.entries(MARKINGS).map(([marking, label]) =>
    button(label, () => mark(marking), { class: "slim", "aria-label": `${label}: step ${step.number}`, "aria-pressed": String(marking === step.marking), "data-key": `${marking} ${step.id}` }),
  );
  return stepLine({ ...step, effect: "" }, { details: step.marking === "unsure" && note("It sent typed values, and may store them."), aside: h("div", { class: "row choices", role: "group", "aria-label": `What step ${step.number} does` }, choices) });
}

/** @param {any} recipe */
export function marksCard(recipe) {
  const steps = recipe.steps.filter((/** @type {any} */ step) => step.marking);
  // One that was corrected to storing nothing stays in sight, so that a slip is undone with one click too.
  const isListed = (/** @type {any} */ step) => step.marking !== "not_commit" || step.fields.commit === false;
  const linesOf = (/** @type {boolean} */ listed) => steps.filter((/** @type {any} */ step) => isListed(step) === listed).map((/** @type {any} */ step) => markLine(recipe, step));
  const [listed, others] = [linesOf(true), linesOf(false)];
  const about = listed.length ? "A step that stores is never sent twice, and a dry run holds it back. One that pays or deletes also needs your permission." : "No step was seen to store anything. If one does, mark it.";
  const missed = others.length > 0 && h("details", { open: !listed.length }, h("summary", {}, "Mark a step that was missed"), stepList(others));
  return card("Steps that store, pay or delete", div("marks", note(about), listed.length > 0 && stepList(listed), missed));
}
