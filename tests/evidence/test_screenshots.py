"""A picture shows no secret if it is the same picture whatever the secret is."""

import json

import pytest

from cdp_replay.browser.settings import Settings
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.screenshots import take_screenshot
from cdp_replay.page import scripts

SECRETS = ("481516234299", "907733105528")
STYLE = "<style>* { font: 20px monospace; caret-color: transparent }</style><h1>Account</h1><div id=box></div>"

SHOWINGS = {
    "text": "box.textContent = 'Your code is ' + secret",
    "field": "box.innerHTML = '<input>'; box.firstChild.value = secret; box.firstChild.select()",
    "grouped": "box.textContent = secret.match(/..../g).join(' ')",
    "a box for each digit": "box.innerHTML = '7' + [...secret].map((n) => `<input size=1 value=${n}>`).join('')",
    "closed root": "box.attachShadow({mode: 'closed'}).textContent = secret",
    "generated": "box.innerHTML = `<style>p::after {content:attr(title);color:red}</style><p title=${secret}>`",
    "important colour": "box.innerHTML = `<p style='color: red !important; filter: none !important'>${secret}`",
    "drawing": "box.innerHTML = `<svg><text y=30>${secret}</text></svg>`",
    "canvas": "box.innerHTML = '<canvas>'; box.firstChild.getContext('2d').fillText(secret, 9, 30)",
    "frame": "box.innerHTML = `<iframe src='${other}?${secret}'>`;"
    "new Promise((done) => box.firstChild.onload = () => done())",
}


async def picture(tabs, site, script, secret, redactor):
    other = site.other_url("/shows")
    site.page("/shows", f"{STYLE}<script>box.textContent = location.search.slice(1)</script>")
    page = tabs.pages[0] if tabs.pages else await tabs.open()
    await page.navigate(site.page("/", STYLE))
    await tabs.until(lambda: page.main.loaded)
    await page.main.evaluate(f"var secret = {json.dumps(secret)}, other = {json.dumps(other)}; {script}")
    return await take_screenshot(page, redactor, full_page=True)


def small_tabs(browser):
    return browser.tabs(scripts=scripts.SECRET_FIELDS, settings=Settings(viewport=(600, 300), driven=True))


async def test_a_secret_is_covered_wherever_it_is_shown(browser, site):
    async with small_tabs(browser) as tabs:
        plain = [await picture(tabs, site, SHOWINGS["text"], secret, Redactor()) for secret in SECRETS]
        assert plain[0] != plain[1]
        for name, script in SHOWINGS.items():
            first, second = [await picture(tabs, site, script, code, Redactor({"code": code})) for code in SECRETS]
            assert first is not None, name
            assert first == second, name


async def test_a_secret_is_covered_in_a_cross_site_frame_that_is_late_to_draw(browser, site):
    """A view transition holds a frame's drawing back at will, as a busy machine does by chance."""
    stall = "document.startViewTransition(() => new Promise(() => parent.postMessage('stalled', '*')))"
    drawn = f"onload = () => requestAnimationFrame(() => requestAnimationFrame(() => {stall}))"
    site.page("/late", f"{STYLE}<script>box.textContent = location.search.slice(1); {drawn}</script>")
    script = f"box.innerHTML = `<iframe src='{site.other_url('/late')}?${{secret}}'>`;"
    script += "new Promise((done) => onmessage = () => done())"
    async with small_tabs(browser) as tabs:
        first, second = [await picture(tabs, site, script, code, Redactor({"code": code})) for code in SECRETS]
    assert first is not None
    assert first == second


@pytest.mark.parametrize(
    ("markup", "values", "is_covered"),
    [
        ("<p>Tunnus</p><code>${secret}</code>", ("pX4mK9vTq2ZrB7wLc5Nd", "Hs8bQ3yFj6RkW2zGn9Vt"), True),
        ("<label>PIN <input readonly value=${secret}></label>", ("4821", "9370"), True),
        ("<p>Order ${secret} is placed", ("ORD-2031-0441", "ORD-2031-0442"), False),
        ("<input role=combobox autocomplete=new-password value=${secret}>", ("Brno", "Graz"), False),
    ],
)
async def test_what_a_page_shows_is_covered_if_it_is_a_secret(browser, site, markup, values, is_covered):
    async with small_tabs(browser) as tabs:
        first, second = [await picture(tabs, site, f"box.innerHTML = `{markup}`", v, Redactor()) for v in values]
    assert first is not None
    assert (first == second) == is_covered


@pytest.mark.parametrize("field", ["<input type=password>", "<input autocomplete=cc-number>"])
async def test_a_secret_field_is_covered_without_its_value_being_known(browser, site, field):
    script = f"box.innerHTML = '{field}'; box.firstChild.value = secret; box.firstChild.type = 'text'"
    async with small_tabs(browser) as tabs:
        first, second = [await picture(tabs, site, script, secret, Redactor()) for secret in SECRETS]
        assert first is not None
        assert first == second
        assert await tabs.pages[0].main.evaluate("document.getAnimations().length") == 0


async def test_there_is_no_picture_when_a_secret_cannot_be_covered(browser, site):
    script = "box.innerHTML = `<p style='color: red !important; opacity: 1 !important'>${secret}`"
    async with small_tabs(browser) as tabs:
        assert await picture(tabs, site, script, SECRETS[0], Redactor({"code": SECRETS[0]})) is None
