"""`python -m benchmarks.evidence [cost] [recording] [interop] [--rounds N] [--json]`"""

import json
import os
import tempfile
from pathlib import Path

import click

from benchmarks.evidence import cost, interop

PARTS = {"cost": cost.passing_runs, "recording": cost.recording_lag, "interop": interop.check}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", type=click.IntRange(4), default=40, show_default=True)
@click.option("--json", "as_json", is_flag=True)
def main(parts, rounds, as_json):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CDP_REPLAY_HOME"] = str(Path(folder) / "home")
        report = {part: PARTS[part](Path(folder), rounds) for part in parts or PARTS}
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        for part, lines in report.items():
            click.echo(part)
            for name, figures in lines.items():
                click.echo(f"  {name}: {figures}")
    if not all(report.get("interop", {}).values()):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
