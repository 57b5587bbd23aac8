"""A batch's rows, read from files as people save them."""

from cdp_replay.jobs.rows.read_options import ReadOptions
from cdp_replay.jobs.rows.reader import RowsSource, read_rows
from cdp_replay.jobs.rows.table import Row, Table

__all__ = ["ReadOptions", "Row", "RowsSource", "Table", "read_rows"]
