"""The recorder."""

from __future__ import annotations

import contextlib
import os
import uuid
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import Any, Protocol, Unpack, runtime_checkable

import trio
from attrs import evolve

from cdp_replay.browser import events as tab_events
from cdp_replay.browser.borrowed_tabs import borrow
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import HasTab, Page, tab_of
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.transport import LOST
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import Compiled, compile_events
from cdp_replay.compiler.secrecy import secrecy_of
from cdp_replay.context_managers import ContextDelegate
from cdp_replay.errors import BrowserError, StoreError, UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.snapshots import markup_of
from cdp_replay.groups import open_nursery
from cdp_replay.limits import MAX_OPEN_TABS
from cdp_replay.page import capture, deferred, markup
from cdp_replay.page.scripts import CAPTURE, TOOLBAR
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step
from cdp_replay.recorder.appearances import Appearances
from cdp_replay.recorder.artifacts import Artifacts, RecorderArguments, RecorderOptions
from cdp_replay.recorder.carried_values import CarriedValues
from cdp_replay.recorder.controls import Meaning
from cdp_replay.recorder.event_journal import EventJournal
from cdp_replay.recorder.gestures import Gestures, origins_of
from cdp_replay.recorder.navigation_tracker import NavigationTracker
from cdp_replay.recorder.persistence import save_recording
from cdp_replay.recorder.quota import EventQuota
from cdp_replay.recorder.recording_state import RecordingState
from cdp_replay.recorder.requests import Requests
from cdp_replay.recorder.toolbar import Toolbar
from cdp_replay.store.used_codes import note_code_typed

_SAVE_SECONDS = 0.1
_REST_PER_SECOND = 3
_LAST_WORDS_SECONDS = 3.0
_LOAD_SECONDS = 10.0
_NOT_FOR_A_PAGE = ("account", "storage_state", "isolated", "viewport", "locale", "timezone", "permissions")


@runtime_checkable
class RecordablePage(HasTab, Protocol):
    """A `cdp_replay.Page`."""

    @property
    def _holds_writes(self) -> bool: ...

    @property
    def _redactor(self) -> Redactor: ...


class Recorder(ContextDelegate):
    """Opens `url` in a new tab, and records what is done there and in the tabs that it opens.

        async with Recorder(browser, "https://expenses.example/new") as recorder:
            await recorder.wait()
        recorder.save("expense.yaml")

    With `events`, a path, the events are saved there as they come. With a `page` in place of `url`, that tab is
    recorded as it stands, and stays open. With `tabs`, a whole group is watched that is about to be driven.
    `on_change` is called, some times a second at most, when there is news. `toolbar` shows
    one in the page. `RecorderOptions` lists the other arguments.
    """

    def __init__(
        self,
        browser: Browser,
        url: str | None = None,
        *,
        name: str = "",
        events: str | os.PathLike[str] | None = None,
        page: Page | RecordablePage | None = None,
        tabs: Tabs | None = None,
        on_change: Callable[[], object] | None = None,
        toolbar: bool = False,
        **setup: Unpack[RecorderArguments],
    ) -> None:
        if sum(given is not None for given in (url, page, tabs)) != 1:
            raise UsageError("Recorder needs either the address to start at, or the `page` to record from.")
        self._given = None if page is None else tab_of(page)
        if self._given and self._given.tabs.root is not browser.cdp:
            raise UsageError("The `page` is in another browser than `browser`. Give the browser that opened it.")
        if isinstance(page, RecordablePage) and page._holds_writes:
            raise UsageError(
                "A replay has left this page's writes held back, so a recording would store nothing. "
                "Load the page anew with `reload()` or `goto()` first."
            )
        self._known = page._redactor if isinstance(page, RecordablePage) else Redactor()
        """What a page of the page API masks, such as a password that was typed before the recording."""
        if page is not None and (unfit := [name for name in _NOT_FOR_A_PAGE if setup.get(name)]):
            raise UsageError(f"A page that is open cannot take `{unfit[0]}`. Leave it out, or give it to `new_page()`.")
        self.name: str = name
        self._artifacts = Artifacts(RecorderOptions.of(setup))
        self._browser, self._url, self._tabs, self._on_change = browser, url, tabs, on_change
        self._journal = EventJournal(None if events is None else Path(events), self._changed)
        self._quota = EventQuota()
        self._compiled: Compiled | None = None
        self._has_ended = False
        self._problems: dict[str, None] = {}
        self._news, self._stopped = trio.Event(), trio.Event()
        self._toolbar = Toolbar(self) if toolbar else None
        self._context_manager = self._record()

    @property
    def recipe(self) -> Recipe:
        """What has been recorded so far. Repeated steps become a loop once the recording has ended."""
        return self.compiled.recipe

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the recipe cannot repeat, and anything else that went wrong."""
        floods = (
            f"There were more {kind} than a recording keeps, so some are left out. Check the steps and their commits."
            for kind in self._quota.exceeded
        )
        return (*self.compiled.warnings, *floods, *self._problems, *self._artifacts.problems)

    @property
    def compiled(self) -> Compiled:
        if self._compiled is None or self._compiled.recipe.name != self.name:
            self._compiled = compile_events(self._journal.events(), self.name, loops=self._has_ended)
        return self._compiled

    @property
    def events(self) -> list[ev.Event]:
        """The events, with their secrets taken out."""
        return self._journal.events()

    @property
    def tabs(self) -> Tabs:
        if self._tabs is None:
            raise UsageError("The recorder has not started. Use it in `async with`.")
        return self._tabs

    @property
    def page(self) -> Page:
        """The tab that recording began in."""
        return self._page

    @property
    def paused(self) -> bool:
        return self._state.paused

    @property
    def can_undo(self) -> bool:
        return len(self.recipe.steps) > self._has_opening

    @property
    def _has_opening(self) -> bool:
        """Whether the first step is ours, and none of the person's."""
        return self._url is not None or self._given is not None

    async def wait(self) -> None:
        """Wait until `stop` is called, or the person has closed every recorded tab or the browser."""
        await self._stopped.wait()

    def stop(self) -> None:
        self._stopped.set()

    def pause(self) -> None:
        """Until `resume`, nothing is recorded."""
        self._state.paused = True
        self._news.set()

    def resume(self) -> None:
        self._state.paused = False
        self._news.set()

    def undo(self) -> Step | None:
        """Take the last step out of the recipe, and return it. The page stays as it is, and so does the first step."""
        if not self.can_undo:
            return None
        steps, source = self.recipe.steps, self.compiled.sources[-1]
        self._journal.add(ev.Mark(**self._state.stamp(self._page.main), meaning="undo", gesture=source.id))
        return steps[-1]

    def mark(self, meaning: Meaning, *, step: int = -1, element: int = 0, text: str = "") -> None:
        """Overrule the compiler about a step (an index), or about every step on an element (a page script's `refOf`).

        `text` is a parameter's name or type, or what a check looks for.
        """
        try:
            gesture = "" if element else self.compiled.sources[step].id
        except IndexError:
            raise UsageError(f"There is no step {step} to mark; {len(self.recipe.steps)} are recorded.") from None
        stamp = self._state.stamp(self._page.main)
        self._journal.add(ev.Mark(**stamp, meaning=meaning, gesture=gesture, element=element, text=text))

    def insert(self, step: Step, *, frame: Frame | None = None, output_type: Any = "string") -> None:
        """Add a ready-made step, such as an `extract`, after those recorded so far. Its `bind` becomes an output."""
        frame = frame or self._page.main
        stamp = self._state.stamp(frame, at=self._state.clock + 0.002)
        self._state.saw(stamp["at"])
        stamp |= {"url": frame.page.url, "origins": origins_of(frame)}
        self._journal.add(ev.Insert(**stamp, step=step, output_type=output_type))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        recipe: Recipe | None = None,
        reason: str = "recorded",
        secrets: Mapping[str, str] | None = None,
    ) -> Path:
        """Write the recipe to `path` as a new version, and the events beside it.

        `recipe` stands in for the recorded one, as after an edit. `secrets` are values, by name, that the events must
        not show although nobody typed them.
        """
        path, recipe = Path(path), recipe or self.recipe
        save_recording(path, recipe, self.events, reason=reason, secrets=secrets or {}, warn=self._problems.setdefault)
        return path

    async def settle(self) -> None:
        """Wait until the pages have told all that they know, and writes in flight have had a moment to be answered."""
        with trio.move_on_after(_LAST_WORDS_SECONDS):
            await self._flush_pages()  # The server can have a write before the browser has told us of it.
            if self._requests.writing:
                await self.tabs.until(lambda: not self._requests.writing, _LAST_WORDS_SECONDS / 2)
                await self._flush_pages()
            while self._gestures.busy:
                await trio.sleep(0.01)

    async def _flush_pages(self) -> None:
        for page in self.tabs.open_pages:
            for frame in [frame for frame in page.frames.values() if frame.world and not page.dialog]:
                with contextlib.suppress(BrowserError):
                    await capture.flush(frame)

    @contextlib.asynccontextmanager
    async def _record(self) -> AsyncIterator[None]:
        async with self._own_tabs() as tabs, open_nursery() as nursery:
            self._tabs = tabs
            self._state = RecordingState(self._journal, self._quota, tabs)
            self._gestures = Gestures(self._state, tabs)
            self._requests = Requests(self._state, CarriedValues(self._state).note)
            self._navigation = NavigationTracker(self._state)
            self._appearances = Appearances(self._state)
            self._state.on_new = self._appearances.on_recorded
            unsubscribe = tabs.subscribe(self._on_event)
            await self._artifacts.start(tabs)
            await self._start(tabs)
            if self._toolbar:
                self._toolbar.start()
            nursery.start_soon(self._keep_saving)
            try:
                yield
            finally:
                nursery.cancel_scope.cancel()
                try:
                    with trio.CancelScope(shield=True):
                        await self._finish()
                finally:  # Also at a second Ctrl-C, from a person who will not wait for a stuck page.
                    unsubscribe()
                    if self._toolbar:
                        self._toolbar.stop()
                    self._add_permissions()
                    self._save(final=True)
                    self._note_codes()
                with trio.CancelScope(shield=True):
                    redactor = self._journal.redaction.redactor_for_evidence()
                    redactor.learn_from(self._known)
                    await self._artifacts.finish(self.compiled, redactor, self._browser.version)

    @contextlib.asynccontextmanager
    async def _own_tabs(self) -> AsyncIterator[Tabs]:
        artifacts = self._artifacts
        scripts = (*CAPTURE, *artifacts.scripts, *(TOOLBAR if self._toolbar else ()))
        if self._given:
            async with borrow(self._given, scripts=scripts) as tabs:
                # What an earlier recording's scripts have heard since is no part of this one.
                await capture.start_anew([self._given])
                yield tabs
            return
        if self._tabs is not None:
            await self._tabs.add_scripts(scripts)
            yield self._tabs
            return
        # In a browser that is ours and has a window, a tab that the person opens is part of the task.
        adopt_new = self._browser.launched and not self._browser.headless
        async with self._browser.tabs(
            isolated=artifacts.isolated,
            adopt_new=adopt_new,
            keep_open=True,
            scripts=scripts,
            settings=artifacts.settings,
        ) as tabs:
            yield tabs

    async def _start(self, tabs: Tabs) -> None:
        if self._url is not None:
            self._page = await tabs.open()
            await self._page.navigate(self._url)
        elif self._given:
            self._page = await tabs.first_page()
            self._navigation.begin_at(self._page)
            self._gestures.survey()
        elif tabs.open_pages:
            self._page = tabs.open_pages[-1]
            self._gestures.survey()
        else:
            raise UsageError("There is no open tab to record.")
        start = ev.Start(**self._state.stamp(self._page.main, at=0.0), recipe_id=str(uuid.uuid4()), reads_lines=True)
        with contextlib.suppress(BrowserError), trio.move_on_after(_LOAD_SECONDS):
            start = evolve(start, **await capture.context(self._page.main))
        self._journal.add(start)
        self._journal.save()

    async def _finish(self) -> None:
        self._state.paused = False
        self._has_ended, self._compiled = True, None
        await self.conclude()
        if self._has_opening and any(isinstance(event, ev.Listed) for event in self._journal.raw.values()):
            from cdp_replay.recorder.record_trial import try_record_check  # It brings the player along.

            await try_record_check(self._journal, self._browser, self.tabs)
        self._stopped.set()

    async def conclude(self) -> None:
        """Make `recipe` what it would be if recording ended now."""
        await self.settle()
        gestures = [event for event in self._journal.raw.values() if isinstance(event, ev.Gesture)]
        last_tab = gestures[-1].tab if gestures else 0
        page = next((page for page in self.tabs.open_pages if self.tabs.number_of(page) == last_tab), None)
        if page and not page.dialog:
            with contextlib.suppress(BrowserError), trio.move_on_after(_LAST_WORDS_SECONDS):
                await self._gestures.look_for_record(page.main, fresh=False)

    def _add_permissions(self) -> None:
        for start in [event for event in self._journal.raw.values() if isinstance(event, ev.Start)]:
            self._journal.add(evolve(start, permissions=tuple(self._artifacts.permissions)))

    def _note_codes(self) -> None:
        """A replay that follows at once must not offer the site the demonstration's one-time code again."""
        texts = (event for event in self._journal.raw.values() if isinstance(event, ev.Text))
        if typed := [max(text.at, text.until) for text in texts if secrecy_of(text) == "code"]:
            with contextlib.suppress(StoreError):
                note_code_typed(max(typed))

    def _on_event(self, event: tab_events.TabEvent) -> None:
        if isinstance(event, tab_events.Message) and (plain := capture.event_in(event)):
            self._on_capture(event.frame, plain)
            return
        if isinstance(event, tab_events.SessionAttached):
            deferred.send_at_once(self.tabs, event)
        if before := markup.before_gesture_in(event):
            with self._journal.noting_secrets() as shown_secrets:
                shown_secrets.in_page(markup_of(before["snapshot"]["parts"]))
        for part in (self._requests, self._navigation, self._gestures, self._appearances):
            part.on_event(event)
        if isinstance(event, tab_events.PageClosed):
            self._on_closed(event.page)

    def _on_capture(self, frame: Frame, plain: dict[str, Any]) -> None:
        if plain.get("kind") in ("leaving", "staying", "traversing"):
            self._navigation.on_hint(frame.page, plain)
        elif plain.get("kind") == "unprompted":
            self._problems["A script set a list or a picker with no gesture behind it. That is not recorded."] = None
        else:
            self._navigation.on_use(frame.page)
            try:
                self._gestures.on_message(frame, plain)
            except ValueError as error:
                number = self.tabs.number_of(frame.page)
                self._problems[f"A gesture in tab {number} could not be recorded: {error}."] = None

    def _on_closed(self, page: Page) -> None:
        if page.turned_away:
            self._problems[f"The tabs that a page opened beyond {MAX_OPEN_TABS} at once were closed."] = None
        elif page.gone == "disconnected" and (reason := self._browser.connection.reason) != LOST:
            self._problems[f"The recording was cut short: {reason}."] = None
        if not self.tabs.open_pages:
            self.stop()

    def _changed(self) -> None:
        self._compiled = None
        self._news.set()

    async def _keep_saving(self) -> None:
        took = 0.0
        while True:
            await self._news.wait()
            # Showing the news compiles every event, which in a long recording must not take all of the time.
            await trio.sleep(max(_SAVE_SECONDS, _REST_PER_SECOND * took))
            self._news, began = trio.Event(), trio.current_time()
            self._save()
            if self._toolbar:
                self._toolbar.refresh()
            if self._on_change:
                self._on_change()
            took = trio.current_time() - began

    def _save(self, *, final: bool = False) -> None:
        """A full disk must not end a demonstration that can still be compiled from memory."""
        try:
            self._journal.save(final=final)
        except StoreError as error:
            self._problems[str(error)] = None
