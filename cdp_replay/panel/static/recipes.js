// Every stored recipe with its health, and the two ways to add one.
import { follow, get, go, path, post, refresh, upload } from "./api.js";
import { div, fill, h, icon, note } from "./dom.js";
import { accountField } from "./inputs.js";
import { attempt, badge, button, dialog, empty, field, heading, input, linkButton, toast } from "./parts.js";
import { ago, count, sentence, wordsFor } from "./words.js";

const HISTORY_LENGTH = 12;
const SEARCH_FROM = 8;

function askToRecord() {
  const url = input("", { required: true, placeholder: "https://example.com/new", inputmode: "url" });
  const name = input("", { required: true, maxlength: 80, placeholder: "Submit an expense" });
  const account = accountField();
  const about = h("p", { class: "quiet" }, "A browser window opens. Do the task there once, as you normally would. What you type becomes a parameter; passwords are never stored.");
  dialog("Record a task", [about, field("Start at", url), field("Name", name), account.element], {
    verb: "Start recording",
    action: async () => follow(await post("/recordings", { url: url.value, name: name.value, account: account.value() })),
  });
}

function importButton() {
  async function take() {
    const [file] = chooser.files ?? [];
    if (!file) return;
    const sent = await upload(file);
    chooser.value = "";
    const { names, message } = await post("/imports", { upload: sent });
    toast(message);
    if (names.length === 1) go(path`/recipes/${names[0]}/steps`);
    else refresh();
  }
  const chooser = h("input", { type: "file", hidden: true, accept: ".yaml,.yml,.json,.side", onchange: () => attempt(opener, take) });
  const opener = button([icon("upload"), "Import"], () => chooser.click(), { title: "A recipe, a Chrome Recorder flow or a Selenium IDE project" });
  return [opener, chooser];
}

/** @param {string[]} statuses */
function history(statuses) {
  const passed = statuses.filter((state) => state === "done").length;
  const label = statuses.length ? `${passed} of the last ${count(statuses.length, "run")} passed` : "No runs yet";
  const tones = [...Array(HISTORY_LENGTH - statuses.length).fill("plain"), ...statuses.map((state) => wordsFor(state)[1])];
  return h("div", { class: "history", role: "img", "aria-label": label, title: label }, tones.map((tone) => h("span", { class: tone })));
}

/** @param {any} recipe */
function entry({ name, description, steps, params, problem, health }) {
  const screen = path`/recipes/${name}`;
  const size = `${count(steps ?? 0, "step")} · ${count(params.length, "parameter")}`;
  const words = div(
    "stack",
    h("h2", {}, h("a", { href: `#${screen}/${problem ? "yaml" : "steps"}` }, name)),
    description && h("p", { class: "quiet" }, description),
    note(sentence(problem) || [size, health.last_at && [" · ran ", ago(health.last_at)]]),
    health.flag && h("p", { class: "small drifted" }, health.flag),
  );
  const action = problem ? linkButton("Mend", `${screen}/yaml`, "slim") : linkButton([icon("play"), "Replay"], `${screen}/replay`, "slim");
  return h("li", {}, words, history(health.recent), badge(problem ? "invalid" : health.state), action);
}

export async function recipesScreen() {
  /** @type {{recipes: any[]}} */
  const { recipes } = await get("/recipes");
  /** @param {string} label */
  const record = (label) => button([icon("record"), label], askToRecord, { class: "primary" });
  const top = heading("Recipes", { about: "Tasks that were shown once, ready to repeat with new inputs.", actions: [importButton(), record("Record")] });
  if (!recipes.length) {
    const about = "Show it a task in a browser once. It can then repeat the task with new inputs, or for every row of a spreadsheet.";
    return div("stack", top, div("card", empty("record", "No recipes yet", about, record("Record your first task"))));
  }
  const holder = div("card");
  const search = input("", { type: "search", class: "search", "aria-label": "Search recipes", placeholder: "Search", oninput: draw });
  function draw() {
    const found = recipes.filter((recipe) => `${recipe.name} ${recipe.description}`.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(holder, found.length ? h("ul", { class: "list recipes" }, found.map(entry)) : empty("recipes", "Nothing matches", "Try another word of its name or description."));
  }
  draw();
  return div("stack", top, recipes.length >= SEARCH_FROM && search, holder);
}
