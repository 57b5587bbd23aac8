"""Which scripts there are, in the groups that a job injects. Within a group, each needs those before it."""

from __future__ import annotations

import functools
from pathlib import Path

from cdp_replay.browser.injection import Script
from cdp_replay.page import lexicon

FOLDER = Path(__file__).with_name("js")


@functools.cache
def own_world_function(name: str) -> str:
    """A script for the page's own world, which is one function and in no group, as an expression."""
    source = (FOLDER / f"{name}.js").read_text(encoding="utf-8").rstrip().removesuffix(";")
    return f"({source}\n)"


def _script(folder: str, name: str, *, undo: str = "") -> Script:
    path = FOLDER / folder / f"{name}.js"
    return Script(f"{folder}/{name}", functools.partial(path.read_text, encoding="utf-8"), undo)


def _scripts(folder: str, *names: str) -> tuple[Script, ...]:
    return tuple(_script(folder, name) for name in names)


CORE = (_script("core", "core", undo="stop"), _script("core", "shadow"))
BASE = (
    *CORE,
    Script("core/lists", lexicon.source),
    *_scripts("core", "lexicon", "frames", "deferred"),
    *_scripts("describe", "aria", "reading", "record", "context", "selectors", "locators", "describe", "rivals"),
    *_scripts("describe", "busy", "results", "pickers", "candidates"),
    *_scripts("read", "terms", "notices", "lines"),
)
"""What finds, describes and reads elements."""
SECRET_FIELDS = (*CORE, *_scripts("evidence", "secret_fields"))
"""It must be in a document from the start, to see a password being shown."""

DEFAULTS = _scripts("read", "defaults")
"""A replay loads it only for a recipe that has `untouched` or `derived` fields."""

_PICKS = _scripts("read", "calendar", "options")

# A group of tabs is opened with one of these.
REPLAY = (*BASE, *_scripts("act", "wait", "drawing", "ready", "guard", "fields", "entries", "act", "downloads"))
CAPTURE = (
    *BASE,
    *DEFAULTS,
    *_scripts("capture", "capture", "changes", "hover", "scroll", "drag", "pointer", "text", "keys", "controls"),
    *_PICKS,
    *_scripts("capture", "picks"),
    *SECRET_FIELDS,
)
LOCATE = (*REPLAY, *SECRET_FIELDS, *_scripts("locate", "css", "chains", "questions"))

# These join them, in every document.
STORAGE = (*CORE, *_scripts("storage", "storage"))
DATABASES = (*CORE, *_scripts("storage", "databases"))
STARTING_STORAGE = (*STORAGE, *_scripts("storage", "start"))
SNAPSHOT = (*SECRET_FIELDS, *_scripts("evidence", "snapshot"))
GESTURE_SNAPSHOTS = (*SNAPSHOT, *_scripts("capture", "snapshot"))
PERMISSIONS = _scripts("capture", "permissions")
TOOLBAR = _scripts("toolbar", "style", "layer", "lists", "pager", "pick", "dock", "toolbar")
DEBUGGER = (*CAPTURE, *_scripts("toolbar", "style", "layer", "pick", "dock", "unique", "debugger"))
"""It needs `REPLAY`."""
TAKEOVER = _scripts("toolbar", "takeover")
"""It and the toolbar need `CAPTURE`."""

# Few documents need these, so the calls that use them load them. All but the mask stand on `BASE`.
MASK = (*SECRET_FIELDS, *_scripts("evidence", "mask"))
OUTLINE = (*SECRET_FIELDS, *_scripts("read", "kept_blocks", "outline"))
EXTRACT = _scripts("read", "extract")
FORM_ROWS = _scripts("describe", "form_rows")
PAGING = _scripts("act", "paging")
DROPDOWNS = (*_PICKS, *_scripts("act", "dropdowns"))
DATEPICKER = (*_PICKS, *_scripts("act", "datepicker"))
STAKES = _scripts("read", "stakes")
HOVERING = _scripts("act", "hovering")
"""It needs `REPLAY`."""
