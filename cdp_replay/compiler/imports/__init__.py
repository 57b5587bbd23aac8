"""Other tools' recordings as recipes: Chrome DevTools Recorder, Selenium IDE and octo.

An option is chosen as its source names it: by value for Chrome's `change`, Selenium's `value=` and octo's events, and
by text for Selenium's `label=`. An octo recipe does not say, so its step fails if the two lead to different options.
Clicks go to the element's centre, not to the recorded pixel.
"""

from __future__ import annotations

import json
from typing import Any

from cdp_replay import limits
from cdp_replay.bounded.json_text import holds_more_than
from cdp_replay.compiler.imports.chrome import import_flow
from cdp_replay.compiler.imports.draft import Imported, Note
from cdp_replay.compiler.imports.octo import import_events, import_recording
from cdp_replay.compiler.imports.selenium import import_project
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.recipe.document import Node, Problem, Unreadable, read_document

__all__ = ["Imported", "Note", "import_text"]


def import_text(text: str, name: str = "recording") -> list[Imported]:
    """One recipe for each test in the text, whose format is told from its content. `name` is the file's stem."""
    if len(text) > limits.IMPORT_BYTES:
        raise UsageError(f"{name} is larger than the limit of {limits.IMPORT_BYTES // limits.MIB} MiB.")
    data = _parse(text.removeprefix("\ufeff"), name)
    if isinstance(data, dict) and isinstance(data.get("tests"), list):
        return import_project(data, name)
    steps = data.get("steps") if isinstance(data, dict) else data
    keys = {key for step in steps if isinstance(step, dict) for key in step} if isinstance(steps, list) else set()
    if isinstance(data, list) and {"type", "selector"} <= keys:
        return [import_events(data, name)]
    if isinstance(data, dict) and "action" in keys:
        if "version" in data:
            raise UsageError(f"{name} is a cdp-replay recipe already. Replay it as it is.")
        return [import_recording(data, name)]
    if isinstance(data, dict) and "type" in keys:
        return [import_flow(data, name)]
    raise UsageError(
        f"{name} has no steps that can be imported. Give a Chrome DevTools Recorder flow exported as JSON, "
        "a Selenium IDE .side project, or an octo recording."
    )


def _parse(text: str, name: str) -> Any:
    if text.lstrip().startswith(("{", "[")):
        if holds_more_than(text, limits.IMPORT_VALUES):
            raise UsageError(f"{name} holds more than the limit of {limits.IMPORT_VALUES:,} values.")
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            raise UsageError(
                f"{name} is not valid JSON, at line {error.lineno}: {error.msg}. Export it again."
            ) from None
        except (RecursionError, ValueError):
            raise UsageError(f"{name} is nested too deeply, or holds too long a number, to be a recording.") from None
    problems: list[Problem] = []
    try:
        root = read_document(text, problems)
    except Unreadable as error:
        problems.append(error.problem)
    if problems:
        lines = [f"line {line}: {message}" for line, message in problems[: limits.RECIPE_PROBLEMS]]
        raise RecipeError(f"{name} cannot be read as a recording in JSON or YAML:", lines)
    return _plain(root)


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return node.value if isinstance(node.value, str) else [_plain(item) for item in node.value]
