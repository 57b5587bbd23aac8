"""The command line and preferences of a browser that we launch.

Some flags give up a protection. Without background networking and component updates, Safe Browsing's lists and revoked
certificates are not fetched, which each temporary profile would do again. Popups are not blocked, since one that the
person had allowed must open in a new profile too. Flooding protection would drop a fast replay's navigations.
`--enable-net-benchmarking` shows pages `chrome.benchmarking`, by which they can close connections and clear caches.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

# No traffic but the task's, and nothing on the screen but its pages.
_QUIET = (
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--no-service-autorun",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-field-trial-config",
    "--disable-search-engine-choice-screen",
    "--disable-sync",
    "--hide-crash-restore-bubble",
    "--metrics-recording-only",
    # The system's keyring would ask for a password. Without it the browser deletes the cookies that it cannot read,
    # so `profiles.py` lets it into no profile but ours.
    "--password-store=basic",
    "--use-mock-keychain",
    # Edge would start itself again, as a process that is not ours.
    "--edge-skip-compat-layer-relaunch",
)

# A tab runs at full speed whether or not it is seen, and takes input as soon as it has a document.
_PROMPT = (
    "--allow-pre-commit-input",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
)

# Gives `connections.py` its quick way to keep the browser from sending a write twice.
_ONCE = ("--enable-net-benchmarking",)

_HEADLESS = ("--headless", "--window-size=1280,800", "--mute-audio")

_DISABLED_FEATURES = (
    "DeferRendererTasksAfterInput",  # After a click, it holds a request's answer back until the next frame.
    "PaintHolding",  # It drops input until a new page has painted.
    "RenderDocument",  # It builds a new frame for every navigation.
    "SpareRendererForSitePerProcess",  # It starts a process ahead of need, which a clean context cannot use.
    # Parts of the window that are web pages, loaded ahead of need in a renderer of their own, even when headless.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    "AutoDeElevate",  # Under an administrator, Chrome would start itself again.
    "AutofillServerCommunication",
    "DialMediaRouteProvider",
    "GlobalMediaControls",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "Translate",
)

PREFERENCES = {
    "credentials_enable_service": False,
    "profile.password_manager_enabled": False,
    "profile.password_manager_leak_detection": False,
    "autofill.profile_enabled": False,
    "autofill.credit_card_enabled": False,
    "translate.enabled": False,
}
"""For a new profile: the browser neither offers to keep what is typed nor covers the page with a bubble."""

NO_PRECONNECTING = {"net.network_prediction_options": 2}
"""For every launch: the browser would send a form again if a connection opened ahead of time closed with no answer."""


def value_of(flag: str, flags: Sequence[str]) -> str | None:
    """What the browser takes for `flag`: the last of its values."""
    return next((each.partition("=")[2] for each in reversed(flags) if each.startswith(f"{flag}=")), None)


def command_line(user_data_dir: str, *, headless: bool, extra: Sequence[str] = ()) -> list[str]:
    """The browser's arguments. Those in `extra` come last, so they win."""
    flags = [f"--user-data-dir={user_data_dir}", "--remote-debugging-pipe", *_QUIET, *_PROMPT, *_ONCE]
    if headless:
        flags += _HEADLESS
    if sys.platform == "linux" and os.geteuid() == 0:
        flags += ["--no-sandbox", "--test-type"]  # Root cannot have the sandbox; the second hides the warning bar.
    # The browser reads only the last list, so the caller's and ours become one.
    prefix = "--disable-features="
    theirs = [flag.removeprefix(prefix) for flag in extra if flag.startswith(prefix)]
    flags.append(prefix + ",".join([*_DISABLED_FEATURES, *theirs]))
    return [*flags, *(flag for flag in extra if not flag.startswith(prefix))]
