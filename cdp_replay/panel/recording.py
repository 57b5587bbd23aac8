"""A recording that the panel has started: of a new recipe, or of one step again.

Stopping the panel saves a new recording that is under way. If it is killed, `cdp-replay compile` makes the recipe from
the `NAME.*.events.json` that is left in the store's `recipes/`.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cdp_replay.browser.launch import connect, launch
from cdp_replay.errors import UsageError
from cdp_replay.panel.activities import Browsers, PanelActivity
from cdp_replay.panel.api_call import ApiCall
from cdp_replay.recipe import edit, rerecording
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.plan import describe_step, plan_json
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.store import versions
from cdp_replay.store.catalog import forget_recipe, reserved_path


class Recording(PanelActivity):
    kind = "recording"

    def __init__(self, path: Path, url: str, account: str) -> None:
        super().__init__(path.stem)
        self.path, self._url, self._account = path, url, account
        self._unsaved_events = path.with_name(f"{path.stem[:40]}.{self.id}.events.json")
        self.recorder: Recorder | None = None
        """Set once the first page is open."""
        self._is_saved = self._is_abandoned = False

    async def work(self, browsers: Browsers) -> None:
        shows_toolbar = browsers.connect is None if browsers.toolbar is None else browsers.toolbar
        opening = connect(browsers.connect) if browsers.connect else launch(headless=False, profile=browsers.profile)
        async with opening as browser:
            recorder = Recorder(
                browser,
                self._url,
                name=self.recipe,
                events=self._events,
                evidence=self._events is not None,
                on_change=self.touch,
                toolbar=shows_toolbar,
                account=self._account,
                isolated=False if browsers.profile else None,
            )
            async with recorder:
                self.recorder = recorder
                self._begin(recorder)
                self.touch()
                await recorder.wait()
            if self._is_abandoned:
                self._abandon(recorder.recipe)
            else:
                self._save(recorder)
                self._is_saved = True

    def details(self) -> dict[str, Any]:
        recorder = self.recorder
        return {
            "url": self._url,
            "saved": self._is_saved,
            "paused": bool(recorder and recorder.paused),
            "plan": recorder and plan_json(recorder.recipe),
            "warnings": recorder.warnings if recorder else (),
        }

    async def obey(self, command: str, call: ApiCall) -> None:
        recorder = self.recorder
        if command == "discard" and self._is_saved:
            self._abandon(recorder.recipe if recorder else None)
            self._is_saved = False
        elif recorder is None or self.is_over:
            await super().obey(command, call)
        elif command == "undo":
            await recorder.settle()
            recorder.undo()
        elif command in ("pause", "resume"):
            getattr(recorder, command)()
        elif command in ("stop", "cancel"):
            self._is_abandoned = command == "cancel"
            recorder.stop()
        else:
            await super().obey(command, call)

    def wind_up(self) -> None:
        if self.recorder:
            self.recorder.stop()
        else:
            super().wind_up()

    @property
    def _events(self) -> Path | None:
        """Its own until it is saved, as another panel may be recording under the same name."""
        return self._unsaved_events

    def _begin(self, recorder: Recorder) -> None:
        """The first page is open."""

    def _save(self, recorder: Recorder) -> None:
        with reserved_path(self.path.stem) as self.path:  # The name may have been taken meanwhile.
            self.recipe = recorder.name = self.path.stem
            recorder.save(self.path, reason="recorded in the panel")
        if sidecar_of(self.path).is_file():
            self._unsaved_events.unlink(missing_ok=True)

    def _abandon(self, recipe: Recipe | None) -> None:
        self._unsaved_events.unlink(missing_ok=True)
        if recipe:
            forget_recipe(self.path, recipe)


class Rerecording(Recording):
    """It starts paused. Replaying the earlier steps could commit, so the person goes to the place themselves."""

    def __init__(self, path: Path, recipe: Recipe, step: str, account: str) -> None:
        super().__init__(path, rerecording.start_of(recipe), account)
        self._number, self._step = step, edit.find_step(recipe, step)

    def details(self) -> dict[str, Any]:
        return {**super().details(), "replaces": {"number": self._number, "intent": describe_step(self._step)}}

    def wind_up(self) -> None:
        self._is_abandoned = True
        super().wind_up()

    @property
    def _events(self) -> None:
        return None

    def _begin(self, recorder: Recorder) -> None:
        recorder.pause()

    def _save(self, recorder: Recorder) -> None:
        def replaced(current: Recipe) -> Recipe:
            if self._step not in current.all_steps():
                raise UsageError(f"Step {self._number} was changed meanwhile, so it was not replaced.")
            return rerecording.replace_step(current, self._step.id, recorder.recipe)

        versions.update_recipe(self.path, replaced, f"step {self._number} recorded again")

    def _abandon(self, recipe: Recipe | None) -> None:
        """The recipe stays as it is."""
