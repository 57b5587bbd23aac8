"""Opens rows of whichever kind. The content says which, since a file's name often misleads."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Literal

import attrs

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.errors import UsageError
from cdp_replay.files import read_at_most
from cdp_replay.jobs.rows import text, workbook
from cdp_replay.jobs.rows.table import Table

RowsSource = str | os.PathLike[str] | Iterable[Mapping[str, object]]

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@attrs.frozen(kw_only=True)
class Reading:
    """What a person can say about a file that is ambiguous."""

    encoding: str | None = None
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy"] | None = None

    def __attrs_post_init__(self) -> None:
        for name, choices in (("decimal", (".", ",")), ("date_order", ("dmy", "mdy"))):
            if (given := getattr(self, name)) and given not in choices:
                raise UsageError(f"{name} must be {choices[0]!r} or {choices[1]!r}, not {given!r}.")
        for name in ("encoding", "sheet"):
            if not isinstance(given := getattr(self, name), str | None):
                raise UsageError(f"{name} must be a name, as text, not {given!r}.")


def read_rows(source: RowsSource, names: Collection[str], reading: Reading) -> Table:
    """`names` are the recipe's parameters, by which the header is known."""
    if not names:
        raise UsageError("The recipe has no parameters, so rows have nothing to fill. `cdp-replay param` makes one.")
    if isinstance(source, str | os.PathLike):
        table = _read_file(Path(source), names, reading)
    else:
        table = text.table_of_mappings("The list", enumerate(source, 1), names)
    if not table.rows:
        raise UsageError(f"{table.name} has no rows.")
    return table


@collector_paused()
def _read_file(path: Path, names: Collection[str], reading: Reading) -> Table:
    name, data = str(path), _bytes_of(path)
    if data.startswith(_OLD_OFFICE):
        raise UsageError(f"{name} is an old .xls workbook, or has a password. Save it as xlsx or CSV, with none.")
    if data.startswith(_ZIP):
        return workbook.read_workbook(name, data, names, reading.sheet)
    content, encoding = text.decode(name, data, reading.encoding)
    is_json = re.match(r'\s*(\[\s*)?\{\s*["}]', content) or path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    table = (text.read_json if is_json else text.read_separated)(name, content, names)
    table.wants_bom = bool(encoding)
    if encoding == "cp1252" and not reading.encoding:
        table.warnings.append(f"{name} is not UTF-8, and was read as Windows-1252. If it is not, give --encoding.")
    return table


def _bytes_of(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = read_at_most(file, limits.ROWS_BYTES + 1)
    except OSError as error:
        raise UsageError(f"The rows in {path} cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > limits.ROWS_BYTES:
        raise UsageError(f"{path} is larger than {limits.ROWS_BYTES // limits.MIB} MiB. Split it.")
    return data
