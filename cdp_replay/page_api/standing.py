"""What a page is about when a recipe goes on in it, as far as that can be told.

The ledger knows such a run by the page's path. Its query, or what the program did in it, may name another record or
may mean nothing. So a run that differs from an earlier one only in those is neither sent nor taken for done.
"""

from __future__ import annotations

import hashlib
import json

import attrs

from cdp_replay.browser.page import Page
from cdp_replay.effects.secret_inputs import is_unguessable
from cdp_replay.evidence import credentials
from cdp_replay.evidence.redact import Redactor
from cdp_replay.player.job import Job
from cdp_replay.recipe.steps import Manual, Reload, Step

_DIGEST_DIGITS = 16


@attrs.frozen
class Standing:
    known_by: str
    """The page's address, or the one from which a replay with the same inputs has just brought it here."""
    digest: str
    """Of its whole address, and of the program's gestures and scripts in its document."""
    was_handled: bool


class StandingTracker:
    """Follows how a page comes to stand as it does."""

    def __init__(self, tab: Page, redactor: Redactor) -> None:
        self._tab, self._redactor = tab, redactor
        self._documents, self._gestures = 0, ""
        self._inputs: object = None
        self._began_at = self._ended_at = ""
        """All three are of the last replay."""
        self._is_left_alone = True
        """Since then."""

    def note(self, documents: int, call: str, step: Step) -> None:
        """A program's own call, which began when the tab had had so many documents."""
        if step.loads_page and not isinstance(step, Reload):
            self._inputs = None
        elif step.is_gesture or step.enters_value or isinstance(step, Manual):
            self._is_left_alone = False
            self._add(documents, [call, [getattr(step, name, None) for name in ("value", "values")]])

    def note_script(self, call: str, source: str, argument: object) -> None:
        """A program's own script is about to run. It may pick a record as well as a click can."""
        self._add(self._tab.main.documents, [call, source, repr(argument)])

    def begin_replay(self, job: Job) -> Standing:
        """A form that comes back at another address must not make a second try a new effect."""
        url = self._tab.url
        inputs = job.recipe.id, {name: value for name, value in job.values.items() if name not in job.secrets}
        if inputs != self._inputs or not (self._is_left_alone or url == self._ended_at):
            self._inputs, self._began_at = inputs, url
        gestures = self._gestures if self._documents == self._tab.main.documents else ""
        # A password in the address could be found again from the digest.
        address = credentials.in_url(job.redactor.text(url), lambda value: value * is_unguessable(value))
        return Standing(self._began_at, _digest(address, gestures), bool(gestures))

    def end_replay(self) -> None:
        self._ended_at, self._is_left_alone = self._tab.url, True

    def _add(self, documents: int, what: list[object]) -> None:
        before = self._gestures if documents == self._documents else ""
        self._documents, self._gestures = documents, _digest(before, self._redactor.value(what))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:_DIGEST_DIGITS]
