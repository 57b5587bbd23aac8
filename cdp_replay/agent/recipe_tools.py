"""The tools that record, save, list, show, edit and replay recipes."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import Any

from cdp_replay.agent import editing, saving, stored
from cdp_replay.agent.backend import Backend
from cdp_replay.agent.host import Host
from cdp_replay.agent.tool_schema import Tool, ToolReply, of, text
from cdp_replay.browser.launch import launch
from cdp_replay.context_managers import BackgroundContext
from cdp_replay.errors import UsageError
from cdp_replay.recipe.diff import diff_recipes
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.plan import plan_lines
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.store.catalog import free_path, stored_recipes
from cdp_replay.store.versions import update_recipe

_NAME = text("The recipe's name.")
_DESCRIPTION = text("What the whole task does, in one sentence and without this run's values.")
_EDIT = f"""Make one change to a stored recipe. The result is validated and kept as a version; nothing is replayed.
add_step: `fields` is the new step, `step` the one that it follows (0 for the start; by default the last).
change_step: `step`, `fields`. delete_step: `step`. move_step: `step`, `fields.position`.
make_param: the text of `step` (or `fields.text`, a part of it) becomes the parameter `param`.
make_literal: `param` is fixed to its default. change_param: `param`, `fields` ({", ".join(editing.PARAM_FIELDS)}).
describe: `fields.description`.
A step's fields: action (when added), {", ".join(editing.STEP_FIELDS)}. Guards can be added, never removed."""


class RecipeTools:
    def __init__(self, backend: Backend, host: Host) -> None:
        self._backend, self._host = backend, host
        self._description = ""

    def tools(self) -> list[Tool]:
        change = {"step": text("A number in the plan."), "param": text("A parameter's name."), "fields": of("object")}
        run = {
            "params": of("object", "Values by parameter. For a secret, the name of one of the host's."),
            "dry_run": of("boolean", "Go as far as the first write, and hold it back."),
            "resume": of("boolean", "Go on after what a failed run with these inputs stored."),
        }
        return [
            Tool(
                "recipe_save",
                "Save your browser actions since the session began as a recipe, which then repeats the task with new "
                "values and no model. Call it once the task has succeeded.",
                self._save,
                {"name": _NAME, "description": _DESCRIPTION},
            ),
            Tool(
                "record_start",
                "Open a window in which the person shows a task by hand. Until record_stop, tools that act refuse.",
                self._record_start,
                {"name": _NAME, "url": text("Where the task begins.")},
            ),
            Tool(
                "record_stop",
                "End the person's recording and save it. Call it only when they say that they are done.",
                self._record_stop,
                optional={"description": _DESCRIPTION},
            ),
            Tool("recipe_list", "List the stored recipes.", self._list, read_only=True),
            Tool(
                "recipe_show", "A recipe's plan, parameters and outputs.", self._show, {"name": _NAME}, read_only=True
            ),
            Tool("recipe_edit", _EDIT, self._edit, {"name": _NAME, "op": text("", *editing.OPERATIONS)}, change),
            Tool(
                "recipe_replay",
                "Carry out a stored recipe's whole task. A parameter that is left out has its demonstrated value.",
                self._replay,
                {"name": _NAME},
                run,
            ),
        ]

    async def _save(self, name: str, description: str) -> str:
        path = await self._backend.save(name, description)
        session = self._host.current
        return self._saved(path, session.recorder.warnings if session else ())

    async def _record_start(self, name: str, url: str) -> str:
        host = self._host
        async with host.lock:
            host.check_may_act()
            saving.own_path(name)
            url = host.fence.address(url)
            recording = BackgroundContext(host.nursery, lambda: self._recorder(name, url))
            await recording.get()
            host.recording = recording
        return "Recording. Ask the person to do the task in the window and to tell you when they are done."

    async def _record_stop(self, description: str = "") -> str:
        host = self._host
        async with host.lock:
            recording, host.recording = host.recording, None
            if recording is None:
                raise UsageError("Nobody is recording. To save your own actions, use recipe_save.")
            recorder = await recording.get()
            self._description = description
            await recording.close()
        return self._saved(stored.path_of(recorder.name), recorder.warnings)

    @contextlib.asynccontextmanager
    async def _recorder(self, name: str, url: str) -> AsyncIterator[Recorder]:
        host, options = self._host, self._host.options
        async with contextlib.AsyncExitStack() as stack:
            if host.has_own_window:
                browser = await host.living_browser()
            else:
                if options.profile:  # One browser at a time can have it.
                    await host.end_session()
                    await host.browser.close()
                browser = await stack.enter_async_context(launch(headless=False, profile=options.profile))
            setup: dict[str, Any] = {"account": options.account, "storage_state": options.storage_state}
            isolated = False if options.profile else options.isolated or None
            async with Recorder(
                browser, url, name=name, toolbar=browser.launched, isolated=isolated, **setup
            ) as recorder:
                self._description = ""
                yield recorder
        # Saved here, so that a demonstration outlives a host that ends before anyone stops the recording.
        recorder.name = free_path(name).stem  # The name may have been taken meanwhile.
        recipe = saving.compiled(recorder, recorder.name, self._description, host.secrets)
        saving.store(recipe, recorder, host.secrets, "recorded for an agent")

    async def _list(self) -> str:
        lines = [
            f"{entry.name}: {entry.problem or shorten(entry.description, 200) or 'no description'} "
            f"(parameters: {', '.join(entry.params) or 'none'}; last run: {entry.last_status or 'never'})"
            for entry in stored_recipes()
        ]
        return "\n".join(lines) or "No recipe is stored yet."

    async def _show(self, name: str) -> str:
        return "\n".join(plan_lines(load_recipe(stored.path_of(name))))

    async def _edit(self, name: str, op: str, step: str = "", param: str = "", fields: Any = None) -> str:
        path = stored.path_of(name)
        before = load_recipe(path)
        stored.check_origins(self._host, before, {each.name: each.default or "" for each in before.params})
        after = update_recipe(
            path, lambda recipe: editing.edited(recipe, op, step, param, fields or {}), f"{op}, by a model"
        ).recipe
        changes = diff_recipes(before, after) or ["Nothing changed."]
        return "\n".join([*changes, "It has not been replayed.", *plan_lines(after)])

    async def _replay(self, name: str, params: dict[str, Any] | None = None, **options: bool) -> ToolReply:
        return await stored.replay(self._host, name, params or {}, **options)

    def _saved(self, path: Path, warnings: Iterable[str]) -> str:
        lines = [f"Saved. It is now also the tool {stored.tool_name(path.stem)}.", *plan_lines(load_recipe(path))]
        lines += [f"Warning: {warning}" for warning in warnings]
        return "\n".join([*lines, "Check the plan. recipe_edit removes a detour, or renames or fixes a parameter."])
