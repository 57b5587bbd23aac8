"""Each row of the table of outcomes, judged by what the shop stored."""

import signal
import subprocess
import threading
import time

import pytest
import trio
from attrs import evolve

from cdp_replay import OutcomeUnknown, ReplayFailed
from cdp_replay.errors import StoreError
from cdp_replay.player import job, replay
from cdp_replay.player.options import Options
from cdp_replay.player.session import Plugin
from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.recipe.parts import Request, Verify
from cdp_replay.recipe.steps import ForEach
from cdp_replay.store.ledger import Claim, Ledger
from tests.support.command import COMMAND
from tests.support.shop import AS_A_FORM, OK, ORDER, RECORD
from tests.support.site import DROP, HANG_UP, Response, redirect

BAD_GATEWAY = Response({"ok": False}, 502)
REFUSAL = Response({"ok": False, "error": "Sold out"})


def an_hour_ago():
    """A ledger whose entries are old enough for an absent record to count."""
    return Ledger(clock=lambda: time.time() - 3600)


async def test_a_payment_is_made_once_a_day_for_each_input_account_and_key(shop, play):
    recipe = shop.recipe(destructive=True)
    first = await play(recipe, yes=True)
    assert first.steps[-1].effect_persisted.evidence.startswith("accepted, record not read")
    assert (await play(recipe, yes=True)).status == "already_done"
    assert (await play(recipe, yes=True, key="inv-1")).status == "done"
    assert (await play(recipe, {"buyer": "Ben"}, yes=True, key="inv-1")).status == "already_done"
    assert (await play(recipe, yes=True, account="work")).status == "done"
    assert (await play(recipe, yes=True, again=True)).status == "done"
    assert shop.orders == ["Ana"] * 4
    assert Ledger().entries()[0].again


async def test_of_two_runs_that_start_together_one_pays(shop, play):
    statuses = []

    async def pay():
        statuses.append((await play(shop.recipe(destructive=True), yes=True, isolated=True)).status)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(pay)
        nursery.start_soon(pay)
    assert (sorted(statuses), shop.orders) == (["already_done", "done"], ["Ana"])


async def test_nothing_is_clicked_if_the_ledger_cannot_be_written(shop, play, monkeypatch):
    def full(*arguments, **keywords):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(Claim, "intend", full)
    with pytest.raises(ReplayFailed, match="disk is full"):
        await play(shop.recipe())
    assert shop.attempts == 0


async def test_a_refused_payment_is_not_clicked_again_but_may_be_run_again(shop, play):
    shop.fates = [(False, REFUSAL)]
    recipe = shop.recipe(destructive=True, url="/thanks")
    with pytest.raises(ReplayFailed, match="Sold out"):
        await play(recipe, yes=True)
    assert shop.attempts == 1
    await play(recipe, yes=True)
    assert shop.orders == ["Ana"]


@pytest.mark.parametrize(("happened", "status", "orders"), [(True, "already_done", 1), (False, "done", 2)])
async def test_an_unknown_outcome_stops_reruns_until_a_person_resolves_it(shop, play, happened, status, orders):
    shop.fates = [(True, BAD_GATEWAY)]
    for _ in range(2):
        with pytest.raises(OutcomeUnknown):
            await play(shop.recipe(url="/thanks"), step_timeout=5)
    assert shop.attempts == 1
    Ledger().resolve(1, happened=happened)
    assert (await play(shop.recipe())).status == status
    assert len(shop.orders) == orders


async def test_an_accepted_commits_record_is_read(shop, play):
    step = (await play(shop.recipe(record=RECORD))).steps[-1]
    assert step.effect_persisted.evidence.startswith("the record is at")
    assert step.reference == shop.site.url("/orders")


@pytest.mark.parametrize("answer", [BAD_GATEWAY, DROP])
async def test_the_record_settles_a_lost_answer(shop, play, answer):
    shop.fates = [(True, answer)]
    result = await play(shop.recipe(record=RECORD, url="/thanks"), step_timeout=5)
    assert (result.status, shop.attempts) == ("done", 1)


async def test_an_older_record_does_not_pass_for_this_one(shop, play):
    shop.orders, shop.fates = ["Ana"], [(False, BAD_GATEWAY)]
    with pytest.raises(ReplayFailed, match="the record is not at"):
        await play(shop.recipe(record=RECORD), answer_timeout=0.5)


async def test_a_list_that_lost_one_such_record_as_it_gained_one_proves_nothing(shop, play):
    shop.orders, shop.fates = ["Ana", "Ben"], [(True, lambda: shop.orders.remove("Ana") or BAD_GATEWAY)]
    with pytest.raises(OutcomeUnknown, match="may be an earlier one"):
        await play(shop.recipe(record=RECORD), answer_timeout=0.5)


async def test_a_write_that_lands_late_is_not_taken_for_absent(shop, play):
    def land_after_the_first_look():
        listings = iter(["<h1>Your orders</h1>"])
        shop.site.route("/orders", lambda request: next(listings, "<h1>Your orders</h1><li>Ana"))
        return BAD_GATEWAY

    shop.fates = [(False, land_after_the_first_look)]
    assert (await play(shop.recipe(record=RECORD, url="/thanks"), step_timeout=5)).status == "done"
    assert shop.attempts == 1


async def test_the_decisive_click_is_tried_again_once_the_record_is_provably_absent(shop, play):
    shop.fates = [(False, BAD_GATEWAY)]
    await play(shop.recipe(record=RECORD, url="/thanks"), answer_timeout=2, step_timeout=6)
    assert (shop.attempts, shop.orders) == (2, ["Ana"])


async def test_a_refusal_is_not_retried_if_the_record_is_there(shop, play):
    shop.fates = [(True, REFUSAL)]
    shop.twist = "order = () => send().then(() => null)"
    await play(shop.recipe(record=RECORD, url="/thanks"), step_timeout=5)
    assert shop.attempts == 1


@pytest.mark.parametrize(
    "listing",
    [
        "<h1>Sign in</h1><input type=password>",
        "<h1>Your orders</h1><a rel=next href='?page=2'>Older</a>",
        "<h1>Your orders</h1><script>fetch('/missing')</script>",
    ],
)
async def test_a_page_that_may_not_show_everything_proves_no_absence(shop, play, listing):
    shop.fates = [(True, BAD_GATEWAY)]
    shop.site.page("/orders", listing)
    with pytest.raises(OutcomeUnknown):
        await play(shop.recipe(record=RECORD), answer_timeout=0.2, step_timeout=5)


@pytest.mark.parametrize(("stores", "status", "attempts"), [(True, "already_done", 1), (False, "done", 2)])
async def test_the_next_run_settles_an_unknown_outcome_from_the_record(shop, play, stores, status, attempts):
    def go_down():
        shop.is_listing = False
        return BAD_GATEWAY

    shop.fates, recipe = [(stores, go_down)], shop.recipe(record=RECORD, destructive=True)
    with pytest.raises(OutcomeUnknown):
        await play(recipe, yes=True, answer_timeout=0.2, step_timeout=5, ledger=an_hour_ago())
    shop.is_listing = True
    assert (await play(recipe, yes=True)).status == status
    assert (shop.orders, shop.attempts) == (["Ana"], attempts)
    assert (await play(recipe, yes=True)).status == "already_done"


async def test_a_missing_record_casts_doubt_on_an_acceptance_but_never_licenses_a_repeat(shop, play):
    shop.fates = [(False, OK)]
    for step_timeout in (3, 1):
        with pytest.raises(OutcomeUnknown):
            await play(shop.recipe(record=RECORD), step_timeout=step_timeout, ledger=an_hour_ago())
    assert shop.attempts == 1


async def test_a_deletion_is_settled_by_its_record_going(shop, play):
    shop.orders, shop.fates = ["Ana", "Ben"], [(False, lambda: shop.orders.remove("Ana") or BAD_GATEWAY)]
    assert (await play(shop.recipe(record=evolve(RECORD, absent=True)), step_timeout=5)).status == "done"


async def test_a_half_done_run_resumes_after_what_it_stored(shop, play):
    shop.fates = [(True, redirect("/receipt/41"))]
    shop.site.page("/receipt/41", "<h1>Wait</h1>")
    shop.twist = "pay.onclick = () => send().then((answer) => location.assign(answer.url))"
    placed = Request(method="POST", url="/order", status=303, redirect="/receipt/{id}", creates={"id": "redirect:2"})
    wait = Step(action="wait", selector="#number", page="/receipt/{{id}}", timeout_ms=1500)
    read = Step(action="extract", selector="#number", bind="number")
    recipe = shop.recipe(wait, read, requests=(placed,), url="/receipt/{id}", destructive=True)
    with pytest.raises(ReplayFailed, match="resume=True"):
        await play(recipe, yes=True)
    shop.site.page("/receipt/41", "<p id=number>R-41</p>")
    with pytest.raises(OutcomeUnknown, match="stored something"):
        await play(recipe, yes=True)
    assert (await play(recipe, resume=True)).outputs == {"number": "R-41"}
    assert (await play(recipe)).outputs == {"number": "R-41"}
    assert shop.attempts == 1


async def test_there_is_no_resuming_into_a_form_that_would_be_empty(shop, play):
    recipe = shop.recipe(Step(action="click", selector="#gone", page="/thanks", commit=True, timeout_ms=100))
    with pytest.raises(ReplayFailed):
        await play(recipe)
    with pytest.raises(OutcomeUnknown, match="cannot be resumed"):
        await play(recipe, resume=True)
    assert shop.attempts == 1


async def test_a_pages_own_retry_after_a_refusal_is_the_write_that_counts(shop, play):
    shop.fates, shop.twist = [(False, Response("", 401))], "order = () => send().then(send)"
    recipe = shop.recipe(destructive=True)
    assert [(await play(recipe, yes=True)).status for _ in range(2)] == ["done", "already_done"]
    assert shop.orders == ["Ana"]


async def test_a_write_that_was_given_up_cannot_leave_afterwards(shop, browser):
    shop.twist = (
        "order = () => new Promise(() => addEventListener('hashchange', () => send().catch(() => fetch('/held'))))"
    )

    async def failed(session):
        await session.tab.main.evaluate("location.hash = 'now'")
        await shop.site.wait_for_request("/held")

    observer = Plugin()
    observer.ended = failed
    prepared = evolve(job.prepare(shop.recipe(timeout_ms=2000), {}, Options()), plugins=(observer,))
    assert (await replay.carry_out(prepared, browser)).status == "failed"
    assert shop.attempts == 0


async def test_a_form_fragment_that_comes_back_with_errors_is_a_refusal(shop, play):
    shop.fates = [(False, Response('<form><p class="error">Sold out</p><input></form>'))]
    shop.twist = "pay.onclick = async () => (who.innerHTML = await (await send()).text())"
    verify = Verify(requests=(evolve(ORDER, shape=()),), shows="Thank you")
    with pytest.raises(ReplayFailed, match="Sold out"):
        await play(shop.recipe(verify=verify, timeout_ms=2000))
    assert Ledger().entries()[0].entry.outcome == "failed"


async def test_a_hand_written_sign_in_does_not_count_as_something_stored(site, play):
    site.page("/in", "<form method=post action=/effect><input type=password name=p><button>Log in</button></form>")
    recipe = f"""
params: [{{name: password, secret: true}}]
steps:
  - {{action: navigate, url: "{site.url("/in")}"}}
  - {{action: type, selector: input, value: "{{{{password}}}}"}}
  - {{action: click, selector: text=Log in}}
  - {{action: click, selector: "#gone", timeout_ms: 100}}
"""
    for _ in range(2):
        with pytest.raises(ReplayFailed, match="Step 4"):
            await play(recipe, {"password": "correct horse"})


async def test_resuming_does_not_repeat_a_hand_written_commit_that_came_before_the_sign_in(site, play):
    join = "<form method=post action='/effect?redirect=/in'><button>Join</button></form>"
    site.page("/in", f"{join}<input type=password><a href=/in>Log in</a>")
    recipe = f"""
params: [{{name: password, secret: true}}]
steps:
  - {{action: navigate, url: "{site.url("/in")}"}}
  - {{action: click, selector: button}}
  - {{action: type, selector: input, value: "{{{{password}}}}"}}
  - {{action: click, selector: text=Log in}}
  - {{action: click, selector: "#gone", timeout_ms: 100}}
"""
    for resume in (False, True):
        with pytest.raises(ReplayFailed, match="Step 5"):
            await play(recipe, {"password": "correct horse"}, resume=resume)
    assert len(site.effects) == 1


@pytest.mark.parametrize("isolated", [True, False])
@pytest.mark.parametrize("by_form", [True, False])
async def test_the_browser_does_not_send_again_when_a_connection_closes_in_silence(shop, play, isolated, by_form):
    shop.fates = [(True, HANG_UP)] * 6
    if by_form:
        shop.twist = AS_A_FORM
    with pytest.raises(OutcomeUnknown):
        await play(shop.recipe(destructive=True), yes=True, isolated=isolated, step_timeout=5)
    assert shop.orders == ["Ana"]


async def test_the_form_back_under_a_plain_alert_is_a_refusal(site, play):
    form = '<form method="post" action="/teams"><input name="team"><button>Create</button></form>'
    site.page("/teams", '<p role="alert">That name is taken.</p>' + form)
    shown = Verify(requests=(Request(method="POST", url="/teams", status=303, redirect="/created"),))
    steps = (
        Step(action="navigate", url=site.page("/new", form)),
        Step(action="click", selector="button", page="/new", commit=True, verify=shown),
    )
    with pytest.raises(ReplayFailed, match="That name is taken"):
        await play(Recipe(name="team", steps=steps))


@pytest.mark.parametrize(
    ("signals", "outcome"), [([signal.SIGTERM], "done"), ([signal.SIGINT, signal.SIGINT], "unknown")]
)
def test_an_interrupted_run_waits_for_its_writes_answer_unless_interrupted_again(
    shop, browser_address, tmp_path, signals, outcome
):
    arrived, release = threading.Event(), threading.Event()
    shop.fates = [(True, lambda: arrived.set() or (release.wait(60) and OK))]
    arguments = ["replay", shop.recipe().save(tmp_path / "shop.yaml"), "--connect", browser_address]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as process:
        assert arrived.wait(60)
        process.send_signal(signals[0])
        assert any("waiting up to" in line for line in process.stderr)
        if signals[1:]:
            process.send_signal(signals[1])
            process.wait()
        release.set()
        assert "Traceback" not in process.stderr.read()
    assert (process.returncode, Ledger().entries()[0].entry.outcome) == (130, outcome)


async def test_a_loop_goes_on_after_an_item_that_its_record_proved(shop, play):
    shop.fates = [(True, BAD_GATEWAY)]
    opening, *body = shop.recipe(record=RECORD).steps
    loop = ForEach(items="buyers", item="buyer", steps=tuple(body))
    await play(Recipe(params=(Param(name="buyers", default="Ana\nBen"),), steps=(opening, loop)), step_timeout=5)
    assert shop.orders == ["Ana", "Ben"]


async def test_a_last_click_that_posts_is_retried_although_it_is_no_commit(shop, play):
    shop.twist = "const real = pay.onclick; pay.onclick = () => { pay.onclick = real }"
    await play(shop.recipe(url="/thanks", commit=False), step_timeout=6)
    assert (shop.orders, Ledger().entries()) == (["Ana"], [])


async def test_text_that_a_field_dropped_may_yet_be_saved_so_its_entry_stays_open(shop, play):
    shop.twist = """buyer.oninput = () => { buyer.value = ""; buyer.disabled = true }"""
    opening, typing, *_ = (recipe := shop.recipe()).steps
    with trio.CancelScope() as killing:
        await play(
            evolve(recipe, steps=(opening, evolve(typing, commit=True))),
            on_progress=lambda progress: progress.kind == "note" and killing.cancel(),
        )
    assert [listed.entry.outcome for listed in Ledger().entries()] == ["unknown"]


async def test_a_record_page_that_has_no_element_yet_is_read_once_it_has(shop, play):
    def listing(request):
        def parts():
            yield b"<!--" + b" " * 2048 + b"-->"
            shop.site.stopping.wait(0.3)
            yield shop._list(request).encode()

        return Response(parts())

    shop.site.route("/orders", listing)
    shop.fates = [(False, OK)]
    with pytest.raises(OutcomeUnknown):
        await play(shop.recipe(record=RECORD), step_timeout=3, ledger=an_hour_ago())
