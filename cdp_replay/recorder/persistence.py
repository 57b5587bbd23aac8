"""Saves a recording: its recipe as a new version, and its events beside it. Every entry point saves through here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from cdp_replay.compiler import codec
from cdp_replay.compiler.recorded_events import Event
from cdp_replay.errors import StoreError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.filesystem import write_atomically
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.store.rescue import save_or_rescue


def save_recording(
    path: Path,
    recipe: Recipe,
    events: Iterable[Event],
    *,
    reason: str,
    secrets: Mapping[str, str],
    warn: Callable[[str], object],
) -> None:
    """The recipe comes first, as it is what must not be lost. If `path` cannot take it, a StoreError says what did."""
    save_or_rescue(recipe, path, reason)
    plain = map(codec.event_to_json, events)
    lines = map(codec.line_of, map(Redactor(secrets).value, plain) if secrets else plain)
    try:
        write_atomically(sidecar_of(path), codec.HEAD + ",\n".join(lines) + codec.TAIL, private=True)
    except StoreError as error:
        warn(str(error))
