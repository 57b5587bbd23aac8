"""Whether a value that a person enters may be a secret, though its field does not say so."""

from __future__ import annotations

import re

from cdp_replay.sensitive import forms, labels
from cdp_replay.sensitive.shown import secrets_in_text

_SHORTEST_KEY = 12


def secrets_within(value: str) -> list[str]:
    """The parts of a longer value that are secrets, as the password of a URL is, or a key in a note."""
    return [word for word, is_certain in secrets_in_text(value).items() if is_certain and word != value.strip()]


def may_be_secret(value: str, *names: str) -> bool:
    """`names` are the field's. One that calls a generated value an id lets it be kept; an unknown one does not."""
    value = value.strip()
    said = next(filter(None, map(labels.last_said, names)), "")
    if forms.issued_keys(value) or secrets_within(value):
        return True
    # An Indian postcode is a "PIN code" too, and has six digits.
    if re.fullmatch(r"\d{4,5}|\d{7,8}", value) and any(re.search(r"\bpin ?code", labels.words_of(n)) for n in names):
        return True
    if said == "key" and len(value) >= 16 and forms.is_no_word(value) and re.search(r"\d[A-Za-z]", value):
        return True
    return said != "id" and forms.looks_generated(value, _SHORTEST_KEY)


def may_become_secret(value: str) -> bool:
    """Nobody can tell a card number, a key or a URL's password by its first characters."""
    last = value.rpartition(" ")[2]
    is_mixed = len(last) >= 5 and re.search(r"[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]|[a-z]_|://.*[:=]", last)
    return bool(is_mixed or re.fullmatch(r"[2-6](?:[ -]?\d){5,}[ -]?", value))
