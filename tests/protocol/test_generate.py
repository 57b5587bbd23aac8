from importlib import import_module
from pathlib import Path

import pytest

from protocol.generate import UnknownName, generate, module_name, read_names, snake_case

SCHEMA = {
    "domains": [
        {
            "domain": "Shop",
            "commands": [
                {
                    "name": "getURLFor",
                    "parameters": [{"name": "from", "$ref": "DOM.Id"}, {"name": "n", "type": "number", "optional": 1}],
                    "returns": [{"name": "node", "$ref": "DOM.Node"}],
                },
                {"name": "unused"},
            ],
        },
        {
            "domain": "DOM",
            "types": [
                {"id": "Id", "type": "integer"},
                {"id": "Node", "properties": [{"name": "children", "type": "array", "items": {"$ref": "Node"}}]},
                {"id": "Unreached", "properties": [{"name": "x", "type": "string"}]},
            ],
        },
    ]
}


def test_only_what_is_listed_or_reached_is_written():
    files = generate(SCHEMA, ["Shop.getURLFor"])
    module = {}
    exec(files["shop.py"], module)
    command = module["get_url_for"](from_=7)
    assert (command.method, command.params) == ("Shop.getURLFor", {"from": 7})
    assert "unused" not in module
    assert "children: list[Node]" in files["dom.py"]
    assert "Unreached" not in files["dom.py"]


def test_an_unknown_name_is_refused():
    with pytest.raises(UnknownName, match=r"Shop\.nothing"):
        generate(SCHEMA, ["Shop.nothing"])


def test_every_listed_name_has_its_binding():
    for name in read_names((Path(__file__).parents[2] / "protocol" / "commands.txt").read_text()):
        domain, member = name.split(".")
        bindings = vars(import_module(f"cdp_replay.cdp.domains.{module_name(domain)}"))
        assert {snake_case(member), snake_case(member).upper()} & set(bindings), f"Run `python -m protocol` for {name}"
