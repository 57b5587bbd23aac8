"""What stands in an input's way comes from the page as a code, and is worded in Python."""

import pytest

from cdp_replay.browser import real_input
from cdp_replay.browser.settings import Settings
from cdp_replay.page import act, describe, fields, input_guard, obstacles, scripts

PRESS = {"use": "press", "token": 7, "x": None, "y": None, "caret": "", "classes": "", "waived": []}
BUTTON = "<button id=it style='position: fixed; left: 0; top: 0; width: 100px; height: 40px' {}>Go</button>"
VEIL = "<div class=veil aria-label=Offer style='position: fixed; inset: 0'></div>"


@pytest.fixture
async def show(browser, site):
    async with browser.tabs(scripts=scripts.REPLAY, settings=Settings(driven=True)) as tabs:

        async def show(html):
            page = await tabs.open(site.page("/", html))
            await tabs.until(lambda: page.main.loaded)
            [found] = await describe.candidates(page.main, {"selector": "#it"})
            return page.main, found["ref"]

        yield show


@pytest.mark.parametrize(
    ("html", "sentence", "is_doubt"),
    [
        (BUTTON.format("disabled"), "it is disabled", False),
        (BUTTON.format("class=is-loading"), 'it has the class "is-loading"', False),
        (BUTTON.format("") + VEIL, 'the point (50, 20) is on <div.veil> "Offer"', False),
        (f"<x-later>{BUTTON.format('')}</x-later>", "<x-later> is not defined yet", True),
        (f"<div class=busy>{BUTTON.format('')}</div>", 'its container has the class "busy"', True),
    ],
)
async def test_an_obstacle_is_explained_and_only_a_doubt_can_be_waived(show, html, sentence, is_doubt):
    frame, ref = await show(html)
    report = await act.prepare(frame, ref, PRESS)
    assert (obstacles.explain(report["obstacle"]), report.get("doubt", False)) == (sentence, is_doubt)
    again = await act.prepare(frame, ref, PRESS | {"waived": [report["obstacle"]]})
    assert again["state"] == ("ready" if is_doubt else "waiting")


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ("it.textContent = 'Delete'", 'under the pointer it became "Delete"'),
        (f'document.body.insertAdjacentHTML("beforeend", "{VEIL}")', 'the input landed on <div.veil> "Offer"'),
    ],
)
async def test_the_guard_says_why_it_swallowed_a_press(show, change, sentence):
    frame, ref = await show(BUTTON.format("onclick='window.pressed = true'"))
    sent = []
    frame.page.tabs.subscribe(lambda event: sent.append(input_guard.verdict_in(event, PRESS["token"])))
    point = (await act.prepare(frame, ref, PRESS))["point"]
    await frame.evaluate(change)
    await real_input.click(frame.page, (point["x"], point["y"]))
    after = await act.finish(frame, PRESS["token"], ref, reads_text=False)
    assert input_guard.explain(after["objection"]) == sentence
    assert list(filter(None, sent)) == [{"state": "swallowed", "objection": after["objection"]}]
    assert await frame.evaluate("window.pressed") is None


@pytest.mark.parametrize(
    ("texts", "by", "sentence"),
    [
        (["Blue"], "text", 'no option is "Blue"; it offers "Red", "r"'),
        (["r"], "either", 'several options are "r"; it offers "r" for "Red", "g" for "r"'),
        (["Red", "r"], "text", "it takes only one option"),
    ],
)
async def test_a_select_says_why_it_cannot_be_set(show, texts, by, sentence):
    frame, ref = await show("<select id=it><option value=r>Red<option value=g>r</select>")
    wanted = [{"text": text, "mayCount": False} for text in texts]
    assert fields.explain(await fields.select(frame, ref, wanted, by=by, apply=True)) == sentence
