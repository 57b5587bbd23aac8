"""One try of each contender. Each is the whole of a process, whose exit code is all that the supervisor reads."""

import os
import sys

from attrs import evolve

import cdp_replay
import cdp_replay.cli.replay
import cdp_replay.player.replay  # Imported here so that the fork server has paid for it once.
from benchmarks.chaos.shop import ANSWER_SECONDS, ITEM
from cdp_replay.cli import main
from cdp_replay.demo.person import Person
from cdp_replay.recipe.parts import RecordCheck

STEP_SECONDS = 5.0


async def record(url, path, *, record_check):
    """The recipe is the recorder's. The one edit is the record check, since the checkout does not lead to the list."""
    async with cdp_replay.launch() as browser, cdp_replay.Recorder(browser, url, name="checkout") as recorder:
        person = Person(recorder.page)
        await person.type("#customer", "demonstration")
        await person.type("#item", ITEM)
        await person.click("#pay")
        await person.see("Order confirmed")
        await recorder.settle()
    *steps, pay = recorder.recipe.steps
    if record_check:
        check = RecordCheck(url="/orders?customer={{customer}}", contains=("{{item}}",), loaded="Your orders")
        pay = evolve(pay, verify=evolve(pay.verify, record=check))
    evolve(recorder.recipe, steps=(*steps, pay)).save(path)


def ours(address, url, recipe, customer):
    # An account gets a browser context of its own, which ends with the process as a launched browser would.
    options = ["--connect", address, "--account", customer, "--yes", "--no-evidence"]
    timeouts = ["--answer-timeout", str(ANSWER_SECONDS), "--step-timeout", str(STEP_SECONDS)]
    main(["replay", recipe, "--param", f"customer={customer}", *options, *timeouts])


def playwright(address, url, recipe, customer):
    """As Playwright's docs recommend: locators by label and role, and a web-first assertion at the end."""
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.connect_over_cdp(address).new_context().new_page()
        page.set_default_timeout(STEP_SECONDS * 1000)
        page.goto(url, timeout=30_000)
        page.get_by_label("Customer").fill(customer)
        page.get_by_label("Item").fill(ITEM)
        page.get_by_role("button", name="Pay now").click()
        expect(page.get_by_text("Order confirmed")).to_be_visible(timeout=ANSWER_SECONDS * 1000)


def attempt(contender, log, home, *arguments):
    os.setpgid(0, 0)  # SIGKILL must take Playwright's driver with it.
    os.environ["CDP_REPLAY_HOME"] = home
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    CONTENDERS[contender](*arguments)


CONTENDERS = {"cdp-replay": ours, "playwright": playwright}
