"""The lines that a page reports, where it has more than are kept."""

import pytest

from cdp_replay.browser import events
from cdp_replay.page import lines, scripts

FILLER = "<p>Some words</p>" * 700
IN_A_SHADOW = "<div><template shadowrootmode=open><section><p role=status>Not saved</p></section></template></div>"


@pytest.fixture
def shown(browser, site):
    async def read(body):
        form = "<input value='Ann Lee'><button>Save</button>"
        async with browser.tabs(scripts=scripts.REPLAY) as tabs:
            page, reports = await tabs.open(site.page("/", f"<!doctype html>{form}{body}")), []
            tabs.subscribe(lambda event: isinstance(event, events.Message) and reports.append(lines.report_in(event)))
            await tabs.until(lambda: page.main.loaded)
            (button,) = await page.main.call("describe.candidates", {"selector": "button"})
            await lines.watch(page.main, button["ref"])
            return [line.text for line in reports[-1][0]]

    return read


@pytest.mark.parametrize(
    "message",
    [
        "<section><div><p role=alert>Not saved</p></div></section>",
        "<section><div id=Toast-7><p>Not saved</p></div></section>",
        f"<section>{IN_A_SHADOW}</section>",
        "<section><ul><li>Bob Ray <p class=invalid>Old fault</p><li>Ann <b>Lee</b> <p class=invalid>Not saved</ul>",
        "<section><ul><li><input type=checkbox checked><p class=invalid>Not saved</p></ul></section>",
    ],
    ids=["announced", "named", "in a shadow root", "in the row of what was typed", "in a ticked row"],
)
async def test_a_message_is_read_however_many_lines_come_before_it(shown, message):
    assert await shown(FILLER + message) == ["Save", *["Some words"] * 299, "Not saved"]


async def test_lines_that_are_hidden_leave_room_for_those_after_them(shown):
    assert await shown(f"<div hidden>{FILLER}</div><p>Thank you</p>") == ["Save", "Thank you"]
