"""A long page is not read whole after each action, and its report is still that of a whole reading."""

import json
import re

import pytest

from cdp_replay import StaleRef
from cdp_replay.agent.snapshot import Reader
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.injection import Script
from tests.support.refs import ref

CELLS = """<{cell}><input type=checkbox aria-label=Pick></{cell}><{cell} class=name>Item {n}</{cell}>
<{cell}><i class=more>More</i> <button onclick=effect({n})>Open</button></{cell}>"""
PAGE = """<script src=/site.js></script><style>.more {{ display: none }} .wide .more {{ display: inline }}</style>
<input aria-label=Note><h2 id=title>Stock</h2><fieldset id=all>{}</fieldset>
<p><button aria-labelledby=title></button> <x-late></x-late></p>
<span id=asks>Net</span><div><input></div><p><label for=far>Far</label></p><input id=far>
<p><span id=flat style="display: contents">Flat</span></p>"""
CHANGES = [
    "row(250).querySelector('.name').firstChild.data = 'Renamed'",
    "row(251).querySelector('input').checked = true",
    "row(252).hidden = true",
    "row(253).remove()",
    "row(254).before(row(260))",
    "document.styleSheets[0].insertRule('#r255 .name { visibility: hidden }')",
    "document.styleSheets[0].insertRule('#r256 button::after { content: \" now\" }')",
    "document.styleSheets[0].insertRule('#r257 .name { cursor: pointer }')",
    "document.styleSheets[0].insertRule('#flat { visibility: hidden }')",
    "asks.textContent = 'Gross'",
    "far.hidden = true",
    "title.textContent = 'Sold'",
    "document.querySelector('x-late').attachShadow({mode: 'open'}).innerHTML = 'Upgraded'",
    "document.body.className = 'wide'",
    "all.disabled = true",
]


def page_of(site, rows, around="<table>{}</table>", row="tr", cell="td"):
    listed = "".join(f"<{row} id=r{n}>{CELLS.format(cell=cell, n=n)}</{row}>" for n in range(rows))
    return site.page("/p", PAGE.format(around.format(listed)))


@pytest.fixture
def work(monkeypatch):
    """How many lines the page has read anew, and how many have been put into words."""
    counts, call, lines_of = {"read": 0, "worded": 0}, Frame.call, Reader._lines_of

    async def counting_call(frame, function, *arguments):
        answer = await call(frame, function, *arguments)
        if function == "outline.read":
            counts["read"] += sum(isinstance(line, dict) for line in json.loads(answer)["lines"])
        return answer

    def counting_lines_of(*arguments):
        counts["worded"] += 1
        return lines_of(*arguments)

    monkeypatch.setattr(Frame, "call", counting_call)
    monkeypatch.setattr(Reader, "_lines_of", counting_lines_of)
    return counts


@pytest.mark.parametrize("markup", [("<table>{}</table>", "tr", "td"), ("{}", "div", "span")], ids=["table", "divs"])
async def test_an_action_reads_only_the_rows_that_changed(backend_of, site, work, markup):
    async with backend_of() as backend:
        await backend.navigate(page_of(site, 320, *markup), reason="Open")
        note = ref(await backend.snapshot(search="Note"), "textbox")
        assert work["read"] > 320
        work.update(read=0, worded=0)
        await backend.page.main.evaluate("onchange = oninput = () => r300.querySelector('input').checked = true")
        typed = await backend.type(note, "Hi", reason="Note it")
    said = re.sub(r"\[e\d+\] ", "", typed.changes).splitlines()
    assert len(said) == 2 and said[0] == '+ textbox "Note" = "Hi"' and said[1].startswith('+ checkbox "Pick" checked')
    assert 0 < work["read"] <= work["worded"] < 10


async def test_each_kind_of_change_is_seen_as_a_whole_reading_sees_it(backend_of, site):
    async def text():
        return re.sub(r"\[e\d+\] ", "", str(await backend.snapshot()))

    async with backend_of(budget=100_000) as backend:
        await backend.navigate(page_of(site, 310), reason="Open")
        main, before = backend.page.main, await text()
        for change in CHANGES:
            await main.evaluate(f"{{ const row = n => document.getElementById('r' + n); {change} }}")
            after = await text()
            assert after != before, change
            if change == CHANGES[-3]:  # The rest touch every row.
                await main.call("keptBlocks.forget")
                assert await text() == after
            before = after


async def test_a_kept_row_is_masked_anew_and_its_ref_still_goes_stale(backend_of, site):
    async with backend_of() as backend:
        await backend.navigate(page_of(site, 310), reason="Open")
        old = await backend.snapshot(search="Item 30")
        await backend.page.main.evaluate("r301.cells[1].textContent = 'Hn52sD9fL3gR8jW1uE4a'")
        assert "Hn52" in str(await backend.snapshot(search="Hn52"))
        with pytest.raises(StaleRef):
            await backend.click(ref(old, "button", "Item 301"), reason="Open it")
        await backend.click(ref(old, "button", "Item 302"), reason="Open it")
        backend._host.job.redactor.add("key", "Hn52sD9fL3gR8jW1uE4a")
        assert ref(await backend.snapshot(search="{{key}}"), "button")
    assert site.effects == [302]


async def test_a_long_grid_with_no_element_for_a_row_is_measured_by_its_lines(backend_of, site):
    cells = "".join(f"<b>Item {n}</b><i hidden></i><button onclick=effect({n})>Open</button>" for n in range(300))
    url = site.page("/p", f"<script src=/site.js></script><div style='display: grid; grid: auto / 9em 9em'>{cells}")
    count = """() => { const { prototype } = Element, measure = prototype.getBoundingClientRect; let calls = 0;
      prototype.getBoundingClientRect = function () { calls++; return measure.call(this) };
      const { cells } = cdpReplay.record.around(document.querySelectorAll("button")[250]);
      prototype.getBoundingClientRect = measure; return [cells, calls] }"""
    async with backend_of() as backend:
        await backend.navigate(url, reason="Open")
        main = backend.page.main
        await main.load((Script("count", lambda: f"cdpReplay.count = {count};"),))
        cells, calls = await main.call("count")
    assert cells == ["Item 250"] and calls < 50
