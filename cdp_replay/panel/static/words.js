// How figures, times and states are said.
import { h } from "./dom.js";

/** @typedef {"good" | "warn" | "bad" | "info" | "plain"} Tone */

/** @type {Record<string, [string, Tone]>} */
const STATES = {
  done: ["Done", "good"],
  already_done: ["Already done", "plain"],
  dry_run: ["Dry run", "info"],
  failed: ["Failed", "bad"],
  unknown: ["Unknown", "warn"],
  needs_person: ["Needs a person", "warn"],
  cancelled: ["Cancelled", "plain"],
  not_run: ["Not run", "plain"],
  healthy: ["Healthy", "good"],
  shaky: ["Failed lately", "warn"],
  failing: ["Failing", "bad"],
  new: ["Never run", "plain"],
  invalid: ["Not valid", "bad"],
  commit: ["Writes", "info"],
  "may commit": ["May write", "plain"],
  destructive: ["Destructive", "bad"],
  "sign-in": ["Signs in", "plain"],
  "needs a person": ["For a person", "warn"],
};

/** @param {string} state @returns {[string, Tone]} */
export const wordsFor = (state) => STATES[state] ?? [state, "plain"];

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 90 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
}

/** Prices are configured as bare numbers, so a cost has no currency. @param {number} amount */
export const cost = (amount) => amount.toFixed(amount && amount < 0.1 ? 4 : 2);

/** @param {number} at seconds since 1970 */
export function ago(at) {
  const date = new Date(at * 1000);
  const minutes = Math.round((Date.now() - date.getTime()) / 60000);
  const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  const [size, unit] = minutes < 60 ? [1, "minute"] : minutes < 1440 ? [60, "hour"] : [1440, "day"];
  const text = minutes < 1 ? "just now" : relative.format(-Math.round(minutes / size), /** @type {"day"} */ (unit));
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, text);
}

/** Text in which each `{{name}}` is shown as a chip. @param {string} template */
export const withChips = (template) =>
  template.split(/"\{\{([^{}]+)\}\}"|\{\{([^{}]+)\}\}/).map((part, index) => (index % 3 && part ? h("span", { class: "chip" }, part) : part));
