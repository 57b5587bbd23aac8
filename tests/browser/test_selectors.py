"""The selector language, and the selectors that are written for an element."""

import pytest

from cdp_replay.browser.frame import ScriptFailed
from cdp_replay.page import scripts

PAGE = """<!doctype html><meta charset=utf-8>
<ul id=list><li id=ann>Ann, "A" <button id=a>Edit</button><li id=bob>Bob <button id=b>Edit all</button></ul>
<button id=hidden hidden>Edit</button> <label>Town <input id=town></label> <input id=go type=submit value=Go>
<div id=host><template shadowrootmode=open><p><button id=inner>Deep</button></p></template></div>
<p><span id=':r1:'><a href=#x id=x9>Twice</a><a href=#y id=y9>Twice</a></span>"""

FOUND = {
    "li button": "a b",
    "css=#ann, #bob": "ann bob",
    "p > button": "inner",
    "#host >> button": "inner",
    "li >> nth=-1": "bob",
    "xpath=//li[2]/button": "b",
    "//li[1]": "ann",
    "text=edit ALL": "b",
    'text="Edit"': "a hidden",
    "text=Go": "go",
    'role=button[name="edit all"]': "b",
    'role=*[name="Deep"]': "inner",
    "role=*[name=Deep s]": "inner",
    "role=*[name=Deeps]": "",
    "label=Town": "town",
    'li:has-text("Bob") button': "b",
    r'li:has-text("Ann, \"A\"") > button': "a",
    "li:contains(Ann) + li": "bob",
    ':text("Edit a")': "b",
    'button:text-is("Edit"):visible': "a",
    'li:has-text("x), #bob, li:has-text(")': "",
}


@pytest.fixture
async def frame(browser, site):
    async with browser.tabs(scripts=scripts.BASE) as tabs:
        page = await tabs.open(site.page("/page", PAGE))
        await tabs.until(lambda: page.main.loaded, 10)
        yield page.main


async def ids(frame, selector):
    return " ".join(found["target"]["id"] for found in await frame.call("describe.candidates", {"selector": selector}))


async def test_each_form_finds_what_it_says(frame):
    assert {selector: await ids(frame, selector) for selector in FOUND} == FOUND


@pytest.mark.parametrize("selector", ["li[", "xpath=//[", "role=button[", "a >> "])
async def test_a_malformed_selector_is_an_error(frame, selector):
    with pytest.raises(ScriptFailed):
        await ids(frame, selector)


async def test_written_selectors_find_their_element_alone_and_use_no_generated_id(frame):
    for name in ("b", "town", "inner", "y9"):
        [found] = await frame.call("describe.candidates", {"selector": f"#{name}"})
        node = await frame.session.call("DOM.describeNode", {"objectId": await frame.handle("elementOf", found["ref"])})
        written = await frame.call_on_node(node["node"]["backendNodeId"], "selectors.forElement")
        assert {await ids(frame, selector) for selector in written} == {name}
        assert not [selector for selector in written if "r1" in selector or "y9" in selector]
