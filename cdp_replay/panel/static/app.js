// The frame around the screens, and which screen an address shows.
import { activityScreen } from "./activity.js";
import { get, refresh, status } from "./api.js";
import { attentionScreen } from "./attention.js";
import { dashboardScreen } from "./dashboard.js";
import { byId, div, fill, h, icon } from "./dom.js";
import { button, heading, linkButton, trouble } from "./parts.js";
import { recipeScreen } from "./recipe.js";
import { recipesScreen } from "./recipes.js";
import { runScreen, runsScreen } from "./runs.js";
import { sentence } from "./words.js";

/** @typedef {{parts: string[], query: URLSearchParams, signal: AbortSignal}} Visit `signal` ends with the screen */

/** @type {Record<string, (visit: Visit) => Promise<Node>>} */
const SCREENS = {
  recipes: (visit) => (visit.parts.length ? recipeScreen(visit) : recipesScreen()),
  activities: activityScreen,
  runs: (visit) => (visit.parts.length ? runScreen(visit) : runsScreen(visit)),
  dashboard: dashboardScreen,
  attention: attentionScreen,
};
/** @type {[string, string, import("./dom.js").IconName][]} */
const SECTIONS = [["recipes", "Recipes", "recipes"], ["runs", "Runs", "clock"], ["dashboard", "Dashboard", "chart"], ["attention", "To resolve", "alert"]];
const THEMES = ["system", "light", "dark"];

let visiting = new AbortController();
let drawnSections = "";

function drawSections() {
  // A link that is replaced under the pointer, as when a click also focuses the window, would miss its click.
  if (drawnSections === (drawnSections = JSON.stringify([location.hash, status]))) return;
  const [section, id] = location.hash.slice(2).split(/[/?]/);
  const links = SECTIONS.map(([name, label, symbol]) => {
    const waiting = name === "attention" && status.attention > 0 && h("span", { class: "badge warn" }, status.attention);
    return h("a", { href: `#/${name}`, "data-key": name, "aria-current": name === (section || "recipes") && "page" }, icon(symbol), label, waiting);
  });
  const activities = status.activities.map((activity) => {
    const tone = activity.waiting ? "warn" : activity.kind === "recording" ? "bad" : "info";
    const label = `${activity.waiting ? "Waiting" : sentence(activity.kind)}: ${activity.recipe}`;
    const attributes = { href: `#/activities/${activity.id}`, "data-key": activity.id, "aria-current": activity.id === id && "page" };
    return h("a", attributes, h("span", { class: `pulse ${tone}` }), h("span", {}, label));
  });
  fill(byId("sections"), links);
  fill(byId("under-way"), activities).hidden = !activities.length;
}

async function updateStatus() {
  Object.assign(status, await get("/status").catch(() => ({})));
  drawSections();
}

/** @param {boolean} isNew whether the address has changed, rather than what is at it */
async function show(isNew) {
  visiting.abort();
  const { signal } = (visiting = new AbortController());
  const [address, query] = location.hash.slice(2).split("?");
  let screen;
  try {
    const [section, ...parts] = address.split("/").filter(Boolean).map(decodeURIComponent);
    if (section && !Object.hasOwn(SCREENS, section)) throw new Error("There is nothing at this address.");
    await updateStatus();
    screen = await SCREENS[section ?? "recipes"]({ parts, query: new URLSearchParams(query), signal });
  } catch (error) {
    const ways = [button("Try again", refresh, { class: "slim" }), linkButton("All recipes", "/recipes", "slim")];
    screen = div("stack", heading("This cannot be shown"), trouble(error, ways));
  }
  if (signal.aborted) return;
  const title = fill(byId("main"), screen).querySelector("h1");
  document.title = `${title?.textContent} · cdp-replay`;
  if (document.activeElement === document.body || (isNew && !byId("main").contains(document.activeElement))) {
    title?.focus({ preventScroll: true });
    if (isNew) scrollTo(0, 0);
  }
}

/** @param {string} theme */
function useTheme(theme) {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem("theme", theme);
  const next = () => useTheme(THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length]);
  fill(byId("theme"), button([icon("contrast"), `Theme: ${theme}`], next, { class: "ghost", "data-key": "theme" }));
}

addEventListener("hashchange", () => {
  document.querySelector("dialog")?.close();
  show(true);
});
addEventListener("refresh", () => show(false));
for (const type of ["status", "focus"]) addEventListener(type, updateStatus);
// A file that misses its drop zone would otherwise replace the panel.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event instanceof DragEvent && event.dataTransfer?.types.includes("Files") && !(event.target instanceof HTMLInputElement) && event.preventDefault());
}
byId("skip").addEventListener("click", () => byId("main").focus());
useTheme(localStorage.getItem("theme") ?? "system");
show(true);
