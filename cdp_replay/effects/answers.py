"""Judges the answer to one write: against the demonstrated one, or by itself.

Accepted is a 2xx of the demonstrated shape, a redirect to the same kind of path, or a socket's reply. Refused is a 4xx,
or a 2xx whose body says that it failed. All else is unknown: a 5xx, a 301, another status word, errors beside a 201 or
a new id, partial GraphQL data, a redirect elsewhere, or a body that could not be read.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote

from attrs import frozen

from cdp_replay.effects.bodies import Shape, complaint_in, judge_body, names_a_record, parse_json, shape_of
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.statuses import other_status
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses
from cdp_replay.recipe.parts import Request
from cdp_replay.text import lexicon, wording

_TROUBLE = lexicon.words("answer.error_keys", "answer.failed", "answer.refused")
_WAY_BACK = lazy_regex(lexicon.pattern("request.way_back"), re.IGNORECASE)
_FLAGS = lexicon.pattern("answer.success_keys", "answer.stored", "answer.status_keys")
_SAYS_THAT_IT_WORKED = lazy_regex(rf"{_FLAGS}=(?!0$)(?:true|{lexicon.pattern('answer.success')})")
_WORDY_KEYS = lexicon.words("answer.text_keys", "answer.status_keys")
"""An answer with no other keys has the same shape whatever it says."""
_BAD_NEWS = lexicon.Phrases("message.trouble")
_NO_BAD_NEWS = lazy_regex(lexicon.pattern("message.no_trouble"), re.IGNORECASE)


@frozen(kw_only=True)
class Answer:
    """A server's first answer to a request. `status` is None if none came; `body` is None if it could not be read."""

    status: int | None
    redirect: str = ""
    body: str | None = None
    error: str = ""
    is_body_unread: bool = False
    """It has a body that could say that the write failed, and we do not have the whole of that."""
    request: str = ""
    """The body of what it answers."""


def judge(answer: Answer, shown: Request | None, home: str, values: Mapping[str, str]) -> Outcome:
    """Judge the answer to a write against the demonstrated one, or by itself where there was no demonstration."""
    status = answer.status
    if status is None:
        return Outcome("unknown", f"no answer came ({answer.error or 'timed out'})")
    answered = "the server replied" if shown and shown.method == "WS" else f"the server answered {status}"
    # 499 is a proxy's way of saying that it stopped waiting.
    if status >= 500 or status in (408, 499):
        return Outcome("unknown", f"{answered}, which does not say whether it was stored")
    if status >= 400:
        return Outcome("refused", answered + complaint_in(parse_json(answer.body)))
    if status == 301 and not (shown and shown.status == 301):
        # The address has moved, and the browser follows with a GET that drops the body. Some sites do store first.
        return Outcome("unknown", f"{answered}, moved to {answer.redirect}, which does not say whether it was stored")
    if answer.redirect:
        return _judge_redirect(answer, shown, home, values)
    if answer.is_body_unread:
        return Outcome("unknown", f"{answered}, but its body could not be read")
    verdict = judge_body(answer.body, shown.shape if shown else ())
    if verdict and verdict.kind == "refused":
        if status == 201 or (not (shown and shown.method == "WS") and names_a_record(answer.body, answer.request)):
            return Outcome("unknown", f"{answered} with signs of a stored record, yet {verdict.reason}")
        return Outcome("refused", f"{answered}, {verdict.reason}")
    if shown and shown.redirect:
        return Outcome("unknown", f"{answered} instead of redirecting to {shown.redirect}")
    if verdict:
        return Outcome("unknown", f"{answered}, {verdict.reason}")
    if shown and (other := other_status(parse_json(answer.body), shown.statuses, answer.request, values.values())):
        return Outcome("unknown", f"{answered}, but {other}")
    return Outcome("accepted", answered + (" as demonstrated" if shown else ""))


def judge_reply(text: str, shown: Request | None) -> Outcome | None:
    """A socket carries other news too, so this is None unless the message is a verdict.

    To accept, it must have all the keys of the demonstrated reply or, with no demonstration, say that it worked.
    """
    said = judge(Answer(status=200, body=text), shown or Request(method="WS", url=""), "", {})
    if said.kind != "accepted":
        return said if shown is None or said.kind == "refused" else None
    if shown is None:
        has_worked = any(_SAYS_THAT_IT_WORKED.fullmatch(entry.lower()) for entry in shape_of(text))
        return Outcome("accepted", "the server replied that it worked") if has_worked else None
    return said if shown.shape and _keys(shown.shape) <= _keys(shape_of(text)) else None


def holds_a_verdict(shape: Shape) -> bool:
    """Whether an answer of this shape would have had another if the write had failed."""
    return any(entry not in _WORDY_KEYS for entry in shape)


def is_bad_news(message: str) -> bool:
    """Of a message on a page."""
    return _BAD_NEWS.found_in(_NO_BAD_NEWS.sub(" ", message))


def created_ids(answer: Answer, shown: Request) -> dict[str, str]:
    """This run's values for the ids that the demonstrated answer gave."""
    found = {name: value_at(answer, source) for name, source in shown.creates.items()}
    return {name: value for name, value in found.items() if value is not None}


def value_at(answer: Answer, source: str) -> str | None:
    """`source` is as in a request's `creates` and `outputs`. An address loses its query, which may hold a token."""
    kind, _, place = source.partition(":")
    if source == "redirect":
        return answer.redirect.partition("?")[0]
    if kind == "redirect":
        segments = addresses.segments_of(answer.redirect)
        return unquote(segments[int(place) - 1]) if place.isdigit() and 0 < int(place) <= len(segments) else None
    value: Any = parse_json(answer.body)
    for key in place.split("."):
        if isinstance(value, list) and key.isdigit() and int(key) < len(value):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, str | int) else None


def _keys(shape: Shape) -> set[str]:
    return {entry.partition("=")[0] for entry in shape}


def _judge_redirect(answer: Answer, shown: Request | None, home: str, values: Mapping[str, str]) -> Outcome:
    redirected = f"the server answered {answer.status} and redirected to {answer.redirect}"
    query = parse_qsl(answer.redirect.partition("#")[0].partition("?")[2], keep_blank_values=True)
    if any(_tells_of_trouble(name, value) for name, value in query):
        return Outcome("unknown", f"{redirected}, which tells of an error")
    if shown is None or shown.status is None:
        path = "/".join(addresses.segments_of(answer.redirect))
        if wording.is_sign_in_path(path) and any(_WAY_BACK.fullmatch(name) for name, _ in query):
            return Outcome("unknown", f"{redirected}, a sign-in page")
    elif not shown.redirect:
        return Outcome("unknown", f"{redirected} instead of answering {shown.status}")
    elif not addresses.matches(shown.redirect, answer.redirect, home, values):
        return Outcome("unknown", f"{redirected} instead of {shown.redirect}")
    return Outcome("accepted", redirected)


def _tells_of_trouble(name: str, value: str) -> bool:
    """`?error=taken`, `?failed`, `?success=false` or `?result=error`: the same path, but not the same news."""
    if name.lower() in ("success", "ok"):
        return value.lower() in ("0", "false")
    if name.lower() in ("result", "outcome"):
        return _names_trouble(value)
    return _names_trouble(name) and value.lower() not in ("0", *lexicon.words("answer.nothing"))


def _names_trouble(word: str) -> bool:
    return word.lower().replace("_", "") in _TROUBLE
