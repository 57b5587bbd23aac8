"""Which typed text is a secret.

A field says so by being a password field, by being drawn as dots, or by being marked for a card or a one-time code. So
do a label or a request's name for a secret, and four or more boxes of one character. UUIDs, IBANs, order numbers and
the text of a combobox that only says `autocomplete="new-password"` are ordinary.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from cdp_replay.compiler.recorded_events import Asked, Carried, Event, Sent, Text
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses
from cdp_replay.recipe.parts import Target
from cdp_replay.sensitive.entered import may_be_secret, secrets_within
from cdp_replay.sensitive.forms import is_card_number, issued_keys
from cdp_replay.sensitive.labels import Secrecy, ends_with_a_secret, last_said, listed, secrecy_by_name, words_of

_MOST_WORDS_OF_A_NAME = 4
_SHORTEST_PIN = 4
_DIGITS = lazy_regex(r"\d{4,8}")


def secrecy_of(text: Text) -> Secrecy:
    """By what the field declares, by what it is called, or by being a card number."""
    if text.secrecy:
        return text.secrecy
    if any(is_card_number(value) for value in (text.typed, text.after)):
        return "card"
    target = text.target
    if target is None or text.control == "native" or target.type in ("email", "search", "url"):
        return ""
    names = _names_of(text, target)
    if _DIGITS.fullmatch(text.after):  # An id can be about a secret in many ways, so it counts only for a PIN's form.
        names += (target.id, target.test_id)
    return secrecy_by_name(*names) or ("code" if text.boxed and not _is_called_an_id(names) else "")


def secrecy_by_destination(events: Sequence[Event], literal: Collection[str | int]) -> dict[str, Secrecy]:
    """By their ids, the texts that only the request gives away: by its name for them, or by asking to be let in."""
    by_id = {event.id: event for event in events}
    found: dict[str, Secrecy] = {}
    for carried in (event for event in events if isinstance(event, Carried) and event.exact):
        text, sent = by_id.get(carried.gesture), by_id.get(carried.sent)
        if not (isinstance(text, Text) and isinstance(sent, Sent)) or text.id in literal or text.element in literal:
            continue
        if len(text.after) < _SHORTEST_PIN or text.control != "field" or secrecy_of(text):
            continue
        name = carried.field.rpartition(".")[2]
        if secrecy := (secrecy_by_name(name) if ends_with_a_secret(name) else ""):
            found[text.id] = secrecy
        elif _is_the_proof(text, name, sent, events):
            found[text.id] = "code"
    return found


def _is_the_proof(text: Text, sent_as: str, sent: Sent, events: Sequence[Event]) -> bool:
    """A few digits that were the last thing typed before a sign-in. A customer's number comes before its password."""
    place = words_of("".join(addresses.segments_of(sent.url)[-1:]).partition(".")[0])
    if not (_DIGITS.fullmatch(text.after) and listed("proves").fullmatch(place)):
        return False
    if _is_called_an_id((*_names_of(text, text.target or Target()), sent_as)) or listed("person").fullmatch(sent_as):
        return False
    typed = [event for event in events if isinstance(event, Text) and event.at <= sent.at and event.url == text.url]
    return bool(typed) and typed[-1].element == text.element and not any(map(secrecy_of, typed))


def has_secret_form(text: Text) -> bool:
    """Whether this value may be a secret, whatever else its field is given."""
    target, value = text.target or Target(), text.after or text.typed
    if target.type == "search" or target.role in ("searchbox", "combobox"):
        # What is looked up is an id.
        return bool(issued_keys(value) or secrets_within(value))
    return text.control != "native" and may_be_secret(value, *_names_of(text, target))


def is_secret_answer(asked: Asked) -> bool:
    """A prompt's message is its field's label."""
    text = Text(id=asked.id, typed=asked.answer, target=Target(name=asked.message[:79]))
    return bool(secrecy_of(text)) or has_secret_form(text)


def _names_of(text: Text, target: Target) -> tuple[str, ...]:
    legends = [place for place in target.within[:1] if place.startswith("group: ")]
    group = legends if text.formatted or text.boxed or not target.name else []
    near = target.near if not target.name else ""
    return target.name, target.hint, target.field_name, near, *group


def _is_called_an_id(names: tuple[str, ...]) -> bool:
    """By a label such as "Booking reference". A sentence may speak of a phone number, and "Number 1" is one box."""
    short = (name for name in names if len(name.split()) <= _MOST_WORDS_OF_A_NAME and not re.search(r"\d", name))
    return any(last_said(name) == "id" for name in short)
