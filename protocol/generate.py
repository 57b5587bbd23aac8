"""From the protocol's schema and a list of names to the source of one module for each domain."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterable
from typing import Any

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


class UnknownName(Exception):
    """The list names something that this browser's schema does not have."""


def snake_case(name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
    return f"{words}_" if keyword.iskeyword(words) else words


def module_name(domain: str) -> str:
    return "input_" if domain == "Input" else snake_case(domain)


def read_names(text: str) -> list[str]:
    return sorted({name for line in text.splitlines() if (name := line.partition("#")[0].strip())})


def generate(schema: Node, names: Iterable[str]) -> dict[str, str]:
    """File name to source, for the listed commands and events and the types that they reach."""
    generator = _Generator(schema)
    for name in names:
        generator.add(name)
    files = {f"{module_name(domain)}.py": module.source() for domain, module in generator.modules.items()}
    return {"__init__.py": f'"""Typed commands and events, one module for each domain. {HEADER}"""\n', **files}


class _Module:
    def __init__(self, domain: str) -> None:
        self.domain = domain
        self.imports: set[str] = set()
        self.types: dict[str, list[str]] = {}
        self.events: list[str] = []
        self.commands: list[str] = []

    def source(self) -> str:
        # The types exist only for the type checker: building hundreds of TypedDicts would slow every start.
        checked = ["from typing import Any, NotRequired, TypedDict"]
        checked += [f"from cdp_replay.cdp.domains import {name} as _{name}" for name in sorted(self.imports)]
        checked += [line for name in sorted(self.types) for line in self.types[name]]
        lines = [
            f'"""The {self.domain} domain. {HEADER}"""',
            "from __future__ import annotations",
            "from typing import TYPE_CHECKING",
            "from cdp_replay.cdp.messages import Command, ProtocolEvent",
            "if TYPE_CHECKING:",
            *(f"    {line}" for line in checked),
            *self.events,
            *self.commands,
        ]
        return "\n".join(lines) + "\n"


class _Generator:
    def __init__(self, schema: Node) -> None:
        self.modules: dict[str, _Module] = {}
        self._domains = {domain["domain"]: domain for domain in schema["domains"]}

    def add(self, name: str) -> None:
        domain, _, member = name.partition(".")
        if command := self._find(domain, "commands", member):
            self._add_command(domain, command)
        elif event := self._find(domain, "events", member):
            params = self._record(domain, _title(member) + "Event", event.get("parameters"))
            self._module(domain).events.append(
                f'{snake_case(member).upper()}: ProtocolEvent[{params}] = ProtocolEvent("{name}")'
            )
        else:
            raise UnknownName(f"{name} is neither a command nor an event of this browser.")

    def _find(self, domain: str, kind: str, name: str) -> Node | None:
        members: list[Node] = self._domains.get(domain, {}).get(kind, [])
        return next((member for member in members if member.get("name", member.get("id")) == name), None)

    def _module(self, domain: str) -> _Module:
        return self.modules.setdefault(domain, _Module(domain))

    def _add_command(self, domain: str, command: Node) -> None:
        name, parameters = command["name"], command.get("parameters", [])
        result = self._record(domain, _title(name) + "Result", command.get("returns"))
        arguments = [
            f"{snake_case(p['name'])}: {self._type(p, domain, domain)}{' | None = None' if p.get('optional') else ''}"
            for p in parameters
        ]
        signature = ", ".join(["*", *arguments]) if arguments else ""
        params = ", ".join(f'"{p["name"]}": {snake_case(p["name"])}' for p in parameters)
        self._module(domain).commands += [
            f"def {snake_case(name)}({signature}) -> Command[{result}]:",
            f'    return Command("{domain}.{name}"{f", {{{params}}}" if params else ""})',
        ]

    def _record(self, domain: str, name: str, fields: list[Node] | None) -> str:
        if not fields:
            return "dict[str, Any]"
        types = self._module(domain).types
        if name not in types:
            types[name] = []  # Claimed first, as a type may refer to itself.
            annotations = {field["name"]: self._field(field, domain) for field in fields}
            if any(keyword.iskeyword(key) for key in annotations):
                types[name] = [f'{name} = TypedDict("{name}", {annotations!r})']
            else:
                types[name] = [f"class {name}(TypedDict):", *(f"    {k}: {v}" for k, v in annotations.items())]
        return name

    def _field(self, field: Node, domain: str) -> str:
        annotation = self._type(field, domain, domain)
        return f"NotRequired[{annotation}]" if field.get("optional") else annotation

    def _type(self, node: Node, declared_in: str, used_in: str) -> str:
        """Enums are plain `str`, since a newer browser may send a value that this schema lacks."""
        if "$ref" not in node:
            if node["type"] == "array":
                return f"list[{self._type(node['items'], declared_in, used_in)}]"
            return _PRIMITIVES[node["type"]]
        owner, _, name = str(node["$ref"]).rpartition(".")
        owner = owner or declared_in
        definition = self._find(owner, "types", name)
        if definition is None:
            raise UnknownName(f"The schema refers to {owner}.{name} and does not define it.")
        if not definition.get("properties"):
            return self._type(definition, owner, used_in)
        self._record(owner, name, definition["properties"])
        if owner == used_in:
            return name
        self._module(used_in).imports.add(module_name(owner))
        return f"_{module_name(owner)}.{name}"


def _title(name: str) -> str:
    return name[0].upper() + name[1:]
