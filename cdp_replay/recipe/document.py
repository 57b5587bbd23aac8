"""Read YAML into a tree whose scalars are all text and whose nodes know their lines.

The tree is built from the events of ruamel.yaml's C parser. That is quick and resolves no types (`007` and `no` stay
as typed). Unlike its composer, which recurses in C without a limit, it lets depth and size be refused as they are met.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from cdp_replay import limits
from cdp_replay.lazy_regex import lazy_regex

_PLAIN_TAGS = {None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "map", "seq"))}
_TOO_DEEP = f"This is nested more than {limits.RECIPE_DEPTH} levels deep."
_NO_TAGS = "Tags are not read. Put text that begins with ! in quotes."
LINE_BREAK = lazy_regex("\r\n|[\n\r\x85\u2028\u2029]")
"""What YAML counts lines by."""

Problem = tuple[int, str]
"""A line number, from 1 (0 when there is none), and what is wrong there."""


class Node:
    """A scalar, a list or a mapping. Lines and columns count from 0."""

    __slots__ = ("column", "end", "flow", "is_shared", "keys", "line", "plain", "size", "value")

    def __init__(self, value: str | list[Node] | dict[str, Node], line: int = -1, column: int = 0) -> None:
        self.value = value
        self.line = line
        self.column = column
        self.end = (line, column)
        self.plain = False
        self.flow = False
        self.is_shared = False
        """It has an anchor, or takes keys from a mapping that has one."""
        self.keys: dict[str, Node] = {}
        self.size = 1 + len(value) // 64
        """What it would cost with its aliases written out, in values; long text counts as several."""

    @property
    def is_blank(self) -> bool:
        return self.plain and self.value == ""

    @property
    def text(self) -> str:
        """Like `items` and `entries`, empty on a node of another kind."""
        return self.value if isinstance(self.value, str) else ""

    @property
    def items(self) -> list[Node]:
        return self.value if isinstance(self.value, list) else []

    @property
    def entries(self) -> dict[str, Node]:
        return self.value if isinstance(self.value, dict) else {}

    def unwrapped(self) -> Any:
        """As dicts, lists and text."""
        if isinstance(self.value, dict):
            return {key: child.unwrapped() for key, child in self.value.items()}
        return self.value if isinstance(self.value, str) else [item.unwrapped() for item in self.value]


class Unreadable(Exception):
    """The text is not YAML that can be read to its end."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.problem: Problem = (line + 1, message)


def read_document(text: str, problems: list[Problem]) -> Node:
    """The one document in `text`. Faults that reading can go on after are added to `problems`."""
    from ruamel.yaml.error import MarkedYAMLError, YAMLError

    try:
        return _Builder(text, problems).document()
    except MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except (YAMLError, UnicodeError):
        found = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        line = len(LINE_BREAK.findall(text, 0, found.start())) if found else -1
        code = f" U+{ord(found[0]):04X}" if found else ""
        raise Unreadable(line, f"YAML does not allow the character{code}. Delete it.") from None


def _for_the_c_parser(text: str) -> tuple[str, dict[int, str]]:
    """The text as that parser can take it, and the table that undoes this in a scalar.

    It has an old libyaml, which wants quotes in `[https://a.example/?b]`, as YAML 1.2 does not. The Python parser is
    ten times slower, so such a `:` or `?` passes as a private-use character that the text has no other use for.
    """
    used = {*map(ord, set(text)), *(int(code, 16) for code in re.findall(r"\\U([0-9a-fA-F]{8})", text))}
    colon, mark, *_ = *islice((code for code in range(0xF0000, 0xFFFFE) if code not in used), 2), ord(":"), ord("?")
    text = re.sub(r"""(?<![\s"'\]}]):(?=[^\s,\[\]{}])""", chr(colon), text)
    text = re.sub(r"(?<=[^\s,\[{])\?|(?<=[^\s,\[{-] )\?|\?(?=\S)", chr(mark), text)
    return re.sub(r"(?m)^%YAML 1\.2", "%YAML 1.1", text, count=1), {colon: ":", mark: "?"}


class _Builder:
    def __init__(self, text: str, problems: list[Problem]) -> None:
        from ruamel.yaml import YAML, events

        text, self._restored = _for_the_c_parser(text)
        self._next: Callable[[], Any] = YAML(typ="safe").parse(text).__next__
        self._kinds = events
        self._problems = problems
        self._anchors: dict[str, Node] = {}
        self._size = 0

    def document(self) -> Node:
        root: Node | None = None
        while not isinstance(event := self._next(), self._kinds.StreamEndEvent):
            if isinstance(event, self._kinds.DocumentStartEvent):
                node = self._node(self._next(), 0)
                if node.is_blank:
                    self._grow(100, node.line)
                elif root is None:
                    root = node
                else:
                    raise Unreadable(node.line, "A second document begins here. A file holds one recipe.")
        if root is None:
            raise Unreadable(0, "The file is empty. A recipe needs `steps`.")
        return root

    def _node(self, event: Any, depth: int) -> Node:
        kind, start = type(event), event.start_mark
        if kind is self._kinds.AliasEvent:
            return self._alias(event.anchor, start.line)
        if event.tag not in _PLAIN_TAGS:
            self._problems.append((start.line + 1, _NO_TAGS))
        if kind is self._kinds.ScalarEvent:
            text = event.value if event.value.isascii() else event.value.translate(self._restored)
            node = Node(text, start.line, start.column)
            node.plain, node.end = not event.style, (event.end_mark.line, event.end_mark.column)
            self._grow(node.size, start.line)
        else:
            node = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor], node.is_shared = node, True
        return node

    def _collection(self, opening: Any, depth: int) -> Node:
        start, size_before = opening.start_mark, self._size
        if depth >= limits.RECIPE_DEPTH:
            raise Unreadable(start.line, _TOO_DEEP)
        self._grow(1, start.line)
        children = []
        while not isinstance(event := self._next(), self._kinds.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        end: Any = event.end_mark
        node = Node(children, start.line, start.column)
        node.flow, node.size = bool(opening.flow_style), self._size - size_before
        node.end = (end.line, end.column) if node.flow or not children else children[-1].end
        if isinstance(opening, self._kinds.MappingStartEvent):
            self._pair_up(node, children)
        return node

    def _pair_up(self, node: Node, children: list[Node]) -> None:
        entries: dict[str, Node] = {}
        merged: list[Node] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                raise Unreadable(key.line, 'A value that begins with {{ must be in quotes, as in "{{name}}".')
            if key.value == "<<" and key.plain:
                merged += value.value if isinstance(value.value, list) else [value]
            elif key.value in entries:
                first = node.keys[key.value].line + 1
                self._problems.append((key.line + 1, f"`{key.value[:60]}` is given twice; first on line {first}."))
            else:
                entries[key.value], node.keys[key.value] = value, key
        for source in merged:
            if not isinstance(source.value, dict):
                raise Unreadable(source.line, "`<<` takes a mapping, or a list of them.")
            for name in [name for name in source.value if name not in entries]:
                entries[name], node.keys[name] = source.value[name], source.keys[name]
        node.value, node.is_shared = entries, bool(merged)

    def _alias(self, anchor: str, line: int) -> Node:
        if anchor not in self._anchors:
            raise Unreadable(line, f"*{anchor[:60]} names no earlier anchor. Put text that begins with * in quotes.")
        self._grow(self._anchors[anchor].size, line)
        return self._anchors[anchor]

    def _grow(self, size: int, line: int) -> None:
        self._size += size
        if self._size > limits.RECIPE_VALUES:
            raise Unreadable(line, f"A recipe can hold {limits.RECIPE_VALUES:,} values, with its aliases written out.")


def _syntax_error(error: Any, text: str) -> Unreadable:
    in_scalar = error.context_mark and re.search("quoted scalar|simple key", error.context or "")
    mark = error.context_mark if in_scalar else error.problem_mark
    lines = LINE_BREAK.split(text, mark.line + 1) if mark else [""]
    number = min(mark.line, len(lines) - 1) if mark else 0
    line, problem = lines[number][:500], error.problem or "it cannot be parsed"
    if "a tag" in (error.context or ""):
        return Unreadable(number, _NO_TAGS)
    if re.match(r" *\t", line):
        advice = "Indent with spaces, not tabs."
    elif re.search(r"(?m)(^ *-?|:)[\xa0\u3000]", "\n".join(near[:500] for near in lines[max(number - 1, 0) :][:2])):
        advice = "A no-break or wide space stands here or just above. Use plain spaces."
    elif line.startswith("```"):
        advice = "Remove the Markdown fence."
    elif re.match("<{7}|={7}|>{7}", line) or "\n<<<<<<< " in text:
        advice = "The file holds a merge conflict. Resolve it."
    elif "escape" in problem or "hex" in problem:
        advice = "Put text with backslashes in single quotes."
    elif re.search(r":\s+[\[{@`%*&]|:\s.*:(\s|$)", line):
        advice = "Put the value in quotes."
    else:
        advice = "Check the indentation and the quotes."
    return Unreadable(number, f"This is not valid YAML: {problem}. {advice}")
