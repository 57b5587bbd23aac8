"""`cdp-replay doctor`."""

from __future__ import annotations

import attrs
import click
import trio

from cdp_replay.browser.diagnosis import diagnose
from cdp_replay.cli.common import browser_options, json_option, print_json


@click.command()
@browser_options()
@json_option
def doctor(connect: str | None, profile: str | None, headless: bool, as_json: bool) -> int:
    """Check that a browser starts and answers, and explain it if not."""
    findings = trio.run(lambda: diagnose(address=connect, profile=profile, headless=headless))
    healthy = all(finding.status != "failed" for finding in findings)
    if as_json:
        print_json({"ok": healthy, "checks": [attrs.asdict(finding) for finding in findings]})
    else:
        for finding in findings:
            click.echo(f"{finding.status:7}{finding.name:9}{finding.detail}".replace("\n", "\n" + " " * 16))
    return 0 if healthy else 1
