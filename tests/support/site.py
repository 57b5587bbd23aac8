"""A loopback web server for `testpages/`, which keeps what it is sent.

    POST /effect     stores its body in `site.effects`. Query: delay=MS, status=N, redirect=PATH, drop
    /slow?ms=N       answers late
    /site.js         gives a page `effect(data, query)`, `REPLAY` and `OTHER_SITE`

While `site.replaying` is set, `x.replay.html` is served in place of `x.html`.
"""

import contextlib
import json
import mimetypes
import socket
import threading
from dataclasses import dataclass, field
from email.message import Message
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import trio

TESTPAGES = Path(__file__).parents[2] / "testpages"

SITE_JS = """
globalThis.effect = (data, query = "") =>
  fetch("/effect?" + new URLSearchParams(query), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(data),
  });
"""


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def data(self):
        """The body as JSON, as a form's fields (a file is {"filename", "content"}), or else as text."""
        kind = self.headers.get_content_type()
        if kind == "multipart/form-data":
            form = BytesParser(policy=HTTP).parsebytes(
                f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + self.body
            )
            return _fields(_form_part(part) for part in form.iter_parts())
        text = self.body.decode("utf-8", "replace")
        if kind == "application/x-www-form-urlencoded":
            return _fields(parse_qsl(text, keep_blank_values=True))
        with contextlib.suppress(ValueError):
            return json.loads(text)
        return text


@dataclass
class Response:
    """`body` is text (HTML), bytes, a dict or list (JSON), or an iterator of bytes (a stream)."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


DROP = Response(status=0)
"""Closes the connection with no answer."""

HANG_UP = Response(status=0)
"""Closes the connection without a byte, which makes the browser send the request again if it can."""


def redirect(location, status=303):
    return Response(status=status, headers={"Location": location})


class Site:
    def __init__(self, pages=TESTPAGES):
        self.effects = []
        self.requests = []
        self.replaying = False
        self.stopping = threading.Event()
        """Set when the server stops: a handler that should hang waits on it."""
        self._pages = Path(pages).resolve()
        self._routes = {
            "/effect": self._effect,
            "/slow": self._slow,
            "/site.js": self._script,
            "/favicon.ico": lambda request: Response(status=204),
        }
        self._server = _Server(self)
        self.port = self._server.server_address[1]
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.port}/{path.lstrip('/')}"

    def other_url(self, path="/"):
        """The same server as another site."""
        return f"http://localhost:{self.port}/{path.lstrip('/')}"

    def route(self, path, handler):
        """Answer `path` with `handler(request)`, which runs in a thread and returns a Response or just its body."""
        self._routes["/" + path.lstrip("/")] = handler
        return self.url(path)

    def page(self, path, html):
        """Serve `html` at `path`, and return its address."""
        return self.route(path, lambda request: html)

    async def wait_for_effects(self, count, seconds=10):
        """The effects, once there are `count` of them."""
        with trio.fail_after(seconds):
            while len(self.effects) < count:
                await trio.sleep(0.005)
        return self.effects

    async def wait_for_request(self, path, seconds=10):
        with trio.fail_after(seconds):
            while path not in [request.path for request in self.requests]:
                await trio.sleep(0.005)

    def answer(self, request):
        self.requests.append(request)
        answer = self._routes.get(request.path, self._file)(request)
        return answer if isinstance(answer, Response) else Response(answer or "")

    def _file(self, request):
        path = (self._pages / unquote(request.path).lstrip("/")).resolve()
        if path.is_dir():
            path /= "index.html"
        changed = path.with_suffix(".replay" + path.suffix)
        if self.replaying and changed.is_file():
            path = changed
        if not (path.is_file() and path.is_relative_to(self._pages)):
            return Response("<h1>Not found</h1>", 404)
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        charset = "; charset=utf-8" if kind.startswith("text/") else ""
        return Response(path.read_bytes(), headers={"Content-Type": kind + charset})

    def _script(self, request):
        flags = f"globalThis.REPLAY = {json.dumps(self.replaying)};globalThis.OTHER_SITE = '{self.other_url()[:-1]}';"
        return Response(flags + SITE_JS, headers={"Content-Type": "text/javascript"})

    def _effect(self, request):
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return Response("<h1>Nothing was stored</h1>")
        self.effects.append(request.data)
        self.stopping.wait(int(request.query.get("delay", 0)) / 1000)
        if "drop" in request.query:
            return DROP
        if "redirect" in request.query:
            return redirect(request.query["redirect"])
        status = int(request.query.get("status", 200))
        if request.headers.get("Sec-Fetch-Mode") == "navigate":
            return Response("<h1>Saved</h1>" if status < 400 else "<h1>Refused</h1>", status)
        return Response({"ok": status < 400}, status)

    def _slow(self, request):
        self.stopping.wait(int(request.query.get("ms", 0)) / 1000)
        return {"ok": True}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, site):
        self.site = site
        self.connections = set()
        super().__init__(("127.0.0.1", 0), _Handler)

    def server_close(self):
        super().server_close()
        for connection in list(self.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with contextlib.suppress(ConnectionError):
            super().handle()
        self.server.connections.discard(self.connection)

    def log_message(self, *_):
        pass

    def serve(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        response = self.server.site.answer(Request(self.command, address.path, query, self.headers, body))
        if response is HANG_UP:
            self.close_connection = True
        elif response is DROP:
            # The browser silently resends a request whose reused connection closes before any byte of an answer.
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n")
            self.close_connection = True
        else:
            self.send(response)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = serve

    def send(self, response):
        body, kind = response.body, "text/html; charset=utf-8"
        if isinstance(body, dict | list):
            body, kind = json.dumps(body), "application/json"
        if isinstance(body, str):
            body = body.encode()
        whole = isinstance(body, bytes)
        framing = {"Content-Length": len(body)} if whole else {"Connection": "close"}
        self.send_response(response.status)
        for name, value in {"Content-Type": kind, "Cache-Control": "no-store", **framing, **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            for chunk in [body] if whole else body:
                self.wfile.write(chunk)


def _form_part(part):
    name, content = part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True)
    filename = part.get_filename()
    return name, content.decode() if filename is None else {"filename": filename, "content": content}


def _fields(pairs):
    """A name that comes more than once gets a list."""
    grouped = {}
    for name, value in pairs:
        grouped.setdefault(name, []).append(value)
    return {name: values[0] if len(values) == 1 else values for name, values in grouped.items()}
