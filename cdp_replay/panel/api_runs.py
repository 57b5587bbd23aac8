"""Routes about what has happened: runs, traces, figures, and what waits for a person."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs
from starlette.responses import FileResponse, HTMLResponse

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.evidence.storage_state import account_names
from cdp_replay.evidence.trace import find_trace, load_trace
from cdp_replay.evidence.viewer import render_viewer
from cdp_replay.filesystem import home
from cdp_replay.healing import proposals
from cdp_replay.jobs.batch_history import PastBatch, past_batches
from cdp_replay.panel.api_call import ApiCall, NoSuchResource, route
from cdp_replay.panel.api_recipes import difference
from cdp_replay.panel.batching import batches_folder
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.identity import lasting_id
from cdp_replay.store import overview
from cdp_replay.store.ledger import Ledger, ListedEffect
from cdp_replay.store.recipes import stored_names, stored_path
from cdp_replay.store.revisions import revision_of
from cdp_replay.store.runs import recent_runs

_MOST_RUNS = 200
_MOST_EFFECTS = 500
# The viewer brings its own policy. With no origin of its own, nothing in a trace can reach the panel.
_TRACE_HEADERS = {"Content-Security-Policy": "sandbox allow-scripts; frame-ancestors 'self'"}


def status(call: ApiCall) -> Any:
    return {
        "activities": [activity.summary() for activity in call.workshop.under_way],
        "attention": len(_unknown_effects()) + len(list(_proposals())),
        "accounts": account_names(),
        "model": os.environ.get("CDP_REPLAY_MODEL", "").strip(),
    }


def runs(call: ApiCall) -> Any:
    path = call.path if call.get("name", str, "") else None
    found = recent_runs(path, limit=_MOST_RUNS, failed=bool(call.get("failed", int, 0)))
    return {"runs": found, "stored": stored_names()}


def batches(call: ApiCall) -> Any:
    """Also those of the command, whose results are named and not served."""
    found: list[PastBatch] = []
    with contextlib.suppress(RecipeError):
        found = past_batches(_id_of(call))
    return {"batches": [attrs.asdict(batch) | {"recipe": _owner_of(batch)} for batch in found]}


def batch_results(call: ApiCall) -> FileResponse:
    for batch in past_batches(_id_of(call)):
        if batch.id == call.get("id", int) and _owner_of(batch):
            return FileResponse(batch.results, filename=batch.results.name, media_type="application/octet-stream")
    raise NoSuchResource("That file is no longer there.")


def _id_of(call: ApiCall) -> str | None:
    return lasting_id(load_recipe(call.path), call.path) if call.get("name", str, "") else None


def _owner_of(batch: PastBatch) -> str:
    """The name of the recipe, if the panel keeps the results."""
    folder = batch.results.parent
    return folder.name if folder.parent == batches_folder().resolve() and batch.results.is_file() else ""


def trace(call: ApiCall) -> HTMLResponse:
    return HTMLResponse(render_viewer(load_trace(_trace_of(call))), headers=_TRACE_HEADERS)


def run(call: ApiCall) -> Any:
    found = overview.find_run(call.get("id", str))
    if found is None:
        raise NoSuchResource("The store has no run with this id.")
    with contextlib.suppress(NoSuchResource):
        return {"run": found, "has_trace": bool(_trace_of(call))}
    return {"run": found, "has_trace": False}


def _trace_of(call: ApiCall) -> Path:
    run_id = call.get("id", str)
    with contextlib.suppress(UsageError):
        if re.fullmatch(r"[\w-]{1,80}", run_id) and (path := find_trace(run_id)).is_relative_to(home() / "evidence"):
            return path
    raise NoSuchResource("No evidence is kept of this run.")


def dashboard(call: ApiCall) -> Any:
    path = call.path if call.get("name", str, "") else None
    return {"figures": overview.overview(min(max(call.get("days", int, 30), 1), 366), path), "stored": stored_names()}


def attention(call: ApiCall) -> Any:
    heals = [
        {"name": one.path.stem, "reason": one.reason, "revision": revision_of(one.after)}
        | difference(one.before, one.after)
        for one in _proposals()
    ]
    return {"effects": _unknown_effects(), "proposals": heals}


def resolve(call: ApiCall) -> None:
    Ledger().resolve(call.get("id", int), happened=call.get("happened", bool), note=call.get("note", str, ""))


def _unknown_effects() -> list[ListedEffect]:
    unsettled = Ledger().entries(unsettled=True, limit=_MOST_EFFECTS)
    return [listed for listed in unsettled if listed.entry.outcome == "unknown" and listed.run_status != "running"]


def _proposals() -> Iterator[proposals.Proposal]:
    for name in stored_names():
        with contextlib.suppress(UsageError):
            yield proposals.proposal_for(stored_path(name))


ROUTES = [
    route("GET", "/status", status),
    route("GET", "/runs", runs),
    route("GET", "/runs/{id}", run),
    route("GET", "/runs/{id}/trace", trace),
    route("GET", "/batches", batches),
    route("GET", "/recipes/{name}/batches/{id}/results", batch_results),
    route("GET", "/dashboard", dashboard),
    route("GET", "/attention", attention),
    route("POST", "/effects/{id}", resolve),
]
