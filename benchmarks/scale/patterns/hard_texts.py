"""The texts on which a pattern could be slow, worked out from its own parts.

A pattern is slow where a repeat runs far and what follows it then fails: once for each place where a search can begin,
or once for each way to share a run between two repeats. So each text leads up to a repeat, feeds it and ends wrongly.
"""

import re
from re import _compiler, _parser
from re import _constants as op

SHORT, LONG = 1_000, 4_000
GROWTH_ALLOWED = 8
"""Four times the text takes a linear pattern four times as long, and a quadratic one sixteen times."""
NOTICEABLE_SECONDS = 0.0002
GIVE_UP_SECONDS = 0.2
"""One that is worse than quadratic might never come back."""

_CHARACTERS = "a1 \nA0.,-_/:=\"'({[<\\*é"
_RUNS = ("a ", "1 ", "1,", "1.", "a.", "a-", "a_", "a/", "aA", "a1", " \n", "1,111", '\\"', "{{a")
_REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)
_SINGLE = (op.LITERAL, op.NOT_LITERAL, op.IN, op.ANY)
_AS_GOOD_AS_ENDLESS = 5_000


def hard_texts(source, flags=0):
    """Each as (start, run, end), where the run is to be repeated. There are none if every repeat has a bound."""
    tree, found = _parser.parse(source, flags), {}
    for takes_optional in (False, True):
        _Walk(tree.state, takes_optional, found).example(tree, "")
    return [*found, *(("", run, "\0") for run in _RUNS)] if found else []


def text_of(hard, length):
    start, run, end = hard
    return start + run * (length // len(run)) + end


class _Walk:
    def __init__(self, state, takes_optional, found):
        self._state, self._takes_optional, self._found = state, takes_optional, found

    def example(self, items, before):
        """A short text that these items match. `before` is one that leads up to them."""
        text = ""
        for item in items:
            text += self._example_of(item, before + text)
        return text

    def _example_of(self, item, before):
        kind, value = item
        if kind in _SINGLE:
            return self._characters(item)[:1]
        if kind is op.BRANCH:
            return [self.example(branch, before) for branch in value[1]][-self._takes_optional]
        if kind in (op.SUBPATTERN, op.ATOMIC_GROUP):
            return self.example(value[-1] if kind is op.SUBPATTERN else value, before)
        if kind in (op.ASSERT, op.ASSERT_NOT):
            self.example(value[1], before)
        if kind not in _REPEATS:
            return ""
        least, most, body = value
        once = self.example(body, before)
        if most >= _AS_GOOD_AS_ENDLESS:
            self._feed(before, body, once)
        return once * max(least, self._takes_optional)

    def _feed(self, before, body, once):
        runs = self._characters(body[0]) if len(body) == 1 and body[0][0] in _SINGLE else [once]
        stop = next((each for each in "\n!" + _CHARACTERS if each not in runs), "") + "\0"
        for run in filter(None, [*runs, before]):
            self._found.update(dict.fromkeys([(before, run, ""), (before, run, stop), ("", before + run, stop)]))

    def _characters(self, item):
        kind, value = item
        if kind is op.LITERAL:
            return chr(value)
        members = value if kind is op.IN else ()
        own = [chr(each if part is op.LITERAL else each[0]) for part, each in members if part in (op.LITERAL, op.RANGE)]
        matcher = _compiler.compile(_parser.SubPattern(self._state, [item]), self._state.flags & re.DOTALL)
        return "".join(filter(matcher.fullmatch, dict.fromkeys([*_CHARACTERS, *own[:4], "一"])))
