"""Whether a commit makes a new record, or edits or deletes one, as far as its demonstration tells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recipe import addresses
from cdp_replay.recipe.steps import Step
from cdp_replay.text import lexicon, wording

RecordChange = Literal["creates", "edits", "cannot tell"]

_EDITS = lexicon.Phrases("request.edits")


def deletes_record(step: Step) -> bool:
    return step.destructive and wording.deletes(step.intent)


def record_change(step: Step, page: str, writes: Sequence[ev.Sent], gestures: Sequence[ev.Event]) -> RecordChange:
    """`gestures` are those on the commit's form, whose address is `page`."""
    if any(sent.status == 201 for sent in writes):
        return "creates"
    entered = [each for each in gestures if isinstance(each, ev.Text | ev.Choose)]
    if writes and all(_updates(sent, page) for sent in writes):
        return "edits"
    writes_over = any(isinstance(each, ev.Text) and any(map(str.isalpha, each.before)) for each in entered)
    requests = step.verify.requests if step.verify else ()
    written = (shown.url for shown in requests if shown.method != "GET" and not (shown.optional or shown.incidental))
    has_id = any("{" in address for address in (step.page, *written)) or any(map(str.isdigit, page.partition("?")[2]))
    opened_a_record = any(isinstance(each, ev.Clicked) and each.target and each.target.record for each in gestures)
    may_edit = writes_over or has_id or opened_a_record or any(sent.method in ("PUT", "PATCH") for sent in writes)
    return "creates" if entered and not may_edit else "cannot tell"


def _updates(sent: ev.Sent, page: str) -> bool:
    written, shown = addresses.segments_of(sent.url), addresses.segments_of(page)
    answered = [text for path, text in sent.ids.items() if path.count(".") <= 1 and re.search(r"\bid$", path)]
    answered += filter(addresses.looks_like_id, addresses.segments_of(sent.redirect))
    if sent.status == 201 or not {*answered} <= {*written, *shown}:
        return False
    if sent.method == "PATCH":
        return True
    if sent.method == "PUT":
        # A page can make up the id of a new record, but not a number in the server's series.
        return all(part.isdigit() or part in shown for part in written if addresses.looks_like_id(part))
    if sent.operation:
        return _names_an_edit(sent.operation.rpartition(" ")[2])
    # A form at /customers/7/edit posts to itself or to /customers/7.
    is_of_the_page = written == shown[: len(written)] and len(shown) - len(written) <= 1
    return any(map(_names_an_edit, written[-1:] + shown[-1:] * is_of_the_page))


def _names_an_edit(name: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+", name)
    return bool(words) and _EDITS.is_all_of(words[0])
