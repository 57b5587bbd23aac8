"""Strategies that spoil a good file a little, which gets further into a parser than noise does."""

import copy

from hypothesis import strategies as st

_TEXTS = [
    "",
    " ",
    "0",
    "-1",
    "1e999",
    "²",
    "\0",
    "\ud83d",
    "{{",
    "{{x}}",
    "*",
    "\\",
    '"',
    ",[{",
    "\n",
    "http://[",
    "🚲",
]


def texts():
    return st.sampled_from(_TEXTS) | st.text(max_size=6)


def json_values():
    numbers = st.sampled_from([0, -1, 10**30, 1e308]) | st.integers() | st.floats(allow_nan=False)
    return st.recursive(
        st.none() | st.booleans() | numbers | texts(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts(), inner, max_size=3),
        max_leaves=5,
    )


@st.composite
def mangled(draw, text):
    """The text with a few stretches removed, or replaced by other text or by another stretch of itself."""
    stretches = st.builds(lambda at, size: text[at : at + size], st.integers(0, len(text)), st.integers(1, 12))
    result = text
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(result)))
        result = result[:at] + draw(texts() | stretches) + result[at + draw(st.integers(0, 6)) :]
    return result


@st.composite
def mutated(draw, document):
    """The JSON document with a few values, at any depth, removed or replaced."""
    document = copy.deepcopy(document)
    for holder, key in draw(st.lists(st.sampled_from(list(_places(document))), min_size=1, max_size=3)):
        if isinstance(holder, dict) and draw(st.integers(0, 4)) == 0:
            holder.pop(key, None)
        else:
            holder[key] = draw(texts() | json_values())
    return document


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])
