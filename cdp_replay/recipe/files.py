"""Load and save recipes as YAML."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.filesystem import decode_text, read_at_most, write_atomically
from cdp_replay.recipe.document import Node, Problem, Unreadable, read_document
from cdp_replay.recipe.identity import with_step_ids
from cdp_replay.recipe.joining import JoinedRecipe
from cdp_replay.recipe.layout import SECTION, SECTION_VERSION, laid_out
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.rules import TOO_MANY_STEPS, Fault, faults_in
from cdp_replay.recipe.schema import PartialRecipe
from cdp_replay.recipe.spelling import count
from cdp_replay.remedies import Remedy

_RECENT_RECIPES = 8
_recent: dict[str, Recipe] = {}


def load_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Read and check a recipe file. A RecipeError lists every fault, each with its line."""
    return parse_recipe(read_text(path), os.fspath(path))


def sidecar_of(recipe_path: str | os.PathLike[str]) -> Path:
    """`expense.events.json` for `expense.yaml`."""
    path = Path(recipe_path)
    return path.with_name(f"{path.stem}.events.json")


def read_text(path: str | os.PathLike[str], limit: int = limits.RECIPE_BYTES) -> str:
    """The text of a YAML or JSON file. Both formats are Unicode, and their first bytes say in which encoding."""
    data = _read_bytes(path, limit)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise RecipeError(f"{path} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def read_text_to_import(path: str | os.PathLike[str]) -> str:
    """The text of another tool's file, which may be in a code page."""
    try:
        return decode_text(_read_bytes(path, limits.IMPORT_BYTES))[0]
    except UnicodeError:
        raise RecipeError(f"{path} is not UTF-8, and its encoding is in doubt. Save it as UTF-8.") from None


def _read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = read_at_most(file, limit + 1)
    except (OSError, ValueError) as error:
        raise RecipeError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the path.") from None
    if len(data) > limit:
        raise RecipeError(f"{path} is larger than the limit of {limit // 2**20} MiB. Split it.")
    return data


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


def dump_recipe(recipe: Recipe, over: str | None = None) -> str:
    """The recipe as YAML. Given `over`, the text that it replaces, only the lines that must change do."""
    from cdp_replay.recipe.patching import new_text

    recipe = with_step_ids(recipe)

    def afresh() -> str:
        return new_text(laid_out(recipe))

    return _patched(over, recipe, afresh) if over else afresh()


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
        if problem := _other_format(root) or _too_many_steps(root):
            raise _refusal(source, [problem])
        joined = JoinedRecipe(root, problems)
    except Unreadable as error:
        raise _refusal(source, [*problems, error.problem]) from None
    partial = PartialRecipe(joined.root, text)
    recipe, problems = partial.recipe, problems + partial.problems
    if recipe and (faults := list(islice(joined.faults_in(recipe), 2 * limits.RECIPE_PROBLEMS + 1))):
        problems += _located(faults, partial)
    if problems or not recipe:
        raise _refusal(source, problems)
    return with_step_ids(joined.completed(recipe)), root


def _other_format(root: Node) -> Problem | None:
    """A file that is not this version's kind of recipe gets one message, not one for each of its keys."""
    entries = root.value if isinstance(root.value, dict) else {}
    steps = entries["steps"].value if "steps" in entries else None
    first = steps[0].value if steps and isinstance(steps, list) else {}
    if "tests" in entries or ("title" in entries and isinstance(first, dict) and "type" in first):
        return root.line + 1, f"This is another tool's recording. Convert it {Remedy.IMPORT}."
    version = entries.get("version")
    if version and re.fullmatch(r"[0-9]{1,9}", version.text) and not 1 <= int(version.text) <= SECTION_VERSION:
        advice = "Upgrade cdp-replay." if int(version.text) else "Change it."
        reads = f"this release reads up to {SECTION_VERSION}"
        return version.line + 1, f"The recipe is version {version.text}; {reads}. {advice}"
    return None


def _too_many_steps(root: Node) -> Problem | None:
    """The rules would say so too, but only after every step had been made."""
    steps = root.value.get("steps") if isinstance(root.value, dict) else None
    is_past = steps and isinstance(steps.value, list) and len(steps.value) > limits.RECIPE_STEPS
    return (root.keys["steps"].line + 1, TOO_MANY_STEPS) if is_past else None


def _located(faults: list[Fault], partial: PartialRecipe) -> Iterator[Problem]:
    origins = partial.origins()
    for fault in faults:
        node, is_damaged = origins[id(fault.holder)]
        if not (fault.lacks and is_damaged):
            key = node.keys.get(fault.field)
            yield (
                (key or node).line + 1,
                fault.message + (partial.why_empty(fault.field) if fault.lacks and key else ""),
            )


def _refusal(source: str, problems: Sequence[Problem]) -> RecipeError:
    ordered = sorted(dict.fromkeys(problems), key=lambda problem: problem[0])
    lines = [f"line {line}: {message}" if line else message for line, message in ordered[: limits.RECIPE_PROBLEMS]]
    many = f"more than {len(lines)} problems" if len(ordered) > len(lines) else count(len(lines), "problem")
    return RecipeError(f"{source or 'The recipe'} has {many}:", lines)


def _patched(over: str, recipe: Recipe, afresh: Callable[[], str]) -> str:
    from cdp_replay.recipe.patching import RecipeText

    try:
        old, root = _parse(over, "")
    except RecipeError:
        return afresh()
    # The section may still hold what belonged to a deleted step, and a secret can be among that.
    if old == recipe and SECTION not in root.entries:
        return over
    written = RecipeText(over.removeprefix("\ufeff"), root)
    with suppress(RecipeError, StopIteration, RuntimeError):
        if parse_recipe(text := written.patched(old, recipe)) == recipe:
            return text
    # An anchor ties the change to other lines. Such a file is laid out afresh, under all its comments.
    text = afresh()
    return "".join(f"{comment}\n" for comment in written.comments.values() if f"\n{comment}\n" not in text) + text
