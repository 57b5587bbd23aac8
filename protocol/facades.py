"""`python -m protocol.facades`: write the stubs of `cdp_replay.aio` and `cdp_replay.sync` from the Trio source."""

from __future__ import annotations

import ast
import builtins
import copy
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple, is_typeddict

import cdp_replay
from cdp_replay.bridge.classes import HOMES, OPENED, bridged_base, trio_class_named
from cdp_replay.filesystem import write_atomically
from protocol.tidying import ROOT, tidied

COMMAND = "python -m protocol.facades"
FUNCTIONS = ("replay", "batch", "launch", "connect", "expect")
CONSTRUCTED = ("Backend", "Recorder", "Toolbox")
INTERNAL = {
    "Browser": {"bytes_received", "connection", "group_of", "has_frame", "tabs", "tabs_beside"},
    "CDPSession": {"close", "connection", "owes_an_answer_for"},
    "Recorder": {"tabs"},
}
"""Members that have no underscore only because other packages of ours use them."""
_INTERNAL_ARGUMENTS = {"Recorder.__init__": "tabs", "Recorder.insert": "frame"}
_TAB_MEMBERS = ("cdp", "close", "id", "url")
"""What is public of the tab that a recorder or a backend gives as its `page`."""

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_AWAITABLES = ("Awaitable", "Coroutine", "Pending")


class CannotBridge(Exception):
    """A public member cannot be given a true type under another event loop."""


class _Origin(NamedTuple):
    module: str
    name: str


_TAB = _Origin("cdp_replay.browser.page", "Page")
_STAND_INS = {
    **{_Origin(module, name): name for name, module in HOMES.items()},
    _TAB: "_Tab",
    # What the layers below the page API call its classes.
    _Origin("cdp_replay.browser.browser", "Browser"): "Browser",
    _Origin("cdp_replay.recorder.recorder", "RecordablePage"): "Page",
    _Origin("cdp_replay.player.in_a_page", "OpenPage"): "Page",
    _Origin("cdp_replay.page_api.driver", "OwnPage"): "Page",
}


@functools.cache
def _tree(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(import_module(module)))


def _top_level(module: str) -> Iterator[ast.stmt]:
    for node in _tree(module).body:
        yield from node.body if isinstance(node, ast.If) else [node]


def _origin(module: str, name: str) -> _Origin:
    """Where `name` is defined, as far as our own source says. A whole module has no name."""
    for node in _top_level(module) if module.startswith("cdp_replay") else ():
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if (alias.asname or alias.name) == name:
                if isinstance(node, ast.ImportFrom):
                    return _origin(str(node.module), alias.name)
                return _Origin(alias.name, "")
    return _Origin(module, name)


def _definition(origin: _Origin) -> ast.stmt | None:
    for node in _top_level(origin.module) if origin.module.startswith("cdp_replay") else ():
        match node:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                pass
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                pass
            case _:
                continue
        if name == origin.name:
            return node
    return None


def _head(node: ast.expr) -> str:
    """`list`, of `list[int]`."""
    return ast.unparse(node.value if isinstance(node, ast.Subscript) else node).rpartition(".")[2]


def _arguments(node: ast.Subscript) -> list[ast.expr]:
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def _choices(node: ast.expr) -> list[ast.expr]:
    return [*_choices(node.left), *_choices(node.right)] if isinstance(node, ast.BinOp) else [node]


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for text in lines for line in text.splitlines()] or ["    ..."]


def _docstring(node: _Function | ast.ClassDef) -> list[str]:
    text = ast.get_docstring(node)
    return [f'{"r" * (chr(92) in text)}"""{text}{chr(10) * (chr(10) in text)}"""'] if text else []


class _Stub:
    def __init__(self, *, blocks: bool) -> None:
        self._blocks = blocks
        self._imported: dict[_Origin, str] = {}
        self._records: dict[str, list[str]] = {}
        self._where = ""
        self._in_record = False

    def source(self) -> str:
        body = [line for name in FUNCTIONS for line in self._entry_point(name)]
        body += [line for name in HOMES for line in self._class(name)]
        body += self._tab()
        imports = [
            f"from {module} import {name} as {local}".removesuffix(f" as {name}") if name else f"import {module}"
            for (module, name), local in self._imported.items()
        ]
        kind = "as plain blocking calls" if self._blocks else "for asyncio"
        head = [f'"""The library {kind}. Written by `{COMMAND}`; do not edit."""', *imports]
        names = f"__all__ = {[*sorted(HOMES), *sorted(FUNCTIONS)]!r}"
        return "\n".join([*head, names, *(line for lines in self._records.values() for line in lines), *body]) + "\n"

    def _entry_point(self, name: str) -> list[str]:
        self._where, module = name, getattr(cdp_replay, name).__module__
        *overloads, last = (each for each in _top_level(module) if isinstance(each, _Function) and each.name == name)
        gives_browser = name in ("launch", "connect")
        return [
            line for node in overloads or [last] for line in self._function(module, node, gives_browser=gives_browser)
        ]

    def _class(self, name: str) -> list[str]:
        kind, members = trio_class_named(name), dict[str, list[str]]()
        own = _definition(_Origin(kind.__module__, name))
        assert isinstance(own, ast.ClassDef)
        passed_over = {*INTERNAL.get(name, ()), *(("open", "close") if name in OPENED else ())}

        def is_wanted(member: str) -> bool:
            is_public = not member.startswith("_") or (member == "__init__" and name in CONSTRUCTED)
            return is_public and member not in passed_over and member not in members

        stored: list[str] = []
        for base in kind.__mro__:
            node = _definition(_Origin(base.__module__, base.__name__))
            if isinstance(node, ast.ClassDef):
                members |= self._members(name, base.__module__, node, is_wanted)
                stored += [each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute) and _on_self(each)]
        for member in filter(is_wanted, stored):
            raise CannotBridge(f"{name}.{member} has no annotation. Give it one, or an underscore.")
        generic = [self._type(kind.__module__, base) for base in own.bases if _head(base) == "Generic"]
        lines = [*_docstring(own), *(line for lines in members.values() for line in lines), *self._protocols(kind, own)]
        return [f"class {name}({', '.join(generic)}):".replace("()", ""), *_indented(lines)]

    def _tab(self) -> list[str]:
        node = _definition(_TAB)
        assert isinstance(node, ast.ClassDef)
        members = self._members("_Tab", _TAB.module, node, lambda name: name in _TAB_MEMBERS)
        return ["class _Tab:", *_indented([line for lines in members.values() for line in lines])]

    def _members(
        self, owner: str, module: str, node: ast.ClassDef, wanted: Callable[[str], bool]
    ) -> dict[str, list[str]]:
        def is_wanted(name: str) -> bool:
            self._where = f"{owner}.{name}"
            return wanted(name)

        members: dict[str, list[str]] = {}
        attributes = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        attributes += [each for each in ast.walk(node) if isinstance(each, ast.AnnAssign) and _on_self(each.target)]
        for each in attributes:
            if is_wanted(name := _head(each.target)):
                members[name] = [f"{name}: {self._result(module, each.annotation)}"]
        functions = [each for each in node.body if isinstance(each, _Function)]
        overloaded = {each.name for each in functions if "overload" in map(_head, each.decorator_list)}
        for function in functions:
            if is_wanted(function.name) and (function.name not in overloaded or function.decorator_list):
                members.setdefault(function.name, []).extend(self._function(module, function))
        return members

    def _protocols(self, kind: type, node: ast.ClassDef) -> Iterator[str]:
        """What the bases in `cdp_replay.bridge` add to a stand-in."""
        define, a = ("def", "") if self._blocks else ("async def", "a")
        if kind.__name__ in OPENED or hasattr(kind, "__aenter__"):
            itself = self._import("typing", "Self")
            yield f"{define} __{a}enter__(self) -> {itself}: ..."
            yield f"{define} __{a}exit__(self, kind: object, error: object, traceback: object) -> None: ..."
        if kind.__name__ in OPENED:
            yield f"{define} open(self) -> {itself}:"
            yield '    """For where no block can span its use, as between the cells of a notebook."""'
            yield f"{define} close(self) -> None: ..."
        for each in node.body:
            if isinstance(each, ast.AsyncFunctionDef) and each.name == "__anext__" and each.returns:
                yield f"def __{a}iter__(self) -> {itself}: ..."
                yield f"{define} __{a}next__(self) -> {self._type(kind.__module__, each.returns)}: ..."

    def _function(self, module: str, node: _Function, *, gives_browser: bool = False) -> list[str]:
        assert node.returns, self._where
        taken = copy.deepcopy(node.args)
        if internal := _INTERNAL_ARGUMENTS.get(self._where):
            place = [each.arg for each in taken.kwonlyargs].index(internal)
            del taken.kwonlyargs[place], taken.kw_defaults[place]
        for argument in ast.walk(taken):
            if isinstance(argument, ast.arg) and argument.annotation:
                argument.annotation = ast.Name(self._type(module, argument.annotation))
        taken.defaults = [_default(each) for each in taken.defaults]
        taken.kw_defaults = [each and _default(each) for each in taken.kw_defaults]
        decorators = [ast.unparse(each) for each in node.decorator_list]
        is_manager = any(each.endswith("asynccontextmanager") for each in decorators)
        if gives_browser:
            result = "Browser"
        elif is_manager and isinstance(node.returns, ast.Subscript):
            result = self._manager(self._type(module, _arguments(node.returns)[0]))
        else:
            result = self._result(module, node.returns)
        kept = [f"@{self._import('typing', each)}" for each in decorators if each == "overload"]
        kept += ["@property" for each in decorators if each.endswith("property")]
        waits = isinstance(node, ast.AsyncFunctionDef) and not is_manager and not self._blocks
        head = f"{'async ' * waits}def {node.name}({ast.unparse(taken)}) -> {result}:"
        return [*kept, head, *_indented(_docstring(node))]

    def _result(self, module: str, node: ast.expr) -> str:
        """The type of what a plain call or an attribute gives."""
        head = _head(node)
        if not isinstance(node, ast.Subscript) or head not in (*_AWAITABLES, "Opening", "AbstractAsyncContextManager"):
            return self._type(module, node)
        inner = self._type(module, _arguments(node)[-1 if head == "Coroutine" else 0])
        if head == "AbstractAsyncContextManager":
            return self._manager(inner)
        if self._blocks:
            return inner
        if head == "Opening":
            return f"{self._import('cdp_replay.bridge.awaiting', 'AsyncioOpening')}[{inner}]"
        anything = self._import("typing", "Any")
        return f"{self._import('collections.abc', 'Coroutine')}[{anything}, {anything}, {inner}]"

    def _manager(self, inner: str) -> str:
        name = "AbstractContextManager" if self._blocks else "AbstractAsyncContextManager"
        return f"{self._import('contextlib', name)}[{inner}]"

    def _type(self, module: str, node: ast.expr) -> str:
        match node:
            case ast.BinOp():
                return " | ".join(dict.fromkeys(self._type(module, each) for each in _choices(node)))
            case ast.Subscript() if _head(node) == "Literal":
                return f"{self._type(module, node.value)}[{', '.join(map(ast.unparse, _arguments(node)))}]"
            case ast.Subscript() if _head(node) == "Callable":
                taken, result = _arguments(node)
                return f"{self._type(module, node.value)}[{self._type(module, taken)}, {self._answer(module, result)}]"
            case ast.Subscript():
                return self._subscripted(module, node)
            case ast.List(elts=items):
                return f"[{', '.join(self._type(module, each) for each in items)}]"
            case ast.Attribute(value=ast.Name(id=holder), attr=name):
                origin = _origin(module, holder)
                return self._named(_origin(".".join(filter(None, origin)), name))
            case ast.Name(id=name):
                origin = _origin(module, name)
                is_built_in = origin.module == module and hasattr(builtins, name) and not _definition(origin)
                return name if is_built_in else self._named(origin)
            case ast.Constant(value=str(text)):
                return self._type(module, ast.parse(text, mode="eval").body)
        return ast.unparse(node)

    def _subscripted(self, module: str, node: ast.Subscript) -> str:
        given = [self._type(module, each) for each in _arguments(node)]
        if isinstance(node.value, ast.Name):
            origin = _origin(module, node.value.id)
            if (meaning := self._meaning(origin)) is not None:  # An alias with parameters, such as `Handler[Route]`.
                values = dict(zip(self._parameters(origin, meaning), given, strict=True))
                filled = ast.parse(self._type(origin.module, meaning), mode="eval")
                for each in ast.walk(filled):
                    if isinstance(each, ast.Name):
                        each.id = values.get(each.id, each.id)
                return ast.unparse(filled)
        return f"{self._type(module, node.value)}[{', '.join(given)}]"

    def _parameters(self, origin: _Origin, meaning: ast.expr) -> list[str]:
        names = sorted((each for each in ast.walk(meaning) if isinstance(each, ast.Name)), key=lambda n: n.col_offset)
        origins = dict.fromkeys(_origin(origin.module, each.id) for each in names)
        return [self._named(each) for each in origins if "TypeVar(" in ast.unparse(_definition(each) or ast.Pass())]

    def _answer(self, module: str, node: ast.expr) -> str:
        """What a callback may return. One that Trio awaits is a plain function for `sync`, and either for `aio`."""
        plain, awaited = [], []
        for each in _choices(node):
            if isinstance(each, ast.Subscript) and _head(each) in _AWAITABLES:
                plain.append(self._type(module, _arguments(each)[-1]))
                # Options that were typed for Trio still fit, and our own healer is `async` under any loop.
                if not self._blocks or self._in_record:
                    awaited.append(f"{self._import('collections.abc', 'Awaitable')}[{plain[-1]}]")
            else:
                plain.append(self._type(module, each))
        return " | ".join(dict.fromkeys([*plain, *awaited]))

    def _meaning(self, origin: _Origin) -> ast.expr | None:
        """What an alias stands for."""
        node = _definition(origin)
        value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
        return None if isinstance(value, ast.Call) else value

    def _named(self, origin: _Origin) -> str:
        if origin in _STAND_INS:
            return _STAND_INS[origin]
        if (meaning := self._meaning(origin)) is not None and self._differs(origin.module, meaning):
            return self._type(origin.module, meaning)
        if isinstance(node := _definition(origin), ast.ClassDef):
            kind = getattr(import_module(origin.module), origin.name)
            if is_typeddict(kind) and self._differs(origin.module, node):
                return self._record(origin, node)
            waits = any(inspect.iscoroutinefunction(each) for name, each in vars(kind).items() if name[0] != "_")
            if (waits and not getattr(kind, "_is_protocol", False)) or bridged_base(kind):
                raise CannotBridge(f"{self._where} uses {origin.name}. Add that to HOMES, or the member to INTERNAL.")
        return self._import(*origin)

    def _differs(self, module: str, node: ast.AST) -> bool:
        """Whether an alias or a TypedDict leads to a stand-in or to an awaited callback."""
        for origin in {_origin(module, each.id) for each in ast.walk(node) if isinstance(each, ast.Name)}:
            if origin in _STAND_INS or origin.name in _AWAITABLES:
                return True
            further: Any = self._meaning(origin)
            if isinstance(defined := _definition(origin), ast.ClassDef):
                further = defined if is_typeddict(getattr(import_module(origin.module), origin.name)) else None
            if further not in (None, node) and self._differs(origin.module, further):
                return True
        return False

    def _record(self, origin: _Origin, node: ast.ClassDef) -> str:
        name = f"_{origin.name.lstrip('_')}"
        if name not in self._records:
            was_in_record, self._in_record = self._in_record, True
            bases = [*(self._type(origin.module, each) for each in node.bases), *map(ast.unparse, node.keywords)]
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            lines = [f"{ast.unparse(each.target)}: {self._type(origin.module, each.annotation)}" for each in fields]
            self._records[name] = [f"class {name}({', '.join(bases)}):", *_indented(lines)]
            self._in_record = was_in_record
        return name

    def _import(self, module: str, name: str) -> str:
        origin = _Origin(module, name)
        if origin not in self._imported:
            local = name
            while local in HOMES or local in self._imported.values():
                local += "_"
            self._imported[origin] = local
        return self._imported[origin]


def _on_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"


def _default(node: ast.expr) -> ast.expr:
    return node if isinstance(node, ast.Constant) else ast.Constant(...)


def stubs() -> dict[str, str]:
    """File name to source."""
    return tidied({"aio.pyi": _Stub(blocks=False).source(), "sync.pyi": _Stub(blocks=True).source()})


def main() -> None:
    try:
        for name, source in stubs().items():
            write_atomically(ROOT / "cdp_replay" / name, source)
    except CannotBridge as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
