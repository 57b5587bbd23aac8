// How two texts of a recipe differ: in words, then line by line.
import { div, h, note } from "./dom.js";
import { bullets } from "./parts.js";
import { withChips } from "./words.js";

/** @typedef {{changes: string[], lines: [string, string][]}} Difference */

/** @param {[string, string][]} lines @param {string} label */
function linesOf(lines, label) {
  const shown = lines.map(([mark, text]) => {
    if (mark === "@") return h("hr");
    return h(mark === "+" ? "ins" : mark === "-" ? "del" : "span", { class: { "+": "good", "-": "bad" }[mark] }, `${mark} ${text}`);
  });
  return h("div", { class: "lines", tabindex: 0, role: "group", "aria-label": label }, shown);
}

/** @param {Difference} difference */
const inWords = ({ changes, lines }) => bullets(changes.map(withChips), "changes") || note(lines.length ? "Only comments or layout differ." : "They are the same.");

/** @param {Difference} difference */
export const unified = (difference) => div("stack", inWords(difference), difference.lines.length > 0 && linesOf(difference.lines, "Changed lines"));

/** @param {Difference} difference */
export function sideBySide(difference) {
  /** @param {string} title @param {string} other the mark of the other side's lines */
  const side = (title, other) => div("stack tight", h("strong", {}, title), linesOf(difference.lines.filter(([mark]) => mark !== other), title));
  return div("stack", inWords(difference), div("columns sides", side("Before", "+"), side("After", "-")));
}
