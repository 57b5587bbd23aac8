"""Save a changed recipe over its old text, so that a heal's diff touches only its step.

A round trip through ruamel.yaml evens out the indentation and line breaks of all that it is given, and is slow. So it
is given only the keys that changed, one at a time, and every other line stays byte for byte.

If the change is to a part that an alias repeats elsewhere, the file is laid out afresh with its comments at the top.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml.error import YAMLError

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import roundtrip
from cdp_replay.recipe.document import LINE_BREAK, Node
from cdp_replay.recipe.layout import SECTION, SECTION_COMMENT, laid_out_over
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step

_COMMENT = lazy_regex(r"(?<!\S)#.*")
_LISTS = ("steps", "params", "outputs")
_Steps = tuple[tuple[Step, ...], tuple[Step, ...]]
"""The old and the new steps of a recipe or a loop, which have their ids whether or not the file shows them."""


def new_text(plain: dict[str, Any]) -> str:
    """A whole file, or the keys that are added to one."""
    rest = {key: value for key, value in plain.items() if key != SECTION}
    section = f"\n{SECTION_COMMENT}\n{roundtrip.to_yaml({SECTION: plain[SECTION]})}" if SECTION in plain else ""
    return (roundtrip.to_yaml(rest) if rest else "") + section


class RecipeText:
    """`before` is always what some old lines meant, and `after` what the new ones must mean, as plain values."""

    def __init__(self, text: str, root: Node) -> None:
        self._lines = LINE_BREAK.split(text)
        self._root = root
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.comments = self._find_comments()
        """By line."""

    def patched(self, old: Recipe, new: Recipe) -> str:
        before, after = laid_out_over(self._root, old, new)
        start, end = self._root.line, _end(self._root)
        if self._root.flow:
            body = self._edited(start, end, 0, before, after)
        else:
            body = self._mapping(self._root, start, before, after, (old.steps, new.steps))
        return self._newline.join([*self._lines[:start], *body, *(self._lines[end:] or [""])])

    def _mapping(self, node: Node, start: int, before: Any, after: Any, steps: _Steps) -> list[str]:
        """The recipe's own keys, a step's, a declaration's or the section's."""
        assert isinstance(node.value, dict)
        margin = min(key.column for key in node.keys.values())
        blocks: list[tuple[str, list[str]]] = []
        for name, child in node.value.items():
            line = node.keys[name].line
            above, start = self._lines[start:line], max(_end(child), line + 1)
            if before.get(name) == after.get(name):
                own = self._lines[line:start]
            elif name in _LISTS and name in after and _is_block_list(child, before.get(name)):
                own = [
                    self._lines[line],
                    *self._items(child, line + 1, before[name], after[name], steps if name == "steps" else None),
                ]
            elif node is self._root and name == SECTION and name in after and child.entries and not child.flow:
                own = [self._lines[line], *self._mapping(child, line + 1, before[name], after[name], ((), ()))]
            else:
                was, now = ({name: plain[name]} if name in plain else {} for plain in (before, after))
                own = self._edited(line, start, margin, was, now, child.column - margin if child.line > line else None)
            blocks.append((name, [*above, *own]))
        place = 0
        for name, value in after.items():
            if name in node.value:
                place = [known for known, _ in blocks].index(name) + 1
            elif node is self._root and name == SECTION:
                blocks.append((name, _indented(new_text({name: value}), margin)))
            elif before.get(name) != value:
                blocks.insert(place, (name, _indented(roundtrip.to_yaml({name: value}), margin)))
                place += 1
        return [line for _, lines in blocks for line in lines]

    def _items(
        self, node: Node, start: int, before: list[Any], after: list[Any], steps: _Steps | None
    ) -> Iterator[str]:
        """Steps, or else declarations, which are known by their names. An item's comments move with it."""
        assert isinstance(node.value, list)
        spans = []
        for item in node.value:
            dash = next((n for n in range(item.line, start - 1, -1) if self._lines[n].lstrip().startswith("-")), start)
            spans.append((item, start, dash, start := _end(item)))
        margin = self._lines[spans[0][2]].find("-")
        names = (
            [[step.id for step in each] for each in steps]
            if steps
            else [[item["name"] for item in each] for each in (before, after)]
        )
        for place, (plain, index) in enumerate(zip(after, roundtrip.counterparts(*names), strict=True)):
            if index is None:
                yield from _indented(roundtrip.to_yaml([plain]), margin)
                continue
            item, above, dash, end = spans[index]
            yield from self._lines[above:dash]
            if plain == before[index]:
                yield from self._lines[dash:end]
            elif item.flow or item.is_shared:
                yield from self._edited(dash, end, margin, [before[index]], [plain], 0)
            else:
                # The dash goes to whichever key ends up first.
                self._lines[dash] = self._lines[dash].replace("-", " ", 1)
                inner = (steps[0][index].children, steps[1][place].children) if steps else ((), ())
                lines = self._mapping(item, dash, before[index], plain, inner)
                first = next(n for n, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#"))
                lines[first] = " " * margin + "-" + lines[first][margin + 1 :]
                yield from lines

    def _edited(
        self, start: int, end: int, margin: int, before: Any, after: Any, inset: int | None = None
    ) -> list[str]:
        """New lines for old ones that are a document by themselves. `inset` is how far their inner lines stand in."""
        piece = "".join(re.sub(f"^ {{0,{margin}}}", "", line) + "\n" for line in self._lines[start:end])
        try:
            dash = 2 if inset is None else inset
            text = roundtrip.edited(piece, before, after, indent=inset or 2, dash=dash) if after else ""
        except YAMLError:  # It refers to an anchor elsewhere.
            text = roundtrip.to_yaml(after)
        comments = (self.comments[line] for line in range(start, end) if line in self.comments)
        return _indented("".join(f"{comment}\n" for comment in comments if comment not in text) + text, margin)

    def _find_comments(self) -> dict[int, str]:
        """A comment is a `#` after the last scalar on its line."""
        free_from: dict[int, int] = {}
        pending = [self._root]
        while pending:
            node = pending.pop()
            if isinstance(node.value, str):
                free_from |= dict.fromkeys(range(node.line, node.end[0]), 1 << 30)
                free_from[node.end[0]] = max(free_from.get(node.end[0], 0), node.end[1])
            else:
                pending += [*node.keys.values(), *(node.value.values() if isinstance(node.value, dict) else node.value)]
        found = ((n, _COMMENT.search(line, free_from.get(n, 0))) for n, line in enumerate(self._lines) if "#" in line)
        return {number: comment[0].strip() for number, comment in found if comment}


def _end(node: Node) -> int:
    line, column = node.end
    return line + 1 if column else line


def _is_block_list(node: Node, meant: Any) -> bool:
    is_whole = isinstance(node.value, list) and isinstance(meant, list) and len(node.value) == len(meant)
    return is_whole and not (node.flow or node.is_shared)


def _indented(text: str, margin: int) -> list[str]:
    return [" " * margin + line if line else "" for line in text.split("\n")[:-1]]
