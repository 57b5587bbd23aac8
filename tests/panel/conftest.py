import http.client
import json
from urllib.parse import parse_qs, urlsplit

import pytest
import trio

from cdp_replay.browser.settings import Settings
from cdp_replay.filesystem import write_atomically
from cdp_replay.panel.activities import Browsers
from cdp_replay.panel.server import open_panel
from cdp_replay.store.recipes import stored_path
from tests.support.hands import Hands

EXPENSE = """\
# Kept by the finance team.
description: File a claim in the expenses system
params:
  - {{name: merchant, default: Corner Cafe, description: Who was paid}}
  - {{name: amount, type: number, default: "12.50"}}
outputs:
  - {{name: answer}}
steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Merchant, value: "{{{{merchant}}}}"}}
  - {{action: type, hint: Amount, value: "{{{{amount}}}}"}}
  - {{action: select, hint: Category, value: Travel, commit: false}}
  - {{action: click, label: Save expense, commit: true, destructive: {destructive}, verify: {{text: Expense saved}}}}
  - {{action: extract, selector: "#answer", bind: answer}}
"""


class Client:
    """Plain HTTP to the panel under test."""

    def __init__(self, link):
        self.port, self.token = urlsplit(link).port, parse_qs(urlsplit(link).query)["token"][0]

    async def send(self, method, path, body=None, headers=None):
        def exchange():
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
            try:
                connection.request(method, path, body, headers or {})
                response = connection.getresponse()
                return response.status, response.read(), response.headers
            finally:
                connection.close()

        return await trio.to_thread.run_sync(exchange)

    async def api(self, path, body=None, expect=200):
        """A GET, or with a body a POST: bytes as they are, anything else as JSON."""
        headers = {"Authorization": f"Bearer {self.token}"}
        if body is not None and not isinstance(body, bytes):
            headers["Content-Type"], body = "application/json", json.dumps(body).encode()
        status, content, _ = await self.send("GET" if body is None else "POST", f"/api{path}", body, headers)
        assert status == expect, content
        return json.loads(content)

    async def until(self, activity, key):
        """The activity's view, once `key` is true in it."""
        view = {"revision": -1, key: False, "over": False}
        while not view[key]:
            assert not view["over"], view
            view = await self.api(f"/activities/{activity['id']}?after={view['revision']}")
        return view


@pytest.fixture
async def panel(browser_address):
    async with open_panel(browsers=Browsers(connect=browser_address)) as served:
        yield served


@pytest.fixture
def client(panel):
    return Client(panel.link)


@pytest.fixture
async def person(panel, browser):
    """Hands on a tab of their own; `await person.visit("/runs")` opens a screen."""
    async with browser.tabs(isolated=True, settings=Settings(viewport=(1280, 800))) as tabs:
        hands = Hands(await tabs.open())
        hands.visit = lambda screen: hands.page.navigate(f"{panel.link}#{screen}")
        yield hands


@pytest.fixture
def expense(site):
    """Stores a recipe for testpages/expense_claim.html, and gives its path."""

    def store(name="expense", *, destructive=False, query=""):
        text = EXPENSE.format(url=site.url("expense_claim.html" + query), destructive=str(destructive).lower())
        write_atomically(stored_path(name), text)
        return stored_path(name)

    return store
