"""What a control's words say that it does, in the major languages."""

from __future__ import annotations

import re

from cdp_replay.text import lexicon, money
from cdp_replay.text.lexicon import Phrases, fold

_MAX_CHARACTERS = 400
_PAYS = Phrases("control.pays")
_REFUNDS = Phrases("control.refunds")
_DELETES = Phrases("control.deletes")
_CANCELS = Phrases("control.cancels")
_HARMLESS = Phrases("control.harmless")
_SIGN_IN = Phrases("control.sign_in")
_SIGN_OUT = Phrases("control.sign_out")
_REMEMBERS = Phrases("control.remembers")
_SECOND_FACTOR = Phrases("control.second_factor")
_IRREVERSIBLE = Phrases("message.irreversible")
_CONFIRMS = Phrases("message.confirms")


def is_destructive(name: str, *, method: str = "", confirm_message: str = "", card_fields: bool = False) -> bool:
    """Whether a commit pays, orders, cancels or deletes: by its control's name, its request, its dialog or its form."""
    if method.upper() == "DELETE" or card_fields or moves_money(name) or deletes(name):
        return True
    if _CANCELS.found_in(_HARMLESS.removed_from(name)):
        return True
    # "OK to go on, Cancel to stay" names the dialog's buttons, not what is at stake.
    message = re.sub(rf"(?i)\b{lexicon.pattern('message.names_cancel_button')}\b", "", confirm_message)
    return bool(message) and (is_destructive(message) or _IRREVERSIBLE.found_in(message))


def moves_money(name: str) -> bool:
    """Whether a control pays, orders or refunds, by its verb or by the amount in its name."""
    words = _HARMLESS.removed_from(name)
    if _PAYS.found_in(words) or _REFUNDS.found_in(words):
        return True
    return words == fold(name) and bool(money.amounts_in(name[:_MAX_CHARACTERS]))


def deletes(name: str) -> bool:
    return _DELETES.found_in(_HARMLESS.removed_from(name))


def is_refund(text: str) -> bool:
    return _REFUNDS.found_in(text)


def is_sign_in(text: str) -> bool:
    return _SIGN_IN.found_in(text)


def says_only_sign_in(text: str) -> bool:
    return _SIGN_IN.is_all_of(text)


def is_sign_in_path(path: str) -> bool:
    return re.search(lexicon.pattern("request.sign_in"), path, re.IGNORECASE) is not None


def is_sign_out(text: str) -> bool:
    return _SIGN_OUT.found_in(text)


def is_about_remembering(text: str) -> bool:
    """As "Trust this device" and "Stay signed in?" are."""
    return _REMEMBERS.found_in(text)


def chooses_a_second_factor(name: str) -> bool:
    return _SECOND_FACTOR.found_in(name)


def asks_to_confirm(text: str) -> bool:
    """Whether a heading, a message or a button is that of an "are you sure?" step."""
    return _CONFIRMS.found_in(text)
