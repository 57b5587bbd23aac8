"""What is kept of a field that the person left as it came, and whether it still holds that.

Only what names someone or something is kept. Dates, counters, amounts and tokens change by themselves.
"""

from __future__ import annotations

import hashlib
import re

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive import forms, labels
from cdp_replay.text import dates, money, sameness

_ACCOUNT_OR_EMAIL = lazy_regex(r"[A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}|[^\s@]+@[^\s@]+")
_COUNT = lazy_regex(r"\(\d+\)")
_DIGEST = "digest "


def kept_of(label: str, name: str, value: str, *, is_choice: bool) -> str:
    """A choice as it reads, and of text only a digest, as that is someone's data. Empty if nothing is to be kept."""
    if labels.secrecy_by_name(label, name) or labels.is_sensitive(label) or labels.is_sensitive(name):
        return ""
    if not (gist := _gist(value, is_choice=is_choice)):
        return ""
    return gist if is_choice else _DIGEST + hashlib.sha256(sameness.essence(gist).encode()).hexdigest()[:6]


def is_as_kept(kept: str, value: str, *, is_choice: bool) -> bool:
    if kept.startswith(_DIGEST):
        return kept == kept_of("", "", value, is_choice=False)
    return sameness.essence(kept) == sameness.essence(_gist(value, is_choice=is_choice))


def _gist(value: str, *, is_choice: bool) -> str:
    if _ACCOUNT_OR_EMAIL.fullmatch(value):
        return value
    if dates.read_date(value) or any(map(forms.looks_generated, value.split())):
        return ""
    words = _COUNT.sub("", money.without_amounts(value)).split()
    plain = [word for word in words if not re.search(r"\d", word)]
    # An account in a list is told from the next by its digits.
    return " ".join(words if is_choice else plain) if re.search(r"[^\W\d_]{2}", " ".join(plain)) else ""
