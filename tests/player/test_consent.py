import os
import subprocess
import sys

import pytest
from attrs import evolve

from cdp_replay import NeedsPerson
from cdp_replay.browser import real_input
from cdp_replay.errors import UsageError
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.replay import succeed
from cdp_replay.player.session import Plugin
from cdp_replay.recipe.parts import Condition, Target
from tests.support.hands import eventually

TERMS = {"Total": "$12.00"}


async def test_a_destructive_step_needs_a_yes_or_a_precheck_that_holds(shop, play):
    with pytest.raises(NeedsPerson, match=r"(?s)nobody has said yes.*Total: \$12.00"):
        await play(shop.recipe(destructive=True))
    with pytest.raises(NeedsPerson, match="answer was no"):
        await play(shop.recipe(destructive=True), confirm=lambda question: False)
    with pytest.raises(NeedsPerson, match="precheck does not hold"):
        await play(shop.recipe(destructive=True, precheck=Condition(text="In stock")))
    assert shop.attempts == 0
    await play(shop.recipe(destructive=True, precheck=Condition(text="Seed shop")))
    assert shop.orders == ["Ana"]


async def test_a_yes_covers_only_the_amount_that_was_shown(shop, play, browser):
    shop.twist = "new BroadcastChannel('price').onmessage = () => { total.textContent = '$15.00'; fetch('/raised') }"
    asked = []

    async def confirm(question):
        asked.append(question.amounts)
        if len(asked) == 1:
            async with browser.tabs() as tabs:
                page = await tabs.open(shop.site.url("/orders"))
                await page.main.evaluate("new BroadcastChannel('price').postMessage(0)")
                await shop.site.wait_for_request("/raised")
        return len(asked) == 1

    with pytest.raises(NeedsPerson):
        await play(shop.recipe(destructive=True), confirm=confirm)
    assert (asked, shop.attempts) == ([("Total: $12.00",), ("Total: $15.00",)], 0)


async def test_changed_terms_are_beyond_yes_but_within_a_cap(shop, play):
    shop.twist = "total.textContent = '14,50 USD'"
    recipe = shop.recipe(destructive=True, terms=TERMS)
    with pytest.raises(NeedsPerson, match=r"agreed \$12.00, asked USD 14.50, difference \+USD 2.50"):
        await play(recipe, yes=True)
    with pytest.raises(NeedsPerson, match="allowed at most"):
        await play(recipe, yes=True, max_total=14)
    with pytest.raises(UsageError, match="not an amount"):
        await play(recipe, yes=True, max_total="plenty")
    assert shop.attempts == 0
    await play(recipe, yes=True, max_total="15")
    assert shop.orders == ["Ana"]


async def test_a_cap_binds_a_hand_written_payment_that_is_not_marked(shop, play):
    with pytest.raises(NeedsPerson, match="allowed at most"):
        await play(shop.recipe(commit=None, page="", verify=None), max_total="5")
    assert shop.attempts == 0


async def test_the_signed_in_check_stops_the_wrong_account(shop, play):
    shop.twist = "who.textContent = 'Signed in as anabel'"
    recipe = evolve(shop.recipe(), signed_in=Condition(text="Signed in as {{account}}"))
    for account in ("ben", "ana"):
        with pytest.raises(NeedsPerson, match=f"that {account} is signed in"):
            await play(recipe, account=account)
    await play(recipe, account="anabel")
    assert shop.attempts == 1


async def test_one_accounts_session_never_reaches_another(shop, play):
    shop.twist = "document.cookie ||= `session=${Math.random()}; path=/`"
    await play(shop.recipe())
    await play(shop.recipe(), account="ana", save_state=True)
    await play(shop.recipe(), account="ben")
    await play(shop.recipe(), account="ana", again=True)
    nobody, ana, ben, ana_again = (each.headers["Cookie"] for each in shop.site.requests if each.path == "/order")
    assert len({nobody, ana, ben}) == 3
    assert ana_again == ana


def test_a_profile_serves_one_account(shop):
    for _ in range(2):
        prepare(shop.recipe(), {}, Options(profile="work", account="ana"))
    with pytest.raises(UsageError, match="session of ana"):
        prepare(shop.recipe(), {}, Options(profile="work", account="ben"))


@pytest.mark.parametrize("shown", ["<p>Order status: <b>{}</b></p>", "<dl><dt>Status<dd>{}</dl>"])
async def test_a_status_that_someone_else_changed_stops_a_commit(site, demonstrate, play, shown):
    def show(status):
        approve = "<div><button onclick='effect({})'>Approve</button></div>"
        site.page(
            "/claim", f"<script src=/site.js></script><h1>Claim</h1><section>{shown.format(status)}</section>{approve}"
        )

    async def approve(person):
        await person.click("button")
        await site.wait_for_effects(1)

    show("Pending")
    recipe = await demonstrate("/claim", approve)
    show("Withdrawn")
    with pytest.raises(NeedsPerson, match='was "Pending", and is now "Withdrawn"'):
        await play(recipe)
    show("PENDING")
    await play(recipe)
    assert len(site.effects) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "exit_code", "orders"), [(b"y\n", 0, ["Ana"]), (b"\n", 4, [])])
def test_the_prompt_shows_the_record_and_the_amount(shop, browser_address, tmp_path, answer, exit_code, orders):
    shop.twist = """
        who.innerHTML = "<table><tr><td>Invoice 7<td>Tulip bulbs<td id=cell><tr><td>Invoice 8<td>Twine<td></table>";
        cell.append(pay);"""
    path = shop.recipe(destructive=True).save(tmp_path / "shop.yaml")
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "cdp_replay", "replay", path, "--connect", browser_address]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, shop.orders) == (exit_code, orders)
    assert "Invoice 7 | Tulip bulbs" in done.stderr
    assert "Total: $12.00" in done.stderr


PAYING = (
    "<script src=/site.js></script><button id=pay onclick='effect(1).then(() => (out.textContent = `Paid`))'>Pay now"
)


async def hovers_over_the_button(page):
    """Another site's frame takes input only once it has been drawn."""
    await real_input.move(page, (30, 58))
    inner = [frame for frame in page.frames.values() if frame.parent]
    return inner and await inner[0].evaluate("Boolean(document.querySelector('#pay:hover'))")


@pytest.mark.parametrize("where", ["an earlier page", "another site's page around the frame"])
async def test_a_total_that_is_not_on_the_controls_own_page_is_checked(site, demonstrate, play, where):
    site.page("/pay", PAYING + "</button><p id=out role=status></p>")
    is_framed = where != "an earlier page"
    frame = f"<iframe src={site.other_url('/pay')} style='position: fixed; inset: 40px 0; border: 0'></iframe>"
    basket = "<p>Total: {}</p>" + (frame if is_framed else "<a href=/pay>Continue</a>")

    async def pay(person):
        if is_framed:
            await eventually(lambda: hovers_over_the_button(person.page))
            await real_input.click(person.page, (30, 58))
        else:
            await person.click("a")
            await person.click("#pay")
        await site.wait_for_effects(1)

    site.page("/basket", basket.format("$84.00"))
    recipe = await demonstrate("/basket", pay)
    await play(recipe, yes=True)
    site.page("/basket", basket.format("$99.00"))
    with pytest.raises(NeedsPerson, match=r"agreed \$84.00, asked \$99.00"):
        await play(recipe, yes=True, again=True)
    assert site.effects == [1]


async def test_a_total_that_changes_between_its_reading_and_the_press_is_not_paid(shop, browser):
    async def raise_the_price(context, found):
        if context.step.destructive:
            await context.frame.evaluate("total.textContent = '$15.00'")

    late = Plugin()
    late.before_input = raise_the_price
    job = prepare(shop.recipe(destructive=True, terms=TERMS), {}, Options(yes=True))
    with pytest.raises(NeedsPerson, match=r"asked \$15.00"):
        await succeed(evolve(job, plugins=(late,)), browser)
    assert shop.attempts == 0


async def test_a_total_beneath_a_long_table_is_read(shop, play):
    shop.twist = """total.parentElement.insertAdjacentHTML(
        "beforebegin", `<table>${"<tr><td>Poppy seeds<td>$0.10".repeat(5000)}</table>`)"""
    with pytest.raises(NeedsPerson, match=r"agreed \$9.00, asked \$12.00"):
        await play(shop.recipe(destructive=True, terms={"Total": "$9.00"}), yes=True)


async def test_a_new_fee_in_a_confirmation_is_reported_as_changed_terms(shop, play):
    shop.twist = """document.body.innerHTML += `<dialog open><p>Cancel this booking?</p>
        <p>A $25 cancellation fee applies.</p><button onclick="send()">Yes, cancel</button></dialog>`"""
    target = Target(role="button", name="Yes, cancel", record=("Cancel this booking?", "Free cancellation."))
    with pytest.raises(NeedsPerson, match=r"not agreed, asked \$25"):
        await play(shop.recipe(destructive=True, selector="", target=target, timeout_ms=500), yes=True)
    assert shop.attempts == 0
