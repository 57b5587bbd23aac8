// Marking, naming and changing parameters.
import { div, h, note } from "./dom.js";
import { card, dialog, field, iconButton, input, select, textBox } from "./parts.js";
import { edit } from "./steps.js";

const TYPES = [["text", "Text"], ["number", "Number"], ["date", "Date"], ["choice", "One of several choices"], ["file", "File"], ["secret", "Secret, never stored"]];

/** @param {any} recipe @param {any} step */
export function askToMark(recipe, step) {
  const known = h("datalist", { id: "texts" }, step.texts.map((/** @type {string} */ value) => h("option", { value })));
  const text = input(step.texts[0], { required: true, list: known.id });
  const name = input("", { required: true, autofocus: true });
  const type = select(TYPES.filter(([key]) => key !== "choice"), step.action === "upload" ? "file" : "text");
  const fields = [field("The text that varies", text, "All of it or a part. It becomes the default."), known, div("columns", field("Name", name), field("Type", type))];
  dialog(`Make a parameter from step ${step.number}`, fields, {
    verb: "Make parameter",
    action: () => edit(recipe, { edit: "make_param", step: step.number, param: name.value.trim(), text: text.value, fields: { type: type.value } }),
  });
}

/** @param {any} recipe @param {any} param */
function askToChange(recipe, param) {
  const [name, description, value] = [input(param.name, { required: true }), input(param.description), textBox(param.default)];
  const choices = h("textarea", { rows: 3, value: (param.choices ?? []).join("\n") });
  const [valueField, choicesField] = [field("Default", value, "With none, every replay must give a value."), field("Choices", choices, "One on each line.")];
  const warning = note("Its value is erased from the recipe and its history, and the recording's events file is deleted.");
  const type = select(TYPES, param.secret ? "secret" : param.choices ? "choice" : param.type, { onchange: arrange });
  function arrange() {
    valueField.hidden = type.value === "secret";
    choicesField.hidden = type.value !== "choice";
    warning.hidden = type.value !== "secret" || param.secret;
  }
  const fields = () => ({
    name: name.value.trim(),
    description: description.value.trim() || null,
    type: type.value,
    secret: type.value === "secret" || null,
    default: type.value === "secret" ? null : value.value || (param.default === "" ? "" : null),
    choices: type.value === "choice" ? choices.value.split("\n").filter((line) => line.trim()) : null,
  });
  arrange();
  dialog("Edit parameter", [div("columns", field("Name", name), field("Type", type)), warning, choicesField, valueField, field("Description", description)], {
    verb: "Save",
    action: () => edit(recipe, { edit: "change_param", param: param.name, fields: fields() }),
  });
}

/** @param {any} recipe */
export function paramsCard(recipe) {
  const lines = recipe.params.map((/** @type {any} */ param) => {
    const value = param.secret ? "Secret, asked for at each replay" : param.default === null ? "No default" : `Default: ${param.default.slice(0, 120)}`;
    const fix = () => edit(recipe, { edit: "make_literal", param: param.name });
    return h(
      "li",
      {},
      div("stack", h("p", {}, h("span", { class: "chip" }, param.name)), param.description && h("p", { class: "small" }, param.description), note(value)),
      div("row", param.default !== null && iconButton("lock", `Always use the default of ${param.name}`, fix), iconButton("edit", `Edit parameter ${param.name}`, () => askToChange(recipe, param))),
    );
  });
  const none = div("padded", note("Every replay does exactly the same. To let a value vary, press { } on its step."));
  return card("Parameters", lines.length ? h("ul", { class: "list params" }, lines) : none);
}
