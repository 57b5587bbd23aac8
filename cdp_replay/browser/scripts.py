"""Scripts by their bare names, for the callers that do not take them from `page.scripts`."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from cdp_replay.browser import injection
from cdp_replay.browser.injection import Script
from cdp_replay.page.scripts import BASE, FOLDER


def resolved(scripts: Iterable[Script | str]) -> tuple[Script, ...]:
    return tuple(script for each in scripts for script in (_named(each) if isinstance(each, str) else [each]))


def with_base(scripts: Iterable[Script | str]) -> tuple[Script, ...]:
    return tuple(dict.fromkeys((*BASE, *resolved(scripts))))


def source_of(names: tuple[str, ...]) -> str:
    return injection.source_of(resolved(names))


@functools.cache
def _named(name: str) -> list[Script]:
    prefixed = FOLDER / f"{name.replace('_', '/', 1)}.js"
    path = prefixed if prefixed.is_file() else max(FOLDER.glob(f"*/{name}.js"))
    paths = [path, path.with_name("sentences.js")] if name == "act" else [path]
    return [Script(f"{one.parent.name}/{one.stem}", functools.partial(one.read_text, "utf-8")) for one in paths]
