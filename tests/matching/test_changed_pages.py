"""An element is described on one page and looked for on another, in a real browser.

`data-t` marks the recorded element, and on the changed page the right one. Where none is marked, a refusal is right.
"""

# ruff: noqa: E501  A page on one line is easier to compare with its changed form.

import pytest
from attrs import evolve

from cdp_replay import matching
from cdp_replay.matching.words import names_by_number
from cdp_replay.page import scripts
from cdp_replay.page.fields import select
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.templates import generalize


def marking(html):
    """`<button!>` is short for `<button data-t>`."""
    return html.replace("!>", " data-t>")


def table(*rows, control="<button{}>Delete</button>", head=""):
    """Rows as `Bob|Support`; one that ends in `!` is the marked one."""
    cells = [
        f"<tr><td>{row.rstrip('!').replace('|', '<td>')}<td>{control.format('!' * row.endswith('!'))}" for row in rows
    ]
    return f"<table>{head}<tbody>{''.join(cells)}</table>"


def cards(*titles, tag="div", attributes=""):
    body = (
        "<{0} {1}><div><h2>{2}</h2><div>Sent to your main address</div></div><div><button{3}>Stop</button></div></{0}>"
    )
    return "".join(body.format(tag, attributes, title.rstrip("!"), "!" * title.endswith("!")) for title in titles)


def fields(*labels, label="<label for=f{0}>{1}</label>"):
    line = "<div>" + label + " <input id=f{0} name=f{0}{2}></div>"
    return "".join(line.format(n, text.rstrip("!"), "!" * text.endswith("!")) for n, text in enumerate(labels))


def choices(*legends):
    group = "<fieldset><legend>{0}</legend><label><input type=radio>Yes</label><label><input type=radio{1}>No</label></fieldset>"
    return "".join(group.format(legend.rstrip("!"), "!" * legend.endswith("!")) for legend in legends)


def options(*names):
    items = [f"<li role=option{'!' * name.endswith('!')}>{name.rstrip('!')}</li>" for name in names]
    return f"<ul role=listbox>{''.join(items)}</ul>"


def month(caption, first, wanted):
    days = [f"<td><a href=#{'!' * (day == wanted)}>{day}</a>" for day in range(first, first + 14)]
    return f"<table><caption>{caption}</caption><tr>{''.join(days[:7])}<tr>{''.join(days[7:])}</table>"


ICON = "<button class=btn{1}><i class='icon icon-{0}'></i></button>"
MOMENT = "<div class=part><label>{}</label><input><span><a href=#>Today</a> <a href=#{}><img width=9 height=9></a></span><span><a href=#>Now</a> <a href=#><img width=9 height=9></a></span></div>"
SEEN = "<thead><tr><th>Name<th>Last seen<th></thead>"
BOXES = "<fieldset><legend>Code</legend>{}</fieldset>"

# name: (stakes, the recorded page, the changed page)
CASES = {
    "ids and classes rolled": (
        "commit",
        "<form class=c1a><button id=r2 class=c-d41!>Open shop</button><button id=r3>Import</button></form>",
        "<main><form><div><button id=r9!><b>Open shop</b></button></div><button id=r2 class=c-d41>Import</button></form></main>",
    ),
    "destructive button moved and restyled": (
        "destructive",
        "<p>Careful</p><div class=a><button id=x1 class=danger!>Delete shop</button></div>",
        "<p style='height:500px'>Other words</p><section><button class=red!>Delete shop</button></section>",
    ),
    "button became a link": (
        "commit",
        "<button!>Follow</button><button>Mute</button>",
        "<button>Mute</button><a href=#!>Follow</a>",
    ),
    "reworded and moved": (
        "commit",
        "<label>Note <input></label><footer><button!>Save</button><button>Reset</button></footer>",
        "<header><h1>Mail</h1><button!>Save changes</button></header><label>Note <input></label><footer><button>Reset</button></footer>",
    ),
    "synonym": (
        "plain",
        "<button!>Log in</button><button>Help</button>",
        "<button>Help</button><button!>Sign in</button>",
    ),
    "repurposed": ("commit", "<button id=main!>Save draft</button>", "<button id=main>Delete account</button>"),
    "repurposed with a word in common": (
        "commit",
        "<button id=main!>Save draft</button>",
        "<button id=main>Delete draft</button>",
    ),
    "does more than it did": ("commit", "<button!>Save</button>", "<button>Save and publish</button>"),
    "opposite": ("plain", "<button!>Follow topic</button>", "<button>Unfollow topic</button>"),
    "only a heading is left": ("plain", "<button!>Export</button>", "<h1>Export</h1>"),
    "count changed": (
        "plain",
        "<a href=#!>Inbox (3)</a> <a href=#>Drafts (1)</a>",
        "<a href=#>Drafts (3)</a> <a href=#!>Inbox (7)</a>",
    ),
    "badge changed": (
        "plain",
        "<button!>Alerts <span class=badge>3</span></button>",
        "<button!>Alerts <span class=badge>12</span></button>",
    ),
    "another number": ("plain", "<a href=#!>Invoice 1440</a>", "<a href=#>Invoice 1441</a>"),
    "more would be deleted": ("destructive", "<button!>Delete 3 items</button>", "<button>Delete 30 items</button>"),
    "a longer option": ("plain", options("Rome!", "Oslo"), options("Rome Airport", "Oslo")),
    "a longer name in a list": (
        "plain",
        "<ul><li><a href=#!>tom</a><li><a href=#>ann</a></ul>",
        "<ul><li><a href=#>tom.lee</a></ul>",
    ),
    "fields reordered": ("plain", fields("First name!", "Last name"), fields("Last name", "First name!")),
    "field gone": ("plain", fields("First name!", "Last name"), fields("Last name")),
    "field relabelled": ("plain", fields("Email!", "City"), fields("City", "Work email!")),
    "unnamed fields reordered": (
        "plain",
        fields("Street!", "Town", label="<span>{1}</span>"),
        fields("Town", "Street!", label="<span>{1}</span>"),
    ),
    "unnamed field gone": (
        "plain",
        fields("Street!", "Town", label="<span>{1}</span>"),
        fields("Town", label="<span>{1}</span>"),
    ),
    "radio groups swapped": ("plain", choices("Insure!", "Sign"), choices("Sign", "Insure!")),
    "radio group gone": ("plain", choices("Insure!", "Sign"), choices("Sign")),
    "rows sorted": ("destructive", table("Ann|Sales", "Bob|Sales!"), table("Bob|Sales!", "Cy|Sales", "Ann|Sales")),
    "row gone": ("commit", table("A-41|Alder!", "A-52|Tern"), table("A-47|Alder", "A-52|Tern")),
    "the one row is another": ("commit", table("Ann|Sales!"), table("Bob|Sales")),
    "status changed": ("commit", table("Ann|Pending!", "Bob|Pending"), table("Ann|Cancelled", "Bob|Pending")),
    "status added": (
        "commit",
        table("Ann|Sales!", "Bob|Sales"),
        table("Ann <span>Suspended</span>|Sales", "Bob|Sales"),
    ),
    "column added": ("destructive", table("Ann|Sales!", "Bob|Sales"), table("Bob|Oslo|Sales", "Ann|Rome|Sales!")),
    "time passed": (
        "destructive",
        table("Ann|2 minutes ago|3 comments!", "Bob|an hour ago|1 comment"),
        table("Bob|2 minutes ago|3 comments", "Ann|3 days ago|9 comments!"),
    ),
    "last seen moved on": (
        "commit",
        table("Ann|9 May!", "Bob|1 May", head=SEEN),
        table("Ann|12 May!", "Bob|9 May", head=SEEN),
    ),
    "a namesake appeared": ("destructive", table("a.txt", "b.txt!"), table("a.txt", "b.txt", "b.txt")),
    "a namesake appeared, controls first": (
        "commit",
        "<ul><li><button>Go</button> Ann<li><button!>Go</button> Bob</ul>",
        "<ul><li><button>Go</button> Ann<li><button>Go</button> Bob<li><button>Go</button> Bob</ul>",
    ),
    "table became cards": (
        "commit",
        table("Ann|Sales", "Bob|Sales!"),
        "<div><p>Bob</p><p>Sales</p><button!>Delete</button></div><div><p>Ann</p><p>Sales</p><button>Delete</button></div>",
    ),
    "cards swapped": ("destructive", cards("Garden!", "Floods"), cards("Floods", "Garden!")),
    "the last card is the right one": ("destructive", cards("Floods", "Garden!"), cards("Garden!")),
    "the last card is another": ("destructive", cards("Garden!", "Floods"), cards("Floods")),
    "a lone card is another": (
        "commit",
        cards("Garden!", attributes="class=card"),
        cards("Floods", attributes="class=card"),
    ),
    "the card lost its button": (
        "commit",
        cards("Garden!", "Floods"),
        "<div><h2>Garden</h2><p>Stopped</p></div>" + cards("Floods"),
    ),
    "a form is no record": (
        "commit",
        "<div class=card><h2>Hello Ann</h2><p>It is Monday</p><input><button!>Send</button></div>",
        "<div class=card><h2>Hello Bob</h2><p>It is Friday</p><input><button!>Send</button></div>",
    ),
    "flat sections swapped": (
        "commit",
        "<h2>Home</h2><button!>Clear</button><h2>Work</h2><button>Clear</button>",
        "<h2>Work</h2><button>Clear</button><h2>Home</h2><button!>Clear</button>",
    ),
    "flat section gone": (
        "commit",
        "<h2>Home</h2><button!>Clear</button><h2>Work</h2><button>Clear</button>",
        "<h2>Work</h2><button>Clear</button>",
    ),
    "the dialog is not there yet": (
        "commit",
        "<button>Create</button><div role=dialog><h2>Sure?</h2><button!>Create</button></div>",
        "<button>Create</button>",
    ),
    "the dialog asks about another": (
        "destructive",
        "<dialog open><p>Delete Bob?</p><button!>Yes</button></dialog>",
        "<dialog open><p>Delete Ann?</p><button>Yes</button></dialog>",
    ),
    "a dialog has a look-alike": (
        "commit",
        "<button!>Continue</button>",
        "<dialog open>New prices <button>Continue</button></dialog>",
    ),
    "hidden, with a look-alike on show": (
        "plain",
        "<div hidden>Name <button id=one>Next</button></div><div>Address <button id=two!>Next</button></div>",
        "<div>Name <button id=one>Next</button></div><div hidden>Address <button id=two>Next</button></div>",
    ),
    "a hidden copy for phones": (
        "plain",
        "<nav hidden><a href=/a>Shop</a></nav><nav><a href=/a!>Shop</a></nav>",
        "<nav hidden><a href=/a>Shop</a></nav><nav><a href=/a!>Shop</a></nav>",
    ),
    "sign-in wall": (
        "plain",
        "<form><label>Email <input id=email!></label></form>",
        "<form><label>Email <input id=email></label><input type=password></form>",
    ),
    "icons swapped": (
        "commit",
        ICON.format("star", "!") + ICON.format("bin", ""),
        ICON.format("bin", "") + ICON.format("star", "!"),
    ),
    "icon gone": ("plain", ICON.format("star", "!") + ICON.format("bin", ""), ICON.format("bin", "")),
    "twins in the same number": (
        "plain",
        BOXES.format("<input><input!><input>"),
        BOXES.format("<input><input!><input>"),
    ),
    "twins in another number": ("plain", BOXES.format("<input><input!><input>"), BOXES.format("<input><input>")),
    "a day in another week": ("plain", month("March", 1, 9), month("March", 4, 9)),
    "a day in another month": ("plain", month("March", 1, 9), month("April", 1, None)),
    "a styled checkbox": (
        "plain",
        "<label><input type=checkbox hidden!>Wrap</label>",
        "<label><input type=checkbox hidden>Post</label><label><input type=checkbox hidden!>Wrap</label>",
    ),
    "a picker shows another choice": (
        "plain",
        "<button aria-haspopup=listbox!>Size: Small</button>",
        "<button aria-haspopup=listbox!>Size: Large</button>",
    ),
    "an editor holds other text": (
        "plain",
        "<div contenteditable!><p>Hello</p></div>",
        "<div contenteditable!><p>Goodbye</p></div>",
    ),
    "a drop zone holds other cards": (
        "plain",
        "<div class=lane><h3>Doing</h3></div><div class=lane!><h3>Done</h3><p draggable=true>Paint</p></div>",
        "<div class=lane!><h3>Done</h3><p draggable=true>Sand</p></div><div class=lane><h3>Doing</h3></div>",
    ),
    "a chooser was rebuilt": (
        "plain",
        "<div class=row><label>Teams:</label><select multiple></select><a href=# class=add!>Choose</a></div><div class=row><label>Rights:</label><select multiple></select><a href=# class=add>Choose</a></div>",
        "<div class=row><label>Teams:</label><select multiple></select><button class=add!>Choose selected teams</button><button>Choose all teams</button></div><div class=row><label>Rights:</label><select multiple></select><button class=add>Choose selected rights</button></div>",
    ),
    "a row's other links are no record": (
        "plain",
        "<table><tr><th><a href=/g>Teams</a><td><a href=/g/new>Add</a><tr><th><a href=/u!>Users</a><td><a href=/u/new>Add</a></table>",
        "<table><tr><th><a href=/g>Teams</a><td><a href=/g/new>New</a><tr><th><a href=/u!>Users</a><td><a href=/u/new>New</a></table>",
    ),
    "columns swapped": (
        "plain",
        "<table><tr><th>Item<th>Price<th>Count<tr><td>Lamp<td><input!><td><input></table>",
        "<table><tr><th>Item<th>Count<th>Price<tr><td>Lamp<td><input><td><input!></table>",
    ),
    "a longer-named neighbour took its place": (
        "commit",
        "<button!>Save</button><button>Save search</button>",
        "<button>Save search</button>",
    ),
    "a longer name appeared elsewhere": (
        "commit",
        "<p>Note<button!>Send</button>",
        "<p style='height:600px'>Note<p>Help <button>Send feedback</button>",
    ),
    "a word added in place": ("commit", "<button!>Add user</button>", "<button!>Add a new user</button>"),
    "a row moved to another section": (
        "commit",
        f"<h2>Waiting</h2>{table('Ann|Sales!', 'Bob|Sales')}<h2>Put aside</h2>",
        f"<h2>Waiting</h2>{table('Bob|Sales')}<h2>Put aside</h2>{table('Ann|Sales')}",
    ),
    "a section was renamed": (
        "commit",
        f"<h2>Waiting</h2>{table('Ann|Sales!', 'Bob|Sales')}",
        f"<h2>To do</h2>{table('Bob|Sales', 'Ann|Sales!')}",
    ),
    "rows named in their buttons": (
        "destructive",
        "<div><b>Ann</b><button aria-label='Remove Ann'!>x</button></div><div><b>Ann Lee</b><button aria-label='Remove Ann Lee'>x</button></div>",
        "<div><b>Ann Lee</b><button aria-label='Remove Ann Lee'>x</button></div>",
    ),
    "a grid with no rows": (
        "destructive",
        "<div style='display:grid;grid-template-columns:1fr 1fr 1fr'><span>Ann</span><span>Sales</span><button!>Drop</button><span>Bob</span><span>Sales</span><button>Drop</button></div>",
        "<div style='display:grid;grid-template-columns:1fr 1fr 1fr'><span>Bob</span><span>Sales</span><button>Drop</button><span>Ann</span><span>Sales</span><button!>Drop</button></div>",
    ),
    "namesakes with links of their own": (
        "destructive",
        "<table><tr><td><a href=/p/7>Lamp</a><td><button!>Drop</button><tr><td><a href=/p/8>Lamp</a><td><button>Drop</button></table>",
        "<table><tr><td><a href=/p/8>Lamp</a><td><button>Drop</button><tr><td><a href=/p/7>Lamp</a><td><button!>Drop</button></table>",
    ),
    "only the namesake is left": (
        "commit",
        "<table><tr><td><a href=/p/7>Lamp</a><td><button!>Add</button><tr><td><a href=/p/8>Lamp</a><td><button>Add</button></table>",
        "<table><tr><td><a href=/p/8>Lamp</a><td><button>Add</button></table>",
    ),
    "a lone row of divs is another": (
        "destructive",
        "<div class=list><div class=row><span>INV-1</span> <span>Alder</span> <button!>Void</button></div></div>",
        "<div class=list><div class=row><span>INV-2</span> <span>Alder</span> <button>Void</button></div></div>",
    ),
    "the same rows in two tables": (
        "commit",
        f"<h2>Staff</h2>{table('Ann')}<h2>Guests</h2>{table('Ann!')}",
        f"<h2>Guests</h2>{table('Ann!')}<h2>Staff</h2>{table('Ann')}",
    ),
    "a card within deep wrappers": (
        "commit",
        cards("Garden!", "Floods"),
        "".join(f"<section><div><div>{cards(title)}</div></div></section>" for title in ("Floods", "Garden!")),
    ),
    "a label became a placeholder": (
        "plain",
        "<label>Town <input name=a1!></label><label>Street <input name=a2></label>",
        "<input placeholder=Street name=a1><input placeholder=Town name=a2!>",
    ),
    "words became an icon": (
        "commit",
        "<button class=text!>Archive</button><button>Flag</button>",
        "<button aria-label=Flag>f</button><button aria-label=Archive!><i class=box></i></button>",
    ),
    "a link moved across the page": (
        "plain",
        "<nav><a href=/r!>Reports</a></nav>",
        "<p style='height:900px'></p><footer style='text-align:right'><a href=/v2/r!>Reports</a></footer>",
    ),
    "test ids swapped": (
        "commit",
        "<button data-testid=one!>Accept</button><button data-testid=two>Refuse</button>",
        "<button data-testid=one>Refuse</button><button data-testid=two!>Accept</button>",
    ),
    "moved into a shadow root": (
        "commit",
        "<button!>Renew</button>",
        "<x-bar><template shadowrootmode=open><button!>Renew</button></template></x-bar>",
    ),
    "a second button of the same name appeared": (
        "commit",
        "<p>Plan <button!>Save</button>",
        "<p>Offers <button>Save</button><p>Plan <button!>Save</button>",
    ),
    "the other rows are no record": (
        "plain",
        "<div class=results><table><tr><th><a href=/1>ann</a><tr><th><a href=/2!>tom</a></table></div>",
        "<div class=results><table><tr><th><a href=/3>bob</a><tr><th><a href=/2!>tom</a></table></div>",
    ),
    "a list box gained a name": (
        "plain",
        "<div><h2>Free</h2><select multiple id=free></select></div><div><h2>Chosen</h2><select multiple id=chosen!></select></div>",
        "<div><label for=free>Free ones, to pick from</label><select multiple id=free></select></div><div><label for=chosen>Chosen ones, to keep</label><select multiple id=chosen!></select></div>",
    ),
    "icons that only an outer record tells apart": (
        "plain",
        "".join(MOMENT.format(label, mark) for label, mark in (("Start", ""), ("End", "!")))
        + "<a href=#>Today</a>" * 12,
        "".join(MOMENT.format(label, mark) for label, mark in (("End", "!"), ("Start", "")))
        + "<a href=#>Today</a>" * 12,
    ),
    "an option of a list box": (
        "plain",
        "<select size=3 aria-label=Free><option>A team<option!>B team</select><select size=3 aria-label=Chosen></select>",
        "<select size=3 aria-label=Chosen><option>B team</select><select size=3 aria-label=Free><option!>B team</select>",
    ),
    "a field now takes another unit": (
        "plain",
        "<label>Amount (USD) <input id=amount!></label>",
        "<label>Amount (cents) <input id=amount></label>",
    ),
    "a field's group changed sides": (
        "plain",
        "<fieldset><legend>Billing address</legend><label>Street <input id=street!></label></fieldset>",
        "<fieldset><legend>Shipping address</legend><label>Street <input id=street></label></fieldset>",
    ),
    "the text beside a field names another unit": (
        "plain",
        "<span>Weight in kg</span><input id=weight!>",
        "<span>Weight in lb</span><input id=weight>",
    ),
    "the unit after a field is another": (
        "plain",
        "<label for=w>Weight</label> <input id=w!> <span>kg</span>",
        "<label for=w>Weight</label> <input id=w> <span>lb</span>",
    ),
    "the unit moved into the label": (
        "plain",
        "<label for=w>Weight</label> <input id=w!> <span>kg</span>",
        "<label for=w>Weight (kg)</label> <input id=w!>",
    ),
    "a date is written the other way round": (
        "plain",
        "<label>Due <input id=due placeholder=DD/MM/YYYY!></label>",
        "<label>Due <input id=due placeholder=MM/DD/YYYY></label>",
    ),
    "only a namesake with another number is left": (
        "plain",
        "<button!>Hall (12)</button><button>Hall (14)</button>",
        "<button>Hall (14)</button>",
    ),
    "a numbered name among new namesakes": (
        "plain",
        "<a href=/a!>Hall (12)</a>",
        "<a href=/a>Hall (14)</a><p>Other words</p><div><a href=/other/place class=far>Hall (15)</a></div>",
    ),
    "counts of one name in two groups": (
        "plain",
        "<nav aria-label=Work><a href=#!>Inbox (3)</a></nav><nav aria-label=Home><a href=#>Inbox (5)</a></nav>",
        "<nav aria-label=Work><a href=#!>Inbox (5)</a></nav><nav aria-label=Home><a href=#>Inbox (3)</a></nav>",
    ),
    "numbered rows changed places": ("commit", table("Hall (1)!", "Hall (2)"), table("Hall (2)", "Hall (1)!")),
    "only the other numbered row is left": ("commit", table("Hall (1)!", "Hall (2)"), table("Hall (2)")),
    "only the numbered copy is left": ("commit", table("Plan!", "Plan (2)"), table("Plan (2)")),
    "a row among thousands": (
        "destructive",
        table(*(f"Item {n}{'!' * (n == 700)}" for n in range(1500))),
        table(*(f"Item {n}{'!' * (n == 700)}" for n in range(1900, 0, -1))),
    ),
}

# name: (the demonstrated value, the new value, the recorded page, the changed page)
PARAMETER_CASES = {
    "the named row": ("Mia Wu", "Al Ray", table("Mia Wu|Tax!", "Mia Wun|Law"), table("Al Raye|Tax", "Al Ray|Art!")),
    "only a longer name": ("Mia Wu", "Al Ray", table("Mia Wu|Tax!"), table("<mark>Al Ray</mark>e|Tax")),
    "namesakes": ("Mia Wu", "Al Ray", table("Mia Wu|Tax!"), table("Al Ray|Tax", "Al Ray|Art")),
    "the same value again": ("Wu", "Wu", table("Wu|Mia!", "Wu|Li"), table("Wu|Li", "Wu|Mia!")),
    "a quantity names no row": ("2", "3", table("Lamp|2!", "Desk|1"), table("Desk|3")),
    "the named option": ("Rome", "Oslo", options("Rome!", "Rome Airport"), options("Oslo Airport", "Oslo!")),
    "an option with details": (
        "Rome",
        "Oslo",
        options("Rome, Italy!"),
        options("Osloer Str., Berlin", "Oslo, Norway!"),
    ),
    "an amount": ("20.00", "35.5", "<button!>Pay $20.00</button>", "<button!>Pay $35.50</button>"),
    "another amount": ("20.00", "35.00", "<button!>Pay $20.00</button>", "<button>Pay $350.00</button>"),
}


async def show(page, site, html):
    await page.navigate(site.page("/page", f"<!doctype html><meta charset=utf-8>{marking(html)}"))
    await page.tabs.until(lambda: page.main.loaded, 10)
    return await marked(page)


async def marked(page):
    found = await page.main.call("describe.candidates", {"selector": "[data-t]"})
    return found[0]["ref"] if found else None


async def fingerprint(page, ref):
    return target_from_json(await page.main.call("describe.byRef", ref))


async def find(page, step, stakes, values=None, demonstrated=None):
    """As the player does: an exact match at once, and any other answer after a thorough look."""
    for thorough in (False, True):
        candidates = await page.main.call("describe.candidates", matching.query_for(step, values or {}, thorough))
        answer = matching.match(step, candidates, values or {}, stakes, demonstrated)
        if isinstance(answer, matching.Match) and answer.exact:
            break
    return answer


def assert_answer(answer, right, step):
    assert (answer.ref if isinstance(answer, matching.Match) else None) == right, f"{answer}\n{step.target}"


@pytest.fixture
async def page(browser):
    async with browser.tabs(scripts=scripts.BASE) as tabs:
        yield await tabs.open()


async def failures(check, page, site, names):
    """The cases share a tab, since opening one takes longer than a case does."""
    failed = {}
    for name in names:
        try:
            await check(page, site, name)
        except AssertionError as error:
            failed[name] = str(error)
    return failed


@pytest.mark.parametrize("stakes", ["plain", "commit", "destructive"])
async def test_the_element_is_found_or_refused(page, site, stakes):
    assert await failures(check_case, page, site, [name for name in CASES if CASES[name][0] == stakes]) == {}


async def test_a_target_follows_its_parameter(page, site):
    assert await failures(check_parameter_case, page, site, PARAMETER_CASES) == {}


async def check_case(page, site, name):
    stakes, before, after = CASES[name]
    recorded = await show(page, site, before)
    step = Step(action="click", target=await fingerprint(page, recorded))
    unchanged = await page.main.call("describe.candidates", matching.query_for(step, {}, False))
    answer = matching.match(step, unchanged, {}, stakes)
    assert_answer(answer, recorded, step)
    assert answer.exact

    right = await show(page, site, after)
    assert_answer(await find(page, step, stakes), right, step)


async def check_parameter_case(page, site, name):
    old, new, before, after = PARAMETER_CASES[name]
    target = await fingerprint(page, await show(page, site, before))
    shown = {"value": old}
    target = evolve(
        target,
        name=generalize(target.name, shown),
        near=generalize(target.near, shown),
        record=tuple(generalize(cell, shown) for cell in target.record),
    )
    step = Step(action="click", target=target)
    right = await show(page, site, after)
    assert_answer(await find(page, step, "commit", {"value": new}, shown), right, step)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<h1!>Order 17</h1><h2>Thanks</h2>", "<h1!>Order 92</h1><h2>Thanks</h2>"),
        ("<p>Tax: <b>1</b><p>Total: <b!>7</b>", "<p>Total: <b!>9</b><p>Tax: <b>7</b>"),
        (
            "<table><tr><td>Lamp<td!>$5<td>3 left<tr><td>Desk<td>$9<td>1 left</table>",
            "<table><tr><td>Desk<td>$5<td>3 left<tr><td>Lamp<td!>$6<td>8 left</table>",
        ),
    ],
)
async def test_an_extracted_value_does_not_identify_its_element(page, site, before, after):
    step = Step(action="extract", target=await fingerprint(page, await show(page, site, before)))
    right = await show(page, site, after)
    assert_answer(await find(page, step, "plain"), right, step)


async def test_a_refusal_says_why_each_candidate_lost(page, site):
    step = Step(action="click", target=await fingerprint(page, await show(page, site, table("Ann|Open!", "Bob|Open"))))
    await show(page, site, table("Ann|Closed", "Bob|Open"))
    refusal = await find(page, step, "commit")
    assert 'button "Delete" in [Ann | Open]' in refusal.reason
    assert set(refusal.candidates) >= {
        'button "Delete" in [Ann | Closed]: its record does not have "Open"',
        'button "Delete" in [Bob | Open]: its record does not have "Ann"',
    }


async def test_nothing_typed_or_chosen_is_described(page, site):
    html = """<table><tr><td><label>Pin <input value=SECRET></label><td><textarea>SECRET</textarea>
        <td><div contenteditable>SECRET</div><td><select><option>SECRET</select>
        <td><span id=l>Team</span><div role=combobox id=c aria-labelledby='l c'>SECRET</div>
        <td><label><input type=checkbox> Send <input value=SECRET> copies</label>
        <td><a href='/next?pw=SECRET&token=SECRET'>Go on</a></table>"""
    await show(page, site, html)
    everything = await page.main.call("describe.candidates", {"selector": "td > *, input, td, tr"})
    assert len(everything) > 12
    assert "SECRET" not in str(everything)


@pytest.mark.parametrize(
    ("wanted", "offered", "is_found"),
    [
        ("Open (3)", ["Open (7)", "Closed (3)"], True),
        ("Open", ["Any", "Open (7)"], True),
        ("Hall (12)", ["Any", "Hall (14)"], False),
        ("Room (12)", ["Room (14)", "Suite (2)"], False),
    ],
)
async def test_only_a_count_may_change_in_the_text_of_an_option(page, site, wanted, offered, is_found):
    ref = await show(page, site, f"<select!><option>{'<option>'.join(offered)}</select>")
    await page.main.load(scripts.REPLAY)
    asked = [{"text": wanted, "mayCount": not names_by_number(wanted)}]
    assert ((await select(page.main, ref, asked, by="text", apply=False))["code"] == "offered") == is_found


FORM = """<button class=b>Save</button> <button class=b>Close</button> <button id=late hidden>Send</button> <button>Send</button>
    <label>Amount: <input name=sum></label> <input placeholder=Memo> <span style='cursor:pointer'>Travel</span>"""


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ({"selector": "[name=sum]", "hint": "Memo"}, "Amount:"),
        ({"selector": "#gone", "hint": "amount"}, "Amount:"),
        ({"selector": "#gone", "hint": "gone", "label": "Close"}, "Close"),
        ({"selector": ".b", "label": "Close"}, "Close"),
        ({"label": 'Pick the "Travel" category'}, "Travel"),
        ({"selector": ".b", "alternatives": ("#gone", "text=Close")}, "Close"),
        ({"selector": ".b"}, None),
        ({"selector": "#late", "label": "Send"}, None),
        ({"label": "Sav"}, None),
    ],
)
async def test_a_hand_written_step_needs_exactly_one_match(page, site, written, found):
    await show(page, site, FORM)
    answer = await find(page, Step(action="click", **written), "commit")
    assert (answer.target.name or answer.target.text if isinstance(answer, matching.Match) else None) == found


@pytest.mark.parametrize(
    "overlay",
    [
        "We use cookies. <button>Accept all</button> <button!>Reject all</button> <button>Close</button>",
        "Join us <button>Subscribe</button> <a href=#!>No, thanks</a>",
        "News <button aria-label=Close!>x</button> <button>Upgrade</button>",
        "News <span class=modal-close style='padding:9px'!></span>",
        "Storage now costs $19. <button>Accept and charge my card</button>",
        "Storage now costs $19. <button>OK</button> <button>Close account</button> <button>Cancel plan</button>",
        "Invoice 7 awaits your decision. <button>Approve</button> <button>Reject</button>",
        "By closing this notice you agree to the new price. <button>Close</button>",
    ],
)
async def test_an_overlay_is_only_ever_declined_or_closed(page, site, overlay):
    right = await show(page, site, f"<button>Close</button><div id=o style='position:fixed;inset:0'>{overlay}</div>")
    document = await page.main.session.call("DOM.getDocument", {"depth": 0})
    node = await page.main.session.call("DOM.querySelector", {"nodeId": document["root"]["nodeId"], "selector": "#o"})
    blocker = await page.main.session.call("DOM.describeNode", node)
    controls = await page.main.call_on_node(blocker["node"]["backendNodeId"], "describe.overlayControls")
    assert controls
    assert matching.dismiss_choice(controls) == right
