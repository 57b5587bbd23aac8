"""The run-time side of `cdp.domains`: each command, event and type is built from a table when it is first used.

Type checkers read the stub beside each table. Building the whole of a large domain would slow every start.
"""

from __future__ import annotations

import inspect
import keyword
import re
from collections.abc import Callable, Mapping, Sequence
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
            module[name] = _command(home, name, f"{domain}.{method}", parameters)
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


def _command(home: str, name: str, method: str, parameters: Sequence[str]) -> Callable[..., Command[Any]]:
    on_wire = {snake_case(each.rstrip("?")): each.rstrip("?") for each in parameters}
    required = {snake_case(each) for each in parameters if not each.endswith("?")}
    keyword_only, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
    signature = inspect.Signature(
        [inspect.Parameter(each, keyword_only, default=empty if each in required else None) for each in on_wire]
    )

    def command(**given: object) -> Command[Any]:
        if unknown := given.keys() - on_wire.keys():
            raise TypeError(f"{name}() has no argument {min(unknown)!r}. It takes: {', '.join(on_wire) or 'none'}.")
        if missing := required - given.keys():
            raise TypeError(f"{name}() needs the argument {min(missing)!r}.")
        return Command(method, {on_wire[each]: value for each, value in given.items()})

    command.__module__, command.__name__, command.__qualname__ = home, name, name
    command.__doc__ = f"The command {method}, for `CDPSession.send`."
    vars(command)["__signature__"] = signature
    return command


def _record(home: str, name: str, keys: Sequence[str]) -> object:
    fields = {key.rstrip("?"): NotRequired[Any] if key.endswith("?") else Any for key in keys}
    record = TypedDict(name, fields)  # type: ignore[misc]
    record.__module__ = home
    return record
