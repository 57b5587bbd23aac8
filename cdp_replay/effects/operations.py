"""What tells apart requests to one address: a GraphQL operation, a remote call's name, a socket message's kind."""

from __future__ import annotations

import functools
import re
from typing import Any
from urllib.parse import parse_qsl

from cdp_replay.effects.bodies import parse_json, parse_message
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon

_GRAPHQL_OPERATION = lazy_regex(r"(?:^|[\s}])(query|mutation|subscription)\b\s{0,80}(\w*)\s{0,80}[({@]")
_GRAPHQL_ASIDES = lazy_regex(r'(?<!\\)"(?:[^"\\\n]|\\.)*+"|#.*')
_MULTIPART_OPERATIONS = lazy_regex(r'name="operations"\r?\n\r?\n(.*)')
_MESSAGE_KIND_KEYS = lexicon.words("request.kind_keys")
_NAME = lazy_regex(r"[A-Za-z][\w./:-]{0,59}")
_READING_WORDS = lexicon.words("request.reads")
_WRITING_WORDS = frozenset(lexicon.words("request.writes"))
_KEEP_ALIVE = lexicon.words("request.keep_alive")


@functools.lru_cache(maxsize=64)  # A run asks about each request many times.
def operation_of(method: str, body: str | None) -> str:
    """Such as `query Board`, `mutation Rename` or `call orders.create`; "" for a plain request. A batch goes by its
    first write."""
    if method == "WS":
        return _message_kind(body or "")
    parsed = parse_json(body) or _form_of(body or "")
    operations = [_operation(entry) for entry in (parsed if isinstance(parsed, list) else [parsed])]
    return next((name for name in operations if not is_read(name)), operations[0] if operations else "")


def is_read(operation: str) -> bool:
    return operation.partition(" ")[0] in ("query", "subscription") or operation.lower() in _KEEP_ALIVE


def _form_of(body: str) -> Any:
    """GraphQL also travels bare, as a form, and beside an upload's files."""
    if upload := _MULTIPART_OPERATIONS.search(body):
        return parse_json(upload[1])
    if _GRAPHQL_OPERATION.match(body.lstrip()):
        return {"query": body}
    fields = dict(parse_qsl(body)) if re.search(r"(?:^|&)(?:query|operationName|action)=", body) else {}
    # A form's own field can be called `query`, and hold whatever a person typed.
    return fields if fields.keys() & {"variables", "operationName"} else {"action": fields.get("action")}


def _operation(entry: Any) -> str:
    if not isinstance(entry, dict):
        return ""
    if isinstance(entry.get("query"), str) and entry["query"]:
        return _graphql_operation(entry)
    if _is_name(entry.get("operationName")):
        return _by_name(entry["operationName"], "mutation")  # A persisted query sends no text.
    if _is_name(entry.get("method")) and ("jsonrpc" in entry or {"params", "id"} <= entry.keys()):
        # Some servers have one method, `call`, and name the real one inside.
        inner = entry["params"].get("method") if isinstance(entry.get("params"), dict) else None
        return _by_name(str(inner) if entry["method"] == "call" and _is_name(inner) else entry["method"], "call")
    return "heartbeat" if entry.get("action") == "heartbeat" else ""


def _graphql_operation(entry: dict[str, Any]) -> str:
    query = _GRAPHQL_ASIDES.sub("", entry["query"]).strip()
    if not query.endswith("}"):
        return ""
    operations = _GRAPHQL_OPERATION.findall(query)
    if not operations or query.startswith("{"):
        is_request = entry.keys() <= {"query", "variables", "operationName", "extensions"}
        return "query" if query.startswith("{") and is_request else ""
    kind, name = next((found for found in operations if found[1] == entry.get("operationName")), operations[0])
    return f"{kind} {name}".strip()


def _by_name(name: str, otherwise: str) -> str:
    """A call is a read only if its name begins by saying so, and says nothing else: `getOrCreateCart` is not."""
    verb = re.split(r"[./:]", name)[-1]
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", verb)] or [""]
    reads = words[0] in _READING_WORDS and not _WRITING_WORDS.intersection(words)
    return f"{'query' if reads or words[-1] == 'query' else otherwise} {name}"


def _message_kind(message: str) -> str:
    parsed = parse_message(message)
    if isinstance(parsed, dict):
        if operation := _operation(parsed.get("payload")) or _operation(parsed):
            return operation
        kinds = ["ping"] if parsed == {"type": 6} else [parsed.get(key) for key in _MESSAGE_KIND_KEYS]  # SignalR's.
    elif isinstance(parsed, list):
        # Phoenix sends [join, reference, topic, event, payload]; Socket.IO, [event, ...].
        kinds = parsed[3:4] if len(parsed) == 5 and not _is_name(parsed[0]) else parsed[:1]
    else:
        kinds = ["ping"] if message.lower() in (*_KEEP_ALIVE, "2", "3") else []
    return next((kind for kind in kinds if _is_name(kind)), "") or ""


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and _NAME.fullmatch(value) is not None
