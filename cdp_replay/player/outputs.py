"""A recipe's outputs as a run binds them, and as its later steps see them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.recipe.outputs import template_values

if TYPE_CHECKING:
    from cdp_replay.player.run import Run


@attrs.frozen
class _Gathering:
    """The lists that one loop has read."""

    earlier: dict[str, list[Any]]
    """Those from before it that it goes on from, if it reads the same name."""
    is_over_pages: bool
    lists: dict[str, list[Any]] = attrs.Factory(dict)

    def add(self, name: str, whole: list[Any], new: list[Any]) -> None:
        if name in self.lists:
            self.lists[name] += new
        else:
            self.lists[name] = [*self.earlier[name], *new] if name in self.earlier else list(whole)


class Bindings:
    def __init__(self) -> None:
        self.latest: dict[str, Any] = {}
        """What each name was last given. In a loop, the output of that name gathers every round's list."""
        self._loops: list[_Gathering] = []
        self.page = 0
        """Counts the pages that loops have turned."""
        self._last_bound: dict[str, tuple[int, Any]] = {}
        self._restored: dict[str, list[Any]] = {}
        """The items that an earlier run gathered, and that this one has not read again."""

    def restore(self, run: Run, outputs: Mapping[str, Any]) -> None:
        run.result.outputs.update(outputs)
        self._restored = {name: list(value) for name, value in outputs.items() if isinstance(value, list)}

    def bind(self, run: Run, name: str, value: Any) -> None:
        outputs, (page, before) = run.result.outputs, self._last_bound.get(name, (0, None))
        if isinstance(value, list) and self._loops:
            new = added_to(before, value) if page != self.page else value
            unseen = self._without_restored(name, new)
            outputs[name] = [*outputs[name], *unseen] if isinstance(outputs.get(name), list) else value
            for loop in self._loops:
                loop.add(name, value, new)
        else:
            outputs[name] = value
            self._restored.pop(name, None)
        self._last_bound[name] = self.page, value
        self.show(run, name, value)

    def _without_restored(self, name: str, items: list[Any]) -> Iterator[Any]:
        """A resumed loop skips the items that it did, but reads their pages again."""
        restored = self._restored.get(name, []) if self._loops[-1].is_over_pages else []
        for item in items:
            if item in restored:
                restored.remove(item)
            else:
                yield item

    @contextlib.contextmanager
    def gathering(self, run: Run, items: str) -> Iterator[None]:
        """Around a loop over `items`. Its steps see what was last read, and the steps after it all that it read."""
        # Inside another loop, a list that stands from an earlier round is no part of this one's.
        earlier = {
            name: value
            for name, value in self.latest.items()
            if isinstance(value, list) and (name == items or not self._loops)
        }
        self._loops.append(loop := _Gathering(earlier, not items))
        try:
            yield
        finally:
            self._loops.pop()
        for name, value in loop.lists.items():
            self.show(run, name, value)

    def show(self, run: Run, name: str, value: Any) -> None:
        """Let templates and loops use a value that is no output."""
        self.hide(run, name)
        self.latest[name] = value
        run.values.update(template_values(name, value))

    def hide(self, run: Run, name: str) -> None:
        if name in self.latest:
            for field, _ in template_values(name, self.latest.pop(name)):
                run.values.pop(field, None)

    def list_named(self, run: Run, name: str) -> Any:
        gathers_files = any(output.name == name and output.type == "file[]" for output in run.recipe.outputs)
        if name in self.latest and not gathers_files:
            return self.latest[name]
        holder, _, field = name.partition(".")
        if field and isinstance(self.latest.get(holder), dict):
            return self.latest[holder].get(field)
        return run.result.outputs.get(name, run.values.get(name))


def added_to(before: Any, now: list[Any]) -> list[Any]:
    """What is new in a list after a page was turned. "Load more" keeps the items that were there."""
    return now[len(before) :] if isinstance(before, list) and before == now[: len(before)] != now else now
