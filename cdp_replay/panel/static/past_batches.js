// The batches that have run, so that their results can be had again.
import { direct, get, path } from "./api.js";
import { div, h, icon } from "./dom.js";
import { card, table } from "./parts.js";
import { ago, wordsFor } from "./words.js";

/** @param {any} batch */
function resultsOf({ id, recipe, results }) {
  if (!recipe) return h("span", { class: "quiet small path" }, results);
  return h("a", { class: "button slim", href: direct(path`/recipes/${recipe}/batches/${id}/results`), download: "" }, icon("download"), "Results");
}

/** Nothing if there are none. @param {string} [name] of the one recipe whose batches are wanted */
export async function batchesCard(name = "") {
  /** @type {{batches: any[]}} */
  const { batches } = await get(path`/batches?name=${name}`);
  const rows = batches.map((batch) => [
    h("span", { class: "nowrap" }, ago(batch.at)),
    [batch.source, !name && batch.recipe && [" for ", h("a", { href: `#${path`/recipes/${batch.recipe}/batch`}` }, batch.recipe)]],
    div("row", Object.entries(batch.counts).map(([state, rows]) => h("span", { class: `badge ${wordsFor(state)[1]}` }, `${wordsFor(state)[0]}: ${rows}`))),
    resultsOf(batch),
  ]);
  return rows.length > 0 && card("Earlier batches", table("Earlier batches", ["When", "File", "Rows", "Results"], rows));
}
