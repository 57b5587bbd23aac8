"""Puts each step of a file together with its entry in the section `recorded`, as `layout.py` parted them.

People edit the steps and leave the section alone. So an entry may have lost its step, serve a step and its copy, or
describe an element that its step no longer means. Nodes are joined, so a fault in either part keeps its line.

A deleted step's entry goes at the next save, and no write has to carry its value. A copy shares the entry and is given
an id of its own. A step whose id was changed or removed finds its entry by its `aim`, a digest of its action, target,
key and path. A step with another aim keeps its id, marks, `page`, `frame`, `untouched` and confirmation. If it is a
commit and sends the recorded request, that is still held to its values and its answer; any other request is judged by
itself, with a warning.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy

from attrs import evolve, fields_dict

from cdp_replay import limits
from cdp_replay.recipe import rules
from cdp_replay.recipe.document import Node, Problem, Unreadable
from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.layout import ELEMENT_KEYS, FINGERPRINTS, PLACE_KEYS, SECTION, aim_of, step_nodes
from cdp_replay.recipe.lists import for_every_item
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Request
from cdp_replay.recipe.rules import Fault
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import ACTIONS, ForEach, Step
from cdp_replay.recipe.templates import names_in, substitute

ENTRY_KEYS = ("aim", "intent", *PLACE_KEYS, *ELEMENT_KEYS, *FINGERPRINTS, "verify")
_LASTING_CHECKS = ("requests", "only_new", "also_shows", "shows_early")
"""The other recorded checks say where the old element led."""
_ANY_FIELD = "(any)"
_OVERRULED = "This step has a new `{}`, and its `target` would overrule that. Remove one of the two."


class JoinedRecipe:
    def __init__(self, root: Node, problems: list[Problem]) -> None:
        self._problems = problems
        self._nodes = list(step_nodes(root))
        self._loops = {id(inner): node for node in self._nodes for inner in node.entries.get("steps", Node("")).items}
        self._entries = self._read_section(root.entries[SECTION]) if SECTION in root.entries else {}
        self._aims = [aim_of(_without(node, "steps").unwrapped()) for node in self._nodes] if self._entries else []
        self._keys: dict[int, str] = {}
        """By the step's place among all steps, its entry's key."""
        self._owners: dict[str, int] = {}
        """The step that has each key for its id. Others with that entry are copies."""
        self._reaimed: set[int] = set()
        self._gone: set[str] = set()
        """Names that only the section still uses."""
        self._size = root.size
        # The version tells layouts apart. The model has one, and its digests count it.
        read = [SECTION, *(["version"] if _text(root, "version").isdecimal() else [])]
        self.root = _without(root, *read) if root.entries else root
        """The document as if every key stood in its step."""
        if self._entries:
            self._pair_up()
            self.root = self._with_steps(self.root, iter(range(len(self._nodes))))

    def faults_in(self, recipe: Recipe) -> Iterator[Fault]:
        """Those of the recipe that `root` was read as. That the section quotes a deleted parameter is no fault."""
        steps = enumerate(recipe.all_steps()) if self._entries else ()
        quoting = {
            (id(holder), field)
            for place, step in steps
            if place in self._keys
            for holder, field in _expectations(step, self._nodes[place])
        }
        for fault in rules.faults_in(recipe):
            if fault.name and (id(fault.holder), fault.field) in quoting:
                self._gone.add(fault.name)
            else:
                yield fault

    def completed(self, recipe: Recipe) -> Recipe:
        """The recipe, which has no faults, with what the file leaves unsaid."""
        if not self._entries:
            return recipe
        steps = list(recipe.all_steps())
        moved = {value for place in self._reaimed for value in steps[place].given}
        moved |= {self._as_sent(value, place) for place in self._reaimed for value in steps[place].given}
        places = iter(range(len(steps)))

        def complete(step: Step) -> Step:
            place = next(places)
            step = _reaimed(step) if place in self._reaimed else step
            step = _loosened(step, self._gone, moved) if self._gone or moved else step
            entry = self._entries[self._keys[place]].entries if place in self._keys else None
            is_made = entry is not None and "intent" not in entry and "intent" not in self._nodes[place].entries
            return evolve(step, intent=step.describe()) if is_made else step

        return map_steps(recipe, complete)

    def _read_section(self, section: Node) -> dict[str, Node]:
        if not (isinstance(section.value, dict) or section.is_blank):
            self._problems.append((section.line + 1, f"`{SECTION}` must be a mapping, with an entry for each step id."))
        for key, entry in section.entries.items():
            if not isinstance(entry.value, dict):
                self._problems.append((entry.line + 1, f"The entry {shorten(key)!r} must be a mapping."))
            for name in entry.entries.keys() - ENTRY_KEYS:
                message = f"An entry of `{SECTION}` does not take {shorten(name)!r}. A step's own keys go in the step."
                self._problems.append((entry.keys[name].line + 1, message))
        return section.entries

    def _pair_up(self) -> None:
        ids = [_text(node, "id") for node in self._nodes]
        self._keys = {place: name for place, name in enumerate(ids) if name in self._entries}
        # Of a step and its copy, the one that is still aimed as recorded is the step that the ledger knows.
        for place in sorted(self._keys, key=lambda place: not self._is_as_recorded(place)):
            self._owners.setdefault(ids[place], place)
        by_aim: dict[str, list[str]] = defaultdict(list)
        unclaimed: dict[str, list[str]] = defaultdict(list)
        for key, entry in self._entries.items():
            by_aim[_text(entry, "aim")].append(key)
            unclaimed[_text(entry, "aim")] += [] if key in self._owners else [key]
        # A step whose id was changed or removed keeps its guards, and so does a copy that was given an id of its own.
        for place, aim in enumerate(self._aims):
            if place in self._keys or not self._nodes[place].entries.keys() & FINGERPRINTS:
                continue
            if unclaimed[aim]:
                self._keys[place] = key = unclaimed[aim].pop(0)
                self._owners[key] = place
            elif ids[place] and len(by_aim[aim]) == 1:
                self._keys[place] = by_aim[aim][0]
        self._reaimed = {place for place in self._keys if not self._is_as_recorded(place)}

    def _is_as_recorded(self, place: int) -> bool:
        return _text(self._entries[self._keys[place]], "aim") == self._aims[place]

    def _with_steps(self, holder: Node, places: Iterator[int]) -> Node:
        if not (steps := holder.entries.get("steps")) or not steps.items:
            return holder
        joined = copy(steps)
        joined.value = [
            self._with_steps(self._joined(next(places)), places) if isinstance(node.value, dict) else node
            for node in steps.items
        ]
        return _with(holder, steps=joined)

    def _joined(self, place: int) -> Node:
        step = self._nodes[place]
        if (key := self._keys.get(place)) is None:
            return step
        entry = self._entries[key]
        self._size += 0 if self._owners[key] == place else entry.size
        if self._size > limits.RECIPE_VALUES:
            raise Unreadable(step.line, f"A recipe can hold {limits.RECIPE_VALUES:,} values, with what copies share.")
        if _text(step, "id") == key and self._owners[key] != place:
            step = _without(step, "id")
        elif step.entries.get("id", Node("")).value == "":
            step = _with(step, id=Node(key, step.line))
        if place in self._reaimed:
            self._refuse_two_aims(step, _text(entry, "aim"), self._aims[place])
            entry = _lasting(entry, _text(step, "action"))
        entry = _without(entry, *(name for name in entry.entries if name == "aim" or name not in ENTRY_KEYS))
        joined = _merged(entry, step)
        for name in entry.entries.keys() & step.entries.keys() & {*FINGERPRINTS, "verify"}:
            recorded, own = entry.entries[name], step.entries[name]
            if isinstance(recorded.value, dict) and (isinstance(own.value, dict) or own.is_blank):
                joined = _with(joined, **{name: recorded if own.is_blank else _merged(recorded, own)})
        if (checks := joined.entries.get("verify")) and "verify" in entry.entries:
            joined = _with(joined, verify=self._with_sent_values(checks, place))
        return joined

    def _refuse_two_aims(self, step: Node, recorded: str, present: str) -> None:
        was, now = (aim.partition(" ")[0].partition("-") for aim in (recorded, present))
        written = next((key for key in ("selector", "label", "hint") if _text(step, key)), None)
        if written and "target" in step.entries and was[0] == now[0] and was[2] != now[2]:
            self._problems.append((step.keys[written].line + 1, _OVERRULED.format(written)))

    def _as_sent(self, value: str, giver: int, sender: int | None = None) -> str:
        """Outside its loop, a step gives the value of every item. A fixed one need not be sent: there may be none."""
        loop = self._loops.get(id(self._nodes[giver]))
        if loop is None or (sender is not None and loop is self._loops.get(id(self._nodes[sender]))):
            return value
        column = for_every_item(
            value, _text(loop, "item") or str(fields_dict(ForEach)["item"].default), _text(loop, "items")
        )
        return column if column != value else ""

    def _with_sent_values(self, checks: Node, sender: int) -> Node:
        """A field that names a step must carry whatever that step now gives. If the step is gone, it need not."""

        def resolved(sent: Node) -> Iterator[Node]:
            if "step" not in sent.entries:
                yield sent
            elif (place := self._owners.get(_text(sent, "step"))) is not None:
                value = self._nodes[place].entries.get("value")
                text = self._as_sent(value.text, place, sender) if value else ""
                yield from [_with(_without(sent, "step"), value=Node(text, value.line))] if value and text else []

        def with_values(request: Node) -> Node:
            return _with_items(request, "sends", resolved)

        return _with_items(checks, "requests", lambda request: [with_values(request)])


def _expectations(step: Step, node: Node) -> Iterator[tuple[object, str]]:
    """Where the section says that a value comes back, as holder and field. An address is not among these."""
    written = node.entries["verify"].entries if "verify" in node.entries else {}
    yield from [] if "untouched" in node.entries else [(step, "untouched")]
    yield from ((step.verify, field) for field in ("shows", "also_shows") if field not in written)
    if step.verify and "requests" not in written:
        yield from ((sent, "value") for request in step.verify.requests for sent in request.sends)


def _lasting(entry: Node, action: str) -> Node:
    """What is left of an entry whose step means another element now. None of it can lead back to the old one."""
    known = fields_dict(ACTIONS.get(action, Step))
    kept = {"intent", "verify", *PLACE_KEYS} & known.keys()
    entry = _without(entry, *(entry.entries.keys() - kept))
    if checks := entry.entries.get("verify"):
        checks = _without(checks, *(checks.entries.keys() - _LASTING_CHECKS))
        entry = _with(entry, verify=checks) if checks.entries else _without(entry, "verify")
    return entry


def _reaimed(step: Step) -> Step:
    """A commit's write keeps its checks, wherever it leads. The step's other requests need no longer come."""
    if not step.page:
        return step

    def doubted(request: Request) -> Request:
        is_own_write = (step.is_marked or step.signs_in) and request.method != "GET"
        status = None if request.redirect else request.status  # Without it, a redirect may lead anywhere.
        return evolve(request, status=status, optional=request.optional or not is_own_write)

    verify = step.verify and evolve(step.verify, requests=tuple(map(doubted, step.verify.requests)))
    return evolve(step, reaimed=True, verify=verify)


def _loosened(step: Step, gone: set[str], moved: set[str]) -> Step:
    """Nothing is expected of the names that are `gone`. A value that was `moved` may be sent in any field."""

    def is_left(template: str) -> bool:
        return gone.isdisjoint(names_in(template))

    def any_text(template: str) -> str:
        return substitute(template, dict.fromkeys(gone, "*"))

    def loosened(request: Request) -> Request:
        sends = (evolve(sent, field=_ANY_FIELD) if sent.value in moved else sent for sent in request.sends)
        return evolve(request, sends=tuple(dict.fromkeys(sent for sent in sends if is_left(sent.value))))

    verify = step.verify and evolve(
        step.verify,
        requests=tuple(map(loosened, step.verify.requests)),
        shows=any_text(step.verify.shows),
        also_shows=tuple(map(any_text, step.verify.also_shows)),
    )
    return evolve(step, verify=verify, untouched={key: kept for key, kept in step.untouched.items() if is_left(kept)})


def _text(node: Node, key: str) -> str:
    return node.entries[key].text if key in node.entries else ""


def _merged(under: Node, over: Node) -> Node:
    merged = copy(over)
    merged.value, merged.keys = under.entries | over.entries, under.keys | over.keys
    return merged


def _with(node: Node, /, **entries: Node) -> Node:
    changed = copy(node)
    changed.value, changed.keys = node.entries | entries, entries | node.keys
    return changed


def _without(node: Node, *keys: str) -> Node:
    changed = copy(node)
    changed.value = {key: child for key, child in node.entries.items() if key not in keys}
    return changed


def _with_items(node: Node, key: str, replace: Callable[[Node], Iterable[Node]]) -> Node:
    if not (listed := node.entries.get(key)) or not listed.items:
        return node
    changed = copy(listed)
    changed.value = [new for item in listed.items for new in replace(item)]
    return _with(node, **{key: changed})
