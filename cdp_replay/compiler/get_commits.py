"""Tells a link or a form that does something by GET from one that only leads somewhere.

It commits if it has a token and is redirected, if it acts on a record and comes back, or if it says that it pays or
deletes and no later step does.
"""

from __future__ import annotations

import re

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.demonstrated_call import DemonstratedCall, acts, name_of
from cdp_replay.recipe import addresses
from cdp_replay.text import wording

_MOST_WORDS_OF_A_COMMAND = 3


def writes_by_get(interaction: Interaction, *, leads_to_commit: bool) -> bool:
    """`leads_to_commit` says that a later step pays or deletes, so a grave name may only have opened its page."""
    gesture = interaction.gesture
    if not acts(gesture) or interaction.all(ev.Downloaded) or wording.is_sign_in(name_of(gesture)):
        return False
    gets = (sent for sent in interaction.own(ev.Sent) if sent.method == "GET" and 0 < (sent.status or 0) < 400)
    is_grave = _commands_something_grave(gesture) and not leads_to_commit
    return any(_writes(DemonstratedCall(sent, interaction), is_grave=is_grave) for sent in gets)


def _writes(call: DemonstratedCall, *, is_grave: bool) -> bool:
    sent = call.sent
    if sent.type == "fetch":  # Some sites put their token in every request that a script makes.
        is_vouched_for = sent.has_token or is_grave or (call.names_its_record and call.is_told_of)
        return is_vouched_for and call.is_named_as_a_write and not call.is_by_timer and not _only_opens(call)
    if sent.type != "document" or sent.frame_id not in ("", call.gesture.frame_id):
        return False
    if sent.redirect and wording.is_sign_in_path("/".join(addresses.segments_of(sent.redirect))):
        return False
    if sent.used_up:
        comes_back = addresses.segments_of(sent.redirect) == addresses.segments_of(call.gesture.url)
        is_about_something = call.names_its_record or (sent.has_id and call.is_told_of) or call.is_named_as_a_write
        stays = addresses.origin_of(sent.redirect) == addresses.origin_of(sent.url)
        return is_grave or (sent.has_token and stays) or (comes_back and is_about_something)
    if sent.redirect:
        return False
    if sent.has_token and call.is_named_as_a_write and call.is_told_of:
        return True
    return is_grave and (sent.has_id or sent.has_token)


def _only_opens(call: DemonstratedCall) -> bool:
    """What it fetched was put in a dialog: a form, or a question."""
    return any(isinstance(event, ev.Changed) and event.place == "dialog" for event in call.sequels)


def _commands_something_grave(gesture: ev.Gesture) -> bool:
    """A price makes a button pay, but a link with one leads to a product. A long name is an article's title."""
    words = [word for word in name_of(gesture).split() if not re.search(r"\d", word)]
    return len(words) <= _MOST_WORDS_OF_A_COMMAND and wording.is_destructive(" ".join(words))
