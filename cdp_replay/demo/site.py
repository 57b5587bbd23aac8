"""An expenses site on loopback that keeps its records in memory."""

from __future__ import annotations

import re
import secrets
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, quote

from cdp_replay.demo import pages
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.limits import MIB

PORT = 8765
"""Where the manual expects the site."""

SAMPLES = tuple(
    {"merchant": merchant, "amount": amount, "billable": "no", "category": category}
    for merchant, amount, category in [
        ("Harbour Ferry", "14.00", "Travel"),
        ("Paper Mill", "23.90", "Office"),
        ("Noodle Bar", "16.50", "Meals"),
        ("Airport Bus", "9.00", "Travel"),
        ("Ink Depot", "41.75", "Office"),
        ("Green Canteen", "11.20", "Meals"),
        ("Station Hotel", "132.00", "Travel"),
        ("Lamp Store", "35.00", "Office"),
        ("Soup Kitchen", "8.60", "Meals"),
        ("Bike Hire", "19.00", "Travel"),
        ("Post Office", "5.80", "Office"),
        ("Tea House", "6.40", "Meals"),
    ]
)

_OPTIONAL = ("category", "attachment", "cost_centre")
_EXPENSE = lazy_regex(r"/expenses/([1-9][0-9]{0,8})(/receipt|/delete)?")
_ALWAYS_OPEN = ("/sign-in", "/switches")


class ExpensesSite(ThreadingHTTPServer):
    request_queue_size = 128
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers have one port.

    def __init__(self, port: int = 0, expenses: Iterable[Mapping[str, str]] = ()) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.lock = threading.Lock()
        self.start_over(expenses)

    def start_over(self, expenses: Iterable[Mapping[str, str]] = ()) -> None:
        self.expenses = [dict(expense) for expense in expenses]
        """Each one's number is its place here, so a deleted one stays."""
        self.deleted: set[int] = set()
        self.switches: set[str] = set()
        self.sessions: set[str] = set()
        self.just_saved: set[int] = set()

    def listed(self) -> dict[int, dict[str, str]]:
        return {number: expense for number, expense in enumerate(self.expenses, 1) if number not in self.deleted}


@contextmanager
def serve_expenses(port: int = 0, expenses: Iterable[Mapping[str, str]] = ()) -> Iterator[ExpensesSite]:
    with ExpensesSite(port, expenses) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: ExpensesSite

    def do_GET(self) -> None:
        path, query = self._address()
        switches = self.server.switches
        fixed = {
            "/expenses/new": ("New expense", pages.expense_form(switches, {})),
            "/policy": ("Expense policy", pages.POLICY),
            "/sign-in": ("Sign in", pages.SIGN_IN),
            "/switches": ("Change this site", pages.switch_form(switches)),
        }
        if self._must_sign_in(path):
            self._send_to_sign_in()
        elif path in fixed:
            self._page(*fixed[path])
        elif path in ("/", "/expenses"):
            page = int(query["page"]) if re.fullmatch(r"[1-9][0-9]{0,8}", query.get("page", "")) else 1
            self._page("Expenses", pages.expense_list(list(self.server.listed().items()), page))
        elif path == "/policy/limits":
            self._send(pages.LIMITS)
        elif path == "/rate":
            self._send("0.30", kind="text/plain")
        else:
            self._show_expense(path)

    def do_POST(self) -> None:
        path, query = self._address()
        body = self.rfile.read(min(int(self.headers.get("Content-Length", 0)), MIB))
        sent = dict(parse_qsl(body.decode("utf-8", "replace")))
        number, part = self._expense_at(path)
        if self._must_sign_in(path):
            self._send_to_sign_in()
        elif path == "/expenses":
            self._save(sent)
        elif path == "/sign-in":
            self._sign_in(sent, query.get("next", "/"))
        elif path == "/switches":
            self.server.switches = sent.keys() & pages.SWITCHES.keys()
            self._page("Change this site", pages.message("status", "Applied") + pages.switch_form(self.server.switches))
        elif part == "/delete":
            self.server.deleted.add(number)
            self._page("Expenses", pages.message("status", "Expense deleted"))
        else:
            self._page("Not found", "", HTTPStatus.NOT_FOUND)

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The demo's output is not the place for an access log."""

    def _address(self) -> tuple[str, dict[str, str]]:
        path, _, query = self.path.partition("?")
        return path, dict(parse_qsl(query))

    def _expense_at(self, path: str) -> tuple[int, str | None]:
        """Its number and the rest of the path, which is None if there is no such expense."""
        found = _EXPENSE.fullmatch(path)
        return (int(found[1]), found[2] or "") if found and int(found[1]) in self.server.listed() else (0, None)

    def _show_expense(self, path: str) -> None:
        number, part = self._expense_at(path)
        if part == "":
            news = pages.message("status", "Expense saved" if number in self.server.just_saved else "")
            self.server.just_saved.discard(number)
            self._page("Receipt", news + pages.receipt(number, self.server.expenses[number - 1]))
        elif part == "/receipt":
            text = "".join(f"{name}: {value}\n" for name, value in self.server.expenses[number - 1].items())
            saved_as = {"Content-Disposition": f'attachment; filename="receipt-{number}.txt"'}
            self._send(text, kind="text/plain", headers=saved_as)
        else:
            self._page("Not found", "", HTTPStatus.NOT_FOUND)

    def _save(self, sent: dict[str, str]) -> None:
        if complaint := self._complaint_about(sent):
            content = pages.message("alert", complaint) + pages.expense_form(self.server.switches, sent)
            self._page("New expense", content, HTTPStatus.UNPROCESSABLE_ENTITY)
            return
        expense = {"merchant": sent["merchant"], "amount": sent["amount"], "billable": sent.get("billable", "no")}
        with self.server.lock:
            self.server.expenses.append(expense | {name: sent[name] for name in _OPTIONAL if name in sent})
            number = len(self.server.expenses)
        self.server.just_saved.add(number)
        self._send("", HTTPStatus.SEE_OTHER, headers={"Location": f"/expenses/{number}"})

    def _complaint_about(self, sent: dict[str, str]) -> str:
        if not re.fullmatch(r"\d+(\.\d\d?)?", sent.get("amount", "")):
            return "Enter an amount such as 12.50."
        if "merchant" not in sent:
            return "Enter a merchant."
        return "Enter a cost centre." if "cost-centre" in self.server.switches and "cost_centre" not in sent else ""

    def _sign_in(self, sent: dict[str, str], onward: str) -> None:
        if (sent.get("user"), sent.get("password")) != (pages.USER, pages.PASSWORD):
            content = pages.message("alert", "The user or the password is wrong.") + pages.SIGN_IN
            self._page("Sign in", content, HTTPStatus.UNPROCESSABLE_ENTITY)
            return
        cookie = f"practice_session={secrets.token_hex(16)}"
        self.server.sessions.add(cookie)
        headers = {
            "Location": onward if re.fullmatch(r"(/[a-z0-9]+)+", onward) else "/",
            "Set-Cookie": f"{cookie}; Path=/; HttpOnly; SameSite=Lax",
        }
        self._send("", HTTPStatus.SEE_OTHER, headers=headers)

    def _is_signed_in(self) -> bool:
        return not self.server.sessions.isdisjoint(self.headers.get("Cookie", "").split("; "))

    def _must_sign_in(self, path: str) -> bool:
        return "sign-in" in self.server.switches and path not in _ALWAYS_OPEN and not self._is_signed_in()

    def _send_to_sign_in(self) -> None:
        self._send("", HTTPStatus.SEE_OTHER, headers={"Location": f"/sign-in?next={quote(self.path)}"})

    def _page(self, title: str, content: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(pages.whole_page(title, content, self.server.switches, is_signed_in=self._is_signed_in()), status)

    def _send(
        self,
        text: str,
        status: HTTPStatus = HTTPStatus.OK,
        *,
        kind: str = "text/html",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        body = text.encode()
        self.send_response(status)
        always = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in {**always, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
