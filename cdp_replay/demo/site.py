"""An expenses site on loopback that keeps its records in memory."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import parse_qsl

from cdp_replay.limits import MIB

_FORM = """<form method="post" action="/expenses">
  <label>Merchant <input name="merchant" required></label>
  <label>Amount <input name="amount" inputmode="decimal" required></label>
  <label><input type="checkbox" name="billable" value="yes"> Billable</label>
  <button>Save expense</button>
</form>"""


class ExpensesSite(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.expenses: list[dict[str, str]] = []


@contextmanager
def serve_expenses() -> Iterator[ExpensesSite]:
    with ExpensesSite() as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: ExpensesSite

    def do_GET(self) -> None:
        receipts = {f"/expenses/{number}": expense for number, expense in enumerate(self.server.expenses, 1)}
        if self.path == "/":
            self._page("Expenses", '<a href="/expenses/new">New expense</a>')
        elif self.path == "/expenses/new":
            self._page("New expense", _FORM)
        elif self.path in receipts:
            rows = "".join(f"<dt>{name.title()}<dd>{escape(value)}" for name, value in receipts[self.path].items())
            self._page("Receipt", f'<p role="status">Expense saved</p><dl>{rows}</dl>')
        else:
            self._page("Not found", "", HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        body = self.rfile.read(min(int(self.headers.get("Content-Length", 0)), MIB))
        sent = dict(parse_qsl(body.decode("utf-8", "replace")))
        if not re.fullmatch(r"\d+(\.\d\d)?", sent.get("amount", "")):
            complaint = '<p role="alert">Enter an amount such as 12.50.</p>'
            self._page("New expense", complaint + _FORM, HTTPStatus.UNPROCESSABLE_ENTITY)
            return
        self.server.expenses.append(
            {"merchant": sent.get("merchant", ""), "amount": sent["amount"], "billable": sent.get("billable", "no")}
        )
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", f"/expenses/{len(self.server.expenses)}")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The demo's output is not the place for an access log."""

    def _page(self, title: str, content: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        layout = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
        body = layout.substitute(title=title, content=content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
