"""The wire against a real browser."""

import pytest
import trio

from cdp_replay.cdp import Command, open_connection
from cdp_replay.cdp.domains import browser, inspector, runtime, target
from cdp_replay.errors import TargetGone


@pytest.fixture
async def tab(browser_address):
    async with open_connection(browser_address) as connection:
        root = connection.root
        context = await root.send(target.create_browser_context(dispose_on_detach=True))
        made = await root.send(target.create_target(url="about:blank", browser_context_id=context["browserContextId"]))
        attached = await root.send(target.attach_to_target(target_id=made["targetId"], flatten=True))
        yield connection.session(attached["sessionId"])


async def evaluate(tab, expression):
    return (await tab.send(runtime.evaluate(expression=expression)))["result"]["value"]


async def test_large_messages_pass_both_ways(tab):
    text = "x" * 5_000_000
    assert await evaluate(tab, f"'{text}'") == text


async def test_half_an_emoji_from_a_page_can_be_written_as_utf8(tab):
    assert await evaluate(tab, "'😀' + '😀'[0]") == "😀\ufffd"


async def test_a_crash_fails_the_calls_in_flight(tab):
    await tab.send(inspector.enable())
    never = tab.send(runtime.evaluate(expression="new Promise(() => {})", await_promise=True))
    tab.send(Command("Page.crash"))
    with trio.fail_after(30), pytest.raises(TargetGone, match="crashed"):
        await never


async def test_clean_up_can_use_the_wire_after_cancellation(browser_address):
    with trio.CancelScope() as scope:
        async with open_connection(browser_address) as connection:
            try:
                scope.cancel()
                await trio.sleep_forever()
            finally:
                with trio.CancelScope(shield=True):
                    version = await connection.root.send(browser.get_version())
    assert scope.cancelled_caught
    assert version["protocolVersion"]
