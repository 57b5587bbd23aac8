"""python -m benchmarks.relocation DIR [--json] [--tune]"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import attrs
import click

from benchmarks.relocation.measure import fractions, measure
from benchmarks.relocation.pairs import read_sites
from benchmarks.relocation.tuning import tune as tune_weights
from cdp_replay.errors import UsageError


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--tune", is_flag=True, help="Also search for weights, and measure them on sites left out of the search.")
def main(folder: Path, as_json: bool, tune: bool) -> None:
    """Run the matcher over the labelled pairs in FOLDER."""
    try:
        sites = read_sites(folder)
    except UsageError as error:
        raise click.UsageError(str(error)) from None
    counts = measure(pair for pairs in sites.values() for pair in pairs)
    report: dict[str, Any] = {**fractions(counts), "pairs": counts["pairs"], "sites": len(sites)}
    if tune:
        weights, report["sites_left_out"] = tune_weights(sites)
        report["weights"] = attrs.asdict(weights)
    click.echo(json.dumps(report) if as_json else "\n".join(f"{name:15}{value}" for name, value in report.items()))


if __name__ == "__main__":
    main()
