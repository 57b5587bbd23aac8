"""Which requests can write, and which are the site's own background."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import urlsplit

from cdp_replay.effects.operations import is_read, operation_of
from cdp_replay.effects.request_signs import route_of
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses
from cdp_replay.recipe.parts import Request
from cdp_replay.recipe.steps import Step
from cdp_replay.text import lexicon

_READ_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
_ANALYTICS_HOSTS = lazy_regex(rf"(^|\.){lexicon.pattern('request.analytics_hosts')}$")
_ANALYTICS_PATHS = lazy_regex(rf"/{lexicon.pattern('request.analytics_paths')}/?$")
_ASSET_SUFFIX = lazy_regex(
    r"\.(svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|css|mp3|ogg|wav|(?:js|css)\.map|d\.ts)$"
)


def can_write(method: str, operation: str) -> bool:
    """Whether a request is a write, unless it is background traffic."""
    return method not in _READ_METHODS and not is_read(operation)


def demonstrated_writes(step: Step) -> list[Request]:
    """Those that the step must cause."""
    requests = step.verify.requests if step.verify else ()
    return [shown for shown in requests if may_store(shown) and not shown.optional]


def may_store(shown: Request) -> bool:
    return can_write(shown.method, shown.operation) and not shown.incidental


def operations_of(method: str, url: str, body: str | None) -> tuple[str, ...]:
    """Each operation by which a recipe can know a request. One that names no route fits them all."""
    operation = operation_of(method, body)
    return (operation,) if operation or method == "WS" else ("", route_of(url, body))


def call_key(method: str, url: str, body: str | None) -> tuple[str, str, str]:
    """What the repeats of a call have in common."""
    return method, url.partition("?")[0], operations_of(method, url, body)[-1]


def is_same_call(one: Request, other: Request) -> bool:
    return (one.method, one.url, one.operation) == (other.method, other.url, other.operation)


def is_analytics(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return bool(_ANALYTICS_HOSTS.search(parts.hostname or "") or _ANALYTICS_PATHS.search(parts.path))


def is_asset(url: str, mime_type: str = "") -> bool:
    """Whether it is a picture, a font, a style sheet or the like, which a page fetches once and then keeps."""
    suffix = url.partition("#")[0].partition("?")[0].lower()
    return bool(_ASSET_SUFFIX.search(suffix)) or mime_type.startswith(("image/", "font/", "audio/", "text/css"))


def endpoint_of(method: str, url: str, operation: str, home: str) -> str:
    """A request as a line of a recipe's `background`."""
    return f"{method} {addresses.pattern_of(url, home)} {operation}".rstrip()


def is_listed(method: str, url: str, operation: str, endpoints: Iterable[str], home: str) -> bool:
    """Whether the request goes to one of the `endpoints` of a recipe's `background`."""
    for endpoint in endpoints:
        wanted_method, pattern, wanted_operation = [*endpoint.split(" ", 2), "", ""][:3]
        if (wanted_method, wanted_operation) == (method, operation) and addresses.matches(pattern, url, home):
            return True
    return False


def is_background(method: str, url: str, operation: str, endpoints: Iterable[str], home: str) -> bool:
    return is_listed(method, url, operation, endpoints, home) or is_analytics(url)
