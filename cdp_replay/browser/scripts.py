"""The page scripts, joined into what is injected."""

from __future__ import annotations

import functools
from pathlib import Path

DESCRIBING = ("aria", "reading", "record", "context", "selectors", "locators", "describe", "rivals", "candidates")
BASE = ("core", "shadow", *DESCRIBING, "frames", "terms", "notices")
"""What every document gets, in this order."""

BINDING = "cdpReplaySend"
_FOLDER = Path(__file__).with_name("js")


@functools.cache
def source_of(names: tuple[str, ...]) -> str:
    """The scripts as one source. It can run twice in a document, as each part runs only once."""
    # An element's id is a global too, so being there is not enough.
    return "\n".join(
        f'if (globalThis["loaded {name}"] !== true) {{ globalThis["loaded {name}"] = true;\n{_read(name)}}}'
        for name in names
    )


def _read(name: str) -> str:
    return (_FOLDER / f"{name}.js").read_text(encoding="utf-8")
