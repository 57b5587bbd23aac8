"""What goes on between requests: recordings, replays and batches. They outlast a reload of the page."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Any, ClassVar

import attrs
import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.launch import connect
from cdp_replay.errors import UsageError
from cdp_replay.panel.api_call import ApiCall, NoSuchResource, explain

_MOST_KEPT = 50
_MOST_AT_ONCE = 8


@attrs.frozen(kw_only=True)
class Browsers:
    """Where the panel gets its browsers."""

    connect: str | None = None
    profile: str | None = None
    toolbar: bool | None = None
    run_options: Mapping[str, Any] = attrs.Factory(dict)
    """This machine's, for every replay and batch. They name programs and files, so no request can give them."""

    @contextlib.asynccontextmanager
    async def joined(self) -> AsyncIterator[Browser | None]:
        """None leaves it to the run to launch one."""
        if self.connect is None:
            yield None
        else:
            async with connect(self.connect) as browser:
                yield browser


class PanelActivity:
    kind: ClassVar[str]

    def __init__(self, recipe: str) -> None:
        self.id, self.recipe = secrets.token_hex(6), recipe
        self.revision = 0
        self.is_over = False
        self.files: list[Path] = []
        """What it made that can be downloaded."""
        self.scope = trio.CancelScope()
        self._error: dict[str, Any] | None = None
        self._changed = trio.Event()

    async def work(self, browsers: Browsers) -> None:
        raise NotImplementedError

    def details(self) -> dict[str, Any]:
        raise NotImplementedError

    async def obey(self, command: str, call: ApiCall) -> None:
        if command != "cancel":
            raise UsageError(f"This {self.kind} cannot do that now.")
        self.scope.cancel()

    def wind_up(self) -> None:
        """The panel is closing."""
        self.scope.cancel()

    @property
    def is_waiting(self) -> bool:
        """It goes no further until a person answers."""
        return False

    def summary(self) -> dict[str, Any]:
        return {"id": self.id, "kind": self.kind, "recipe": self.recipe, "waiting": self.is_waiting}

    def view(self) -> dict[str, Any]:
        state = {"revision": self.revision, "over": self.is_over, "cancelled": self.scope.cancelled_caught}
        files = [path.name for path in self.files]
        return {**self.summary(), **state, "error": self._error, "files": files, **self.details()}

    def touch(self) -> None:
        self.revision += 1
        changed, self._changed = self._changed, trio.Event()
        changed.set()

    async def wait_past(self, revision: int) -> None:
        while self.revision <= revision:
            await self._changed.wait()

    async def live(self, browsers: Browsers) -> None:
        try:
            with self.scope:
                await self.work(browsers)
        except Exception as error:  # One that fails must not take the panel and the others with it.
            self._error = explain(error)
        finally:
            self.is_over = True
            self.touch()


class Workshop:
    def __init__(self, nursery: trio.Nursery, browsers: Browsers, uploads: Path) -> None:
        self._nursery, self.browsers, self.uploads = nursery, browsers, uploads
        self._activities: dict[str, PanelActivity] = {}

    @property
    def under_way(self) -> list[PanelActivity]:
        return [activity for activity in list(self._activities.values()) if not activity.is_over]

    def is_working_on(self, recipe: str) -> bool:
        return any(activity.recipe.casefold() == recipe.casefold() for activity in self.under_way)

    def begin(self, activity: PanelActivity) -> dict[str, Any]:
        if len(self.under_way) >= _MOST_AT_ONCE:
            raise UsageError(f"{_MOST_AT_ONCE} recordings and runs are under way. Let one end, or cancel it.")
        for old in [other for other in self._activities.values() if other.is_over][:-_MOST_KEPT]:
            del self._activities[old.id]
        self._activities[activity.id] = activity
        self._nursery.start_soon(activity.live, self.browsers)
        return activity.summary()

    def find(self, activity_id: str) -> PanelActivity:
        if activity_id not in self._activities:
            raise NoSuchResource("The panel no longer has this. Finished replays are listed under Runs.")
        return self._activities[activity_id]

    def close(self) -> None:
        for activity in self.under_way:
            activity.wind_up()
