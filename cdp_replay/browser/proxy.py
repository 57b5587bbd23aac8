"""A proxy's address, as the browser takes it: with the credentials apart.

The password is given to the proxy alone, once for a request. In a browser that is given to a run, a proxy needs a
context of its own.
"""

from __future__ import annotations

from urllib.parse import unquote, urlsplit

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.remedies import Remedy

PASSWORD_VARIABLE = "CDP_REPLAY_PROXY_PASSWORD"
LOOPBACK_TOO = "<-loopback>"
"""As a list of exceptions, this takes away the browser's own one."""


@attrs.frozen
class ProxyServer:
    address: str
    username: str = ""
    password: str = attrs.field(default="", repr=False)


def read_proxy(given: str, password: str | None = None) -> ProxyServer:
    """`password` is for an address that names a user and has none. No message quotes the address."""
    try:
        parts = urlsplit(given if "://" in given else f"http://{given}")
        is_whole = parts.hostname and parts.port != 0 and not (parts.path.strip("/") or parts.query or parts.fragment)
    except ValueError:
        is_whole = False
    if not is_whole or parts.scheme not in ("http", "https", "socks4", "socks5"):
        raise UsageError(
            f"{Remedy.PROXY} takes an address such as http://USER@proxy.example:3128 or socks5://proxy.example:1080. "
            f"Give a password in {PASSWORD_VARIABLE}, or percent-encode it."
        )
    if parts.username and parts.scheme.startswith("socks"):
        raise UsageError("The browser cannot sign in to a SOCKS proxy. Use an HTTP proxy, or one with no password.")
    password = password if parts.password is None else unquote(parts.password)
    if parts.username and password is None:
        raise UsageError(f"The user of {Remedy.PROXY} needs a password. Put it in {PASSWORD_VARIABLE}.")
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    return ProxyServer(address, unquote(parts.username), password or "") if parts.username else ProxyServer(address)
