// The parts that screens are made of.
import { Refusal, refresh } from "./api.js";
import { byId, div, fill, h, icon, note } from "./dom.js";
import { wordsFor } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").IconName} IconName */
/** @typedef {import("./words.js").Tone} Tone */

const TOAST_MS = 4000;

/** @param {string} state */
export function badge(state) {
  const [label, tone] = wordsFor(state);
  return h("span", { class: `badge ${tone}` }, label);
}

/** @param {Child} title @param {{about?: Child, back?: [string, string], actions?: Child}} [parts] */
export function heading(title, { about, back, actions } = {}) {
  const way = back && h("a", { class: "back", href: `#${back[1]}` }, icon("back"), back[0]);
  const words = div("stack", way, h("h1", { tabindex: -1 }, title), about && h("p", { class: "quiet" }, about));
  return div("heading", words, actions && div("row", actions));
}

/** @param {Child} title @param {Child} body @param {Child} [actions] */
export const card = (title, body, actions) =>
  h("section", { class: "card" }, h("header", {}, h("h2", {}, title), actions && div("row", actions)), body);

/** @param {IconName} symbol @param {string} title @param {string} about @param {Child} [actions] */
export const empty = (symbol, title, about, actions) =>
  div("empty", icon(symbol), h("h2", {}, title), h("p", {}, about), actions && div("row", actions));

/** @param {Tone} tone @param {Child} title @param {...Child} body */
export function notice(tone, title, ...body) {
  const symbol = tone === "good" ? "check" : tone === "warn" || tone === "bad" ? "alert" : "info";
  return div(`notice ${tone}`, icon(symbol), div("stack tight", h("strong", {}, title), ...body));
}

/** @param {Child[]} items @param {string} [classes] */
export const bullets = (items, classes) => items.length > 0 && h("ul", { class: classes }, items.map((item) => h("li", {}, item)));

/** @param {any} error @param {Child} [actions] */
export function trouble(error, actions) {
  const isStale = error instanceof Refusal && error.status === 409;
  const reload = () => (document.querySelector("dialog")?.close(), refresh());
  const way = actions ?? (isStale && button("Load the file as it is now", reload, { class: "slim" }));
  const shown = notice("bad", error.message, bullets(error.problems ?? []), way && div("row", way));
  shown.role = "alert";
  return shown;
}

/** @param {[string, Child][]} pairs those with no value are left out */
export const facts = (pairs) =>
  h("dl", { class: "facts" }, pairs.filter(([, value]) => value).map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]));

/** @param {string} label @param {string[]} headings @param {Child[][]} rows */
export function table(label, headings, rows) {
  const head = h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text))));
  const body = h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))));
  return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, h("table", {}, head, body));
}

/** @param {[Tone, number][]} shares each from 0 to 1 @param {Record<string, any>} [attributes] */
export const meter = (shares, attributes = { "aria-hidden": "true" }) =>
  h("div", { class: "meter", ...attributes }, shares.map(([tone, share]) => share > 0 && h("span", { class: tone, style: { width: `${100 * share}%` } })));

/** @param {string} message */
export function toast(message) {
  const shown = h("p", {}, message);
  fill(byId("toasts"), shown);
  setTimeout(() => shown.remove(), TOAST_MS);
}

/**
 * Run what a control does, once at a time, and show what goes wrong.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 * @param {(error: any) => void} [report]
 */
export async function attempt(control, action, report = (error) => dialog("That did not work", trouble(error))) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    report(error);
  } finally {
    control.ariaBusy = null;
  }
}

/** @param {Child} label @param {() => unknown} action @param {Record<string, any>} [attributes] @returns {HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes, onclick: () => attempt(element, action) }, label);
  return element;
}

/** @param {IconName} symbol @param {string} label @param {() => unknown} action @param {Record<string, any>} [attributes] */
export const iconButton = (symbol, label, action, attributes = {}) =>
  button(icon(symbol), action, { class: "ghost", "aria-label": label, title: label, "data-key": label, ...attributes });

/** @param {Child} label @param {string} screen @param {string} [classes] */
export const linkButton = (label, screen, classes = "") => h("a", { class: `button ${classes}`, href: `#${screen}` }, label);

let fields = 0;

/** @param {Child} label @param {HTMLElement} control @param {Child} [about] */
export function field(label, control, about) {
  control.id = `field-${++fields}`;
  const help = about ? Object.assign(note(about), { id: `${control.id}-about` }) : null;
  if (help) control.setAttribute("aria-describedby", help.id);
  const name = h("label", { for: control.id }, label);
  return control.matches("[type=checkbox]") ? div("field switch", control, name, help) : div("field", name, control, help);
}

/** @param {string | null | undefined} value @param {Record<string, any>} [attributes] */
export const input = (value, attributes = {}) => h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes, value: value ?? "" });

/** A one-line field would drop a value's line breaks. @param {string | null | undefined} value */
export const textBox = (value) => (value?.includes("\n") ? h("textarea", { rows: 4, value }) : input(value));

/** @param {boolean} [checked] */
export const checkbox = (checked = false) => h("input", { type: "checkbox", checked });

/** @param {(string | string[])[]} options each a value, or a value and its label @param {string} value @param {Record<string, any>} [attributes] */
export function select(options, value, attributes = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return h("select", { ...attributes, value }, pairs.map(([key, label]) => h("option", { value: key }, label)));
}

/**
 * A form whose errors show above its buttons.
 * @param {Child} body
 * @param {HTMLButtonElement} submit
 * @param {() => unknown} action
 * @param {(submit: HTMLButtonElement) => Node} [footer]
 */
export function form(body, submit, action, footer = (main) => div("row", main)) {
  const errors = div("slot");
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    fill(errors);
    attempt(submit, action, (error) => fill(errors, trouble(error)).scrollIntoView({ block: "nearest" }));
  };
  return h("form", { class: "stack", onsubmit }, body, errors, footer(submit));
}

/**
 * @param {string} title
 * @param {Child} body
 * @param {{verb?: string, action?: () => unknown, danger?: boolean, wide?: boolean}} [choice] without a verb it can only be closed
 */
export function dialog(title, body, { verb, action, danger, wide } = {}) {
  const element = h("dialog", { class: wide && "wide", "aria-label": title, onclose: () => element.remove() });
  const cancel = button(verb ? "Cancel" : "Close", () => element.close());
  const submit = h("button", { class: danger ? "danger" : "primary" }, verb);
  const run = async () => {
    await action?.();
    element.close();
  };
  fill(element, form([h("h2", {}, title), body], submit, run, () => div("row end", cancel, verb && submit)));
  document.body.append(element);
  element.showModal();
}
