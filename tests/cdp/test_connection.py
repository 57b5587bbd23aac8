"""The wire against a scripted server, over the WebSocket and the pipe."""

import importlib.util
import json
import logging
import os
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.trio.server import serve

from cdp_replay import limits
from cdp_replay.cdp import Command, ProtocolEvent, connection, loads, open_connection, pipe, websocket
from cdp_replay.errors import BrowserError, CommandFailed, TargetGone, UsageError
from cdp_replay.groups import open_nursery
from tests.support.site import Response, redirect

TICK = ProtocolEvent("Test.tick")


class PipeEnd:
    """The browser's side of the pipes, used as the server uses a WebSocket."""

    def __init__(self, commands, answers):
        self.commands, self.answers = trio.lowlevel.FdStream(commands), trio.lowlevel.FdStream(answers)
        self.unread = b""

    def __aiter__(self):
        return self

    async def __anext__(self):
        while b"\0" not in self.unread:
            self.unread += await anext(self.commands)
        message, _, self.unread = self.unread.partition(b"\0")
        return message.decode()

    async def ping(self):
        """A pipe has none."""
        answered = trio.Event()
        answered.set()
        return answered

    async def send(self, message):
        for part in [*message, "\0"] if isinstance(message, list) else [f"{message}\0"]:
            await self.answers.send_all(part.encode())


@asynccontextmanager
async def over_websocket(nursery, answer):
    server = await nursery.start(partial(serve, answer, 0, host="127.0.0.1", max_size=None))
    async with open_connection(f"ws://127.0.0.1:{server.listeners[0].socket.getsockname()[1]}") as connected:
        yield connected


@asynccontextmanager
async def over_pipe(nursery, answer):
    async def serve_pipe(end):
        with closing(end.commands), closing(end.answers), suppress(trio.BrokenResourceError):
            await answer(end)

    (their_commands, commands), (answers, their_answers) = os.pipe(), os.pipe()
    nursery.start_soon(serve_pipe, PipeEnd(their_commands, their_answers))
    try:
        async with open_connection(pipe.open_pipe(commands, answers)) as connected:
            yield connected
    finally:
        os.close(commands)
        os.close(answers)


@pytest.fixture(params=["websocket", "pipe", "pipe as on Windows"])
def wire(request, monkeypatch):
    """Connects to a server that answers `Test.echo` with its parameters, after sending what `before` lists."""
    if request.param == "pipe as on Windows":
        monkeypatch.setattr(pipe, "_stream", pipe._ThreadedStream)

    async def answer(socket):
        async for text in socket:
            message = json.loads(text)
            opened.received.append(message["method"])
            params = message["params"]
            for extra in params.get("before", []):
                await socket.send(extra if isinstance(extra, str) else json.dumps(extra))
            if message["method"] == "Test.echo":
                reply = json.dumps({"id": message["id"], "result": params})
                await socket.send([reply[:5], reply[5:]] if params.get("fragmented") else reply)
            elif message["method"] == "Test.refuse":
                await socket.send(json.dumps({"id": message["id"], "error": params}))
            elif message["method"] == "Test.ping":
                await (await socket.ping()).wait()
                await socket.send(json.dumps({"id": message["id"], "result": {}}))
            elif message["method"] == "Test.hangUp":
                return

    async def quietly(socket):
        try:
            await answer(socket)
        except ConnectionClosed:
            pass
        finally:
            opened.ended.set()

    @asynccontextmanager
    async def opened():
        opened.received, opened.ended = [], trio.Event()
        async with open_nursery() as nursery:
            async with (over_websocket if request.param == "websocket" else over_pipe)(nursery, quietly) as connected:
                yield connected
            await opened.ended.wait()
            nursery.cancel_scope.cancel()

    return opened


def echo(**params):
    return Command("Test.echo", params)


def tick(number, **more):
    return {"method": "Test.tick", "params": {"n": number}, **more}


async def test_pipelined_commands_keep_their_order_and_leave_in_one_batch(wire):
    async with wire() as connected:
        pending = [connected.root.send(echo(n=number, absent=None)) for number in range(50)]
        assert [await answer for answer in reversed(pending)] == [{"n": n} for n in reversed(range(50))]
        assert (connected.sent, connected.round_trips) == (50, 1)


async def test_handlers_and_callbacks_run_in_wire_order(wire):
    seen = []
    async with wire() as connected:
        off = connected.root.on(TICK, lambda event: seen.append(event["n"]))
        connected.root.send(echo(before=[tick(1)])).then(lambda _: seen.append("answer"))
        await connected.root.send(echo(before=[tick(2), tick(9, sessionId="unknown"), {"method": "New.event"}]))
        off()
        off()
        await connected.root.send(echo(before=[tick(3)]))
    assert seen == [1, "answer", 2]


async def test_a_listener_that_does_not_read_blocks_no_answer(wire):
    async with wire() as connected:
        session = connected.session("tab")
        async with session.listen(TICK) as events:
            await session.send(echo(before=[tick(n, sessionId="tab") for n in range(500)]))
            session.close()
            assert [event["n"] async for event in events] == list(range(500))


async def test_large_and_fragmented_messages_and_pings_pass(wire):
    async with wire() as connected:
        text = "é" * 600_000
        assert (await connected.root.send(echo(text=text, fragmented=True)))["text"] == text
        assert await connected.root.call("Test.ping") == {}


async def test_a_refusal_names_the_command(wire):
    async with wire() as connected:
        connected.root.send(Command("Test.refuse", {"message": "never awaited"}))
        with pytest.raises(CommandFailed, match=r"Test.refuse: Invalid parameters \(x is missing\)"):
            await connected.root.call("Test.refuse", {"message": "Invalid parameters", "data": "x is missing"})
        with pytest.raises(TargetGone):
            await connected.session("old").call("Test.refuse", {"message": "Session with given id not found."})


async def test_closing_a_session_fails_its_calls_and_no_others(wire):
    async with wire() as connected:
        late = connected.session("tab").send(echo())
        connected.session("tab").close("the tab was closed")
        for pending in (late, connected.session("tab").send(echo())):
            with pytest.raises(TargetGone, match=r"Test\.echo: the tab was closed"):
                await pending
        assert await connected.root.send(echo(n=1)) == {"n": 1}


@pytest.mark.parametrize("ending", [Command("Test.hangUp"), Command("Test.ignore", {"before": ["<html>"]})])
async def test_a_lost_connection_fails_every_call(wire, ending):
    closings = []
    async with wire() as connected:
        connected.on_close(lambda: closings.append(1))
        unanswered = connected.session("tab").send(Command("Test.ignore"))
        connected.root.send(ending)
        with pytest.raises(TargetGone):
            await unanswered
        with pytest.raises(TargetGone):
            await connected.session("new").send(echo())
        assert connected.closed_event.is_set()
    assert closings == [1]


async def test_messages_past_the_limits_are_refused(wire, monkeypatch):
    monkeypatch.setattr(connection, "MAX_COMMAND_BYTES", 5000)
    monkeypatch.setattr(limits, "MAX_MESSAGE_BYTES", 1000)
    async with wire() as connected:
        with pytest.raises(CommandFailed, match="larger than"):
            await connected.root.send(echo(text="x" * 5000))
        with pytest.raises(TargetGone, match="sent a message of more than"):
            await connected.root.send(echo(text="x" * 2000))
        assert "sent a message of more than" in connected.reason


@pytest.mark.parametrize("wire", ["websocket"], indirect=True)
async def test_a_program_that_logs_everything_is_not_handed_what_is_typed(wire, caplog):
    caplog.set_level(logging.DEBUG)
    async with wire() as connected:
        await connected.root.send(echo(text="hunter2"))
    logged = [record for record in caplog.records if "hunter2" in record.getMessage()]
    assert {record.name for record in logged} == {"websockets.server"}


async def test_commands_queued_at_the_end_are_still_sent(wire):
    async with wire() as connected:
        connected.root.send(Command("Test.ignore"))
    assert wire.received == ["Test.ignore"]


async def test_the_callers_error_comes_out_as_itself(wire):
    with pytest.raises(OSError, match="mine"):
        async with wire():
            raise OSError("mine")


async def test_an_address_that_does_not_answer_is_reported_without_its_token(site):
    for scheme in ("ws", "wss"):
        with pytest.raises(BrowserError, match=f"Cannot connect to the browser at {scheme}://127.0.0.1") as raised:
            async with open_connection(f"{scheme}://me:hunter2@127.0.0.1:{site.port}/x?token=hunter2"):
                pass
        assert "hunter2" not in str(raised.value)
    with pytest.raises(UsageError):
        async with open_connection("nonsense"):
            pass


@pytest.mark.parametrize(
    ("proxy", "said"),
    [
        ("ftp://me:hunter2@127.0.0.1:{port}", "proxy setting is not valid"),
        ("http://me:hunter2@127.0.0.1:port", "proxy setting is not valid"),
        ("socks5://me:hunter2@127.0.0.1:{port}", "Install python-socks"),
    ],
)
async def test_a_proxy_that_cannot_be_used_is_reported_without_its_password(site, monkeypatch, proxy, said):
    if "socks" in proxy and importlib.util.find_spec("python_socks"):
        pytest.skip("python-socks is installed")
    monkeypatch.setattr(websocket, "LOOPBACK", frozenset())
    monkeypatch.setenv("ws_proxy", proxy.format(port=site.port))
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(BrowserError, match=said) as raised:
        async with open_connection(f"ws://127.0.0.1:{site.port}/"):
            pass
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("local", [True, False])
async def test_a_silent_address_and_a_redirect_to_a_web_page_are_explained(site, monkeypatch, local):
    monkeypatch.setattr(websocket, "LOOPBACK", websocket.LOOPBACK if local else frozenset())
    monkeypatch.setenv("no_proxy", "*")
    site.route("/moved", lambda request: redirect(site.url("/sign-in?token=hunter2")))
    with pytest.raises(BrowserError, match="redirects") as raised:
        async with open_connection(f"ws://127.0.0.1:{site.port}/moved"):
            pass
    assert "hunter2" not in str(raised.value)
    monkeypatch.setattr(websocket, "OPEN_SECONDS", 0.05)
    with pytest.raises(BrowserError, match="no answer"):
        async with open_connection(f"ws://127.0.0.1:{site.port}/slow?ms=60000"):
            pass


async def test_a_browser_that_waits_for_its_owners_approval_is_explained(site, monkeypatch, caplog):
    monkeypatch.setattr(websocket, "_REMINDER_SECONDS", 0)
    site.route("/denied", lambda request: Response("Connection rejected", 403))
    with pytest.raises(BrowserError, match=r"403.*Allow remote debugging"):
        async with open_connection(f"ws://127.0.0.1:{site.port}/denied"):
            pass
    assert "choose Allow" in caplog.text
    monkeypatch.setattr(websocket, "OPEN_SECONDS", 0.05)
    with pytest.raises(BrowserError, match=r"no answer.*Allow remote debugging"):
        async with open_connection(f"ws://127.0.0.1:{site.port}/slow?ms=60000"):
            pass


@given(st.lists(st.sampled_from(["\ud83d", "\ude00", "\\", "ud83d", "é", "😀", '"'])).map("".join))
def test_only_lone_surrogates_are_replaced(text):
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    assert loads(json.dumps(text)) == whole
