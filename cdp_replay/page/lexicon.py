"""The part of the lexicon that the page scripts use. Every document gets it, so it holds no more than that."""

from __future__ import annotations

import json

from cdp_replay.browser.injection import NAMESPACE
from cdp_replay.text import currencies, lexicon

_USED = {
    "calendar": ("back", "closed_day", "forth", "no_pager", "yearly"),
    "challenge": ("asks_for_passkey", "frame_title", "not_a_robot", "passkey", "solve_captcha"),
    "control": ("sign_in",),
    "label": ("changing_column",),
    "markup": ("advert", "alternating", "busy", "card", "generated", "layout_row", "list", "not_busy", "state"),
    "message": ("loading", "sending", "session_over"),
    "price": ("due", "free", "names_an_amount", "subtotal", "total"),
    "request": ("hidden_state", "private", "tokens"),
    "status": ("label", "label_or_region"),
}


def lists() -> dict[str, str]:
    names = (f"{topic}.{name}" for topic, names in _USED.items() for name in names)
    return {name: lexicon.pattern(name) for name in names} | {"currency.marks": currencies.ANY_MARK}


def source() -> str:
    return f"{NAMESPACE}.lists = {json.dumps(lists(), ensure_ascii=False)};"
