"""HARs, traces, run logs and sign-in state."""

import json

from benchmarks.limits.cases import (
    MIB,
    case,
    filling,
    repeated,
    understate_last_member,
    write,
    write_crowded_zip,
    write_zip,
)
from cdp_replay import limits

_HAR_START, _HAR_END = '{"log": {"entries": [', "]}}"
_INDEX = '{"version": 1, "events": []}'
_LOGGED = json.dumps({"version": 1, "id": 1, "type": "console", "data": {"text": "A line of the page's own. " * 9}})


def _replay(folder, *options):
    return ["replay", write(folder / "recipe.yaml", "steps: [{action: navigate, url: 'about:blank'}]"), *options]


def _har(folder, *parts):
    return _replay(folder, "--from-har", write(folder / "site.har", _HAR_START, *parts))


def _entry(text="", headers=20, **content):
    fields = [{"name": f"x-header-{number}", "value": "some value"} for number in range(headers)]
    request = {"method": "GET", "url": "http://127.0.0.1/items?page=1"}
    response = {"status": 200, "headers": fields, "content": {"text": text, **content}}
    return json.dumps({"request": request, "response": response}, ensure_ascii=False) + ",\n"


@case("larger than the limit")
def har_bytes(folder):
    with (folder / "site.har").open("wb") as file:
        file.truncate(limits.MAX_HAR_BYTES + 1)
    return _replay(folder, "--from-har", "site.har")


@case("values")
def har_tiny_values(folder):
    return _har(folder, "[", filling("[],", limits.MAX_HAR_BYTES), "[]]", _HAR_END)


@case("values")
def har_spread_values(folder):
    return _har(folder, filling(_entry(extra=[[]] * 1000), limits.MAX_HAR_BYTES), "{}", _HAR_END)


@case("50,000 entries")
def har_entries(folder):
    return _har(folder, repeated(_entry(), limits.HAR_ENTRIES + 1), "{}", _HAR_END)


@case("100 MiB")
def har_unescaped(folder):
    return _har(folder, '{"text": "🚲', filling("x", limits.MAX_HAR_BYTES), '"}', _HAR_END)


@case("not valid JSON")
def har_cut_short(folder):
    script = "function total(a, b) { return [a, b].map(Number).join('🚲') + \" items\"; }\n" * 1500
    return _har(folder, filling(_entry(script), limits.HAR_UNESCAPED_BYTES))


@case("is missing")
def har_last_fault(folder):
    return _har(folder, filling(_entry("QUJD" * 25_000, encoding="base64"), limits.MAX_HAR_BYTES), "{}", _HAR_END)


@case("unpacks to more")
def har_bomb(folder):
    return _replay(folder, "--from-har", write_zip(folder / "site.zip", [("site.har", repeated(" ", 1024 * MIB))]))


@case("50,000 files")
def trace_entries(folder):
    return ["trace", write_crowded_zip(folder / "trace.zip", 5_000_000)]


@case("50,000 files")
def trace_one_entry_more(folder):
    return ["trace", write_crowded_zip(folder / "trace.zip", limits.ZIP_ENTRIES + 1)]


@case("values")
def trace_values(folder):
    return ["trace", write_zip(folder / "trace.zip", [("trace.json", "[", filling("[],", limits.LOG_BYTES), "[]]")])]


@case("copied whole")
def trace_understated_bomb(folder):
    members = [("trace.json", _INDEX), ("a.png", filling("x", limits.MAX_TRACE_BYTES - 8 * MIB))]
    write_zip(folder / "trace.zip", [*members, ("b.png", repeated(" ", 1024 * MIB))])
    understate_last_member(folder / "trace.zip")
    return ["trace", "trace.zip"]


@case("events")
def log_lines(folder):
    return ["trace", write(folder / "run.jsonl", filling("0\n", limits.LOG_BYTES))]


@case("not valid JSON")
def log_last_fault(folder):
    return ["trace", write(folder / "run.jsonl", repeated(_LOGGED + "\n", limits.LOG_EVENTS * 4 // 5), '"🚲\n')]


def _state(folder, *parts):
    return _replay(folder, "--storage-state", write(folder / "state.json", *parts))


@case("larger than the limit")
def state_bytes(folder):
    return _state(folder, repeated(" ", limits.MAX_STORAGE_STATE_BYTES + 1))


@case("values")
def state_values(folder):
    return _state(folder, '{"cookies": [', filling("{},", limits.MAX_STORAGE_STATE_BYTES), "{}]}")


@case("20,000")
def state_cookies(folder):
    return _state(folder, '{"cookies": [', repeated('{"name": "a", "value": "b", "domain": "c"},', 700_000), "{}]}")


@case("has no text")
def state_last_fault(folder):
    items = filling(
        json.dumps({"name": "🚲", "value": "v" * 40}, ensure_ascii=False) + ",", limits.MAX_STORAGE_STATE_BYTES
    )
    return _state(folder, '{"origins": [{"origin": "http://127.0.0.1", "localStorage": [', items, "{}]}]}")
