"""Text that a spreadsheet would take for a formula, and the mark that keeps it text."""

from __future__ import annotations

import re

from cdp_replay.lazy_regex import lazy_regex

_FORMULA = lazy_regex(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = lazy_regex(r"[+-] ?[$€£¥]?\d[\d.,'’ \xa0]*[%$€£¥]?")
_INNER_FORMULA = r"""([{}](?:[^\S\t\r\n]|")*){}(?=[=+\-@＝＋－＠])(?!-[\d.]+[,;\]}}])"""
_AFTER_OTHER_SEPARATOR = {
    ",": lazy_regex(_INNER_FORMULA.format(r";\t\r\n", "")),
    "\t": lazy_regex(_INNER_FORMULA.format(r",;\t\r\n", "")),
}
"""By the file's separator. A spreadsheet that splits on another ignores our quotes, and begins a cell inside ours."""

GUARDED_HEADING = "formulas_quoted"
"""The column in which a written table says which of its rows were given the mark."""


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def as_text_throughout(cell: str, separator: str) -> str:
    """For what a page may have written."""
    return as_text(_AFTER_OTHER_SEPARATOR[separator].sub(r"\1'", cell))


def unguarded_throughout(cell: str) -> str:
    """The text that `as_text_throughout` was given."""
    return re.sub(_INNER_FORMULA.format(r",;\t\r\n", "'"), r"\1", unguarded(cell)) if "'" in cell else cell


def unguarded(cell: str) -> str:
    """The text that `as_text` was given."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
