"""Writes what a run's witness gathered: a failure's bundle, a trace, a HAR."""

from __future__ import annotations

import functools
import os
import platform
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.evidence import bundle, folders, storage_state
from cdp_replay.evidence.har import dump_har, product_version
from cdp_replay.evidence.recorded import add_recorded
from cdp_replay.evidence.trace import Trace
from cdp_replay.files import write_atomically
from cdp_replay.player.evidence_recipes import recipe_files

if TYPE_CHECKING:
    from cdp_replay.player.evidence import Witness

REPEATED_OPTIONS = (
    "step_timeout",
    "navigation_timeout",
    "answer_timeout",
    "yes",
    "max_total",
    "account",
    "dry_run",
    "heal",
)
"""The options that a bundle keeps, because they bear on how its run went."""


def write_files(witness: Witness) -> None:
    job, evidence = witness.job, witness.evidence
    options, result = job.options, job.result
    state = witness.starting_state
    storage_state.teach(job.redactor, state)
    metadata = job.redactor.scrub(_metadata(witness))
    har = functools.cache(lambda: dump_har(evidence.traffic, job.redactor, metadata["browser"]))
    trace = functools.cache(lambda: _trace(witness, metadata))
    if result.failure and options.evidence:
        kept = state if options.bundle_state else storage_state.withheld(state, job.redactor)
        parts: dict[str, Callable[[], str]] = {
            **recipe_files(job),
            bundle.STATE: lambda: storage_state.dump_state(kept),
            bundle.HAR: har,
        }
        if folder := bundle.write_bundle(evidence, metadata, trace, parts):
            result.bundle, result.trace = str(folder), _if_there(folder / bundle.TRACE)
    if options.har:
        with evidence.attempt("The HAR"):
            write_atomically(options.har, har(), private=True)
    with evidence.attempt("The trace"):
        if not isinstance(options.trace, bool):
            write_atomically(options.trace, trace().to_zip(), private=True)
            result.trace = os.fspath(Path(options.trace).absolute())
        elif not result.bundle and (options.trace or (evidence.captures and options.evidence)):
            folder = folders.made_folder_of("traces") / result.run_id
            bundle.write_trace(evidence, trace(), folder)
            result.trace = _if_there(folder / bundle.TRACE)


def _trace(witness: Witness, metadata: dict[str, Any]) -> Trace:
    job = witness.job
    trace = witness.evidence.to_trace(metadata)
    pictured = {capture["step"] for capture in trace.captures if "snapshot" in capture or job.result.failure}
    with witness.evidence.attempt("The demonstration's snapshots"):
        steps = {event: step_id for event, step_id in witness.step_ids.items() if event in pictured}
        add_recorded(trace, job.recipe, steps, job.redactor)
    return trace


def _metadata(witness: Witness) -> dict[str, Any]:
    job, run, result = witness.job, witness.run, witness.job.result
    decisions = [event["data"] for event in witness.evidence.log.events if event["type"] == "model.decision"]
    options = {name: getattr(job.options, name) for name in REPEATED_OPTIONS}
    destructive = {step.id for step in job.recipe.all_steps() if step.destructive}
    # A yes that a person gave at a prompt holds for the rerun too.
    options["yes"] |= any(step.id in destructive and step.input_reached.holds for step in result.steps)
    failed = next((step for step in reversed(result.steps) if step.status == "failed"), None)
    return {
        "runId": result.run_id,
        "recipe": result.recipe,
        "recipePath": result.recipe_path,
        "goal": job.recipe.description or result.recipe,
        "account": job.options.account,
        "status": result.status,
        "failure": attrs.asdict(result.failure) | {"id": failed and failed.id} if result.failure else None,
        "browser": run.browser.version if run else "",
        "headless": run.browser.headless if run else None,
        **_context(witness),
        "agentVersion": product_version(),
        "pythonVersion": platform.python_version(),
        "platform": platform.platform(),
        "modelSettings": decisions[-1].get("settings") if decisions else None,
        "params": [
            {"name": param.name, "secret": param.is_secret, "text": "" if param.is_secret else job.values[param.name]}
            for param in job.recipe.params
        ],
        "options": options,
        "storageState": "included" if job.options.bundle_state else "withheld" if witness.starting_state else "empty",
    }


def _context(witness: Witness) -> dict[str, Any]:
    """What was asked for, else what the page reported."""
    seen = next((capture.about for capture in witness.evidence.captures if "viewport" in capture.about), {})
    settings = witness.run.tabs.settings if witness.run else None
    size = (settings and settings.viewport) or seen.get("viewport")
    return {
        "viewport": {"width": size[0], "height": size[1]} if size else None,
        "locale": (settings and settings.locale) or seen.get("locale", ""),
        "timezone": (settings and settings.timezone) or seen.get("timezone", ""),
        "permissions": list(settings.permissions) if settings else [],
    }


def _if_there(path: Path) -> str | None:
    return str(path) if path.exists() else None
