"""Which of a step's keys a file shows in the step, and which in the section `recorded`, under the step's id.

This is a matter of the file alone. `joining.py` puts the two parts together again, and the model knows only the whole.
A new key needs no word here if it is a step's own and for people, or a part of a target or a check and for the machine.
"""

from __future__ import annotations

import re
from binascii import crc32
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.document import Node
from cdp_replay.recipe.identity import without_made_ids
from cdp_replay.recipe.lists import for_every_item
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import ForEach, Step
from cdp_replay.recipe.template_fields import templates_in

SECTION = "recorded"
SECTION_VERSION = 2
"""The version of a file that has the section. An earlier release then says that it must be upgraded."""
SECTION_COMMENT = "# What the recorder saw, by step id. Edit the steps above: this part needs no change."

PLACE_KEYS = (
    "page",
    "tab",
    "frame",
    "scroll_in",
    "entry",
    "opens_editor",
    "to_appears",
    "untouched",
    "derived",
    "reaimed",
)
"""A recorded step's keys for the machine that still hold when it is aimed at another element."""
ELEMENT_KEYS = ("alternatives", "click_x", "click_y", "click_first", "quick", "formatted")
"""Those that were true of the recorded element alone."""
FINGERPRINTS = ("target", "to")
_TARGET_KEYS_FOR_PEOPLE = ("role", "name", "record", "heading")
_CHECKS_FOR_PEOPLE = ("text", "exists", "record")
_WORDS_AROUND = ("hint", "near", "within")
_MARKUP = ("test_id", "field_name", "id", "href", "classes", "tag")
_WRITTEN_AIM = ("selector", "hint", "label")
_FIRST_KEYS = ("action", "intent", *_WRITTEN_AIM, *FINGERPRINTS)
_LAST_KEYS = ("id", "steps")
_PLACEHOLDER = lazy_regex(r"\{\{[^{}]*\}\}")

Plain = dict[str, Any]
_Path = tuple[str, ...]


def laid_out(recipe: Recipe) -> Plain:
    """What a new file holds. Every step must have its id."""
    return _document(recipe, {})


def laid_out_over(root: Node, old: Recipe, new: Recipe) -> tuple[Plain, Plain]:
    """What the file `root`, which means `old`, holds, and what it must hold to mean `new`.

    A key that stands in its step stays there, and a file that has all of them there gets no section.
    """
    written = root.entries
    is_same_recipe = old.id in ("", new.id)
    if is_same_recipe and SECTION not in written and SECTION in laid_out(old):
        return to_plain(without_made_ids(old)), to_plain(without_made_ids(new))
    nodes = list(step_nodes(root)) if SECTION in written or is_same_recipe else []
    standing = {step.id: (step, node) for step, node in zip(old.all_steps(), nodes, strict=False)}
    before = _document(old, standing) if nodes else to_plain(without_made_ids(old))
    after = _document(new, standing)
    # A copy of a step still has the original's id in the file.
    for plain, node in zip(_plain_steps(before), nodes, strict=False):
        plain.pop("id", None)
        plain.update({"id": node.entries["id"].value} if "id" in node.entries else {})
    before.pop(SECTION, None)
    before["version"] = SECTION_VERSION if written.get("version", root).text == str(SECTION_VERSION) else 1
    after["version"] = max(after["version"], before["version"])
    if SECTION in written:
        before[SECTION] = _as_far_as_equal(written[SECTION].unwrapped(), after.get(SECTION))
    return before, after


def step_nodes(holder: Node) -> Iterator[Node]:
    """In the order of `Recipe.all_steps`."""
    for node in holder.entries["steps"].items if "steps" in holder.entries else ():
        if isinstance(node.value, dict):
            yield node
            yield from step_nodes(node)


def aim_of(step: Mapping[str, Any]) -> str:
    """Stands for what the step's own lines act on, so that the section can tell when that is no longer the same.

    It is a digest, since replacing a control's name all through the file must not carry the old evidence along.
    Parameters' names stand beside it, since replacing one of those must.
    """
    action, url = step.get("action"), str(step.get("url") or "")
    parts = [("action", action), ("url", re.sub(r"^\w+://[^/]*|[?#].*", "", url))]
    parts += [("key", step.get("value"))] if action == "press" else []
    for key in FINGERPRINTS:
        target = step[key] if isinstance(step.get(key), dict) else {}
        parts += [(f"{key}.{name}", target[name]) for name in sorted(target) if name != "heading"]
    spelled = [_spelled(parts), _spelled([(key, step.get(key)) for key in _WRITTEN_AIM])]
    digests = (f"{crc32(_PLACEHOLDER.sub('{}', text).encode(errors='replace')):08x}" for text in spelled if text)
    return " ".join(["-".join(digests), *_PLACEHOLDER.findall("".join(spelled))])


def _spelled(parts: Sequence[tuple[str, Any]]) -> str:
    """The same for values as the model has them and as a file does, where all is text and one item is a list."""
    listed = ((key, value if isinstance(value, list) else [value]) for key, value in parts if value)
    text = "".join(f"{key}={item}\0" for key, items in listed for item in items)
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _document(recipe: Recipe, standing: Mapping[str, tuple[Step, Node]]) -> Plain:
    document: Plain = to_plain(without_made_ids(recipe))
    entries: dict[str, Plain] = {}
    for step, plain in zip(recipe.all_steps(), list(_plain_steps(document)), strict=True):
        was, node = standing.get(step.id, (None, Node("")))
        stays = {(key, *part) for key, child in node.entries.items() for part in [(), *zip(child.entries)]}
        own, entry = _parted(step, plain, stays if was == step else stays | set(_for_people(step, plain)))
        if entry:
            if "intent" not in own and not step.intent:
                entry["intent"] = ""
            own["id"] = step.id
            order = (*_FIRST_KEYS, *(key for key in own if key not in _LAST_KEYS), *_LAST_KEYS)
            own = {key: own[key] for key in order if key in own}
            entries[step.id] = {"aim": aim_of(own), **entry}
            plain.clear()
            plain.update(own)
        elif "id" in node.entries:
            plain["id"] = step.id
    _name_the_givers(recipe, entries)
    return document | ({"version": SECTION_VERSION, SECTION: entries} if entries else {})


def _name_the_givers(recipe: Recipe, entries: Mapping[str, Plain]) -> None:
    """A sent value is written as the step that gives it, so that the check follows an edit of that step."""
    givers: dict[str, list[str]] = {}
    values: dict[str, str] = {}
    loops = {inner.id: loop for loop in recipe.all_steps() if isinstance(loop, ForEach) for inner in loop.steps}
    for step in recipe.all_steps():
        if step.enters_given and (value := getattr(step, "value", "")):
            values[step.id] = value
            givers.setdefault(value, []).append(step.id)
            if (loop := loops.get(step.id)) and (column := for_every_item(value, loop.item, loop.items)) != value:
                givers.setdefault(column, []).append(step.id)
    for key, entry in entries.items():
        requests = entry.get("verify", {}).get("requests", ())
        for sent in (sent for request in requests for sent in request.get("sends", ())):
            ids = givers.get(sent["value"], [])
            # A step gives its item's value to a write in its own loop, and every item's to any other.
            is_own = len(ids) == 1 and (ids[0] not in loops or loops.get(key) is loops[ids[0]])
            if len(ids) == 1 and ids[0] in entries and is_own == (values[ids[0]] == sent["value"]):
                del sent["value"]
                sent["step"] = ids[0]


def _parted(step: Step, plain: Plain, stays: set[_Path]) -> tuple[Plain, Plain]:
    own: Plain = {}
    entry: Plain = {}
    for key, value in plain.items():
        if key in (*FINGERPRINTS, "verify") and value:
            for name, part in value.items():
                (own if (key, name) in stays else entry).setdefault(key, {})[name] = part
        elif key in (*PLACE_KEYS, *ELEMENT_KEYS) and (key,) not in stays:
            entry[key] = value
        elif key != "intent" or (key,) in stays or value != step.describe():
            own[key] = value
    return own, entry


def _for_people(step: Step, plain: Plain) -> Iterator[_Path]:
    """Of the keys that the section could hold, those that it does not. A hand-written step keeps its own."""
    for key in FINGERPRINTS:
        if key in plain:
            yield from ((key, name) for name in _naming(plain[key]))
            yield from ((key, name) for _, name, _ in templates_in(getattr(step, key)))
    if not (step.page or step.reaimed):
        yield from ((key,) for key in plain if key not in ("intent", "alternatives"))
        yield from (("verify", name) for name in plain.get("verify", ()))
    yield from (("verify", name) for name in _CHECKS_FOR_PEOPLE)
    if step.is_marked:
        yield "verify", "shows"
    if step.action == "upload":
        yield ("entry",)


def _naming(target: Plain) -> list[str]:
    """What a person knows the element by: its name, else the words around it, else its markup."""
    choices = [["name"], ["text"], _WORDS_AROUND, *([key] for key in (*_MARKUP, *target))]
    telling = next((keys for keys in choices if target.keys() & keys), ())
    return [*_TARGET_KEYS_FOR_PEOPLE, *telling]


def _plain_steps(holder: Plain) -> Iterator[Plain]:
    for step in holder.get("steps", ()):
        yield step
        yield from _plain_steps(step)


def _as_far_as_equal(written: Any, wanted: Any) -> Any:
    """A file's values, which are all text, with the numbers and truths of `wanted` where it spells those."""
    if isinstance(written, dict) and isinstance(wanted, dict):
        return {key: _as_far_as_equal(value, wanted.get(key)) for key, value in written.items()}
    if isinstance(written, list) and isinstance(wanted, list) and len(written) == len(wanted):
        return list(map(_as_far_as_equal, written, wanted))
    return wanted if isinstance(wanted, int | float) and written == str(wanted).lower() else written
