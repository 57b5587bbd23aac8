"""Reading the JSON files that people hand to us: HARs, storage states, bundles."""

from __future__ import annotations

import json
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

from cdp_replay.errors import UsageError
from cdp_replay.limits import MIB


def read_bytes(path: str | os.PathLike[str], what: str, limit: int) -> bytes:
    try:
        if not Path(path).is_file() or Path(path).stat().st_size <= limit:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
            if len(data) <= limit:
                return data
    except OSError as error:
        raise UsageError(f"Cannot read the {what} {path}: {error.strerror or error}. Check the path.") from None
    raise _too_large(path, what, limit)


def read_json(path: str | os.PathLike[str], what: str, limit: int) -> Any:
    return parse_json(read_bytes(path, what, limit), path, what)


def parse_json(data: bytes, source: object, what: str) -> Any:
    """Given bytes, `json` tells UTF-8 from UTF-16 and skips a byte-order mark by itself."""
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise UsageError(f"The {what} {source} is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UsageError(f"The {what} {source} is not valid JSON ({error.msg} at {place}). Export it again.") from None
    except (ValueError, RecursionError):
        raise UsageError(f"The {what} {source} is not JSON that can be read. Export it again.") from None


def read_archive(path: str | os.PathLike[str], what: str, limit: int) -> dict[str, bytes]:
    """The files in a zip, by name. Nothing is unpacked to disk."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise _too_large(path, what, limit)
            return {member.filename: archive.read(member) for member in archive.infolist()}
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UsageError(f"Cannot read the {what} {path}: {error}. Check that it was copied whole.") from None


def check_version(document: Any, source: object, what: str, newest: int) -> None:
    version = document.get("version") if isinstance(document, dict) else None
    if not isinstance(version, int | float):
        raise UsageError(f"{source} is not a {what} of cdp-replay: it has no number for `version`. Check the path.")
    if version > newest:
        raise UsageError(f"The {what} {source} has version {version}, newer than {newest}. Upgrade cdp-replay.")


def _too_large(path: object, what: str, limit: int) -> UsageError:
    return UsageError(f"The {what} {path} is larger than the limit of {limit // MIB} MiB. Use a smaller one.")
