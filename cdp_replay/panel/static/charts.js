// Bar charts by day, drawn with plain elements so that they fit any width.
import { div, h } from "./dom.js";

/** @typedef {import("./words.js").Tone} Tone */
/** @typedef {{tone: Tone, label: string, of: (day: any) => number}} Series */

/** @param {[Tone, string][]} entries */
export const legend = (entries) => div("row legend", entries.map(([tone, label]) => h("span", { class: tone }, label)));

/** A round number at or above `most` whose half is round too. @param {number} most @param {number} least */
function ceiling(most, least) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, least)));
  return unit * ([2, 4, 6, 8].find((multiple) => multiple * unit >= most) ?? 10);
}

/** @param {string} date */
const dateOf = (date) => new Date(`${date}T12:00`).toLocaleDateString("en", { month: "short", day: "numeric" });

/**
 * @param {string} title
 * @param {any[]} days
 * @param {Series[]} series stacked, the first lowest
 * @param {number} [least] the smallest step that the values take
 */
export function barChart(title, days, series, least = 1) {
  /** @param {number} value */
  const format = (value) => value.toLocaleString("en", { maximumSignificantDigits: least < 1 ? 3 : 9 });
  /** @param {any} day */
  const total = (day) => series.reduce((sum, { of }) => sum + of(day), 0);
  /** @param {any} day */
  const inWords = (day) => `${dateOf(day.date)}: ${series.map(({ label, of }) => `${format(of(day))} ${label}`).join(", ")}`;
  const top = ceiling(Math.max(...days.map(total)), least);
  const bars = days.map((day) =>
    h("div", { class: "bar", title: inWords(day) }, series.map(({ tone, of }) => of(day) > 0 && h("span", { class: tone, style: { height: `${(100 * of(day)) / top}%` } }))),
  );
  const dates = [days[0], days[(days.length - 1) >> 1], days.at(-1)].map((day) => h("span", {}, dateOf(day.date)));
  const label = `${title}. ${days.filter(total).map(inWords).join("; ") || "None"}`;
  return h("div", { class: "chart", role: "img", "aria-label": label }, div("scale", [top, top / 2, 0].map((value) => h("span", {}, format(value)))), div("plot", bars), div("dates", dates));
}
