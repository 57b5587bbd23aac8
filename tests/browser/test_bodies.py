"""An answer's body is either read whole, or known not to be."""

import pytest

from cdp_replay.browser import events, network
from cdp_replay.cdp import CDPSession, Command
from tests.support.site import Response

JSON = {"Content-Type": "application/json"}


async def write_to(browser, site, answer, then=""):
    """The exchange of a POST, once it has ended."""
    site.route("/write", lambda request: answer)
    ended = []
    async with browser.tabs(isolated=True) as tabs:
        page = await tabs.open(site.page("/", "Form"))
        tabs.subscribe(lambda event: isinstance(event, events.RequestEnded) and ended.append(event.exchange))
        await page.main.evaluate(f"void fetch('/write', {{method: 'POST'}}){then}")
        assert await tabs.until(lambda: any(each.method == "POST" for each in ended), 30)
    return next(each for each in ended if each.method == "POST")


def without(monkeypatch, *, parameter, command):
    """Have the browser act as one that lacks either way to ask for durable bodies."""
    send = CDPSession.send

    def filtered(self, sent):
        if parameter:
            sent.params.pop("enableDurableMessages", None)
        is_unknown = command and sent.method == "Network.configureDurableMessages"
        return send(self, Command("Network.unknown") if is_unknown else sent)

    monkeypatch.setattr(CDPSession, "send", filtered)


@pytest.mark.parametrize("lacks", ["parameter", "command"])
async def test_either_way_of_asking_keeps_a_body_that_the_page_does_not_read(browser, site, monkeypatch, lacks):
    without(monkeypatch, parameter=lacks == "parameter", command=lacks == "command")
    exchange = await write_to(browser, site, {"ok": False})
    assert (exchange.response_body, exchange.is_body_unread) == ('{"ok": false}', False)


async def test_a_body_that_the_browser_did_not_keep_is_unread(browser, site, monkeypatch):
    without(monkeypatch, parameter=True, command=True)
    exchange = await write_to(browser, site, {"ok": False})
    assert (exchange.status, exchange.response_body, exchange.is_body_unread) == (200, None, True)


async def test_a_body_past_the_buffer_is_unread(browser, site, monkeypatch):
    monkeypatch.setattr(network, "_KEPT_BODY_BYTES", 1000)
    monkeypatch.setattr(network, "_LARGEST_BODY_BYTES", 1000)
    exchange = await write_to(browser, site, {"ok": False, "log": "x" * 5000}, ".then(answer => answer.text())")
    assert (exchange.status, exchange.is_body_unread) == (200, True)


async def test_a_body_that_breaks_off_is_unread(browser, site):
    answer = Response(iter([b'{"ok": fa']), headers=JSON | {"Content-Length": "13"})
    exchange = await write_to(browser, site, answer, ".then(answer => answer.text())")
    assert (exchange.status, exchange.is_body_unread) == (200, True)


@pytest.mark.parametrize("start", [b"", b'{"ok": fa'])
@pytest.mark.parametrize("giving_up", ["location = '/?next'", "answer.body.cancel()"])
async def test_a_body_that_is_still_coming_when_its_page_gives_up_is_unread(browser, site, start, giving_up):
    def slowly():
        yield start
        site.stopping.wait()

    exchange = await write_to(browser, site, Response(slowly(), headers=JSON), f".then(answer => {giving_up})")
    assert (exchange.status, exchange.is_body_unread) == (200, True)


@pytest.mark.parametrize("then", ["", ".then(answer => answer.text())"])
@pytest.mark.parametrize("framing", ["length", "close", "no content"])
async def test_an_empty_body_is_not_unread(browser, site, framing, then):
    answer = Response(iter([]) if framing == "close" else "", 204 if framing == "no content" else 200, JSON)
    assert not (await write_to(browser, site, answer, then)).is_body_unread
