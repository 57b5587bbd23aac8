"""The classes whose objects live on the Trio thread. `aio` and `sync` each have a stand-in of the same name."""

from __future__ import annotations

from importlib import import_module

HOMES = {
    "APIResponse": "cdp_replay.page_api.messages",
    "Backend": "cdp_replay.agent.backend",
    "Browser": "cdp_replay.page_api.browser",
    "BrowserContext": "cdp_replay.page_api.context",
    "CDPSession": "cdp_replay.cdp.cdp_session",
    "ConsoleMessage": "cdp_replay.page_api.occurrences",
    "Dialog": "cdp_replay.page_api.occurrences",
    "Download": "cdp_replay.page_api.occurrences",
    "EventInfo": "cdp_replay.page_api.listeners",
    "EventStream": "cdp_replay.cdp.event_stream",
    "FileChooser": "cdp_replay.page_api.occurrences",
    "Frame": "cdp_replay.page_api.frames",
    "FrameLocator": "cdp_replay.page_api.locator",
    "Keyboard": "cdp_replay.page_api.devices",
    "Locator": "cdp_replay.page_api.locator",
    "LocatorAssertions": "cdp_replay.page_api.assertions",
    "Mouse": "cdp_replay.page_api.devices",
    "Page": "cdp_replay.page_api.page",
    "PageAssertions": "cdp_replay.page_api.assertions",
    "Recorder": "cdp_replay.recorder.recorder",
    "Request": "cdp_replay.page_api.messages",
    "Response": "cdp_replay.page_api.messages",
    "Route": "cdp_replay.page_api.routes",
    "Toolbox": "cdp_replay.agent.toolbox",
}
"""By module, so that none is imported until it is used. After a change to one, run `python -m protocol.facades`."""

OPENED = ("Backend", "Browser", "Recorder")
"""These do nothing until they are entered. Their stand-ins also have `open` and `close`."""

_INNER = {("cdp_replay.browser.page", "Page"), ("cdp_replay.browser.frame", "Frame")}


def trio_class_named(name: str) -> type:
    found: type = getattr(import_module(HOMES[name]), name)
    return found


def bridged_base(kind: type) -> type | None:
    """The class whose stand-in serves for objects of `kind`, or None if they are plain values."""
    for base in kind.__mro__:
        if HOMES.get(base.__name__) == base.__module__ or (base.__module__, base.__name__) in _INNER:
            return base
    return None
