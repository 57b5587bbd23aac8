import io
import json
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.bounded import json_text
from cdp_replay.bounded.json_text import JsonStream, PastLimit, holds_more_than
from tests.support.fuzzing import json_values, mangled

WINDOWS = st.integers(1, 30)


def streamed(text, window, **limits):
    """The items of the array under "a"."""
    with mock.patch.object(json_text, "_WINDOW", window):
        stream = JsonStream(io.StringIO(text), **{"size": 10**6, "value_size": 10**6, "values": 10**6} | limits)
        found = []
        for _ in stream.within("a"):
            found = list(stream.items()) if stream.peek() == "[" else [stream.value()][:0]
        stream.finish()
    return found


def separators_in(value):
    items = list(value.values()) if isinstance(value, dict) else value
    return max(len(items), 1) + sum(map(separators_in, items)) if isinstance(items, list) else 0


@given(json_values(), WINDOWS)
def test_values_are_counted_whatever_their_text_holds(value, window):
    text, count = json.dumps(value), separators_in(value)
    with mock.patch.object(json_text, "_WINDOW", window):
        assert not holds_more_than(text, count)
        assert holds_more_than(text, count - 1)
        file = io.BytesIO(text.encode())
        assert not json_text.file_holds_more_than(file, count)
        assert json_text.file_holds_more_than(file, count - 1)


@given(st.lists(json_values(), max_size=4), json_values(), WINDOWS, st.sampled_from([None, 2]))
def test_a_stream_gives_what_json_gives_wherever_its_windows_end(items, other, window, indent):
    assert streamed(json.dumps({"b": other, "a": items, "c": other}, indent=indent), window) == items


@given(mangled('{"b": -1.5e+10,\n"a": [true, "\\ud83d\\ude00 \\"x",\n{"c": [null]}, -Infinity],\n"d": {}}'), WINDOWS)
def test_a_stream_refuses_what_json_refuses_and_names_the_same_line(text, window):
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        with pytest.raises(json.JSONDecodeError) as raised:
            streamed(text, window)
        assert raised.value.lineno == error.lineno or "trailing comma" in error.msg
    else:
        streamed(text, window)


@pytest.mark.parametrize(
    ("limit", "said"), [("size", "larger than"), ("value_size", "one value of more"), ("values", "100 values")]
)
def test_each_limit_of_a_stream(limit, said):
    with pytest.raises(PastLimit, match=said):
        streamed(json.dumps({"a": [*[[1, 2]] * 50, "x" * 200]}), 8, **{limit: 100})
