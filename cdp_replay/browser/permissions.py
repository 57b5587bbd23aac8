"""Grants a group's permissions, and to no site but its own.

The browser knows permissions by context and origin, never by tab. So in a context that other tabs may share, each
origin gets them only when the group is to visit it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cdp_replay.browser.settings import Settings
from cdp_replay.cdp import CDPSession, Pending
from cdp_replay.cdp.domains import browser
from cdp_replay.errors import CommandFailed, UsageError
from cdp_replay.recipe.addresses import origin_of

_NOWHERE = "https://cdp-replay.invalid"

# The Permissions API's descriptors, where they are not CDP's name written with dashes.
_DESCRIPTORS: dict[str, Any] = {
    "audioCapture": {"name": "microphone"},
    "automaticFullscreen": {"name": "fullscreen", "allowWithoutGesture": True},
    "cameraPanTiltZoom": {"name": "camera", "panTiltZoom": True},
    "clipboardReadWrite": {"name": "clipboard-read"},
    "clipboardSanitizedWrite": {"name": "clipboard-write"},
    "durableStorage": {"name": "persistent-storage"},
    "midiSysex": {"name": "midi", "sysex": True},
    "sensors": {"name": "accelerometer"},
    "videoCapture": {"name": "camera"},
    "wakeLockScreen": {"name": "screen-wake-lock"},
    "wakeLockSystem": {"name": "system-wake-lock"},
}


class Permissions:
    def __init__(self, root: CDPSession, context_id: str | None, settings: Settings) -> None:
        self._root, self._context_id, self._settings = root, context_id, settings
        self._is_by_origin = bool(settings.permissions) and context_id is None
        self._origins: set[str] = set()
        self._has_descriptors = True

    async def start(self) -> None:
        """Have the browser check the names, and grant them wherever it is known by now that they are needed."""
        first = _NOWHERE if self._is_by_origin else None
        try:
            try:
                for pending in self._grant(first):
                    await pending
            except CommandFailed:
                self._has_descriptors = False
                for pending in self._grant(first):
                    await pending
        except CommandFailed as error:
            raise UsageError(f"{error}. Use CDP's permission names, such as geolocation or notifications.") from None
        for origin in self._settings.origins:
            self.extend_to(origin)

    def extend_to(self, url: str) -> None:
        """One of the group's tabs is about to show `url`. Its frames have what that page passes on to them."""
        if self._is_by_origin and (origin := origin_of(url)) and origin not in self._origins:
            self._origins.add(origin)
            self._grant(origin)

    def stop(self, others: Iterable[Permissions]) -> None:
        """Only all of a context's grants can be undone at once, so those of the `others` are made again."""
        if not self._is_by_origin:
            return
        self._root.send(browser.reset_permissions())
        for other in others:
            for origin in other._origins:
                other._grant(origin)

    def _grant(self, origin: str | None) -> list[Pending[Any]]:
        names: Any = list(self._settings.permissions)
        where: Any = {"origin": origin, "browser_context_id": self._context_id}
        if not self._has_descriptors:
            # A few permissions are known to this command alone. It denies the origin every other one.
            return [self._root.send(browser.grant_permissions(permissions=names, **where))]
        return [
            self._root.send(browser.set_permission(permission=_descriptor(name), setting="granted", **where))
            for name in names
        ]


def _descriptor(name: str) -> Any:
    return _DESCRIPTORS.get(name) or {"name": re.sub(r"(?=[A-Z])", "-", name).lower()}
