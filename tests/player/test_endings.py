"""A commit is done when what newly appeared in the demonstration appears again, in whatever element and language."""

import pytest

from cdp_replay import OutcomeUnknown
from cdp_replay.browser.events import DialogOpened
from cdp_replay.demo.person import until
from cdp_replay.player.step import confirmation
from cdp_replay.recipe.files import dump_recipe
from tests.support.site import Response, redirect

HEAD = '<!doctype html><html lang="sv"><meta charset="utf-8"><h1>Bokning</h1>'
FORM = '<form method="post" action="/book"><label>Namn <input name="guest"></label> <button>Boka</button></form>'
CROWD = "".join(f"<p>Stycke {letter} om huset</p>" for letter in "ABCDEFG")
SCRIPT = """<div id="out"></div><script>document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const answer = await fetch("/book", {method: "POST", body: new URLSearchParams(new FormData(event.target))});
  const { svar } = await answer.json();
  %s
}</script>"""
AT_ONCE = "out.innerHTML = svar"


@pytest.fixture
def no_last_word(monkeypatch):
    """Other words get no time to give way to the confirmation. A short `step_timeout` would cut other waits too."""
    patience = confirmation._patience
    monkeypatch.setattr(
        confirmation, "_patience", lambda context, ending: 0 if ending.instead else patience(context, ending)
    )


@pytest.fixture
def booking(site, demonstrate):
    """Records a booking that the site answers with `first`, and has it answer a replay with `then`."""

    async def record(way, first, then, *, around="", beside=""):
        def said():
            return then if site.replaying else first

        def book(request):
            site.effects.append(request.data)
            return {"page": HEAD + said() + FORM, "redirect": redirect("/list")}.get(way, {"svar": said()})

        site.route("/book", book)
        site.route("/list", lambda request: f"<meta charset=utf-8><h1>Alla bokningar</h1>{around}{said()}")
        site.page("/new", HEAD + FORM + beside + ("" if way in ("page", "redirect") else SCRIPT % way))

        async def act(person):
            person.page.tabs.subscribe(lambda event: isinstance(event, DialogOpened) and event.page.answer_dialog(True))
            await person.type("input", "Maja Berg")
            await person.click("button")
            await until(person.page, "!!document.querySelector('[data-end]')", "the end")

        return await demonstrate("/new", act)

    return record


@pytest.mark.parametrize(
    ("way", "first", "then", "around"),
    [
        ("page", "<p data-end>Rummet är bokat.</p>", "<div>Rummet är inte bokat.</div>", ""),
        ("redirect", "<p data-end>Rummet är bokat.</p>", "<p>Rummet är inte bokat.</p>", ""),
        ("redirect", "<p data-end class=flash>Bokat</p>", "<p class=flash>Rummet är inte bokat.</p>", CROWD),
        ("redirect", "<br data-end>", "<p style='color: #c00'>Rummet är inte bokat.</p>", CROWD),
        (AT_ONCE, "<span data-end>Rummet är bokat.</span>", "<span>Rummet är inte bokat.</span>", ""),
        (AT_ONCE, "<br data-end>", "<p class=form-error>Rummet är inte bokat.</p>", ""),
        ("alert(svar); out.dataset.end = 1", "Rummet är bokat.", "Rummet är inte bokat.", ""),
    ],
    ids=["answer page", "redirect", "flash", "red on a full page", "script", "error for silence", "alert"],
)
@pytest.mark.usefixtures("no_last_word")
async def test_other_words_are_not_done_and_are_quoted(site, booking, play, way, first, then, around):
    recipe = await booking(way, first, then, around=around)
    assert "Stycke" not in dump_recipe(recipe)
    with pytest.raises(OutcomeUnknown, match="Rummet är inte bokat"):
        await play(recipe)
    assert len(site.effects) == 1


@pytest.mark.parametrize(
    ("way", "then"),
    [
        ("page", ""),
        ("redirect", ""),
        (AT_ONCE, "<p>Du har nu en bonusnatt.</p>"),
        (f"{AT_ONCE}; setTimeout(() => out.firstChild.hidden = true, 300)", ""),
        (f"out.innerHTML = '<p role=status>Ett ögonblick</p>'; setTimeout(() => {AT_ONCE}, 600)", ""),
        (f"{AT_ONCE}; location.assign('/end')", ""),
    ],
    ids=["answer page", "redirect", "more news", "fades", "late", "cut off"],
)
async def test_a_confirmation_with_other_particulars_is_done(site, booking, play, way, then):
    site.page("/end", f"<h1>Start</h1>{CROWD}<br data-end>")
    first = f"<p role=status {'' if 'assign' in way else 'data-end'}>Bokning B-17: 1 plats åt Maja Berg den 3 maj</p>"
    recipe = await booking(way, first, f"<p role=status>Bokning C-204: 2 platser åt Nils Ek den 12 oktober</p>{then}")
    result = await play(recipe, {"namn": "Nils Ek"})
    assert site.effects == [{"guest": "Nils Ek"}]
    assert "Bokning" in recipe.steps[-1].verify.shows and not result.warnings


@pytest.mark.parametrize("late", ["<script src=/slow?ms=500></script>", "<link rel=stylesheet href=/late.css>"])
async def test_a_page_that_is_still_arriving_is_not_yet_silent(site, booking, play, late):
    def style(request):
        site.stopping.wait(0.5)
        return Response(".x { color: #c00 }", headers={"Content-Type": "text/css"})

    site.route("/late.css", style)
    colour = "style='color: #c00'" if "script" in late else "class=x"
    recipe = await booking("redirect", "<br data-end>", f"{late}<p {colour}>Rummet är inte bokat.</p>", around=CROWD)
    with pytest.raises(OutcomeUnknown, match="Rummet är inte bokat"):
        await play(recipe)


async def test_an_alert_that_now_counts_nothing_is_not_done(booking, play):
    recipe = await booking("alert(svar); out.dataset.end = 1", "3 platser bokade.", "0 platser bokade.")
    with pytest.raises(OutcomeUnknown, match="0 platser"):
        await play(recipe)


async def test_a_heading_from_before_the_click_is_no_proof(booking, play):
    recipe = await booking("page", "<br data-end>", "")
    assert recipe.steps[-1].verify.shows == ""
    assert not (await play(recipe)).warnings


async def test_a_page_that_says_nothing_leaves_it_to_the_answer(booking, play):
    recipe = await booking(AT_ONCE, "<p data-end>Rummet är bokat.</p>", "")
    assert "did not show" in (await play(recipe, step_timeout=1.5)).warnings[0]


@pytest.mark.usefixtures("no_last_word")
async def test_the_quoted_page_loses_its_secrets(booking, play):
    key = "sk_live_" + "4eC39HqLyjWDarjtT1zdp7dc"
    recipe = await booking(AT_ONCE, "<p data-end>Rummet är bokat.</p>", f"<p>Nyckeln {key} är spärrad.</p>")
    with pytest.raises(OutcomeUnknown, match="är spärrad") as stopped:
        await play(recipe)
    assert key not in str(stopped.value)


async def test_the_row_that_is_clicked_next_is_no_confirmation(site, demonstrate):
    site.route("/book", lambda request: redirect("/list"))
    site.page("/list", "<table><tr><th>Rum<tr><td>Havsutsikt<td><input type=checkbox></table>")
    site.page("/new", HEAD + FORM)

    async def act(person):
        await person.type("input", "Maja Berg")
        await person.click("button")
        await person.click("[type=checkbox]")

    checks = (await demonstrate("/new", act)).steps[-2].verify
    assert checks.only_new and "Havsutsikt" not in (checks.shows, *checks.also_shows)


async def test_the_other_text_of_the_stored_record_may_differ(booking, play):
    recipe = await booking("redirect", "<p>Havsutsikt.<p data-end>Maja Berg", "<p>Mot gården.<p>Nils Ek")
    assert not (await play(recipe, {"namn": "Nils Ek"})).warnings


ROW = "out.innerHTML = `<ul><li>Nils Ek <b class=error>Obetald sedan i maj</b><li>Maja Berg ${svar}</ul>`"
NO = "Rummet är inte bokat."


@pytest.mark.parametrize(
    ("way", "first", "then"),
    [
        (ROW, "<br data-end>", f"<span style='color: #c00'>{NO}</span>"),
        ("redirect", "<br data-end>", f"<ul><li>Nils Ek<li>Maja Berg <span class=error>{NO}</span></ul>"),
        ("frames[0].document.body.innerHTML = svar; out.dataset.end = 1", "<p>Rummet är bokat.</p>", f"<p>{NO}</p>"),
    ],
    ids=["new row", "row of the next page", "frame"],
)
@pytest.mark.usefixtures("no_last_word")
async def test_a_refusal_in_another_row_or_frame_is_not_done(site, booking, play, way, first, then):
    site.page("/side", "<!doctype html><meta charset=utf-8><body>")
    recipe = await booking(way, first, then, beside="<iframe src=/side></iframe>")
    with pytest.raises(OutcomeUnknown, match=NO) as raised:
        await play(recipe)
    assert "Obetald" not in raised.value.result.failure.reason


@pytest.mark.usefixtures("no_last_word")
async def test_a_confirmation_shown_in_advance_can_be_taken_back(site, demonstrate, play):
    said = ["Levererat"]
    site.route("/book", lambda request: {"svar": said[0]})
    script = SCRIPT.replace(
        "event.preventDefault();", "event.preventDefault(); out.innerHTML = '<p class=success>Bokat</p>';"
    )
    later = "requestAnimationFrame(() => out.insertAdjacentHTML('beforeend', `<p role=status>${svar}</p>`))"
    site.page("/new", HEAD + FORM + script % later)

    async def act(person):
        await person.click("button")
        await person.see("Levererat")

    recipe = await demonstrate("/new", act)
    await play(recipe)
    said[0] = NO
    with pytest.raises(OutcomeUnknown, match=NO):
        await play(recipe, again=True)
