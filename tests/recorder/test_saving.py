"""`Recorder.save`, which the command, the panel, the demo and agents all save through."""

import pytest

from cdp_replay import StoreError
from cdp_replay.compiler.compile import compile_events
from cdp_replay.filesystem import STORE_FILE
from cdp_replay.recipe.files import load_recipe, sidecar_of
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.store import versions


@pytest.fixture
async def recorder(site, record):
    site.page("/note", "<title>Shelf Walnut-7731</title><input aria-label=Note><button>Walnut-7731</button>")

    async def act(hands):
        await hands.click("button")

    return await record("/note", act, name="note")


async def test_a_save_is_a_version_with_private_events_that_compile_to_it(recorder, tmp_path):
    (path := tmp_path / "note.yaml").write_text(edited := "steps: [{action: click, label: Mine}]\n")
    assert recorder.save(path) == path
    assert [(each.kind, each.text == edited) for each in versions.history(path)] == [("found", True), ("save", False)]
    assert compile_events(load_events(sidecar_of(path)), "note").recipe == recorder.recipe
    assert load_recipe(path).id == recorder.recipe.id and not sidecar_of(path).stat().st_mode & 0o077


async def test_the_events_lose_the_secrets_that_are_named(recorder, tmp_path):
    recorder.save(tmp_path / "plain.yaml")
    recorder.save(tmp_path / "masked.yaml", secrets={"code": "Walnut-7731"})
    shown = ["Walnut-7731" in sidecar_of(tmp_path / name).read_text() for name in ("plain.yaml", "masked.yaml")]
    assert shown == [True, False]


async def test_no_fault_in_saving_loses_the_recipe(recorder, tmp_path, home):
    (home / STORE_FILE).write_bytes(b"not a database" * 100)
    sidecar_of(path := tmp_path / "note.yaml").mkdir()
    assert load_recipe(recorder.save(path)).id == recorder.recipe.id
    assert any("note.events.json" in warning for warning in recorder.warnings)
    with pytest.raises(StoreError, match="was kept as"):
        recorder.save(path / "inside-a-file.yaml")
    assert [load_recipe(kept).id for kept in home.glob("*.yaml")] == [recorder.recipe.id]
