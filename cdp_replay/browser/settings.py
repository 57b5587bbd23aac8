"""How a group of tabs is set up."""

from __future__ import annotations

from pathlib import Path

import attrs


@attrs.frozen
class Credentials:
    """An answer to HTTP authentication, given to these origins and no others."""

    username: str
    password: str = attrs.field(repr=False)
    origins: frozenset[str] = frozenset()


@attrs.frozen(kw_only=True)
class Settings:
    viewport: tuple[int, int] | None = None
    locale: str = ""
    timezone: str = ""
    permissions: tuple[str, ...] = ()
    origins: frozenset[str] = frozenset()
    """Where the tabs are known to be going. These have the permissions from the start, and others once asked for."""
    credentials: Credentials | None = None
    proxy: str = ""
    """An isolated group sends all its traffic here, that for loopback too."""
    proxy_credentials: Credentials | None = None
    user_agent: str = ""
    downloads: Path | None = None
    """Where files are saved. Without it the browser's own handling is left alone."""
    driven: bool = False
    """We give the input, not a person: tabs act as if in front, and file choosers are held for us to answer."""
