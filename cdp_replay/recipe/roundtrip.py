"""Write YAML, and change a piece of it, with ruamel.yaml's round-trip mode."""

from __future__ import annotations

import io
import json
import re
import sys
from collections.abc import Callable
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.emitter import RoundTripEmitter
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString, SingleQuotedScalarString

from cdp_replay.lazy_regex import lazy_regex

# The emitter breaks a line after the first entry that passes this column.
_WIDTH = 90
_ALWAYS_FLOW = frozenset({"target", "to", "shape"})
_FLOW_IF_SHORT = frozenset({"requests", "dialogs", "creates", "when", "precheck", "terms", "sends", "signed_in"})
# What no reader of any YAML version takes for a number, a date or a truth.
_PLAINLY_TEXT = lazy_regex(r"(?!(?i:y|n|yes|no|on|off|true|false|null|\.inf|\.nan)$)([^\W\d]|[/(]|\.[a-z])")
_SYNTAX = lazy_regex(r": | #|[: ]$")
_FLOW_SYNTAX = lazy_regex(r"[,\[\]{}?:]")


class _TextResolver(VersionedResolver):
    """Every scalar is text, so that `007` and `1.10` are written back as they were read."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return super().resolve(kind, value, (False, False) if value else implicit)


class _Emitter(RoundTripEmitter):
    """Breaks lines only between a mapping's entries. A value that is not folded can be searched for."""

    def process_scalar(self) -> None:
        self._on_one_line(super().process_scalar)

    def expect_first_flow_sequence_item(self) -> None:
        self._on_one_line(super().expect_first_flow_sequence_item)

    def expect_flow_sequence_item(self) -> None:
        self._on_one_line(super().expect_flow_sequence_item)

    def _on_one_line(self, write: Callable[[], None]) -> None:
        width, self.best_width = self.best_width, sys.maxsize
        write()
        self.best_width = width


def to_yaml(plain: dict[str, Any] | list[Any]) -> str:
    """A block mapping, or a block list with its dashes at the margin."""
    return _dumped(_styled(plain, "steps"), dash=0 if isinstance(plain, list) else 2)


def on_one_line(plain: Any) -> str:
    listed = _dumped(_styled([plain], "", in_flow=True), width=sys.maxsize)
    return listed.strip()[1:-1]


def edited(text: str, before: Any, after: Any, *, indent: int = 2, dash: int = 2) -> str:
    """`text`, which means `before`, changed to mean `after`. What stays keeps its comments, quotes and style."""
    return _dumped(_updated(_yaml().load(text), before, after, ""), indent=indent, dash=dash)


def counterparts(before: list[Any], after: list[Any]) -> list[int | None]:
    """For each new item, the old one that it continues: the one that is equal to it, else the one in its place."""
    unclaimed = {repr(item): index for index, item in enumerate(before)}
    found = [unclaimed.pop(repr(item), None) for item in after]
    left = set(range(len(before))) - set(found) if len(before) == len(after) else set()
    return [place if index is None and place in left else index for place, index in enumerate(found)]


def _updated(loaded: Any, before: Any, after: Any, key: str, in_flow: bool = False) -> Any:
    if before == after:
        return loaded
    if isinstance(loaded, CommentedMap) and isinstance(after, dict) and before and after:
        in_flow, place = bool(loaded.fa.flow_style()), 0
        for name in (before.keys() - after.keys()) & loaded.keys():
            del loaded[name]
        for name, value in after.items():
            if name in loaded:
                # Past the mapping's own assignment, which would force the old text's quotes on the new text.
                dict.__setitem__(loaded, name, _updated(loaded[name], before.get(name), value, name, in_flow))
            elif before.get(name) != value:
                loaded.insert(place, _scalar(name, in_flow), _styled(value, name, in_flow))
            place = list(loaded).index(name) + 1 if name in loaded else place
        return loaded
    if isinstance(loaded, CommentedSeq) and isinstance(after, list) and after and len(loaded) == len(before or ()):
        in_flow, old, comments = bool(loaded.fa.flow_style()), list(loaded), dict(loaded.ca.items)
        list.clear(loaded)
        loaded.ca.items.clear()
        for item, index in zip(after, counterparts(before, after), strict=True):
            was, meant = (None, None) if index is None else (old[index], before[index])
            loaded.append(_updated(was, meant, item, key, in_flow))
            if index in comments:
                loaded.ca.items[len(loaded) - 1] = comments[index]
        return loaded
    return _styled(after, key, in_flow)


def _styled(plain: Any, key: str, in_flow: bool = False) -> Any:
    if not isinstance(plain, dict | list):
        return _scalar(plain, in_flow)
    may_flow = key in _FLOW_IF_SHORT if isinstance(plain, dict) else not any(isinstance(item, dict) for item in plain)
    in_flow = in_flow or key in _ALWAYS_FLOW or (may_flow and len(json.dumps(plain, ensure_ascii=False)) <= _WIDTH)
    styled: Any
    if isinstance(plain, dict):
        styled = CommentedMap((_scalar(name, True), _styled(item, name, in_flow)) for name, item in plain.items())
    else:
        styled = CommentedSeq([_styled(item, key, in_flow) for item in plain])
    (styled.fa.set_flow_style if in_flow else styled.fa.set_block_style)()
    return styled


def _scalar(value: Any, in_flow: bool) -> Any:
    if not isinstance(value, str):
        return str(value).lower()
    if not value.isprintable():
        lines = value.removesuffix("\n").split("\n")
        is_tidy = all(line.isprintable() and not line.endswith(" ") for line in lines)
        if is_tidy and len(lines) > 1 and lines[0][:1].strip() and lines[-1] and not in_flow:
            return LiteralScalarString(value)
        # A page can produce half of a surrogate pair, which no file can hold.
        return DoubleQuotedScalarString(re.sub("[\ud800-\udfff]", "\ufffd", value))
    if _PLAINLY_TEXT.match(value) and not _SYNTAX.search(value) and not (in_flow and _FLOW_SYNTAX.search(value)):
        return value
    return SingleQuotedScalarString(value) if '"' in value or "\\" in value else DoubleQuotedScalarString(value)


def _yaml() -> YAML:
    yaml = YAML()
    yaml.Resolver, yaml.Emitter, yaml.preserve_quotes = _TextResolver, _Emitter, True
    return yaml


def _dumped(data: Any, *, indent: int = 2, dash: int = 2, width: int = _WIDTH) -> str:
    yaml, stream = _yaml(), io.StringIO()
    yaml.indent(mapping=indent, sequence=dash + 2, offset=dash)
    yaml.width, yaml.brace_single_entry_mapping_in_flow_sequence = width, True
    yaml.dump(data, stream)
    return stream.getvalue()
