"""What Tab offers for an argument. Click itself completes commands, options and choices."""

from __future__ import annotations

import contextlib
import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


PATH = click.Path(path_type=Path, readable=False)
"""A path that the shell completes, and that the command itself checks."""


def files(_context: click.Context, _param: click.Parameter, begun: str) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(begun, type="file")]


def recipes(context: click.Context, param: click.Parameter, begun: str) -> list[CompletionItem] | list[str]:
    """Stored names and the recipe files of this folder. Where none fits, the shell completes a path in its own way."""
    from cdp_replay.store.recipes import stored_names

    names = []
    with contextlib.suppress(OSError):
        names += stored_names()
        names += sorted(path.name for path in Path().iterdir() if path.suffix in (".yaml", ".yml"))
    fitting = [name for name in names if name.startswith(begun) and name.isprintable()]
    if os.environ.get("_CDP_REPLAY_COMPLETE") == "bash_complete":  # The other shells quote what they insert.
        fitting = [shlex.quote(name) for name in fitting]
    return fitting or files(context, param, begun)
