"""Which step may send its write a second time, and whether the second asks for what the first did."""

from __future__ import annotations

import functools
import json
import re
from collections import Counter
from itertools import dropwhile
from urllib.parse import unquote_plus

from cdp_replay.effects.bodies import shows_refusal
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.effects.request_fields import named_values
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Click, Step, Type
from cdp_replay.text import lexicon

_RENEWED_NAME = lazy_regex(lexicon.pattern("request.tokens", "request.renewed"), re.IGNORECASE)
_TOKEN = lazy_regex(lexicon.pattern("request.tokens"), re.IGNORECASE)
_CLOCK = lazy_regex(r"1\d{12}|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.(?=\d*[1-9])\d+Z")
_unquoted = functools.lru_cache(maxsize=1)(unquote_plus)


def is_decisive(recipe: Recipe, step: Step) -> bool:
    """Whether it is the one click that may be tried again: the last, if it was shown to change the address."""
    checks = step.verify
    if not (isinstance(step, Click) and step.observed and checks and checks.url):
        return False
    if step.destructive or step.signs_in or step.dialogs or checks.opens_tab:
        return False
    last = next((other for other in reversed(recipe.steps) if other.is_gesture or isinstance(other, Type)), None)
    # No interception sees a WebSocket, so a second message could not be held back.
    return step is last and not any(shown.method == "WS" for shown in checks.requests)


def is_failed_try(recipe: Recipe, step: Step) -> bool:
    """Whether the demonstration's write was refused here, and a later step sends it again."""
    shown = demonstrated_writes(step)
    if not (shown and step.commit and all(shows_refusal(each.status, each.shape) for each in shown)):
        return False
    later = list(dropwhile(lambda other: other is not step, recipe.steps))[1:]
    again = {(each.method, each.url) for other in later if other.verify for each in other.verify.requests}
    return shown[0].method != "WS" and (shown[0].method, shown[0].url) in again


def carries(payload: str, value: str) -> bool:
    """Whether a request's body or query holds `value`, as it is or as a form or JSON spells it."""
    spellings = (value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1])
    return any(spelling in text for text in (payload, _unquoted(payload)) for spelling in spellings)


def asks_the_same(first_url: str, first_body: str | None, url: str, body: str | None) -> bool:
    """The same fields with the same values, apart from those that a page renews for each try."""
    return _fields(first_url, first_body) == _fields(url, body)


def content_of(url: str, body: str | None) -> frozenset[tuple[str, str]]:
    """Equal for two requests that differ only in a token or the time. Another id is another request."""
    fields = named_values(url, body)
    return frozenset((name, value) for name, value in fields if not (_TOKEN.search(name) or _CLOCK.fullmatch(value)))


def _fields(url: str, body: str | None) -> Counter[tuple[str, str]]:
    fields = named_values(url, body)
    return Counter(
        (name, value) for name, value in fields if not (_RENEWED_NAME.search(name) or _CLOCK.fullmatch(value))
    )
