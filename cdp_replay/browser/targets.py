"""The one owner of `Target.*` events. It hands each new tab to the group that it belongs to, and resumes all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.cdp import CDPSession, Connection
from cdp_replay.cdp.cdp_session import send_unmediated
from cdp_replay.cdp.domains import inspector, runtime, target
from cdp_replay.errors import TargetGone

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page
    from cdp_replay.browser.tabs import Tabs

_RUNS_BEFORE_KEEPING_A_WINDOW = 2
_ASKED_SECONDS = 3.0
_BLANK = ("about:blank", "chrome://newtab/", "chrome://new-tab-page/")


class Targets:
    def __init__(self, connection: Connection, *, launched: bool, headless: bool, has_blank_tab: bool = False) -> None:
        self._connection, self._root, self._launched = connection, connection.root, launched
        self._runs_until_window = _RUNS_BEFORE_KEEPING_A_WINDOW if launched and headless else 0
        self._groups: list[Tabs] = []
        self._pages: dict[str, Page] = {}
        """By session id."""
        self._parents: dict[str, str] = {}
        """The session id of each frame's and worker's parent, by its own."""
        self._creating = 0
        self._unclaimed: dict[str, Any] = {}
        """Tabs that attached during a `createTarget`, before its reply could say whose they are."""
        self._strays: dict[str, Any] = {}
        """Tabs without an opener, held for a moment in case one of our pages asked for them."""
        self._awaited: dict[str, Tabs] = {}
        self._expects_blank_tab = has_blank_tab
        self._blank_tab: Any = None
        """The tab that the browser was asked for as it started, until a group wants one."""
        self._listing = False
        self._listed: Any = None
        self.on_stranger: Callable[[], object] = lambda: None
        """Called when someone else opens a tab, before it runs, or uses one that `has_strangers` found idle."""
        self._idle: set[str] = set()
        self._root.on(target.TARGET_INFO_CHANGED, self._on_info_changed)
        self._watch(self._root, None)
        connection.on_close(self._on_disconnected)

    @property
    def groups(self) -> Sequence[Tabs]:
        return self._groups

    async def join(self, group: Tabs) -> None:
        """New tabs are frozen at creation for as long as any group is open."""
        self._groups.append(group)
        if len(self._groups) == 1:
            self._listing = True
            self._listed = self._root.send(
                target.set_auto_attach(
                    auto_attach=True, wait_for_debugger_on_start=True, flatten=True, filter=[{"type": "page"}]
                )
            )
            self._listed.then(self._on_listed)
        await self._listed

    def leave(self, group: Tabs) -> None:
        self._groups.remove(group)
        if self._blank_tab:
            self._release(self._blank_tab, self._root)
            self._blank_tab = None
        while self._strays:
            self._release(self._strays.popitem()[1], self._root)
        self._awaited = {target_id: owner for target_id, owner in self._awaited.items() if owner is not group}
        for session_id in [session_id for session_id, page in self._pages.items() if page.tabs is group]:
            self._root.send(target.detach_from_target(session_id=session_id))
            self._forget(session_id)
        if not self._groups:
            self._root.send(target.set_auto_attach(auto_attach=False, wait_for_debugger_on_start=False, flatten=True))
            if group.settings.driven and group.context_id is None and self._runs_until_window:
                self._count_run()

    def _count_run(self) -> None:
        """A browser that does run after run keeps a blank tab, so that its window is not built anew for each."""
        self._runs_until_window -= 1
        if not self._runs_until_window:
            self._root.send(target.create_target(url="about:blank"))

    def has_frame(self, frame_id: str) -> bool:
        return any(frame_id in page.frames or frame_id in page.tabs.workers for page in self._pages.values())

    def is_stray(self, frame_id: str) -> bool:
        return frame_id in self._strays

    def group_of(self, page: Page) -> Tabs:
        for group in self._groups:
            if group is page.tabs:
                return group
        raise TargetGone("The tab's group has ended.")

    def is_alone(self, group: Tabs) -> bool:
        """Whether nobody else can be using the group's cookies and connections."""
        rivals = [other for other in self._groups if other is not group and other.context_id is None]
        return group.context_id is not None or (self._launched and not rivals)

    async def has_strangers(self) -> bool:
        """Whether someone else has a tab in use. A browser is often started with a blank one that nobody wants."""
        listed = await self._root.send(target.get_targets())
        ours = {page.id for page in self._pages.values()}
        others = [info for info in listed["targetInfos"] if info["type"] == "page" and info["targetId"] not in ours]
        if any(info["attached"] or info["url"] not in _BLANK for info in others):
            return True
        self._idle = {info["targetId"] for info in others}
        if self._idle:
            self._root.send(target.set_discover_targets(discover=True, filter=[{"type": "page"}]))
        return False

    def _on_info_changed(self, event: Any) -> None:
        if event["targetInfo"]["targetId"] in self._idle and event["targetInfo"]["url"] not in _BLANK:
            self.on_stranger()

    async def create(self, group: Tabs) -> str:
        """Open a blank tab for `group`, and return its target id."""
        if self._blank_tab and group.context_id is None:
            event, self._blank_tab = self._blank_tab, None
            self._adopt(event, group, is_blank=True)
            self._pages[event["sessionId"]].main.loaded = True  # We were not there to hear of it.
            return str(event["targetInfo"]["targetId"])
        self._creating += 1
        try:
            created = self._root.send(target.create_target(url="about:blank", browser_context_id=group.context_id))
            created.then(lambda reply: self._claim(reply["targetId"], group))
            return str((await created)["targetId"])
        finally:
            self._creating -= 1
            while self._unclaimed and not self._creating:
                self._on_tab(self._unclaimed.popitem()[1])

    def _claim(self, target_id: str, group: Tabs) -> None:
        if group not in self._groups:
            self._root.send(target.close_target(target_id=target_id))
        elif event := self._unclaimed.pop(target_id, None):
            self._adopt(event, group, is_blank=True)
        else:
            self._awaited[target_id] = group

    def _watch(self, session: CDPSession, page: Page | None, session_id: str = "") -> None:
        session.on(target.DETACHED_FROM_TARGET, self._on_detached)
        if page is None:
            session.on(target.ATTACHED_TO_TARGET, self._on_tab)
        else:
            session.on(target.ATTACHED_TO_TARGET, lambda event: self._on_child(event, page, session_id))
            attaching = target.set_auto_attach(auto_attach=True, wait_for_debugger_on_start=True, flatten=True)
            send_unmediated(session, attaching)

    def _on_listed(self, _reply: object) -> None:
        self._listing = self._expects_blank_tab = False

    def _on_tab(self, event: Any) -> None:
        info = event["targetInfo"]
        if info["type"] == "browser":
            return  # A second session on the browser belongs to whoever asked for it.
        if any(page.id == info["targetId"] for page in self._pages.values()):
            return  # An embedder has attached a session of its own to one of our tabs.
        if group := self._awaited.pop(info["targetId"], None):
            self._adopt(event, group, is_blank=True)
        elif self._listing and self._expects_blank_tab and not self._blank_tab:
            self._blank_tab = event
        elif self._listing:
            self._release(event, self._root)
        elif self._creating and "openerId" not in info:
            self._unclaimed[info["targetId"]] = event
        elif group := self._owner_of(info):
            self._adopt(event, group)
        elif self._groups and info["type"] == "page" and "openerId" not in info and not info["url"]:
            self._strays[info["targetId"]] = event
            self._groups[0].start_soon(self._await_asker, info["targetId"])
        else:
            self._release(event, self._root)

    async def _await_asker(self, target_id: str) -> None:
        """A link opened with Ctrl or the middle button has no opener, and its page may say so only afterwards."""
        began = trio.current_time()

        def pages() -> list[Page]:
            # A tab in a context of our own is known by that context, so this one is not in any.
            return [page for page in self._pages.values() if page.tabs.context_id is None]

        # A page that has answered these has said all that it had to say before.
        echoes = [session.send(runtime.get_isolate_id()) for page in pages() for session in page.sessions]
        while target_id in self._strays:
            askers = (page for page in pages() if any(at > began - _ASKED_SECONDS for at in page.asked_for_tabs))
            if asker := next(askers, None):
                asker.asked_for_tabs.pop()
                event = self._strays.pop(target_id)
                info = {**event["targetInfo"], "openerId": asker.id}
                self._adopt({**event, "targetInfo": info}, self.group_of(asker))
            elif all(echo.done for echo in echoes) or trio.current_time() > began + _ASKED_SECONDS:
                self._release(self._strays.pop(target_id), self._root)
            else:
                await trio.sleep(0.01)

    def _owner_of(self, info: Any) -> Tabs | None:
        if info["type"] != "page" or info.get("subtype") or info["url"].startswith(("devtools:", "chrome-extension:")):
            return None
        for group in self._groups:
            if group.page_with_id(info.get("openerId")) or group.context_id == info.get("browserContextId", ""):
                return group
        if "openerId" in info:
            return None
        return next((group for group in self._groups if group.adopts_new), None)

    def _adopt(self, event: Any, group: Tabs, *, is_blank: bool = False) -> None:
        info, session = event["targetInfo"], self._connection.session(event["sessionId"])
        page = group.add_page(info["targetId"], session, info.get("openerId"), is_blank=is_blank)
        self._pages[event["sessionId"]] = page
        self._watch(session, page, event["sessionId"])
        closing = target.close_target(target_id=page.id)
        # A popup holds its opener's thread until it is resumed, and once it has closed nobody can resume it.
        holds_its_opener = info.get("canAccessOpener")
        if page.turned_away and not holds_its_opener:
            self._root.send(closing)
        resumed = session.send(runtime.run_if_waiting_for_debugger())
        if page.turned_away and holds_its_opener:
            resumed.then(lambda _reply: self._root.send(closing))

    def _on_child(self, event: Any, page: Page, parent_id: str) -> None:
        kind, session = event["targetInfo"]["type"], self._connection.session(event["sessionId"])
        if kind not in ("iframe", "worker", "service_worker"):
            self._release(event, self._connection.session(parent_id))
            return
        self._parents[event["sessionId"]] = parent_id
        if kind == "iframe":
            self.group_of(page).prepare(page, session)
        else:
            self.group_of(page).network.watch(page, session, is_service_worker=kind == "service_worker")
        if kind == "service_worker":
            self.group_of(page).workers.add(event["targetInfo"]["targetId"])
            # One that is stopped and started again keeps its session, and waits to be resumed once more.
            session.on(
                inspector.TARGET_RELOADED_AFTER_CRASH, lambda _: session.send(runtime.run_if_waiting_for_debugger())
            )
        self._watch(session, page, event["sessionId"])
        session.send(runtime.run_if_waiting_for_debugger())

    def _release(self, event: Any, parent: CDPSession) -> None:
        """Let go of a target that is not ours, but only once it runs: detaching alone can leave it frozen."""
        if parent is self._root and event["targetInfo"]["targetId"] not in self._idle:
            self.on_stranger()
        resumed = self._connection.session(event["sessionId"]).send(runtime.run_if_waiting_for_debugger())
        resumed.then(lambda _reply: parent.send(target.detach_from_target(session_id=event["sessionId"])))

    def _on_detached(self, event: Any) -> None:
        if page := self._pages.get(event["sessionId"]):
            page.end("closed")
        was_ours = page is not None or event["sessionId"] in self._parents
        self._forget(event["sessionId"])
        for group in self._groups if was_ours else ():
            group.renew_region()

    def _forget(self, session_id: str) -> None:
        self._pages.pop(session_id, None)
        self._connection.session(session_id).close("the tab or frame closed")
        self._parents.pop(session_id, None)
        for child_id in [child_id for child_id, parent_id in self._parents.items() if parent_id == session_id]:
            self._forget(child_id)

    def _on_disconnected(self) -> None:
        for page in list(self._pages.values()):
            page.end("disconnected")
