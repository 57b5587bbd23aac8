"""Stored recipes as tools, and their replay within what the host allows."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from cdp_replay.agent import next_moves, tool_schema
from cdp_replay.agent.fence import OriginGuard
from cdp_replay.agent.host import Host
from cdp_replay.agent.tool_schema import JsonSchema, Tool, ToolReply, of, text
from cdp_replay.errors import CdpReplayError, StoreError, UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.player.job import Job, job_for, load
from cdp_replay.player.replay import carry_out
from cdp_replay.player.run_errors import describe_failure
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.notation import example_in, page_order
from cdp_replay.recipe.origins import home_of, origins_of
from cdp_replay.recipe.params import with_files
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.result import Result
from cdp_replay.store.recipes import stored_names, stored_path
from cdp_replay.store.tool_names import tool_names, with_checksum

_WHOLE_TASK = (
    "Carries out this whole task from start to finish, in a browser of its own and with no model. Use it only when "
    "the whole task is wanted, never for a part of it."
)
_OUTPUT_TYPES = {"string": "string", "file": "string", "number": "number", "money": "object"}
_LEAVE_EMPTY = "leave_empty"
_PORTABLE_NAME = lazy_regex(r"[A-Za-z0-9_.-]{1,64}")


def path_of(name: str) -> Path:
    """A model names recipes of the store, and never other files."""
    if name not in (names := stored_names()):
        raise UsageError(f"There is no recipe {shorten(name)!r}.{did_you_mean(name, names) or ' See recipe_list.'}")
    return stored_path(name)


def recipe_tools(host: Host) -> list[Tool]:
    """One for each recipe that loads and stays within the host's origins."""
    tools = []
    for name, tool in _tool_names().items():
        try:
            recipe = _loaded(stored_path(name), stored_path(name).stat().st_mtime_ns)
            check_origins(host, recipe, {param.name: param.default or "" for param in recipe.params})
        except (CdpReplayError, OSError):
            continue
        tools.append(_tool_of(host, name, tool, recipe))
    return tools


def check_origins(host: Host, recipe: Recipe, values: Mapping[str, str]) -> None:
    for origin in sorted(origins_of(recipe, home_of(recipe, values))):
        if not host.fence.allows(origin):
            raise UsageError(host.fence.refusal(origin))


async def replay(host: Host, name: str, params: Mapping[str, Any], **options: Any) -> ToolReply:
    async with host.lock:
        host.check_may_act()
        job = _job_of(host, name, params, options)
        result = await carry_out(job, await host.living_browser())
    data = {"status": result.status, "outputs": _as_declared(job.recipe, result.outputs), "warnings": result.warnings}
    if result.failure:
        return ToolReply(_failure(result), is_error=True)
    said = {
        "done": "Done: every step passed its checks.",
        "already_done": "Already done by an earlier run with these inputs, so nothing was sent again.",
        "dry_run": "The dry run went as far as the first write, and held it back.",
    }[result.status]
    lines = [said, *(f"Warning: {warning}" for warning in result.warnings)]
    for label, value in (("Held back", result.held_requests), ("Outputs", result.outputs)):
        lines += [f"{label}: {json.dumps(value, ensure_ascii=False)}"] if value else []
    return ToolReply("\n".join(lines), data=data)


def _job_of(host: Host, name: str, params: Mapping[str, Any], options: Mapping[str, Any]) -> Job:
    loaded, given = load(path_of(name)), dict(params)
    beside = loaded.path.parent if loaded.path else None
    for param in loaded.recipe.params:
        value = given.get(param.name)
        if param.is_secret:  # Never from the environment: a model chooses the names in the recipes that it saves.
            given[param.name] = host.secret_named(str(param.name if value is None else value))
        elif value := param.default if value is None else value:
            given[param.name] = with_files(loaded.recipe, param, value, lambda path: host.fence.file(path, beside))
    job = job_for(loaded, given, attrs.evolve(host.options, **options))
    for secret, value in host.secrets.items():
        job.redactor.add(secret, value)
    check_origins(host, job.recipe, job.values)
    return attrs.evolve(job, plugins=(OriginGuard(host.fence),))


def _failure(result: Result) -> str:
    """The player's account, with the next move that is open to a model."""
    failed = next((step for step in reversed(result.steps) if step.status == "failed"), None)
    stored = [step for step in result.steps if step.effect_persisted.holds]
    advice = next_moves.after_replay(result)
    account = attrs.evolve(result, failure=result.failure and attrs.evolve(result.failure, advice=advice, suspect=None))
    lines = [describe_failure(attrs.evolve(account, events_path=None, recipe_path=None))]
    lines += [f"  Stored:   step {step.number} ({step.intent})" for step in stored]
    lines += [f"  Page:     {result.replay_end_url}"] if failed and result.replay_end_url else []
    return "\n".join([*lines, *(f"  Warning:  {warning}" for warning in result.warnings)])


@functools.lru_cache(maxsize=512)
def _loaded(path: Path, _modified: int) -> Recipe:
    return load_recipe(path)


def tool_name(name: str) -> str:
    return _tool_names()[name]


def _tool_names() -> dict[str, str]:
    names = stored_names()
    try:
        return tool_names(names)
    except StoreError:  # Nothing says who has the plain names. A call of one of these tells what is wrong.
        return {name: with_checksum(name) for name in names}


def _tool_of(host: Host, name: str, tool: str, recipe: Recipe) -> Tool:
    """A default is what the demonstration typed, so a model has to say so if it wants that again."""
    asked = [param for param in recipe.params if not (param.is_secret and param.name in host.secrets)]
    keys = {
        param.name if _PORTABLE_NAME.fullmatch(param.name) else f"param_{number}": param
        for number, param in enumerate(asked, 1)
    }

    # Every argument must be given, and no number or member of an enum says "none".
    closed = [key for key, param in keys.items() if (param.choices or param.type == "number") and not param.required]
    closed = [] if _LEAVE_EMPTY in keys else closed
    emptying = of("array", "Arguments whose fields stay empty, whatever they give.", items=text("", *closed))

    async def run(**arguments: Any) -> ToolReply:
        arguments |= dict.fromkeys(arguments.pop(_LEAVE_EMPTY, ()) if closed else (), "")
        return await replay(host, name, {keys[key].name: value for key, value in arguments.items()})

    needs_yes = any(step.destructive for step in recipe.all_steps())
    about = [f"{shorten(recipe.description or name, 500).rstrip('.')}.", _WHOLE_TASK]
    about += ["An empty string leaves a field empty."] if asked else []
    about += ["It pays, orders, cancels or deletes, and so needs a person's yes."] if needs_yes else []
    properties = {"status": text(), "outputs": of("object", properties=_outputs(recipe)), "warnings": of("array")}
    return Tool(
        tool,
        " ".join(about),
        run,
        {key: _schema_of(key, param, host.secrets) for key, param in keys.items()},
        {_LEAVE_EMPTY: emptying} if closed else {},
        output_schema=of("object", properties=properties),
    )


def _schema_of(key: str, param: Param, secrets: Iterable[str]) -> JsonSchema:
    about = [param.name if key != param.name else "", shorten(param.description, 300)]
    if param.is_secret:
        return text(" ".join(filter(None, [*about, "The name of one of the host's secrets."])), *secrets)
    if param.type == "list":
        fields = {field.name: _schema_of(field.name, field, ()) for field in param.fields}
        needed = [field.name for field in param.fields if field.required]
        item = of("object", properties=fields, required=needed, additionalProperties=False)
        about.append("One object for each item. Leave out a field that is to stay empty.")
        return of("array", " ".join(filter(None, about)), items=item, minItems=int(param.required))
    if param.type == "boolean":
        return of("boolean", " ".join(filter(None, about)))
    if param.offered and not param.choices:
        about.append(f"The page offered: {shorten(', '.join(param.offered), 600)}.")
    if param.type == "date" and param.default and page_order(example_in(param)) and not param.choices:
        # It is rewritten for the page. An example in the page's notation would invite 01/02 in the model's own order.
        about.append("A date as YYYY-MM-DD, with any time after it, or such as today+14.")
        return text(" ".join(filter(None, [*about, f"The demonstration entered {param.default}."])))
    about.append({"date": "A date.", "file": "A file in the host's upload folders."}.get(param.type, ""))
    about.append(f"For example: {shorten(param.default, 100)}" if param.default else "")
    description = " ".join(filter(None, about))
    return of("number", description) if param.type == "number" else text(description, *param.choices)


def _outputs(recipe: Recipe) -> dict[str, JsonSchema]:
    return {output.name: of(_OUTPUT_TYPES.get(output.type, "array"), output.description) for output in recipe.outputs}


def _as_declared(recipe: Recipe, outputs: Mapping[str, Any]) -> dict[str, Any]:
    """A client rejects data that breaks the schema, as the empty text of a skipped number would."""
    declared = _outputs(recipe)
    return {
        name: value
        for name, value in outputs.items()
        if name not in declared or tool_schema.fits(value, declared[name])
    }
