import io
import json
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.bounded import json_text
from cdp_replay.bounded.json_text import holds_more_than
from tests.support.fuzzing import json_values

WINDOWS = st.integers(1, 30)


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
