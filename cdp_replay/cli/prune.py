"""`cdp-replay prune`."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import attrs
import click

from cdp_replay.cli.common import F, json_option, print_json
from cdp_replay.cli.tables import print_table
from cdp_replay.errors import UsageError
from cdp_replay.evidence import retention
from cdp_replay.limits import MIB


def _days(_context: click.Context, _option: click.Parameter, given: str | None) -> float | None:
    if given is not None and given != "forever" and not (given.isascii() and given.isdigit()):
        raise click.BadParameter("Give a whole number of days, or `forever`.")
    return None if given is None else math.inf if given == "forever" else float(given)


def _days_option(kind: retention.Kept, what: str) -> Callable[[F], F]:
    return click.option(f"--{kind}", metavar="DAYS", callback=_days, help=f"Keep {what} so long, or `forever`.")


@click.command()
@_days_option("evidence", "logs, bundles and traces")
@_days_option("downloads", "the files that runs downloaded into the home")
@_days_option("runs", "the rows of `runs` and `stats`")
@click.option("--save", is_flag=True, help="Make these days the setting, by which runs prune from now on.")
@click.option("--dry-run", is_flag=True, help="Only show what is there, and what would go.")
@json_option
def prune(save: bool, dry_run: bool, as_json: bool, **given: Any) -> None:
    """Show the space that past runs take, and remove what is older than its setting.

    The ledger is never pruned, nor is anything of a run whose effect is unsettled.
    """
    days: dict[Any, float] = {kind: value for kind, value in given.items() if value is not None}
    if save and (dry_run or not days):
        raise UsageError("--save needs --evidence, --downloads or --runs, and cannot be part of a --dry-run.")
    if save:
        retention.save_retention(days)
    report = retention.prune(days, dry_run=dry_run)
    if as_json:
        kinds = {
            each.kind: attrs.asdict(each) | {"days": None if math.isinf(each.days) else each.days} for each in report
        }
        print_json({"dry_run": dry_run, "freed": sum(each.freed for each in report), **kinds})
        return
    rows = [
        [each.kind, _kept(each.days), each.items, _size(each.size), each.removed, _size(each.freed)] for each in report
    ]
    print_table(
        ["KIND", "KEPT", "ITEMS", "SIZE", *(["WOULD GO", "WOULD FREE"] if dry_run else ["REMOVED", "FREED"])], rows
    )


def _kept(days: float) -> str:
    return "forever" if math.isinf(days) else f"{days:g} days"


def _size(size: int) -> str:
    return f"{size / MIB:,.1f} MiB" if size else "-"
