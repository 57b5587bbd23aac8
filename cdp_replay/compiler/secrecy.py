"""Which typed text is a secret."""

from __future__ import annotations

import re

from cdp_replay.compiler.recorded_events import Asked, Text
from cdp_replay.recipe.parts import Target
from cdp_replay.sensitive.entered import may_be_secret, secrets_within
from cdp_replay.sensitive.forms import is_card_number, issued_keys
from cdp_replay.sensitive.labels import Secrecy, last_said, secrecy_by_name

_MOST_WORDS_OF_A_NAME = 4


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
    return secrecy_by_name(*names) or ("code" if text.boxed and not _is_called_an_id(names) else "")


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
