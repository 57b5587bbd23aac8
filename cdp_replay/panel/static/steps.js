// A recipe's steps and parameters, and every way to change them. Nothing here replays.
import { follow, path, post, refresh, status } from "./api.js";
import { unified } from "./difference.js";
import { div, h, icon, note } from "./dom.js";
import { accountField } from "./inputs.js";
import { askToMark, paramsCard } from "./params.js";
import { button, card, dialog, form, iconButton, input, toast } from "./parts.js";
import { stepLine, stepList } from "./plan.js";
import { askToAdd, askToChange } from "./step_form.js";
import { withChips } from "./words.js";

/** @param {any} recipe @param {object} change */
export async function edit(recipe, change) {
  saved(await post(path`/recipes/${recipe.name}/edits`, { revision: recipe.revision, ...change }));
}

/** @param {{version: number}} answer */
export function saved({ version }) {
  toast(`Saved as version ${version}`);
  refresh();
}

/** @param {any} recipe @param {any} step */
function askToDelete(recipe, step) {
  dialog(`Delete step ${step.number}?`, [h("p", {}, withChips(step.intent)), note("You can bring it back from Versions.")], {
    verb: "Delete",
    danger: true,
    action: () => edit(recipe, { edit: "delete_step", step: step.number }),
  });
}

/** @param {any} recipe @param {any} step */
function askToRecordAgain(recipe, step) {
  const account = accountField();
  const stages = ["A browser opens and replays the steps before this one, with their defaults.", "If one of those may store something, go there yourself and press Resume.", "Do the step and press Stop. It really happens on the site."];
  dialog(`Record step ${step.number} again`, [h("p", {}, withChips(step.intent)), h("ol", { class: "changes quiet" }, stages.map((stage) => h("li", {}, stage))), account.element], {
    verb: "Open the browser",
    action: async () => follow(await post(path`/recipes/${recipe.name}/recordings`, { revision: recipe.revision, step: step.number, account: account.value() })),
  });
}

/** @param {any} recipe @param {any} step */
function controls(recipe, step) {
  const { number } = step;
  const position = Number(number.split(".").at(-1));
  const isLast = !recipe.steps.some((/** @type {any} */ other) => other.number === number.replace(/(?<!\d)\d+$/, position + 1));
  /** @param {"up" | "down"} way @param {number} to @param {boolean} disabled */
  const move = (way, to, disabled) =>
    iconButton(way, `Move step ${number} ${way}`, () => edit(recipe, { edit: "move_step", step: number, position: to }), { disabled, "data-key": `${way} ${step.id}` });
  return div(
    "row",
    (step.texts.length > 0 || (step.action === "check" && !step.fields.value)) && iconButton("braces", `Make a parameter from step ${number}`, () => askToMark(recipe, step)),
    iconButton("edit", `Edit step ${number}`, () => askToChange(recipe, step)),
    iconButton("record", `Record step ${number} again`, () => askToRecordAgain(recipe, step), { disabled: step.action === "for_each" }),
    move("up", position - 1, position === 1),
    move("down", position + 1, isLast),
    iconButton("trash", `Delete step ${number}`, () => askToDelete(recipe, step)),
  );
}

/** @param {any} recipe */
function wordsCard(recipe) {
  if (!status.model) return card("Change it in words", div("padded", note("Start the panel with CDP_REPLAY_MODEL set, and you can say a change here and get a difference to accept.")));
  const request = input("", { required: true, "aria-label": "The change, in words", placeholder: "Make the default amount 50" });
  async function suggest() {
    const { revision } = recipe;
    const suggestion = await post(path`/recipes/${recipe.name}/suggestions`, { revision, request: request.value });
    dialog("Accept this change?", unified(suggestion), {
      verb: "Accept",
      wide: true,
      action: async () => saved(await post(path`/recipes/${recipe.name}/text`, { revision, text: suggestion.text, in_words: true })),
    });
  }
  const about = note(`${status.model} is sent the steps and defaults. You see the difference before anything is saved.`);
  return card("Change it in words", div("padded", form([request, about], h("button", { class: "slim" }, "Suggest"), suggest)));
}

/** @param {any} recipe */
export function stepsTab(recipe) {
  const lines = recipe.steps.map((/** @type {any} */ step) => stepLine(step, { aside: controls(recipe, step) }));
  const add = button([icon("plus"), "Add a step"], () => askToAdd(recipe), { class: "slim", "data-key": "add" });
  const outputs = recipe.outputs.map((/** @type {any} */ output) => h("li", { class: "row apart" }, h("span", { class: "chip" }, output.name), note(output.type)));
  const side = div("stack", paramsCard(recipe), outputs.length > 0 && card("Outputs", h("ul", { class: "list" }, outputs)), wordsCard(recipe));
  return div("columns main-first", card("Run plan", stepList(lines), add), side);
}
