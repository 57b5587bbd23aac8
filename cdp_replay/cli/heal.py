"""`cdp-replay heal`."""

from __future__ import annotations

import copy
from typing import Any

import click

from cdp_replay.cli import common
from cdp_replay.cli.replay import replay
from cdp_replay.errors import UsageError


@click.command(params=[copy.copy(option) for option in replay.params if option.name not in ("headless", "heal")])
@click.option("--heal", type=click.Choice(["write", "propose"]), default="write", help="Save the heal, or propose it.")
@click.option("--review", is_flag=True, help="Replay nothing: show the proposed heal, and ask whether to accept it.")
@click.option("--discard", is_flag=True, help="Replay nothing: drop the proposed heal.")
def heal(review: bool, discard: bool, **options: Any) -> int:
    """Replay RECIPE in a window, and pause for you to do a broken step or to complete a refused form.

    It asks before each commit, unless --yes is given. What you did is saved once the whole run has passed.
    """
    if review and discard:
        raise UsageError("Give --review or --discard, not both.")
    if review or discard:
        _decide(options["recipe"], discard=discard, yes=options["yes"], as_json=options["as_json"])
        return 0
    from cdp_replay.player.plugins.debugging.refused_forms import pausing_at_refusals

    assert replay.callback is not None
    return int(replay.callback(**options, headless=False, confirm_commits=True, adapt=pausing_at_refusals))


def _decide(recipe: str, *, discard: bool, yes: bool, as_json: bool) -> None:
    from cdp_replay.healing import proposals
    from cdp_replay.store.recipes import open_recipe

    _, path = open_recipe(recipe)
    diff = ""
    if discard:
        outcome = "discarded" if proposals.discard(path) else "none"
    else:
        proposal = proposals.proposal_for(path)
        diff, outcome = proposal.diff, "proposed"
        click.echo(f"{diff}\nHealed: {proposal.reason}", err=as_json)
        if yes or common.agrees("Accept it?"):
            proposal.accept()
            outcome = "accepted"
    if as_json:
        common.print_json({"path": str(path), "proposal": outcome, "diff": diff})
    common.say(_OUTCOMES[outcome].format(path=path))


_OUTCOMES = {
    "none": "No heal was proposed for {path}.",
    "discarded": "Dropped the proposed heal. {path} is as it was.",
    "proposed": "{path} is as it was. Accept the heal with --review --yes, or drop it with --discard.",
    "accepted": "Saved the heal in {path}. `cdp-replay rollback` undoes it.",
}
