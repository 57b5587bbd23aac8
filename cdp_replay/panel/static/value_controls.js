// The control for a value of each type of parameter.
import { upload } from "./api.js";
import { div, fill, h, icon, note } from "./dom.js";
import { button, checkbox, field, iconButton, input, select, textBox } from "./parts.js";
import { sentence } from "./words.js";

/**
 * `value` gives what the server takes: text, a list of items, `{upload}` for a chosen file, or undefined for the default.
 * @typedef {{element: HTMLElement, value: () => any}} ValueControl
 */

const TRUE = /^(true|yes|1|x)$/i;

/** @param {any} param */
export const labelOf = (param) => sentence(param.name.replaceAll("_", " "));

/** @param {any} param @param {boolean} isField of a list's item, where there is no room to explain */
function helpFor(param, isField) {
  const secret = param.is_set ? "Leave it empty if this machine has it, or the site will not ask." : "Used for this run, and never stored.";
  const kind = param.secret ? secret : param.type === "date" && !isField && "Such as 2031-04-30, today or today+14.";
  return [param.description, kind].filter(Boolean).join(" · ");
}

/** @param {any} param @param {string} label @param {string | null} path @param {string} help @returns {ValueControl} */
function fileControl(param, label, path, help) {
  const chooser = h("input", { type: "file", required: !path && param.required });
  const keep = checkbox(true);
  const usual = path && field(`If you choose none, use ${path}`, keep);
  keep.disabled = Boolean(param.required);
  const value = async () => (chooser.files?.length ? { upload: await upload(chooser.files[0]) } : path && keep.checked ? path : "");
  return { element: div("stack tight", field(label, chooser, help), usual), value };
}

/**
 * The options that the page offered only suggest, so another can be typed.
 * @param {any} param @param {string} label @param {string | null} value @param {string} help @returns {ValueControl}
 */
function choiceControl(param, label, value, help) {
  /** @type {string[]} */
  const known = [...new Set([...(param.choices ?? param.offered), ...(value ? [value] : [])])].filter(Boolean);
  const none = value === null || param.required ? "Choose…" : "Leave it empty";
  const other = input("", { "aria-label": `${label}: another option`, hidden: true });
  const options = [["", none], ...known.map((text, index) => [String(index), text]), ...(param.choices ? [] : [["other", "Another…"]])];
  const onchange = () => (other.hidden = !(other.required = list.value === "other")) || other.focus();
  const list = select(options, value ? String(known.indexOf(value)) : "", { required: none === "Choose…", onchange });
  return { element: div("stack tight", field(label, list, help), other), value: () => (list.value === "other" ? other.value : list.value && known[Number(list.value)]) };
}

/** @param {any} param @param {string} label @param {any[]} items @param {string} help @returns {ValueControl} */
function listControl(param, label, items, help) {
  /** @type {ValueControl[][]} */
  const rows = [];
  const holder = div("stack tight");
  const adder = button([icon("plus"), "Add an item"], () => draw(add({})), { class: "slim", "aria-label": `Add an item to ${label}` });

  /** @param {Record<string, any>} item */
  function add(item) {
    rows.push(param.fields.map((/** @type {any} */ each) => valueControl(each, typeof item[each.name] === "string" ? item[each.name] : "", true)));
    return rows[rows.length - 1][0].element.querySelector("input, select, textarea");
  }

  /** @param {Element | null} [focused] */
  function draw(focused) {
    const lines = rows.map((row, index) => {
      const remove = iconButton("trash", `Remove item ${index + 1} of ${label}`, () => (rows.splice(index, 1), draw(adder)));
      return h("div", { class: "item", role: "group", "aria-label": `Item ${index + 1}` }, div("cells", row.map((control) => control.element)), remove);
    });
    fill(holder, lines.length ? lines : note("No items."));
    if (focused instanceof HTMLElement) focused.focus();
  }

  async function value() {
    const values = await Promise.all(rows.map((row) => Promise.all(row.map((control) => control.value()))));
    return values.map((row) => Object.fromEntries(row.map((text, index) => [param.fields[index].name, text])));
  }

  items.forEach(add);
  draw();
  return { element: h("fieldset", { class: "items stack tight" }, h("legend", {}, label), help && note(help), holder, div("row", adder)), value };
}

/**
 * @param {any} param a parameter, or a field of a list
 * @param {any} value what it holds at first, or null if there is nothing to offer
 * @param {boolean} [isField]
 * @returns {ValueControl}
 */
export function valueControl(param, value, isField = false) {
  const [label, help] = [labelOf(param), helpFor(param, isField)];
  if (param.type === "list") return listControl(param, label, value ?? [], help);
  if (param.is_file) return fileControl({ ...param, required: param.required || value === null }, label, value, help);
  if (param.choices || param.offered) return choiceControl(param, label, value, help);
  if (param.type === "boolean") {
    const box = checkbox(TRUE.test(value ?? ""));
    return { element: field(label, box, help), value: () => String(box.checked) };
  }
  const control = param.secret ? input("", { type: "password", autocomplete: "new-password" }) : textBox(value);
  Object.assign(control, { inputMode: param.type === "number" ? "decimal" : "text", required: (param.required || value === null) && !param.is_set });
  return { element: field(label, control, help), value: () => (param.secret ? control.value || undefined : control.value) };
}
