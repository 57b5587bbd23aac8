"""Options, boxes and days are inputs: recorded once, and replayed with others."""

import attrs
import pytest

from cdp_replay import CdpReplayError, replay
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from tests.support.site import TESTPAGES


@pytest.fixture
def shown(record, site):
    async def run(page, act):
        recorder = await record(page, act, stores=1)
        assert recorder.warnings == ()
        site.effects.clear()
        site.replaying = True
        return parse_recipe(dump_recipe(recorder.recipe))

    return run


@pytest.fixture
def stored(browser, site):
    async def run(recipe, params=None):
        site.effects.clear()
        result = await replay(recipe, params, browser=browser, yes=True, evidence=False)
        assert not result.warnings
        [effect] = site.effects
        return effect

    return run


@pytest.fixture
def refusal(browser, site):
    """The step that gives the parameter `name` is to run out of time. It gets a short one, and no other does."""

    async def run(recipe, name, params):
        site.effects.clear()
        steps = [
            attrs.evolve(step, timeout_ms=1500) if step.given == (f"{{{{{name}}}}}",) else step for step in recipe.steps
        ]
        with pytest.raises(CdpReplayError) as caught:
            await replay(attrs.evolve(recipe, steps=tuple(steps)), params, browser=browser, evidence=False)
        assert site.effects == []
        return str(caught.value)

    return run


def defaults(recipe):
    return {param.name: (param.type, param.default) for param in recipe.params}


async def choose(hands, selector, key):
    await hands.until(f"(document.querySelector({selector!r}).focus(), document.activeElement.matches({selector!r}))")
    await hands.press(key)


async def test_every_kind_of_choice_takes_another_value_or_none(site, shown, stored, refusal):
    for country in ("no", "pt"):
        site.route(f"places/{country}", lambda request: {})

    async def order(hands):
        await choose(hands, "[name=country]", "P")
        await choose(hands, "[name=city]", "P")
        for selector in ("[value='15:00']", "[value=w1]", "[value=i1]", "[name=gift]"):
            await hands.click(selector)
        await hands.fill("[name=card]", "With love")
        for selector in ("#product", "[role=option] = Item 2", "#office", "li span = Bath", "#save"):
            await hands.click(selector)
        await hands.see("Stored")

    recipe = await shown("gestures/choices.html", order)
    assert [step.action for step in recipe.steps[1:]] == [*["select"] * 5, "check", "type", "select", "select", "click"]
    assert defaults(recipe) == {
        "country": ("choice", "Portugal"), "city": ("choice", "Porto"), "slot": ("choice", "15:00"),
        "wrapped": ("choice", "Yes"), "insured": ("choice", "Yes"), "gift": ("boolean", "true"),
        "card_text": ("text", "With love"), "product": ("choice", "Item 2"), "office": ("choice", "Bath"),
    }  # fmt: skip
    assert recipe.params[0].offered == ("Norway", "Portugal")
    sent = {each.field for each in recipe.steps[-1].verify.requests[0].sends}
    assert sent == {"country", "city", "slot", "wrapped", "insured", "card", "product", "office"}

    other = {"country": "norway", "city": "Bergen", "slot": "09:00", "insured": "No", "gift": "no", "card_text": ""}
    assert await stored(recipe, other | {"product": "Item 41", "office": "York"}) == {
        "country": "no", "city": "1", "slot": "09:00", "wrapped": "w1", "insured": "i0", "card": "",
        "product": "Item 41", "office": "York",
    }  # fmt: skip
    nothing = dict.fromkeys(defaults(recipe), "")
    assert await stored(recipe, nothing) == {"country": "", "card": "", "product": "", "office": "None"}
    assert '"Bath", "York North", "York"' in await refusal(recipe, "office", {"office": "Leeds"})
    # An option's hidden code is no name for it.
    assert '"Lisbon", "Porto"' in await refusal(recipe, "city", {"city": "1"})


async def test_a_day_is_one_step_that_reaches_any_date_in_any_calendar(shown, stored, refusal):
    async def book(hands):
        for selector in ("#table", "button = ›", "td button = 15", "#opener", "i", ".days span = 9"):
            await hands.click(selector)
        for selector in ("#range", ".days span = 20", ".months > :last-child span = 2", ".apply"):
            await hands.click(selector)
        for selector in ("#lists", ".days span = 5", "#save"):
            await hands.click(selector)
        await hands.see("Stored")

    recipe = await shown("gestures/calendars.html", book)
    assert [step.action for step in recipe.steps[1:]] == ["date", "date", "date", "date", "click", "date", "click"]
    days = {"lieferung": "04-15", "締切": "04-09", "stay": "03-20", "stay_2": "04-02", "born": "03-05"}
    assert defaults(recipe) == {name: ("date", f"2031-{day}") for name, day in days.items()}

    other = {"lieferung": "2028-05-31", "締切": "2032-01-01", "stay": "2031-11-30", "stay_2": "2032-02-29"}
    assert await stored(recipe, other | {"born": "28.02.1961"}) == {
        "table": "31. Mai 2028", "icons": "2032/01/01", "range": "2031-11-30 2032-02-29", "lists": "2/28/1961",
    }  # fmt: skip
    nothing = dict.fromkeys(days, "")
    # The calendar opens on another month than it did.
    assert await stored(recipe, nothing | {"lieferung": None}) == {"table": "15. April 2031"}
    assert "does not offer 2031-08-03" in await refusal(recipe, "lieferung", {"lieferung": "2031-08-03"})
    assert "does not go as far" in await refusal(recipe, "born", nothing | {"born": "1900-01-01"})


async def test_written_steps_pick_a_day_an_option_and_a_radio_button(site, stored):
    def recipe(page, *steps):
        start = f"{{action: navigate, url: '{site.url(f'gestures/{page}.html')}'}}"
        return parse_recipe(f"steps: [{start}, {', '.join(steps)}, {{action: click, label: Save, commit: true}}]")

    assert await stored(recipe("calendars", "{action: date, hint: Lieferung, value: 2031-05-02}")) == {
        "table": "2. Mai 2031"
    }
    radio = "{action: select, selector: 'fieldset:has([name=insured])', value: 'No'}"
    effect = await stored(recipe("choices", radio, "{action: select, selector: '#product', value: Item 3}"))
    assert (effect["insured"], effect["product"]) == ("i0", "Item 3")


async def test_a_choice_that_stores_at_once_is_sent_by_its_code_and_cannot_be_empty(site, shown, stored, refusal):
    html = """<script src=/site.js></script><label>Owner <select name=owner onchange="effect({owner: value})">
        <option value=''><option value=u17>Ann Lee<option value=u23>Bo Park
        <option value=x>Cancel order</select></label>"""
    site.page("owner", html)
    recipe = await shown("owner", lambda hands: choose(hands, "select", "A"))
    assert recipe.params[0].required and recipe.steps[1].verify.requests[0].sends
    assert await stored(recipe, {"owner": "Bo Park"}) == {"owner": "u23"}
    assert "it is destructive" in await refusal(recipe, None, {"owner": "Cancel order"})


async def test_a_calendar_that_the_focus_opened_belongs_to_the_field_that_it_filled(site, shown, stored):
    page = (TESTPAGES / "gestures" / "calendars.html").read_text(encoding="utf-8")
    page = page.replace("<p><label>Lieferung", "<input id=note aria-label=Note><p><label>Lieferung")
    site.page("gestures/tabbed", page.replace("opener.onclick =", "opener.onfocus ="))

    async def book(hands):
        await hands.click("#note")
        await hands.press("Tab")
        for selector in ("td button = 12", "#save"):
            await hands.click(selector)
        await hands.see("Stored")

    recipe = await shown("gestures/tabbed", book)
    assert [step.target.name for step in recipe.steps if step.action == "date"] == ["Lieferung"]
    assert await stored(recipe, {"lieferung": "2031-09-01"}) == {"table": "1. September 2031"}


async def test_a_calendar_that_fills_in_another_day_stops_the_run(site, shown, refusal):
    page = (TESTPAGES / "gestures" / "calendars.html").read_text(encoding="utf-8")
    site.page(
        "gestures/late", page.replace("new Date(+target.dataset.at)", "new Date(target.dataset.at - REPLAY * 864e5)")
    )

    async def book(hands):
        for selector in ("#table", "td button = 12", "#save"):
            await hands.click(selector)
        await hands.see("Stored")

    assert "11. März 2031" in await refusal(await shown("gestures/late", book), None, {})


async def test_rows_menus_and_commands_are_no_inputs_and_an_empty_search_opens_nothing(site, shown, stored):
    html = """<script src=/site.js></script>
        <button id=menu aria-haspopup=menu onclick="items.hidden = false">View</button>
        <ul id=items role=menu hidden onclick="hidden = true"><li role=menuitem>Wide<li role=menuitem>Narrow</ul>
        <table><tr><td><input type=checkbox name=row value=ann><td>Ann
        <tr><td><input type=checkbox name=row><td>Bo</table>
        <label>Action <select><option><option>Export<option>Delete selected</select></label>
        <p>Team <span id=box role=combobox aria-label=Team onclick="drop.hidden = false; query.focus()">-</span>
        <div id=drop hidden><input id=query type=search aria-label=Team oninput="teams.hidden = false">
        <ul id=teams role=listbox hidden onclick="box.textContent = event.target.textContent; drop.hidden = true">
        <li role=option>Legal</ul></div>
        <button id=go onclick="sure.hidden = false">Save</button><ul id=sure hidden onclick="hidden = true"><li>Back
        <li onclick="effect({team: box.textContent, open: !drop.hidden})">Save</ul>"""
    site.page("list", html)

    async def act(hands):
        for selector in ("#menu", "li = Wide", "[value=ann]"):
            await hands.click(selector)
        await choose(hands, "select", "E")
        await hands.fill("#box", "Legal")
        for selector in ("li = Legal", "#go", "li = Save"):
            await hands.click(selector)

    recipe = await shown("list", act)
    assert [param.default for param in recipe.params] == ["Legal"]
    assert await stored(recipe, {recipe.params[0].name: ""}) == {"team": "-", "open": False}


async def test_links_in_a_combo_box_are_options_and_an_empty_field_opens_no_suggestions(site, shown, stored):
    html = """<script src=/site.js></script><style>a { display: block }</style>
        <div role=combobox id=box onclick="menu.hidden = false">Labels<div id=menu hidden>
        <a class=item onclick="picked = 'bug'">bug</a><a class=item onclick="picked = 'idea'">idea</a></div></div>
        <input role=combobox aria-label=Owner id=owner onclick="people.hidden = false">
        <ul id=people role=listbox hidden onclick="hidden = true"><li role=option>Ann Lee</ul>
        <button id=go onclick="effect({picked, owner: owner.value, open: !people.hidden})">Save</button>"""
    site.page("labels", html)

    async def act(hands):
        await hands.click("#box")
        await hands.click("a = bug")
        await hands.fill("#owner", "Ann Lee")
        await hands.click("li = Ann Lee")
        await hands.click("#go")

    recipe = await shown("labels", act)
    assert await stored(recipe, {"labels": "idea", "owner": ""}) == {"picked": "idea", "owner": "", "open": False}


PEOPLE = """<div role=listbox onclick="picked = event.target.closest('[role=option]').textContent">
<div role=option style="display: flex"><span style="font-weight: bold">Ann</span><span>abel</span></div>
<div role=option><span style="color: red">Bo</span> Lee</div>
<div role=option aria-disabled=true>Cy</div><div role=option>Cy<div>Sales</div></div>
<div role=option>Di <small><span>Sales</span></small></div><div role=option>Ed <span>5,00 €</span></div></div>
<button onclick="fetch('/effect', {method: 'POST', body: JSON.stringify({picked})})">Save</button>"""


async def test_the_marked_beginning_of_a_name_is_no_option(site, stored, refusal):
    recipe = parse_recipe(f"""
        params: [{{name: who}}]
        steps:
          - {{action: navigate, url: "{site.page("/people", PEOPLE)}"}}
          - {{action: select, selector: "[role=listbox]", value: "{{{{who}}}}"}}
          - {{action: click, label: Save, commit: true}}""")
    for who, picked in (("Di", "Di Sales"), ("Ed", "Ed 5,00 €")):
        assert await stored(recipe, {"who": who}) == {"picked": picked}
    for who in ("Ann", "Bo", "Cy"):
        assert f'"{who}"' in await refusal(recipe, "who", {"who": who})


EDIT_FORM = """<label>Due <input id=due value="30.04.2031"></label>
<label><input type=checkbox id=paid checked disabled> Paid</label>
<button onclick="fetch('/effect', {method: 'POST', body: JSON.stringify({due: due.value})})">Save</button>"""


async def test_an_empty_value_leaves_no_old_day_and_no_old_tick(site, stored, refusal):
    def recipe(step):
        return parse_recipe(f"""
            params: [{{name: given, default: ""}}, {{name: other, type: boolean, default: "true"}}]
            steps:
              - {{action: navigate, url: "{site.page("/edit", EDIT_FORM)}"}}
              - {{{step}, value: "{{{{given}}}}"}}
              - {{action: click, label: Save, commit: true}}""")

    assert await stored(recipe("action: date, target: {role: textbox, name: Due, tag: input}")) == {"due": ""}
    assert "disabled" in await refusal(recipe("action: check, selector: '#paid'"), "given", {"other": "no"})
