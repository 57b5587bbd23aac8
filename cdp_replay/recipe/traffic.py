"""Requests and their answers as values: which are writes, and whether an answer is the demonstrated one."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterable, Mapping
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from attrs import frozen

from cdp_replay.recipe import addresses
from cdp_replay.recipe.bodies import Judgement, complaint_in, judge_body, parse_json, shape_of
from cdp_replay.recipe.operations import is_read, operation_of
from cdp_replay.recipe.parts import Request
from cdp_replay.text import lexicon

__all__ = [
    "Answer", "Judgement", "can_write", "carries", "endpoint_of", "is_analytics", "is_background", "judge",
    "operation_of", "parse_json", "shape_of",
]  # fmt: skip

_READ_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
_ANALYTICS_HOSTS = re.compile(rf"(^|\.){lexicon.pattern('request.analytics_hosts')}$")
_ANALYTICS_PATHS = re.compile(rf"/{lexicon.pattern('request.analytics_paths')}/?$")
_TROUBLE = lexicon.words("answer.error_keys", "answer.failed", "answer.refused")
_WAY_BACK = re.compile(lexicon.pattern("request.way_back"), re.IGNORECASE)
_unquoted = functools.lru_cache(maxsize=1)(unquote_plus)
_SIGN_IN_PATH = re.compile(lexicon.pattern("request.sign_in"), re.IGNORECASE)


@frozen(kw_only=True)
class Answer:
    """A server's first answer to a request. `status` is None if none came; `body` is None if it could not be read."""

    status: int | None
    redirect: str = ""
    body: str | None = None
    error: str = ""


def can_write(method: str, operation: str) -> bool:
    """Whether a request is a write, unless it is background traffic."""
    return method not in _READ_METHODS and not is_read(operation)


def carries(payload: str, value: str) -> bool:
    """Whether a request's body or query holds `value`, as it is or as a form or JSON spells it."""
    spellings = (value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1])
    return any(spelling in text for text in (payload, _unquoted(payload)) for spelling in spellings)


def is_analytics(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return bool(_ANALYTICS_HOSTS.search(parts.hostname or "") or _ANALYTICS_PATHS.search(parts.path))


def endpoint_of(method: str, url: str, operation: str, home: str) -> str:
    """A request as a line of a recipe's `background`."""
    return f"{method} {addresses.pattern_of(url, home)} {operation}".rstrip()


def is_background(method: str, url: str, operation: str, endpoints: Iterable[str], home: str) -> bool:
    """Whether the request goes to a known analytics service or to one of `endpoints`."""
    for endpoint in endpoints:
        wanted_method, pattern, wanted_operation = [*endpoint.split(" ", 2), "", ""][:3]
        if (wanted_method, wanted_operation) == (method, operation) and addresses.matches(pattern, url, home):
            return True
    return is_analytics(url)


def judge(answer: Answer, shown: Request | None, home: str, values: Mapping[str, str]) -> Judgement:
    """Judge the answer to a write against the demonstrated one, or by itself where there was no demonstration."""
    status = answer.status
    if status is None:
        return Judgement("unknown", f"no answer came ({answer.error or 'timed out'})")
    answered = "the server replied" if shown and shown.method == "WS" else f"the server answered {status}"
    # 499 is a proxy's way of saying that it stopped waiting.
    if status >= 500 or status in (408, 499):
        return Judgement("unknown", f"{answered}, which does not say whether it was stored")
    if status >= 400:
        return Judgement("refused", answered + complaint_in(parse_json(answer.body)))
    if answer.redirect:
        return _judge_redirect(answer, shown, home, values)
    verdict = judge_body(answer.body, shown.shape if shown else ())
    if verdict and verdict.outcome == "refused":
        return Judgement("refused", f"{answered}, {verdict.reason}")
    if shown and shown.redirect:
        return Judgement("unknown", f"{answered} instead of redirecting to {shown.redirect}")
    if verdict:
        return Judgement("unknown", f"{answered}, {verdict.reason}")
    return Judgement("accepted", answered + (" as demonstrated" if shown else ""))


def _judge_redirect(answer: Answer, shown: Request | None, home: str, values: Mapping[str, str]) -> Judgement:
    redirected = f"the server answered {answer.status} and redirected to {answer.redirect}"
    query = parse_qsl(answer.redirect.partition("#")[0].partition("?")[2], keep_blank_values=True)
    if any(_tells_of_trouble(name, value) for name, value in query):
        return Judgement("unknown", f"{redirected}, which tells of an error")
    if shown is None or shown.status is None:
        path = "/".join(addresses.segments_of(answer.redirect))
        if _SIGN_IN_PATH.search(path) and any(_WAY_BACK.fullmatch(name) for name, _ in query):
            return Judgement("unknown", f"{redirected}, a sign-in page")
    elif not shown.redirect:
        return Judgement("unknown", f"{redirected} instead of answering {shown.status}")
    elif not addresses.matches(shown.redirect, answer.redirect, home, values):
        return Judgement("unknown", f"{redirected} instead of {shown.redirect}")
    return Judgement("accepted", redirected)


def _tells_of_trouble(name: str, value: str) -> bool:
    """`?error=taken`, `?failed`, `?success=false` or `?result=error`: the same path, but not the same news."""
    if name.lower() in ("success", "ok"):
        return value.lower() in ("0", "false")
    if name.lower() in ("result", "outcome"):
        return _names_trouble(value)
    return _names_trouble(name) and value.lower() not in ("0", *lexicon.words("answer.nothing"))


def _names_trouble(word: str) -> bool:
    return word.lower().replace("_", "") in _TROUBLE
