"""Load and save recipes as YAML."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.files import read_at_most, write_atomically
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.document import Node, Problem, Unreadable, read_document
from cdp_replay.recipe.identity import with_step_ids, without_made_ids
from cdp_replay.recipe.model import RECIPE_VERSION, Recipe, Step
from cdp_replay.recipe.rules import TOO_MANY_STEPS, Fault, faults_in
from cdp_replay.recipe.schema import Reader
from cdp_replay.recipe.spelling import count

_Part = TypeVar("_Part")
_RECENT_RECIPES = 8
_recent: dict[str, Recipe] = {}
_MARKED_ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def load_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read and check a recipe file. A RecipeError lists every fault, each with its line."""
    return parse_recipe(read_text(path), os.fspath(path))


def read_text(path: str | os.PathLike[str], limit: int = limits.RECIPE_BYTES) -> str:
    """A file's text: UTF-8, or UTF-16 or UTF-32 with a byte order mark. Other encodings would be a guess."""
    try:
        with Path(path).open("rb") as file:
            data = read_at_most(file, limit + 1)
    except (OSError, ValueError) as error:
        raise RecipeError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the path.") from None
    if len(data) > limit:
        raise RecipeError(f"{path} is larger than the limit of {limit // 2**20} MiB. Split it.")
    encoding = next((name for marks, name in _MARKED_ENCODINGS if data.startswith(marks)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _refusal(os.fspath(path), [(line, "This is not UTF-8 text. Save the file as UTF-8.")]) from None
    if "\0" in text[:4]:
        raise _refusal(os.fspath(path), [(1, "This is not UTF-8 text. Save the file as UTF-8.")])
    return text


def parse_recipe(text: str, source: str = "") -> Recipe:
    """Check YAML text and return its recipe, in which every step has an id. `source` names it in errors."""
    # A run asks again for the text that it loaded, and a service replays the same few files all day.
    if (recipe := _recent.get(text)) is None:
        recipe = _parse(text, source)[0]
        if len(_recent) >= _RECENT_RECIPES:
            _recent.clear()
        _recent[text] = recipe
    return recipe


def check_recipe(recipe: Recipe) -> Recipe:
    """Hold a recipe that was built or changed in code to the rules of a file, and give every step an id."""
    if faults := list(islice(faults_in(recipe), limits.RECIPE_PROBLEMS)):
        numbers = {id(step): f"step {number}: " for number, step in enumerate(recipe.steps, 1)}
        problems = [numbers.get(id(fault.holder), "") + fault.message for fault in faults]
        raise RecipeError(f"The recipe would have {count(len(problems), 'problem')}:", problems)
    return with_step_ids(recipe)


def from_plain(cls: type[_Part], plain: object) -> _Part:
    """A part of a recipe from JSON-like values, checked as its YAML would be. None is a key left out."""
    problems: list[Problem] = []
    part: _Part = Reader(problems).read_object(cls, _node_of(plain, 0), cls.__name__.lower())
    if problems:
        raise RecipeError(f"This {cls.__name__.lower()} cannot be used:", [message for _, message in problems])
    return part


def _node_of(plain: object, depth: int) -> Node:
    if depth > limits.RECIPE_DEPTH:
        raise RecipeError(f"A recipe cannot be nested more than {limits.RECIPE_DEPTH} levels deep.")
    if isinstance(plain, Mapping):
        return Node({str(key): _node_of(value, depth + 1) for key, value in plain.items() if value is not None})
    if isinstance(plain, list | tuple):
        return Node([_node_of(item, depth + 1) for item in plain])
    return Node(str(plain).lower() if isinstance(plain, bool) else str(plain))


def dump_recipe(recipe: Recipe, over: str | None = None) -> str:
    """The recipe as YAML. Given `over`, the text that it replaces, only the lines that must change do."""
    from cdp_replay.recipe.layout import entry_lines

    plain = to_plain(without_made_ids(recipe))
    fresh = "".join(f"{line}\n" for key, value in plain.items() for line in entry_lines(key, value, 0))
    return _rewritten(over, with_step_ids(recipe), fresh) if over else fresh


def save_recipe(recipe: Recipe, path: str | os.PathLike[str]) -> Path:
    """Write the recipe atomically. A recipe that is already there keeps its comments and order."""
    path = Path(path)
    try:
        over = read_text(path) if path.is_file() else None
    except UsageError:
        over = None
    write_atomically(path, dump_recipe(recipe, over))
    return path


@collector_paused()
def _parse(text: str, source: str) -> tuple[Recipe, Node]:
    if len(text) > limits.RECIPE_BYTES:
        raise _refusal(source, [(0, f"A recipe can be {limits.RECIPE_BYTES // 2**20} MiB long. Split it.")])
    problems: list[Problem] = []
    try:
        root = read_document(text.removeprefix("\ufeff"), problems)
    except Unreadable as error:
        raise _refusal(source, [*problems, error.problem]) from None
    if problem := _other_format(root) or _too_many_steps(root):
        raise _refusal(source, [problem])
    reader = Reader(problems)
    recipe = reader.read_object(Recipe, root, "a recipe")
    if isinstance(recipe, Recipe) and len(problems) <= limits.RECIPE_PROBLEMS:
        faults = (fault for fault in faults_in(recipe) if not (fault.lacks and id(fault.holder) in reader.damaged))
        problems += [_located(fault, reader, text) for fault in islice(faults, limits.RECIPE_PROBLEMS + 1)]
    if problems:
        raise _refusal(source, problems)
    return with_step_ids(recipe), root


def _other_format(root: Node) -> Problem | None:
    """A file that is not this version's kind of recipe gets one message, not one for each of its keys."""
    entries = root.value if isinstance(root.value, dict) else {}
    steps = entries["steps"].value if "steps" in entries else None
    first = steps[0].value if steps and isinstance(steps, list) else {}
    if "tests" in entries or ("title" in entries and isinstance(first, dict) and "type" in first):
        return root.line + 1, "This is another tool's recording. Convert it with `cdp-replay import`."
    version = entries.get("version")
    if version and re.fullmatch(r"[0-9]{1,9}", str(version.value)) and int(str(version.value)) != RECIPE_VERSION:
        advice = "Upgrade cdp-replay." if int(str(version.value)) else "Change it."
        return version.line + 1, f"The recipe is version {version.value}; this release reads {RECIPE_VERSION}. {advice}"
    return None


def _too_many_steps(root: Node) -> Problem | None:
    """The rules would say so too, but only after every step had been made."""
    steps = root.value.get("steps") if isinstance(root.value, dict) else None
    is_past = steps and isinstance(steps.value, list) and len(steps.value) > limits.RECIPE_STEPS
    return (root.keys["steps"].line + 1, TOO_MANY_STEPS) if is_past else None


def _located(fault: Fault, reader: Reader, text: str) -> Problem:
    node = reader.nodes[id(fault.holder)]
    key, advice = node.keys.get(fault.field), ""
    if fault.lacks and key:
        is_comment = re.search(rf"{fault.field}: +#\S", text)
        advice = " A # begins a comment, so put the value in quotes." if is_comment else " It is empty here."
    return (key or node).line + 1, fault.message + advice


def _refusal(source: str, problems: Sequence[Problem]) -> RecipeError:
    ordered = sorted(dict.fromkeys(problems), key=lambda problem: problem[0])
    lines = [f"line {line}: {message}" if line else message for line, message in ordered[: limits.RECIPE_PROBLEMS]]
    many = f"more than {len(lines)} problems" if len(ordered) > len(lines) else count(len(lines), "problem")
    return RecipeError(f"{source or 'The recipe'} has {many}:", lines)


def _rewritten(over: str, recipe: Recipe, fresh: str) -> str:
    from cdp_replay.recipe.rewrite import Rewriter

    try:
        old, root = _parse(over, "")
    except RecipeError:
        return fresh
    if old == recipe:
        return over
    rewriter = Rewriter(over.removeprefix("\ufeff"), root)
    comments = rewriter.comments()
    try:
        text = rewriter.rewrite(_identified(old), _identified(recipe))
        if text is not None and parse_recipe(text) == recipe:
            return text
    except (RecipeError, StopIteration, RuntimeError):
        pass
    # Anchors, merges and flow style tie lines together. Such a file is laid out afresh, under all its comments.
    return "".join(f"{comment}\n" for comment in comments) + fresh


def _identified(recipe: Recipe) -> dict[str, Any]:
    from cdp_replay.recipe.rewrite import IDENTITY

    def mark(steps: Sequence[Step], plain_steps: list[dict[str, Any]]) -> None:
        for step, plain_step in zip(steps, plain_steps, strict=True):
            plain_step[IDENTITY] = step.id
            mark(step.steps, plain_step.get("steps", []))

    plain: dict[str, Any] = to_plain(without_made_ids(recipe))
    mark(recipe.steps, plain["steps"])
    return plain
