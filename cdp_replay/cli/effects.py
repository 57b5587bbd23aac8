"""`cdp-replay effects`: the ledger's entries, and a person's word on an unknown one."""

from __future__ import annotations

import time

import attrs
import click

from cdp_replay.cli import completion
from cdp_replay.cli.common import json_option, print_json
from cdp_replay.cli.tables import local_time
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.store.ledger import Ledger, ListedEffect
from cdp_replay.store.recipes import open_recipe


@click.group(invoke_without_command=True)
@click.option("--recipe", metavar="RECIPE", shell_complete=completion.recipes, help="Only this recipe's effects.")
@click.option("--account", metavar="NAME", help="Only this account's effects.")
@click.option("--unsettled", is_flag=True, help="Only unknown effects, and those of runs that stopped half done.")
@click.option("--limit", "-n", type=click.IntRange(1, 10**9), default=50, show_default=True, help="The most to list.")
@json_option
@click.pass_context
def effects(
    context: click.Context, recipe: str | None, account: str | None, unsettled: bool, limit: int, as_json: bool
) -> None:
    """List what replays have written, newest first, or resolve an unknown outcome."""
    if context.invoked_subcommand:
        return
    entries = Ledger().entries(
        recipe=recipe and _name_in_ledger(recipe), account=account, unsettled=unsettled, limit=limit
    )
    if as_json:
        print_json({"effects": [_as_json(listed) for listed in entries]})
        return
    click.echo("\n".join(map(_as_text, entries)) or "No effects.")
    if any(listed.entry.outcome == "unknown" and listed.run_status != "running" for listed in entries):
        click.echo("\nLook at the site, then: cdp-replay effects resolve ID --happened (or --not-happened)")


@effects.command()
@click.argument("effect", metavar="ID", type=int)
@click.option("--happened", is_flag=True, help="The site has it. It will not be sent again.")
@click.option("--not-happened", is_flag=True, help="The site does not have it. The next run sends it.")
@click.option("--note", default="", help="What you saw, for the record.")
@json_option
def resolve(effect: int, happened: bool, not_happened: bool, note: str, as_json: bool) -> None:
    """Say what became of an effect whose outcome is unknown."""
    if happened == not_happened:
        raise UsageError("Give one of --happened and --not-happened.")
    listed = Ledger().resolve(effect, happened=happened, note=note)
    if as_json:
        print_json(_as_json(listed))
    else:
        click.echo(_as_text(listed))


def _name_in_ledger(reference: str) -> str:
    """The ledger knows a recipe by the name inside it, which outlasts its file."""
    if Ledger().entries(recipe=reference, limit=1):
        return reference
    try:
        recipe, path = open_recipe(reference)
    except RecipeError:
        return reference
    return recipe.name or path.stem


def _as_json(listed: ListedEffect) -> dict[str, object]:
    fields = attrs.asdict(listed)
    entry = fields.pop("entry")
    return {**entry, "sent_at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(listed.entry.sent_at)), **fields}


def _as_text(listed: ListedEffect) -> str:
    entry = listed.entry
    when = local_time(entry.sent_at)
    marks = [
        f"account {listed.account}" * bool(listed.account),
        "destructive" * entry.destructive,
        "forced by --again" * listed.again,
        f"run {listed.run_status}",
    ]
    details = [listed.summary, entry.item, ", ".join(filter(None, marks)), entry.evidence, entry.reference]
    heading = f"{entry.id:>4}  {entry.outcome:<7}  {when}  {listed.recipe}: {entry.intent or entry.step_id}"
    lines = [heading, *(f"      {detail}" for detail in details if detail)]
    # Much of this came from a page, which must not be able to steer the terminal.
    return "\n".join("".join(character if character.isprintable() else " " for character in line) for line in lines)
