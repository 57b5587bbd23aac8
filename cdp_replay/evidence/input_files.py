"""Reading the files that people hand to us: HARs, storage states, traces, bundles."""

from __future__ import annotations

import contextlib
import io
import json
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from cdp_replay import limits
from cdp_replay.bounded import zips
from cdp_replay.bounded.json_text import PastLimit, file_holds_more_than, holds_more_than
from cdp_replay.errors import UsageError
from cdp_replay.filesystem import read_at_most


@contextlib.contextmanager
def open_file(path: str | os.PathLike[str], what: str, limit: int) -> Iterator[io.BufferedReader]:
    try:
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise _too_large(path, what, limit)
            yield file
    except OSError as error:
        raise UsageError(f"Cannot read the {what} {path}: {error.strerror or error}. Check the path.") from None


@contextlib.contextmanager
def open_archive(path: str | os.PathLike[str], what: str, limit: int) -> Iterator[zipfile.ZipFile]:
    """Nothing is unpacked to disk."""
    try:
        with io.FileIO(path) as file, zips.open_zip(file, limit) as archive:
            yield archive
    except PastLimit as error:
        raise _past_limit(path, what, error) from None
    except zips.DAMAGE as error:
        raise UsageError(f"Cannot read the {what} {path}: {error}. Check that it was copied whole.") from None


def read_bytes(path: str | os.PathLike[str], what: str, limit: int) -> bytes:
    with open_file(path, what, limit) as file:
        return read_rest(file, path, what, limit)


def read_rest(file: IO[bytes], source: object, what: str, limit: int) -> bytes:
    if len(data := read_at_most(file, limit + 1)) > limit:
        raise _too_large(source, what, limit)
    return data


def read_json(path: str | os.PathLike[str], what: str, limit: int) -> Any:
    return parse_json(read_bytes(path, what, limit), path, what)


def read_own_json(file: IO[bytes], source: object, what: str, limit: int) -> Any:
    """For what we wrote ourselves, which is UTF-8 and can be large."""
    with explained_json(source, what):
        refuse_too_many_values(file)
        return json.loads(read_rest(file, source, what, limit))


def refuse_too_many_values(file: IO[bytes]) -> None:
    """Call it within `explained_json`."""
    if file_holds_more_than(file, limits.JSON_VALUES):
        raise _too_many_values(limits.JSON_VALUES)


def parse_json(data: bytes, source: object, what: str) -> Any:
    with explained_json(source, what):
        return json.loads(json_text(data, limits.JSON_VALUES))


def json_text(data: bytes, values: int) -> str:
    """From UTF-8, UTF-16 or UTF-32, if it holds no more than so many values. Call it within `explained_json`."""
    text = data.decode(json.detect_encoding(data), "surrogatepass")
    if holds_more_than(text, values):
        raise _too_many_values(values)
    return text


def _too_many_values(limit: int) -> PastLimit:
    return PastLimit(f"holds more than the limit of {limit:,} values")


@contextlib.contextmanager
def explained_json(source: object, what: str) -> Iterator[None]:
    try:
        yield
    except PastLimit as error:
        raise _past_limit(source, what, error) from None
    except UnicodeError:
        raise UsageError(f"The {what} {source} is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno}: {error.msg.removesuffix(' at').removesuffix(' starting')}"
        raise UsageError(f"The {what} {source} is not valid JSON ({fault}). Export it again.") from None
    except (ValueError, RecursionError):
        raise UsageError(f"The {what} {source} is not JSON that can be read. Export it again.") from None


def check_version(document: Any, source: object, what: str, newest: int) -> None:
    version = document.get("version") if isinstance(document, dict) else None
    if not isinstance(version, int | float):
        raise UsageError(f"{source} is not a {what} of cdp-replay: it has no number for `version`. Check the path.")
    if version > newest:
        raise UsageError(f"The {what} {source} has version {version}, newer than {newest}. Upgrade cdp-replay.")


def _too_large(source: object, what: str, limit: int) -> UsageError:
    return _past_limit(source, what, f"is larger than the limit of {limit // limits.MIB} MiB")


def _past_limit(source: object, what: str, fault: object) -> UsageError:
    return UsageError(f"The {what} {source} {fault}. Use a smaller one.")
