// The fields that a run's forms share.
import { status, upload } from "./api.js";
import { h } from "./dom.js";
import { checkbox, field, input, select, textBox } from "./parts.js";
import { sentence } from "./words.js";

/** Shown only where `cdp-replay login` has saved an account. */
export function accountField() {
  const control = select([["", "Nobody"], ...status.accounts], "");
  return { element: status.accounts.length > 0 && field("Signed in as", control), value: () => control.value };
}

/** @param {any} param @param {string | undefined} earlier */
function controlFor(param, earlier) {
  const value = earlier ?? param.default;
  if (param.secret) return input("", { type: "password", autocomplete: "new-password" });
  if (param.is_file) return h("input", { type: "file" });
  if (param.choices) return select([...(value === null ? [["", "Choose…"]] : []), ...param.choices], value ?? "");
  return Object.assign(textBox(value), { inputMode: param.type === "number" ? "decimal" : "text" });
}

/** @param {any} param */
function helpFor(param) {
  const secret = param.is_set ? "Leave it empty to use the one from the environment." : "Used for this run, and never stored.";
  const kind = param.secret ? secret : param.is_file && param.default ? `If you choose none: ${param.default}` : param.type === "date" && "A date, written as the site wants it.";
  return [param.description, kind].filter(Boolean).join(" · ");
}

/**
 * A field for each parameter.
 * @param {any[]} params
 * @param {{earlier?: Record<string, string>, optional?: boolean}} [options]
 */
export function paramFields(params, { earlier = {}, optional = false } = {}) {
  const controls = params.map((param) => {
    const control = controlFor(param, Object.hasOwn(earlier, param.name) ? earlier[param.name] : undefined);
    control.required = !optional && param.default === null && !param.is_set;
    return control;
  });

  async function values() {
    /** @type {string[][][]} */
    const [texts, files] = [[], []];
    for (const [index, param] of params.entries()) {
      const control = controls[index];
      const [file] = (control instanceof HTMLInputElement && control.files) || [];
      if (file) files.push([param.name, await upload(file)]);
      else if (!param.is_file && (control.value || !param.secret)) texts.push([param.name, control.value]);
    }
    return { params: Object.fromEntries(texts), files: Object.fromEntries(files) };
  }

  return { elements: params.map((param, index) => field(sentence(param.name.replaceAll("_", " ")), controls[index], helpFor(param))), values };
}

/** @param {Record<string, [string, string?]>} options the label and the help of each */
export function switches(options) {
  const boxes = Object.entries(options).map(([name, [label, about]]) => ({ name, label, about, box: checkbox() }));
  return {
    elements: boxes.map(({ label, box, about }) => field(label, box, about)),
    values: () => Object.fromEntries(boxes.map(({ name, box }) => [name, box.checked])),
  };
}
