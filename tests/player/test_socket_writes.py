import contextlib
import json
import threading

import pytest
from attrs import evolve
from websockets.sync.server import serve

from cdp_replay import Backend
from cdp_replay.errors import RunError
from cdp_replay.recipe.parts import Request, Verify
from tests.support.refs import ref
from tests.support.shop import PAGE

CHATTER = {"type": "presence", "online": 3}
ACK = {"type": "ack", "ok": True}
NO = {"type": "ack", "ok": False}


@contextlib.contextmanager
def ordering_by_socket(shop, replies, messages=1):
    """Have the shop's button send `messages` orders. The nth gets `replies(n)`. Yields their kind and a list."""
    received = []

    def answer(connection):
        for message in connection:
            received.append(message)
            for reply in replies(len(received) - 1):
                connection.send(reply if isinstance(reply, str) else json.dumps(reply))

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{server.socket.getsockname()[1]}"
        shop.twist = f"""
            const socket = new WebSocket("ws://{host}/live");
            pay.disabled = true;
            socket.onopen = () => (pay.disabled = false);
            pay.onclick = () => {{ for (let n = 0; n < {messages}; n++) socket.send('{{"type": "order"}}'); }};"""
        yield Request(method="WS", url=f"http://{host}/live", operation="order", shape=("ok=true", "type")), received


async def status_of(running):
    try:
        return (await running).status
    except RunError as error:
        return error.result.status


@pytest.mark.parametrize(
    ("shape", "replies", "statuses"),
    [
        (("ok=true", "type"), [CHATTER, {"type": "ack", "ok": True}], ["done", "already_done"]),
        (("ok=true", "type"), [CHATTER, {"type": "ack", "ok": False}], ["failed", "failed"]),
        (("ok=true", "type"), [CHATTER], ["unknown", "unknown"]),
        (("type", "id"), [CHATTER], ["unknown", "unknown"]),
        ((), ["pong", CHATTER], ["unknown", "unknown"]),
    ],
)
async def test_a_message_is_judged_by_its_own_reply(shop, play, shape, replies, statuses):
    with ordering_by_socket(shop, lambda _: replies) as (shown, received):
        recipe = shop.recipe(requests=(evolve(shown, shape=shape),), destructive=True)
        patience = 1 if "unknown" in statuses else 30
        found = [await status_of(play(recipe, yes=True, answer_timeout=patience)) for _ in statuses]
    assert (found, len(received)) == (statuses, 2 if "failed" in statuses else 1)


@pytest.mark.parametrize(
    ("listed", "replies", "status"),
    [
        (1, [[ACK], [NO], [ACK]], "unknown"),
        (1, [[NO], [ACK], [ACK]], "unknown"),
        (2, [[ACK], [ACK], []], "unknown"),
        (2, [[NO], [NO], [NO]], "failed"),
        (1, [[], [], [ACK]], "done"),
    ],
)
async def test_like_messages_are_accepted_or_refused_only_together(shop, play, listed, replies, status):
    with ordering_by_socket(shop, replies.__getitem__, messages=3) as (shown, _):
        patience = 30 if all(replies) or listed == 1 else 1
        assert await status_of(play(shop.recipe(requests=(shown,) * listed), answer_timeout=patience)) == status


async def test_a_demonstration_lists_each_message_that_got_a_reply_of_its_own(shop, demonstrate, play):
    async def order(person):
        await person.see("Connected")
        await person.click("#pay")
        await person.see("2 replies")

    with ordering_by_socket(shop, lambda number: [ACK] if number < 3 else [], messages=2) as (_, received):
        shop.twist += """let replies = 0;
            socket.addEventListener("open", () => (who.textContent = "Connected"));
            socket.onmessage = () => (who.textContent = `${++replies} replies`);"""
        recipe = await demonstrate(PAGE, order)
        assert await status_of(play(recipe, yes=True, answer_timeout=1)) == "unknown"
    assert len(received) == 4


@pytest.mark.parametrize(
    ("replies", "statuses"),
    [([CHATTER, ACK], ["done", "already_done"]), ([NO], ["failed", "failed"]), ([], ["unknown", "unknown"])],
)
async def test_the_message_of_a_hand_written_payment_is_in_the_ledger(shop, play, replies, statuses):
    with ordering_by_socket(shop, lambda _: replies) as (_, received):
        recipe = shop.recipe(page="", verify=Verify(), destructive=True)
        found = [await status_of(play(recipe, yes=True, answer_timeout=30 if replies else 0.3)) for _ in statuses]
    assert (found, len(received)) == (statuses, 2 if "failed" in statuses else 1)


async def test_an_agent_does_not_pay_twice_over_a_socket(shop, browser):
    with ordering_by_socket(shop, lambda _: [ACK]) as (_, received):
        async with Backend(browser, isolated=True, confirm=lambda _: True) as backend:
            page = await backend.navigate(shop.site.url(PAGE), reason="Open")
            done = [await backend.click(ref(page, 'button "Pay now"'), reason="Pay") for _ in range(2)]
    assert ([action.status for action in done], len(received)) == (["done", "already_done"], 1)


async def test_a_dry_run_stops_before_typing_that_saves_over_a_socket(shop, play):
    with ordering_by_socket(shop, lambda _: [ACK]) as (shown, received):
        shop.twist += "buyer.oninput = pay.onclick"
        recipe = shop.recipe()
        typing = evolve(recipe.steps[1], verify=Verify(requests=(shown,)))
        result = await play(evolve(recipe, steps=(recipe.steps[0], typing, recipe.steps[2])), dry_run=True)
    assert ([step.status for step in result.steps], received) == (["done", "skipped"], [])
