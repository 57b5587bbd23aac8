"""The browser's own page for closing idle connections. It cuts nothing off, so it suits any browser at any moment."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.group import TabGroup
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import inspector, page, runtime, target
from cdp_replay.errors import BrowserError

_SOCKETS_PAGE = "chrome://net-internals/#sockets"
# The first message has no reply. The second takes the same way to the network service, so its reply vouches for both.
_CLOSE_IDLE = """chrome.send('closeIdleSockets'),
    import('chrome://resources/js/cr.js').then((cr) => cr.sendWithPromise('hstsQuery', 'localhost'))"""
_TRIES = 2


class SocketsPage:
    """It is hidden, so that it is in no window and takes no focus. It is opened when first needed.

    It lasts as long as its group, and so serves every run that borrows one of the group's tabs.
    """

    def __init__(self, tabs: TabGroup) -> None:
        self._tabs = tabs
        self._session: CDPSession | None = None
        self._opened: trio.Event | None = None
        self._lost = trio.Event()
        self._is_missing = False
        """The browser has no such page."""

    def open_soon(self) -> trio.Event:
        if self._opened is None:
            self._opened, self._lost = trio.Event(), trio.Event()
            self._tabs.start_soon(self._keep_open, self._opened, self._lost)
        return self._opened

    async def close_idle(self) -> None:
        for _ in range(_TRIES):
            await (opened := self.open_soon()).wait()
            if session := self._session:
                with contextlib.suppress(BrowserError):
                    await session.send(runtime.evaluate(expression=_CLOSE_IDLE, await_promise=True))
                    return
            elif self._is_missing:
                return
            # Its renderer has died, or it was asked for before the browser had any tab.
            if opened is self._opened:
                self._lost.set()
                self._session = self._opened = None

    async def _keep_open(self, opened: trio.Event, lost: trio.Event) -> None:
        """A hidden page ends with the session that made it, and a session of its own keeps it out of every group."""
        root = self._tabs.root
        with contextlib.ExitStack() as stack:
            stack.callback(opened.set)
            owner_id = (await root.send(target.attach_to_browser_target()))["sessionId"]
            stack.callback(root.send, target.detach_from_target(session_id=owner_id))
            owner = root.connection.session(owner_id)
            stack.callback(owner.close)
            made = await owner.send(
                target.create_target(url="about:blank", browser_context_id=self._tabs.context_id, hidden=True)
            )
            attached = await owner.send(target.attach_to_target(target_id=made["targetId"], flatten=True))
            session = root.connection.session(attached["sessionId"])
            stack.callback(session.close)
            session.on(inspector.TARGET_CRASHED, lambda _event: session.close("the page crashed"))
            self._is_missing = bool((await session.send(page.navigate(url=_SOCKETS_PAGE))).get("errorText"))
            self._session = None if self._is_missing else session
            opened.set()
            await lost.wait()
