// A run plan as a numbered list.
import { div, h, note } from "./dom.js";
import { badge } from "./parts.js";
import { withChips } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {any} step a line of the plan
 * @param {{mark?: Child, tone?: string, details?: Child, aside?: Child}} [parts]
 */
export function stepLine(step, { mark = step.number, tone = "plain", details = checksOf(step), aside } = {}) {
  const words = div("stack", h("p", {}, withChips(step.intent), step.effect && badge(step.effect)), details);
  return h("li", { class: step.number.includes(".") && "inner" }, h("span", { class: `number ${tone}` }, mark), words, aside);
}

/** @param {{value: string, equals?: string}} condition */
const testOf = ({ value, equals }) => `${value} is ${equals === undefined ? "given" : `“${equals}”`}`;

/** @param {any} step */
const checksOf = (step) => [
  step.checks.length > 0 && note("Then: ", withChips(step.checks.join("; "))),
  step.fields?.when?.value && note("Only if ", withChips(testOf(step.fields.when))),
  step.fields?.unless?.value && note("Not if ", withChips(testOf(step.fields.unless))),
  step.fields?.reaimed && note("Aimed by hand. Record it again to restore all its checks."),
  step.fields?.optional && note("Skipped if it is not there"),
  step.fields?.drifted && h("p", { class: "small drifted" }, `Drifted: ${step.fields.drifted}`),
];

/** @param {Child[]} lines */
export const stepList = (lines) => h("ol", { class: "list steps" }, lines);
