"""Strategies for events: any at all, and those that a person at a form could really cause."""

from __future__ import annotations

import typing
from collections.abc import Mapping
from typing import Any, TypeVar

import attrs
from hypothesis import strategies as st

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Step, Wait

T = TypeVar("T", bound=attrs.AttrsInstance)

_HOME = "https://shop.example/new"
_AWKWARD = (
    "007",
    "no",
    "1e3",
    "~",
    " padded ",
    "{{x}}",
    "{{",
    "a: b #c",
    "'\"\\",
    "*",
    "two\nlines",
    "\t",
    "🚲",
    "标题",
    "\x85",
)
_ADDRESSES = (
    _HOME,
    "https://shop.example/order/1041?x=1#/a",
    "https://other.example/{{x}}/*",
    "about:blank",
    "http://[",
    "",
)
_FIELDS = ("City", "Street", "Note", "输入标题")
_BUTTONS = ("Save", "One more", "Delete", "Next")


def texts() -> st.SearchStrategy[str]:
    """Any text, with a liking for what YAML and templates get wrong."""
    return st.one_of(st.sampled_from(_AWKWARD), st.text(max_size=12))


def targets() -> st.SearchStrategy[Target]:
    cells = st.lists(texts(), max_size=2).map(tuple)
    roles = st.sampled_from(("", "button", "textbox", "option", "link"))
    return st.builds(Target, role=roles, name=texts(), text=texts(), near=texts(), record=cells, tag=st.just("div"))


def events() -> st.SearchStrategy[list[ev.Event]]:
    """Well-typed events in any order and with any content, whether or not a browser could report them."""
    kinds = [kind for kind in ev.KINDS.values() if kind is not ev.Insert]
    return st.lists(st.one_of(*map(_any_of, kinds)), max_size=25)


def _any_of(kind: type[T]) -> st.SearchStrategy[T]:
    hints = typing.get_type_hints(kind)
    fields = {field.name: _any_value(field.name, hints[field.name]) for field in attrs.fields(kind)}
    return st.builds(kind, **fields)


def _any_value(name: str, hint: Any) -> st.SearchStrategy[Any]:
    if hint is str and name in ("url", "to", "redirect"):
        return st.sampled_from(_ADDRESSES)
    if name in ("id", "gesture", "opener"):
        return st.integers(0, 30).map(str)
    if name == "method":
        return st.sampled_from(("GET", "POST", "DELETE", "WS"))
    if name == "frame_id":
        return st.sampled_from(("", "", "inner"))
    if name == "amounts":
        return st.lists(st.fixed_dictionaries({"label": texts(), "text": st.just("$4.50")}), max_size=1).map(tuple)
    if name == "pick":
        return st.none() | _any_of(ev.Picking)
    if typing.get_origin(hint) is Mapping:
        return st.dictionaries(st.just("id"), st.just("1041"))
    known: dict[Any, st.SearchStrategy[Any]] = {
        str: texts(),
        int: st.integers(0, 3),
        float: st.floats(0, 30),
        int | None: st.sampled_from((None, 200, 303, 500)),
        Target | None: st.none() | targets(),
        tuple[int, ...]: st.lists(st.integers(0, 3), max_size=2).map(tuple),
        tuple[str, ...]: st.lists(texts(), max_size=2).map(tuple),
        Step: st.just(Wait()),
    }
    return known[hint] if hint in known else st.from_type(hint)


@st.composite
def demonstrations(draw: st.DrawFn) -> list[ev.Event]:
    """A person at one form: clicking into fields, typing over and after their text, ticking, and pressing buttons.

    Each field's `element` is its number from 1. A button may send a write of its own.
    """
    form = _Form()
    for _ in range(draw(st.integers(1, 14))):
        form.now += draw(st.sampled_from((0.05, 0.4, 3.0)))
        kind = draw(st.sampled_from(("focus", "replace", "replace", "append", "tab", "toggle", "press", "commit")))
        index = draw(st.integers(0, 3))
        if kind in ("replace", "append"):
            form.type(index, draw(texts()), appends=kind == "append")
        elif kind == "focus":
            form.add(ev.Clicked, **form.field(index))
        elif kind == "tab":
            form.add(ev.KeyPressed, key="Tab", **form.field(index))
        elif kind == "toggle":
            box = Target(role="checkbox", name=f"Box {index}", tag="input", type="checkbox")
            form.add(ev.Toggle, target=box, element=10 + index, checked=draw(st.booleans()))
        else:
            form.press(index, writes=kind == "commit", count=draw(st.integers(1, 2)))
    return form.events


class _Form:
    def __init__(self) -> None:
        self.now = 1.0
        self.values = ["", "", "Prefilled", ""]
        self.events: list[ev.Event] = [ev.Visit(id="0", to=_HOME), ev.Arrived(id="1", at=0.5, url=_HOME)]

    def add(self, kind: type[ev.Gesture], **fields: Any) -> None:
        self.events.append(kind(id=str(len(self.events)), at=self.now, until=self.now, url=_HOME, **fields))

    def field(self, index: int) -> dict[str, Any]:
        return {
            "target": Target(role="textbox", name=_FIELDS[index], tag="textarea"),
            "element": index + 1,
            "control": "field",
        }

    def type(self, index: int, text: str, *, appends: bool) -> None:
        before = self.values[index]
        after = self.values[index] = before + text if appends else text
        caret = "end" if appends and before else "all"
        self.add(ev.Text, typed=text, before=before, after=after, caret=caret, **self.field(index))

    def press(self, index: int, *, writes: bool, count: int) -> None:
        self.add(
            ev.Clicked,
            target=Target(role="button", name=_BUTTONS[index], tag="button"),
            element=20 + index,
            count=count,
        )
        if writes:
            url, at = f"https://shop.example/{_BUTTONS[index].split()[0].lower()}", self.now + 0.01
            sent = ev.Sent(id=str(len(self.events)), at=at, method="POST", url=url, status=200, answered=at, ended=at)
            self.events.append(sent)
