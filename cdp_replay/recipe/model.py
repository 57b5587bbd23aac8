"""The recipe as typed values. Fields are declared in the order that a saved file shows them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Literal

from attrs import frozen

from cdp_replay.recipe.parts import Condition
from cdp_replay.recipe.steps import Step, walk

__all__ = ["RECIPE_VERSION", "Context", "Output", "Param", "Recipe", "Step"]

RECIPE_VERSION = 1


@frozen(kw_only=True)
class Param:
    name: str
    description: str = ""
    type: Literal["text", "number", "date", "boolean", "choice", "file", "secret", "list"] = "text"
    default: str | None = None
    """A list's is JSON here, and a list in a file."""
    notation: str = ""
    """How the page takes a date or a number, such as `DD.MM.YYYY` or `0,00`. Without it, as the default is written."""
    secret: bool = False
    required: bool = False
    """An empty value is refused. Otherwise it means "leave it empty"."""
    choices: tuple[str, ...] = ()
    """No other value is taken."""
    offered: tuple[str, ...] = ()
    """The options that the page had in the demonstration. They only suggest: each run goes by those it has then."""
    fields: tuple[Param, ...] = ()
    """What each item of a `list` has. A field's default only shows its notation."""
    added: bool = False
    """It came after the recipe may have run. Those runs still count, whatever value it is given."""

    @property
    def is_secret(self) -> bool:
        return self.secret or self.type == "secret"


@frozen(kw_only=True)
class Output:
    name: str
    description: str = ""
    type: Literal["string", "number", "money", "list", "table", "file", "file[]"] = "string"


@frozen(kw_only=True)
class Context:
    """The browser's starting state."""

    viewport: str = ""
    """Such as `1280x800`."""
    locale: str = ""
    timezone: str = ""
    permissions: tuple[str, ...] = ()


@frozen(kw_only=True)
class Recipe:
    version: int = RECIPE_VERSION
    name: str = ""
    description: str = ""
    id: str = ""
    """Lasts through edits and healing, so that the ledger knows the recipe again."""
    imported: str = ""
    """The format that it came from. The first passing replay adds fingerprints and checks, and removes this."""
    params: tuple[Param, ...] = ()
    outputs: tuple[Output, ...] = ()
    key: tuple[str, ...] | None = None
    """The parameters that make an effect a new one. By default all that are not secret."""
    repeat: bool = False
    """After a success, the same inputs run again at once."""
    signed_in: Condition | None = None
    """Holds on the page before any commit when the right person is signed in. `{{account}}` is the run's account."""
    steps: tuple[Step, ...]
    end_url: str = ""
    origins: tuple[str, ...] = ()
    """Origins that steps may act on, besides those that `navigate` and `page` name."""
    background: tuple[str, ...] = ()
    """Endpoints that the site calls by itself, as `METHOD address`: never waited for, never a write."""
    context: Context | None = None

    def all_steps(self) -> Iterator[Step]:
        """Every step, those inside loops too."""
        return walk(self.steps)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the recipe as YAML, atomically. A file that is already there keeps its comments."""
        # A convenience for users, which reaches up a layer. Our own code calls `files.save_recipe`.
        saved: Path = import_module("cdp_replay.recipe.files").save_recipe(self, path)
        return saved
