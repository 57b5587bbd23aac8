"""Runs a failure again from its bundle: with its inputs and settings, its traffic and its model's answers."""

from __future__ import annotations

import functools
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

import attrs

from cdp_replay.browser.browser import Browser
from cdp_replay.errors import UsageError
from cdp_replay.evidence import bundle as names
from cdp_replay.evidence.bundle import Bundle
from cdp_replay.evidence.trace import load_trace
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.job import Job, job_for, load
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.evidence_files import REPEATED_OPTIONS
from cdp_replay.player.replay import carry_out
from cdp_replay.player.secret_sources import stand_in_for
from cdp_replay.player.session import Plugin
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.params import secret_variable, with_files
from cdp_replay.remedies import Remedy
from cdp_replay.result import Result


@attrs.frozen
class Reproduction:
    result: Result
    reproduced: bool
    """It ended as the original did, at the same step."""
    paused: bool
    notes: list[str]
    """How this run had to differ from the original."""
    original: Mapping[str, Any]
    """The bundle's `status`, `step` and `reason`."""


async def reproduce(
    reference: str | os.PathLike[str],
    params: Mapping[str, object] | None = None,
    *,
    browser: Browser | None = None,
    until: str | None = None,
    tell: Callable[[str], object] = lambda _message: None,
    **options: Any,
) -> Reproduction:
    """With `until`, a step's number or id, stop before that step and wait until its tabs are closed."""
    bundle = Bundle.open(reference)
    with tempfile.TemporaryDirectory(prefix="cdp-replay-") as scratch:
        try:
            job, notes = _job_of(bundle, params or {}, options, Path(scratch))
            failure = bundle.metadata["failure"] or {}
            original = {"status": bundle.metadata["status"], "step": failure["step"], "reason": failure["reason"]}
        except (KeyError, TypeError, AttributeError):
            raise UsageError(f"The {names.METADATA} of {bundle.folder} is damaged. Copy the bundle again.") from None
        pause = None if until is None else _Pause(_step_id(job.recipe, until), tell)
        for note in notes:
            tell(note)
        result = await carry_out(attrs.evolve(job, plugins=(pause,) if pause else ()), browser)
    paused = bool(pause and pause.reached)
    # Inside a loop or a call, steps share a number, so the id has to be the same as well.
    failed = next((step.id for step in reversed(result.steps) if step.status == "failed"), None)
    ending = result.status, result.failure and result.failure.step, failed
    same = ending == (original["status"], failure["step"], failure.get("id"))
    return Reproduction(result, same and not paused, paused, notes, original)


def _job_of(
    bundle: Bundle, given: Mapping[str, object], more: Mapping[str, Any], scratch: Path
) -> tuple[Job, list[str]]:
    metadata, recipe_path = bundle.metadata, bundle.part(names.RECIPE)
    if not metadata["browser"]:
        raise UsageError(f"Run {metadata['runId']} stopped before it opened a browser, so there is nothing to rerun.")
    size = metadata["viewport"]
    options = {
        **{name: value for name, value in metadata["options"].items() if name in REPEATED_OPTIONS},
        "viewport": f"{size['width']}x{size['height']}" if size else "",
        **{name: metadata[name] for name in ("locale", "timezone", "permissions")},
        "from_har": bundle.part(names.HAR),
        "storage_state": bundle.part(names.STATE),
        "downloads": scratch / "downloads",
        "evidence": False,
        **more,
    }
    params, notes = _params_of(load_recipe(recipe_path), metadata["params"], given, scratch)
    if metadata["storageState"] == "withheld" and "storage_state" not in more:
        notes.append(
            "The sign-in state's values were withheld from this bundle, so a page that reads them may act differently. "
            f"Give {Remedy.STORAGE_STATE}, or replay with {Remedy.BUNDLE_STATE}."
        )
    job = job_for(load(recipe_path, keep_version=False), params, Options.of(options))
    return attrs.evolve(job, decisions=_decisions_of(bundle)), notes


def _params_of(
    recipe: Recipe, logged: list[dict[str, Any]], given: Mapping[str, object], scratch: Path
) -> tuple[dict[str, object], list[str]]:
    """A bundle holds neither secrets nor uploaded files. The answers are recorded, so stand-ins mostly do as well."""
    values: dict[str, object] = {entry["name"]: entry["text"] for entry in logged if not entry["secret"]}
    notes = []
    for number, param in enumerate(recipe.params):
        if param.name in given:
            continue
        if param.is_secret and not os.environ.get(secret_variable(param.name)):
            values[param.name] = stand_in_for(param)
            notes.append(
                f"The secret {param.name!r} is not in the bundle, so a stand-in is typed. "
                f"{Remedy.PARAMS} gives another."
            )
        elif param.name in values:
            found = functools.partial(_file_or_stand_in, param.name, scratch / str(number), notes)
            values[param.name] = with_files(recipe, param, values[param.name], found)
    return {**values, **given}, notes


def _file_or_stand_in(name: str, folder: Path, notes: list[str], path: str) -> str:
    if Path(path).is_file():
        return path
    stand_in = folder / (PureWindowsPath(path).name.strip(".") or "file")
    folder.mkdir(exist_ok=True)
    stand_in.write_text("A stand-in for a file that the bundle does not hold.\n", encoding="utf-8")
    notes.append(f"The file for {name!r} is not on this machine, so a stand-in is uploaded.")
    return str(stand_in)


def _decisions_of(bundle: Bundle) -> tuple[Mapping[str, Any], ...]:
    events = load_trace(bundle.part(names.EVENTS)).events
    return tuple(event["data"] for event in events if event["type"] == "model.decision")


def _step_id(recipe: Recipe, until: str) -> str:
    by_number = {str(number): step.id for number, step in enumerate(recipe.steps, 1)}
    if found := by_number.get(until) or next((step.id for step in recipe.all_steps() if step.id == until), ""):
        return found
    raise UsageError(f"There is no step {until!r}. Give a number from 1 to {len(recipe.steps)}, or a step's id.")


class _Pause(Plugin):
    def __init__(self, step_id: str, tell: Callable[[str], object]) -> None:
        self.reached = False
        self._step_id, self._tell = step_id, tell

    async def step_started(self, context: StepContext) -> None:
        if context.step.id == self._step_id:
            self.reached, tabs = True, context.tab.group
            self._tell(f"Stopped before step {context.result.number}. The page is still offline. Close it to finish.")
            with context.clock.paused():
                await tabs.until(lambda: not tabs.open_pages)
            raise StepFailure("stopped", "stopped here, as asked")
