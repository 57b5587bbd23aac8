"""Rows in text: CSV, TSV and JSON Lines, in whichever encoding.

chardet tells the encoding. A file that reads better in another Windows code page than in Windows-1252 is refused, which
can happen to a Windows-1252 file of very few rows.
"""

from __future__ import annotations

import csv
import functools
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from cdp_replay import limits
from cdp_replay.bounded.json_text import holds_more_than
from cdp_replay.errors import UsageError
from cdp_replay.filesystem import decode_text
from cdp_replay.jobs.rows.table import (
    HEADER_WITHIN_LINES,
    Row,
    Table,
    Unformatted,
    bounded,
    find_header,
    fitted,
    no_header,
    table_of,
    too_many_rows,
)
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.remedies import Remedy

_SEPARATORS = ",;\t|"
_LINE = lazy_regex(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_REMEMBERED_NUMBERS = 4096
_SAMPLE = 256 * limits.KIB


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it turned out to have."""
    try:
        text, chosen = (data.decode(encoding), encoding) if encoding else decode_text(data)
    except UnicodeError:
        raise UsageError(
            f"{name} is not {encoding or 'UTF-8, and its encoding is in doubt'}. Save it as CSV UTF-8, "
            f"or name its encoding with {Remedy.ENCODING}, such as cp1252, cp1250, cp1251 or shift_jis."
        ) from None
    except (LookupError, ValueError):
        raise UsageError(f"{encoding!r} is not a text encoding. Try cp1252, cp1251 or shift_jis.") from None
    if "\0" in text:
        raise UsageError(f"{name} is not text. Save it as CSV, TSV, xlsx or JSON Lines.")
    if max(text.count("\n"), text.count("\r")) > limits.ROWS_LINES:
        raise UsageError(f"{name} has more than {limits.ROWS_LINES:,} lines. Split it.")
    text = text.lstrip("\ufeff")
    return (re.sub("\n\ufeff+", "\n", text) if "\ufeff" in text else text).rstrip("\x1a"), chosen


def read_separated(name: str, text: str, names: Collection[str]) -> Table:
    if stated := re.match(r'"?sep=([^"\r\n])"?[,;]*(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text[:_SAMPLE], separator, names))
    return table_of(name, bounded(name, _lines(name, text, separator)), names)


def _fit(sample: str, separator: str, names: Collection[str]) -> tuple[int, int]:
    lines: list[Row] = []
    try:
        parsed = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        lines += (Row(0, tuple(cells)) for cells in islice(filter(any, parsed), HEADER_WITHIN_LINES))
    except csv.Error:
        pass  # The sample may end anywhere, and a real fault is reported by the full reading.
    matched, index = find_header(lines, names)
    return matched, len(lines[index].cells) if lines else 0


def _lines(name: str, text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROWS_BYTES))
    # A space after a closing quote is harmless, but only a strict reader notices a quote that is never closed.
    trailing_space = re.compile(rf'"(?<=[^"\s{re.escape(separator)}]") +(?=[\r\n]|\Z)')
    number, separators = 1, 0

    def source() -> Iterator[str]:
        nonlocal separators
        for found in _LINE.finditer(text):
            line = found[0]
            is_quoted_throughout = reader.line_num >= number and '"' not in line
            separators += 0 if is_quoted_throughout else line.count(separator)
            # The reader makes all of a row's cells before they can be counted.
            if separators > limits.ROWS_CELLS:
                raise UsageError(f"{name} {too_many_rows()}. Split it.")
            yield trailing_space.sub('"', line) if '" ' in line else line

    reader = csv.reader(source(), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cells):
                has_breaks = reader.line_num > number
                yield Row(number, tuple((cell.replace("\r\n", "\n") for cell in cells) if has_breaks else cells))
            number, separators = reader.line_num + 1, 0
    except csv.Error:
        raise UsageError(
            f"{name}, line {number}: a quote is not closed, or text follows it. "
            'Put quotes around the whole value, and write a quote inside it as "".'
        ) from None


def read_json(name: str, text: str, names: Collection[str]) -> Table:
    """One object a line, or one array of them. A number keeps its digits as they are written."""
    if holds_more_than(text, limits.ROWS_CELLS + limits.ROWS_COUNT):
        raise UsageError(f"{name} holds more than {limits.ROWS_CELLS:,} values. Split it.")
    return table_of_mappings(name, _json_values(name, text), names)


def _json_values(name: str, text: str) -> Iterator[tuple[int, object]]:
    number = functools.lru_cache(_REMEMBERED_NUMBERS)(Unformatted)
    decoder = json.JSONDecoder(parse_float=number, parse_int=number, parse_constant=str, strict=False)
    gap, position, line = re.compile(r"[\s,]*"), 0, 1
    while (start := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "it is nested too deeply")
            raise UsageError(f"{name}, line {getattr(error, 'lineno', line)}, is not JSON: {reason}.") from None
        yield from enumerate(value, 1) if isinstance(value, list) else [(line, value)]
        line += text.count("\n", start, position)


def table_of_mappings(name: str, items: Iterable[tuple[int, object]], names: Collection[str]) -> Table:
    columns: dict[str, None] = {}
    rows: list[Row] = []
    for count, (line, item) in enumerate(items, 1):
        if not isinstance(item, Mapping):
            raise UsageError(f'{name}, line {line}: a row is an object, such as {{"name": "value"}}.')
        if not item.keys() <= columns.keys():
            item = {str(key): value for key, value in item.items()}
            columns.update(dict.fromkeys(item))
        if count > limits.ROWS_COUNT or count * len(columns) > limits.ROWS_CELLS:
            raise UsageError(f"{name} {too_many_rows()}. Split it.")
        if item:
            values: tuple[Any, ...] = tuple(map(item.get, columns))
            rows.append(
                Row(line, values if set(map(type, values)) <= {str, Unformatted} else tuple(map(_cell, values)))
            )
    rows = [fitted(row, len(columns)) for row in rows]
    table = Table(name, tuple(columns), rows)
    if rows and not table.positions(names):
        raise no_header(name, table.columns, names)
    return table


def _cell(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return Unformatted(value)
