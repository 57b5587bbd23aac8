// One recipe: its heading, and the tab that is open.
import { direct, get, go, path, post, refresh } from "./api.js";
import { batchTab } from "./batch_form.js";
import { div, h, icon, note } from "./dom.js";
import { marksCard } from "./marks.js";
import { button, dialog, field, heading, input, linkButton, notice, toast, trouble } from "./parts.js";
import { replayTab } from "./replay_form.js";
import { runsTab } from "./runs.js";
import { edit, stepsTab } from "./steps.js";
import { versionsTab } from "./versions.js";
import { yamlTab } from "./yaml.js";

/** @type {Record<string, [string, (recipe: any, visit: import("./app.js").Visit) => Node | Promise<Node>]>} */
const TABS = {
  steps: ["Steps", stepsTab],
  replay: ["Replay", replayTab],
  batch: ["Batch", batchTab],
  runs: ["Runs", runsTab],
  versions: ["Versions", versionsTab],
  yaml: ["YAML", yamlTab],
};
const NEED_VALID = ["steps", "replay", "batch"];

/** @param {any} recipe */
function askToDescribe(recipe) {
  const description = input(recipe.description);
  dialog("Describe the recipe", field("What it does", description), {
    verb: "Save",
    action: () => edit(recipe, { edit: "describe", description: description.value.trim() }),
  });
}

/** @param {any} recipe */
function askToRename({ name, revision }) {
  const wanted = input(name, { required: true, maxlength: 80 });
  const about = "Its versions, runs and batches go with it, and what it has already done is still never sent twice. Commands and agents must use the new name.";
  dialog("Rename the recipe", field("Name", wanted, about), {
    verb: "Rename",
    action: async () => go(path`/recipes/${(await post(path`/recipes/${name}/name`, { revision, new_name: wanted.value })).name}/steps`),
  });
}

/** @param {any} recipe */
function askToDelete({ name, revision }) {
  const erased = h("p", {}, "The recipe is erased, with its versions, its recording and the results of its batches. This cannot be undone, so export it first if you may want it back.");
  dialog(`Delete “${name}”?`, [erased, note("Its runs stay listed, and the ledger still knows what it has sent.")], {
    verb: "Delete the recipe",
    danger: true,
    action: async () => {
      await post(path`/recipes/${name}/deletion`, { revision });
      toast(`Deleted “${name}”`);
      go("/recipes");
    },
  });
}

/** The run plan of a recording that has just stopped. @param {any} recipe @param {string} recording */
async function review(recipe, recording) {
  const { warnings } = await get(path`/activities/${recording}`).catch(() => ({ warnings: [] }));
  const discard = () =>
    dialog("Discard this recording?", h("p", {}, "Its steps and everything that you typed in it are erased."), {
      verb: "Discard",
      danger: true,
      action: async () => (await post(path`/activities/${recording}/discard`), go("/recipes")),
    });
  const actions = [button("Discard…", discard), linkButton([icon("check"), "Confirm the plan"], path`/recipes/${recipe.name}/replay`, "primary")];
  const about = "This is what a replay will do. Rename or retype its parameters, fix those that never vary, and delete stray steps.";
  const top = heading(`Check the plan for “${recipe.name}”`, { about, actions });
  return div("stack", top, warnings.map((/** @type {string} */ warning) => notice("warn", warning)), marksCard(recipe), stepsTab(recipe));
}

/** @param {import("./app.js").Visit} visit */
export async function recipeScreen(visit) {
  const [name, wanted] = visit.parts;
  const recipe = await get(path`/recipes/${name}`);
  const screen = path`/recipes/${name}`;
  if (wanted === "review" && !recipe.invalid) return review(recipe, visit.query.get("recording") ?? "");
  const open = Object.hasOwn(TABS, wanted) ? wanted : "steps";
  const links = Object.entries(TABS).map(([key, [label]]) => h("a", { href: `#${screen}/${key}`, "data-key": key, "aria-current": key === open && "page" }, label));
  const actions = [
    !recipe.invalid && button([icon("edit"), "Describe"], () => askToDescribe(recipe), { class: "slim", "data-key": "describe" }),
    !recipe.invalid && button("Rename", () => askToRename(recipe), { class: "slim", "data-key": "rename" }),
    h("a", { class: "button slim", href: direct(`${screen}/text`), download: `${name}.yaml` }, icon("download"), "Export"),
    button([icon("trash"), "Delete…"], () => askToDelete(recipe), { class: "slim", "data-key": "delete" }),
  ];
  const mending = [linkButton("Mend the YAML", `${screen}/yaml`, "slim"), button("Look again", refresh, { class: "slim" })];
  const body = recipe.invalid && NEED_VALID.includes(open) ? trouble(recipe.invalid, mending) : await TABS[open][1](recipe, visit);
  const top = heading(name, { about: recipe.description, back: ["Recipes", "/recipes"], actions });
  return div("stack", top, h("nav", { class: "tabs", "aria-label": "Recipe" }, links), body);
}
