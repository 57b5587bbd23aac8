"""No import cycle has more than five modules. `make lint` runs this, as import-linter has no such contract."""

import grimp

LARGEST_CYCLE = 5


def cycles_in(package):
    """Each group of modules that all lead to one another. Type-only imports and those inside functions count."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=False, cache_dir=None)
    groups = {
        frozenset({module} | (graph.find_upstream_modules(module) & graph.find_downstream_modules(module)))
        for module in graph.modules
    }
    return sorted(sorted(group) for group in groups if len(group) > 1)


def test_no_import_cycle_is_larger_than_five_modules():
    too_large = [cycle for cycle in cycles_in("cdp_replay") if len(cycle) > LARGEST_CYCLE]
    assert not too_large, "\n".join(f"{len(cycle)} modules form a cycle: {', '.join(cycle)}" for cycle in too_large)


def test_a_cycle_is_found_however_its_imports_are_hidden(tmp_path, monkeypatch):
    sources = {
        "__init__": "",
        "a": "from ring import b",
        "b": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from ring.c import C",
        "c": "def later():\n    from . import a",
        "outside": "import ring.a",
    }
    (tmp_path / "ring").mkdir()
    for name, source in sources.items():
        (tmp_path / "ring" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert cycles_in("ring") == [["ring.a", "ring.b", "ring.c"]]
