"""A recipe's outputs as a run binds them, and as its later steps see them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cdp_replay.recipe.outputs import template_values

if TYPE_CHECKING:
    from cdp_replay.player.run import Run


class Bindings:
    def __init__(self) -> None:
        self.latest: dict[str, Any] = {}
        """What each name was last given. In a loop, the output of that name gathers every round's list."""
        self.loops = 0
        self.page = 0
        """Counts the pages that loops have turned."""
        self._last_bound: dict[str, tuple[int, Any]] = {}

    def bind(self, run: Run, name: str, value: Any) -> None:
        outputs, (page, before) = run.result.outputs, self._last_bound.get(name, (0, None))
        if isinstance(value, list) and self.loops and isinstance(outputs.get(name), list):
            outputs[name] = [*outputs[name], *(added_to(before, value) if page != self.page else value)]
        else:
            outputs[name] = value
        self._last_bound[name] = self.page, value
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
