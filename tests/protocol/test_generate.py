import ast
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from cdp_replay.cdp import domains
from cdp_replay.cdp.bindings import snake_case
from cdp_replay.cdp.domains import network, page
from protocol.generate import BadSchema, generate

SHOP = {
    "domain": "Shop",
    "commands": [
        {
            "name": "getURLFor",
            "description": "Prose of the browser's.",
            "parameters": [{"name": "from", "$ref": "DOM.Id"}, {"name": "n", "type": "number", "optional": True}],
            "returns": [{"name": "node", "$ref": "DOM.Node"}],
        }
    ],
    "events": [{"name": "soldOut"}],
}
DOM = {
    "domain": "DOM",
    "types": [
        {"id": "Id", "type": "integer"},
        {"id": "Node", "properties": [{"name": "children", "type": "array", "items": {"$ref": "Node"}}]},
    ],
}


def test_names_and_types_are_written_and_prose_is_not():
    files = generate({"domains": [SHOP, DOM]}, "Chrome 1")
    shop = {"__name__": "shop"}
    exec(files["shop.py"], shop)
    command = shop["__getattr__"]("get_url_for")(from_=7)
    assert (command.method, command.params) == ("Shop.getURLFor", {"from": 7})
    assert shop["__getattr__"]("SOLD_OUT").method == "Shop.soldOut"
    assert "def get_url_for(*, from_: _dom.Id, n: float | None = None) -> Command[GetURLForResult]" in files["shop.pyi"]
    assert "children: list[Node]" in files["dom.pyi"]
    assert not any("Prose" in source for source in files.values())


def test_a_type_that_is_not_defined_is_refused():
    with pytest.raises(BadSchema, match=r"DOM\.Node"):
        generate({"domains": [SHOP]}, "Chrome 1")


def test_every_stub_agrees_with_its_module():
    stubs = sorted(Path(domains.__file__).parent.glob("*.pyi"))
    assert len(stubs) > 50
    for stub in stubs:
        module, names = import_module(f"{domains.__name__}.{stub.stem}"), set()
        for node in ast.parse(stub.read_text("utf-8")).body:
            match node:
                case ast.FunctionDef(name=name, args=args):
                    taken = inspect.signature(getattr(module, name)).parameters.values()
                    declared = zip(args.kwonlyargs, args.kw_defaults, strict=True)
                    assert [(p.name, p.default is None) for p in taken] == [(a.arg, bool(d)) for a, d in declared]
                    assert len(getattr(module, name)(**{p.name: 1 for p in taken}).params) == len(taken)
                case ast.ClassDef(name=name, body=fields):
                    record = getattr(module, name)
                    optional = {f.target.id for f in fields if ast.unparse(f.annotation).startswith("NotRequired")}
                    assert list(record.__annotations__) == [f.target.id for f in fields]
                    assert record.__optional_keys__ == optional
                case ast.AnnAssign(target=ast.Name(id=name), value=None):
                    assert snake_case(getattr(module, name).method.partition(".")[2]).upper() == name
                case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
                    assert isinstance(getattr(module, name), type)
                case _:
                    continue
            names.add(name)
        assert names == set(dir(module)), stub.name


def test_a_type_can_be_built_and_named_in_an_annotation():
    cookie: network.CookieParam | None = network.CookieParam(name="a", value="b")
    assert network.set_cookies(cookies=[cookie]).params == {"cookies": [{"name": "a", "value": "b"}]}
    assert (network.RequestId | None) == (str | None)


def test_a_wrong_name_is_refused_without_a_type_checker():
    with pytest.raises(TypeError, match=r"no argument 'uri'\. It takes: url, "):
        page.navigate(uri="/")
    with pytest.raises(TypeError, match="needs the argument 'url'"):
        page.navigate()
    with pytest.raises(AttributeError, match="navigat"):
        page.navigat  # noqa: B018


def test_a_domain_is_imported_alone_and_builds_nothing_until_it_is_used():
    program = (
        "import sys; from cdp_replay.cdp.domains import network;"
        "print([m for m in sys.modules if '.domains.' in m], set(vars(network)) & set(dir(network)))"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed == "['cdp_replay.cdp.domains.network'] set()\n"
