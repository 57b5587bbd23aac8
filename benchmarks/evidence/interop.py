"""Playwright routes from our HAR and loads our storage state, and we take theirs."""

import functools

import trio
from playwright.sync_api import expect, sync_playwright

import cdp_replay
from cdp_replay.browser.discovery import find_browser
from cdp_replay.recipe.files import parse_recipe
from tests.support.site import Response, Site, redirect

DESK = """<!doctype html><meta charset="utf-8"><script src="/site.js"></script>
<p id="who"></p><button>Count</button><p role="status"></p>
<script>
  fetch("/me").then((answer) => answer.text())
    .then((name) => (who.textContent = `${name} likes ${localStorage.drink}`));
  document.querySelector("button").onclick = async () => {
    const answer = await (await effect({ shelf: "café" })).json();
    document.querySelector("[role=status]").textContent = answer.ok ? "Counted ✓" : "Refused";
  };
</script>"""
SIGN_IN = "<script>localStorage.drink = 'tea'</script>Signed in"


def serve(site):
    site.route("/", lambda request: redirect("/desk", 302))
    site.page("/desk", DESK)
    site.route("/in", lambda request: Response(SIGN_IN, headers={"Set-Cookie": "sid=ann; HttpOnly; SameSite=Strict"}))
    site.route("/me", lambda request: "Ann" if request.headers["Cookie"] == "sid=ann" else "Nobody")


def ours(*steps, **options):
    recipe = parse_recipe("steps:\n" + "".join(f"- {step}\n" for step in steps))
    return trio.run(functools.partial(cdp_replay.replay, recipe, **options)).status == "done"


def we_count(url, **options):
    visit = f"{{action: navigate, url: '{url}', verify: {{text: Ann likes tea}}}}"
    return ours(visit, "{action: click, selector: button, verify: {text: Counted ✓}}", **options)


def they_count(url, har=None, **options):
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=find_browser()).new_context(**options)
        if har:
            context.route_from_har(har)
        page = context.new_page()
        page.goto(url)
        expect(page.get_by_text("Ann likes tea")).to_be_visible()
        page.get_by_role("button").click()
        expect(page.get_by_text("Counted ✓")).to_be_visible()
        context.close()
    return True


def they_sign_in(url, path):
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=find_browser()).new_context()
        context.new_page().goto(url)
        context.storage_state(path=path)


def check(folder, _rounds):
    """Each line is true if the task was carried out: on the live site for a state, and with the site gone for a HAR."""
    our_state, their_state = folder / "ours.json", folder / "theirs.json"
    with Site() as site:
        serve(site)
        url = site.url()
        ours(f"{{action: navigate, url: '{site.url('/in')}', verify: {{text: Signed in}}}}", save_state=our_state)
        they_sign_in(site.url("/in"), their_state)
        found = {
            "we load their state": we_count(url, storage_state=their_state, har=folder / "ours.har"),
            "they load our state": they_count(url, storage_state=our_state, record_har_path=folder / "theirs.har"),
        }
        they_count(url, storage_state=our_state, record_har_path=folder / "theirs.zip")
    return found | {
        "they route from our HAR": they_count(url, folder / "ours.har", storage_state=our_state),
        "we replay from their HAR": we_count(url, storage_state=their_state, from_har=folder / "theirs.har"),
        "we replay from their zip": we_count(url, storage_state=their_state, from_har=folder / "theirs.zip"),
    }
