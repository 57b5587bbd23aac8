"""One frame, and calls into our isolated world in its document."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.browser.events import NavigationStarted
from cdp_replay.browser.injection import NAMESPACE, Script, call_source, source_of
from cdp_replay.cdp import CDPSession, Command, Pending
from cdp_replay.cdp.domains import dom, runtime
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import BrowserError, CommandFailed, TargetGone

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page

PDF = "application/pdf"

_HANDLES = "cdp-replay"
_WORLD_SECONDS = 0.1


class DocumentGone(BrowserError):
    """The document went away during a call. The frame may have another by now."""


class ScriptFailed(BrowserError):
    """A script threw, as a bad selector does."""


@attrs.frozen
class World:
    """Our execution context in one document. Only `unique_id` cannot be mistaken for one in another process."""

    id: int
    unique_id: str


@attrs.define(eq=False, repr=False)
class Frame:
    id: str
    page: Page
    session: CDPSession
    parent: Frame | None
    url: str = ""
    name: str = ""
    world: World | None = None
    main_world: World | None = None
    documents: int = 0
    """How many documents it has had since we attached."""
    request_id: str = ""
    former_request_id: str = ""
    """Of the requests that brought its document and the one before."""
    unreachable: bool = False
    """It shows the browser's error page."""
    shows_pdf: bool = False
    """Its document is the browser's viewer."""
    loaded: bool = False
    navigation: NavigationStarted | None = None
    """The navigation that has begun and has neither arrived nor been given up."""
    requested: str = ""
    """Why the page asked for a navigation that has not begun yet."""
    last_request: tuple[str, str] = ("", "")
    """That request's address and reason. They outlast the end of loading, which can come before it begins."""
    detached: bool = False
    starts_bare: bool = False
    """Its first, blank document was spared our scripts, which it gets when a call needs them."""

    @property
    def is_bare(self) -> bool:
        return self.starts_bare and not self.documents

    async def call(self, function: str, *arguments: object) -> Any:
        """Call `cdpReplay.<function>` with JSON values, and return its (awaited) JSON value."""
        return (await self._evaluate(await self.ready(), call_source(function, *arguments), by_value=True)).get("value")

    def post(self, function: str, *arguments: object) -> None:
        """Like `call`, where no answer is needed and a missing document is no matter."""
        if self.world:
            source = call_source(function, *arguments)
            self.session.send(runtime.evaluate(expression=source, unique_context_id=self.world.unique_id))

    async def handle(self, function: str, *arguments: object) -> str:
        """Like `call`, for the CDP object id of what the function returns."""
        result = await self._evaluate(await self.ready(), call_source(function, *arguments), by_value=False)
        if "objectId" not in result:
            raise DocumentGone("The element has left the page.")
        return str(result["objectId"])

    async def evaluate(self, source: str) -> Any:
        """Evaluate a user's script in the page's own world."""
        await self.ready()
        if self.main_world is None:
            raise DocumentGone("The page has no document yet.")
        return (await self._evaluate(self.main_world, source, by_value=True)).get("value")

    async def call_on_node(self, backend_node_id: int, function: str, *arguments: object) -> Any:
        """Call `cdpReplay.<function>(node, ...arguments)` for a node that CDP named."""
        world = await self.ready()
        command = dom.resolve_node(
            backend_node_id=backend_node_id, execution_context_id=world.id, object_group=_HANDLES
        )
        node = (await self._answer(self.session.send(command)))["object"]
        source = f"function () {{ return {NAMESPACE}.{function}(this, ...{json.dumps(arguments)}); }}"
        call = runtime.call_function_on(
            function_declaration=source, object_id=node["objectId"], return_by_value=True, await_promise=True
        )
        return _result_of(await self._answer(self.session.send(call))).get("value")

    async def ready(self) -> World:
        """Our world in the current document, made now if the browser has not made it."""
        await self.page.set_up()
        if self.detached:
            raise DocumentGone("The frame has left the page.")
        tabs = self.page.tabs
        if self.world is None and self.documents:
            # Our script makes the world as the document starts, and word of it follows that of the navigation.
            await tabs.until(lambda: self.world or self.detached, _WORLD_SECONDS)
        if self.world is None or self.is_bare:
            await self._answer(
                self.session.send(page_domain.create_isolated_world(frame_id=self.id, world_name=tabs.world_name))
            )
            if self.world is not None:
                await self._evaluate(self.world, tabs.source, by_value=True)
                self.starts_bare = False
        if self.world is None:
            raise DocumentGone("The frame is between documents.")
        return self.world

    async def load(self, scripts: tuple[Script, ...]) -> None:
        """Add page scripts to the current document alone, for what is too seldom needed to be in every one."""
        await self._evaluate(await self.ready(), source_of(scripts), by_value=False)

    async def node_around(self, child: Frame) -> int:
        """The backend node id of the element that holds a frame of this document."""
        return int((await self._answer(self.session.send(dom.get_frame_owner(frame_id=child.id))))["backendNodeId"])

    async def frame_in(self, element: str) -> Frame | None:
        """The frame inside the element with this object id."""
        described = await self._answer(self.session.send(dom.describe_node(object_id=element)))
        return self.page.frames.get(described["node"].get("frameId", ""))

    async def closed_roots_of(self, elements: list[str]) -> list[int]:
        """The backend node ids of the closed shadow roots of the elements with these object ids."""
        asked = [self.session.send(dom.describe_node(object_id=element)) for element in elements]
        roots = [root for pending in asked for root in (await self._answer(pending))["node"].get("shadowRoots", [])]
        return [root["backendNodeId"] for root in roots if root.get("shadowRootType") == "closed"]

    async def items_of(self, array: str) -> list[str]:
        """The object ids of an array's items."""
        listed = await self._answer(self.session.send(runtime.get_properties(object_id=array, own_properties=True)))
        return [entry["value"]["objectId"] for entry in listed["result"] if entry["name"].isdigit()]

    async def answer_to(self, command: Command[Any]) -> Any:
        """Send a command that is about the frame's document."""
        return await self._answer(self.session.send(command))

    def release(self, object_id: str) -> None:
        self.session.send(runtime.release_object(object_id=object_id))

    async def _evaluate(self, world: World, source: str, *, by_value: bool) -> dict[str, Any]:
        command = runtime.evaluate(
            expression=source,
            unique_context_id=world.unique_id,
            return_by_value=by_value,
            await_promise=True,
            object_group=_HANDLES,
        )
        return _result_of(await self._answer(self.session.send(command)))

    async def _answer(self, pending: Pending[Any]) -> Any:
        """The reply, with the many ways in which CDP says that a document went away made into one."""
        try:
            return await pending
        except CommandFailed as error:
            raise DocumentGone(str(error)) from None
        except TargetGone:
            if self.page.gone or self.page.cdp.closed:
                raise
            raise DocumentGone("The frame moved to another process.") from None


def _result_of(reply: Any) -> dict[str, Any]:
    if details := reply.get("exceptionDetails"):
        exception = details.get("exception", {})
        raise ScriptFailed(
            str(exception.get("description") or exception.get("value") or details["text"]).split("\n")[0]
        )
    return dict(reply["result"])
