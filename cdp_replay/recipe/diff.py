"""What changed between two recipes, by step and in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher, unified_diff
from typing import Any

from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.identity import with_step_ids
from cdp_replay.recipe.model import Output, Param, Recipe
from cdp_replay.recipe.plan import describe_step, numbered_steps
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Step

_WORDS = {"verify": "check's", "target": "target's", "to": "drop target's"}
_Numbered = tuple[str, Step]


def diff_recipes(old: Recipe, new: Recipe) -> list[str]:
    """One sentence for each difference in meaning. Comments and layout are no difference."""
    old, new = with_step_ids(old), with_step_ids(new)
    listed = ("steps", "params", "outputs")
    return [
        *(f"The recipe's {change}." for change in _changes(_plain(old, *listed), _plain(new, *listed))),
        *_declaration_changes("Parameter", old.params, new.params),
        *_declaration_changes("Output", old.outputs, new.outputs),
        *_step_changes(list(numbered_steps(old.steps)), list(numbered_steps(new.steps))),
    ]


def diff_lines(old: str, new: str) -> list[tuple[str, str]]:
    """The lines that differ and two around them, each marked `-`, `+` or ` `. `@` stands for lines left out."""
    lines = list(unified_diff(old.splitlines(), new.splitlines(), n=2, lineterm=""))[3:]
    return [(line[0], "" if line[0] == "@" else line[1:]) for line in lines]


def _declaration_changes(noun: str, old: Sequence[Param | Output], new: Sequence[Param | Output]) -> Iterator[str]:
    before, after = ({item.name: to_plain(item) for item in items} for items in (old, new))
    yield from (f"{noun} {name} was removed." for name in before if name not in after)
    for name, fields in after.items():
        if name not in before:
            yield f"{noun} {name} was added."
        elif fields.get("secret") and not before[name].get("secret"):
            yield f"{noun} {name} is now secret."  # Its old default is not to be printed.
        elif changes := list(_changes(before[name], fields)):
            yield f"{noun} {name}: {'; '.join(changes)}."


def _step_changes(old: list[_Numbered], new: list[_Numbered]) -> Iterator[str]:
    origins = _origins([step for _, step in old], [step for _, step in new])
    kept = set(origins.values())
    yield from (f"Step {n} was removed: {describe_step(s)}." for index, (n, s) in enumerate(old) if index not in kept)
    order = [origins[index] for index in sorted(origins)]
    blocks = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
    in_place = {origin for block in blocks for origin in order[block.a : block.a + block.size]}
    for index, (number, step) in enumerate(new):
        if index not in origins:
            yield f"Step {number} was added: {describe_step(step)}."
            continue
        old_number, old_step = old[origins[index]]
        changes = list(_changes(_plain(old_step, "id", "steps"), _plain(step, "id", "steps")))
        if origins[index] not in in_place or old_number.count(".") != number.count("."):
            changes.insert(0, f"moved from step {old_number}")
        if changes:
            yield f"Step {number} ({describe_step(step)}): {'; '.join(changes)}."


def _origins(old: list[Step], new: list[Step]) -> dict[int, int]:
    """For each new step that continues an old one, that one's index."""
    by_id = {step.id: index for index, step in enumerate(old)}
    origins = {index: by_id[step.id] for index, step in enumerate(new) if step.id in by_id}
    taken = set(origins.values())
    # A hand edit can change the id that a step is given. It is the same step if it stands where that one did.
    expected = 0
    for index, step in enumerate(new):
        is_free = expected < len(old) and expected not in taken
        if index not in origins and is_free and type(old[expected]) is type(step):
            origins[index] = expected
            taken.add(expected)
        if index in origins:
            expected = origins[index] + 1
    return origins


def _plain(part: object, *left_out: str) -> dict[str, Any]:
    return {key: value for key, value in to_plain(part).items() if key not in left_out}


def _changes(old: Mapping[str, Any], new: Mapping[str, Any], owner: str = "") -> Iterator[str]:
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if key == "target" and not (before and after):
            yield f"the fingerprint was {'added' if after else 'removed'}"
        elif isinstance(before or after, dict):
            yield from _changes(before or {}, after or {}, f"{owner}{_WORDS.get(key, key)} ")
        elif before is None:
            yield f"{owner}{key} is now {_shown(after)}"
        elif after is None:
            yield f"{owner}{key} is no longer {_shown(before)}"
        else:
            yield f"{owner}{key} changed from {_shown(before)} to {_shown(after)}"


def _shown(value: Any) -> str:
    from cdp_replay.recipe.roundtrip import on_one_line

    return f'"{shorten(value, 100)}"' if isinstance(value, str) else shorten(on_one_line(value), 100)
