"""Answers a session's requests from a HAR, in place of the network."""

from __future__ import annotations

from collections.abc import Mapping

from cdp_replay.browser.tabs import Tabs
from cdp_replay.evidence.har_archive import HarArchive
from cdp_replay.evidence.offline import Offline
from cdp_replay.player.session import Plugin, Session

_MISSES_SHOWN = 5


class HarNetwork(Plugin):
    def __init__(self, archive: HarArchive, secrets: Mapping[str, str]) -> None:
        self._archive, self._secrets = archive, secrets
        self._offline: Offline | None = None

    async def opened(self, session: Session) -> None:
        self._offline = Offline(self._archive, session.report.redactor, self._secrets)
        await self._offline.serve(session.tabs)

    async def opened_beside(self, tabs: Tabs) -> None:
        if self._offline:
            await self._offline.serve(tabs)

    async def ended(self, session: Session) -> None:
        for request in list(dict.fromkeys(self._offline.missed))[:_MISSES_SHOWN] if self._offline else ():
            session.report.warn(f"The HAR has no answer to {request}, so it failed.")
