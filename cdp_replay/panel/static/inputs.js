// The fields that a run's forms share.
import { status } from "./api.js";
import { checkbox, field, input, select } from "./parts.js";
import { valueControl } from "./value_controls.js";

export function siteField() {
  const control = input("", { placeholder: "https://staging.example" });
  return { element: field("Run against another site", control, "Such as a test site. Its runs are remembered apart."), value: () => control.value };
}

/** Shown only where `cdp-replay login` has saved an account. */
export function accountField() {
  const control = select([["", "Nobody"], ...status.accounts], "");
  return { element: status.accounts.length > 0 && field("Signed in as", control), value: () => control.value };
}

/**
 * A field for each parameter.
 * @param {any[]} params
 * @param {{earlier?: Record<string, any>, optional?: boolean}} [options]
 */
export function paramFields(params, { earlier = {}, optional = false } = {}) {
  const controls = params.map((param) => valueControl(param, Object.hasOwn(earlier, param.name) ? earlier[param.name] : (param.default ?? (optional ? "" : null))));

  async function values() {
    /** @type {any[][][]} */
    const [given, files] = [[], []];
    for (const [index, { name }] of params.entries()) {
      const value = await controls[index].value();
      if (value?.upload) files.push([name, value.upload]);
      else if (value !== undefined) given.push([name, value]);
    }
    return { params: Object.fromEntries(given), files: Object.fromEntries(files) };
  }

  return { elements: controls.map((control) => control.element), values };
}

/** @param {Record<string, [string, string?]>} options the label and the help of each */
export function switches(options) {
  const boxes = Object.entries(options).map(([name, [label, about]]) => ({ name, label, about, box: checkbox() }));
  return {
    elements: boxes.map(({ label, box, about }) => field(label, box, about)),
    values: () => Object.fromEntries(boxes.map(({ name, box }) => [name, box.checked])),
  };
}
