"""The page is as it was and its data are not. As in `test_changed_pages`, `!` marks the right element, if any."""

# ruff: noqa: E501  A page on one line is easier to compare with its changed form.

import pytest

from cdp_replay import matching
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.matching import counterparts, pagers
from cdp_replay.matching.wanted import wanted_by
from cdp_replay.page import paging, scripts
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.parts import Target
from tests.matching.test_changed_pages import assert_answer, failures, find, fingerprint, show, table


@pytest.fixture
async def page(browser):
    async with browser.tabs(scripts=scripts.REPLAY) as tabs:
        yield await tabs.open()


def each(markup, *items, around="<ul>{}</ul>"):
    """An item is its fields between bars, and `{m}` is where the mark goes."""
    parts = (markup.format(*item.rstrip("!").split("|"), m="!" * item.endswith("!")) for item in items)
    return around.format("".join(parts))


def rows(markup, *items):
    return each(f"<tr>{markup}", *items, around="<table>{}</table>")


ISSUE = "<li><a href=/issues/{0}{m}>{1}</a> <span>#{0}</span> <span>opened by Kim</span>"
FOLDED = "<div><details><summary{m}>{0}</summary>More</details></div>"
PERSON = "<td><a href=/people/{0}{m}>{1}</a><td>{2}"
EDIT = "<td>{0}<td>{1}<td><a href=/index.php{m}>Edit</a>"
LABELLED = "<td>{0}<td>{1}<td><button aria-label='{2} {0}'{m}>…</button>"
ACTION = "<td>{1}<td><a href=/users/{0}/{2}{m}>{2}</a>"
MANAGED = "<td><a href=/people/{0}{m}>{0}</a><td><a href=/teams/{1}>{1}</a>"
STRIPED = "<td>{0}<td><a class={1} href=/tickets/{2}{m}>View</a>"
SCRIPTED = "<td>{0}<td>{1}<td><a href=/projects/12/people{m}>Edit</a>"
STAFF = "<td>{0}<td>{1}<td>{2}<td><button{m}>Delete</button>"

# name: (stakes, searched then, searched now, the recorded page, the page now)
SEARCHES = {
    "a word of a title": ("plain", "Wifi", "Badge", each(ISSUE, "2|Wifi drops in the annex!"), each(ISSUE, "3|Badge reader is slow!")),
    "in lower case": ("plain", "wifi", "badge", each(ISSUE, "2|Slow Wifi here!"), each(ISSUE, "2|Slow Wifi here", "3|Badge reader!")),
    "two hits": ("plain", "Wifi", "Badge", each(ISSUE, "2|Wifi drops!"), each(ISSUE, "3|Badge reader", "4|Badge printer")),
    "two links to one address": ("plain", "Wifi", "Badge", each(ISSUE, "2|Wifi drops!"), each(ISSUE, "3|Badge reader!", "3|Badge reader")),
    "only a longer word": ("plain", "Wifi", "Badge", each(ISSUE, "2|Wifi drops!"), each(ISSUE, "3|Badgers in the yard")),
    "the old results still show": ("plain", "print", "Badge", each(ISSUE, "2|Printer jams!"), each(ISSUE, "2|Printer jams")),
    "a word cut short": ("plain", "print", "Badge", each(ISSUE, "2|Printer jams!"), each(ISSUE, "2|Printer jams", "3|Badge reader!")),
    "cut short again": ("plain", "print", "Proj", each(ISSUE, "2|Printer jams!"), each(ISSUE, "2|Printer jams", "3|Projector is dim!")),
    "two words begin so": ("plain", "print", "Proj", each(ISSUE, "2|Printer jams!"), each(ISSUE, "3|Projector is dim", "4|Project plan")),
    "a whole word comes first": ("plain", "print", "Badge", each(ISSUE, "2|Printer jams!"), each(ISSUE, "3|Badgers", "4|Badge reader!")),
    "a whole name is not cut short": ("plain", "Berg", "Dan Lee", each(ISSUE, "2|Ann Bergman!"), each(ISSUE, "3|Dan Leeson")),
    "a number is not cut short": ("plain", "print", "C107", each(ISSUE, "2|Printer jams!"), each(ISSUE, "3|C1071 is down")),
    "nothing is deleted by its first letters": ("destructive", "print", "Proj", table("Printer|Kim!"), table("Projector|Lou")),
    "a link in another column": ("plain", "Ann", "Bob", rows(MANAGED, "Ann Lee|Cyd Ek!"), rows(MANAGED, "Dan Ray|Bob Lee")),
    "a column before its own": ("plain", "Ann", "Bob", rows(PERSON, "1|Ann Lee|Oslo!"), rows(f"<td>new{PERSON}", "2|Bob Ek|Rome!")),
    "a link in two columns": ("plain", "Ann", "Bob", rows(MANAGED, "Ann|Cyd!"), rows(MANAGED, "Dan|Bob", "Bob|Cyd!")),
    "another column beside an empty one": ("destructive", "Ann", "Bob", rows(STAFF, "Ann|Oslo|Cyd!"), rows(STAFF, "Dan||Bob")),
    "its column beside an empty one": ("destructive", "Cyd", "Bob", rows(STAFF, "Ann|Oslo|Cyd Ek!"), rows(STAFF, "Dan||Bob Ek!")),
    "a class for its status": ("plain", "wifi", "badge", rows(STRIPED, "Wifi drops|fresh|1!"), rows(STRIPED, "Badge reader|solved|2!")),
    "two hits of two classes": ("plain", "wifi", "badge", rows(STRIPED, "Wifi drops|fresh|1!"), rows(STRIPED, "Badge reader|solved|2", "Badge lost|fresh|3")),
    "one numbered address for every row": ("plain", "oslo", "porto", rows(SCRIPTED, "Ann|Oslo East!"), rows(SCRIPTED, "Bo|Porto Bay", "Cy|Porto West")),
    "a word of a compound": ("plain", "tax", "rent", each(ISSUE, "2|tax-returns!"), each(ISSUE, "3|rental-cars", "4|office-rent-q3!")),
    "a compound, unlike then": ("plain", "Ann Lee", "Dan Lee", each(ISSUE, "2|Call Ann Lee back!"), each(ISSUE, "3|Call Dan Lee-Ray")),
    "an offer is no hit": ("plain", "Wifi", "Badge", each(ISSUE, "2|Wifi drops!"), each(ISSUE, '0|Create "Badge"')),
    "the same text means the same record": ("plain", "Wifi", "Wifi", each(ISSUE, "2|Wifi drops!", "5|Wifi is slow"), each(ISSUE, "5|Wifi is slow")),
    "drawn before the typing": ("plain", "Ann Lee", "Bo Ek", each(FOLDED, "Ann Lee: Toner!"), each(FOLDED, "Bo Ek Dahl: Taxi", "Bo Ek: Lunch!")),
    "a longer name is someone else": ("plain", "Ann Lee", "Bo Ek", each(FOLDED, "Ann Lee: Toner!"), each(FOLDED, "Bo Ek Dahl: Taxi")),
    "found by another column": ("plain", "ann@x.io", "bo@x.io", rows(PERSON, "1|Ann Lee|ann@x.io!"), rows(PERSON, "7|Jo Bo|jo.bo@x.io", "8|Bo Ek|bo@x.io!")),
    "a number after a prefix": ("plain", "1042", "2077", rows(EDIT, "INV-1042 Alder|Open!"), rows(EDIT, "INV-12077 Elm|Open", "INV-2077 Tern|Open!")),
    "a control in the row": ("destructive", "wifi", "badge", table("Wifi drops|Kim!"), table("Badge reader|Lou!", "Door|Kim")),
    "a reworded control": ("plain", "Anna", "Boris", table("Anna!", "Boris", control="<button{}>Save</button>"), table("Anna", "Boris!", control="<button{}>Save changes</button>")),
    "held in another column": ("destructive", "wifi", "badge", table("Wifi drops|Kim!"), table("Door|Badge team")),
    "one address for every row": ("plain", "Oslo", "Porto", rows(EDIT, "Ann|Oslo!"), rows(EDIT, "Bo|Porto", "Cy|Porto")),
    "a name that quotes the row": ("commit", "oslo", "porto", rows(LABELLED, "Ann Lee|Oslo|Lock!"), rows(LABELLED, "Bo Ek|Porto|Lock!")),
    "another verb in its place": ("commit", "oslo", "porto", rows(LABELLED, "Ann Lee|Oslo|Lock!"), rows(LABELLED, "Bo Ek|Porto|Unlock")),
    "another action in its place": ("plain", "Ann", "Cyd", rows(ACTION, "1|Ann Lee|edit!"), rows(ACTION, "2|Cyd Ek|restore")),
}  # fmt: skip


def compiled(searched, *targets, field=None):
    """The recipe of a search, and then a click on each target. All of them were drawn before the typing."""
    field = field or Target(role="searchbox", name="Search", tag="input")
    events = [
        ev.Visit(id="v", at=1, to="https://desk.example/"),
        ev.Text(id="t", at=2, target=field, control="field", typed=searched, after=searched),
        ev.Changed(id="c", at=2.1, structural=True),
        *(ev.Clicked(id=f"k{n}", at=3 + n, target=target) for n, target in enumerate(targets)),
    ]
    return compile_events(events).recipe


async def check_search(page, site, name):
    stakes, old, new, before, after = SEARCHES[name]
    recorded = await show(page, site, before)
    recipe = compiled(old, await fingerprint(page, recorded))
    step, shown = recipe.steps[-1], {recipe.params[0].name: old}
    assert_answer(await find(page, step, stakes, shown, shown), recorded, step)
    right = await show(page, site, after)
    assert_answer(await find(page, step, stakes, dict.fromkeys(shown, new), shown), right, step)


async def test_the_result_that_holds_the_searched_text_is_found_or_refused(page, site):
    assert await failures(check_search, page, site, SEARCHES) == {}


@pytest.mark.parametrize(
    "target",
    [
        Target(role="button", name="Search contracts", tag="button", path="form/button"),
        Target(role="tab", name="All contracts", tag="button", path="div/button"),
        Target(role="button", name="OK", record=("Export 3 contracts?",), within=("dialog",), path="dialog/button"),
    ],
)
def test_a_control_that_only_mentions_the_searched_text_is_no_result(target):
    assert compiled("contracts", target).steps[-1].target.holds == ()


def test_a_field_that_changed_nothing_has_no_results():
    events = [
        ev.Visit(id="v", at=1, to="https://desk.example/"),
        ev.Text(id="t", at=2, target=Target(role="textbox", name="Title"), control="field", typed="News", after="News"),
        ev.Clicked(id="k", at=3, target=Target(role="link", name="Company News", tag="a", path="ul/li/a")),
    ]
    assert compile_events(events).recipe.steps[-1].target.holds == ()


def test_a_result_follows_a_parameter_that_has_lost_its_default():
    old = {"role": "link", "name": "Wifi drops", "tag": "a", "path": "ul/li/a"}
    recipe = compiled("wifi", Target(**old))
    now = [{"ref": 1, "target": old | {"name": "Badge reader"}, "isBuiltAlike": True}]
    assert matching.match(recipe.steps[-1], now, {recipe.params[0].name: "badge"}).ref == 1


def test_a_later_question_must_quote_the_record_that_was_found():
    row = Target(role="link", name="Delete", record=("3", "Wifi drops", "Oslo"), path="tr/td/a")
    question = Target(role="button", name="OK", record=("Delete Wifi drops (id 3)?",), within=("dialog",))
    depot = Target(role="button", name="Pick", record=("Oslo",), path="tr/td/button")
    recipe = compiled("wifi", row, question, depot)
    found = Target(role="link", name="Delete", record=("8", "Badge reader", "Leeds"))
    name = recipe.params[0].name
    pairs = counterparts.counterparts_of(recipe.steps[2].target, found, {name: "badge"}, {name: "wifi"})
    meant = [counterparts.for_this_record(step.target, pairs).record for step in recipe.steps[3:]]
    assert meant == [("Delete Badge reader (id 8)?",), ("Oslo",)]


TABLES = "<th><a href='/sql?table={0}'{m}>{0}</a><td>{1}<td>InnoDB<td>{2}"
FOLDERS = "<td><a href=#{m}>{0}</a><td>{1}"
PILL = "<a href=#{m}>{0} <b style='background:#555'>{1}</b></a> "
PILL_FIRST = "<li><a href=#{m}><span style='float:right'>{1}</span>{0}</a>"
PICKER = (
    "<div><span>{0}</span> <span role=combobox tabindex=0 aria-labelledby=v{0}{m}><span id=v{0}>{1}</span></span></div>"
)
STAND_IN = "<div><b>Team</b><div><select hidden><option>{0}</select><div class=chosen><a class=single!><span>{0}</span></a></div></div></div>"
MENU = "<p>Sort</p><div><button aria-haspopup=true!>{0}</button><ul hidden><li role=menuitem>Newest<li role=menuitem>Oldest</ul></div>"
CHIPS = "<b>To</b><div><span class=chip{1}>{0}</span><input role=combobox></div>"
FIELD = "<div>Units</div><div><input placeholder='{}'{}></div>"
QUESTION = (
    "<td>"
    + "Has the insured person, in the twelve months before the day of this claim, " * 3
    + "{0}<td><label><input type=radio>Yes</label><label><input type=radio{m}>No</label>"
)

# name: (stakes, the recorded page, the page now)
CHANGES = {
    "a count and a size beside a link": ("plain", rows(TABLES, "orders|5|16 KiB!", "users|0|16 KiB"), rows(TABLES, "orders|1204|1.5 MiB!", "users|5|16 KiB")),
    "a count beside a name": ("plain", rows(FOLDERS, "Drafts|3!", "Sent|9"), rows(FOLDERS, "Drafts|9!", "Sent|3")),
    "a number that told namesakes apart": ("plain", rows(FOLDERS, "Alder|12!", "Alder|15"), rows(FOLDERS, "Alder|15")),
    "a reference beside a name": ("plain", rows(FOLDERS, "Alder|2041!", "Tern|2052"), rows(FOLDERS, "Alder|2047", "Tern|2052")),
    "a number beside an action": ("plain", rows(EDIT, "5|Alder!", "6|Tern"), rows(EDIT, "7|Alder", "6|Tern")),
    "a count beside a commit": ("commit", rows(TABLES, "orders|5|x!"), rows(TABLES, "orders|8|x")),
    "a badge with no class": ("plain", each(PILL, "Waiting|14", "Escalated|7!", around="{}"), each(PILL, "Waiting|7", "Escalated|1.2k!", around="{}")),
    "a badge before the words": ("plain", each(PILL_FIRST, "Waiting|14", "Escalated|7!"), each(PILL_FIRST, "Waiting|7", "Escalated|26!")),
    "days are no counts": ("plain", each(PILL, "Mon|15!", "Tue|16", "Wed|17", around="{}"), each(PILL, "Mon|22", "Tue|23", "Wed|24", around="{}")),
    "emphasis is no badge": ("plain", "<a href=#!>Sprint <b>12</b></a>", "<a href=#>Sprint <b>13</b></a>"),
    "a picker shows another choice": ("plain", each(PICKER, "From|Oslo!", "To|Rome", around="{}"), each(PICKER, "From|Bonn!", "To|Oslo", around="{}")),
    "the picker is gone": ("plain", each(PICKER, "Team|Legal!", around="{}"), each(PICKER, "Owner|Legal", around="{}")),
    "a stand-in for a select": ("plain", STAND_IN.format("Legal"), STAND_IN.format("Payroll")),
    "one of several chosen": ("plain", CHIPS.format("Ann", "!"), CHIPS.format("Bob", "")),
    "a menu button shows its choice": ("plain", MENU.format("Newest"), MENU.format("Oldest")),
    "figures in a placeholder": ("plain", FIELD.format("1 to 820", "!"), FIELD.format("5 to 1,655", "!")),
    "another example": ("plain", FIELD.format("e.g. lamps", "!"), FIELD.format("e.g. desks", "!")),
    "another unit": ("plain", FIELD.format("Up to 820 kg", "!"), FIELD.format("Up to 655 lb", "")),
    "a numbered field": ("plain", FIELD.format("Guest 1", "!"), FIELD.format("Guest 2", "")),
    "questions that begin alike": ("plain", rows(QUESTION, "drawn a pension?!", "worked abroad?"), rows(QUESTION, "worked abroad?", "drawn a pension?!")),
}  # fmt: skip


async def check_change(page, site, name):
    stakes, before, after = CHANGES[name]
    step = Step(action="click", target=await fingerprint(page, await show(page, site, before)))
    right = await show(page, site, after)
    assert_answer(await find(page, step, stakes), right, step)


async def test_what_changes_by_itself_is_not_identity(page, site):
    assert await failures(check_change, page, site, CHANGES) == {}


def test_a_name_that_was_recorded_with_a_bare_count_still_fits_its_badge():
    old = {"role": "link", "name": "Issues 4", "tag": "a", "path": "nav/a"}
    now = [{"ref": 1, "target": old | {"name": "Issues (4)"}}]
    assert matching.match(Step(action="click", target=Target(**old)), now, {}).ref == 1


# name: (what follows the list, the name of the control that shows more of it)
PAGERS = {
    "rel": ("<a rel=next href=?p=2>Onwards</a>", "Onwards"),
    "arrows": ("<ul class=pagination><li><a href=#>«</a><li><a href=#>›</a><li><a href=#>»</a></ul>", "›"),
    "numbers alone": ("<div class=pager><a href=#>1</a> <b>2</b> <a href=#>3</a> <a href=#>4</a></div>", "3"),
    "a range": ("<div><span>1–10 of 48</span> <button>Next</button></div>", "Next"),
    "an icon": ("<div><button aria-label='Nächste Seite'>.</button></div>", "Nächste Seite"),
    "more": ("<button>Load 20 more</button>", "Load 20 more"),
    "the last page": ("<nav aria-label=Pagination><button disabled>Next</button></nav>", None),
    "a form's next": ("<form method=post><button>Back</button> <button>Next</button></form>", None),
    "a wizard": ("<ul class='pager wizard'><li><a href=#>Next</a></ul>", None),
    "steps": ("<div><span>Step 2 of 4</span> <button>Next</button></div>", None),
}


async def check_pager(page, site, name):
    markup, right = PAGERS[name]
    target = await fingerprint(page, await show(page, site, table("Ann!", "Bob") + markup))
    control = pagers.way_on(await paging.controls(page.main, to_plain(target)), target, may_leave_page=True)
    assert (control and control["name"]) == right


WAYS_BACK = {
    "rel": ("<a rel=prev href=?p=1>Earlier</a> <a rel=next href=?p=3>Onwards</a>", "Earlier"),
    "arrows": (PAGERS["arrows"][0], "«"),
    "numbers alone": (PAGERS["numbers alone"][0], "1"),
    "a range": ("<div><span>11–20 of 48</span> <button>Previous</button> <button>Next</button></div>", "Previous"),
    "more": (PAGERS["more"][0], None),
    "a wizard": ("<div><span>Step 2 of 4</span> <button>Previous</button></div>", None),
}


async def check_way_back(page, site, name):
    markup, right = WAYS_BACK[name]
    target = await fingerprint(page, await show(page, site, table("Ann!", "Bob") + markup))
    controls = await paging.controls(page.main, to_plain(target))
    control = pagers.way_on(controls, target, pagers.BACK, may_leave_page=True)
    assert (control and control["name"]) == right


async def test_the_control_for_the_page_before_is_known(page, site):
    assert await failures(check_way_back, page, site, WAYS_BACK) == {}


async def test_a_questionnaire_is_not_sent_on_in_search_of_a_question(page, site):
    questions = rows("<td>{0}<td><input aria-label=Answer{m}>", "Height!", "Weight")
    form = f"<form method=post>{questions}<p>Page 1 of 3 <button>Next</button></form>"
    target = await fingerprint(page, await show(page, site, form))
    controls = await paging.controls(page.main, to_plain(target))
    assert controls and pagers.way_on(controls, target, may_leave_page=True) is None


async def test_only_a_control_that_shows_more_of_the_list_is_taken(page, site):
    assert await failures(check_pager, page, site, PAGERS) == {}


@pytest.mark.parametrize(
    ("first", "now", "heading", "is_same"),
    [
        ("/orders?q=a", "/orders?q=a&page=2", "Orders – page 2 of 9", True),
        ("/orders/page/2", "/orders/page/3", "Orders", True),
        ("/orders", "/orders/2", "Orders", True),
        ("/orders/12", "/orders/13", "Orders", False),
        ("/order?id=12", "/order?id=13", "Orders", False),
        ("/orders", "/orders", "Returns", False),
    ],
)
def test_a_next_record_is_no_next_page(first, now, heading, is_same):
    assert pagers.is_same_list(f"https://a.example{first}", f"https://a.example{now}", "Orders", heading) is is_same


@pytest.mark.parametrize(("shown", "goes_on"), [(["Bob", "Open"], True), (["Ann", "Closed"], False)])
def test_a_row_that_is_here_with_another_status_is_not_sought_elsewhere(shown, goes_on):
    old = Target(role="button", name="Delete", record=("Ann", "Open"), path="tr/td/button")
    here = [{"ref": 1, "target": to_plain(old) | {"record": shown}}]
    assert pagers.may_be_further_on(wanted_by(Step(action="click", target=old), {}), here) is goes_on
