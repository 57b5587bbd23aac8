"""Writes what was gathered of a run: a failure's bundle, a trace, a HAR."""

from __future__ import annotations

import functools
import os
import platform
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs

from cdp_replay.evidence import bundle, folders, storage_state
from cdp_replay.evidence.har import dump_har, product_version
from cdp_replay.evidence.recording_snapshots import add_recorded
from cdp_replay.evidence.run_evidence import RunEvidence
from cdp_replay.evidence.trace import Trace
from cdp_replay.filesystem import write_atomically
from cdp_replay.page.state import StorageState
from cdp_replay.player.job import Job
from cdp_replay.player.plugins.bundled_recipes import recipe_files
from cdp_replay.player.session import Session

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


@attrs.frozen
class Gathered:
    job: Job
    evidence: RunEvidence
    session: Session | None
    """None if the run never opened a browser."""
    starting_state: StorageState
    step_ids: Mapping[int, str]
    """By the event that began each step."""


def write_files(gathered: Gathered) -> None:
    job, evidence = gathered.job, gathered.evidence
    options, result = job.options, job.result
    state = gathered.starting_state
    storage_state.teach(job.redactor, state)
    metadata = job.redactor.scrub(_metadata(gathered))
    har = functools.cache(lambda: dump_har(evidence.traffic, job.redactor, metadata["browser"]))
    trace = functools.cache(lambda: _trace(gathered, metadata))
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


def _trace(gathered: Gathered, metadata: dict[str, Any]) -> Trace:
    job = gathered.job
    trace = gathered.evidence.to_trace(metadata)
    pictured = {capture["step"] for capture in trace.captures if "snapshot" in capture or job.result.failure}
    with gathered.evidence.attempt("The demonstration's snapshots"):
        steps = {event: step_id for event, step_id in gathered.step_ids.items() if event in pictured}
        add_recorded(trace, job.recipe, steps, job.redactor)
    return trace


def _metadata(gathered: Gathered) -> dict[str, Any]:
    job, session, result = gathered.job, gathered.session, gathered.job.result
    decisions = [event["data"] for event in gathered.evidence.log.events if event["type"] == "model.decision"]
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
        "browser": session.browser.version if session else "",
        "headless": session.browser.headless if session else None,
        **_context(gathered),
        "agentVersion": product_version(),
        "pythonVersion": platform.python_version(),
        "platform": platform.platform(),
        "modelSettings": decisions[-1].get("settings") if decisions else None,
        "params": [
            {"name": param.name, "secret": param.is_secret, "text": "" if param.is_secret else job.values[param.name]}
            for param in job.recipe.params
        ],
        "options": options,
        "storageState": "included" if job.options.bundle_state else "withheld" if gathered.starting_state else "empty",
    }


def _context(gathered: Gathered) -> dict[str, Any]:
    """What was asked for, else what the page reported."""
    seen = next((capture.about for capture in gathered.evidence.captures if "viewport" in capture.about), {})
    settings = gathered.session.tabs.settings if gathered.session else None
    size = (settings and settings.viewport) or seen.get("viewport")
    return {
        "viewport": {"width": size[0], "height": size[1]} if size else None,
        "locale": (settings and settings.locale) or seen.get("locale", ""),
        "timezone": (settings and settings.timezone) or seen.get("timezone", ""),
        "permissions": list(settings.permissions) if settings else [],
    }


def _if_there(path: Path) -> str | None:
    return str(path) if path.exists() else None
