import asyncio
import re

import pytest

from cdp_replay import ExpectationFailed, PageError, UsageError, aio, expect, sync
from cdp_replay.page_api.assertions import LocatorAssertions, PageAssertions, text_test

PAGE = """<title>The  list</title><ul class="a b"><li> One <b>big</b><script></script><li>Two<li hidden>Three</ul>
<input id=on type=checkbox checked autofocus><input id=off type=checkbox disabled><input id=f value=" x"><p></p>"""
# An assertion and its arguments, a selector of which it is true, and one of which it is not.
CASES = [
    ("to_be_visible", (), "ul", "#none"),
    ("to_be_hidden", (), "[hidden]", "ul"),
    ("to_be_attached", (), "[hidden]", "#none"),
    ("to_be_enabled", (), "#on", "#off"),
    ("to_be_disabled", (), "#off", "#on"),
    ("to_be_checked", (), "#on", "#off"),
    ("to_be_editable", (), "#f", "#off"),
    ("to_be_focused", (), "#on", "#f"),
    ("to_be_empty", (), "p", "#f"),
    ("to_have_count", (3,), "li", "#none"),
    ("to_have_text", ("One big",), "li >> nth=0", "ul"),
    ("to_have_text", (["One big", re.compile("^T")],), "li:visible", "li"),
    ("to_contain_text", ("Two",), "ul", "b"),
    ("to_contain_text", (["big", "Three"],), "li", "li:visible"),
    ("to_have_value", (" x",), "#f", "#on"),
    ("to_have_attribute", ("hidden", ""), "li >> nth=2", "ul"),
    ("to_have_class", ("a b",), "ul", "p"),
]


async def test_each_assertion_and_its_opposite(page, show):
    await show(PAGE)
    await page.focus("#on")
    for name, given, fitting, other in CASES:
        await getattr(expect(page.locator(fitting)), name)(*given, timeout=0)
        await getattr(expect(page.locator(other)), f"not_{name}")(*given, timeout=0)
    assert {name for name, *_ in CASES} == {name for name in dir(LocatorAssertions) if name.startswith("to_")}
    await expect(page).to_have_title("The list")
    await expect(page).not_to_have_title("list")
    await expect(page).to_have_url(re.compile("/page$"))
    await expect(page).not_to_have_url(page.url + "s")


async def test_an_assertion_waits_and_its_failure_says_what_it_saw(page, show):
    await show(PAGE)
    with pytest.raises(AssertionError, match=r"(?s)^No total\n.*to_have_text.*'big', and should fit 'small'") as raised:
        await expect(page.locator("b"), "No total").to_have_text("small", timeout=1)
    assert raised.value.bundle
    with pytest.raises(ExpectationFailed, match="no element matches"):
        await expect(page.locator("#none")).not_to_have_text("small", timeout=1)
    with pytest.raises(PageError, match="3 elements match"):
        await expect(page.locator("li")).not_to_be_visible()
    await page.evaluate("void setTimeout(() => document.querySelector('b').textContent = 'small', 50)")
    await expect(page.locator("b")).to_have_text("small", timeout=0)
    assert page.locator("b").page is page and page.main_frame.page is page


def test_texts():
    assert text_test("a  b")("\n a\u00a0b\u200b") and not text_test("a")("A") and not text_test("a")("ab")
    assert text_test("B", is_part=True, ignore_case=True)("abc") and not text_test("a", squashes=False)("a ")
    assert text_test(re.compile("B"), ignore_case=True)("abc") and text_test(re.compile("B", re.I))("abc")
    assert not text_test(re.compile("B", re.I), ignore_case=False)("abc")
    for call in (lambda: text_test(5), lambda: expect("text"), lambda: sync.expect("text")):
        with pytest.raises(UsageError):
            call()


def test_every_assertion_has_an_opposite():
    for kind in (LocatorAssertions, PageAssertions):
        assert all(hasattr(kind, f"not_{name}") for name in dir(kind) if name.startswith("to_"))


def test_under_the_other_event_loops(browser_address):
    with sync.connect(browser_address) as browser, browser.new_page() as page:
        page.expose_function("title", lambda more: page.title() + more)
        page.evaluate("document.title = 'a', title('b').then(text => document.body.append(text)), 0")
        sync.expect(page.locator("body")).to_have_text("ab", timeout=0)
        assert page.locator("body").page is page

    async def main():
        async with aio.connect(browser_address) as browser, browser.new_page() as page:
            await aio.expect(page).to_have_title("a", timeout=1)

    with pytest.raises(ExpectationFailed, match="its title is ''"):
        asyncio.run(main())
