"""The options that mean the same to every command that replays. Each is a keyword of `replay()`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from cdp_replay.cli import common, console
from cdp_replay.cli.common import F
from cdp_replay.errors import UsageError
from cdp_replay.remedies import Remedy

SECONDS = click.FloatRange(min=0, min_open=True)

_FILE = click.Path(dir_okay=False)
_NO_FILE = "\0"
_ANSWER_SECONDS = 30.0


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _file_or_flag(_context: click.Context, _option: click.Parameter, value: str | None) -> bool | str:
    return True if value == _NO_FILE else value or False


def _commands(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    commands = {name: line for name, _, line in (pair.partition("=") for pair in pairs) if name and line}
    if len(commands) != len(pairs):
        raise click.BadParameter("Give it as NAME=COMMAND, and once for a secret.")
    return commands


def _failure_program(context: click.Context, _option: click.Parameter, line: str | None) -> tuple[str, ...]:
    """Noted before all else, so that it also hears of a recipe or a file of rows that is not there."""
    if line is None:
        return ()
    from cdp_replay.player.programs import words_of

    failure = context.ensure_object(common.FailureReport)
    failure.program = words_of(line, Remedy.ON_FAILURE)
    return failure.program


def _seconds_option(flag: str, default: float | None, meaning: str) -> Callable[[F], F]:
    return click.option(flag, type=SECONDS, default=default, metavar="SECONDS", help=meaning)


account_option = click.option(
    "--account", default="", metavar="NAME", help="Whose sign-in state and ledger entries to use."
)
downloads_option = click.option("--downloads", type=click.Path(file_okay=False), help="Where to save downloaded files.")
permission_option = click.option(
    "--permission", "permissions", multiple=True, metavar="NAME", help="Grant a browser permission."
)
heal_option = click.option(
    "--heal", type=click.Choice(["write", "propose", "off"]), default="write",
    help="Save a healed step, propose it as a diff, or heal nothing.  [default: write]",
)  # fmt: skip
trace_option = click.option(
    "--trace", is_flag=True, help="Keep a snapshot and a screenshot before and after each step."
)
har_option = click.option("--har", type=_FILE, help="Write the traffic to this HAR file, redacted.")

_context_options = together(
    click.option("--storage-state", type=_FILE, help="Start from this sign-in state, in Playwright's format."),
    click.option("--viewport", default="", metavar="WIDTHxHEIGHT", help="The page's size."),
    click.option("--locale", default="", metavar="TAG", help="The browser's language, such as de-DE."),
    click.option("--timezone", default="", metavar="ZONE", help="The browser's time zone, such as Europe/Berlin."),
)
_save_state_option = click.option(
    "--save-state", is_flag=False, flag_value=_NO_FILE, metavar="[FILE]", callback=_file_or_flag,
    help="Save cookies and storage at the end: to FILE, or else for the --account.",
)  # fmt: skip
starting_options = together(_context_options, _save_state_option)

machine_options = together(
    click.option("--env-file", type=_FILE, help="Take CDP_REPLAY_SECRET_* and passwords from this file too."),
    click.option(
        "--secret-command", "secret_commands", multiple=True, metavar="NAME=COMMAND", callback=_commands,
        help="A command that prints the secret NAME, such as a password manager's.",
    ),
    click.option("--proxy", metavar="URL", help="Send all traffic here. See CDP_REPLAY_PROXY_PASSWORD."),
    click.option("--user-agent", default="", metavar="TEXT", help="What the browser calls itself."),
    click.option("--browser-arg", "browser_args", multiple=True, metavar="FLAG", help="A flag for the browser."),
    click.option(
        "--on-failure", metavar="COMMAND", callback=_failure_program, is_eager=True,
        help="Run this, with the result as JSON on its stdin, unless the job succeeds.",
    ),
)  # fmt: skip
"""They belong to the machine that has the browser, so a worker and the panel take them too."""

every_run_options = together(
    common.param_option,
    click.option("--yes", "-y", is_flag=True, help="Allow destructive steps. A changed total still stops the run."),
    click.option("--max-total", metavar="AMOUNT", help="Agree to any total up to this amount, in each run."),
    account_option,
    click.option(
        "--basic-auth", metavar="USER", help="Answer HTTP authentication, with CDP_REPLAY_BASIC_AUTH_PASSWORD."
    ),
    click.option(
        "--base-url", multiple=True, metavar="[OLD=]ORIGIN", help="Run against this origin in place of the recipe's."
    ),
    machine_options,
    _context_options,
    permission_option,
    downloads_option,
    _seconds_option("--step-timeout", 10.0, "For a step.  [default: 10]"),
    _seconds_option("--navigation-timeout", 30.0, "For a page to load.  [default: 30]"),
    _seconds_option("--answer-timeout", None, "For a write's answer.  [default: 30, or a page's if that is more]"),
    trace_option,
    click.option(
        "--redact", multiple=True, metavar="PATTERN", help="Also mask email, card, iban, or a regular expression."
    ),
    click.option(
        "--evidence/--no-evidence", default=True, help="Keep a run log, and a bundle on failure.  [default: on]"
    ),
)
one_run_options = together(
    _save_state_option,
    har_option,
    click.option("--from-har", type=_FILE, help="Answer every request from this HAR, and send nothing."),
    click.option("--bundle-state", is_flag=True, help="Put the sign-in state's values into a failure's bundle."),
)


def for_library(options: dict[str, Any]) -> dict[str, Any]:
    """The values of `every_run_options` as the library takes them."""
    from cdp_replay.player.secret_sources import SecretSources

    sources = SecretSources(options["env_file"], options["secret_commands"])
    return options | {
        "secret_sources": sources,
        "on_failure": None,  # The command runs it, however it ends.
        "params": common.parse_params(options["params"]),
        "basic_auth": _credentials(options["basic_auth"], sources.variable("CDP_REPLAY_BASIC_AUTH_PASSWORD")),
        "answer_timeout": options["answer_timeout"] or max(_ANSWER_SECONDS, options["navigation_timeout"]),
    }


def _credentials(user: str | None, password: str | None) -> tuple[str, str] | None:
    if user is None:
        return None
    if password is None and not console.can_ask():
        raise UsageError("--basic-auth needs a password. Put it in CDP_REPLAY_BASIC_AUTH_PASSWORD.")
    return user, click.prompt(f"Password for {user}", hide_input=True, err=True) if password is None else password
