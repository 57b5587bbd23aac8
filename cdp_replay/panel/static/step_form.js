// The form for a step. It sends only what was changed, so all else in the step stays as it is.
import { div, fill, h } from "./dom.js";
import { checkbox, dialog, field, select, textBox } from "./parts.js";
import { edit } from "./steps.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Control */

const TARGET = ["label", "selector"];
const FIELD = ["hint", "selector"];
/** @type {Record<string, [string, string[]]>} */
const ACTIONS = {
  click: ["Click", TARGET],
  type: ["Type", ["value", ...FIELD]],
  select: ["Choose from a list", ["value", ...FIELD]],
  check: ["Tick a box", ["checked", ...TARGET]],
  date: ["Pick a date in a calendar", ["value", ...FIELD]],
  press: ["Press a key", ["value"]],
  navigate: ["Open an address", ["url"]],
  hover: ["Hover", TARGET],
  upload: ["Upload a file", ["value", ...FIELD]],
  download: ["Download", ["bind", ...TARGET]],
  extract: ["Extract a value", ["bind", "selector"]],
  wait: ["Wait for something", ["selector"]],
};
/** @type {Record<string, [string, string?]>} */
const LABELS = {
  url: ["Address"],
  value: ["Value", "Write {{name}} for a parameter."],
  label: ["Its words", "What the button or link says."],
  hint: ["Field's label"],
  selector: ["Selector", "CSS, text=… or role=…"],
  bind: ["Output name"],
  checked: ["Leave it ticked"],
  intent: ["Description", "How the run plan says it. Empty makes one up."],
  optional: ["Skip it if it is not there"],
  destructive: ["Destructive: ask before running it"],
  "when.value": ["Only if this is given", "Such as {{attachment}}: not empty, and not a no."],
  "when.equals": ["And only if it is"],
  "verify.text": ["The page says"],
  "verify.url": ["The address is"],
  "verify.exists": ["An element exists", "A selector."],
};
const SWITCHES = /** @type {Record<string, boolean>} */ ({ checked: true, optional: false, destructive: false });
const NAMING = ["url", "value", "label", "hint", "selector", "bind", "checked"];

/** @param {string} action @param {any} step its fields as the file has them */
function stepFields(action, step) {
  /** @type {Map<string, [Control, string | boolean]>} */
  const controls = new Map();

  /** @param {string} name */
  function fieldFor(name) {
    const [outer, inner] = name.split(".");
    const old = inner ? step[outer]?.[inner] : step[outer];
    const control = name in SWITCHES ? checkbox(old ?? SWITCHES[name]) : textBox(old);
    controls.set(name, [control, valueOf(control)]);
    const recorded = name === "selector" && step.target?.selectors?.[0];
    if (recorded) control.placeholder = recorded;
    return field(LABELS[name][0], control, recorded ? "Giving one replaces what was recorded of the element." : LABELS[name][1]);
  }

  function changes() {
    /** @type {Record<string, any>} */
    const changed = {};
    for (const [name, [control, before]] of controls) {
      const value = valueOf(control);
      const [outer, inner] = name.split(".");
      if (value === before) continue;
      const kept = value === "" && !(name === "value" && action === "type") ? null : value;
      changed[outer] = inner ? { ...(changed[outer] ?? step[outer]), [inner]: kept } : kept;
    }
    // The old description would go on naming the old value or element.
    if (NAMING.some((name) => name in changed) && !("intent" in changed)) changed.intent = null;
    if (changed.hint && step.target) changed.target = null;
    if (changed.destructive) changed.commit = true;
    for (const key of ["verify", "when"]) if (changed[key] && Object.values(changed[key]).every((part) => part === null)) changed[key] = null;
    return changed;
  }

  const own = (ACTIONS[action]?.[1] ?? NAMING.filter((name) => name in step)).filter((name) => !(name === "value" && step.values)).map((name) => (name === "checked" && "value" in step ? "value" : name));
  const switches = ["click", "press", "select", "check"].includes(action) ? ["optional", "destructive"] : ["optional"];
  const element = div(
    "stack",
    div("columns", [...own.filter((name) => name !== "checked"), "intent"].map(fieldFor)),
    div("stack tight", [...own.filter((name) => name === "checked"), ...switches].map(fieldFor)),
    div("columns", ["when.value", "when.equals"].map(fieldFor)),
    h("h3", {}, "Check afterwards"),
    div("columns", ["verify.text", "verify.url", "verify.exists"].map(fieldFor)),
  );
  return { element, changes };
}

/** @param {Control} control */
const valueOf = (control) => (control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value);

/** @param {any} recipe @param {any} step */
export function askToChange(recipe, step) {
  const { element, changes } = stepFields(step.action, step.fields);
  dialog(`Edit step ${step.number}`, element, {
    verb: "Save",
    wide: true,
    action: () => edit(recipe, { edit: "change_step", step: step.number, fields: changes() }),
  });
}

/** @param {any} recipe */
export function askToAdd(recipe) {
  const places = recipe.steps.map((/** @type {any} */ step) => [step.number, `After ${step.number}. ${step.intent.slice(0, 50)}`]);
  const place = select([["0", "At the start"], ...places], places.findLast((/** @type {string[]} */ [number]) => !number.includes("."))[0]);
  let fields = stepFields("click", {});
  const holder = div("", fields.element);
  const onchange = () => fill(holder, (fields = stepFields(action.value, {})).element);
  const action = select(Object.entries(ACTIONS).map(([name, [label]]) => [name, label]), "click", { onchange });
  dialog("Add a step", [div("columns", field("Action", action), field("Place", place)), holder], {
    verb: "Add",
    wide: true,
    action: () => edit(recipe, { edit: "add_step", after: place.value, fields: { action: action.value, ...fields.changes() } }),
  });
}
