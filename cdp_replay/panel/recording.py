"""A recording that the panel has started: of a new recipe, or of one step again.

Stopping the panel saves a new recording that is under way. If it is killed, `cdp-replay compile` makes the recipe from
the `NAME.*.events.json` that is left in the store's `recipes/`.
"""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any

import trio
from attrs import evolve

from cdp_replay.browser.launch import connect, launch
from cdp_replay.compiler.recorded_events import Gesture
from cdp_replay.errors import CdpReplayError, UsageError
from cdp_replay.healing.adopting import with_origin
from cdp_replay.panel.activities import Browsers, PanelActivity
from cdp_replay.panel.api_call import ApiCall
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.plugins import by_hand
from cdp_replay.player.plugins.debugging import lead_up
from cdp_replay.player.replay import rehearse
from cdp_replay.player.session import Session
from cdp_replay.recipe import rerecording, step_edits
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.plan import describe_step, plan_json
from cdp_replay.recipe.steps import Navigate
from cdp_replay.recipe.templates import literal
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.result import Progress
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
        opening = connect(browsers.connect) if browsers.connect else launch(headless=False, profile=browsers.profile)
        async with opening as browser:
            recorder = Recorder(
                browser,
                self._url,
                name=self.recipe,
                events=self._events,
                evidence=self._events is not None,
                on_change=self.touch,
                toolbar=_shows_toolbar(browsers),
                account=self._account,
                isolated=False if browsers.profile else None,
            )
            async with recorder:
                self.recorder = recorder
                self._begin(recorder)
                self.touch()
                await recorder.wait()
            self._conclude(recorder)

    def details(self) -> dict[str, Any]:
        recorder = self.recorder
        return {
            "url": self._url,
            "saved": self._is_saved,
            "paused": bool(recorder and recorder.paused),
            "plan": recorder and plan_json(self._recorded(recorder)),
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

    def _recorded(self, recorder: Recorder) -> Recipe:
        return recorder.recipe

    def _conclude(self, recorder: Recorder) -> None:
        if self._is_abandoned:
            self._abandon(recorder.recipe)
        else:
            self._save(recorder)
            self._is_saved = True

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
    """The steps before it are replayed. Where they cannot be, it starts paused and the person goes there themselves."""

    def __init__(self, path: Path, recipe: Recipe, step: str, account: str) -> None:
        super().__init__(path, rerecording.start_of(recipe), account)
        self._number, self._step = step, step_edits.find_step(recipe, step)
        self._needs_lead_up = self._step is not recipe.steps[0]
        self._why_not = self._replaying = ""
        self._is_in_a_run = False

    async def work(self, browsers: Browsers) -> None:
        if self._needs_lead_up:
            await self._lead_up(browsers)
        if self.recorder is None:
            await super().work(browsers)

    def details(self) -> dict[str, Any]:
        replaces = {"number": self._number, "intent": describe_step(self._step)}
        return {**super().details(), "replaces": replaces, "replaying": self._replaying, "why_not": self._why_not}

    def wind_up(self) -> None:
        self._is_abandoned = True
        super().wind_up()

    @property
    def _events(self) -> None:
        return None

    async def _lead_up(self, browsers: Browsers) -> None:
        chosen: dict[str, Any] = {"headless": False, "profile": browsers.profile, "account": self._account}
        options = Options(**browsers.run_options, **chosen, on_progress=self._note)
        try:
            job = await trio.to_thread.run_sync(prepare, self.path, {}, options)
        except CdpReplayError as error:
            self._why_not = str(error)
            return
        self._why_not = lead_up.why_not_lead_up(job, self._step.id)
        if self._why_not:
            return
        arrival = functools.partial(self._record_in, toolbar=_shows_toolbar(browsers))
        async with browsers.joined() as browser:
            await rehearse(lead_up.leading_up(job, self._step.id, arrival), browser)
        if self.recorder is None and job.result.failure:
            self._why_not, self._replaying = job.redactor.text(job.result.failure.reason), ""

    async def _record_in(self, session: Session, why_not: str, *, toolbar: bool) -> None:
        self._why_not, self._is_in_a_run = why_not, True
        async with by_hand.recording(session, on_change=self.touch, toolbar=toolbar) as recorded:
            self.recorder = recorded.recorder
            if why_not:
                self.recorder.pause()
            self.touch()
            await self.recorder.wait()
        self._conclude(self.recorder)

    def _note(self, progress: Progress) -> None:
        self._replaying = progress.step.intent
        self.touch()

    def _recorded(self, recorder: Recorder) -> Recipe:
        """As if it had begun at the recipe's own first address, against which its paths are read."""
        if not self._is_in_a_run:
            return recorder.recipe
        origin = next((origin_of(each.url) for each in recorder.compiled.sources if isinstance(each, Gesture)), "")
        steps = (with_origin(step, "" if origin == origin_of(self._url) else origin) for step in recorder.recipe.steps)
        return evolve(recorder.recipe, steps=(Navigate(url=literal(self._url)), *steps))

    def _begin(self, recorder: Recorder) -> None:
        recorder.pause()

    def _save(self, recorder: Recorder) -> None:
        def replaced(current: Recipe) -> Recipe:
            if self._step not in current.all_steps():
                raise UsageError(f"Step {self._number} was changed meanwhile, so it was not replaced.")
            return rerecording.replace_step(current, self._step.id, self._recorded(recorder))

        versions.update_recipe(self.path, replaced, f"step {self._number} recorded again")

    def _abandon(self, recipe: Recipe | None) -> None:
        """The recipe stays as it is."""


def _shows_toolbar(browsers: Browsers) -> bool:
    return browsers.connect is None if browsers.toolbar is None else browsers.toolbar
