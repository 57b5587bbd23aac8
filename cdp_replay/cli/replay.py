"""`cdp-replay replay`."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from cdp_replay.cli import common
from cdp_replay.cli.evidence_options import evidence_options, starting_options
from cdp_replay.errors import UsageError

if TYPE_CHECKING:
    from cdp_replay.recipe.model import Param
    from cdp_replay.result import Progress, Result

_SECONDS = click.FloatRange(min=0, min_open=True)


@click.command()
@click.argument("recipe")
@common.param_option
@click.option("--yes", "-y", is_flag=True, help="Agree to destructive steps. It does not agree to changed terms.")
@click.option("--max-total", metavar="AMOUNT", help="Agree to any total up to this amount.")
@click.option("--again", is_flag=True, help="Run even if these inputs have run before.")
@click.option("--resume", is_flag=True, help="Go on after what an earlier run of these inputs stored.")
@click.option("--dry-run", is_flag=True, help="Go as far as the first commit, and show its request unsent.")
@click.option(
    "--heal",
    type=click.Choice(["write", "propose", "off"]),
    default="write",
    help="Save a healed step, propose it as a diff, or heal nothing. [default: write]",
)
@click.option("--learn/--no-learn", default=None, help="Add fingerprints and checks if it passes. [default: imports]")
@click.option("--key", help="What makes this run's effect a new one, in place of its inputs.")
@click.option("--account", default="", help="Whose sign-in state and ledger entries to use.")
@click.option("--downloads", type=click.Path(file_okay=False), help="Where to save downloaded files.")
@click.option("--permission", "permissions", multiple=True, metavar="NAME", help="Grant a browser permission.")
@click.option("--basic-auth", metavar="USER", help="Answer HTTP authentication, with CDP_REPLAY_BASIC_AUTH_PASSWORD.")
@click.option("--step-timeout", type=_SECONDS, default=10.0, metavar="SECONDS", help="For a step. [default: 10]")
@click.option(
    "--navigation-timeout",
    type=_SECONDS,
    default=30.0,
    metavar="SECONDS",
    help="For a page to load. [default: 30]",
)
@click.option(
    "--answer-timeout", type=_SECONDS, default=30.0, metavar="SECONDS", help="For a write's answer. [default: 30]"
)
@starting_options
@evidence_options
@common.browser_options()
@common.json_option
def replay(recipe: str, params: tuple[str, ...], connect: str | None, as_json: bool, **options: Any) -> None:
    """Carry out RECIPE, a file or a name in the store.

    Exit codes: 0 done, 1 failed, 2 bad usage or recipe, 3 outcome unknown, 4 needs a person.
    """
    import trio

    options["basic_auth"] = credentials(options["basic_auth"])
    report(trio.run(_replay, recipe, common.parse_params(params), connect, options | terminal_options()), as_json)


async def _replay(recipe: str, params: dict[str, str], connect: str | None, options: dict[str, Any]) -> Result:
    from cdp_replay.player import job
    from cdp_replay.player import replay as player
    from cdp_replay.player.options import Options

    prepared = job.prepare(recipe, params, Options.of(options))
    if connect is None:
        return await player.succeed(prepared, None)
    async with common.browser_from(connect, options["profile"], options["headless"]) as browser:
        return await player.succeed(prepared, browser)


def terminal_options() -> dict[str, Any]:
    """Progress goes to stderr. Questions are asked only where someone can answer."""
    asking = {"confirm": _confirm, "ask_secret": _ask_secret} if sys.stdin.isatty() else {}
    return {"on_progress": _show_progress, **asking}


def report(result: Result, as_json: bool) -> None:
    for warning in result.warnings:
        common.say(f"Warning: {warning}")
    if as_json:
        common.print_json(result.to_json())
        return
    if result.status == "already_done":
        common.say("Already done: an earlier run carried out these inputs. Use --again to repeat them.")
    elif result.status == "dry_run":
        common.say("Dry run. These were held back:" if result.held_requests else "Dry run: nothing was to be written.")
        for held in result.held_requests:
            click.echo(f"{held['method']} {held['url']}\n{held['body']}".rstrip())
    else:
        common.say(f"Done: {len(result.steps)} steps in {result.seconds:.1f} s, ending at {result.replay_end_url}")
    if result.trace:
        common.say(f"Trace: {result.trace}")
    for name, value in result.outputs.items():
        click.echo(f"{name}: {value}")


def _show_progress(progress: Progress) -> None:
    step = progress.step
    if progress.kind == "started":
        common.say(f"[{step.number}/{progress.total}] {step.intent}")
    elif progress.kind == "note":
        common.say(f"      {progress.message}")
    elif step.status == "skipped":
        common.say("      skipped")
    elif step.effect_persisted.holds:
        common.say(f"      {step.effect_persisted.evidence}")


def _confirm(question: Any) -> bool:
    kind = "is destructive" if question.destructive else "needs your yes"
    common.say(f"Step {question.step} {kind}: {question.intent}\n  at {question.url}")
    if question.record:
        common.say(f"  record: {' | '.join(question.record)}")
    for amount in question.amounts:
        common.say(f"  {amount}")
    return click.confirm("Go ahead?", default=False, err=True)


def _ask_secret(param: Param) -> str:
    return str(click.prompt(param.description or param.name, hide_input=True, err=True))


def credentials(user: str | None) -> tuple[str, str] | None:
    if user is None:
        return None
    password = os.environ.get("CDP_REPLAY_BASIC_AUTH_PASSWORD")
    if password is None and not sys.stdin.isatty():
        raise UsageError("--basic-auth needs a password. Put it in CDP_REPLAY_BASIC_AUTH_PASSWORD.")
    return user, click.prompt(f"Password for {user}", hide_input=True, err=True) if password is None else password
