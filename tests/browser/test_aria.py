"""Our roles and names against Chrome's own accessibility tree."""

import pytest

from cdp_replay.page import scripts
from cdp_replay.page.frames import find_closed_roots
from tests.support.site import TESTPAGES

INTERACTIVE = {
    "button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio", "option",
    "radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem",
}  # fmt: skip
ADMIN_PAGES = ["", "auth/user/", "auth/user/add/", "auth/user/1/change/", "auth/group/add/", "password_change/"]
# The parts of a date or media control are the browser's own, and out of any script's reach.
DESCRIBE = """function () {
  const { aria, reading } = cdpReplay;
  if (!(this instanceof Element) || !reading.ancestry(this).length || !this.isConnected) return null;
  const root = this.getRootNode();
  if (root.host?.matches("input, video, audio, details, select, textarea")) return null;
  return [aria.role(this), aria.name(this), this.outerHTML.slice(0, 160)];
}"""


async def compare(page):
    """(ours, Chrome's, markup) for each interactive element of the page."""
    frame = page.main
    await page.tabs.until(lambda: frame.loaded, 10)
    await find_closed_roots(frame)
    world, session = await frame.ready(), frame.session
    rows = []
    for node in (await session.call("Accessibility.getFullAXTree", {}))["nodes"]:
        role = node.get("role", {}).get("value")
        if node["ignored"] or role not in INTERACTIVE or "backendDOMNodeId" not in node:
            continue
        where = {"backendNodeId": node["backendDOMNodeId"], "executionContextId": world.id}
        element = (await session.call("DOM.resolveNode", where))["object"]
        call = {"objectId": element["objectId"], "functionDeclaration": DESCRIBE, "returnByValue": True}
        if ours := (await session.call("Runtime.callFunctionOn", call))["result"]["value"]:
            rows.append(((ours[0], ours[1]), (role, " ".join(node["name"]["value"].split())), ours[2]))
    return rows


def assert_agreement(rows, at_least):
    differing = [row for row in rows if row[0] != row[1]]
    print(f"{len(rows) - len(differing)} of {len(rows)} agree", *differing, sep="\n")
    assert len(rows) >= at_least
    assert len(differing) <= 0.01 * len(rows)


@pytest.fixture
async def page(browser):
    async with browser.tabs(scripts=scripts.BASE) as tabs:
        yield await tabs.open()


async def test_names_and_roles_agree_on_the_test_pages(page, site):
    rows = []
    for path in sorted(TESTPAGES.rglob("*.html")):
        await page.navigate(site.url(path.relative_to(TESTPAGES).as_posix()))
        rows += await compare(page)
    assert_agreement(rows, at_least=60)


async def test_names_and_roles_agree_in_the_django_admin(page, django_admin):
    await page.navigate(django_admin.url("/admin/login/"))
    rows = await compare(page)
    documents = page.main.documents
    await page.main.evaluate(
        f"id_username.value = {django_admin.username!r}; id_password.value = {django_admin.password!r};"
        "document.forms[0].submit()"
    )
    assert await page.tabs.until(lambda: page.main.documents > documents, 20)
    for path in ADMIN_PAGES:
        await page.navigate(django_admin.url(f"/admin/{path}"))
        rows += await compare(page)
    assert_agreement(rows, at_least=150)
