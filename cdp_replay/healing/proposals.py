"""Saves a heal: into the recipe's file, or as a proposal that waits for a person."""

from __future__ import annotations

import contextlib
import difflib
import hashlib
import json
import os
import stat
from collections.abc import Callable
from pathlib import Path

from attrs import evolve, frozen

from cdp_replay import limits
from cdp_replay.errors import StoreError, UsageError
from cdp_replay.filesystem import home, write_atomically
from cdp_replay.recipe.converter import structure_stored
from cdp_replay.recipe.files import check_recipe, dump_recipe, parse_recipe, read_text
from cdp_replay.recipe.model import Recipe
from cdp_replay.remedies import Remedy
from cdp_replay.store import versions
from cdp_replay.store.rescue import rescue

PROPOSAL_VERSION = 1


@frozen
class Proposal:
    path: Path
    reason: str
    before: str
    after: str

    @property
    def diff(self) -> str:
        texts = self.before.splitlines(keepends=True), self.after.splitlines(keepends=True)
        return "".join(difflib.unified_diff(*texts, str(self.path), f"{self.path} (healed)"))

    def accept(self) -> None:
        """Refuses if the recipe no longer means what it did when this was proposed."""
        healed, original = parse_recipe(self.after), parse_recipe(self.before)
        try:
            versions.save_version(self.path, healed, self.reason, kind="heal", based_on=original)
        except versions.ChangedMeanwhile:
            raise UsageError(
                f"{self.path} has changed since this was proposed. Replay it to get a new proposal."
            ) from None
        discard(self.path)


def is_writable(path: Path) -> bool:
    """An atomic write replaces a read-only file without complaint, so its mode is asked first."""
    real = path.resolve()
    return (
        real.is_file()
        and bool(real.stat().st_mode & stat.S_IWUSR)
        and os.access(real, os.W_OK)
        and os.access(real.parent, os.W_OK)
    )


def save(path: Path, change: Callable[[Recipe], Recipe], reason: str, *, write: bool) -> str:
    """Returns what became of the heal, in words. A heal that cannot be saved fails no run."""
    why = "A"
    try:
        if write and is_writable(path):
            try:
                version = versions.update_recipe(path, change, reason, kind="heal")
            except StoreError as error:
                why = f"{error} So a"
            else:
                discard(path)
                undo = f"{Remedy.ROLL_BACK} undoes that"
                return f"Healed {path} ({reason}). It is now version {version.number}; {undo}."
        elif write:
            why = f"{path} is read-only, so a"
        _propose(path, change, reason)
    except (StoreError, UsageError, OSError) as error:
        return f"The heal ({reason}) could not be saved: {error}"
    return f"{why} heal is proposed ({reason}). Review it {Remedy.REVIEW_HEAL(path=path)}."


def _propose(path: Path, change: Callable[[Recipe], Recipe], reason: str) -> None:
    before = read_text(path)
    after = dump_recipe(check_recipe(change(parse_recipe(before, str(path)))), before)
    stored = {"version": PROPOSAL_VERSION, "reason": reason, "before": before, "after": after}
    try:
        write_atomically(_place_of(path), json.dumps(stored))
    except StoreError as error:
        raise StoreError(f"{error} {rescue(after)}") from error


def proposal_for(path: Path) -> Proposal:
    place = _place_of(path)
    if not place.is_file():
        raise UsageError(
            f"No heal is proposed for {path}. A replay with {Remedy.PROPOSE_HEALS} makes one when it heals a step."
        )
    try:
        stored = json.loads(read_text(place, 4 * limits.RECIPE_BYTES))
        if stored["version"] == PROPOSAL_VERSION:
            return structure_stored(stored | {"path": path}, Proposal)
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise UsageError(f"{place} is not a proposal that this version can read. Upgrade cdp-replay, or delete that file.")


def discard(path: Path) -> bool:
    """Says whether there was a proposal."""
    try:
        _place_of(path).unlink()
    except FileNotFoundError:
        return False
    return True


def move(path: Path, new: Path) -> None:
    """For a recipe that has been renamed."""
    with contextlib.suppress(UsageError):
        proposal, renamed = proposal_for(path), parse_recipe(read_text(new))
        texts = {
            side: dump_recipe(evolve(parse_recipe(text), id=renamed.id, name=renamed.name), text)
            for side, text in (("before", proposal.before), ("after", proposal.after))
        }
        discard(path)
        write_atomically(_place_of(new), json.dumps({"version": PROPOSAL_VERSION, "reason": proposal.reason, **texts}))


def _place_of(path: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(versions.key_of(path))).hexdigest()[:24]
    return home() / "proposals" / f"{digest}.json"
