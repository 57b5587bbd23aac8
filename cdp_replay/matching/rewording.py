"""Whether a control that now says something else still means the same."""

from __future__ import annotations

import re
from typing import Literal

from cdp_replay.matching.words import numbers_in, plain, steady, vocabulary, words

Change = Literal["none", "count", "filler", "detail", "wording", "number", "meaning", "unrelated"]
"""From harmless to disqualifying: `Inbox (7)`, `Save changes`, `Save profile`, `Men's fashion` for `Men's clothing`,
`Invoice 1441`, `Save and delete`, and no word in common."""

FILLER = vocabulary("a an the my your our this it now please here change us me required optional 立即")
_QUALIFIERS = vocabulary(
    "all every everything everyone not no never don't without except only later draft copy another other new old "
    "current test template as again confirm repeat retype first last middle billing shipping start end min max "
    "minimum maximum previous next plus pro premium permanently forever anyway exit close continue "
    "delete remove erase destroy discard cancel void revoke reject decline reset clear disable deactivate undo stop "
    "pay buy purchase order charge upgrade subscribe unsubscribe publish send share transfer archive "
    "nicht alle löschen tout pas supprimer todo eliminar 不 删 全 消"
)
_TELLING_FILLER = re.compile(r"^change\b|(?<= )a$|(?:(?<= to )|(?<= for )|(?<= with ))(?:me|us|it)\b")
_JOINS = re.compile(r" (?:and|&|\+|then|und|et|y) |并")
_SYNONYMS = [
    (re.compile(rf"\b(?:{others})\b"), word)
    for word, others in {
        "signin": "sign ?-?in|log ?-?in|log ?on",
        "signout": "sign ?-?out|log ?-?out|log ?off",
        "signup": "sign ?-?up|register",
        "email": "e-?mail(?: address)?",
        "phone": "(?:tele)?phone(?: number)?",
        "postcode": "(?:zip|postal|post) ?code|zip",
        "last name": "surname|family name",
        "first name": "given name|forename",
        "username": "user name",
        "cart": "basket|(?:shopping )?bag",
        "add": "add (?:a )?new",
        "create": "create (?:a )?new",
        "search": "find",
    }.items()
]


def canonical(text: str) -> str:
    """`steady`, with one word for each set of synonyms."""
    text = steady(text)
    for pattern, word in _SYNONYMS:
        text = pattern.sub(word, text)
    return text


def change_between(old: str, new: str, *, context: frozenset[str] = frozenset()) -> Change:
    """How `new` differs from `old`. Words from `context` only repeat what the page says, so they add no meaning."""
    if plain(old) == plain(new):
        return "none"
    if steady(old) and steady(old) == steady(new):
        return "count"
    before, after = canonical(old), canonical(new)
    was, now = vocabulary(before) - {"and"}, vocabulary(after) - {"and"}
    if not (was & now) - FILLER and not (was and was == now):
        return "unrelated"
    if numbers_in(before) != numbers_in(after) or _signs(before) != _signs(after):
        return "number"
    differing = was ^ now
    if differing & _QUALIFIERS or _reversed(words(before), words(after)) or _replaces_a_small_word(before, after):
        return "meaning"
    if not differing - FILLER - (context if was <= now else frozenset()):
        return "filler"
    keeps_its_head = next((word for word in words(before) if word not in FILLER), "") in now
    return "detail" if was - FILLER <= now or (now - FILLER <= was and keeps_its_head) else "wording"


def _signs(text: str) -> list[str]:
    """What changes a number's or a name's meaning without being a word: `-5`, `5%`, `$5`, `C++`."""
    return re.findall(r"[-+−$€£¥<>](?=\d)|(?<=\w)[%+#]+", text)


def _replaces_a_small_word(before: str, after: str) -> bool:
    """Filler in a place where it carries the meaning has given way to another word: `Plan A` is not `Plan B`."""
    for first, second in ((before, after), (after, before)):
        telling = {word for found in _TELLING_FILLER.findall(first) for word in words(found)}
        if telling - vocabulary(second) and vocabulary(second) - vocabulary(first) - FILLER:
            return True
    return False


def joins_another_action(old: str, new: str) -> bool:
    """`Save and submit` does more than `Save`, whatever the second verb is."""
    return len(_JOINS.findall(plain(old))) != len(_JOINS.findall(plain(new)))


def _reversed(before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    """`CSV to PDF` is not `PDF to CSV`."""
    return "to" in before and before != after and sorted(before) == sorted(after)
