"""A recipe's outputs as its steps bind them. Inside a loop, a list gathers what every round has read."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any, Final

import attrs


@attrs.frozen
class _Gathering:
    """The lists that one loop has read."""

    earlier: Mapping[str, list[Any]]
    """Those from before it that it goes on from, if it reads the same name."""
    is_over_pages: bool
    lists: dict[str, list[Any]] = attrs.Factory(dict)

    def add(self, name: str, whole: list[Any], new: list[Any]) -> None:
        if name in self.lists:
            self.lists[name] += new
        else:
            self.lists[name] = [*self.earlier[name], *new] if name in self.earlier else list(whole)


class Bindings:
    def __init__(self, outputs: dict[str, Any]) -> None:
        self.outputs: Final = outputs
        self._loops: list[_Gathering] = []
        self._page = 0
        self._last_bound: dict[str, tuple[int, Any]] = {}
        self._restored: dict[str, list[Any]] = {}
        """The items that an earlier run gathered, and that this one has not read again."""

    def restore(self, outputs: Mapping[str, Any]) -> None:
        self.outputs.update(outputs)
        self._restored = {name: list(value) for name, value in outputs.items() if isinstance(value, list)}

    def turn_page(self) -> None:
        self._page += 1

    def bind(self, name: str, value: Any) -> None:
        outputs, (page, before) = self.outputs, self._last_bound.get(name, (0, None))
        if isinstance(value, list) and self._loops:
            new = added_to(before, value) if page != self._page else value
            unseen = self._without_restored(name, new)
            outputs[name] = [*outputs[name], *unseen] if isinstance(outputs.get(name), list) else value
            for loop in self._loops:
                loop.add(name, value, new)
        else:
            outputs[name] = value
            self._restored.pop(name, None)
        self._last_bound[name] = self._page, value

    @contextlib.contextmanager
    def gathering(self, items: str, latest: Mapping[str, Any]) -> Iterator[Mapping[str, list[Any]]]:
        """Around a loop over `items`. Yields the lists that it reads, which are whole once it has ended."""
        # Inside another loop, a list that stands from an earlier round is no part of this one's.
        earlier = {
            name: value
            for name, value in latest.items()
            if isinstance(value, list) and (name == items or not self._loops)
        }
        self._loops.append(loop := _Gathering(earlier, not items))
        try:
            yield loop.lists
        finally:
            self._loops.pop()

    def _without_restored(self, name: str, items: list[Any]) -> Iterator[Any]:
        """A resumed loop skips the items that it did, but reads their pages again."""
        restored = self._restored.get(name, []) if self._loops[-1].is_over_pages else []
        for item in items:
            if item in restored:
                restored.remove(item)
            else:
                yield item


def added_to(before: Any, now: list[Any]) -> list[Any]:
    """What is new in a list after a page was turned. "Load more" keeps the items that were there."""
    return now[len(before) :] if isinstance(before, list) and before == now[: len(before)] != now else now
