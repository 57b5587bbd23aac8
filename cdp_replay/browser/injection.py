"""Scripts for our isolated world. What they do is up to the layer above, which passes them in."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable

import attrs

from cdp_replay.lazy_regex import lazy_regex

NAMESPACE = "cdpReplay"
"""The global under which scripts put the functions that can be called."""
BINDING = "cdpReplaySend"
"""The global through which scripts send a message."""

_LAYOUT = lazy_regex(r"\n(?: *(?:/\*\*(?s:.*?)(?:\*/|\Z) *|//.*\n|\n))* *")


@attrs.frozen
class Script:
    name: str
    read: Callable[[], str] = attrs.field(eq=False, repr=False)
    undo: str = attrs.field(default="", eq=False)
    """Its function that leaves a document as it was found, for a tab that outlasts its group."""


@functools.cache
def source_of(scripts: tuple[Script, ...]) -> str:
    """The scripts as one source. It can run twice in a document, as each part runs only once."""
    return "\n".join(_once(script) for script in dict.fromkeys(scripts))


def call_source(function: str, *arguments: object) -> str:
    return f"{NAMESPACE}.{function}(...{json.dumps(arguments)})"


def _once(script: Script) -> str:
    flag = f'globalThis["loaded {script.name}"]'
    # An element's id is a global too, so being there is not enough.
    return f"if ({flag} !== true) {{ {flag} = true;\n{_compact(script.read())}}}"


def _compact(source: str) -> str:
    """Without lines of comment and indents, and in ASCII, which the browser copies and hashes at half the size.

    This goes by lines, so a template literal that spans lines must not depend on how they begin.
    """
    return re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], _LAYOUT.sub("\n", source))
