"""The run-time side of `cdp.domains`: each command, event and type is built from a table when it is first used.

Type checkers read the stub beside each table. Building the whole of a large domain would slow every start.
"""

from __future__ import annotations

import inspect
import keyword
import re
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

_WORD_BREAK = r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"


def snake_case(name: str) -> str:
    words = re.sub(_WORD_BREAK, "_", name).lower()
    return f"{words}_" if keyword.iskeyword(words) else words


def module_name(domain: str) -> str:
    return "input_" if domain == "Input" else snake_case(domain)


def bind(
    module: dict[str, Any],
    domain: str,
    commands: Mapping[str, str],
    events: Mapping[str, str],
    types: Mapping[str, str | type],
) -> None:
    """Give `module` its members, by their Python names.

    A command is its name on the wire and then its parameters, an event is its name on the wire, and a type is a
    built-in one or a list of keys. A parameter or key that ends with `?` is optional.
    """
    home = module["__name__"]

    def member(name: str) -> object:
        if name in commands:
            method, *parameters = commands[name].split()
            module[name] = _CommandFunction(name, f"{domain}.{method}", parameters)
        elif name in events:
            module[name] = ProtocolEvent(f"{domain}.{events[name]}")
        elif name in types:
            shape = types[name]
            module[name] = _record(home, name, shape.split()) if isinstance(shape, str) else shape
        else:
            raise AttributeError(f"module {home!r} has no attribute {name!r}")
        return module[name]

    names = [*commands, *events, *types]
    module.update(__all__=names, __getattr__=member, __dir__=lambda: names)


class _CommandFunction:
    """What a stub declares as a function. A replay uses some forty, so its signature is made only when asked for."""

    def __init__(self, name: str, method: str, parameters: Sequence[str]) -> None:
        self.__name__, self._method, self._parameters = name, method, parameters
        self._on_wire = {(wire := each.rstrip("?")).lower(): wire for each in parameters}
        self._required = {each for each in parameters if not each.endswith("?")}

    def __call__(self, **given: object) -> Command[Any]:
        params = {}
        for name, value in given.items():
            if (wire := self._on_wire.get(name.replace("_", ""))) is None:
                taken = ", ".join(self.__signature__.parameters) or "none"
                raise TypeError(f"{self.__name__}() has no argument {name!r}. It takes: {taken}.")
            params[wire] = value
        if missing := self._required - params.keys():
            raise TypeError(f"{self.__name__}() needs the argument {snake_case(min(missing))!r}.")
        return Command(self._method, params)

    def __repr__(self) -> str:
        return f"<function {self.__name__}{self.__signature__} for {self._method}>"

    @property
    def __signature__(self) -> inspect.Signature:
        keyword_only, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
        defaults = {snake_case(each.rstrip("?")): None if each.endswith("?") else empty for each in self._parameters}
        return inspect.Signature([inspect.Parameter(name, keyword_only, default=d) for name, d in defaults.items()])


def _record(home: str, name: str, keys: Sequence[str]) -> object:
    fields = {key.rstrip("?"): NotRequired[Any] if key.endswith("?") else Any for key in keys}
    record = TypedDict(name, fields)  # type: ignore[misc]
    record.__module__ = home
    return record
