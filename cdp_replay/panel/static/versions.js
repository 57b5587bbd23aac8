// A recipe's history: what each version changed, and the way back to it.
import { get, go, path, post } from "./api.js";
import { unified } from "./difference.js";
import { div, h, icon, note } from "./dom.js";
import { button, card, dialog, empty, toast } from "./parts.js";
import { ago, sentence } from "./words.js";

/** @param {any} recipe @param {number} version @param {number} latest */
async function askToRollBack(recipe, version, latest) {
  const screen = path`/recipes/${recipe.name}`;
  const difference = await get(`${screen}/difference?old=${latest}&new=${version}`);
  dialog(`Roll back to version ${version}?`, [note("This is what changes. It becomes a new version, so nothing is lost."), unified(difference)], {
    verb: "Roll back",
    wide: true,
    async action() {
      const answer = await post(`${screen}/rollback`, { revision: recipe.revision, version });
      toast(`Rolled back to version ${version}`);
      go(`${screen}/versions/${answer.version}`);
    },
  });
}

/** @param {any} recipe @param {import("./app.js").Visit} visit */
export async function versionsTab(recipe, visit) {
  const screen = path`/recipes/${recipe.name}`;
  /** @type {{versions: any[]}} */
  const { versions } = await get(`${screen}/versions`);
  const latest = versions[0].number;
  const { number } = versions.find((version) => String(version.number) === visit.parts[2]) ?? versions[0];
  const lines = versions.map((version) => {
    const tags = [version.number === latest && h("span", { class: "badge info" }, "Current"), version.kind === "heal" && h("span", { class: "badge warn" }, "Healed")];
    const top = h("span", { class: "row apart" }, h("span", { class: "row" }, h("strong", {}, `Version ${version.number}`), tags), h("span", { class: "quiet small" }, ago(version.at)));
    const attributes = { href: `#${screen}/versions/${version.number}`, "data-key": `version ${version.number}`, "aria-current": version.number === number && "true" };
    return h("li", {}, h("a", attributes, top, h("span", { class: "quiet small" }, version.kind === "hand edit" && "Edited on disk: ", sentence(version.reason))));
  });
  const body =
    number > 1
      ? div("padded", unified(await get(`${screen}/difference?old=${number - 1}&new=${number}`)))
      : empty("clock", "The first version", "Every later save, edit and heal is kept here, with what it changed.");
  const back = number < latest && button([icon("undo"), "Roll back to this version"], () => askToRollBack(recipe, number, latest), { class: "slim" });
  return div("columns main-last", card("History", h("ol", { class: "list versions" }, lines)), card(number > 1 ? `What version ${number} changed` : "Version 1", body, back));
}
