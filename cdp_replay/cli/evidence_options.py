"""Options for what a run or a recording starts from, and for what is kept of it. Each is a keyword of `replay()`."""

from __future__ import annotations

from typing import Any

import click

from cdp_replay.cli.common import F

_FILE = click.Path(dir_okay=False)
_NO_FILE = "\0"


def _file_or_flag(_context: click.Context, _option: click.Parameter, value: str | None) -> bool | str:
    return True if value == _NO_FILE else value or False


_STARTING = (
    click.option("--storage-state", type=_FILE, help="Start from this sign-in state, in Playwright's format."),
    click.option(
        "--save-state", is_flag=False, flag_value=_NO_FILE, metavar="[FILE]", callback=_file_or_flag,
        help="Save cookies and local storage at the end: to FILE, or else for the --account.",
    ),
    click.option("--viewport", default="", metavar="WIDTHxHEIGHT", help="The page's size."),
    click.option("--locale", default="", metavar="TAG", help="The browser's language, such as de-DE."),
    click.option("--timezone", default="", metavar="ZONE", help="The browser's time zone, such as Europe/Berlin."),
)  # fmt: skip
trace_option = click.option(
    "--trace", is_flag=True, help="Keep a snapshot and a screenshot before and after each step."
)
har_option = click.option("--har", type=_FILE, help="Write the traffic to this HAR file, redacted.")
_EVIDENCE = (
    trace_option,
    har_option,
    click.option("--from-har", type=_FILE, help="Answer every request from this HAR, and send nothing."),
    click.option(
        "--redact", multiple=True, metavar="PATTERN", help="Also mask email, card, iban, or a regular expression."
    ),
    click.option("--bundle-state", is_flag=True, help="Put the sign-in state's values into a failure's bundle."),
    click.option(
        "--evidence/--no-evidence", default=True, help="Keep a run log, and a bundle on failure.  [default: on]"
    ),
)


def starting_options(command: F) -> F:
    return _with(_STARTING, command)


def evidence_options(command: F) -> F:
    return _with(_EVIDENCE, command)


def _with(options: tuple[Any, ...], command: F) -> F:
    for option in reversed(options):
        command = option(command)
    return command
