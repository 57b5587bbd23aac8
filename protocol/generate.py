"""From the protocol's schema to two files for each domain: a stub with the types, and a table for run time."""

from __future__ import annotations

import keyword
import textwrap
from collections import Counter
from typing import Any

from cdp_replay.cdp.bindings import module_name, snake_case

Node = dict[str, Any]

HEADER = "Written by `python -m protocol`; do not edit."
_PRIMITIVES = {
    "string": "str",
    "binary": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "any": "Any",
    "object": "dict[str, Any]",
}
_AT_RUN_TIME = {**_PRIMITIVES, "any": "object", "object": "dict", "array": "list"}
_TABLE_WIDTH = 70


class BadSchema(Exception):
    """The schema cannot be put into Python as it stands."""


def generate(schema: Node, browser: str) -> dict[str, str]:
    """File name to source. `browser` names the version that the schema came from."""
    defined = {f"{domain['domain']}.{each['id']}" for domain in schema["domains"] for each in domain.get("types", [])}
    files = {"__init__.py": f'"""The protocol of {browser}, one module for each domain. {HEADER}"""\n'}
    for node in schema["domains"]:
        domain = _Domain(node, defined)
        files[f"{module_name(domain.name)}.py"] = domain.table()
        files[f"{module_name(domain.name)}.pyi"] = domain.stub()
    return files


class _Domain:
    def __init__(self, node: Node, defined: set[str]) -> None:
        self.name: str = node["domain"]
        self._defined = defined
        self._imports: set[str] = set()
        self._commands: dict[str, Node] = {snake_case(each["name"]): each for each in node.get("commands", [])}
        self._events: dict[str, Node] = {snake_case(each["name"]).upper(): each for each in node.get("events", [])}
        self._types: dict[str, Node] = {each["id"]: each for each in node.get("types", [])}
        self._results = {name: self._record(each, "returns", "Result") for name, each in self._commands.items()}
        self._payloads = {name: self._record(each, "parameters", "Event") for name, each in self._events.items()}
        if twice := [name for name, n in Counter([*self._commands, *self._events, *self._types]).items() if n > 1]:
            raise BadSchema(f"Two members of {self.name} would both be called {twice[0]}.")

    def _record(self, member: Node, part: str, suffix: str) -> str:
        """Name the fields of a command's answer or of an event as a type."""
        if not member.get(part):
            return "dict[str, Any]"
        name: str = member["name"][0].upper() + member["name"][1:] + suffix
        while name in self._types:  # The schema's own type keeps the name.
            name += "_"
        self._types[name] = {"properties": member[part]}
        return name

    def table(self) -> str:
        commands = {
            name: _text([each["name"], *_keys(each.get("parameters", []))]) for name, each in self._commands.items()
        }
        events = {name: repr(each["name"]) for name, each in self._events.items()}
        types = {
            name: _text(_keys(each["properties"])) if each.get("properties") else _AT_RUN_TIME[each["type"]]
            for name, each in self._types.items()
        }
        tables = (
            f"{kind}={{{''.join(f'{name!r}: {value},' for name, value in table.items())}}},"
            for kind, table in (("commands", commands), ("events", events), ("types", types))
        )
        return (
            f'"""The {self.name} domain. {HEADER}"""\n\n'
            "from cdp_replay.cdp.bindings import bind as _bind\n\n"
            f"_bind(globals(), {self.name!r}, {''.join(tables)})\n"
        )

    def stub(self) -> str:
        body = [line for name, each in self._types.items() for line in self._definition(name, each)]
        body += [f"{name}: ProtocolEvent[{payload}]" for name, payload in self._payloads.items()]
        for name, command in self._commands.items():
            arguments = [
                f"{snake_case(each['name'])}: {self._type(each)}{' | None = None' if each.get('optional') else ''}"
                for each in command.get("parameters", [])
            ]
            signature = ", ".join(["*", *arguments]) if arguments else ""
            body.append(f"def {name}({signature}) -> Command[{self._results[name]}]: ...")
        head = [
            f'"""The {self.name} domain. {HEADER}"""',
            "from typing import Any, Literal, NotRequired, TypeAlias, TypedDict",
            *(f"from cdp_replay.cdp.domains import {name} as _{name}" for name in sorted(self._imports)),
            "from cdp_replay.cdp.messages import Command, ProtocolEvent",
        ]
        return "\n".join([*head, *body]) + "\n"

    def _definition(self, name: str, node: Node) -> list[str]:
        if not node.get("properties"):
            return [f"{name}: TypeAlias = {self._type(node)}"]
        fields = {
            each["name"]: f"NotRequired[{self._type(each)}]" if each.get("optional") else self._type(each)
            for each in node["properties"]
        }
        if any(keyword.iskeyword(key) or not key.isidentifier() for key in fields):
            return [f'{name} = TypedDict("{name}", {{{", ".join(f"{k!r}: {v}" for k, v in fields.items())}}})']
        return [f"class {name}(TypedDict):", *(f"    {key}: {value}" for key, value in fields.items())]

    def _type(self, node: Node) -> str:
        if "enum" in node:
            # An editor offers the known values. Any other passes too, since a newer browser has more.
            return f"Literal[{', '.join(map(repr, node['enum']))}] | str"
        if "$ref" not in node:
            return f"list[{self._type(node['items'])}]" if node["type"] == "array" else _PRIMITIVES[node["type"]]
        owner, _, name = str(node["$ref"]).rpartition(".")
        owner = owner or self.name
        if f"{owner}.{name}" not in self._defined:
            raise BadSchema(f"The schema refers to {owner}.{name} and does not define it.")
        if owner == self.name:
            return name
        self._imports.add(module_name(owner))
        return f"_{module_name(owner)}.{name}"


def _keys(fields: list[Node]) -> list[str]:
    return [each["name"] + "?" * bool(each.get("optional")) for each in fields]


def _text(words: list[str]) -> str:
    """A string literal, in pieces that fit a line."""
    *lines, last = textwrap.wrap(" ".join(words), _TABLE_WIDTH, break_on_hyphens=False)
    return f"({' '.join([*(repr(line + ' ') for line in lines), repr(last)])})" if lines else repr(last)
