"""A Chrome DevTools Recorder flow as a recipe."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, cast

from attrs import evolve

from cdp_replay.compiler.imports import selectors
from cdp_replay.compiler.imports.draft import Draft, Fields, Imported, NotCarried, label_of, step_of
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.parts import Modifier, Verify
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Press
from cdp_replay.recipe.templates import literal

STOP_EXPRESSION = "false /* A step was not exported. See the custom step before this one. */"
"""What our export puts after a step that it could not write, since the stock runner skips a custom step."""

_MODIFIER = lazy_regex(r"(Alt|Control|Meta|Shift)(Left|Right)?")
_BUTTONS = {"primary": "left", "auxiliary": "middle", "secondary": "right"}
_MEASUREMENTS = ("startTimespan", "endTimespan", "snapshot", "startNavigation", "endNavigation")
_DEFAULT_TIMEOUT_MS = 10_000
_LONG_PRESS_MS = 500
_SUBSET_JS = (
    "function has(a, b) { return b && typeof b === 'object' ? "
    "a != null && Object.keys(b).every(k => has(a[k], b[k])) : a === b }"
)


def import_flow(flow: Mapping[str, Any], name: str) -> Imported:
    draft = Draft(label_of(flow, "title") or name, "chrome-recorder", len(flow["steps"]))
    reader = _FlowReader(draft, flow)
    for index, step in enumerate(flow["steps"]):
        with draft.reading(f"step {index + 1} ({label_of(step, 'type') or 'no type'})"):
            reader.read(Fields(step), flow["steps"][index + 1 : index + 2])
    return draft.finish()


class _FlowReader:
    def __init__(self, draft: Draft, flow: Mapping[str, Any]) -> None:
        self._draft = draft
        self._flow = Fields(flow)
        self._held: dict[Modifier, None] = {}
        self._tabs = {"main": 1}
        self._tab_count = 1
        self._may_have_opened_a_tab = False
        self._is_rewritten = False

    def read(self, source: Fields, following: list[Any]) -> None:
        kind = source.text("type")
        handlers = {
            "setViewport": self._viewport, "navigate": self._navigate, "click": self._click, "doubleClick": self._click,
            "hover": self._hover, "change": self._change, "keyDown": self._key_down, "keyUp": self._key_up,
            "scroll": self._scroll, "close": self._close, "waitForElement": self._wait_for_element,
            "waitForExpression": self._wait_for_expression, "emulateNetworkConditions": self._network,
        }  # fmt: skip
        self._is_rewritten = any(_changes_again(source, step) for step in following)
        if kind in _MEASUREMENTS:
            self._draft.note("a performance measurement does nothing to the page, and is left out")
        elif kind == "customStep":
            raise NotCarried(f"the custom step {shorten(source.text('name'), 200)!r} needs code of its own")
        elif kind not in handlers:
            raise NotCarried("this type of step is not known")
        else:
            handlers[kind](source)

    def _add(self, source: Fields, **fields: Any) -> None:
        self._draft.add(step_of(**fields, **self._context(source)))
        self._may_have_opened_a_tab |= fields["action"] in ("click", "press")

    def _context(self, source: Fields) -> dict[str, Any]:
        frames = source.list("frame")
        if not all(isinstance(index, int) and index >= 0 for index in frames):
            raise NotCarried("its `frame` is not a list of numbers")
        timeout = round(source.number("timeout") or self._flow.number("timeout"))
        events = [Fields(event) for event in source.list("assertedEvents")]
        tab = self._tab_of(source.text("target") or "main")
        self._draft.visited += [source.text("target"), *(event.text("url") for event in events)]
        self._tabs |= {event.text("url"): tab for event in events if tab != 1}
        return {
            "frame": selectors.chrome_frames(frames),
            "timeout_ms": timeout if timeout > _DEFAULT_TIMEOUT_MS else None,
            # The runner waits for a navigation and compares nothing, so the recorded address is no promise.
            "verify": Verify(loads=True) if events and source.text("type") != "navigate" else None,
            # A flow stays on its page when a click opens another, where a recipe would follow.
            "tab": tab if tab != 1 or self._may_have_opened_a_tab else None,
        }

    def _tab_of(self, target: str) -> int:
        if target not in self._tabs:
            self._tab_count += 1
            self._tabs[target] = self._tab_count
            self._draft.note(f"{shorten(target)} is taken to be tab {self._tab_count}; if it is a frame, set `frame`")
        return self._tabs[target]

    def _viewport(self, source: Fields) -> None:
        width, height = round(source.number("width")), round(source.number("height"))
        if not (0 < width < 100_000 and 0 < height < 100_000):
            raise NotCarried("its size is not a width and a height")
        if self._draft.viewport not in ("", f"{width}x{height}"):
            raise NotCarried("a recipe cannot resize the window part of the way through")
        self._draft.viewport = f"{width}x{height}"
        if source.flag("isMobile") or source.flag("hasTouch"):
            self._draft.note("the size is kept, but not the emulation of a touch device")

    def _navigate(self, source: Fields) -> None:
        self._draft.navigate(literal(source.text("url")), **self._context(source))

    def _click(self, source: Fields) -> None:
        button, found = source.text("button") or "primary", selectors.from_chrome(source.list("selectors"))
        if button in ("back", "forward"):
            return self._add(source, action=button)
        if button not in _BUTTONS:
            raise NotCarried(f"the button {shorten(button)!r} is not known")
        if any(re.search(r"(^|[ >/])canvas[^ >/]*$", selector[-200:]) for selector in found):
            raise NotCarried("a point on a canvas is given in pixels; set `click_x` and `click_y` as fractions")
        if source.number("duration") > _LONG_PRESS_MS:
            self._draft.note(f"the button was held for {source.number('duration'):.0f} ms; this is a plain click")
        if source.text("deviceType") not in ("", "mouse"):
            self._draft.note("the mouse takes the place of the pen or the finger")
        clicks = 2 if source.text("type") == "doubleClick" else 1
        how = {"button": _BUTTONS[button], "clicks": clicks, "modifiers": tuple(self._held)}
        return self._add(source, action="click", **how, **selectors.aimed_at(found))

    def _hover(self, source: Fields) -> None:
        self._add(source, action="hover", **selectors.aimed_at(selectors.from_chrome(source.list("selectors"))))

    def _change(self, source: Fields) -> None:
        found, value = selectors.from_chrome(source.list("selectors")), source.text("value")
        if self._is_rewritten:
            return self._draft.note("the next step types the rest of this value, so the two are one")
        self._context(source)  # Refuse a malformed step before it declares a parameter.
        if value.startswith("C:\\fakepath\\"):
            name = self._draft.new_param(selectors.field_name(found) or "file", None, type="file")
            self._draft.note(f"the recording does not hold the file's path, so give the parameter {name!r}")
            return self._add(source, action="upload", value="{{" + name + "}}", **selectors.aimed_at(found))
        typed = self._draft.typed(value, selectors.field_name(found), "\n".join(found))
        # Only the page can say whether this is a select, whose `change` holds the option's value and not its text.
        return self._add(source, action="type", option_by="value", **typed, **selectors.aimed_at(found))

    def _key_down(self, source: Fields) -> None:
        key = source.text("key")
        if modifier := _MODIFIER.fullmatch(key):
            self._held[cast(Modifier, modifier[1])] = None
            return
        if code := re.fullmatch(r"Key([A-Z])|Digit([0-9])", key):
            key = code[2] or (code[1] if "Shift" in self._held else code[1].lower())
        self._add(source, action="press", value=literal("+".join([*self._held, "Space" if key == " " else key])))

    def _key_up(self, source: Fields) -> None:
        if modifier := _MODIFIER.fullmatch(source.text("key")):
            self._held.pop(cast(Modifier, modifier[1]), None)
        if source.list("assertedEvents") and self._draft.steps and isinstance(self._draft.steps[-1], Press):
            self._draft.steps[-1] = evolve(self._draft.steps[-1], verify=Verify(loads=True))

    def _scroll(self, source: Fields) -> None:
        if source.number("x"):
            self._draft.note("only the scrolling up and down is kept; a step scrolls to its own target")
        aim = selectors.aimed_at(selectors.from_chrome(source.list("selectors"))) if source.get("selectors") else {}
        self._add(source, action="scroll", value=str(round(source.number("y"))), **aim)

    def _close(self, source: Fields) -> None:
        self._add(source, action="close_tab")

    def _network(self, source: Fields) -> None:
        if not source.number("download") and not source.number("upload"):
            raise NotCarried("a recipe cannot take the browser offline")
        self._draft.note("the network is not slowed down")

    def _wait_for_expression(self, source: Fields) -> None:
        if not (expression := source.text("expression")):
            raise NotCarried("it has no expression")
        if expression != STOP_EXPRESSION:
            self._add(source, action="wait", js=literal(expression))

    def _wait_for_element(self, source: Fields) -> None:
        found = selectors.from_chrome(source.list("selectors"))
        operator, count = source.text("operator") or ">=", round(source.number("count", 1))
        if operator not in (">=", "==", "<="):
            raise NotCarried(f"the operator {shorten(operator)!r} is not known")
        tests = [f"found.length {operator} {count}"]
        if attributes := source.get("attributes"):
            pairs = f"Object.entries({selectors.js_value(attributes)})"
            tests.append(f"found.every(e => {pairs}.every(([k, v]) => e.getAttribute(k) === v))")
        if properties := source.get("properties"):
            tests.append(f"found.every(e => ({_SUBSET_JS})(e, {selectors.js_value(properties)}))")
        negated = source.get("visible") is False
        if tests == ["found.length >= 1"] and not negated:
            return self._add(source, action="wait", **selectors.aimed_at(found))
        js = f"{'!' if negated else ''}(found => {' && '.join(tests)})({selectors.elements_js(found)})"
        intent = f"Wait {'while' if negated else 'until'} {shorten(found[0])} matches {operator} {count}"
        return self._add(source, action="wait", intent=intent, js=literal(js))


def _changes_again(source: Fields, following: object) -> bool:
    """Whether the next step only makes the same field's value longer."""
    if not isinstance(following, dict) or source.get("assertedEvents"):
        return False
    is_same_field = all(source.get(key) == following.get(key) for key in ("type", "selectors", "frame", "target"))
    return is_same_field and str(following.get("value")).startswith(source.text("value"))
