"""Serves the panel on loopback."""

from __future__ import annotations

import contextlib
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any

import attrs
import trio
from hypercorn.config import Config
from hypercorn.trio import serve
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from cdp_replay.errors import UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.panel import api_activities, api_recipes, api_runs
from cdp_replay.panel.activities import Browsers, Workshop
from cdp_replay.panel.control_names import CONTROL_NAMES
from cdp_replay.panel.guard import Guard
from cdp_replay.remedies import worded

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@attrs.frozen
class Panel:
    link: str
    workshop: Workshop


@contextlib.asynccontextmanager
async def open_panel(port: int = 0, browsers: Browsers | None = None) -> AsyncIterator[Panel]:
    """Serve until the block ends. A recording that is under way then is saved, and a replay is cancelled."""
    token, listener = secrets.token_urlsafe(24), _listen(port)
    port = listener.getsockname()[1]
    config = Config()
    config.bind, config.errorlog, config.include_server_header = [f"fd://{listener.detach()}"], None, False
    config.graceful_timeout = 0.1
    stopping = trio.Event()
    with tempfile.TemporaryDirectory(prefix="cdp-replay-panel-") as uploads:
        async with open_nursery() as nursery:
            workshop = Workshop(nursery, browsers or Browsers(), Path(uploads))
            app: Any = Guard(_application(workshop, token), token=token, port=port)
            with worded(CONTROL_NAMES):
                await nursery.start(partial(serve, app, config, shutdown_trigger=stopping.wait))
            try:
                yield Panel(f"http://127.0.0.1:{port}/?token={token}", workshop)
            finally:
                workshop.close()
                stopping.set()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise UsageError(f"Port {port} cannot be used: {error.strerror}. Name no port to get a free one.") from None


def _application(workshop: Workshop, token: str) -> Starlette:
    page = (_STATIC / "index.html").read_text(encoding="utf-8").replace("@@token@@", token)
    # A request can only choose among these, so no path of its making ever reaches the disk.
    files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}

    async def index(request: Request) -> Response:
        return HTMLResponse(page)

    async def static(request: Request) -> Response:
        if path := files.get(request.path_params["file"]):
            return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])
        return PlainTextResponse("Not Found", 404)

    pages = [Route("/", index), Route("/static/{token}/{file}", static)]
    application = Starlette(routes=[*pages, *api_recipes.ROUTES, *api_runs.ROUTES, *api_activities.ROUTES])
    application.state.workshop = workshop
    return application
