"""What a recording starts from, and what it keeps besides its events: snapshots, traffic, the sign-in state."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.tabs import Tabs
from cdp_replay.compiler.compile import Compiled
from cdp_replay.errors import CdpReplayError, UsageError
from cdp_replay.evidence import folders, recording_snapshots, retention, storage_state
from cdp_replay.evidence.browser_context import check_context, settings_of
from cdp_replay.evidence.har import dump_har
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.traffic_buffer import RESOURCE_TYPES, TrafficBuffer
from cdp_replay.filesystem import write_atomically
from cdp_replay.page import capture, scripts
from cdp_replay.page.state import StateKeeper
from cdp_replay.recipe.model import Context
from cdp_replay.recipe.spelling import did_you_mean

_READ_BODIES_SECONDS = 2
_READ_STATE_SECONDS = 15


@attrs.frozen(kw_only=True)
class RecorderOptions:
    """The further keyword arguments of `Recorder`. Each means what it does to `replay()`."""

    account: str = ""
    storage_state: str | os.PathLike[str] | None = None
    save_state: bool | str | os.PathLike[str] = False
    isolated: bool | None = None
    """By default a recording has a context of its own if it has an account or a state."""
    viewport: str = ""
    locale: str = ""
    timezone: str = ""
    permissions: Sequence[str] = ()
    evidence: bool = True
    har: str | os.PathLike[str] | None = None

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> RecorderOptions:
        known = list(attrs.fields_dict(cls))
        for name in arguments.keys() - known:
            raise UsageError(f"Recorder has no argument {name!r}.{did_you_mean(name, known)}")
        return cls(**arguments)


class RecorderArguments(TypedDict, total=False):
    """`RecorderOptions` as keyword arguments, for type checkers."""

    account: str
    storage_state: str | os.PathLike[str] | None
    save_state: bool | str | os.PathLike[str]
    isolated: bool | None
    viewport: str
    locale: str
    timezone: str
    permissions: Sequence[str]
    evidence: bool
    har: str | os.PathLike[str] | None


class Artifacts:
    def __init__(self, setup: RecorderOptions) -> None:
        context = Context(
            viewport=setup.viewport, locale=setup.locale, timezone=setup.timezone, permissions=tuple(setup.permissions)
        )
        check_context(context)
        storage_state.check_destination(setup.save_state, setup.account)
        self._setup, self._state = setup, storage_state.starting_state(setup.account, setup.storage_state)
        self.settings = settings_of(context)
        self.isolated = bool(self._state) or (self._state is not None if setup.isolated is None else setup.isolated)
        self.scripts = (*scripts.PERMISSIONS, *(scripts.GESTURE_SNAPSHOTS if setup.evidence else ()))
        self.permissions = dict.fromkeys(setup.permissions)
        self.problems: list[str] = []

    async def start(self, tabs: Tabs) -> None:
        self._keeper = StateKeeper(tabs, self._state, follows=bool(self._setup.save_state))
        # A person ends a recording by closing its window, which takes the bodies along.
        for_snapshots = RESOURCE_TYPES if self._setup.evidence else ()
        self._traffic = TrafficBuffer(tabs, eager=True if self._setup.har else for_snapshots)
        self._pages = recording_snapshots.RecordingSnapshots(tabs)
        tabs.subscribe(self._on_event)
        await self._keeper.restore()

    async def finish(self, compiled: Compiled, redactor: Redactor, browser: str) -> None:
        """Write what was asked for. Whatever goes wrong is a line of `problems`, and the recipe is still made."""
        setup = self._setup
        if setup.har:
            with trio.move_on_after(_READ_BODIES_SECONDS):
                await self._traffic.read_bodies()
            redactor.add_shown(await self._traffic.secrets())
        if self._state:
            storage_state.teach(redactor, self._state)
        with self._attempt("The snapshots were"):
            self._pages.save(compiled.recipe, [source.id for source in compiled.sources], self._traffic, redactor)
            if folders.prune_is_due():
                retention.prune_quietly()
        if setup.har:
            with self._attempt("The HAR was"):
                write_atomically(setup.har, dump_har(self._traffic, redactor, browser), private=True)
        if setup.save_state:
            with self._attempt("The sign-in state was"), trio.fail_after(_READ_STATE_SECONDS):
                storage_state.save_to(await self._keeper.read(), setup.save_state, setup.account)

    @contextmanager
    def _attempt(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (CdpReplayError, OSError, trio.TooSlowError) as error:
            self.problems.append(f"{subject} not saved. {str(error) or 'The browser did not answer.'}")

    def _on_event(self, event: events.TabEvent) -> None:
        if permission := capture.permission_in(event):
            self.permissions[permission] = None
