"""Scripts by their bare names, for the callers that do not take them from `page.scripts`."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

from cdp_replay.browser.injection import Script
from cdp_replay.page.scripts import BASE, FOLDER


def resolved(scripts: Iterable[Script | str]) -> tuple[Script, ...]:
    return tuple(script for each in scripts for script in (_named(each) if isinstance(each, str) else [each]))


def with_base(scripts: Sequence[Script | str]) -> tuple[Script, ...]:
    base = BASE if any(isinstance(script, str) for script in scripts) else ()
    return tuple(dict.fromkeys((*base, *resolved(scripts))))


@functools.cache
def _named(name: str) -> list[Script]:
    prefixed = FOLDER / f"{name.replace('_', '/', 1)}.js"
    path = prefixed if prefixed.is_file() else max(FOLDER.glob(f"*/{name}.js"))
    paths = [path, path.with_name("sentences.js")] if name == "act" else [path]
    return [Script(f"{one.parent.name}/{one.stem}", functools.partial(one.read_text, "utf-8")) for one in paths]
