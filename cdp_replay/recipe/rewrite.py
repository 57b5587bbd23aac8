"""Save a changed recipe over its old text by replacing only the lines of what changed.

Comments, order, quoting and indentation elsewhere stay byte for byte, so a heal is a small diff. A step's comments
move with it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from cdp_replay.recipe.document import LINE_BREAK, Node
from cdp_replay.recipe.layout import entry_lines, item_lines


class Rewriter:
    """`before` is always what the old text meant, and `after` what the new text must mean, as plain values.

    A step's plain value carries its id under `IDENTITY`, whether or not the file shows it.
    """

    def __init__(self, text: str, root: Node) -> None:
        self._lines = LINE_BREAK.split(text)
        self._root = root
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._comments = self._find_comments()

    def rewrite(self, before: dict[str, Any], after: dict[str, Any]) -> str | None:
        """The new text, or None when the document is not laid out in blocks."""
        if self._root.flow:
            return None
        start, end = self._root.line, self._end(self._root)
        body = self._mapping(self._root, before, after, start)
        return self._newline.join([*self._lines[:start], *body, *(self._lines[end:] or [""])])

    def comments(self, start: int = 0, end: int | None = None) -> list[str]:
        """The comments on a range of the old lines."""
        lines = range(start, len(self._lines) if end is None else end)
        return [self._lines[line][self._comments[line] :].strip() for line in lines if line in self._comments]

    def _mapping(self, node: Node, before: dict[str, Any], after: dict[str, Any], start: int) -> list[str]:
        assert isinstance(node.value, dict)
        indent = min(key.column for key in node.keys.values())
        blocks: dict[str, list[str]] = {}
        for name, child in node.value.items():
            line = node.keys[name].line
            end = max(self._end(child), line + 1)
            above, start = self._lines[start:line], end
            if name in after and name in before and before[name] != after[name]:
                own = self._entry(name, child, before[name], after[name], line, indent)
            elif name in after and name not in before:
                own = self._anew(entry_lines(name, shown(after[name]), indent), line, end)
            elif name in before and name not in after:
                own = [" " * indent + comment for comment in self.comments(line, end)]
            else:
                own = self._lines[line:end]
            blocks[name] = [*above, *own]
        order = list(blocks)
        previous = None
        for name, value in after.items():
            if name not in blocks and name != IDENTITY and before.get(name) != value:
                blocks[name] = entry_lines(name, shown(value), indent)
                order.insert(order.index(previous) + 1 if previous else 0, name)
            previous = name if name in blocks else previous
        return [line for name in order for line in blocks[name]]

    def _entry(self, name: str, node: Node, before: Any, after: Any, line: int, indent: int) -> list[str]:
        if not node.flow and after and node.line > line:
            if isinstance(node.value, dict):
                return [self._lines[line], *self._mapping(node, before, after, line + 1)]
            if isinstance(node.value, list) and len(node.value) == len(before):
                return [self._lines[line], *self._list(name, node.value, before, after, line + 1)]
        return self._anew(entry_lines(name, shown(after), indent), line, self._end(node))

    def _list(self, name: str, nodes: list[Node], before: list[Any], after: list[Any], start: int) -> Iterator[str]:
        spans = []
        for node in nodes:
            dash = next((n for n in range(node.line, start - 1, -1) if self._lines[n].lstrip().startswith("-")), start)
            spans.append((start, dash, start := self._end(node)))
        indent = self._lines[spans[0][1]].find("-")
        for item, index in zip(after, _counterparts(before, after), strict=True):
            if index is None:
                yield from item_lines(name, shown(item), indent)
                continue
            node, (above, dash, end) = nodes[index], spans[index]
            yield from self._lines[above:dash]
            if item == before[index]:
                yield from self._lines[dash:end]
            elif isinstance(node.value, dict) and not node.flow:
                yield from self._item_mapping(node, before[index], item, dash, indent)
            else:
                yield from self._anew(item_lines(name, shown(item), indent), dash, end)

    def _item_mapping(self, node: Node, before: Any, after: Any, dash: int, indent: int) -> list[str]:
        # The dash belongs to whichever entry ends up first.
        self._lines[dash] = self._lines[dash].replace("-", " ", 1)
        lines = self._mapping(node, before, after, dash)
        first = next(n for n, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#"))
        lines[first] = " " * indent + "-" + lines[first][indent + 1 :]
        return lines

    def _anew(self, lines: list[str], start: int, end: int) -> list[str]:
        """New lines that stand for old ones, with the comments that those had."""
        comments = self.comments(start, end)
        if start in self._comments:
            lines = [f"{lines[0]}  {comments.pop(0)}", *lines[1:]]
        margin = " " * (len(lines[0]) - len(lines[0].lstrip(" ")))
        return [*(margin + comment for comment in comments), *lines]

    def _end(self, node: Node) -> int:
        line, column = node.end
        return line + 1 if column else line

    def _find_comments(self) -> dict[int, int]:
        """The column at which a line's comment begins: a `#` after the last scalar on that line."""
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
        return {number: comment.start() for number, comment in found if comment}


IDENTITY = "\0id"
_COMMENT = re.compile(r"(?<!\S)#")


def shown(value: Any) -> Any:
    """A plain value without its steps' hidden ids."""
    if isinstance(value, list):
        return [shown(item) for item in value]
    return {key: shown(item) for key, item in value.items() if key != IDENTITY} if isinstance(value, dict) else value


def _counterparts(before: list[Any], after: list[Any]) -> list[int | None]:
    """For each new item, the old one that it continues: the one with its id or name, else the one in its place."""

    def identity(item: Any) -> str:
        return repr(item.get(IDENTITY) or item.get("name") or item if isinstance(item, dict) else item)

    unclaimed = {identity(item): index for index, item in enumerate(before)}
    found = [unclaimed.pop(identity(item), None) for item in after]
    left = set(range(len(before))) - set(found) if len(before) == len(after) else set()
    return [place if index is None and place in left else index for place, index in enumerate(found)]
