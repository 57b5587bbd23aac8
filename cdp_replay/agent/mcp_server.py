"""The toolbox as an MCP server, on the official SDK.

A request with a progress token is told of each step as it begins, and every ten seconds while it lasts. When the client
cancels a call or leaves, a write that has left gets five seconds for its answer.
"""

from __future__ import annotations

import base64
import contextlib
import contextvars
import json
import secrets
import sys
from typing import Any

import anyio
import trio
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler
from mcp.shared.exceptions import MCPError
from mcp.shared.subscriptions import ToolsListChanged

from cdp_replay import __version__
from cdp_replay.agent.backend import Backend
from cdp_replay.agent.tool_schema import Tool, ToolReply
from cdp_replay.agent.toolbox import Toolbox
from cdp_replay.groups import open_nursery
from cdp_replay.player.options import Confirmation
from cdp_replay.result import Progress

Context = ServerRequestContext[Any, Any]

_ANSWER_SECONDS = 300.0
_STILL_AT_WORK_SECONDS = 10.0
_MOST_UNSENT_REPORTS = 100
_CHANGES_THE_LIST = ("recipe_save", "record_stop", "recipe_edit")
_YES_OR_NO = {
    "type": "object",
    "properties": {"agree": {"type": "boolean", "title": "Go ahead", "default": False}},
    "required": ["agree"],
}


class _Call:
    """A tool call in a task of its own. Newer clients answer a question in a second request, so it outlives one."""

    def __init__(self, *, can_ask: bool) -> None:
        self.can_ask, self.scope = can_ask, trio.CancelScope()
        self._tell, self.news = trio.open_memory_channel[ToolReply | str](2)
        self.answer, self._answers = trio.open_memory_channel[bool](1)
        self._report, self._reports = trio.open_memory_channel[str](_MOST_UNSENT_REPORTS)
        self._reports_sent = 0

    async def run(self, toolbox: Toolbox, name: str, arguments: dict[str, Any] | None) -> None:
        _current.set(self)
        with self.scope:
            try:
                reply = await toolbox.call(name, arguments)
            except Exception as error:  # One call's fault must not end the server and its browser.
                fault = f"This is a fault in cdp-replay ({type(error).__name__}). Look at the page before going on."
                reply = ToolReply(fault, is_error=True)
            await self._tell.send(reply)

    async def ask(self, message: str) -> bool:
        await self._tell.send(message)
        with trio.move_on_after(_ANSWER_SECONDS):
            return await self._answers.receive()
        return False

    def report(self, message: str) -> None:
        with contextlib.suppress(trio.WouldBlock):  # A client that does not read must not hold up the run.
            self._report.send_nowait(message)

    async def next_news(self, context: Context) -> ToolReply | str:
        """The reply or a question. Until it comes, the request's client hears of progress."""
        async with open_nursery() as nursery:
            nursery.start_soon(self._send_progress, context)
            news = await self.news.receive()
            nursery.cancel_scope.cancel()
        return news

    async def _send_progress(self, context: Context) -> None:
        message = "Starting"
        while True:
            # Clients give up on a request that stays silent, so a long step is reported again.
            with trio.move_on_after(_STILL_AT_WORK_SECONDS):
                message = await self._reports.receive()
            # The number has to rise with each report, which a step's own does not in a loop.
            self._reports_sent += 1
            await context.session.report_progress(self._reports_sent, message=_encodable(message))


_current: contextvars.ContextVar[_Call] = contextvars.ContextVar("call")


class _Requests(anyio.AsyncFile[str]):
    """Stdin. The SDK's own reader cannot be cancelled, so Ctrl-C or `kill` would wait for the client's next line."""

    def __init__(self) -> None:
        # Not sys.stdin itself, whose lock Python needs as it exits.
        super().__init__(open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False))  # noqa: SIM115

    async def readline(self) -> str:
        return await trio.to_thread.run_sync(self.wrapped.readline, abandon_on_cancel=True)


async def serve(**options: Any) -> None:
    """Serve on stdin and stdout until the client leaves. `options` are a `Backend`'s."""
    backend = Backend(confirm=_confirm, on_progress=_report, settle_on_cancel=True, **options)
    async with backend, open_nursery() as nursery:
        server = _Handlers(Toolbox(backend), nursery).server
        async with stdio_server(_Requests()) as (reading, writing):
            start = server.create_initialization_options(NotificationOptions(tools_changed=True))
            await server.run(reading, writing, start)
        nursery.cancel_scope.cancel()


def _report(progress: Progress) -> None:
    if progress.kind != "finished" and (call := _current.get(None)):
        call.report(f"Step {progress.step.number} of {progress.total}: {progress.message or progress.step.intent}")


async def _confirm(question: Confirmation) -> bool:
    call = _current.get()
    what = "It may pay, order, cancel or delete." if question.destructive else "It changes something on the site."
    lines = [f"{question.intent}. {what}", " | ".join(question.record), *question.amounts, f"At {question.url}"]
    return call.can_ask and await call.ask("\n".join(filter(None, lines)))


class _Handlers:
    def __init__(self, toolbox: Toolbox, nursery: trio.Nursery) -> None:
        self._toolbox, self._nursery, self._bus = toolbox, nursery, InMemorySubscriptionBus()
        self._asking: dict[str, _Call] = {}
        self.server: Server[Any] = Server(
            "cdp-replay",
            version=__version__,
            instructions=toolbox.instructions,
            on_list_tools=self._list,
            on_call_tool=self._call,
            on_subscriptions_listen=ListenHandler(self._bus),
        )

    async def _list(self, _context: Context, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(map(_listed, self._toolbox.tools())))

    async def _call(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        call = self._resume(params) or self._start(context, params)
        if call is None:
            return _result_of(ToolReply("That question has lapsed, so nothing was sent. Call the tool anew.", True))
        try:
            while isinstance(news := await call.next_news(context), str):
                if not context.session.can_send_request:
                    return self._put_off(call, news)
                await call.answer.send(await _elicit(context, news))
        except BaseException:
            call.scope.cancel()
            raise
        if params.name in _CHANGES_THE_LIST and not news.is_error:
            await self._bus.publish(ToolsListChanged())
            await context.session.send_tool_list_changed()
        return _result_of(news)

    def _start(self, context: Context, params: types.CallToolRequestParams) -> _Call | None:
        if params.request_state is not None:
            return None
        while self._asking:  # The client has moved on, and that is a no.
            self._asking.popitem()[1].answer.send_nowait(False)
        offered = context.session.client_capabilities
        asks = offered.elicitation if offered else None
        call = _Call(can_ask=asks is not None and (asks.form is not None or asks.url is None))
        self._nursery.start_soon(call.run, self._toolbox, params.name, params.arguments)
        return call

    def _put_off(self, call: _Call, message: str) -> types.InputRequiredResult:
        state = secrets.token_hex(16)
        self._asking[state] = call
        form = types.ElicitRequestFormParams(message=message, requested_schema=_YES_OR_NO)
        return types.InputRequiredResult(
            input_requests={"agree": types.ElicitRequest(params=form)}, request_state=state
        )

    def _resume(self, params: types.CallToolRequestParams) -> _Call | None:
        if call := self._asking.pop(params.request_state or "", None):
            call.answer.send_nowait(_is_yes((params.input_responses or {}).get("agree")))
        return call


async def _elicit(context: Context, message: str) -> bool:
    with trio.move_on_after(_ANSWER_SECONDS):
        try:
            return _is_yes(await context.session.elicit_form(message, _YES_OR_NO, context.request_id))
        except MCPError:
            return False
    return False


def _is_yes(answer: object) -> bool:
    is_answered = isinstance(answer, types.ElicitResult) and answer.action == "accept"
    return is_answered and (getattr(answer, "content", None) or {}).get("agree") is True


def _listed(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        output_schema=tool.output_schema,
        annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
    )


def _encodable(text: str) -> str:
    """Half a surrogate pair from a page would end the SDK's writer, and the server with it."""
    return text.encode(errors="replace").decode()


def _result_of(reply: ToolReply) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=_encodable(reply.text))]
    if reply.image:
        content.append(types.ImageContent(data=base64.b64encode(reply.image).decode(), mime_type="image/png"))
    data = json.loads(_encodable(json.dumps(reply.data, ensure_ascii=False)))
    return types.CallToolResult(content=content, structured_content=data, is_error=reply.is_error)
