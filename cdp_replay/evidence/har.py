"""Writes a group's traffic as HAR 1.2, redacted."""

from __future__ import annotations

import base64
import json
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from cdp_replay.browser.exchange import Exchange
from cdp_replay.evidence.cookie_headers import Headers
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.traffic_buffer import TrafficBuffer
from cdp_replay.lazy_regex import lazy_regex

_HTTP_VERSIONS = {"h2": "HTTP/2.0", "h3": "HTTP/3.0", "http/1.0": "HTTP/1.0"}
_REDACTING_SECONDS = 30
_OPAQUE_TYPE = lazy_regex(r"font/|audio/|video/|image/(?!svg)|application/(wasm|font-|x-font-)")


def product_version() -> str:
    from importlib.metadata import version

    return version("cdp-replay")


def dump_har(traffic: TrafficBuffer | None, redactor: Redactor, browser: str) -> str:
    exchanges = traffic.exchanges if traffic else []
    # Headers first: a cookie that the last answer sets is then masked in the first body too.
    headers = {exchange: _all_headers(exchange, traffic) for exchange in exchanges} if traffic else {}
    for exchange, (sent, received) in headers.items():
        redactor.headers(sent)
        redactor.url(exchange.url)
        redactor.headers(received)
    contents = _contents(traffic, redactor) if traffic else {}
    entries = [_entry(exchange, headers[exchange], contents.get(exchange), redactor) for exchange in exchanges]
    name, _, version = browser.partition("/")
    log = {
        "version": "1.2",
        "creator": {"name": "cdp-replay", "version": product_version()},
        "browser": {"name": name, "version": version},
        "pages": [],
        "entries": entries,
    }
    return json.dumps({"log": log}, indent=1) + "\n"


def _all_headers(exchange: Exchange, traffic: TrafficBuffer) -> tuple[Headers, Headers]:
    sent, received = traffic.cookies.of(exchange)
    return exchange.headers | sent, (exchange.response["headers"] if exchange.response else {}) | received


def _contents(traffic: TrafficBuffer, redactor: Redactor) -> dict[Exchange, dict[str, Any]]:
    """The redacted bodies. Should time run out, it is the largest that are left out."""
    bodies = [(exchange, body) for exchange in traffic.exchanges if (body := traffic.body_of(exchange)) is not None]
    deadline = time.monotonic() + _REDACTING_SECONDS
    masked: dict[bytes, dict[str, Any]] = {}
    for exchange, body in sorted(bodies, key=lambda pair: len(pair[1])):
        if body not in masked and time.monotonic() < deadline:
            masked[body] = _content(body, exchange.mime_type, redactor)
    return {exchange: masked[body] for exchange, body in bodies if body in masked}


def _entry(
    exchange: Exchange, headers: tuple[Headers, Headers], content: dict[str, Any] | None, redactor: Redactor
) -> dict[str, Any]:
    timings = _timings(exchange)
    response = _response(exchange, _headers(headers[1], redactor), redactor)
    if content is not None:
        response["content"] |= content
    elif exchange.status not in (None, 204) and not exchange.redirect:
        response["content"]["comment"] = "This body could not be kept."
    return {
        "startedDateTime": datetime.fromtimestamp(exchange.started, UTC).isoformat(timespec="milliseconds"),
        "time": round(sum(value for key, value in timings.items() if value > 0 and key != "ssl"), 3),
        "request": _request(exchange, _headers(headers[0], redactor), redactor),
        "response": response,
        "cache": {},
        "timings": timings,
        "_resourceType": exchange.type.lower(),
    }


def _request(exchange: Exchange, headers: list[dict[str, str]], redactor: Redactor) -> dict[str, Any]:
    url = redactor.url(exchange.url)
    request = {
        "method": exchange.method,
        "url": url,
        "httpVersion": _http_version(exchange),
        "cookies": _cookies(headers, "cookie"),
        "headers": headers,
        "queryString": [{"name": name, "value": value} for name, value in parse_qsl(urlsplit(url).query, True)],
        "headersSize": -1,
        "bodySize": 0,
    }
    if exchange.body is not None:
        kind = next((value for name, value in exchange.headers.items() if name.lower() == "content-type"), "")
        text = redactor.request_body(exchange.body)
        request |= {"postData": {"mimeType": kind, "text": text}, "bodySize": len(text.encode(errors="replace"))}
    return request


def _response(exchange: Exchange, headers: list[dict[str, str]], redactor: Redactor) -> dict[str, Any]:
    answer = exchange.response or {}
    response: dict[str, Any] = {
        "status": exchange.status or (0 if exchange.error else -1),
        "statusText": redactor.text(answer.get("statusText", "")),
        "httpVersion": _http_version(exchange),
        "cookies": _cookies(headers, "set-cookie"),
        "headers": headers,
        "content": {"size": 0, "mimeType": exchange.mime_type or "x-unknown"},
        "redirectURL": redactor.url(exchange.redirect),
        "headersSize": -1,
        "bodySize": -1,
    }
    return response | {"_error": exchange.error} if exchange.error else response


def _content(body: bytes, mime_type: str, redactor: Redactor) -> dict[str, Any]:
    try:
        text = body.decode()
    except UnicodeDecodeError:
        if _OPAQUE_TYPE.match(mime_type):
            masked = body
        else:  # Latin-1 maps bytes to characters and back, so tokens are found in text of any legacy encoding.
            masked = redactor.scrub(redactor.bytes(body).decode("latin-1")).encode("latin-1", "replace")
        return {"size": len(masked), "text": base64.b64encode(masked).decode(), "encoding": "base64"}
    masked_text = redactor.scrub(text)
    content = {"size": len(masked_text.encode(errors="replace")), "text": masked_text}
    return content if masked_text == text else content | {"_redacted": True}


def _headers(headers: Mapping[str, str], redactor: Redactor) -> list[dict[str, str]]:
    """CDP joins the values of a repeated header with line breaks."""
    masked = redactor.headers(headers)
    return [{"name": name, "value": value} for name, values in masked.items() for value in values.split("\n")]


def _cookies(headers: list[dict[str, str]], name: str) -> list[dict[str, str]]:
    lines = (header["value"].split(";") for header in headers if header["name"].lower() == name)
    pairs = (pair.strip().partition("=") for line in lines for pair in (line if name == "cookie" else line[:1]))
    return [{"name": cookie, "value": value} for cookie, _, value in pairs]


def _http_version(exchange: Exchange) -> str:
    return _HTTP_VERSIONS.get((exchange.response or {}).get("protocol", ""), "HTTP/1.1")


def _timings(exchange: Exchange) -> dict[str, float]:
    """In milliseconds; -1 for a phase that did not take place."""
    phases = (exchange.response or {}).get("timing") or {}

    def phase(name: str) -> float:
        start, end = phases.get(f"{name}Start", -1), phases.get(f"{name}End", -1)
        return round(float(end - start), 3) if 0 <= start <= end else -1

    answered = exchange.answered_at or exchange.ended_at or exchange.started
    timings = {"dns": phase("dns"), "connect": phase("connect"), "ssl": phase("ssl"), "send": max(phase("send"), 0)}
    before_waiting = sum(max(timings[name], 0) for name in ("dns", "connect", "send"))
    timings["wait"] = round(max((answered - exchange.started) * 1000 - before_waiting, 0), 3)
    timings["receive"] = round(max((exchange.ended_at or answered) - answered, 0) * 1000, 3)
    return timings
