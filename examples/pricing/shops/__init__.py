"""Three shops on loopback: one drawn by its server, a single-page app with hashed classes, and web components."""

import contextlib
import hashlib
import html
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit

# A search for any of the first three also finds a product that is not it.
CENTS = {
    "Copper Kettle": 4900,
    "Cast Iron Pan": 3450,
    "Bread Knife": 1899,
    "Copper Kettle Mini": 2900,
    "Cast Iron Pan Lid": 1200,
    "Bread Knife Cover": 450,
}


class Shop:
    def __init__(self, build, markup):
        self.build, self.redesigned = build, False
        self.cents = {name: cents + markup for name, cents in CENTS.items()}

    @contextlib.contextmanager
    def served(self):
        with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
            server.shop, self.url = self, f"http://127.0.0.1:{server.server_port}/"
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            try:
                yield self
            finally:
                server.shutdown()

    def answer(self, path, query):
        found = [name for name in sorted(self.cents, reverse=self.redesigned) if query.lower() in name.lower()]
        if path == "/api/products":
            return "application/json", json.dumps([{"name": name, "cents": self.cents[name]} for name in found])
        if self.build == "server":
            return "text/html", self._drawn(path, found)
        parts = ("root", "card", "price", "field", "button")
        names = {part: "c" + hashlib.sha256(f"{part}{self.redesigned}".encode()).hexdigest()[:6] for part in parts}
        page = Template(Path(__file__).with_name(f"{self.build}.html").read_text(encoding="utf-8"))
        return "text/html", page.substitute(names, redesigned=json.dumps(self.redesigned))

    def _drawn(self, path, found):
        names = list(self.cents)
        form = '<form action="/search"><label>Search <input name="q" id="{}"></label> <button>Go</button></form>'
        content = form.format("site-search" if self.redesigned else "q")
        if path == "/search":
            links = [f'<a href="/product/{names.index(name)}">{html.escape(name)}</a>' for name in found]
            row = '<article class="tile"><h3>{}</h3></article>' if self.redesigned else "<tr><td>{}<td>In stock"
            content += ("<div>{}</div>" if self.redesigned else "<table>{}</table>").format(
                "".join(map(row.format, links))
            )
        elif path.startswith("/product/"):
            name = names[int(path.rpartition("/")[2])]
            style = "amount" if self.redesigned else "price"
            price = f'<dt>Price</dt><dd class="{style}">${self.cents[name] / 100:.2f}</dd>'
            delivery = "<dt>Delivery</dt><dd>$5.00</dd>"
            content += (
                f"<h1>{html.escape(name)}</h1><dl>{delivery + price if self.redesigned else price + delivery}</dl>"
            )
        if self.redesigned:
            content = f'<div class="banner">Spring sale: $10.00 off</div><main><div class="page">{content}</div></main>'
        return f'<!doctype html><html lang="en"><title>Hearth Supply</title>{content}'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        kind, text = self.server.shop.answer(address.path, parse_qs(address.query).get("q", [""])[0])
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
