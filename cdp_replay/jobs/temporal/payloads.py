"""What is sent for one row. It goes into Temporal's history, so it holds no secret."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

from cdp_replay import limits
from cdp_replay.effects.reruns import Earlier
from cdp_replay.errors import UsageError
from cdp_replay.player.callees import Callee
from cdp_replay.player.job import Job, LoadedRecipe, job_for
from cdp_replay.player.options import Options
from cdp_replay.recipe.converter import structure_stored
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.model import Recipe

_WHOLE_ROW, _REST_OF_ROW = 1, 2
"""A payload's versions. A worker that knows only the first would repeat what an earlier run did, so it must refuse."""

_CARRIED = (
    "yes", "max_total", "account", "step_timeout", "navigation_timeout", "answer_timeout", "heal",
    "permissions", "viewport", "locale",
    "timezone", "evidence", "trace", "redact",
)  # fmt: skip
_NOT_CARRIED = ("basic_auth", "storage_state", "confirm", "healer", "ledger", "downloads", "confirm_commits")
_OF_A_WORKER = ("env_file", "secret_commands", "proxy", "user_agent", "browser_args")
_parsed = functools.lru_cache(maxsize=32)(parse_recipe)


def stand_in_for_secrets(options: Options) -> Options:
    """Options under which a job can be made on the batch's machine, which need not have the secrets."""
    for name in _NOT_CARRIED:
        if getattr(options, name):
            raise UsageError(f"{name} cannot be sent to Temporal's workers. Leave it out, or run the batch locally.")
    for name in _OF_A_WORKER:
        if getattr(options, name):
            raise UsageError(f"{name} is for the machine that has the browser. Give it to each worker.")
    return attrs.evolve(options, ask_secret=lambda param: os.urandom(16).hex())


class Payloads:
    """Makes the payloads of one batch, whose rows share their recipes."""

    def __init__(self) -> None:
        self._recipes: dict[str, Any] = {}

    def payload_for(self, job: Job, earlier: Earlier | None = None) -> dict[str, Any]:
        """`earlier` is the run that the worker is to check on, or go on from."""
        if not self._recipes:
            self._recipes = {"": _packed(job.recipe, job.path)}
            self._recipes |= {step: _packed(callee.recipe, callee.path) for step, callee in job.callees.items()}
        payload = {
            "version": _WHOLE_ROW,
            "recipes": self._recipes,
            "params": {param.name: job.values[param.name] for param in job.recipe.params if not param.is_secret},
            "options": {name: getattr(job.options, name) for name in _CARRIED},
        }
        if earlier:
            payload |= {"version": _REST_OF_ROW, "earlier": attrs.asdict(earlier), "resume": job.options.resume}
        if not fits(payload):
            raise UsageError("The recipe and a row are together over 1 MiB, too much for Temporal. Run it locally.")
        return payload


def fits(payload: object) -> bool:
    return len(json.dumps(payload, default=str)) <= limits.TEMPORAL_PAYLOAD_BYTES


def _packed(recipe: Recipe, path: Path | None) -> dict[str, str]:
    return {"text": dump_recipe(recipe), "path": str(path.absolute()) if path else ""}


def earlier_from(payload: Mapping[str, Any]) -> Earlier | None:
    if payload.get("version") != _REST_OF_ROW:
        return None
    return structure_stored(payload["earlier"], Earlier)


def job_from(payload: Mapping[str, Any], **options: Any) -> Job:
    """On the worker, whose environment has the secrets."""
    if payload.get("version") not in (_WHOLE_ROW, _REST_OF_ROW):
        raise UsageError("The batch and this worker are different versions of cdp-replay. Upgrade the older.")
    recipes = {step: Callee(_parsed(sent["text"]), Path(sent["path"])) for step, sent in payload["recipes"].items()}
    main = recipes.pop("")
    carried = {name: payload["options"][name] for name in _CARRIED} | {"resume": payload.get("resume", False)}
    loaded = LoadedRecipe(main.recipe, main.path if main.path.is_file() else None, recipes)
    return job_for(loaded, payload["params"], Options(isolated=True, takeover_timeout=0, **carried, **options))
