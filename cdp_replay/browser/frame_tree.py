"""Keeps a tab's frames in step with what one of its sessions reports."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser import events
from cdp_replay.browser.frame import PDF, Frame, World
from cdp_replay.browser.injection import BINDING
from cdp_replay.cdp import CDPSession, loads
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.cdp.domains import runtime

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page

_LONGEST_CONSOLE_TEXT = 2000


class FrameTree:
    def __init__(self, page: Page, session: CDPSession) -> None:
        self._page, self._session, self._emit = page, session, page.tabs.emit
        self._by_world: dict[int, Frame] = {}
        session.on(page_domain.FRAME_ATTACHED, self._on_attached)
        session.on(page_domain.FRAME_DETACHED, self._on_detached)
        session.on(page_domain.FRAME_REQUESTED_NAVIGATION, self._on_requested)
        session.on(page_domain.FRAME_STARTED_NAVIGATING, self._on_started)
        session.on(page_domain.FRAME_NAVIGATED, self._on_navigated)
        session.on(page_domain.NAVIGATED_WITHIN_DOCUMENT, self._on_navigated_within)
        session.on(page_domain.FRAME_STOPPED_LOADING, self._on_stopped)
        session.on(runtime.EXECUTION_CONTEXT_CREATED, self._on_world_created)
        session.on(runtime.EXECUTION_CONTEXT_DESTROYED, self._on_world_destroyed)
        session.on(runtime.EXECUTION_CONTEXTS_CLEARED, self._on_worlds_cleared)
        session.on(runtime.BINDING_CALLED, self._on_message)
        session.on(runtime.CONSOLE_API_CALLED, self._on_console)
        session.on(runtime.EXCEPTION_THROWN, self._on_exception)

    def take_in(self, tree: Any) -> None:
        """Learn the frames that were there before we attached."""
        described = tree["frame"]
        frame = self._frame(described["id"], described.get("parentId"))
        if frame.session is not self._session and frame.navigation and frame.navigation.url == _address(described):
            self._on_navigated(tree)  # A sandboxed `srcdoc` arrives in its own process without waiting for us.
        elif frame is self._page.main and not frame.documents and described["url"].startswith(("http", "file:")):
            self._catch_up(tree)
        frame.session = self._session
        if not frame.documents and described["url"] not in ("", ":"):
            frame.url = _address(described)
        for child in tree.get("childFrames", []):
            self.take_in(child)

    def _catch_up(self, tree: Any) -> None:
        """A tab that is opened with Ctrl, Shift or the middle button says that it waits for us, and does not."""
        self._on_navigated(tree)
        frame = self._page.main

        def note(reply: Any) -> None:
            if reply["result"].get("value") == "complete" and frame.documents == 1 and not frame.loaded:
                frame.loaded = True
                self._emit(events.Loaded(frame))

        self._session.send(runtime.evaluate(expression="document.readyState")).then(note)

    def _frame(self, frame_id: str, parent_id: str | None = None) -> Frame:
        frames = self._page.frames
        if frame_id not in frames:
            frames[frame_id] = Frame(frame_id, self._page, self._session, self._page.main)
        if parent_id in frames:
            frames[frame_id].parent = frames[parent_id]
        return frames[frame_id]

    def _frame_in_any_tab(self, frame_id: str) -> Frame:
        """A page that sends its popup or its opener somewhere reports that in its own session."""
        holder = next((page for page in self._page.tabs.open_pages if frame_id in page.frames), None)
        return holder.frames[frame_id] if holder else self._frame(frame_id)

    def _on_attached(self, event: Any) -> None:
        self._frame(event["frameId"], event["parentFrameId"])

    def _on_detached(self, event: Any) -> None:
        # A frame that is swapped lives on in another process.
        if event.get("reason") != "swap" and (frame := self._page.frames.get(event["frameId"])):
            self._page.forget(frame)

    def _on_requested(self, event: Any) -> None:
        if event.get("disposition") == "currentTab":
            frame = self._frame_in_any_tab(event["frameId"])
            begun = frame.navigation
            if frame.session is not self._session and begun and not begun.reason and begun.url == event["url"]:
                begun.reason = event["reason"]  # Word from another process can come after the browser's own.
            else:
                frame.requested, frame.last_request = event["reason"], (event["url"], event["reason"])
        elif event.get("disposition") in ("newTab", "newWindow"):
            self._page.asked_for_tabs.append(trio.current_time())
            if event["reason"] == "formSubmissionPost":
                self._emit(events.PostedUnseen(self._frame(event["frameId"]), event["url"]))

    def _on_started(self, event: Any) -> None:
        frame = self._frame(event["frameId"])
        # A form that submits itself as its page loads is requested, then the loading stops, and only then it starts.
        url, reason = frame.last_request
        reason = frame.requested or (reason if url == event["url"] else "")
        frame.navigation = events.NavigationStarted(frame, event["url"], event["navigationType"], reason)
        frame.requested, frame.last_request = "", ("", "")
        self._emit(frame.navigation)

    def _on_navigated(self, event: Any) -> None:
        described = event["frame"]
        frame = self._frame(described["id"], described.get("parentId"))
        started, frame.navigation, frame.requested = frame.navigation, None, ""
        frame.session, frame.url = self._session, _address(described)
        frame.name = described.get("name", "")
        frame.documents += 1
        if described["loaderId"] != frame.request_id:
            frame.former_request_id, frame.request_id = frame.request_id, described["loaderId"]
        frame.unreachable, frame.shows_pdf = "unreachableUrl" in described, described["mimeType"] == PDF
        frame.loaded = restored = event.get("type") == "BackForwardCacheRestore"
        self._emit(events.Navigated(frame, frame.url, False, started))
        if restored:
            self._session.send(page_domain.get_frame_tree()).then(lambda reply: self.take_in(reply["frameTree"]))
            self._emit(events.Loaded(frame))

    def _on_navigated_within(self, event: Any) -> None:
        frame = self._frame(event["frameId"])
        started = frame.navigation if frame.navigation and "samedocument" in frame.navigation.kind.lower() else None
        if started:
            frame.navigation = None
        frame.url, frame.requested = event["url"], ""
        self._emit(events.Navigated(frame, frame.url, True, started))

    def _on_stopped(self, event: Any) -> None:
        if frame := self._page.frames.get(event["frameId"]):
            frame.loaded, frame.navigation, frame.requested = True, None, ""
            self._emit(events.Loaded(frame))

    def _on_world_created(self, event: Any) -> None:
        context = event["context"]
        about = context.get("auxData", {})
        ours = context["name"] == self._page.tabs.world_name
        if "frameId" not in about or not (ours or about.get("isDefault")):
            return
        frame, world = self._frame(about["frameId"]), World(context["id"], context["uniqueId"])
        frame.session = self._session
        self._by_world[world.id] = frame
        if ours:
            frame.world = world
            self._emit(events.DocumentReady(frame))
        else:
            frame.main_world = world

    def _on_world_destroyed(self, event: Any) -> None:
        if frame := self._by_world.pop(event["executionContextId"], None):
            unique_id = event.get("executionContextUniqueId")
            if frame.world and frame.world.unique_id == unique_id:
                frame.world = None
            if frame.main_world and frame.main_world.unique_id == unique_id:
                frame.main_world = None

    def _on_worlds_cleared(self, _event: Any) -> None:
        for frame in self._by_world.values():
            if frame.session is self._session:
                frame.world = frame.main_world = None
        self._by_world.clear()

    def _on_message(self, event: Any) -> None:
        frame = self._by_world.get(event["executionContextId"])
        from_page = frame and frame.main_world and frame.main_world.id == event["executionContextId"]
        if frame and event["name"] == BINDING and not from_page:
            self._emit(events.Message(frame, loads(event["payload"])))

    def _on_console(self, event: Any) -> None:
        values = (word.get("value", word.get("description", word["type"])) for word in event["args"])
        words = [value if isinstance(value, str) else json.dumps(value) for value in values]
        text, arguments = " ".join(words)[:_LONGEST_CONSOLE_TEXT], tuple(zip(words, event["args"], strict=True))
        frame = self._by_world.get(event["executionContextId"])
        self._emit(events.Console(self._page, event["type"], text, arguments, frame), wake=False)

    def _on_exception(self, event: Any) -> None:
        details = event["exceptionDetails"]
        text = details.get("exception", {}).get("description") or details["text"]
        frame = self._by_world.get(details.get("executionContextId"))
        self._emit(events.Console(self._page, "pageerror", text[:_LONGEST_CONSOLE_TEXT], frame=frame), wake=False)


def _address(described: Any) -> str:
    return str(described.get("unreachableUrl") or described["url"] + described.get("urlFragment", ""))
