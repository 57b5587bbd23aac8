"""Opens rows of whichever kind. The content says which, since a file's name often misleads."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.errors import UsageError
from cdp_replay.filesystem import read_at_most
from cdp_replay.jobs.rows import text_formats
from cdp_replay.jobs.rows.read_options import ReadOptions
from cdp_replay.jobs.rows.table import Table
from cdp_replay.remedies import Remedy

RowsSource = str | os.PathLike[str] | Iterable[Mapping[str, object]]

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_rows(source: RowsSource, names: Collection[str], reading: ReadOptions) -> Table:
    """`names` are the headings of the recipe's parameters, by which the header is known."""
    if not names:
        raise UsageError(f"The recipe has no parameters, so rows have nothing to fill. Make one {Remedy.MAKE_PARAM}.")
    if isinstance(source, str | os.PathLike):
        table = _read_file(Path(source), names, reading)
    else:
        table = text_formats.table_of_mappings("The list", enumerate(source, 1), names)
    if not table.rows:
        raise UsageError(f"{table.name} has no rows.")
    return table


@collector_paused()
def _read_file(path: Path, names: Collection[str], reading: ReadOptions) -> Table:
    name, data = str(path), _bytes_of(path)
    if data.startswith(_OLD_OFFICE):
        raise UsageError(f"{name} is an old .xls workbook, or has a password. Save it as xlsx or CSV, with none.")
    if data.startswith(_ZIP):
        from cdp_replay.jobs.rows.workbook import read_workbook  # openpyxl is slow to import.

        return read_workbook(name, data, names, reading)
    content, encoding = text_formats.decode(name, data, reading.encoding)
    is_json = re.match(r'\s*(\[\s*)?\{\s*["}]', content) or path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    table = (text_formats.read_json if is_json else text_formats.read_separated)(name, content, names)
    table.wants_bom = bool(reading.encoding) or encoding not in ("ascii", "utf-8")
    if encoding == "cp1252" and not reading.encoding:
        table.warnings.append(
            f"{name} is not UTF-8, and was read as Windows-1252. If it is not, name it with {Remedy.ENCODING}."
        )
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
