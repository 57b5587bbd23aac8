"""Whether a control that now says something else still means the same."""

from __future__ import annotations

import re
from typing import Literal

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.words import listed_words, numbers_in, plain, stable_text, vocabulary, words
from cdp_replay.text import lexicon

Change = Literal["none", "count", "filler", "detail", "wording", "number", "meaning", "unrelated"]
"""From harmless to disqualifying: `Inbox (7)`, `Save changes`, `Save profile`, `Men's fashion` for `Men's clothing`,
`Invoice 1441`, `Save and delete`, and no word in common."""

FILLER = listed_words("rewording.filler")
_QUALIFIERS = listed_words("rewording.qualifiers")
_TELLING_FILLER = lazy_regex(lexicon.pattern("rewording.telling_filler"))
_JOINS = lazy_regex(lexicon.pattern("rewording.joins"))
_SYNONYMS = [(lazy_regex(rf"\b(?:{others})\b"), word) for word, others in lexicon.table("rewording.synonyms").items()]


def canonical(text: str) -> str:
    """`stable_text`, with one word for each set of synonyms."""
    text = stable_text(text)
    for pattern, word in _SYNONYMS:
        text = pattern.sub(word, text)
    return text


def change_between(old: str, new: str, *, context: frozenset[str] = frozenset()) -> Change:
    """How `new` differs from `old`. Words from `context` only repeat what the page says, so they add no meaning."""
    if plain(old) == plain(new) or _is_count_set_off(plain(old), plain(new)):
        return "none"
    if stable_text(old) and stable_text(old) == stable_text(new):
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


def _is_count_set_off(old: str, new: str) -> bool:
    """A number reads as `(7)` once it is drawn as a badge."""
    badge = re.fullmatch(r"(.+) \((\d[^()]*)\)", new)
    spellings = (badge[1] + badge[2], badge[2] + badge[1]) if badge else ()
    return any(old.replace(" ", "") == spelling.replace(" ", "") for spelling in spellings)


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
