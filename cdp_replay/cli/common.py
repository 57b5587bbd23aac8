"""What the commands share: options, output, and the way to a browser.

A command raises our own errors and lets `program` report them. To set another exit code, it returns that number.
"""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cdp_replay.cli import console
from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from cdp_replay.browser.browser import Browser

F = TypeVar("F", bound=Callable[..., Any])

_STEERS_A_TERMINAL = lazy_regex(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
param_option = click.option(
    "--param", "-p", "params", multiple=True, metavar="NAME=VALUE", help="A value for a parameter. Repeat for each."
)
connect_option = click.option(
    "--connect", metavar="ADDRESS", help="Use a running browser: its http or ws address, or its profile."
)
profile_option = click.option(
    "--profile", metavar="NAME", help="Keep cookies and storage in this profile (a name or a folder)."
)


class FailureReport:
    """Whom --on-failure names, and what to tell them if the command does not end done."""

    def __init__(self) -> None:
        self.program: tuple[str, ...] = ()
        self.report: dict[str, Any] = {}


def report_on_failure(report: dict[str, Any]) -> None:
    """For a command that fails by its exit code, and raises nothing."""
    click.get_current_context().ensure_object(FailureReport).report = report


def window_option(*, headless: bool = True) -> Callable[[F], F]:
    return click.option(
        "--headless/--headed", default=headless, show_default=True, help="Whether a launched browser has no window."
    )


def browser_options(*, headless: bool = True) -> Callable[[F], F]:
    """Adds the arguments `connect`, `profile` and `headless`, which `browser_from` takes."""
    return lambda command: connect_option(profile_option(window_option(headless=headless)(command)))


def browser_from(connect: str | None, profile: str | None, headless: bool) -> AbstractAsyncContextManager[Browser]:
    from cdp_replay.browser import launch

    check_one_browser(connect, profile)
    return launch.launch(headless=headless, profile=profile) if connect is None else launch.connect(connect)


def joined(connect: str | None, profile: str | None = None) -> AbstractAsyncContextManager[Browser | None]:
    """The browser of --connect. None leaves it to the run to launch one."""
    return contextlib.nullcontext() if connect is None else browser_from(connect, profile, True)


def check_one_browser(connect: str | None, profile: str | None) -> None:
    if connect is not None and profile is not None:
        raise UsageError("--connect uses a browser as it is, so it cannot take --profile. Give one of the two.")


def parse_params(pairs: Iterable[str]) -> dict[str, str]:
    """The values of --param. A message never quotes one, as it may be a secret."""
    values: dict[str, str] = {}
    for position, pair in enumerate(pairs, 1):
        name, equals, value = pair.partition("=")
        if not equals or not name:
            raise UsageError(f"--param number {position} is not of the form NAME=VALUE.")
        if name in values:
            raise UsageError(f"--param {name} is given twice. Give it once.")
        values[name] = value
    return values


def print_json(value: Any) -> None:
    """The result, on stdout. It is ASCII, so it survives any console and any pipe."""
    click.echo(json.dumps(value, indent=2, default=str))


def say(message: str) -> None:
    """Progress, on stderr. A run does not stop half done because nobody reads of it."""
    try:
        # A progress bar prints what is written to sys.stderr above itself, and click would go round it.
        print(_STEERS_A_TERMINAL.sub(" ", message), file=sys.stderr, flush=True)
    except OSError:
        console.discard(sys.stderr)


def agrees(question: str) -> bool:
    """The end of the input is a no."""
    try:
        return click.confirm(question, default=False, err=True)
    except click.Abort as abort:
        if isinstance(abort.__context__, EOFError):
            return False
        raise KeyboardInterrupt from None


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
