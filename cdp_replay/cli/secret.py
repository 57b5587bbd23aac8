"""`cdp-replay secret`."""

from __future__ import annotations

import sys

import click

from cdp_replay.cli import console
from cdp_replay.cli.common import json_option, print_json
from cdp_replay.cli.tables import print_table
from cdp_replay.errors import UsageError
from cdp_replay.player.one_time_codes import Authenticator, is_seed_address
from cdp_replay.store import keyring_secrets

_account_option = click.option("--account", default="", metavar="NAME", help="For this account's runs, not for all.")


@click.group()
def secret() -> None:
    """Keep the values of secret parameters in the system's keyring."""


@secret.command("set")
@click.argument("name")
@_account_option
@json_option
def set_(name: str, account: str, as_json: bool) -> None:
    """Keep a value for the secret parameter NAME. It is asked for, or read from stdin."""
    if "=" in name:
        raise UsageError("Give only the secret's name. Its value is asked for, or read from stdin.")
    value = click.prompt(name, hide_input=True, err=True) if console.can_ask() else sys.stdin.read().rstrip("\r\n")
    if not value:
        raise UsageError(f"No value came for {name!r}. Type it at the prompt, or pipe it in.")
    try:
        if is_seed_address(value):
            Authenticator(value)
    except ValueError as fault:
        raise UsageError(f"The value {fault}") from None
    keyring_secrets.set_secret(account, name, value)
    _report(name, account, "set", as_json)


@secret.command("delete")
@click.argument("name")
@_account_option
@json_option
def delete(name: str, account: str, as_json: bool) -> None:
    """Take NAME out of the keyring."""
    keyring_secrets.delete_secret(account, name)
    _report(name, account, "deleted", as_json)


@secret.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the names that have been set. No value is shown."""
    listed = keyring_secrets.listed_secrets()
    if as_json:
        print_json({"secrets": [{"name": name, "account": account or None} for account, name in listed]})
    elif listed:
        print_table(["NAME", "ACCOUNT"], ([name, account or "any"] for account, name in listed))
    else:
        click.echo("No secrets.")


def _report(name: str, account: str, status: str, as_json: bool) -> None:
    if as_json:
        print_json({"name": name, "account": account or None, "status": status})
    else:
        click.echo(f"The secret {name!r}{f' of {account}' * bool(account)} is {status}.")
