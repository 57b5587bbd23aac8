// Marking, naming and changing parameters.
import { div, h, note } from "./dom.js";
import { card, checkbox, dialog, field, iconButton, input, select, textBox } from "./parts.js";
import { edit } from "./steps.js";
import { valueControl } from "./value_controls.js";
import { count } from "./words.js";

const TYPES = [["text", "Text"], ["number", "Number"], ["date", "Date"], ["boolean", "Yes or no"], ["choice", "One of several choices"], ["file", "File"], ["secret", "Secret, never stored"]];

/** @param {any} recipe @param {any} step */
export function askToMark(recipe, step) {
  const known = h("datalist", { id: "texts" }, step.texts.map((/** @type {string} */ value) => h("option", { value })));
  const text = input(step.texts[0], { required: true, list: known.id });
  const name = input("", { required: true, autofocus: true });
  const isBox = step.action === "check" && !step.fields.value?.includes("{{");
  const likeliest = isBox && !step.fields.target?.record ? "boolean" : step.action === "upload" ? "file" : step.action === "date" ? "date" : "text";
  const textField = field("The text that varies", text, "All of it or a part. It becomes the default.");
  const arrange = () => (text.required = !(textField.hidden = isBox && type.value === "boolean"));
  const type = select(TYPES.filter(([key]) => key !== "choice"), likeliest, { onchange: arrange });
  arrange();
  const fields = [textField, known, div("columns", field("Name", name), field("Type", type))];
  dialog(`Make a parameter from step ${step.number}`, fields, {
    verb: "Make parameter",
    action: () => edit(recipe, { edit: "make_param", step: step.number, param: name.value.trim(), text: text.value, fields: { type: type.value } }),
  });
}

/** @param {any} recipe @param {any} param @param {any} [list] the parameter whose field it is */
function askToChange(recipe, param, list) {
  const isList = param.type === "list";
  const [name, description, value] = [input(param.name, { required: true }), input(param.description), textBox(isList ? "" : param.default)];
  // A chosen file lasts only as long as the panel, so it cannot be a default.
  const items = isList && !param.fields.some((/** @type {any} */ each) => each.is_file) && valueControl({ ...param, name: "default", description: "" }, param.default);
  const choices = h("textarea", { rows: 3, value: (param.choices ?? param.offered ?? []).join("\n") });
  const [required, isOpen] = [checkbox(param.required), checkbox(!param.choices && Boolean(param.offered))];
  const valueField = list ? field("Example", value, "It shows how the page writes this value.") : field("Default", value, "With none, every replay must give a value.");
  const choicesField = div("stack tight", field("Choices", choices, "One on each line."), field("Also take others that the page offers", isOpen));
  const requiredField = field(isList ? "It needs at least one item" : "It may not be empty", required);
  const warning = note("Its value is erased from the recipe and its history, and the recording's events file is deleted.");
  const types = isList ? [["list", "List"]] : TYPES.filter(([key]) => !(list && key === "secret"));
  const type = select(types, param.secret ? "secret" : param.choices ? "choice" : (param.type ?? "text"), { onchange: arrange, disabled: isList });
  function arrange() {
    valueField.hidden = type.value === "secret" || isList;
    choicesField.hidden = type.value !== "choice";
    requiredField.hidden = type.value === "secret" || type.value === "boolean";
    warning.hidden = type.value !== "secret" || Boolean(param.secret);
  }
  async function fields() {
    const options = type.value === "choice" ? choices.value.split("\n").filter((line) => line.trim()) : null;
    const text = type.value === "secret" ? null : value.value || (param.default === "" ? "" : null);
    const listed = items ? await items.value() : param.default;
    return {
      name: name.value.trim(),
      description: description.value.trim() || null,
      type: type.value,
      secret: type.value === "secret" || null,
      required: !requiredField.hidden && required.checked,
      default: isList ? (param.default || listed?.length ? listed : null) : text,
      choices: isOpen.checked ? null : options,
      offered: isOpen.checked ? options : null,
    };
  }
  arrange();
  dialog(list ? `Edit a field of ${list.name}` : "Edit parameter", [div("columns", field("Name", name), field("Type", type)), warning, choicesField, valueField, items && items.element, requiredField, field("Description", description)], {
    verb: "Save",
    wide: isList,
    action: async () => edit(recipe, { edit: "change_param", param: fullName(param, list), fields: await fields() }),
  });
}

/** @param {any} param @param {any} [list] */
const fullName = (param, list) => (list ? `${list.name}.${param.name}` : param.name);

/** @param {any} param */
export function defaultOf(param) {
  if (param.type === "list") return count(param.default.length, "item");
  return param.type === "boolean" ? (param.default === "true" ? "Yes" : "No") : param.default.slice(0, 120) || "Empty";
}

/** @param {any} recipe @param {any} param @param {any} [list] */
function paramLine(recipe, param, list) {
  const kind = param.type === "list" ? "List" : param.type === "choice" ? "Choice" : TYPES.find(([key]) => key === (param.type ?? "text"))?.[1];
  const value = list ? "" : param.default === null ? "No default" : `Default: ${defaultOf(param)}`;
  const about = param.secret ? "Secret, asked for at each replay" : [kind, param.required && "Not empty", value].filter(Boolean).join(" · ");
  const fix = () => edit(recipe, { edit: "make_literal", param: param.name });
  const canFix = !list && param.default !== null && param.type !== "list";
  return h(
    "li",
    { class: list && "inner" },
    div("stack", h("p", {}, h("span", { class: "chip" }, param.name)), param.description && h("p", { class: "small" }, param.description), note(about)),
    div("row", canFix && iconButton("lock", `Always use the default of ${param.name}`, fix), iconButton("edit", `Edit parameter ${fullName(param, list)}`, () => askToChange(recipe, param, list))),
  );
}

/** @param {any} recipe */
export function paramsCard(recipe) {
  const lines = recipe.params.flatMap((/** @type {any} */ param) => [paramLine(recipe, param), ...(param.fields ?? []).map((/** @type {any} */ each) => paramLine(recipe, each, param))]);
  const none = div("padded", note("Every replay does exactly the same. To let a value vary, press { } on its step."));
  return card("Parameters", lines.length ? h("ul", { class: "list params" }, lines) : none);
}
