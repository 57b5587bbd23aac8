"""A site may fetch a form, a search's results or a file by POST. Such a request shows no sign of having stored."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.demonstrated_call import DemonstratedCall, acts, name_of, searches
from cdp_replay.text import lexicon, wording

_OPENS_FORM = lexicon.Phrases("control.opens_form")
_EXPORTS = lexicon.Phrases("control.exports")
_STORES = lexicon.Phrases("control.stores")
_ENTRIES = (ev.Text, ev.Choose, ev.Toggle, ev.Files)
_NEAR = 8
"""How many gestures before and after a request are looked at."""


def fetches_a_result(call: DemonstratedCall) -> bool:
    """A file for a button that says only "Export", or a page for one that searches."""
    if not _is_plain(call) or says_it_stores(call):
        return False
    if call.interaction.all(ev.Downloaded):
        return _EXPORTS.is_all_of(_label_of(call.gesture))
    return call.sent.type == "document" and searches(call.gesture)


def fetches_a_form(call: DemonstratedCall, interactions: Sequence[Interaction]) -> bool:
    """It had nothing new to store, and the person went on to fill in what its answer drew."""
    gesture, sent = call.gesture, call.sent
    if not (isinstance(gesture, ev.Clicked) and gesture.target and _is_plain(call)):
        return False
    # A link with an address of its own is a place, which a script loads in place of the browser.
    is_a_place = gesture.target.role in ("link", "tab") and "/" in gesture.target.href
    is_bare = not (call.values or sent.has_id or sent.has_token or sent.shape)
    if not (says_it_opens(call) or (is_a_place and is_bare)):
        return False
    at = interactions.index(call.interaction)
    unsent = takewhile(lambda each: not each.all(ev.Sent), reversed(interactions[max(at - _NEAR, 0) : at]))
    if any(isinstance(each.gesture, _ENTRIES) for each in unsent):
        return False
    later = [each.gesture for each in interactions[at + 1 : at + 1 + _NEAR]]
    entry = next((each for each in later if isinstance(each, _ENTRIES)), None)
    first = next((each for each in later if acts(each) or each is entry), None)
    is_drawn_by_it = first is not None and first.drawn >= gesture.at
    return is_drawn_by_it and (first is entry or (isinstance(entry, ev.Files) and first is later[0]))


def says_it_opens(call: DemonstratedCall) -> bool:
    return _OPENS_FORM.is_all_of(_label_of(call.gesture))


def says_it_stores(call: DemonstratedCall) -> bool:
    return _STORES.found_in(name_of(call.gesture))


def _is_plain(call: DemonstratedCall) -> bool:
    sent, writes = call.sent, call.interaction.writes
    if sent.method != "POST" or sent.status != 200 or sent.ids or not (writes and writes[0] is sent):
        return False
    is_announced = any(each.place == "success" for each in call.interaction.all(ev.Appeared)) or call.is_told_of
    return not (is_announced or call.is_named_as_a_write or wording.is_destructive(name_of(call.gesture)))


def _label_of(gesture: ev.Gesture) -> str:
    """An icon's text often repeats the word beside it."""
    return " ".join(dict.fromkeys(name_of(gesture).split()))
