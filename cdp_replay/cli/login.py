"""`login`: sign in by hand once, so that recordings and replays need not."""

from __future__ import annotations

import shlex
import signal
from pathlib import Path

import click
import trio

from cdp_replay.cli.common import browser_from, browser_options, json_option, print_json, say
from cdp_replay.errors import UsageError
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.sign_in import check_address, sign_in
from cdp_replay.page.state import StorageState


@click.command()
@click.argument("url")
@click.option("--account", metavar="NAME", default="", help="Keep the state for this account.  [default: default]")
@click.option(
    "--storage-state", "--save-state", "path", type=click.Path(dir_okay=False, path_type=Path),
    help="Write the state to this file, in Playwright's format.",
)  # fmt: skip
@browser_options(headless=False)
@json_option
def login(
    url: str, account: str, path: Path | None, connect: str | None, profile: str | None, headless: bool, as_json: bool
) -> None:
    """Open URL for you to sign in, then save its cookies and storage."""
    check_address(url)
    account = account or ("" if path else "default")
    earlier = storage_state.starting_state(account, path if path and path.exists() else None) or StorageState()

    async def until_interrupted() -> None:
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            say("Sign in, then close the window or press Ctrl-C to save.")
            await anext(signals)

    async def main() -> StorageState:
        async with browser_from(connect, profile, headless) as browser:
            return await sign_in(browser, url, earlier, isolated=not (connect or profile), until=until_interrupted)

    state = trio.run(main)
    if not state:
        raise UsageError("The site stored no cookie and nothing in its storage, so nothing was saved. Sign in first.")
    if path:
        storage_state.save_state(state, path)
    saved = storage_state.save_account(state, account) if account else path
    if as_json:
        counts = {"cookies": len(state.cookies), "origins": len(state.origins)}
        print_json({"path": str(path or saved), "account": account or None, **counts})
    else:
        option = ["--account", account] if account else ["--storage-state", str(path)]
        click.echo(f"Saved {saved}. Keep it private. Record or replay with {shlex.join(option)}.")
