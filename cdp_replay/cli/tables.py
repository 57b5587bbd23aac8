"""Plain columns, which read as well in a pipe as in a terminal."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence

import click

from cdp_replay.recipe.spelling import shorten


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(header), *([shorten("" if cell is None else str(cell), 240) for cell in row] for row in rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(header))]
    for row in cells:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def local_time(at: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))
