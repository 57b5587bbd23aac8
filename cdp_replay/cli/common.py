"""What the commands share: options, output, and the way to a browser.

A command raises our own errors and lets `program` report them. To set another exit code, it returns that number.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cdp_replay.errors import UsageError

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from cdp_replay.browser.browser import Browser

F = TypeVar("F", bound=Callable[..., Any])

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


def browser_options(*, headless: bool = True) -> Callable[[F], F]:
    """Adds the arguments `connect`, `profile` and `headless`, which `browser_from` takes."""
    window_option = click.option(
        "--headless/--headed", default=headless, show_default=True, help="Whether a launched browser has no window."
    )
    return lambda command: connect_option(profile_option(window_option(command)))


def browser_from(connect: str | None, profile: str | None, headless: bool) -> AbstractAsyncContextManager[Browser]:
    from cdp_replay.browser import launch

    if connect is None:
        return launch.launch(headless=headless, profile=profile)
    if profile is not None:
        raise UsageError("--connect uses a browser as it is, so it cannot take --profile. Give one of the two.")
    return launch.connect(connect)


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
    """Progress, on stderr."""
    click.echo(message, err=True)
