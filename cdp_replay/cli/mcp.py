"""`cdp-replay mcp`."""

from __future__ import annotations

import functools
import importlib.util
import os
from typing import Any

import click

from cdp_replay.cli import common
from cdp_replay.cli.run_options import account_option, downloads_option, starting_options
from cdp_replay.errors import UsageError
from cdp_replay.recipe.params import secret_variable


@click.command()
@click.option("--origin", "origins", multiple=True, help="Allow only this site, such as https://*.example.com.")
@click.option("--upload-folder", "upload_folders", multiple=True, metavar="FOLDER", help="Allow uploads from here.")
@click.option("--secret", "secrets", multiple=True, metavar="NAME", help="Offer CDP_REPLAY_SECRET_<NAME> by its name.")
@click.option("--yes", "-y", is_flag=True, help="Allow every destructive step, so that no person is asked.")
@click.option("--max-total", metavar="AMOUNT", help="Agree to any total up to this amount, and to none above.")
@account_option
@downloads_option
@click.option("--budget", type=int, default=12_000, show_default=True, help="The characters in a snapshot's page.")
@starting_options
@common.browser_options()
@common.json_option
def mcp(origins: tuple[str, ...], secrets: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Serve the browser and the stored recipes as MCP tools, on stdin and stdout.

    Repeat --origin, --upload-folder and --secret for each.
    """
    if importlib.util.find_spec("mcp") is None:
        raise UsageError("This needs the MCP SDK. Install it with: pip install 'cdp-replay[mcp]'")
    values = {name.lower(): _secret(name) for name in secrets}

    import trio

    from cdp_replay.agent.mcp_server import serve

    trio.run(functools.partial(serve, origins=origins or None, secrets=values, **options))


def _secret(name: str) -> str:
    if "=" in name:
        raise UsageError("--secret takes only a name. Put the value in the variable CDP_REPLAY_SECRET_<NAME>.")
    if value := os.environ.get(secret_variable(name)):
        return value
    raise UsageError(f"--secret {name} needs its value in the variable {secret_variable(name)}.")
