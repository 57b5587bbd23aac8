"""Notes which fields of a write hold what the person gave. The write's values themselves are never kept."""

from __future__ import annotations

import base64
import itertools

from cdp_replay.browser.exchange import Exchange
from cdp_replay.cdp.domains import network
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.sent_fields import given_in
from cdp_replay.effects import sent_values
from cdp_replay.effects.calls import can_write
from cdp_replay.effects.request_fields import fields_of
from cdp_replay.recorder.recording_state import RecordingState

_RECENT_EVENTS = 2000
_MOST_VALUES = 60
_MOST_CARRIERS = 200


class CarriedValues:
    def __init__(self, state: RecordingState) -> None:
        self._state = state

    def note(self, sent: ev.Sent, source: Exchange | str) -> None:
        """`source` is the request, or a socket message's text."""
        if isinstance(source, str):
            self._look_in(sent, sent.url, source)
        elif sent.type == "document" or can_write(sent.method, sent.operation):
            self._look_in(sent, source.url, source.body)
            if source.body is None and source.method != "GET":  # The browser reports a large body only if asked.
                asked = source.session.send(network.get_request_post_data(request_id=source.id))
                asked.then(lambda answer: self._look_in(sent, "", _text_of(answer)))

    def _look_in(self, sent: ev.Sent, url: str, body: str | None) -> None:
        if not (body or "?" in url) or not (given := self._given()):
            return
        found = itertools.islice(sent_values.carriers(fields_of(url, body), given), _MOST_CARRIERS)
        for number, carrier in enumerate(found):
            (gesture, nth), form = given[carrier.spellings], carrier.form
            carried = ev.Carried(
                id=f"{sent.id}{'.' if url else ':'}{number}", at=sent.at, tab=sent.tab, sent=sent.id, gesture=gesture,
                nth=nth, field=form.field, times=form.times, within=form.within, exact=carrier.is_exact,
                by_code=carrier.by_code,
            )  # fmt: skip
            self._state.add(carried)

    def _given(self) -> dict[tuple[str, ...], tuple[str, int]]:
        """The spellings of each recent value, with the gesture that last gave it and its place among that one's."""
        given: dict[tuple[str, ...], tuple[str, int]] = {}
        for event in itertools.islice(reversed(self._state.journal.raw.values()), _RECENT_EVENTS):
            if isinstance(event, ev.Gesture) and len(given) < _MOST_VALUES:
                for nth, spellings in enumerate(given_in(event)):
                    given.setdefault(spellings, (event.id, nth))
        return given


def _text_of(answer: network.GetRequestPostDataResult) -> str:
    body = answer["postData"]
    return base64.b64decode(body).decode(errors="replace") if answer["base64Encoded"] else body
