"""An imported recording sends what the tool that made it would send."""

import json

import pytest

from cdp_replay import replay
from cdp_replay.errors import ReplayFailed
from cdp_replay.store.importing import import_file

HEAD = '<!doctype html><title>Test</title><script src="/site.js"></script>'
MONTHS = (
    HEAD
    + "<label>Month <select id=month>"
    + "".join(f"<option value={month}>{month + 1}" for month in range(12))
    + "</select></label><button id=send onclick='effect(month.value)'>Send</button>"
)


@pytest.fixture
def imported(tmp_path):
    def write(source):
        (tmp_path / "source").write_text(json.dumps(source))
        import_file(tmp_path / "source", tmp_path / "recipe.yaml")
        return tmp_path / "recipe.yaml"

    return write


def chrome(url, *steps):
    return {"title": "t", "steps": [{"type": "navigate", "url": url}, *steps]}


def selenium(url, *commands):
    rows = [dict(zip(("command", "target", "value"), row, strict=False)) for row in [("open", url), *commands]]
    return {"url": url, "tests": [{"name": "t", "commands": rows}]}


def octo(url, value):
    choose = {"action": "select", "selector": "#month", "value": value}
    return {"steps": [{"action": "navigate", "url": url}, choose, {"action": "click", "selector": "#send"}]}


def octo_events(url, value):
    choose = {"type": "change", "tag": "SELECT", "selector": "#month", "value": value, "url": url}
    return [choose, {"type": "click", "tag": "BUTTON", "selector": "#send", "url": url}]


def chrome_choice(url, value):
    choose = {"type": "change", "selectors": ["#month"], "value": value}
    return chrome(url, choose, {"type": "click", "selectors": ["#send"]})


def selenium_choice(url, option):
    return selenium(url, ("select", "id=month", option), ("click", "id=send"))


@pytest.mark.parametrize(
    ("source", "option", "sent"),
    [
        (selenium_choice, "value=3", "3"),
        (selenium_choice, "label=3", "2"),
        (octo_events, "3", "3"),
        (octo, "0", "0"),
        (octo, "12", "11"),
    ],
)
async def test_an_option_is_chosen_as_its_source_names_it(browser, site, imported, source, option, sent):
    await replay(imported(source(site.page("/", MONTHS), option)), browser=browser, learn=False)
    assert site.effects == [sent]


async def test_a_chrome_change_is_a_value_before_and_after_the_first_replay(browser, site, imported):
    path = imported(chrome_choice(site.page("/", MONTHS), "3"))
    await replay(path, browser=browser)
    await replay(path, {"month": "7"}, browser=browser)
    assert site.effects == ["3", "7"]


@pytest.mark.parametrize(
    ("source", "option", "why"),
    [
        (chrome_choice, "12", 'no option is "12"; it offers "0" for "1"'),
        (selenium_choice, "label=0", 'no option is "0"'),
        (octo, "3", 'several options are "3"'),
    ],
)
async def test_a_text_is_never_taken_for_a_value(browser, site, imported, source, option, why):
    with pytest.raises(ReplayFailed, match=why):
        await replay(imported(source(site.page("/", MONTHS), option)), browser=browser, step_timeout=2)
    assert site.effects == []


@pytest.mark.parametrize(("tool", "sent"), [("chrome", "?shadow"), ("selenium", "?last")])
async def test_frames_count_in_the_order_of_their_creation(browser, site, imported, tool, sent):
    site.page("/inner", HEAD + "<button id=save onclick='effect(location.search)'>Save</button>")
    url = site.page(
        "/",
        HEAD + "<iframe src=/inner?first></iframe><div id=host></div><script>"
        "host.attachShadow({mode: 'open'}).innerHTML = '<iframe src=/inner?shadow></iframe>';"
        "document.body.insertAdjacentHTML('afterbegin', '<iframe src=/inner?last></iframe>')</script>",
    )
    sources = {
        "chrome": chrome(url, {"type": "click", "selectors": ["#save"], "frame": [1]}),
        "selenium": selenium(url, ("selectFrame", "index=1"), ("click", "id=save")),
    }
    await replay(imported(sources[tool]), browser=browser, learn=False)
    assert site.effects == [sent]


@pytest.mark.parametrize("checks", [[], [("assertConfirmation", "Sure?"), ("assertPrompt", "Why?")]])
async def test_answers_that_selenium_gives_in_advance_reach_the_page(browser, site, imported, checks):
    url = site.page("/", HEAD + """<button id=go onclick="effect([confirm('Sure?'), prompt('Why?')])">Go</button>""")
    answers = ("chooseCancelOnNextConfirmation",), ("answerOnNextPrompt", "Late")
    await replay(imported(selenium(url, *answers, ("click", "id=go"), *checks)), browser=browser, learn=False)
    assert site.effects == [[False, "Late"]]
