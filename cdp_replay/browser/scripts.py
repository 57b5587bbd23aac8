"""The page scripts, joined into what is injected."""

from __future__ import annotations

import functools
from pathlib import Path

DESCRIBING = ("aria", "reading", "record", "context", "selectors", "locators", "describe", "rivals", "candidates")
BASE = ("core", "shadow", *DESCRIBING, "frames", "terms", "notices")
"""What every document gets, in this order."""

BINDING = "cdpReplaySend"
_FOLDER = Path(__file__).parent.with_name("page") / "js"


@functools.cache
def source_of(names: tuple[str, ...]) -> str:
    """The scripts as one source. It can run twice in a document, as each part runs only once."""
    # An element's id is a global too, so being there is not enough.
    return "\n".join(
        f'if (globalThis["loaded {name}"] !== true) {{ globalThis["loaded {name}"] = true;\n{_read(name)}}}'
        for name in names
    )


def _read(name: str) -> str:
    prefixed = _FOLDER / f"{name.replace('_', '/', 1)}.js"
    path = prefixed if prefixed.is_file() else max(_FOLDER.glob(f"*/{name}.js"))
    return path.read_text(encoding="utf-8")
