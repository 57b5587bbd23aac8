"""`{{name}}` templates. A value is data wherever it lands, so each place has its own escaping.

`{{'{{'}}` stands for two opening braces. Filling is one pass: a value that looks like a template stays as it is.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal

from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import escaping
from cdp_replay.recipe.spelling import did_you_mean
from cdp_replay.text.writing_systems import UNSPACED

Place = Literal["text", "url", "selector", "js"]

_BRACES = "{{'{{'}}"
BRACED = r"\{\{.{0,200}?\}\}"
"""A pattern for anything in double braces that is no longer than a name can be."""
_MARK = lazy_regex(r"\{\{'\{\{'\}\}|\{\{([^{}\n]{1,200})\}\}")
_JOINERS = {"text": "".join, "url": escaping.into_url, "selector": escaping.into_selector, "js": escaping.into_js}
_REGEX_SYNTAX = lazy_regex(r"[\\^$.*+?()\[\]{}|/]")
_SPACE, _ANYTHING = r"\s*", r"[\s\S]*?"
_MOST_GROUPS = 99  # That Python can refer back to.
_WORD_LETTER = rf"[^\W{UNSPACED}]"


def placeholder(name: str) -> str:
    return "{{" + name + "}}"


def literal(text: str) -> str:
    """The template that fills to exactly `text`."""
    return text.replace("{{", _BRACES)


def names_in(template: str) -> list[str]:
    """The names that a template uses, in order, each once."""
    return list(dict.fromkeys(_split(template)[1::2])) if "{{" in template else []


def only_name(template: str) -> str | None:
    """The name, when the template is one placeholder and nothing else."""
    parts = _split(template)
    return parts[1] if len(parts) == 3 and not parts[0] and not parts[2] else None


def fill(template: str, values: Mapping[str, str], place: Place = "text") -> str:
    """Put the values in, escaped for `place`. An unknown name is a UsageError."""
    if "{{" not in template:
        return template
    parts = _with_values(template, values)
    return _JOINERS[place](parts) if len(parts) > 1 else parts[0]


def substitute(template: str, replacements: Mapping[str, str]) -> str:
    """Replace some placeholders by other templates, and leave the rest as they are."""
    return _MARK.sub(lambda mark: replacements.get((mark[1] or "").strip(), mark[0]), template)


def generalize(text: str, values: Mapping[str, str]) -> str:
    """Turn page text into a template: each whole-word occurrence of a value becomes its `{{name}}`."""
    names: dict[str, str] = {}
    for name, value in values.items():
        if value.strip() and value in text:
            names.setdefault(value, name)
    if not names:
        return literal(text)
    parts = re.split(f"({'|'.join(_whole_word(value) for value in sorted(names, key=len, reverse=True))})", text)
    return "".join(placeholder(names[part]) if index % 2 else literal(part) for index, part in enumerate(parts))


def generalize_template(template: str, values: Mapping[str, str]) -> str:
    """`generalize` for text that already holds placeholders."""
    parts = _split(template)
    return "".join(placeholder(part) if index % 2 else generalize(part, values) for index, part in enumerate(parts))


def pattern(template: str, values: Mapping[str, str]) -> str:
    """An unanchored regular expression, valid in Python and JavaScript: `*` is any text and white space is loose."""
    tokens: list[str] = []
    for index, part in enumerate(_with_values(template, values)):
        for piece in filter(None, re.split(r"(\s+|\*)", part)):
            if piece == "*" and index % 2 == 0:
                _add_gap(tokens, _ANYTHING)
            elif piece.isspace():
                _add_gap(tokens, _SPACE)
            else:
                tokens.append(_REGEX_SYNTAX.sub(r"\\\g<0>", piece))
    return _without_backtracking("".join(tokens).split(_ANYTHING))


def _without_backtracking(pieces: list[str]) -> str:
    """The pieces with any text between them. With plain gaps, each `*` would multiply the time of a failing match."""
    if len(pieces) == 1:
        return pieces[0]
    first, *middle, last = pieces
    # The nearest place of a piece is as good as any later one, and what a lookahead has captured is never given back.
    atomic = (f"(?=({_ANYTHING}{piece}))(?:\\{number})" for number, piece in enumerate(middle[:_MOST_GROUPS], 1))
    return (first or "^") + "".join(atomic) + "".join(_ANYTHING + piece for piece in [*middle[_MOST_GROUPS:], last])


def _add_gap(tokens: list[str], gap: str) -> None:
    # Neighbouring gaps become one, or a failing match would try every way of sharing the text between them.
    if not tokens or tokens[-1] not in (_SPACE, _ANYTHING):
        tokens.append(gap)
    elif gap == _ANYTHING:
        tokens[-1] = gap


def _whole_word(value: str) -> str:
    before = f"(?<!{_WORD_LETTER})" if re.match(_WORD_LETTER, value[0]) else ""
    after = f"(?!{_WORD_LETTER})" if re.match(_WORD_LETTER, value[-1]) else ""
    # Nor is the 12 of 12.50 or of 1,12 a number of its own.
    before += r"(?<!\d[.,])" if value[0].isdigit() else ""
    after += r"(?![.,]\d)" if value[-1].isdigit() else ""
    return before + re.escape(value) + after


def _split(template: str) -> list[str]:
    """Text and names in turn, beginning and ending with text."""
    parts: list[str] = []
    text: list[str] = []
    end = 0
    for mark in _MARK.finditer(template):
        text.append(template[end : mark.start()])
        end = mark.end()
        if mark[1] is None:
            text.append("{{")
        elif mark[1].isspace():
            text.append(mark[0])
        else:
            parts += ["".join(text), mark[1].strip()]
            text = []
    return [*parts, "".join([*text, template[end:]])]


def _with_values(template: str, values: Mapping[str, str]) -> list[str]:
    parts = _split(template)
    for index in range(1, len(parts), 2):
        name = parts[index]
        if name not in values:
            raise UsageError(f"{placeholder(name)} has no value.{did_you_mean(name, values)}")
        parts[index] = values[name]
    return parts
