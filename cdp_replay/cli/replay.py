"""`cdp-replay replay`."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cdp_replay.cli import common, completion, console, run_options
from cdp_replay.cli.completion import PATH
from cdp_replay.errors import StoreError, UsageError

if TYPE_CHECKING:
    from cdp_replay.jobs.output_file import OutputFile
    from cdp_replay.player.job import Job
    from cdp_replay.player.options import Confirmation
    from cdp_replay.recipe.model import Param
    from cdp_replay.result import Progress, Result


@click.command()
@click.argument("recipe", shell_complete=completion.recipes)
@run_options.every_run_options
@click.option("--again", is_flag=True, help="Run even if these inputs have run before.")
@click.option("--resume", is_flag=True, help="Go on after what an earlier run of these inputs stored.")
@click.option("--dry-run", is_flag=True, help="Go as far as the first commit, and show its request unsent.")
@click.option("--key", help="Name this run's effect, such as an invoice number. It is done only once.")
@click.option("--output", "-o", type=PATH, help="Write its table to this .csv, .tsv, .xlsx or .jsonl file.")
@click.option("--table", metavar="NAME", help="The output to write, where the recipe has several tables.")
@run_options.heal_option
@click.option("--learn/--no-learn", default=None, help="Add fingerprints and checks if it passes.  [default: imports]")
@run_options.one_run_options
@common.browser_options()
@common.json_option
def replay(
    recipe: str, connect: str | None, as_json: bool, output: Path | None, table: str | None, **options: Any
) -> int:
    """Carry out RECIPE, a file or a name in the store.

    Exit codes: 0 done, 1 failed, 2 bad usage or recipe, 3 outcome unknown, 4 needs a person.
    """
    import trio

    file = _output_file(recipe, output, table)
    asking = {"confirm": _confirm, "ask_secret": _ask_secret} if console.can_ask() else {}
    options = run_options.for_library(options) | {"on_progress": show_progress, **asking}
    # A signal that lands in a task beside the step's would cut the wire while a write waits for its answer.
    # Only a prompt, which blocks, must be interrupted where it stands.
    arguments = (recipe, options.pop("params"), connect, options)
    result = trio.run(_replay, *arguments, restrict_keyboard_interrupt_to_checkpoints=not asking)
    is_written = not file or _write(file, result)
    try:
        report(result, as_json, in_file=file.name if file and is_written and not result.held_requests else None)
    except OSError as error:
        console.discard(sys.stdout)
        common.say(f"The run succeeded, so do not repeat it. Its result could not be printed: {error.strerror}.")
        return console.RESULT_UNREAD
    return 0 if is_written else console.RESULT_UNREAD


def _output_file(recipe: str, path: Path | None, table: str | None) -> OutputFile | None:
    if path is None:
        if table is not None:
            raise UsageError("--table says what to write. Name the file with --output.")
        return None
    from cdp_replay.jobs.output_file import OutputFile
    from cdp_replay.player.job import load

    return OutputFile(load(recipe).recipe, path, table)


def _write(file: OutputFile, result: Result) -> bool:
    from cdp_replay.recipe.spelling import count

    if result.status == "dry_run" and result.held_requests:
        common.say(f"{file.path} was not written, as the dry run stopped part of the way.")
        return True
    try:
        common.say(f"Wrote {count(file.write(result.outputs), 'row')} to {file.path}.")
    except StoreError as error:
        common.say(f"The run succeeded, so do not repeat it. {error}")
        return False
    return True


async def _replay(recipe: str, params: dict[str, str], connect: str | None, options: dict[str, Any]) -> Result:
    from cdp_replay.player import job
    from cdp_replay.player import replay as player
    from cdp_replay.player.options import Options

    # `debug` and `heal` are this command, with a plugin of their own.
    adapt: Callable[[Job], Job] = options.pop("adapt", lambda given: given)
    prepared = adapt(job.prepare(recipe, params, Options.of(options)))
    async with common.joined(connect, options["profile"]) as browser:
        return await player.succeed(prepared, browser)


def report(result: Result, as_json: bool, *, in_file: str | None = None) -> None:
    """`in_file` names an output that has been written to a file, and would only flood the terminal."""
    common.warn(result.warnings)
    if as_json:
        common.print_json(result.to_json())
        return
    if result.status == "already_done":
        common.say("Already done: nothing was sent.")
    elif result.status == "dry_run":
        common.say("Dry run. These were held back:" if result.held_requests else "Dry run: nothing was to be written.")
        for held in result.held_requests:
            click.echo(f"{held['method']} {held['url']}\n{held['body']}".rstrip())
    else:
        common.say(f"Done: {len(result.steps)} steps in {result.seconds:.1f} s, ending at {result.replay_end_url}")
    if result.trace:
        common.say(f"Trace: {result.trace}")
    for name, value in result.outputs.items():
        if name != in_file:
            click.echo(f"{name}: {json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value}")


def show_progress(progress: Progress) -> None:
    step = progress.step
    if progress.kind == "started":
        common.say(f"[{step.number}/{progress.total}] {step.intent}")
    elif progress.kind == "note":
        common.say(f"      {progress.message}")
    elif step.status == "skipped":
        common.say("      skipped")
    elif step.effect_persisted.holds:
        common.say(f"      {step.effect_persisted.evidence}")


def _confirm(question: Confirmation) -> bool:
    kind = "is destructive" if question.destructive else "needs your permission"
    common.say(f"Step {question.step} {kind}: {question.intent}\n  at {question.url}")
    if question.record:
        common.say(f"  record: {' | '.join(question.record)}")
    for amount in question.amounts:
        common.say(f"  {amount}")
    return common.agrees("Go ahead?")


def _ask_secret(param: Param) -> str:
    return str(click.prompt(param.description or param.name, hide_input=True, err=True))
