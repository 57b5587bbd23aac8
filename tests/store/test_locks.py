"""The Windows paths run against a stand-in for `msvcrt`, so they show our logic and not that system's."""

import errno
import os
import sys
import time
import types
from pathlib import Path

import pytest

from cdp_replay import StoreError
from cdp_replay.files import write_atomically
from cdp_replay.store.locks import FileLock

fcntl = pytest.importorskip("fcntl")


@pytest.fixture
def windows(monkeypatch):
    def locking(descriptor, mode, size):
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise PermissionError(errno.EACCES, "Permission denied") from None

    monkeypatch.setitem(sys.modules, "msvcrt", types.SimpleNamespace(locking=locking, LK_NBLCK=2))
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    for module in ("files", "store.locks"):
        monkeypatch.setattr(f"cdp_replay.{module}.sys", types.SimpleNamespace(platform="win32"))


def refused_at_first(action, times):
    refusals = iter(range(times))

    def refusing(*arguments):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Permission denied")
        return action(*arguments)

    return refusing


@pytest.mark.parametrize("is_windows", [False, True])
def test_a_lock_has_one_holder_and_leaves_no_file(tmp_path, request, is_windows):
    if is_windows:
        request.getfixturevalue("windows")
    first, second = FileLock(tmp_path / "lock"), FileLock(tmp_path / "lock")
    assert (first.try_acquire(), second.try_acquire()) == (True, False)
    first.release()
    assert second.try_acquire()
    second.release()
    assert list(tmp_path.iterdir()) == []


def test_on_windows_a_lock_that_is_just_being_removed_is_no_error(tmp_path, windows, monkeypatch):
    monkeypatch.setattr(os, "open", refused_at_first(os.open, 2))
    lock = FileLock(tmp_path / "lock")
    assert lock.try_acquire()
    lock.release()


def test_on_windows_a_file_is_replaced_once_its_reader_lets_go(tmp_path, windows, monkeypatch):
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", refused_at_first(replace, 2))
    write_atomically(tmp_path / "a", "é\n")
    monkeypatch.setattr(Path, "replace", refused_at_first(replace, 100))
    with pytest.raises(StoreError, match="Permission denied"):
        write_atomically(tmp_path / "a", "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\xc3\xa9\n"]
