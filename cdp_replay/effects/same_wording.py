"""Whether a line says what the demonstrated one said. What may differ is listed, so any other word makes it another.

They are this run's inputs, numbers, ids, dates, addresses, quoted text, the record's name, and the endings of words
beside a count. The first count may not fall to zero, and a later one may not rise from zero, as in "2 added, 1 failed".
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Sequence

from attrs import frozen

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.templates import BRACED
from cdp_replay.text import lexicon
from cdp_replay.text.writing_systems import UNSPACED

_VALUE, _NUMBER = "\0", "\1"
_LETTER = rf"(?:[^\W{UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])"
_A_LETTER = lazy_regex(_LETTER)
_OPEN = lazy_regex(rf"{BRACED}|\*")
_QUOTED = lazy_regex(r"""[“„«「『"][^“”„«»「」『』"]*[”“»」』"]|(?<!\w)['‘][^'‘’]*['’](?!\w)""")
_ADDRESS = lazy_regex(r"(?<![!-~])[!-~]+(?:@[!-~]+|\.[A-Za-z]{2,4}\b|://[!-~]*)")
_WITH_DIGIT = lazy_regex(rf"(?:(?<!{_LETTER}|[-/#])(?:{_LETTER}|[-/#])*)?\d(?:{_LETTER}|[-/#]|[.,:](?=\d))*")
_COUNT = lazy_regex(
    rf"(?<![^\s(：{UNSPACED}])(\d+)(?: [^\W\d]+|[{UNSPACED}])"
    r"|(?:(?<![^\W\d])|(?<=\d\w))[^\W\d]+ ?[:：] ?(\d+)(?!\w|[.,:/-]\d)"
)
"""With the word that says what is counted."""
_TOKEN = lazy_regex(rf"[\0\1]|{_LETTER}+|[{UNSPACED}\u2600-\u27bf]")
_INFLECTED = lazy_regex("[a-z\u0370-\u04ff]+")
_AGREEING = lexicon.words("message.agreeing")
_UNITS = lexicon.Phrases("message.units")
_REMAINING = lexicon.Phrases("message.remaining")
_CLAUSE_END = lazy_regex(r"[.,;!()。，、–—]")
_LONGEST_ENDING = 3


@frozen(kw_only=True)
class Particulars:
    """What this run may put into a confirmation."""

    values: Collection[str] = ()
    """The inputs and created ids, of this run and of the demonstration."""
    names: Collection[str] = ()
    """What the page showed before the input."""
    record: str = ""
    """The name of the record whose control was pressed."""
    date_words: Collection[str] = ()


def says_the_same(template: str, line: str, particulars: Particulars) -> bool:
    """The whole line counts, since "saved" is also in "not saved"."""
    was, now = _tokens(_OPEN.sub(_VALUE, template), particulars), _tokens(line, particulars)
    if [*map(lexicon.fold, _words(was))] == [*map(lexicon.fold, _words(now))]:
        return True
    matcher = difflib.SequenceMatcher(None, [*map(lexicon.fold, was)], [*map(lexicon.fold, now)], autojunk=False)
    has_count = _NUMBER in now or (_VALUE in now and any(value.isdigit() for value in particulars.values))
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    for _, start, end, first, last in changes:
        old, new = _words(was[start:end]), _words(now[first:last])
        if len(old) == len(new) and all(
            _is_variant(*pair, has_count, particulars) for pair in zip(old, new, strict=True)
        ):
            continue
        is_slot = not old and _VALUE in was[max(start - 1, 0) : end + 1] and _NUMBER not in now[first:last]
        keeps_words = len(old) < len(_words(was))
        if not (keeps_words and _is_a_name(old, new, particulars, is_slot=is_slot, begins_line=not first)):
            return False
    return True


def confirms(template: str, line: str, particulars: Particulars) -> bool:
    is_off = counts_nothing(template, line, particulars.values) or _counts_exceptions(template, line)
    return says_the_same(template, line, particulars) and not is_off


def _counts_exceptions(template: str, line: str) -> bool:
    """Whether a later count has risen from zero, as in "2 added, 1 failed"."""
    shown, said = (
        [
            found[1] or found[2]
            for found in _COUNT.finditer(_QUOTED.sub(_VALUE, text))
            if not _counts_what_is_left(found)
        ]
        for text in (_OPEN.sub("1", template), line)
    )
    return len(shown) == len(said) and any(was == "0" != now for was, now in zip(shown[1:], said[1:], strict=True))


def counts_nothing(template: str, line: str, values: Collection[str]) -> bool:
    """Whether its first count has fallen to zero, as in "0 rows added". Later ones tell what was skipped or is left."""
    first = _COUNT.search(_QUOTED.sub(_VALUE, without_values(line, values)))
    if first is None or (first[1] or first[2]) != "0" or _counts_what_is_left(first):
        return False
    was_asked_for = "{{" in template and "0" in values
    return not (was_asked_for or first[0] in zero_counts(template))


def _counts_what_is_left(count: re.Match[str]) -> bool:
    """As in "Deleted. 0 drafts remaining". The word must be in the count's own clause."""
    before, after = count.string[: count.start()], count.string[count.start() :]
    return _REMAINING.found_in(f"{_CLAUSE_END.split(before)[-1]} {_CLAUSE_END.split(after)[0]}")


def zero_counts(text: str) -> list[str]:
    return [found[0] for found in _COUNT.finditer(text) if (found[1] or found[2]) == "0"]


def has_own_words(template: str) -> bool:
    return len("".join(_words(_tokens(_OPEN.sub(_VALUE, template), Particulars())))) > 1


def without_values(line: str, values: Collection[str]) -> str:
    """A value of one or two letters is too likely to be a word of the line's own."""
    for value in sorted({" ".join(value.split()) for value in values}, key=len, reverse=True):
        if len(value) > 2 and not value.isdigit() and value.lower() in line.lower():
            line = re.sub(re.escape(value), _blank_if_whole, line, flags=re.IGNORECASE)
    return line


def _blank_if_whole(found: re.Match[str]) -> str:
    """Not by look-arounds, as a pattern with `_LETTER` in it takes milliseconds to compile, for each value."""
    neighbours = found.string[max(found.start() - 1, 0) : found.start()] + found.string[found.end() : found.end() + 1]
    return found[0] if _A_LETTER.search(neighbours) else _VALUE


def _tokens(text: str, particulars: Particulars) -> list[str]:
    text = without_values(text, particulars.values)
    if re.search(r"\w", _QUOTED.sub("", text)):
        text = _QUOTED.sub(_VALUE, text)
    text = _WITH_DIGIT.sub(_NUMBER, _ADDRESS.sub(_VALUE, text))
    dates = {*lexicon.keys_by_word("months"), *(lexicon.fold(word).strip(".") for word in particulars.date_words)}
    tokens = _TOKEN.findall(text)

    def is_of_a_date(at: int) -> bool:
        return lexicon.fold(tokens[at]) in dates and not {_NUMBER, _VALUE}.isdisjoint(tokens[max(at - 2, 0) : at + 3])

    return [_NUMBER if is_of_a_date(at) else token for at, token in enumerate(tokens)]


def _words(tokens: Sequence[str]) -> list[str]:
    return [token for token in tokens if token not in (_VALUE, _NUMBER)]


def _is_variant(old: str, new: str, has_count: bool, particulars: Particulars) -> bool:
    """A short input, the other half of the day, or a word or unit that goes with another count."""
    pair = {lexicon.fold(old), lexicon.fold(new)}
    if len(pair) == 1 or pair == {"am", "pm"} or {old, new} <= {*particulars.values}:
        return True
    stem = next((at for at, letters in enumerate(zip(*pair, strict=False)) if len({*letters}) > 1), min(map(len, pair)))
    endings = [len(word) - stem for word in pair]
    # An ending that negates, as in Turkish or Japanese, is longer or in another script.
    is_inflected = stem > 2 and max(endings) <= _LONGEST_ENDING and all(map(_INFLECTED.fullmatch, pair))
    return has_count and (is_inflected or pair <= {*_AGREEING} or all(map(_UNITS.is_all_of, pair)))


def _is_a_name(old: list[str], new: list[str], particulars: Particulars, *, is_slot: bool, begins_line: bool) -> bool:
    """A site writes out the customer whose number or first letters were typed."""
    name = " ".join(new)
    if not new or not all(word[0].isupper() for word in old):
        return False
    if (old or is_slot) and name == " ".join(_words(_tokens(particulars.record, particulars))):
        return True
    if not all(word[0].isupper() for word in new):
        return False
    if is_slot:
        return len(new) > 1 or not (begins_line or (name.isupper() and len(name) < 6))
    return len(old) > 1 and len(new) > 1 and any(name in shown for shown in particulars.names)
