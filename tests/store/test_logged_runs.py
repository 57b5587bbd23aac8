"""What real runs leave in the history and the run log."""

import pytest

from cdp_replay import replay
from cdp_replay.errors import ReplayFailed
from cdp_replay.recipe import step_edits
from cdp_replay.recipe.files import load_recipe
from cdp_replay.result import Result, StepResult
from cdp_replay.store import versions
from cdp_replay.store.runs import recent_runs, record_run
from cdp_replay.store.stats import Tally, stats_of


@pytest.fixture
def path(site, tmp_path):
    site.page("/form", "<input id=name>")
    (path := tmp_path / "fill.yaml").write_text(
        f"steps:\n- {{action: navigate, url: '{site.url('/form')}'}}\n"
        "- {action: type, id: fill, selector: '#name', value: Ana}\n"
    )
    return path


def heal_badly(path):
    change = {"selector": "#gone", "timeout_ms": 100}
    versions.update_recipe(path, lambda recipe: step_edits.change_step(recipe, 2, change), "moved", kind="heal")


async def test_the_text_that_ran_is_kept_when_the_file_is_edited_during_the_run(path, browser):
    ran = path.read_text()
    await replay(path, browser=browser, on_progress=lambda _: path.write_text(ran.replace("Ana", "Ben")))
    assert [version.text for version in versions.history(path)] == [ran, path.read_text()]
    assert recent_runs(path)[0].version == 1


async def test_a_dry_run_that_fails_is_not_counted(path, browser):
    heal_badly(path)
    with pytest.raises(ReplayFailed):
        await replay(path, browser=browser, dry_run=True)
    assert stats_of(load_recipe(path), path).total == Tally(0, 0)


async def test_a_called_recipe_that_fails_after_a_heal_is_flagged(path, browser):
    (caller := path.with_name("outer.yaml")).write_text("steps: [{action: call, recipe: fill.yaml}]")
    await replay(caller, browser=browser)
    heal_badly(path)
    with pytest.raises(ReplayFailed):
        await replay(caller, browser=browser, heal="off")
    assert recent_runs(caller)[0].flag.endswith("fill.yaml 1")


@pytest.mark.parametrize(
    ("passes", "is_advised"), [(["recorded"], True), (["person"], False), (["recorded", "person"], False)]
)
def test_no_rollback_is_advised_to_a_version_that_needed_a_person(path, passes, is_advised):
    def log(status, found_by):
        step = StepResult(2, "fill", "type", "", status, found_by)
        return record_run(Result("run", "fill", status, steps=[step], recipe_path=str(path)), load_recipe(path))

    for found_by in passes:
        log("done", found_by)
    heal_badly(path)
    assert any("rollback" in warning for warning in log("failed", None)) == is_advised
