"""What is listed here is supported for ever. Adding to it is a decision, and taking from it breaks someone."""

import subprocess
import sys

import pytest

import cdp_replay
from cdp_replay import aio, sync
from cdp_replay.cli import COMMANDS

NAMES = """
    APIResponse Backend BatchArguments BatchProgress BatchResult Browser BrowserContext BrowserError CdpReplayError
    Confirmation ConsoleMessage Dialog Download EventInfo ExpectationFailed FileChooser Frame FrameLocator Keyboard
    Locator LocatorAssertions Mouse NeedsPerson OutcomeUnknown Page PageAssertions PageError PageTimeout Progress Recipe
    RecipeError Recorder ReplayArguments ReplayFailed Request Response Result Route RunError StaleRef StoreError Toolbox
    UsageError batch connect expect launch logged_decisions replay
"""
STAND_INS = """
    APIResponse Backend Browser BrowserContext CDPSession ConsoleMessage Dialog Download EventInfo EventStream
    FileChooser Frame FrameLocator Keyboard Locator LocatorAssertions Mouse Page PageAssertions Recorder Request
    Response Route Toolbox batch connect expect launch replay
"""
BACKEND = """
    answer_dialog check click close_tab console download drag extract fill_form go hover log navigate page press
    recipe requests reset result save screenshot scroll select snapshot switch_tab tabs type upload wait
"""
TOOLS = """
    browser_check browser_click browser_close_tab browser_console browser_dialog browser_download browser_drag
    browser_extract browser_fill_form browser_go browser_hover browser_navigate browser_press browser_requests
    browser_reset browser_screenshot browser_scroll browser_select browser_snapshot browser_switch_tab browser_tabs
    browser_type browser_upload browser_wait recipe_edit recipe_list recipe_replay recipe_save recipe_show
    record_start record_stop
"""
WORDS = """
    batch check compile debug demo diff doctor effects export heal history import list login mcp panel param prune
    record replay reproduce rollback runs save schema secret show stats template trace worker
"""


def members(kind):
    return sorted(name for name in dir(kind) if not name.startswith("_"))


def test_the_package():
    assert sorted(cdp_replay.__all__) == NAMES.split()
    assert all(getattr(cdp_replay, name).__name__ == name for name in cdp_replay.__all__)


@pytest.mark.parametrize("door", [aio, sync])
def test_the_other_event_loops(door):
    assert sorted(door.__all__) == STAND_INS.split()
    assert all(callable(getattr(door, name)) for name in door.__all__)


def test_the_backend_and_its_tools(tmp_path):
    toolbox = cdp_replay.Toolbox(cdp_replay.Backend(upload_folders=[tmp_path]))
    assert members(cdp_replay.Backend) == BACKEND.split()
    assert members(cdp_replay.Toolbox) == ["call", "instructions", "openai_tools", "tools"]
    assert sorted(tool.name for tool in toolbox.tools()) == TOOLS.split()


def test_the_commands():
    assert sorted(COMMANDS) == WORDS.split()


def test_importing_starts_nothing_and_configures_no_logging():
    script = """if True:
        import logging, sys, threading
        import cdp_replay.pytest_plugin
        assert not {"trio", "ruamel.yaml", "cattrs", "websockets"} & sys.modules.keys()
        from cdp_replay import *
        from cdp_replay import aio, sync
        assert not {"mcp", "openai", "rich", "starlette", "temporalio", "openpyxl"} & sys.modules.keys()
        assert threading.active_count() == 1
        assert not logging.root.handlers and logging.root.level == logging.WARNING
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
