import json

import trio

from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.snapshots import DomSnapshots
from cdp_replay.evidence.trace import Trace
from cdp_replay.evidence.traffic_buffer import TrafficBuffer
from cdp_replay.evidence.viewer import render_viewer
from cdp_replay.page import scripts
from tests.support.viewer import snapshots_in

SEEN_IN_THE_SNAPSHOT = """
document.images[0].decode().then(() => {
  const $ = (selector) => document.querySelector(selector);
  const style = (selector) => getComputedStyle($(selector));
  $("h1").click();
  return {
    fields: [$("#item").value, $("#remark").value, $("#counted").checked, $("#shelf").value, $("#pin").value],
    roots: [$("open-card"), $("closed-card")].map((host) => host.shadowRoot.textContent),
    colours: [style("h1").color, style("a").color],
    images: [document.images[0].naturalWidth, style("h1").backgroundImage.slice(0, 19)],
  };
})"""


def trace_of(snapshots, snapshot, redactor):
    trace = Trace({}, [{"id": 1, "time": 0, "type": "step.started", "step": None, "data": {"intent": "Look"}}])
    trace.captures.append({"step": 1, "moment": "before", "snapshot": snapshots.write(snapshot, redactor, trace.files)})
    return trace


async def loaded(tabs, url):
    page = await tabs.open(url)
    await tabs.until(lambda: page.main.loaded)
    return page


async def test_a_snapshot_shows_the_page_as_it_was_and_does_nothing(browser, site, tmp_path):
    async with browser.tabs(isolated=True, scripts=scripts.SECRET_FIELDS) as tabs:
        traffic, snapshots = TrafficBuffer(tabs), DomSnapshots()
        page = await loaded(tabs, site.url("/evidence/rich.html"))
        trace = trace_of(snapshots, await snapshots.take(page.main), Redactor())
        await traffic.read_bodies()
        trace.add_resources(traffic, Redactor())
    viewer = render_viewer(trace)
    assert "undeclared-pin" not in viewer
    assert "Our own toolbar" not in viewer

    (tmp_path / "viewer.html").write_text(viewer, encoding="utf-8")
    async with browser.tabs(isolated=True) as tabs:
        traffic = TrafficBuffer(tabs)
        page = await loaded(tabs, (tmp_path / "viewer.html").as_uri())
        with trio.fail_after(30):
            [shown] = await snapshots_in(page.main)
            seen = await shown.evaluate(SEEN_IN_THE_SNAPSHOT)
            seen["framed"] = [await each.evaluate("document.body.innerText") for each in await snapshots_in(shown)]
    assert seen == {
        "fields": ['Bolts <M6> & "nuts"', "</textarea><b>Two boxes", True, "Bottom", "••••••••"],
        "roots": ["In the open root", "In the closed root"],
        "colours": ["rgb(1, 2, 3)", "rgb(4, 5, 6)"],
        "images": [12, 'url("data:image/svg'],
        "framed": ["Inside the same site", "Inside another site"],
    }
    assert [exchange.url for exchange in traffic.exchanges if exchange.url.startswith("http")] == []


async def test_a_snapshot_is_scrolled_as_it_was_and_runs_no_script_of_its_own(browser, tmp_path):
    html = """<!doctype html><html lang=de><body style="height:5000px"><p id=said>Untouched</p>
    <script>said.append("!")</script><img src=data:, onerror="said.append('!')">"""
    snapshot = {"url": "/", "viewport": [800, 600], "scroll": [0, 900], "html": html}
    trace = Trace({}, [{"id": 1, "time": 0, "type": "step.started", "step": None, "data": {"intent": "Look"}}])
    trace.files["snapshots/a.json"] = json.dumps(snapshot).encode()
    trace.captures.append({"step": 1, "moment": "before", "snapshot": "snapshots/a.json", "box": [20, 30, 9, 9]})
    (tmp_path / "viewer.html").write_text(render_viewer(trace), encoding="utf-8")
    async with browser.tabs(isolated=True) as tabs:
        [shown] = await snapshots_in((await loaded(tabs, (tmp_path / "viewer.html").as_uri())).main)
        mark = "document.querySelector('[data-mark]').getBoundingClientRect().y"
        seen = await shown.evaluate(f"[said.textContent, document.documentElement.lang, scrollY, {mark}]")
    assert seen == ["Untouched", "de", 900, 26]


async def test_a_secret_is_masked_even_when_it_is_spread_over_elements(browser, site):
    boxes = "".join(f"<input value={digit}> " for digit in "730914")
    url = site.page("/", f"<p>Code sent at 10:15</p>{boxes}<p title=Lilac-Stoat-41><b>Lilac-</b><i>Stoat-41</i>")
    async with browser.tabs() as tabs:
        snapshots = DomSnapshots()
        snapshot = await snapshots.take((await loaded(tabs, url)).main)
    trace = trace_of(snapshots, snapshot, Redactor({"code": "730914", "password": "Lilac-Stoat-41"}))
    markup = json.loads(trace.files[trace.captures[0]["snapshot"]])["html"]
    assert markup.count('value="•"') == 6
    assert '<p title="{{password}}"><b>•</b><i>•</i>' in markup
    assert "Code sent at 10:15" in markup


async def test_a_quick_snapshot_of_a_huge_page_holds_only_what_is_in_view(browser, site):
    rows = "".join(f"<tr><td>Row {number}.<td><a href=#>Open</a>" for number in range(3000))
    async with browser.tabs(scripts=scripts.SNAPSHOT) as tabs:
        page = await loaded(tabs, site.page("/", f"<!doctype html><table>{rows}</table>"))
        await page.main.evaluate("document.querySelector('table').rows[2000].scrollIntoView()")
        taken = await page.main.call("snapshot.take", {"quick": True})
    assert taken["partial"]
    assert "Row 2000." in taken["parts"]
    assert "Row 1000." not in taken["parts"]
    assert len(taken["parts"]) < 1000
