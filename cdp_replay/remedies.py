"""How a message names the next step, in the words of whoever called us.

The same remedy is an argument in Python, a flag in the command and a control in the panel. The library names it by
a code, as in `f"Go on with {Remedy.RESUME}."`, and each entry point supplies its own words with `worded`. Format a
remedy when the message is made, never at import.
"""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Iterator, Mapping
from contextvars import ContextVar


@enum.unique
class Remedy(enum.Enum):
    """Each value is the wording for a Python program, and shows how the phrase fits into a sentence."""

    # Options of a run.
    ACCOUNT = "`account`"
    AGAIN = "`again=True`"
    BASE_URL = "`base_url`"
    BROWSER_ARGS = "`browser_args`"
    BUNDLE_STATE = "`bundle_state=True`"
    ENV_FILE = "`env_file`"
    HAR = "`har`"
    HEADED = "`headless=False`"
    KEY = "`key`"
    MAX_TOTAL = "`max_total`"
    ON_FAILURE = "`on_failure`"
    PARAMS = "`params`"
    PROPOSE_HEALS = '`heal="propose"`'
    PROXY = "`proxy`"
    RESUME = "`resume=True`"
    SAVE_STATE = "`save_state`"
    SECRET_COMMAND = "`secret_commands`"
    STORAGE_STATE = "`storage_state`"
    TABLE = "`cdp-replay replay --table`"
    YES = "`yes=True`"

    # Options of a batch.
    COLUMN = "`columns={{{name!r}: {heading!r}}}`"
    DATE_ORDER = "`date_order`"
    DECIMAL = "`decimal`"
    ENCODING = "`encoding`"
    GROUP_BY = "`group_by`"
    HIDDEN_ROWS = "`hidden_rows`"
    SHEET = "`sheet`"
    TASK_QUEUE = "`task_queue`"
    TEMPORAL = "`temporal`"
    TRUST_FORMULAS = "`trust_formulas=True`"
    USE_DEFAULTS = "`use_defaults=True`"

    # Things to do. Where Python has no way of its own, the wording names the command that has.
    BE_ASKED = "Give a `confirm` callback, pass `yes=True`"
    GIVE_PARAM = "give `params` a value for {name!r}"
    HEAL_BY_HAND = "replay with `headless=False` and do the step yourself"
    IMPORT = "with `cdp-replay import`"
    LIST_EFFECTS = "`cdp-replay effects`"
    MAKE_PARAM = "with `cdp-replay param`"
    REVIEW_HEAL = "with `cdp-replay heal {path} --review`"
    ROLL_BACK = "`cdp-replay rollback`"
    SETTLE_EFFECT = "with `cdp-replay effects`"

    def __call__(self, **details: object) -> str:
        return _wording.get().get(self, self.value).format(**details)

    def __str__(self) -> str:
        return self()


_wording: ContextVar[Mapping[Remedy, str]] = ContextVar("wording", default={})  # noqa: B039


@contextlib.contextmanager
def worded(wording: Mapping[Remedy, str]) -> Iterator[None]:
    """Use these words in this block, and in the tasks and threads that it starts."""
    token = _wording.set({**_wording.get(), **wording})
    try:
        yield
    finally:
        _wording.reset(token)
