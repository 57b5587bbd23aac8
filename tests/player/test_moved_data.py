"""Recorded tasks, replayed when the site's data have moved on."""

# ruff: noqa: E501  The pages are easier to read with their lines whole.

import pytest

from cdp_replay import ReplayFailed
from cdp_replay.browser import real_input
from cdp_replay.recipe.steps import Click

CONTRACTS = """<!doctype html><script src=/site.js></script><h1>Contracts</h1><table><tbody id=rows></tbody></table>
<nav aria-label=Pagination><a id=next>Next</a></nav><button id=more>Show more</button><p role=status id=note></p><script>
  const names = [...(REPLAY ? ["Alarms", "Bins", "Boilers", "Cars"] : []), "Catering", "Lifts", "Water"];
  const number = Number(location.pathname.split("/")[3] ?? 1), isPaged = location.pathname.startsWith("/paged");
  let shown = 2;
  function draw() {
    const row = (name) => `<tr><td>${name}<td>Running<td><button id=${name}>Renew</button>`;
    rows.innerHTML = names.slice(number * 2 - 2, number * 2 - 2 + shown).map(row).join("");
  }
  draw();
  (isPaged ? more : next).remove();
  if (isPaged && number * 2 < names.length) next.href = `/paged/page/${number + 1}`;
  if (!isPaged) more.onclick = () => fetch("/slow?ms=50").then(() => draw(shown += 2));
  rows.onclick = ({target}) => effect({renewed: target.id}).then(() => note.textContent = "Contract renewed");
</script>"""


@pytest.fixture
def renewal(site, demonstrate):
    async def renew(person):
        await person.click("#Lifts")
        await person.see("Contract renewed")

    for path in ("/growing", "/paged", *(f"/paged/page/{number}" for number in (2, 3, 4))):
        site.page(path, CONTRACTS)
    return lambda path: demonstrate(path, renew)


@pytest.mark.parametrize("path", ["/paged", "/growing"])
async def test_a_row_is_looked_for_further_on_in_its_list(site, renewal, play, path):
    await play(await renewal(path))
    assert site.effects == [{"renewed": "Lifts"}]


CIRCLE = """<!doctype html><script src=/site.js></script><table><tbody id=rows></tbody></table>
<nav id=pager aria-label=Pagination></nav><script>
  const pages = [["Alarms", "Bins"], ["Cars", "Doors"], ["Lifts", "Water"]];
  function draw(at) {
    rows.innerHTML = pages[at].map((name) => `<tr><td>${name}<td><button onclick="effect('${name}')">Renew</button>`).join("");
    pager.innerHTML = `<button ${at ? "" : "disabled"} onclick=draw(${at - 1})>Previous</button><button onclick=draw(${(at + 1) % 3})>Next</button>`;
  }
  draw(Number(location.search.slice(-1)) - 1);
</script>"""


def renewing(url, name, keys):
    target = f"{{role: button, name: Renew, record: [{name}], tag: button, path: tbody/tr/td/button}}"
    return f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, {keys}, target: {target}}}]"


async def test_a_row_is_looked_for_on_earlier_pages(site, play):
    await play(renewing(site.page("/", CIRCLE.replace("(at + 1) % 3", "at")) + "?page=3", "Bins", "commit: true"))
    assert site.effects == ["Bins"]


async def test_a_pager_that_goes_round_is_not_followed_for_ever(site, play):
    with pytest.raises(ReplayFailed) as stopped:
        await play(renewing(site.page("/", CIRCLE) + "?page=1", "Zips", "timeout_ms: 2000"))
    assert stopped.value.result.failure.code == "not_found"


async def test_ticks_that_a_longer_list_has_lost_stop_the_run(site, play):
    def listed(*names):
        rows = "".join(f"<tr><td><input type=checkbox name=row value={name}><td>{name}" for name in names)
        return f"<form method=post action=/effect><table>{rows}</table><a href=/list/1>Show all</a><button>Go</button>"

    def tick(name):
        return f"{{action: check, target: {{role: checkbox, record: [{name}], tag: input, path: tbody/tr/td/input}}}}"

    site.page("/list/1", listed("Alarms", "Bins", "Cars"))
    opening = f"{{action: navigate, url: '{site.page('/list', listed('Alarms', 'Bins'))}'}}"
    with pytest.raises(ReplayFailed, match="undid what earlier steps chose"):
        await play(f"steps: [{opening}, {tick('Bins')}, {tick('Cars')}, {{action: click, label: Go}}]")
    assert site.effects == []


LATE_ROWS = """<!doctype html><script src=/site.js></script><div id=box style="height:200px;overflow:auto">
<ul id=list style="position:relative;height:2000px;margin:0"></ul></div><script>
  const row = (n) => `<li style="position:absolute;top:${n * 40}px;height:40px">Parcel ${n} <button>Collect</button>`;
  function draw() {
    const first = Math.floor(box.scrollTop / 40);
    list.innerHTML = [0, 1, 2, 3, 4].map((n) => row(first + n)).join("");
  }
  let timer;
  box.onscroll = () => { clearTimeout(timer); timer = setTimeout(draw, 120); };
  list.onclick = ({target}) => effect(target.parentElement.firstChild.data.trim());
  draw();
</script>"""


async def test_a_list_that_draws_late_is_not_scrolled_past(site, play):
    target = "{role: button, name: Collect, record: [Parcel 18], tag: button, path: div/ul/li/button}"
    click = f"{{action: click, scroll_in: '#box', commit: true, target: {target}}}"
    await play(f"steps: [{{action: navigate, url: '{site.page('/', LATE_ROWS)}'}}, {click}]")
    assert site.effects == ["Parcel 18"]


TICKETS = """<!doctype html><script src=/site.js></script><input id=q type=search aria-label=Search><ul id=list></ul>
<dialog id=ask><p id=question></p><button id=yes>Close it</button></dialog><p role=status id=note></p><script>
  const titles = ["Wifi drops in the annex", "Badge reader is slow", "Door sticks", "Door bell is mute"];
  list.innerHTML = titles.map((title, n) => `<li><a id=t${n} href=#>${title}</a>`).join("");
  q.oninput = () => [...list.children].forEach((item) => item.hidden = !item.textContent.toLowerCase().includes(q.value));
  let title;
  list.onclick = (event) => {
    event.preventDefault();
    question.textContent = `Close ${title = event.target.textContent}?`;
    ask.showModal();
  };
  yes.onclick = () => effect({closed: title}).then(() => { ask.close(); note.textContent = `Closed: ${title}`; });
</script>"""


async def test_a_search_leads_to_the_one_record_that_holds_its_text(site, demonstrate, play):
    async def close(person):
        await person.type("#q", "wifi")
        await person.click("#t0")
        await person.click("#yes")
        await person.see("Closed: Wifi")

    site.page("/", TICKETS)
    recipe = await demonstrate("/", close)
    result = await play(recipe, {"search": "badge"})
    assert site.effects == [{"closed": "Badge reader is slow"}]
    assert "Badge reader is slow" in result.steps[-1].intent
    assert {step.found_by for step in result.steps} <= {None, "recorded"}


NOTICE = """<!doctype html><script src=/site.js></script><label>Visitor <input id=visitor></label>
<button id=save onclick="effect(visitor.value).then(() => note.textContent = 'Registered')">Register</button>
<p role=status id=note></p><dialog id=news><p>Badges now come in colour.</p><button>Take the tour</button>
<button id=ok onclick="news.close()">Got it</button></dialog><script>
  if (!REPLAY) news.showModal();
  else visitor.oninput = () => { if (visitor.value == "Late") news.showModal(); };
</script>"""


async def test_a_dismissed_notice_may_stay_away_or_come_late(site, demonstrate, play):
    async def register(person):
        await person.click("#ok")
        await person.type("#visitor", "Ann")
        await person.click("#save")
        await person.see("Registered")

    site.page("/", NOTICE)
    recipe = await demonstrate("/", register)
    assert [step.optional for step in recipe.steps if isinstance(step, Click)] == [True, False]
    for visitor in ("Bob", "Late"):
        await play(recipe, {"visitor": visitor})
    assert site.effects == ["Bob", "Late"]


PRINT_JOB = """<!doctype html><h1>Print job</h1><form method=post>
<label>Copies <input id=copies name=copies value="{copies}" onchange="setTimeout(() => form.submit())"></label>
<label>Document <input id=title name=title value="{title}"></label><input id=save type=submit name=save value=Queue>
</form><p>{note}</p>"""


async def test_a_field_that_keeps_its_text_needs_no_postback(site, demonstrate, play):
    def answer(request):
        form = {"copies": "1", "title": ""} | (request.data if request.method == "POST" else {})
        site.effects += [form] if (is_saved := form.pop("save", None)) else []
        return PRINT_JOB.format(**form, note="Job queued" if is_saved else f"{form['copies']} to print")

    async def queue(person):
        await person.click("#copies")
        await real_input.press(person.page, "Control+a")
        await real_input.type_keys(person.page, "4")
        await real_input.press(person.page, "Tab")
        await person.see("4 to print")
        await person.type("#title", "Price list")
        await person.click("#save")
        await person.see("Job queued")

    site.route("/", answer)
    await play(await demonstrate("/", queue), {"copies": "1"})
    assert site.effects == [{"copies": "1", "title": "Price list"}]
    assert [request.method for request in site.requests].count("POST") == 1


STOCK = """<!doctype html><script src=/site.js></script><div id=grid role=grid></div><p role=status id=note></p>
<style>[role=row] { display: flex } [role=row] > * { width: 150px }</style><script>
  const columns = REPLAY ? ["Ordered", "Counted"] : ["Counted", "Ordered"];
  const stock = {Paper: {Counted: 9}, Toner: {Counted: REPLAY ? 75 : 60}};
  const cell = (item, column) => `<div role=gridcell id=${item}${column}>${stock[item][column] ?? 60}</div>`;
  grid.innerHTML = `<div role=row>${["Item", ...columns].map((name) => `<div role=columnheader>${name}</div>`).join("")}</div>` +
    Object.keys(stock).map((item) => `<div role=row><div role=gridcell>${item}</div>${columns.map((column) => cell(item, column)).join("")}</div>`).join("");
  grid.onclick = ({target}) => {
    if (!target.id || target.firstElementChild) return;
    target.innerHTML = `<input aria-label=Editor value=${target.textContent}>`;
    target.firstChild.select();
    target.firstChild.onchange = (event) => effect({[target.id]: event.target.value}).then(() => note.textContent = "Saved");
  };
</script>"""


async def test_a_cell_to_edit_is_known_by_its_row_and_column(site, demonstrate, play):
    async def count(person):
        await person.click("#TonerCounted")
        await real_input.type_keys(person.page, "240")
        await real_input.press(person.page, "Enter")
        await person.see("Saved")

    site.page("/", STOCK)
    await play(await demonstrate("/", count))
    assert site.effects == [{"TonerCounted": "240"}]
