// What only a person can decide: writes whose outcome is unknown, and proposed heals.
import { get, path, post, refresh } from "./api.js";
import { sideBySide } from "./difference.js";
import { div, h, icon } from "./dom.js";
import { badge, button, card, dialog, empty, facts, field, heading, input, toast } from "./parts.js";
import { ago, sentence } from "./words.js";

/** @param {any} entry @param {boolean} happened */
function askToResolve(entry, happened) {
  const seen = input("");
  const meaning = happened ? "It will not be sent again." : "The next run with these inputs sends it. If it did happen, it will then have happened twice.";
  dialog(happened ? "The site has it?" : "The site does not have it?", [h("p", {}, meaning), field("What you saw", seen, "Optional. It is kept in the ledger.")], {
    verb: "Resolve",
    async action() {
      await post(path`/effects/${entry.id}`, { happened, note: seen.value });
      toast("Resolved");
      refresh();
    },
  });
}

/** @param {any} effect */
function effectCard({ entry, recipe, summary, account }) {
  const about = facts([
    ["Step", entry.intent || entry.step_id],
    ["Inputs", summary],
    ["Item", entry.item],
    ["Account", account],
    ["Sent", [ago(entry.sent_at), " · ", h("a", { href: `#${path`/runs/${entry.run_id}`}` }, "see the run")]],
    ["What is known", sentence(entry.evidence)],
    ["Where to look", entry.reference],
  ]);
  const answers = [button("It happened", () => askToResolve(entry, true)), button("It did not happen", () => askToResolve(entry, false))];
  const advice = h("p", {}, "This write may or may not have reached the site. Look there, then say which. Until you do, the same inputs will not run.");
  return card(`${recipe}: did this happen?`, div("padded stack", advice, about, div("row", answers)), badge("unknown"));
}

/** @param {any} proposal */
function proposalCard(proposal) {
  /** @param {boolean} accept */
  async function decide(accept) {
    await post(path`/recipes/${proposal.name}/proposal`, { accept, revision: proposal.revision });
    toast(accept ? "The heal is now the current version" : "The proposal was dropped");
    refresh();
  }
  const answers = [button([icon("check"), "Accept the heal"], () => decide(true), { class: "primary" }), button("Drop it", () => decide(false))];
  const body = div("padded stack", h("p", {}, sentence(proposal.reason)), sideBySide(proposal), div("row", answers));
  return card(`${proposal.name}: a heal is proposed`, body, h("span", { class: "badge info" }, "Proposal"));
}

export async function attentionScreen() {
  const { effects, proposals } = await get("/attention");
  const cards = [...effects.map(effectCard), ...proposals.map(proposalCard)];
  const none = div("card", empty("check", "Nothing to resolve", "A write whose outcome is unknown, or a repair that needs your approval, would wait here."));
  return div("stack", heading("To resolve", { about: "What only you can decide." }), cards.length ? cards : none);
}
