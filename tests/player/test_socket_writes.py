import json
import threading

import pytest
from websockets.sync.server import serve

from cdp_replay.errors import RunError
from cdp_replay.recipe.model import Request

CHATTER = {"type": "presence", "online": 3}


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
    received = []

    def answer(connection):
        for message in connection:
            received.append(message)
            for reply in replies:
                connection.send(reply if isinstance(reply, str) else json.dumps(reply))

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{server.socket.getsockname()[1]}"
        shop.twist = f"""
            const socket = new WebSocket("ws://{host}/live");
            pay.disabled = true;
            socket.onopen = () => (pay.disabled = false);
            pay.onclick = () => socket.send('{{"type": "order"}}');"""
        shown = Request(method="WS", url=f"http://{host}/live", operation="order", shape=shape)
        recipe, found = shop.recipe(requests=(shown,), destructive=True), []
        for _ in statuses:
            try:
                result = await play(recipe, yes=True, answer_timeout=1 if "unknown" in statuses else 30)
            except RunError as error:
                result = error.result
            found.append(result.status)
    assert (found, len(received)) == (statuses, 2 if "failed" in statuses else 1)
