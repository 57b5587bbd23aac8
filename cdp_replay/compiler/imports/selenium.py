"""A Selenium IDE project as recipes, one for each test."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urljoin

from cdp_replay import limits
from cdp_replay.compiler.imports import selectors, selenium_dialogs
from cdp_replay.compiler.imports.draft import Draft, Fields, Imported, NotCarried, label_of, step_of
from cdp_replay.compiler.imports.selenium_checks import CHECK, READS, check_js
from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.model import Output, Param
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.rules import is_name
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.templates import literal, placeholder

_VARIABLE = lazy_regex(r"\$\{([^{}]{1,100})\}")
_KEY = lazy_regex(r"\$\{KEY_(\w{1,20})\}")
_KEY_NAMES = {
    "ENTER": "Enter", "RETURN": "Enter", "TAB": "Tab", "ESC": "Escape", "ESCAPE": "Escape", "SPACE": "Space",
    "BACKSPACE": "Backspace", "BKSP": "Backspace", "DELETE": "Delete", "DEL": "Delete", "HOME": "Home", "END": "End",
    "UP": "ArrowUp", "DOWN": "ArrowDown", "LEFT": "ArrowLeft", "RIGHT": "ArrowRight",
    "PAGE_UP": "PageUp", "PGUP": "PageUp", "PAGE_DOWN": "PageDown", "PGDN": "PageDown",
    **{f"F{number}": f"F{number}" for number in range(1, 13)},
}  # fmt: skip
_POINTER: dict[str, dict[str, Any]] = {
    "click": {"action": "click"},
    "clickAt": {"action": "click"},
    "doubleClick": {"action": "click", "clicks": 2},
    "doubleClickAt": {"action": "click", "clicks": 2},
    "mouseOver": {"action": "hover"},
    "check": {"action": "check"},
    "uncheck": {"action": "check", "checked": False},
}
_OPENS_BLOCK = ("if", "while", "times", "forEach", "do")
_CLOSES_BLOCK = ("end", "repeatIf")
_WITHOUT_EFFECT = ("echo", "debugger", "setSpeed", "mouseOut")


def import_project(project: Mapping[str, Any], name: str) -> list[Imported]:
    tests = project["tests"]
    if not tests or not all(isinstance(test, dict) and isinstance(test.get("commands"), list) for test in tests):
        raise UsageError(f"{name} holds no tests, or one without a list of commands. Save it again in Selenium IDE.")
    if len(tests) > limits.IMPORT_TESTS or sum(len(test["commands"]) for test in tests) > limits.IMPORT_STEPS:
        raise UsageError(
            f"{name} is past the limit of {limits.IMPORT_TESTS} tests or {limits.IMPORT_STEPS:,} commands."
        )
    base = project.get("url") if isinstance(project.get("url"), str) else ""
    return [_TestReader(test, label_of(test, "name") or name, base).read() for test in tests]


class _TestReader:
    def __init__(self, test: Mapping[str, Any], name: str, base: Any) -> None:
        self._commands: Sequence[Any] = test["commands"]
        self._draft = Draft(name, "selenium-ide", len(self._commands))
        self._dialogs = selenium_dialogs.DialogReader(self._draft)
        self._base: str = base
        self._frames: list[str] = []
        self._handles: dict[str, int] = {}
        self._tab = self._tab_count = 1
        self._pressed: Fields | None = None
        self._next = 0

    def read(self) -> Imported:
        while self._next < len(self._commands):
            command = self._commands[self._next]
            self._next += 1
            name = label_of(command, "command")
            target = "" if name == "store" else label_of(command, "target")  # What is stored may be a password.
            with self._draft.reading(f"command {self._next} ({shorten(f'{name} {target}')})"):
                if name.startswith("//") or Fields(command).flag("skip"):
                    self._draft.note("it is disabled, so it is left out")
                elif name:
                    self._handler(name)(name, Fields(command))
        return self._draft.finish()

    def _handler(self, name: str) -> Callable[[str, Fields], None]:
        by_name = {
            "open": self._open, "setWindowSize": self._resize, "type": self._type, "editContent": self._type,
            "sendKeys": self._send_keys, "select": self._select, "pause": self._pause, "close": self._close,
            "dragAndDropToObject": self._drag, "selectFrame": self._select_frame, "selectWindow": self._select_window,
            "storeWindowHandle": self._store_handle, "store": self._store_constant, "runScript": self._script,
            "assertTitle": self._check_title, "verifyTitle": self._check_title, "executeScript": self._script,
            **dict.fromkeys(("storeText", "storeValue", "storeTitle", "storeAttribute"), self._store),
            **dict.fromkeys(("mouseDown", "mouseDownAt", "mouseMoveAt", "mouseUp", "mouseUpAt"), self._mouse),
            **dict.fromkeys(_POINTER, self._point),
            **dict.fromkeys(_OPENS_BLOCK, self._skip_block),
        }  # fmt: skip
        if selenium_dialogs.BEFORE.fullmatch(name):
            return self._before_dialog
        if selenium_dialogs.AFTER.fullmatch(name):
            return self._after_dialog
        return self._check if CHECK.fullmatch(name) else by_name.get(name, self._other)

    def _add(self, source: Fields, **fields: Any) -> None:
        fields.setdefault("intent", shorten(source.text("comment"), 200))
        tab = self._tab if self._tab_count > 1 else None
        dialogs = self._dialogs.raised_by(fields["action"])
        self._draft.add(step_of(**fields, dialogs=dialogs, tab=tab, frame=" >>> ".join(self._frames)))
        if source.flag("opensWindow"):
            self._tab_count += 1
            self._handles[source.text("windowHandleName")] = self._tab_count

    def _template(self, text: str) -> str:
        """`${name}` as `{{name}}`. A variable that no command stored comes from elsewhere, so it is a parameter."""
        parts = _VARIABLE.split(text)
        for name in parts[1::2]:
            if not is_name(name) or re.search(r"[.\[]|^KEY_", name):
                raise NotCarried(f"${{{name}}} is not a plain variable")
            if name not in self._draft.outputs and name not in self._draft.params:
                self._draft.params[name] = Param(name=name)
        return "".join(placeholder(part) if index % 2 else literal(part) for index, part in enumerate(parts))

    def _selectors(self, locator: str, alternatives: Sequence[Any] = ()) -> list[str]:
        found = [selectors.from_selenium(locator)]
        # The alternatives find the recorded element, which is not the one that a variable or a later edit chose.
        recorded = [other[0] for other in alternatives[:20] if isinstance(other, list) and other]
        for other in recorded if locator in recorded and "${" not in locator else ():
            with contextlib.suppress(NotCarried):
                found.append(selectors.from_selenium(Fields({"locator": other}).text("locator")))
        return list(dict.fromkeys(found))

    def _aim(self, source: Fields) -> dict[str, Any]:
        found = self._selectors(source.text("target"), source.list("targets"))
        return {**selectors.aimed_at(found), "selector": self._template(found[0])}

    def _elements(self, locator: str) -> str:
        if "${" in locator:
            raise NotCarried("a check's locator cannot hold a variable")
        return literal(selectors.elements_js(self._selectors(locator)))

    def _open(self, _: str, source: Fields) -> None:
        target, self._frames = source.text("target"), []
        try:
            url = target if target.startswith("${") else urljoin(self._base, target)
        except ValueError:
            url = target
        self._draft.navigate(self._template(url), tab=self._tab if self._tab_count > 1 else None)

    def _resize(self, _: str, source: Fields) -> None:
        if not re.fullmatch(r"[1-9][0-9]{0,4}x[1-9][0-9]{0,4}", size := source.text("target")):
            raise NotCarried("its size is not a width and a height")
        if self._draft.viewport not in ("", size):
            raise NotCarried("a recipe cannot resize the window part of the way through")
        self._draft.viewport = size

    def _point(self, name: str, source: Fields) -> None:
        if name.endswith("At"):
            self._draft.note("the element is pressed at its centre, not at the recorded point")
        self._add(source, **_POINTER[name], **self._aim(source))

    def _type(self, name: str, source: Fields) -> None:
        value, aim = source.text("value"), self._aim(source)
        if name == "editContent" and "<" in value:
            raise NotCarried("it sets HTML, where a recipe types text")
        if re.match(r"[A-Z]:\\fakepath\\", value):
            param = self._draft.new_param(selectors.field_name([aim["selector"]]) or "file", None, type="file")
            self._draft.note(f"the recording does not hold the file's path, so give the parameter {param!r}")
            self._add(source, action="upload", value=placeholder(param), **aim)
        else:
            self._add(source, action="type", **self._typed(value, source), **aim)

    def _typed(self, text: str, source: Fields) -> dict[str, Any]:
        found = self._selectors(source.text("target"), source.list("targets"))
        if not _VARIABLE.search(text):
            return self._draft.typed(text, selectors.field_name(found), "\n".join(found))
        template = self._template(text)
        self._draft.typed_into(_VARIABLE.findall(text), "\n".join(found))
        return {"value": template, "entry": "keys"}

    def _send_keys(self, _: str, source: Fields) -> None:
        parts, aim = _KEY.split(source.text("value")), self._aim(source)
        if unknown := [key for key in parts[1::2] if key not in _KEY_NAMES]:
            raise NotCarried(f"the key KEY_{unknown[0]} has no counterpart; write a `press` step")
        for index, part in enumerate(parts):
            if index % 2:
                self._add(source, action="press", value=_KEY_NAMES[part], **aim)
            elif part:
                self._add(source, action="type", caret="keep" if index else "end", **self._typed(part, source), **aim)
            aim = {} if part else aim  # Keys go on to wherever the last one left the focus.

    def _select(self, _: str, source: Fields) -> None:
        by = "value" if source.text("value").startswith("value=") else "text"
        option = re.sub(r"^(label|value)=", "", source.text("value"))
        if re.match(r"(index|id)=|regexp:", option):
            raise NotCarried(f"an option is chosen by its text or value, not by {shorten(option)!r}")
        self._add(source, action="select", value=self._template(option), option_by=by, **self._aim(source))

    def _drag(self, _: str, source: Fields) -> None:
        to = Target(selectors=tuple(self._selectors(source.text("value"))))
        self._add(source, action="drag", to=to, **self._aim(source))

    def _mouse(self, name: str, source: Fields) -> None:
        """The IDE records a slow click as a press, a move and a release, and then the click as well."""
        following = self._commands[self._next : self._next + 1]
        if name.startswith("mouseDown"):
            if not any(label_of(command, "command").startswith("mouse") for command in following):
                raise NotCarried("the button is pressed and not released")
            self._pressed = source
        elif name.startswith("mouseUp") and any(label_of(command, "command") == "click" for command in following):
            self._draft.note("the press and the release are part of the click that follows")
            self._pressed = None
        elif name.startswith("mouseUp"):
            pressed, self._pressed = self._pressed, None
            if pressed is None or any(pressed.text(key) != source.text(key) for key in ("target", "value")):
                raise NotCarried("it ends a drag that is given in pixels; write a `drag` step")
            self._add(source, action="click", **self._aim(source))
        elif self._pressed is None:
            self._add(source, action="hover", **self._aim(source))

    def _pause(self, _: str, source: Fields) -> None:
        self._add(source, action="wait", timeout_ms=round(source.number("target") or source.number("value")))

    def _close(self, _: str, source: Fields) -> None:
        self._frames = []
        if self._tab_count == 1 and self._next == len(self._commands):
            self._draft.note("the run closes its own tab when it ends")
        else:
            self._add(source, action="close_tab")

    def _select_frame(self, _: str, source: Fields) -> None:
        target = source.text("target")
        if target.startswith("relative="):
            self._frames = [] if target == "relative=top" else self._frames[:-1]
        elif len(self._frames) >= limits.RECIPE_DEPTH:
            raise NotCarried("the frames are nested too deeply")
        elif index := re.fullmatch(r"index=([0-9]{1,4})", target):
            self._frames.append(selectors.selenium_frame(int(index[1])))
        else:
            self._frames.append(self._template(selectors.from_selenium(target)))

    def _select_window(self, _: str, source: Fields) -> None:
        handle = source.text("target").removeprefix("handle=${").removesuffix("}")
        if handle not in self._handles:
            raise NotCarried("no earlier command opened or stored this window; set `tab` on the steps that follow")
        self._tab, self._frames = self._handles[handle], []

    def _store_handle(self, _: str, source: Fields) -> None:
        self._handles[source.text("target")] = self._tab

    def _new_variable(self, name: str) -> str:
        if not is_name(name) or name in self._draft.params:
            raise NotCarried(f"the variable {shorten(name)!r} is set twice, or cannot be a name")
        return name

    def _store_constant(self, _: str, source: Fields) -> None:
        name, value = self._new_variable(source.text("value")), source.text("target")
        if _VARIABLE.search(value) or name in self._draft.outputs:
            raise NotCarried("a recipe does not compute variables")
        self._draft.params[name] = Param(name=name, default=value)
        self._draft.typed_into([name], name)

    def _store(self, command: str, source: Fields) -> None:
        name, locator = self._new_variable(source.text("value") or source.text("target")), source.text("target")
        if command == "storeAttribute":
            locator, _, attribute = locator.rpartition("@")
            how = {"selector": self._template(selectors.from_selenium(locator)), "attribute": attribute}
        elif command == "storeValue":
            how = {"js": f"(e => {READS['Value']})({self._elements(locator)}[0])"}
        else:
            how = {"js": "document.title"} if command == "storeTitle" else self._aim(source)
        self._draft.outputs[name] = Output(name=name)
        self._add(source, action="extract", bind=name, **how)

    def _check(self, name: str, source: Fields) -> None:
        found = CHECK.fullmatch(name)
        assert found
        verb, negated, subject = found.groups()
        is_timed = verb == "waitFor" and subject not in READS and source.text("value").isdigit()
        timeout = round(source.number("value")) if is_timed else None
        if not negated and subject == "Visible":
            return self._add(source, action="wait", timeout_ms=timeout, **self._aim(source))
        expected = self._expected(source.text("value")) if subject in READS else ""
        js = check_js(subject, bool(negated), self._elements(source.text("target")), expected)
        return self._add_check(name, source, js, timeout)

    def _check_title(self, name: str, source: Fields) -> None:
        self._add_check(name, source, f"document.title === {self._expected(source.text('target'))}", None)

    def _expected(self, text: str) -> str:
        return self._template(selectors.js_value(text))

    def _add_check(self, name: str, source: Fields, js: str, timeout: int | None) -> None:
        if name.startswith("verify"):
            self._draft.note("if this check fails the run stops, where Selenium would go on")
        intent = shorten(source.text("comment"), 200) or shorten(f"{name} {source.text('target')}", 200)
        self._add(source, action="wait", intent=intent, js=js, timeout_ms=timeout)

    def _before_dialog(self, name: str, source: Fields) -> None:
        later = (self._commands[index] for index in range(self._next, len(self._commands)))
        names = (
            label_of(each, "command") for each in later if isinstance(each, dict) and not Fields(each).flag("skip")
        )
        self._dialogs.before(name, self._template(source.text("target")), names)

    def _after_dialog(self, name: str, source: Fields) -> None:
        self._dialogs.after(name, self._template(source.text("target")))

    def _script(self, _: str, source: Fields) -> None:
        scroll = re.fullmatch(r"window\.scrollTo\(0, ?([0-9]{1,7})(\.[0-9]+)?\);?", source.text("target"))
        if not scroll:
            raise NotCarried("a script could do anything, unguarded; write steps for it, or an `extract` with `js`")
        self._add(source, action="scroll", value=scroll[1])

    def _skip_block(self, _: str, __: Fields) -> None:
        # What is inside ran only on a condition, or many times. As plain steps it would run once, always.
        first, depth = self._next, 1
        while depth and self._next < len(self._commands):
            name = label_of(self._commands[self._next], "command")
            depth += (name in _OPENS_BLOCK) - (name in _CLOSES_BLOCK)
            self._next += 1
        raise NotCarried(f"commands {first} to {self._next} are a program; rewrite them with `when` or `for_each`")

    def _other(self, name: str, _: Fields) -> None:
        if name in _WITHOUT_EFFECT:
            self._draft.note("a replay has no need of it, so it is left out")
        elif name == "run":
            raise NotCarried("it runs another test; write a `call` step for that test's recipe")
        else:
            raise NotCarried("this command has no counterpart")
