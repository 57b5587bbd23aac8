"""Nobody else on the machine can read what is kept in the home."""

import os
import sys

import pytest

from cdp_replay.browser.profiles import profile_folder
from cdp_replay.evidence.folders import made_folder_of
from cdp_replay.evidence.storage_state import account_names
from cdp_replay.filesystem import STORE_FILE, write_atomically
from cdp_replay.store.database import open_database
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.runs import RUNS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")

USES = {
    "store": lambda: Ledger().entries(),
    "recipe": lambda: write_atomically(stored_path("expense"), "steps: []"),
    "profile": lambda: write_atomically(profile_folder("work") / "Cookies", ""),
    "evidence": lambda: made_folder_of("recordings"),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_HOME", str(tmp_path / "data" / "home"))
    previous = os.umask(0o022)
    yield tmp_path / "data" / "home"
    os.umask(previous)


def mode_of(path):
    return path.stat().st_mode & 0o7777


@pytest.mark.parametrize("use", USES)
def test_a_new_home_is_private_whatever_comes_first(folder, use):
    USES[use]()
    assert mode_of(folder) == 0o700
    with open_database(RUNS):
        assert [mode_of(path) for path in folder.glob(f"{STORE_FILE}*")] == [0o600] * 3


def test_a_home_that_was_left_open_is_closed_and_keeps_what_it_holds(folder):
    for use in USES.values():
        use()
    with open_database(RUNS):  # A worker that is still running keeps the log's files there.
        files = list(folder.glob(f"{STORE_FILE}*"))
        for path in (folder, *files):
            path.chmod(0o755 if path.is_dir() else 0o644)
        Ledger().entries()
        assert [mode_of(path) for path in (folder, *files)] == [0o700, 0o600, 0o600, 0o600]
    assert stored_path("expense").read_text() == "steps: []"


@pytest.mark.parametrize(("mode", "other"), [(0o755, "index.html"), (0o1777, None)])
def test_a_folder_with_other_uses_stays_open_and_our_parts_of_it_do_not(folder, mode, other):
    (folder / "recipes").mkdir(parents=True)
    folder.chmod(mode)
    if other:
        (folder / other).touch()
    for use in USES.values():
        use()
    assert account_names() == [] and mode_of(folder) == mode
    assert [path.name for path in folder.iterdir() if mode_of(path) & 0o077] == ([other] if other else [])
