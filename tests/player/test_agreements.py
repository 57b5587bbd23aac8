"""A demonstration agrees to one total, one count and one record, wherever and however the page shows them."""

import pytest

from cdp_replay import NeedsPerson, ReplayFailed
from cdp_replay.demo.person import until

START = "<!doctype html><meta charset=utf-8><script src=/site.js></script>"
EXTEND = (
    "<button id=go onclick='effect(1).then(() => (out.textContent = `Extended`))'>Extend</button><p id=out role=status>"
)


def pressing(selector):
    async def act(person):
        await person.click(selector)
        await person.see("Extended")

    return act


@pytest.mark.parametrize("where", ["page", "own frame", "another site's frame"])
async def test_a_total_beside_any_commit_is_agreed_to(site, demonstrate, play, where):
    def show(total):
        site.page("/summary", summary := f"<p>Total: {total}</p>")
        address = site.url("/summary") if where == "own frame" else site.other_url("/summary")
        site.page("/lease", START + (summary if where == "page" else f"<iframe src={address}></iframe>") + EXTEND)

    async def act(person):
        await until(person.page, "document.readyState === 'complete'", "the summary")
        await pressing("#go")(person)

    show("$14.00")
    recipe = await demonstrate("/lease", act)
    await play(recipe)
    show("$89.00")
    with pytest.raises(NeedsPerson, match=r"agreed \$14.00, asked \$89.00"):
        await play(recipe, again=True)
    assert site.effects == [1]


LATER = "setTimeout(() => { sum.textContent = '%s'; sign.remove() }, 1500)"


@pytest.mark.parametrize(
    ("sign", "script"),
    [
        ("<progress></progress>", LATER),
        ("Hetki vielä…", LATER),
        ("", "fetch('/slow?ms=1500').then(() => (sum.textContent = '%s'))"),
    ],
    ids=["spinner", "words", "request"],
)
async def test_a_total_that_is_being_worked_out_is_waited_for(site, demonstrate, play, sign, script):
    def show(sign, script):
        site.page(
            "/lease",
            f"{START}<p>Total: <b id=sum>$14.00</b> <i id=sign>{sign}</i></p>{EXTEND}<script>{script}</script>",
        )

    show("", "")
    recipe = await demonstrate("/lease", pressing("#go"))
    show(sign, script % "$89.00")
    with pytest.raises(NeedsPerson, match=r"asked \$89.00"):
        await play(recipe)
    show(sign, script % "$14.00")
    await play(recipe)
    assert site.effects == [1]


async def test_only_a_sure_sign_that_never_goes_fails_the_step(shop, play):
    recipe = shop.recipe(terms={"Total": "$12.00"}, timeout_ms=1500)
    shop.twist = "total.after(document.createElement('progress'))"
    with pytest.raises(ReplayFailed, match="still working out its total"):
        await play(recipe)
    shop.twist = "total.insertAdjacentHTML('afterend', ' <i>and more…</i>')"
    await play(recipe)
    assert shop.orders == ["Ana"]


async def test_a_confirm_must_name_the_typed_amount_and_the_demonstrated_count(site, play):
    def show(factor, count):
        question = f"`Send $${{(sum.value * {factor}).toFixed(2)}} to {count} people?`"
        site.page(
            "/gift",
            f"{START}<input id=sum aria-label=Sum>" + EXTEND.replace("effect", f"confirm({question}) && effect"),
        )

    recipe = """
        params: [{name: sum}]
        steps:
        - {action: navigate, url: "%s"}
        - {action: type, selector: "#sum", value: "{{sum}}"}
        - action: click
          selector: "#go"
          dialogs: [{type: confirm, message: "Send * to 3 people?", numbers: ["{{sum}}"]}]
    """.replace("%s", site.url("/gift"))
    for factor, count in ((10, 3), (1, 300)):
        show(factor, count)
        with pytest.raises(NeedsPerson, match="asked a question"):
            await play(recipe, {"sum": "35.5"})
    show(1, 3)
    await play(recipe, {"sum": "35.5"})
    assert site.effects == [1]


async def test_a_search_that_opens_another_record_stops_the_run(site, demonstrate, play):
    site.page("/find", "<h1>Leases</h1><form action=/lease><input id=q name=q aria-label=Lease><button>Find</button>")
    nearest = {"L-29": "L-21"}
    site.route(
        "/lease", lambda request: f"{START}<h1>Lease {nearest.get(request.query['q'], request.query['q'])}</h1>{EXTEND}"
    )

    async def act(person):
        await person.type("#q", "L-14")
        await person.click("button")
        await pressing("#go")(person)

    recipe = await demonstrate("/find", act)
    await play(recipe, {"lease": "L-21"})
    with pytest.raises(ReplayFailed, match='heading of its page does not have "L-29"'):
        await play(recipe, {"lease": "L-29"}, step_timeout=2)
    assert site.effects == [1]


@pytest.mark.parametrize(("then", "destructive"), [("row.remove()", True), ("row.outerHTML += ``", False)])
async def test_an_unknown_icon_whose_row_goes_is_destructive(site, demonstrate, then, destructive):
    press = f"effect(1).then(() => {{ {then}; out.textContent = `Extended` }})"
    icon = f"<button onclick='{press}'><svg width=9 height=9></svg></button>"
    site.page("/list", f"{START}<ul><li id=row>Oak lane {icon}<li>Elm road {icon}</ul><p id=out role=status>")
    recipe = await demonstrate("/list", pressing("#row button"))
    assert (recipe.steps[-1].commit, recipe.steps[-1].destructive) == (True, destructive)


async def test_a_count_on_a_page_that_asks_is_agreed_to(site, demonstrate, play):
    def show(count, inbox):
        question = f"<h2>Are you sure?</h2><div>This ends <b>{count}</b> leases.</div>"
        site.page(
            "/ask", f"{START}<nav>{inbox} messages</nav><section>{question}{EXTEND.replace('>Extend<', '>Delete<')}"
        )

    show(3, inbox=5)
    recipe = await demonstrate("/ask", pressing("#go"))
    show(3, inbox=9)
    await play(recipe, yes=True)
    show(4812, inbox=3)
    with pytest.raises(NeedsPerson, match="agreed 3 leases, asked 4812 leases"):
        await play(recipe, yes=True, again=True)
    assert site.effects == [1]


@pytest.mark.parametrize("total", ["<b>Total</b><b>$89.00</b>", "Total: <img alt='$89.00'>"])
async def test_a_total_in_the_middle_of_a_long_list_is_read(site, play, total):
    items = "<li>Item</li>" * 200
    site.page("/lease", f"{START}<ul>{items}<li>{total}</li>{items}</ul>{EXTEND}")
    step = "{action: click, selector: '#go', commit: true, terms: {Total: $14.00}}"
    with pytest.raises(NeedsPerson, match=r"asked \$89.00"):
        await play(f"steps: [{{action: navigate, url: '{site.url('/lease')}'}}, {step}]")
