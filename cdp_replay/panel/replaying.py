"""A replay that the panel has started."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import trio

from cdp_replay.errors import UsageError
from cdp_replay.filesystem import home
from cdp_replay.panel.activities import Browsers, PanelActivity
from cdp_replay.panel.api_call import ApiCall
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Confirmation, Options
from cdp_replay.player.replay import carry_out
from cdp_replay.recipe.plan import plan_json
from cdp_replay.result import Progress, Result, StepResult

_MOST_NOTES = 20


class Replaying(PanelActivity):
    kind = "replay"

    def __init__(self, path: Path, params: Mapping[str, object], options: Mapping[str, Any]) -> None:
        super().__init__(path.stem)
        self._job = prepare(path, params, Options(**options, on_progress=self._note, confirm=self._confirm))
        self._plan = plan_json(self._job.recipe)["steps"]
        self._steps: dict[str, StepResult] = {}
        self._notes: dict[str, list[str]] = {}
        self._question: Confirmation | None = None
        self._questions = 0
        self._answer, self._answers = trio.open_memory_channel[bool](1)
        self._result: Result | None = None

    @property
    def is_waiting(self) -> bool:
        return self._question is not None

    async def work(self, browsers: Browsers) -> None:
        async with browsers.joined() as browser:
            self._result = result = await carry_out(self._job, browser)
        for output in self._job.recipe.outputs:
            if output.type in ("file", "file[]") and (value := result.outputs.get(output.name)):
                self._offer(value if isinstance(value, list) else [value])

    def _offer(self, names: list[str]) -> None:
        """A script can give an output any text, so only what lies among the downloads is served."""
        paths = (Path(str(name)).resolve() for name in names)
        self.files += [path for path in paths if path.is_relative_to((home() / "downloads").resolve())]

    def details(self) -> dict[str, Any]:
        result = self._result
        return {
            "plan": self._plan,
            "steps": self._steps,
            "notes": self._notes,
            "question": self._question,
            "asked": self._questions,
            "result": result and _shown(result),
            "types": {output.name: output.type for output in self._job.recipe.outputs},
        }

    async def obey(self, command: str, call: ApiCall) -> None:
        if command != "answer":
            return await super().obey(command, call)
        # A second click, or one in another window, must not answer the next question too.
        if self._question is None or call.get("asked", int) != self._questions:
            raise UsageError("That question has been answered already.")
        self._answer.send_nowait(call.get("yes", bool))
        self._question = None
        return None

    def _note(self, progress: Progress) -> None:
        step = progress.step
        self._steps[step.id] = step
        if progress.kind == "note":
            self._notes[step.id] = [*self._notes.get(step.id, []), progress.message][-_MOST_NOTES:]
        self.touch()

    async def _confirm(self, question: Confirmation) -> bool:
        self._question, self._questions = question, self._questions + 1
        self.touch()
        try:
            return await self._answers.receive()
        finally:
            self._question = None
            self.touch()


def _shown(result: Result) -> dict[str, Any]:
    return result.to_json() | {"steps": len(result.steps)}
