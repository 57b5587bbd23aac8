"""What the body of a successful-looking answer says about its write.

Calling a stored write refused invites a second one, so a body that says both things is unknown.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from cdp_replay.effects.outcome import Outcome
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon, wording

Shape = tuple[str, ...]

_MAX_SHAPE_KEYS = 12
_SUCCESS_KEYS = lexicon.words("answer.success_keys")
_FLAG_KEYS = lexicon.words("answer.success_keys", "answer.status_keys")
_ERROR_KEYS = lexicon.words("answer.error_keys")
_CODE_KEYS = lexicon.words("answer.code_keys")
_MESSAGE_KEYS = lexicon.words("answer.message_keys")
_ENVELOPE_KEYS = lexicon.words("answer.envelope_keys")
_DONE_KEYS = lexicon.words("answer.stored", "answer.accepted")
_BATCH_ITEM_KEYS = frozenset({"jsonrpc", "id", "error", "errors", "result", "data", "extensions"})
_FAILED_WORDS = frozenset({*lexicon.words("answer.failed", "answer.refused"), "false"})
_UNFINISHED_WORDS = frozenset(lexicon.words("answer.unfinished"))
_SUCCESS_CODES = frozenset(lexicon.words("answer.success"))
_TEXT_FAILURE = lazy_regex(
    r'\s{0,9}"?' + lexicon.pattern("answer.failed", "answer.refused") + r'"?\s{0,9}(?:[:!.-]|$)', re.IGNORECASE
)
_RECORD_ID = lazy_regex(
    rf"^(?!(?i:request|trace|correlation|error))(?:(?i:{lexicon.pattern('answer.id_keys')}|\w+_(?:id|number))|\w+(?:Id|ID|Number))$"
)
_PASSWORD_FIELD = lazy_regex(r"""type=["']?password""", re.IGNORECASE)
_HEADING = lazy_regex(r"<(?:title|h1)[^<>]{0,200}>([^<]{0,80})", re.IGNORECASE)
_LONGEST_SIGN_IN_PAGE = 200_000
_JSON_RPC_INTERNAL_ERROR = -32603


def parse_json(text: str | None) -> Any:
    """The JSON object or array in `text`, or None."""
    text = re.sub(r"^(?:\)\]\}'|for ?\(;;\);|while ?\(1\);)", "", text or "").lstrip("\ufeff, \t\r\n")
    try:
        return json.loads(text) if text.startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None


def parse_message(text: str | None) -> Any:
    """Like `parse_json`, past the packet number of Socket.IO and the record separator of SignalR."""
    return parse_json(re.sub(r"^\d{1,3}(?:/[\w/-]*,)?\d{0,9}(?=[\[{])", "", text or "").partition("\x1e")[0])


def shape_of(body: str | None) -> Shape:
    """The lasting form of a JSON answer: its top-level keys, with `key=value` where one says how it went.

    `errors=*` means that the demonstrated answer had some too, so they are no sign of failure.
    """
    parsed = parse_message(body)
    if not isinstance(parsed, dict):
        return () if parsed is None else ("[]",)
    told, others = [], []
    for key, value in parsed.items():
        name, word = _plain(key), _word(value)
        is_verdict = isinstance(value, bool) or word in _SUCCESS_CODES | _FAILED_WORDS | _UNFINISHED_WORDS
        if name in (*_CODE_KEYS, *_FLAG_KEYS, *_ERROR_KEYS, "type") and is_verdict:
            told.append(f"{key}={word}")
        elif key == "data" and value and _is_hollow(value):
            told.append("data=null")
        elif name in _DONE_KEYS and value is True:
            told.append(f"{key}=true")
        elif name in _ERROR_KEYS and value:
            told.append(f"{key}=*")
        elif value is not None and re.fullmatch(r"[^\d=@{}]{1,40}", key):
            others.append(key)
    return tuple((told + others)[:_MAX_SHAPE_KEYS])


def judge_body(body: str | None, shape: Shape) -> Outcome | None:
    """Why the answer is not an acceptance in the demonstrated `shape`, or None if it is one."""
    parsed = parse_message(body)
    verdict = _judge_list(parsed) if isinstance(parsed, list) else _judge_object(parsed or {}, shape)
    if parsed is None and not shape:
        return _judge_text(body or "")
    if verdict or not shape:
        return verdict
    if body is None:
        return Outcome("unknown", "but its body could not be read")
    if not _same_shape(shape, shape_of(body), parsed):
        return Outcome("unknown", f"but not in the demonstrated form ({', '.join(shape)})")
    return None


def names_a_record(body: str | None, request: str) -> bool:
    """Whether an answer with errors also gives an id that it was not sent, and nowhere says outright that it failed."""
    parsed = parse_json(body)
    if not isinstance(parsed, dict) or "jsonrpc" in parsed:
        return False
    fields = list(_fields_beside_errors(parsed))
    if any(_plain(key) in _FLAG_KEYS and _word(value) in _FAILED_WORDS for key, value in fields):
        return False
    ids = (value for key, value in fields if _RECORD_ID.search(key) and value and type(value) in (int, str))
    return any(not re.search(rf"(?<!\w){re.escape(str(value))}(?!\w)", request) for value in ids)


def _fields_beside_errors(body: dict[str, Any], depth: int = 0) -> Iterator[tuple[str, Any]]:
    for key, value in body.items():
        if not isinstance(value, dict):
            yield key, value
        elif _plain(key) not in _ERROR_KEYS and depth < 4:
            yield from _fields_beside_errors(value, depth + 1)


def complaint_in(body: Any) -> str:
    """The server's own words for what went wrong, ready to append."""
    for _ in range(5):
        if isinstance(body, list) and body:
            body = body[0]
        if isinstance(body, dict):
            body = next(
                (body[key] for key in _MESSAGE_KEYS if isinstance(body.get(key), str | list | dict) and body[key]), None
            )
    return f': "{body[:200]}"' if isinstance(body, str) else ""


def _judge_text(body: str) -> Outcome | None:
    if _TEXT_FAILURE.match(body):
        return Outcome("refused", f'saying "{body.strip()[:200]}"')
    start = body[:_LONGEST_SIGN_IN_PAGE]
    if _PASSWORD_FIELD.search(start) and any(map(wording.is_sign_in, _HEADING.findall(start))):
        return Outcome("unknown", "but with a sign-in page")
    return None


def _judge_list(items: list[Any]) -> Outcome | None:
    """A batch of calls, or a socket's reply. A list of records can tell of errors that are not this write's."""
    objects = [item for item in items if isinstance(item, dict)]
    is_reply = len(objects) == 1 and (len(items) > 1 or not objects[0].keys() & {"id", "name"})
    if not is_reply and not all(item.keys() <= _BATCH_ITEM_KEYS for item in objects):
        return None
    verdicts = [verdict for item in objects if (verdict := _judge_object(item, ()))]
    if verdicts and sum(verdict.kind == "refused" for verdict in verdicts) < len(objects):
        return Outcome("unknown", f"for part of a batch {verdicts[0].reason}")
    return verdicts[0] if verdicts else None


def _judge_object(body: dict[str, Any], shape: Shape) -> Outcome | None:
    if body.get("errors") and "data" in body and "errors=*" not in shape and _has_data(body["data"]):
        return Outcome("unknown", f"with partial data and errors{complaint_in(body)}")
    if body.get("errors") and "data" in body and not _has_data(body["data"]):
        return Outcome("refused", f"with errors and no data{complaint_in(body)}")
    if any(_says_failed(key, value, shape) for key, value in body.items()) or _has_new_error_code(body, shape):
        if any(_plain(key) in _SUCCESS_KEYS and value is True for key, value in body.items()):
            return Outcome("unknown", f"saying both that it worked and that it failed{complaint_in(body)}")
        if isinstance(body.get("error"), dict) and body["error"].get("code") == _JSON_RPC_INTERNAL_ERROR:
            return Outcome("unknown", f"with an internal error{complaint_in(body)}")
        return Outcome("refused", f"saying that it failed{complaint_in(body)}")
    if _word(body.get("status")) in _UNFINISHED_WORDS and f"status={_word(body['status'])}" not in shape:
        return Outcome("unknown", f"with the status {body['status']}")
    return _judge_payloads(body)


def _judge_payloads(body: dict[str, Any]) -> Outcome | None:
    payloads = list(_payloads(body))
    failed = [payload for payload in payloads if _payload_failed(payload)]
    if not failed:
        # An enclosed error can also be a field of the stored record, so it is no proof of a refusal.
        doubtful = next(filter(_tells_of_error, payloads), None)
        return Outcome("unknown", f"with an error inside{complaint_in(doubtful)}") if doubtful else None
    # Of two mutations in one request, one can fail and the other be stored.
    some_stored = len(failed) < sum(
        bool(payload.keys() & {"ok", "success", "errors", "userErrors"}) for payload in payloads
    )
    return Outcome("unknown" if some_stored else "refused", f"saying that it failed{complaint_in(failed[0])}")


def _has_data(data: Any) -> bool:
    return bool(any(data.values()) if isinstance(data, dict) else data)


def _is_hollow(data: Any) -> bool:
    """A GraphQL mutation that did nothing can answer with a null for its field, and no error."""
    return data is None or (isinstance(data, dict) and bool(data) and all(value is None for value in data.values()))


def _says_failed(key: str, value: Any, shape: Shape) -> bool:
    name, word = _plain(key), _word(value)
    if f"{key}={word}" in shape or f"{key}=*" in shape:
        return False
    if name in _FLAG_KEYS and (word in _FAILED_WORDS or (word == "0" and name in _SUCCESS_KEYS)):
        # A false `result` or `status` can be a toggle's new state, so it counts only against a demonstrated true.
        return value is not False or name in _SUCCESS_KEYS or f"{key}=true" in shape
    if name in _ERROR_KEYS:
        return bool(value) and word not in lexicon.words("answer.success", "answer.nothing")
    if name == "type":
        return word == "error"
    was_success = any(f"{key}={code}" in shape for code in _SUCCESS_CODES)
    return (
        name in _CODE_KEYS and was_success and bool(re.fullmatch(r"-?\d+", word)) and not re.fullmatch(r"0|2\d\d", word)
    )


def _has_new_error_code(body: dict[str, Any], shape: Shape) -> bool:
    """A code with a message, and little else, in place of the demonstrated keys."""
    keys = {entry.partition("=")[0] for entry in shape}
    is_notice = "code" in body and body.keys() & {"message", "msg"} and len(body) <= 3
    return bool(keys and is_notice and "code" not in keys and _word(body["code"]) not in _SUCCESS_CODES)


def _payloads(body: dict[str, Any], depth: int = 0) -> Iterator[dict[str, Any]]:
    """The objects in which an envelope, a remote call or a GraphQL mutation reports its own failure."""
    for key in _ENVELOPE_KEYS:
        if isinstance(inner := body.get(key), dict) and depth < 3:
            yield inner
            yield from _payloads(inner, depth + 1)
            if key == "data":
                yield from (
                    value for name, value in inner.items() if isinstance(value, dict) and name not in _ENVELOPE_KEYS
                )


def _payload_failed(payload: dict[str, Any]) -> bool:
    flagged = payload.get("ok") is False or payload.get("success") is False
    typed = str(payload.get("__typename", "")).endswith("Error")
    return flagged or typed or bool(payload.get("errors") or payload.get("userErrors"))


def _tells_of_error(payload: dict[str, Any]) -> bool:
    has_failed = _word(payload.get("status")) in lexicon.words("answer.failed")
    return has_failed or _says_failed("error", payload.get("error"), ())


def shows_refusal(status: int | None, shape: Shape) -> bool:
    """Whether the demonstrated answer was itself a refusal."""
    if status is not None and status >= 400:
        return status < 500 and status not in (408, 499)
    said = (entry.partition("=") for entry in shape)
    return any(_plain(key) in _SUCCESS_KEYS and word == "false" for key, _, word in said)


def _same_shape(shown: Shape, found: Shape, parsed: Any) -> bool:
    """Most of the demonstrated keys are there, and none that said "it worked" now says something else."""
    keys = set(parsed) if isinstance(parsed, dict) else set(found)
    for entry in shown:
        key, _, word = entry.partition("=")
        is_flag = _plain(key) in (*_SUCCESS_KEYS, *_DONE_KEYS)
        worked = (word in _SUCCESS_CODES and _plain(key) not in _ERROR_KEYS) or (word == "true" and is_flag)
        if worked and not any(f"{key}={code}" in found for code in (*_SUCCESS_CODES, "true")):
            return False
    if "data" in shown and isinstance(parsed, dict) and "data" in parsed and _is_hollow(parsed["data"]):
        return False
    return sum(entry.partition("=")[0] in keys for entry in shown) * 2 >= len(shown)


def _word(value: Any) -> str:
    return "" if isinstance(value, list | dict) else str(value).lower()


def _plain(key: str) -> str:
    return key.replace("_", "").lower()
