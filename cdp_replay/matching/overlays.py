"""Which control gets an overlay out of the way without agreeing to anything."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.words import code_words, plain

# Each is a whole name. One that merely contains such a word, as "Close account" does, is not a way out.
_COOKIES = r"(?: (?:all|optional|non-?essential|additional|unnecessary))?(?: cookies)?"
_NEEDED = r"(?:strictly )?(?:necessary|essential|required)"
_DECLINES_COOKIES = re.compile(
    rf"(?:reject|decline|deny|refuse){_COOKIES}(?: (?:and|&) close)?"
    rf"|(?:use )?(?:only {_NEEDED}(?: cookies)?|{_NEEDED}(?: cookies)? only)"
    r"|continue without (?:accepting|agreeing)|(?:i )?(?:do not|don't) (?:accept|agree|consent|allow)|disagree"
    r"|(?:alle )?ablehnen|nur notwendige(?: cookies)?|(?:tout )?refuser|continuer sans accepter"
    r"|rechazar(?: todo| todas)?"
    r"|rifiuta(?: tutto)?|(?:alles )?weigeren|(?:rejeitar|recusar)(?: tudo)?|(?:全部)?拒绝|拒否(?:する)?"
)
_PUTS_OFF = re.compile(
    r"no,? thank(?:s| you)|not (?:now|interested|today)|(?:maybe|remind me|ask me) later|later"
    r"|skip(?: for now| tour| this)?"
    r"|nein,? danke|später|non,? merci|plus tard|no,? gracias|ahora no|以后再说|稍后|後で"
)
_CLOSES = re.compile(
    r"(?:close|dismiss|hide)(?: (?:this |the )?(?:\w+ )?"
    r"(?:dialog|modal|banner|pop-?up|window|message|notice|notification|ad|overlay|tour))?"
    r"|[×✕✖✗╳x]|schliessen|fermer|cerrar|chiudi|sluiten|fechar|关闭|閉じる"
)
_ABOUT_CONSENT = re.compile(r"cookie|consent|privacy|tracking|notifications|newsletter|datenschutz|隐私")
_CLOSING_AGREES = re.compile(
    r"\b(?:by|if you) (?:clos|dismiss)\w*\b.*\b(?:agree|accept|consent|charge)"
    r"|\b(?:closing|dismissing|(?:click|press)\w* (?:on )?['\"]?(?:close|dismiss))\b"
    r"[^.!?]*\b(?:agree|accept|consent|charge)"
)


def dismiss_choice(controls: Iterable[Mapping[str, Any]]) -> int | None:
    """The reference of the control that declines or closes, among those of `describe.overlayControls`."""
    ranked = [
        (rank, control["ref"])
        for control in controls
        if (rank := _rank(Candidate.from_json(control), plain(control.get("says", "")))) is not None
    ]
    return min(ranked, key=lambda entry: entry[0])[1] if ranked else None


def _rank(control: Candidate, overlay_text: str) -> int | None:
    target = control.target
    label = plain(label_of(target)).rstrip(".!")
    # "Reject" on an invoice or an invitation is a decision, not a way out.
    if _DECLINES_COOKIES.fullmatch(label) and _ABOUT_CONSENT.search(
        f"{overlay_text} {label} {plain(' '.join(target.within))}"
    ):
        return 0
    if _PUTS_OFF.fullmatch(label):
        return 1
    marks = code_words(f"{target.classes} {target.id} {target.test_id}")
    closes = _CLOSES.fullmatch(label) or (
        not label and marks & {"close", "dismiss"} and not marks & {"accept", "agree"}
    )
    return 2 if closes and not _CLOSING_AGREES.search(overlay_text) else None
