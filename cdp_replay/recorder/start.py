"""Where a recording starts."""

from __future__ import annotations

import re
from pathlib import Path

from cdp_replay.errors import UsageError


def whole_address(url: str) -> str:
    """What a person would type into an address bar, as a whole URL."""
    if re.match(r"(https?|file)://", url, re.IGNORECASE):
        return url
    if Path(url[:255]).is_file():
        return Path(url).resolve().as_uri()
    if re.match(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)", url):
        return f"http://{url}"
    if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)", url):
        return f"https://{url}"
    raise UsageError(f"{url[:100]!r} is not a web address. Give one such as https://example.com/new.")
