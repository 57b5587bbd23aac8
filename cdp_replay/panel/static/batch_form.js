// Takes a spreadsheet, to run the recipe for each of its rows.
import { direct, follow, path, post, upload } from "./api.js";
import { div, h, icon, note } from "./dom.js";
import { accountField, paramFields, siteField, switches } from "./inputs.js";
import { defaultOf } from "./params.js";
import { card, field, form, input, select, table } from "./parts.js";
import { batchesCard } from "./past_batches.js";

/** @param {HTMLInputElement} chooser */
function dropZone(chooser) {
  const title = h("strong", {}, "Drop a spreadsheet here, or choose one");
  const zone = h("label", { class: "drop" }, chooser, icon("upload"), title, h("span", { class: "quiet small" }, "CSV, TSV, Excel or JSON Lines"));
  chooser.addEventListener("change", () => chooser.files?.length && (title.textContent = chooser.files[0].name));
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer?.files.length) return;
    chooser.files = event.dataTransfer.files;
    chooser.dispatchEvent(new Event("change"));
  });
  return zone;
}

/** A list has a column for each field. @param {any} param */
const columnsOf = (param) => param.fields?.map((/** @type {any} */ each) => ({ name: `${param.name}.${each.name}`, default: "" })) ?? [param];

/** @param {any} recipe */
export async function batchTab(recipe) {
  const chooser = h("input", { type: "file", class: "unseen", required: true });
  const secrets = paramFields(recipe.params.filter((/** @type {any} */ param) => param.secret), { optional: true });
  const account = accountField();
  const site = siteField();
  const jobs = select(["1", "2", "4", "8"], "1");
  const isDestructive = recipe.steps.some((/** @type {any} */ step) => step.effect === "destructive");
  const options = switches({
    ...(isDestructive ? { yes: ["Say yes to the destructive step in every row", "Without it, each row stops before that step."] } : {}),
    dry_run: ["Dry run", "Tries each row as far as its first write, and sends nothing."],
    again: ["Run even if these inputs have run before", "Every row is sent. Otherwise the rows that are done are left out."],
    resume: ["Go on from where these inputs stopped", "Rows that are done are left out, however long ago that was."],
    isolated: ["A new browser context for each row", "Slower. Otherwise a row takes over the last one's tab, with its cookies and storage wiped."],
  });

  const reading = {
    group_by: input(recipe.group_column),
    encoding: input(""),
    sheet: input(""),
    decimal: select([["", "As the rows show"], [".", "Point: 1,250.50"], [",", "Comma: 1.250,50"]], ""),
    date_order: select([["", "As the rows show"], ["dmy", "Day first"], ["mdy", "Month first"]], ""),
    hidden_rows: select([["", "Stop and ask"], ["skip", "Skip them"], ["include", "Include them"]], ""),
  };
  const settled = switches({
    trust_formulas: ["Take the stored results of uncalculated formulas", "A program that writes a workbook often stores 0."],
    use_defaults: ["Use the default where a parameter has no column", "Even if the file has a column that no parameter takes."],
  });
  /** @type {[string, HTMLInputElement][]} */
  const headings = recipe.params.flatMap(columnsOf).map((/** @type {any} */ param) => [param.name, input("")]);
  const hints = [field("Encoding", reading.encoding, "Such as cp1250 or shift_jis."), field("Sheet", reading.sheet), field("Decimal mark", reading.decimal), field("Order of day and month", reading.date_order), field("Hidden rows", reading.hidden_rows)];
  const renamed = headings.map(([name, control]) => field(`Column for ${name}`, control));
  const more = h("details", {}, h("summary", {}, "If the file can be read two ways"), div("stack", hints, renamed, div("stack tight", settled.elements)));

  async function check() {
    const said = Object.fromEntries(Object.entries(reading).map(([name, control]) => [name, control.value]));
    const columns = Object.fromEntries(headings.map(([name, control]) => [name, control.value.trim()]).filter(([, heading]) => heading));
    const rows = await upload(/** @type {FileList} */ (chooser.files)[0]);
    follow(await post(path`/recipes/${recipe.name}/batches`, { rows, columns, ...said, ...settled.values(), ...(await secrets.values()), ...options.values(), jobs: jobs.value, account: account.value(), base_url: site.value() }));
  }

  const grouping = recipe.group_column && field("Column that gathers a run's lines", reading.group_by, "A list takes a line for each item. Empty this if every line is a run of its own.");
  const fields = [dropZone(chooser), grouping, secrets.elements, account.element, field("Rows at a time", jobs), site.element, div("stack tight", options.elements), more];
  const submit = h("button", { class: "primary" }, "Check the rows");
  const columns = recipe.params.flatMap(columnsOf).map((/** @type {any} */ param) => [
    h("span", { class: "chip" }, param.name),
    param.secret ? "The secret given here" : param.default === null ? "It is required" : defaultOf(param),
  ]);
  const expected = columns.length ? table("Columns", ["Column", "If it is left out"], columns) : div("padded", note("This recipe has no parameters, so every row would do the same."));
  const footer = (/** @type {Node} */ main) => div("row", main, note("Nothing runs yet."));
  const sheet = { class: "button slim", href: direct(path`/recipes/${recipe.name}/sheet`), download: `${recipe.name}.xlsx` };
  const blank = recipe.params.some((/** @type {any} */ param) => !param.secret) && h("a", sheet, icon("download"), "Blank sheet");
  const side = div("stack", await batchesCard(recipe.name), card("The columns it looks for", expected, blank));
  return div("columns", card("Rows", div("padded", form(fields, submit, check, footer))), side);
}
