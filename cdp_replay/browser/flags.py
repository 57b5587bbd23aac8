"""The command line and preferences of a browser that we launch."""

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
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-field-trial-config",
    "--disable-search-engine-choice-screen",
    "--disable-sync",
    "--hide-crash-restore-bubble",
    "--metrics-recording-only",
    # The system's keyring would ask for a password.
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
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "Translate",
)

# One process fewer to start and to talk to. Elsewhere than on Linux that process has a sandbox, so it stays.
_ENABLED_FEATURES = ("NetworkServiceInProcess2",) if sys.platform == "linux" else ()

PREFERENCES = """{
  "credentials_enable_service": false,
  "profile": {"password_manager_enabled": false, "password_manager_leak_detection": false},
  "autofill": {"profile_enabled": false, "credit_card_enabled": false},
  "net": {"network_prediction_options": 2},
  "translate": {"enabled": false}
}"""
"""For a new profile: the browser neither offers to keep what is typed nor covers the page with a bubble. Nor does
it open connections ahead of time: it would send a form again if one of those closed with no answer."""


def command_line(user_data_dir: str, *, headless: bool, extra: Sequence[str] = ()) -> list[str]:
    """The browser's arguments. Those in `extra` come last, so they win."""
    flags = [f"--user-data-dir={user_data_dir}", "--remote-debugging-port=0", *_QUIET, *_PROMPT, *_ONCE]
    if headless:
        flags += _HEADLESS
    if sys.platform == "linux" and os.geteuid() == 0:
        flags += ["--no-sandbox", "--test-type"]  # Root cannot have the sandbox; the second hides the warning bar.
    # The browser reads only the last list of each kind, so the caller's and ours become one.
    lists = {"--enable-features=": _ENABLED_FEATURES, "--disable-features=": _DISABLED_FEATURES}
    for prefix, ours in lists.items():
        theirs = [flag.removeprefix(prefix) for flag in extra if flag.startswith(prefix)]
        flags.append(prefix + ",".join([*ours, *theirs]))
    return [*flags, *(flag for flag in extra if not flag.startswith(tuple(lists)))]
