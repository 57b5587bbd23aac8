// The recipe's text, with its faults marked at their lines.
import { Refusal, path, post, refresh } from "./api.js";
import { div, fill, h, note } from "./dom.js";
import { attempt, bullets, button, card, notice, trouble } from "./parts.js";
import { saved } from "./steps.js";

const CHECK_AFTER_MS = 350;
const LINE_PIXELS = 20;

/** Unsaved texts by recipe, so that a look at another screen loses nothing. @type {Map<string, {text: string, revision: string}>} */
const drafts = new Map();
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

/** @param {string} problem */
const lineOf = (problem) => Number(/^line (\d+): /.exec(problem)?.[1] ?? 0);

/** @param {any} recipe */
export function yamlTab(recipe) {
  const { text, revision } = drafts.get(recipe.name) ?? recipe;
  const attributes = { "aria-label": "The recipe as YAML", spellcheck: "false", autocapitalize: "off", wrap: "off", "data-key": "text" };
  const area = h("textarea", { ...attributes, value: text, oninput, onscroll: () => (gutter.scrollTop = area.scrollTop), onkeydown });
  const gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  const [verdict, state] = [div("slot verdict"), note()];
  const discard = () => (drafts.delete(recipe.name), refresh());
  const save = button("Save", write, { class: "slim primary", "data-key": "save" });
  /** @type {string[]} */
  let problems = [];
  let timer = 0;

  function drawGutter() {
    const faulty = new Map(problems.map((problem) => [lineOf(problem), problem]));
    const runs = [""];
    /** @type {Node[]} */
    const parts = [];
    const lines = area.value.split("\n").length;
    for (let line = 1; line <= lines; line++) {
      if (faulty.has(line)) parts.push(div("", runs.splice(0).join("")), h("div", { class: "bad", title: faulty.get(line) }, line));
      else runs.push(`${line}\n`);
    }
    fill(gutter, parts, div("", runs.join(""))).scrollTop = area.scrollTop;
    state.textContent = drafts.has(recipe.name) ? "Not saved" : "";
  }

  /** @param {number} line */
  function jumpTo(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = (line - 5) * LINE_PIXELS;
  }

  /** @param {any} error */
  function report(error) {
    problems = error?.problems ?? [];
    const located = problems.map((problem) => {
      const line = lineOf(problem);
      return line ? [button(`Line ${line}`, () => jumpTo(line), { class: "jump" }), problem.replace(/^line \d+/, "")] : problem;
    });
    const isStale = error instanceof Refusal && error.status === 409;
    const stale = () => trouble({ message: error.message, problems: ["Your text is still here. Copy what you need before you load the file."] }, button("Load the file as it is now", discard, { class: "slim" }));
    fill(verdict, error && (isStale ? stale() : notice("bad", error.message, bullets(located))));
    drawGutter();
  }

  async function check() {
    const asked = area.value;
    const error = await post("/checks", { text: asked }).then(() => null, (refusal) => refusal);
    if (area.value === asked) report(error);
  }

  function oninput() {
    drafts.set(recipe.name, { text: area.value, revision });
    drawGutter();
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_AFTER_MS);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    attempt(save, write);
  }

  async function write() {
    clearTimeout(timer);
    // A text area turns every line ending into LF.
    const content = recipe.text.includes("\r\n") ? area.value.replaceAll("\n", "\r\n") : area.value;
    const answer = await post(path`/recipes/${recipe.name}/text`, { revision, text: content }).catch(report);
    if (!answer) return;
    drafts.delete(recipe.name);
    saved(answer);
  }

  verdict.role = "status";
  report(drafts.has(recipe.name) ? null : recipe.invalid);
  return div("stack", card(`${recipe.name}.yaml`, div("editor", gutter, area), [state, button("Revert", discard, { class: "slim", "data-key": "revert" }), save]), verdict);
}
