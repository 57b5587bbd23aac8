"""Saved sign-in state, in Playwright's file format, and the named accounts that keep one each.

This is the one place where credentials are written as they are. Only their owner can read the files.
"""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote, unquote, urlsplit

import attrs

from cdp_replay.effects.bodies import parse_json
from cdp_replay.errors import StoreError, UsageError
from cdp_replay.evidence import input_files
from cdp_replay.evidence.credentials import MASK
from cdp_replay.evidence.folders import private_folder
from cdp_replay.evidence.redact import Redactor
from cdp_replay.filesystem import home, write_atomically
from cdp_replay.limits import MAX_STORAGE_STATE_BYTES, STATE_COOKIES
from cdp_replay.page.state import StorageState
from cdp_replay.page.storage import SavedDatabase
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.remedies import Remedy
from cdp_replay.sensitive.labels import is_sensitive

STATE_VERSION = 1

_LONGEST_ACCOUNT_FILE = 200
_LONGEST_NAME = 80
_SAME_SITE = {"strict": "Strict", "lax": "Lax", "none": "None", "no_restriction": "None"}


def load_state(path: str | os.PathLike[str]) -> StorageState:
    return state_in(input_files.read_json(path, "storage state", MAX_STORAGE_STATE_BYTES), path)


def state_in(document: object, path: str | os.PathLike[str]) -> StorageState:
    """`path` is what an error calls it."""
    if not isinstance(document, dict) or not {"cookies", "origins"} & document.keys():
        raise _malformed(path, "it has neither `cookies` nor `origins`")
    input_files.check_version({"version": STATE_VERSION} | document, path, "storage state", STATE_VERSION)
    for key in ("cookies", "origins"):
        if isinstance(document.get(key), list) and len(document[key]) > STATE_COOKIES:
            raise UsageError(f"The storage state {path} has more than {STATE_COOKIES:,} {key}. Use a smaller one.")
    cookies = [_cookie(entry, f"cookie {number}", path) for number, entry in _entries(document, "cookies", path)]
    origins, carried, databases = {}, {}, {}
    for number, entry in _entries(document, "origins", path):
        origin = origin_of(_text(entry, "origin", f"origin {number}", path))
        if not origin:
            raise _malformed(path, f"origin {number} is not like https://example.com")
        where = f"a local storage item of {origin}"
        items = [item for _, item in _entries(entry, "localStorage", path)]
        origins[origin] = {_text(item, "name", where, path): _text(item, "value", where, path) for item in items}
        if "indexedDB" in entry:
            databases[origin] = [_database(each, origin, path) for _, each in _entries(entry, "indexedDB", path)]
        if others := {key: value for key, value in entry.items() if key not in ("origin", "localStorage", "indexedDB")}:
            carried[origin] = others
    return StorageState(tuple(cookies), origins, carried, databases)


def dump_state(state: StorageState) -> str:
    databases = {origin: {"indexedDB": list(found)} for origin, found in state.databases.items() if found}
    origins = [
        {
            "origin": origin,
            "localStorage": [{"name": name, "value": value} for name, value in state.origins.get(origin, {}).items()],
            **databases.get(origin, {}),
            **state.carried.get(origin, {}),
        }
        for origin in {**state.origins, **databases, **state.carried}
    ]
    return json.dumps({"version": STATE_VERSION, "cookies": list(state.cookies), "origins": origins}, indent=2) + "\n"


def save_state(state: StorageState, path: str | os.PathLike[str]) -> None:
    """What the file holds and we have not read anew stays in it."""
    with contextlib.suppress(UsageError):
        if Path(path).is_file():
            old = load_state(path)
            databases = {**old.databases, **state.databases}
            state = attrs.evolve(state, carried={**old.carried, **state.carried}, databases=databases)
    write_atomically(path, dump_state(state), private=True)


def account_path(account: str) -> Path:
    """Where an account's state is kept. Capitals are escaped, as some file systems would take Ann for ann."""
    name = "".join(f"%{ord(char):02X}" if "A" <= char <= "Z" else quote(char, safe="@") for char in account)
    if not account.strip() or len(name) > _LONGEST_ACCOUNT_FILE:
        raise UsageError("An account's name must not be empty or very long. Use one such as ann@example.com.")
    return home() / "accounts" / f"{name}.json"


def account_names() -> list[str]:
    return sorted(unquote(path.stem) for path in (home() / "accounts").glob("*.json"))


def save_account(state: StorageState, account: str) -> Path:
    path = account_path(account)
    try:
        private_folder(path.parent)
    except OSError as error:
        raise StoreError(
            f"Cannot make {path.parent}: {error.strerror}. Set CDP_REPLAY_HOME to a writable folder."
        ) from None
    save_state(state, path)
    return path


def save_to(state: StorageState, where: bool | str | os.PathLike[str], account: str) -> None:
    """Save to a file, or with True to the account."""
    if isinstance(where, bool):
        save_account(state, account)
    else:
        save_state(state, where)


def check_destination(where: bool | str | os.PathLike[str], account: str) -> None:
    if where is True and not account:
        raise UsageError(
            f"There is nowhere to save the sign-in state. Give {Remedy.SAVE_STATE} a file, or name an {Remedy.ACCOUNT}."
        )


def starting_state(account: str, path: str | os.PathLike[str] | None) -> StorageState | None:
    """What a run or a recording begins from: the file's state, else the account's. A new account's is empty."""
    if path is not None:
        return load_state(path)
    if not account:
        return None
    return load_state(account_path(account)) if account_path(account).exists() else StorageState()


def teach(redactor: Redactor, state: StorageState) -> None:
    """Have the state's credentials masked wherever a page repeats them."""
    for cookie in state.cookies:
        if cookie.get("httpOnly") or is_sensitive(cookie["name"]) or "sess" in cookie["name"].lower():
            redactor.add_token(cookie["value"])
    for items in (*state.origins.values(), *state.of_tab.values()):
        for name, value in items.items():
            if is_sensitive(name):
                redactor.add_token(value.strip('"'))
            else:
                redactor.scrub(value)
    for database in (database for found in state.databases.values() for database in found):
        for record in (record for store in database["stores"] for record in store.get("records") or ()):
            for text in _texts_in(record, is_named=is_sensitive(str(record.get("key")))):
                redactor.add_token(text)


def _texts_in(value: Any, *, is_named: bool, depth: int = 20) -> Iterator[str]:
    """Those under a credential's name. An encoded record has a name and its value side by side in a list."""
    if isinstance(value, str) and is_named:
        yield value
    elif isinstance(value, dict | list) and depth:
        named = value.items() if isinstance(value, dict) else zip(["", *value], value, strict=False)
        for name, item in named:
            is_telling = isinstance(name, str) and len(name) < _LONGEST_NAME and is_sensitive(name)
            yield from _texts_in(item, is_named=is_named or is_telling, depth=depth - 1)


def withheld(state: StorageState, redactor: Redactor) -> StorageState:
    """The state's outline without its values: enough for a page that only asks whether it is signed in."""
    cookies = tuple({**cookie, "name": redactor.text(cookie["name"]), "value": MASK} for cookie in state.cookies)
    origins = {
        origin: {redactor.text(name): redactor.text(_without_text(value)) for name, value in items.items()}
        for origin, items in state.origins.items()
    }
    return StorageState(cookies, origins)


def _without_text(stored: str) -> str:
    """Stored JSON keeps its keys, flags and numbers, so that the page can still parse it."""

    def outline(value: Any, depth: int) -> Any:
        if isinstance(value, dict) and depth:
            return {key: outline(item, 0 if is_sensitive(key) else depth - 1) for key, item in value.items()}
        if isinstance(value, list) and depth:
            return [outline(item, depth - 1) for item in value]
        return value if value is None or isinstance(value, bool) or (depth and not isinstance(value, str)) else MASK

    if (parsed := parse_json(stored)) is not None:
        return json.dumps(outline(parsed, 20))
    return stored if stored in ("", "true", "false", "null") else json.dumps(MASK) if stored.startswith('"') else MASK


def _cookie(entry: dict[str, Any], where: str, path: object) -> dict[str, Any]:
    if "domain" not in entry and origin_of(str(entry.get("url"))):
        entry = {"domain": urlsplit(entry["url"]).hostname, "secure": entry["url"].startswith("https:"), **entry}
    expires = entry.get("expires", -1)
    if type(expires) not in (int, float) or not -1 <= expires < 2**53:
        raise _malformed(path, f"`expires` of {where} is not -1 or a number of seconds")
    if not all(isinstance(entry.get(flag, False), bool) for flag in ("httpOnly", "secure")):
        raise _malformed(path, f"`httpOnly` and `secure` of {where} must be true or false")
    cookie = {key: _text({"path": "/", **entry}, key, where, path) for key in ("name", "value", "domain", "path")}
    return {
        **cookie,
        "expires": expires,
        "httpOnly": entry.get("httpOnly", False),
        "secure": entry.get("secure", False),
        "sameSite": _SAME_SITE.get(str(entry.get("sameSite", "lax")).lower(), "Lax"),
        **{key: entry[key] for key in ("partitionKey", "_crHasCrossSiteAncestor") if entry.get(key) is not None},
    }


def _database(entry: dict[str, Any], origin: str, path: object) -> SavedDatabase:
    where = f"an IndexedDB database of {origin}"
    _text(entry, "name", where, path)
    if type(entry.get("version")) is not int or entry["version"] < 1:
        raise _malformed(path, f"{where} has no `version` from 1 up")
    stores = [store for _, store in _entries(entry, "stores", path)]
    for store in stores:
        _text(store, "name", f"a store in {where}", path)
        _entries(store, "records", path)
    return cast("SavedDatabase", {**entry, "stores": stores})


def _entries(parent: dict[str, Any], key: str, path: object) -> list[tuple[int, dict[str, Any]]]:
    entries = parent.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise _malformed(path, f"`{key}` is not a list of objects")
    return list(enumerate(entries, 1))


def _text(entry: dict[str, Any], key: str, where: str, path: object) -> str:
    value = entry.get(key)
    if not isinstance(value, str):
        raise _malformed(path, f"{where} has no text for `{key}`")
    return value


def _malformed(path: object, fault: str) -> UsageError:
    return UsageError(f"{path} is not a storage state: {fault}. Save one with `cdp-replay login` or with Playwright.")
