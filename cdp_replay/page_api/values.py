"""The plain values that the page API takes and gives, and the checks of those that it takes."""

from __future__ import annotations

import datetime
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from cdp_replay.errors import UsageError

Timeout = float | datetime.timedelta | None
"""A number is milliseconds, and 0 is no limit. None is the page's default."""
Text = str | re.Pattern[str]
FilePath = str | os.PathLike[str]
LoadState = Literal["domcontentloaded", "load", "networkidle"]
WaitUntil = Literal["commit", "domcontentloaded", "load", "networkidle"]
ElementState = Literal["attached", "detached", "hidden", "visible"]
MouseButton = Literal["left", "middle", "right"]
KeyModifier = Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]


class Position(TypedDict):
    x: float
    y: float


class FloatRect(Position):
    width: float
    height: float


class ViewportSize(TypedDict):
    width: int
    height: int


class FilePayload(TypedDict):
    name: str
    mimeType: str
    buffer: bytes


Uploads = FilePath | FilePayload | Sequence[FilePath] | Sequence[FilePayload]


class PdfMargins(TypedDict, total=False):
    top: str | float
    right: str | float
    bottom: str | float
    left: str | float


class Cookie(TypedDict, total=False):
    """To set one, give `name`, `value`, and either `url` or `domain` and `path`."""

    name: str
    value: str
    url: str
    domain: str
    path: str
    expires: float
    httpOnly: bool
    secure: bool
    sameSite: Literal["Lax", "None", "Strict"]
    partitionKey: str


class HttpCredentials(TypedDict):
    username: str
    password: str
    origin: NotRequired[str]
    """The one site that is given them. By default that of `base_url`."""


class ContextArguments(TypedDict, total=False):
    """What `new_page()` and `new_context()` take."""

    viewport: ViewportSize | None
    """1280 by 720, unless it is None: then the window's own size."""
    locale: str
    timezone_id: str
    user_agent: str
    permissions: Sequence[str]
    http_credentials: HttpCredentials
    extra_http_headers: Mapping[str, str]
    base_url: str
    storage_state: FilePath | Mapping[str, Any]
    isolated: bool
    """Cookies and storage of its own. A page has the browser's only where that has a profile or was connected to."""
    evidence: bool
    redact: Sequence[str]


def check_choice(name: str, given: object, known: tuple[str, ...]) -> None:
    if given is not None and given not in known:
        raise UsageError(f"`{name}` is one of {', '.join(known)}, not {given!r}.")


def size_of(viewport: ViewportSize) -> tuple[int, int]:
    size = [viewport.get(side) for side in ("width", "height")] if isinstance(viewport, Mapping) else [None, None]
    if not all(isinstance(side, int) and 0 < side < 100_000 for side in size):
        raise UsageError(f'A viewport is a dict such as {{"width": 1280, "height": 720}}, not {viewport!r}.')
    return viewport["width"], viewport["height"]
