"""The status words at any depth of a JSON answer. Only the demonstrated word is known to mean that all went well."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon

AS_SENT = "(as sent)"

_MOST_STATUSES = 6
_MOST_LEVELS = 8
_STATUS_KEY = lazy_regex(
    rf"(?i:(?:^|_){lexicon.pattern('answer.status_keys', 'answer.state_keys')})$|(?:Status|State)$"
)
_FLAG_KEYS = lexicon.words("answer.success_keys", "answer.stored", "answer.accepted")
_SUCCESS = lexicon.words("answer.success")
_WORDS = lazy_regex(r"[^\W\d]{1,30}(?:[ -][^\W\d]{1,20}){0,2}|\d{1,3}")
_CONSTANT = lazy_regex(r"[^\W\d]{3,30}")


def statuses_in(answer: Any, request: str) -> dict[str, str]:
    """By their paths, as `payment.status`. A word that the request held will be another where the request's is."""
    found = ((path, AS_SENT if _was_sent(path, word, request) else word) for path, word in _walk(answer, ()))
    return dict(itertools.islice(found, _MOST_STATUSES))


def other_status(answer: Any, shown: Mapping[str, str], request: str, inputs: Collection[str]) -> str:
    """Says where the answer departs from the demonstrated statuses. A status that this run chose is none such."""
    chosen = {lexicon.fold(value) for value in inputs if not value.isdigit() and value not in ("", "true", "false")}
    for path, was in shown.items():
        now = _word_at(answer, path)
        if now in (None, was) or {now, was} <= {*_SUCCESS} or lexicon.fold(now or "") in chosen:
            continue
        if was != AS_SENT:
            return f'with "{now}" for {path}, where the demonstration had "{was}"'
        if request and not _was_sent(path, now or "", request):
            return f'with "{now}" for {path}, which is not what was sent'
    return ""


def _walk(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for key, part in _parts_of(value).items() if len(path) < _MOST_LEVELS else ():
        if isinstance(part, dict | list):
            yield from _walk(part, (*path, key))
        elif _is_status(key, part):
            yield ".".join((*path, key)), str(part).lower()


def _parts_of(value: Any) -> dict[str, Any]:
    """Several objects in a list, or one under an id, are other records, whose statuses are not this write's."""
    if isinstance(value, list):
        objects = [item for item in value if isinstance(item, dict)]
        return {"0": objects[0]} if len(objects) == 1 else {}
    named = value.items() if isinstance(value, dict) else ()
    return {key: part for key, part in named if re.fullmatch(r"[^\W\d]{1,40}", key)}


def _is_status(key: str, value: Any) -> bool:
    if isinstance(value, bool):
        return value and key.lower() in _FLAG_KEYS
    if not _STATUS_KEY.search(key) or not isinstance(value, str | int):
        return False
    if key.lower().endswith("status"):
        return _WORDS.fullmatch(str(value)) is not None
    # A `state` can be Ohio or OH, and a `result` any value at all. A program's constant is in one case.
    return isinstance(value, str) and _CONSTANT.fullmatch(value) is not None and value in (value.lower(), value.upper())


def _word_at(value: Any, path: str) -> str | None:
    """None where the answer has no such place, which is for its shape to judge."""
    for key in path.split("."):
        if value is None:
            break
        parts = _parts_of(value)
        if key not in parts:
            return None
        value = parts[key]
    return "null" if value is None else None if isinstance(value, dict | list) else str(value)[:200].lower()


def _was_sent(path: str, word: str, request: str) -> bool:
    """As a whole value, since a note may mention the word. A number or a flag must stand under the same name."""
    is_common = word.isdigit() or word in ("true", "false", "null", "")
    name = re.escape(path.rpartition(".")[2]) + r"(?:%5D|\W){1,8}" if is_common else r"""(?:[=\n]|[:\[]\s?\\?"?)"""
    spelled = r"(?:[ _+-]|%20)".join(map(re.escape, re.split("[ _-]", word)))
    return re.search(rf"""{name}{spelled}(?:$|[&\r,)}}]|\\?")""", request, re.IGNORECASE) is not None
