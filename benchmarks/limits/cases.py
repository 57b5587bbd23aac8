"""The table of cases, and ways to write a large file in pieces.

A child's peak memory starts from its parent's, so no case may hold its file in memory.
"""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

MIB = 2**20
CASES = {}


@dataclass(frozen=True)
class Case:
    make: Callable
    """Writes the files into a folder, and returns the command's arguments."""
    says: str
    """Part of the right refusal. One for another reason does not count."""
    exit_code: int


def case(says, exit_code=2):
    def add(make):
        CASES[make.__name__.replace("_", "-")] = Case(make, says, exit_code)
        return make

    return add


def repeated(text, count):
    at_once = max(1, MIB // len(text))
    for done in range(0, count, at_once):
        yield text * min(at_once, count - done)


def filling(text, size):
    """`text` as often as fits into `size` bytes, less some room for what stands around it."""
    return repeated(text, (size - 4096) // len(text.encode()))


def write(path, *parts):
    """Each part is text, or an iterable of it."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(_pieces(parts))
    return path.name


def write_zip(path, members):
    """`members` gives each name with its parts."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, *parts in members:
            with archive.open(name, "w") as member:
                for piece in _pieces(parts):
                    member.write(piece.encode())
    return path.name


def write_crowded_zip(path, count):
    """A directory of `count` entries, which `zipfile` would keep in memory as it wrote them."""
    content = path.with_name(write_zip(path, [("a", "")])).read_bytes()
    start, end = content.index(b"PK\x01\x02"), content.index(b"PK\x05\x06")
    with path.open("wb") as file:
        file.write(content[:start])
        file.writelines(repeated(content[start:end], count))
        file.write(content[end : end + 12] + ((end - start) * count).to_bytes(4, "little") + content[end + 16 :])
    return path.name


def understate_last_member(path):
    """Have the zip's directory say that its last member unpacks to 100 bytes."""
    with path.open("r+b") as file:
        start = file.seek(-200, 2)
        file.seek(start + file.read().rindex(b"PK\x01\x02") + 24)
        file.write((100).to_bytes(4, "little"))


def _pieces(parts):
    return chain.from_iterable([part] if isinstance(part, str) else part for part in parts)
