"""Where our state lives, how a file is read, and how one is written so that a crash never leaves half of it."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeVar

from cdp_replay.errors import StoreError
from cdp_replay.limits import KIB

STORE_FILE = "store.sqlite3"

_HOME_FOLDERS = ("accounts", "batches", "downloads", "evidence", "locks", "profiles", "proposals", "recipes")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_Result = TypeVar("_Result")
_SHARING_PAUSES = (0.005, 0.02, 0.1, 0.3)
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5")
"""What Windows saves text in. The rarer encodings that chardet knows would often win for a short file."""


def home() -> Path:
    """The folder for recipes, runs, profiles and the ledger, made private. Every way to it leads through here."""
    if chosen := os.environ.get("CDP_REPLAY_HOME"):
        folder = Path(chosen).expanduser().absolute()
    else:
        import platformdirs

        folder = platformdirs.user_data_path("cdp-replay", appauthor=False)
    with contextlib.suppress(OSError):  # Whatever then writes there says what is wrong.
        _make_home_private(folder, is_default=not chosen)
    return folder


def _make_home_private(folder: Path, *, is_default: bool) -> None:
    if not folder.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if sys.platform == "win32" or not status.st_mode & _OTHERS or not stat.S_ISDIR(status.st_mode):
        return
    is_owned = status.st_uid == os.geteuid() and not status.st_mode & stat.S_ISVTX
    if is_owned and (is_default or all(_is_ours(entry.name) for entry in folder.iterdir())):
        restrict_to_owner(folder)
        return
    # A folder with other uses, such as /tmp or a checkout, is not ours to close. Our parts of it are.
    for name in _HOME_FOLDERS:
        with contextlib.suppress(OSError):
            (folder / name).mkdir(mode=0o700)
        restrict_to_owner(folder / name)
    for path in folder.glob(f"{STORE_FILE}*"):
        restrict_to_owner(path)


def _is_ours(name: str) -> bool:
    return name in _HOME_FOLDERS or name.startswith((STORE_FILE, "cdp-replay-"))


def restrict_to_owner(path: Path) -> None:
    """Take away what the group and others may do with `path`, where it exists and its file system allows that."""
    with contextlib.suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
            path.chmod(mode & ~_OTHERS)


def write_atomically(path: str | os.PathLike[str], content: str | bytes, private: bool = False) -> None:
    """Replace `path` with `content`, or leave it as it was and raise StoreError.

    Text is written as UTF-8 with its line ends untouched. Missing folders are made. A symbolic link is written
    through, and an existing file keeps its permissions, unless `private` restricts it to its owner.
    """
    destination = Path(os.path.realpath(path))
    draft = destination.parent / f".{os.urandom(6).hex()}.tmp"
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if destination.exists() and not destination.is_file():
            destination.write_bytes(data)  # A device or a pipe, such as /dev/null, must not be replaced.
            return
        destination.parent.mkdir(parents=True, exist_ok=True)
        mode = 0o600 if private else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not private and destination.exists():
            draft.chmod(stat.S_IMODE(destination.stat().st_mode))
        _despite_sharing(lambda: draft.replace(destination))
    except OSError as error:
        raise StoreError(
            f"Cannot write {os.fspath(path)}: {error.strerror or error}. "
            "Check that its folder is writable and that the disk has room."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _despite_sharing(action: Callable[[], _Result]) -> _Result:
    """Windows refuses a file that someone else is reading or removing, as a virus scanner is for a moment."""
    for pause in _SHARING_PAUSES if sys.platform == "win32" else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def read_at_most(file: IO[bytes], size: int) -> bytes:
    """Like `file.read(size)`, which would set aside all of `size` even for a small file."""
    chunks = []
    while size > 0 and (chunk := file.read(min(size, 64 * KIB))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)


def decode_text(data: bytes) -> tuple[str, str]:
    """The text of a file that a person saved, without its byte order mark, and the name of its encoding.

    Raises UnicodeError if it reads best as neither Unicode nor Windows-1252: a guess is not to be entered in a form.
    """
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _CODE_PAGES, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # It names none for a control character, of which the caller can say more.
    text = data.decode(encoding)
    if encoding not in _UNICODE and text != data.decode("cp1252"):
        raise UnicodeError(f"It may be {encoding}.")
    return text, encoding if encoding in _UNICODE else "cp1252"


def try_lock(descriptor: int) -> bool:
    """Lock an open file unless someone else has. The lock ends when the file is closed or the process dies."""
    from filelock import lock_descriptor

    return lock_descriptor(descriptor, blocking=False)
