"""From what a person gives as a browser's address to its WebSocket address."""

from __future__ import annotations

import base64
import json
import os
import socket
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

import trio

from cdp_replay.browser.profiles import profile_folder
from cdp_replay.cdp.websocket import LOOPBACK, without_credentials
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.limits import MAX_DISCOVERY_BYTES

_ANSWER_SECONDS = 15.0
_HOST_AND_PORT = lazy_regex(r"(?:([\w.-]+|\[[\da-f:]+\]):)?(\d{1,5})/?")
_FORMS = "Give http://HOST:PORT, a ws:// or wss:// address, or the profile of a running browser."


async def websocket_address(address: str | os.PathLike[str]) -> str:
    """Accepts a ws or http address, HOST:PORT, a port, a profile's folder or a profile's name."""
    if not isinstance(address, str):
        return _from_profile(Path(address))
    address = address.strip()
    if short := _HOST_AND_PORT.fullmatch(address):
        address = f"http://{short[1] or '127.0.0.1'}:{short[2]}"
    if "://" not in address:
        return _from_profile(_folder_of(address))
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("ws", "wss", "http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(f"That is not a browser's address. {_FORMS}")
    if parts.scheme.startswith("ws"):
        return address
    with trio.move_on_after(_ANSWER_SECONDS):
        return await trio.to_thread.run_sync(_ask, parts, abandon_on_cancel=True)
    raise _unreachable(parts, "no answer")


def _folder_of(address: str) -> Path:
    if address and Path(address, "DevToolsActivePort").is_file():
        return Path(address)
    try:
        return profile_folder(address)
    except UsageError:
        raise UsageError(f"That is not a browser's address. {_FORMS}") from None


def _from_profile(folder: Path) -> str:
    if not folder.is_dir():
        raise UsageError(f"There is no profile at {folder}. {_FORMS}")
    try:
        with (folder / "DevToolsActivePort").open(encoding="ascii") as file:
            port, path = file.read(1024).split()
        return f"ws://127.0.0.1:{int(port)}{path}"
    except (OSError, ValueError):
        raise BrowserError(
            f"No browser with a debugging port has the profile {folder} open. Switch remote debugging on at "
            "chrome://inspect/#remote-debugging, or set CDP_REPLAY_DEBUGGING_PORT=0 for a browser that we launch."
        ) from None


def _ask(parts: SplitResult) -> str:
    import http.client
    import urllib.error

    try:
        try:
            answer = _read_version(parts)
        except urllib.error.HTTPError as refusal:
            if refusal.code == 404 and parts.scheme == "http" and refusal.headers["Content-Length"] == "0":
                # With debugging switched on at chrome://inspect, Chrome serves its socket and nothing else.
                return parts._replace(scheme="ws", path="/devtools/browser").geturl()
            if refusal.code != 500 or parts.scheme != "http":
                raise
            # Chromium answers 500 unless the Host header is an IP address or localhost; a container's name is neither.
            parts = parts._replace(netloc=f"{socket.gethostbyname(parts.hostname or '')}:{parts.port or 80}")
            answer = _read_version(parts)
        return _as_seen_from_here(urlsplit(json.loads(answer)["webSocketDebuggerUrl"]), parts)
    except (OSError, http.client.HTTPException) as error:
        raise _unreachable(parts, str(getattr(error, "reason", type(error).__name__))) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _unreachable(parts, "what answers there is not a browser's debugging port") from None


def _read_version(parts: SplitResult) -> bytes:
    import urllib.request

    path = parts.path.rstrip("/").removesuffix("/json/version") + "/json/version"
    request = urllib.request.Request(parts._replace(netloc=parts.netloc.rpartition("@")[2], path=path).geturl())
    if parts.username:
        pair = unquote(f"{parts.username}:{parts.password or ''}")
        request.add_unredirected_header("Authorization", f"Basic {base64.b64encode(pair.encode()).decode()}")
    proxies = urllib.request.ProxyHandler({} if parts.hostname in LOOPBACK else None)
    with urllib.request.build_opener(proxies).open(request, timeout=_ANSWER_SECONDS) as response:
        answer: bytes = response.read(MAX_DISCOVERY_BYTES)
    return answer


def _as_seen_from_here(told: SplitResult, asked: SplitResult) -> str:
    """A browser behind a proxy or a forwarded port names itself as it sees itself, and without our token."""
    if told.hostname in (*LOOPBACK, "0.0.0.0") or told.netloc == asked.netloc.rpartition("@")[2]:
        scheme = "wss" if asked.scheme == "https" else told.scheme
        told = told._replace(scheme=scheme, netloc=asked.netloc, query=told.query or asked.query)
    return told.geturl()


def _unreachable(parts: SplitResult, cause: str) -> BrowserError:
    return BrowserError(
        f"Cannot reach a browser at {without_credentials(parts.geturl())}: {cause}. "
        "Check that it is running, with remote debugging on at that port."
    )
