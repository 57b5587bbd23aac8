"""`python -m benchmarks.scale [PART…] [--quick] [--json]`"""

import json
import sys

import click
import trio

from benchmarks.scale import agent, endurance, lag, patterns, sizes
from benchmarks.speed.setting import describe_machine, workspace
from tests.support.site import Site

_ALL = (sizes.steps, sizes.dom, sizes.large_page, lag.recorder_lag, sizes.events, sizes.runs)
PARTS = {part.__name__: part for part in (*_ALL, agent.agent, patterns.patterns, endurance.soak, endurance.batch)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="A tenth of every size, to see that it works.")
@click.option("--json", "as_json", is_flag=True)
def main(parts, quick, as_json):
    """Measure how cost grows with size. Exits 1 if a bound does not hold."""
    machine, results = describe_machine(), {}
    for name in parts or PARTS:
        with workspace() as folder, Site() as site:
            results[name] = trio.run(PARTS[name], site, folder, 10 if quick else 1)
        click.echo(f"{name:13}{json.dumps(results[name])}", err=as_json)
    if as_json:
        click.echo(json.dumps({"machine": machine, "quick": quick, "parts": results}, indent=2))
    sys.exit(0 if all(result.get("holds", True) for result in results.values()) else 1)


if __name__ == "__main__":
    main()
