import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cdp_replay import StoreError
from cdp_replay.store.locks import FileLock

HOLDER = """
import pathlib, sys
from cdp_replay.store.locks import FileLock
lock = FileLock(pathlib.Path(sys.argv[1]))
print(lock.try_acquire(), flush=True)
sys.stdin.read()
"""


def test_a_lock_has_one_holder_and_leaves_no_file(tmp_path):
    first, second, third = (FileLock(tmp_path / "locks" / "a") for _ in range(3))
    assert (first.try_acquire(), second.try_acquire()) == (True, False)
    second.release()
    assert not third.try_acquire()
    first.release()
    assert second.try_acquire()
    second.release()
    assert list((tmp_path / "locks").iterdir()) == []


def test_a_lock_ends_with_its_process(tmp_path):
    command = [sys.executable, "-c", HOLDER, tmp_path / "a"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        assert holder.stdout.readline() == "True\n"
        assert not FileLock(tmp_path / "a").try_acquire()
        holder.kill()
    assert FileLock(tmp_path / "a").try_acquire()


def test_a_lock_on_a_file_that_its_last_holder_has_just_removed_does_not_count(tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    first, late, newer = (FileLock(tmp_path / "a") for _ in range(3))

    def overtaken(descriptor, operation):
        monkeypatch.undo()
        first.release()
        assert newer.try_acquire()
        fcntl.flock(descriptor, operation)

    assert first.try_acquire()
    monkeypatch.setattr(fcntl, "flock", overtaken)
    assert not late.try_acquire()


def test_a_lock_may_be_released_by_another_thread(tmp_path):
    lock = FileLock(tmp_path / "a")
    with ThreadPoolExecutor(1) as executor:
        assert executor.submit(lock.try_acquire).result()
        lock.release()
        assert FileLock(tmp_path / "a").try_acquire()


def test_a_lock_that_cannot_be_made_is_not_taken_for_a_busy_one(tmp_path):
    (tmp_path / "locks").write_text("a file is in the way")
    with pytest.raises(StoreError, match="cannot be written"):
        FileLock(tmp_path / "locks" / "a").try_acquire()
