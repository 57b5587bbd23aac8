"""The panel's words for each remedy. One that has no control here keeps the command's."""

from __future__ import annotations

from cdp_replay.remedies import Remedy

LABELS = {
    Remedy.ACCOUNT: "Signed in as",
    Remedy.AGAIN: "Run even if these inputs have run before",
    Remedy.BASE_URL: "Run against another site",
    Remedy.HEADED: "Watch it in a browser window",
    Remedy.MAX_TOTAL: "Agree to any total up to",
    Remedy.RESUME: "Go on from where these inputs stopped",
    Remedy.DATE_ORDER: "Order of day and month",
    Remedy.DECIMAL: "Decimal mark",
    Remedy.ENCODING: "Encoding",
    Remedy.GROUP_BY: "Column that gathers a run's lines",
    Remedy.HIDDEN_ROWS: "Hidden rows",
    Remedy.SHEET: "Sheet",
    Remedy.TRUST_FORMULAS: "Take the stored results of uncalculated formulas",
    Remedy.USE_DEFAULTS: "Use the default where a parameter has no column",
}
"""The labels of the forms' fields."""

CONTROL_NAMES = {
    **{remedy: f"“{label}”" for remedy, label in LABELS.items()},
    Remedy.COLUMN: "“Column for {name}”",
    Remedy.PARAMS: "the form",
    Remedy.YES: "your permission",
    Remedy.BE_ASKED: "Replay and say yes when you are asked",
    Remedy.GIVE_PARAM: "fill in the field for {name!r}",
    Remedy.HEAL_BY_HAND: f"replay with “{LABELS[Remedy.HEADED]}” and do the step yourself",
    Remedy.IMPORT: "with Import, under Recipes",
    Remedy.LIST_EFFECTS: "“To resolve”",
    Remedy.MAKE_PARAM: "in the Steps tab",
    Remedy.REVIEW_HEAL: "under To resolve",
    Remedy.ROLL_BACK: "the Versions tab",
    Remedy.SETTLE_EFFECT: "under To resolve",
}
