"""A zip, read in memory, whose own account of its sizes is checked and then held to."""

from __future__ import annotations

import contextlib
import io
import zipfile
import zlib
from collections.abc import Iterator

from cdp_replay import limits
from cdp_replay.bounded.json_text import PastLimit

DAMAGE = (OSError, EOFError, RuntimeError, ValueError, OverflowError, zipfile.BadZipFile, zlib.error)
"""What `zipfile` raises for a file that is damaged or encrypted."""

_DIRECTORY_BYTES_AN_ENTRY = 200


@contextlib.contextmanager
def open_zip(file: io.RawIOBase | io.BytesIO, unpacked_bytes: int) -> Iterator[zipfile.ZipFile]:
    """Raises `PastLimit`, or one of `DAMAGE`. Read its members with `read_member`, or in pieces."""
    with zipfile.ZipFile(_SmallReads(file)) as archive:
        members = archive.infolist()
        if len(members) > limits.ZIP_ENTRIES:
            raise _too_many_files()
        # Members can share their packed bytes, so those are added up too.
        if sum(max(member.file_size, member.compress_size) for member in members) > unpacked_bytes:
            raise PastLimit(f"unpacks to more than the limit of {unpacked_bytes // limits.MIB} MiB")
        # The other methods unpack a whole block, whatever size was asked for.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise zipfile.BadZipFile("it is compressed by another method than deflate")
        yield archive


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """`ZipFile.read` unpacks up to 1 GiB before it looks at the size that the member was said to have."""
    content = io.BytesIO()
    with archive.open(name) as member:
        while piece := member.read(limits.MIB):
            content.write(piece)
    return content.getvalue()


class _SmallReads(io.BufferedReader):
    """`zipfile` takes the directory in one read, and makes an object of each entry before they can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > limits.ZIP_ENTRIES * _DIRECTORY_BYTES_AN_ENTRY:
            raise _too_many_files()
        return super().read(size)


def _too_many_files() -> PastLimit:
    return PastLimit(f"holds more than the limit of {limits.ZIP_ENTRIES:,} files")
