// The form that a recipe's parameters make.
import { follow, path, post } from "./api.js";
import { div, h, icon, note } from "./dom.js";
import { accountField, paramFields, siteField, switches } from "./inputs.js";
import { card, field, form, input } from "./parts.js";
import { stepLine, stepList } from "./plan.js";

/** The last inputs of each recipe but its secrets, for as long as this page is open. @type {Map<string, Record<string, any>>} */
const lastInputs = new Map();

/** @param {any} recipe */
export function replayTab(recipe) {
  const inputs = paramFields(recipe.params, { earlier: lastInputs.get(recipe.name) });
  const account = accountField();
  const site = siteField();
  const usual = switches({
    watch: ["Watch it in a browser window"],
    dry_run: ["Dry run", "Stops at the first write and shows what would be sent."],
  });
  const rare = switches({
    trace: ["Keep a full trace", "Pictures before and after every step."],
    review_heals: ["Ask me before healing the recipe", "A repair waits under To resolve."],
    resume: ["Go on from where these inputs stopped", "Repeats nothing that was written."],
    again: ["Run even if these inputs have run before", "This can write the same thing twice."],
  });
  const cap = input("", { inputmode: "decimal" });
  const hasTerms = recipe.steps.some((/** @type {any} */ step) => step.fields.terms);
  const more = h("details", {}, h("summary", {}, "More options"), div("stack", rare.elements, site.element, hasTerms && field("Agree to any total up to", cap)));

  async function start() {
    const given = await inputs.values();
    const secrets = recipe.params.filter((/** @type {any} */ param) => param.secret).map((/** @type {any} */ param) => param.name);
    lastInputs.set(recipe.name, Object.fromEntries(Object.entries(given.params).filter(([name]) => !secrets.includes(name))));
    const options = { ...usual.values(), ...rare.values(), account: account.value(), base_url: site.value(), max_total: cap.value.trim() };
    follow(await post(path`/recipes/${recipe.name}/replays`, { ...given, ...options }));
  }

  const fields = [recipe.params.length ? inputs.elements : note("This recipe takes no inputs."), account.element, div("stack tight", usual.elements), more];
  const submit = h("button", { class: "primary" }, icon("play"), "Start replay");
  const plan = stepList(recipe.steps.map((/** @type {any} */ step) => stepLine(step, { details: "" })));
  return div("columns", card("Inputs", div("padded", form(fields, submit, start))), card("What it will do", plan));
}
