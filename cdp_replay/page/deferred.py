"""Has a page send at once what a gesture would put off until its tab closes, so that it can be seen and held."""

from __future__ import annotations

import functools
import json

from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import page
from cdp_replay.page.scripts import FOLDER


def send_at_once(session: CDPSession, *, is_dry_run: bool = False) -> None:
    """In the documents to come. The script is in no group, as those are for our own world."""
    session.send(page.add_script_to_evaluate_on_new_document(source=f"({_function()}\n)({json.dumps(is_dry_run)})"))


@functools.cache
def _function() -> str:
    return (FOLDER / "deferred.js").read_text(encoding="utf-8").rstrip().removesuffix(";")
