"""The command's words for each remedy."""

from __future__ import annotations

from cdp_replay.remedies import Remedy

FLAG_NAMES = {
    Remedy.ACCOUNT: "--account",
    Remedy.AGAIN: "--again",
    Remedy.BASE_URL: "--base-url",
    Remedy.BROWSER_ARGS: "--browser-arg",
    Remedy.BUNDLE_STATE: "--bundle-state",
    Remedy.ENV_FILE: "--env-file",
    Remedy.HAR: "--har",
    Remedy.HEADED: "--headed",
    Remedy.KEY: "--key",
    Remedy.MAX_TOTAL: "--max-total",
    Remedy.ON_FAILURE: "--on-failure",
    Remedy.PARAMS: "--param",
    Remedy.PROPOSE_HEALS: "--heal propose",
    Remedy.PROXY: "--proxy",
    Remedy.RESUME: "--resume",
    Remedy.SAVE_STATE: "--save-state",
    Remedy.SECRET_COMMAND: "--secret-command",
    Remedy.STORAGE_STATE: "--storage-state",
    Remedy.TABLE: "--table",
    Remedy.YES: "--yes",
    Remedy.COLUMN: '--column "{name}={heading}"',
    Remedy.DATE_ORDER: "--date-order",
    Remedy.DECIMAL: "--decimal",
    Remedy.ENCODING: "--encoding",
    Remedy.GROUP_BY: "--group-by",
    Remedy.HIDDEN_ROWS: "--hidden-rows",
    Remedy.SHEET: "--sheet",
    Remedy.TASK_QUEUE: "--task-queue",
    Remedy.TEMPORAL: "--temporal",
    Remedy.TRUST_FORMULAS: "--trust-formulas",
    Remedy.USE_DEFAULTS: "--use-defaults",
    Remedy.BE_ASKED: "Replay in a terminal to be asked, pass --yes",
    Remedy.GIVE_PARAM: "give --param {name}=VALUE",
    Remedy.HEAL_BY_HAND: "run `cdp-replay heal`",
}
