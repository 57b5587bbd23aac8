"""Requests and their answers as values: which are writes, and whether an answer is the demonstrated one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal
from urllib.parse import urlsplit

from attrs import frozen

from cdp_replay.recipe import addresses
from cdp_replay.recipe.model import Request

Outcome = Literal["accepted", "refused", "unknown"]

_READ_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
_ANALYTICS_HOSTS = re.compile(
    r"(^|\.)(google-analytics\.com|analytics\.google\.com|googletagmanager\.com|doubleclick\.net|googlesyndication\.com"
    r"|api\.segment\.io|api(-js|-eu)?\.mixpanel\.com|api2?(\.eu)?\.amplitude\.com|hotjar\.io|clarity\.ms|nr-data\.net"
    r"|ingest\.(\w+\.)?sentry\.io|browser-intake-[\w-]*datadoghq\.(com|eu)|rs\.fullstory\.com|heapanalytics\.com"
    r"|i\.posthog\.com|bat\.bing\.com|cloudflareinsights\.com|scorecardresearch\.com|hm\.baidu\.com|mc\.yandex\.ru)$"
)
_ANALYTICS_PATHS = re.compile(r"/([gj]/collect|cdn-cgi/rum|matomo\.php|piwik\.php|_vercel/insights/\w+|telemetry)/?$")
_GRAPHQL_OPERATION = re.compile(r"(?:^|[\s}])(query|mutation|subscription)\b\s*(\w*)\s*[({@]")
_MESSAGE_KIND_KEYS = ("type", "action", "event", "op", "method", "command", "cmd")
_FLAG_KEYS = ("ok", "success", "succeeded", "successful", "issuccess", "status", "result")
_FAILED_WORDS = frozenset({"error", "fail", "failed", "failure", "rejected", "declined", "denied", "invalid", "false"})
_ERROR_KEYS = ("error", "errors", "err", "errorcode", "errcode", "errno", "usererrors", "errormessage")
_CODE_KEYS = ("code", "ret", "retcode", "statuscode", "status")
_SUCCESS_CODES = frozenset({"0", "200", "201", "ok", "success"})


@frozen(kw_only=True)
class Answer:
    """A server's first answer to a request. `status` is None if none came; `body` is None if it could not be read."""

    status: int | None
    redirect: str = ""
    body: str | None = None
    error: str = ""


@frozen
class Judgement:
    outcome: Outcome
    reason: str


def parse_json(text: str | None) -> Any:
    """The JSON object or array in `text`, or None."""
    text = (text or "").removeprefix(")]}'").lstrip("\ufeff, \t\r\n")
    try:
        return json.loads(text) if text.startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None


def operation_of(method: str, body: str | None) -> str:
    """What tells apart requests to one address: a GraphQL operation, or the kind of a WebSocket message."""
    if method == "WS":
        return _message_kind(body or "")
    parsed = parse_json(body)
    operations = [_graphql_operation(entry) for entry in (parsed if isinstance(parsed, list) else [parsed])]
    return next((name for name in operations if name.startswith("mutation")), operations[0] if operations else "")


def can_write(method: str, operation: str) -> bool:
    """Whether a request is a write, unless it is background traffic."""
    return method not in _READ_METHODS and not operation.startswith(("query", "subscription"))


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


def shape_of(body: str | None) -> tuple[str, ...]:
    """The lasting form of a JSON answer: its top-level keys, with `key=value` where one says how it went."""
    parsed = parse_json(body)
    if not isinstance(parsed, dict):
        return () if parsed is None else ("[]",)
    shape = []
    for key, value in list(parsed.items())[:12]:
        if _plain(key) in _CODE_KEYS + _FLAG_KEYS + _ERROR_KEYS and _is_code(value):
            shape.append(f"{key}={str(value).lower()}")
        elif value is not None and not re.search(r"\d", key):
            shape.append(key)
    return tuple(shape)


def judge(answer: Answer, shown: Request | None, home: str, values: Mapping[str, str]) -> Judgement:
    """Judge the answer to a write against the demonstrated one, or by itself where there was no demonstration."""
    status = answer.status
    if status is None:
        return Judgement("unknown", f"no answer came ({answer.error or 'timed out'})")
    if status >= 500 or status == 408:
        return Judgement("unknown", f"the server answered {status}, which does not say whether it was stored")
    if status >= 400:
        return Judgement("refused", f"the server answered {status}{_quote(parse_json(answer.body))}")
    if answer.redirect:
        if shown is None or shown.status is None or addresses.matches(shown.redirect or "?", answer.redirect, home, values):
            return Judgement("accepted", f"the server answered {status} and redirected to {answer.redirect}")
        expected = f"to {shown.redirect}" if shown.redirect else f"answering {shown.status}"
        return Judgement("unknown", f"the server redirected to {answer.redirect} instead of {expected}")
    return _judge_body(answer, shown)


def _judge_body(answer: Answer, shown: Request | None) -> Judgement:
    parsed, shape = parse_json(answer.body), shown.shape if shown else ()
    answered = "the server replied" if shown and shown.method == "WS" else f"the server answered {answer.status}"
    for entry in parsed if isinstance(parsed, list) else [parsed]:
        if isinstance(entry, dict) and (verdict := _judge_object(entry, shape, is_item=entry is not parsed)):
            return Judgement(verdict.outcome, f"{answered}, {verdict.reason}")
    if shown and shown.redirect:
        return Judgement("unknown", f"{answered} instead of redirecting to {shown.redirect}")
    if shape and answer.body is None:
        return Judgement("unknown", f"{answered}, but its body could not be read")
    if shape and not _same_shape(shape, shape_of(answer.body)):
        return Judgement("unknown", f"{answered}, but not in the demonstrated form ({', '.join(shape)})")
    return Judgement("accepted", answered + (" as demonstrated" if shown else ""))


def _judge_object(body: dict[str, Any], shape: tuple[str, ...], *, is_item: bool) -> Judgement | None:
    if body.get("errors") and "data" in body:
        data = body["data"]
        if any(data.values()) if isinstance(data, dict) else data:
            return Judgement("unknown", f"with partial data and errors{_quote(body)}")
        return Judgement("refused", f"with errors and no data{_quote(body)}")
    if is_item:
        return None
    if any(_says_failed(key, value, shape) for key, value in body.items()):
        return Judgement("refused", f"saying that it failed{_quote(body)}")
    for payload in _payloads(body):
        if any(_payload_failed(key, value) for key, value in payload.items()):
            return Judgement("refused", f"saying that it failed{_quote(payload)}")
    return None


def _says_failed(key: str, value: Any, shape: tuple[str, ...]) -> bool:
    name, word = _plain(key), str(value).lower()
    if f"{key}={word}" in shape:
        return False
    if name in _FLAG_KEYS and (word in _FAILED_WORDS or (value == 0 and name in ("ok", "success"))):
        # A false `result` or `status` can be a toggle's new state, so it counts only against a demonstrated true.
        return value is not False or name not in ("status", "result") or f"{key}=true" in shape
    if name in _ERROR_KEYS:
        return bool(value) and word not in _SUCCESS_CODES
    was_success = any(f"{key}={code}" in shape for code in _SUCCESS_CODES)
    return name in _CODE_KEYS and was_success and word not in _SUCCESS_CODES and bool(re.fullmatch(r"-?\d+", word))


def _payloads(body: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The objects in which an envelope or a GraphQL mutation reports its own failure."""
    data = body.get("data")
    if isinstance(data, dict):
        yield data
        yield from (value for value in data.values() if isinstance(value, dict))


def _payload_failed(key: str, value: Any) -> bool:
    return (key in ("ok", "success") and value is False) or (key in ("errors", "userErrors") and bool(value))


def _same_shape(shown: tuple[str, ...], found: tuple[str, ...]) -> bool:
    """Most of the demonstrated keys are there, and none that said "it worked" now says something else."""
    keys = {entry.partition("=")[0] for entry in found}
    for entry in shown:
        key, _, word = entry.partition("=")
        worked = word in _SUCCESS_CODES or (word == "true" and _plain(key) not in ("status", "result"))
        if worked and key not in keys:
            return False
        if worked and not any(f"{key}={code}" in found for code in (*_SUCCESS_CODES, "true")):
            return False
    return sum(entry.partition("=")[0] in keys for entry in shown) * 2 >= len(shown)


def _is_code(value: Any) -> bool:
    return isinstance(value, bool) or str(value).lower() in _SUCCESS_CODES


def _plain(key: str) -> str:
    return key.replace("_", "").lower()


def _quote(body: Any) -> str:
    """The server's own words for what went wrong, ready to append."""
    for _ in range(4):
        if isinstance(body, list) and body:
            body = body[0]
        if isinstance(body, dict):
            keys = ("error", "errors", "userErrors", "message", "msg", "errmsg", "detail", "reason")
            body = next((body[key] for key in keys if isinstance(body.get(key), str | list | dict) and body[key]), None)
    return f': "{body[:200]}"' if isinstance(body, str) else ""


def _graphql_operation(entry: Any) -> str:
    query = entry.get("query") if isinstance(entry, dict) else None
    if not isinstance(query, str):
        return _persisted_operation(entry)
    query = re.sub(r"#.*", "", query).strip()
    operations = _GRAPHQL_OPERATION.findall(query)
    if not operations:
        return "query" if query.startswith("{") and query.endswith("}") else ""
    kind, name = next((found for found in operations if found[1] == entry.get("operationName")), operations[0])
    return f"{kind} {name}".strip()


def _persisted_operation(entry: Any) -> str:
    """A persisted query sends no text, so only its name can show it to be a read."""
    name = entry.get("operationName") if isinstance(entry, dict) else None
    if not isinstance(name, str) or not re.fullmatch(r"\w+", name):
        return ""
    reads = re.match(r"(?i:get|list|search|fetch|find|load)(?![a-z])", name) or name.endswith("Query")
    return f"{'query' if reads else 'mutation'} {name}"


def _message_kind(message: str) -> str:
    parsed = parse_json(message.lstrip("0123456789"))  # Socket.IO puts a packet number first.
    if isinstance(parsed, dict):
        if operation := _graphql_operation(parsed.get("payload")):
            return operation
        kinds = [parsed.get(key) for key in _MESSAGE_KIND_KEYS]
    elif isinstance(parsed, list):
        kinds = parsed[:1]
    else:
        kinds = ["ping"] if message.lower() in ("ping", "pong", "heartbeat", "2", "3") else []
    return next((kind for kind in kinds if isinstance(kind, str) and re.fullmatch(r"[A-Za-z][\w./:-]{0,39}", kind)), "")
