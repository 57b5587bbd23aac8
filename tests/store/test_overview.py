import pytest

from cdp_replay.recipe.files import load_recipe
from cdp_replay.result import Result, StepResult
from cdp_replay.store.database import open_database
from cdp_replay.store.overview import health_of, overview
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.runs import RUNS, record_run
from cdp_replay.store.versions import save_text


def with_runs(name, statuses, found_by="recorded"):
    path = stored_path(name)
    save_text(path, "steps: [{action: click, id: go, label: Go}]", "made")
    for number, status in enumerate(statuses):
        result = Result(f"{name}{number}", name, status, recipe_path=str(path), model_calls=2, model_cost=0.5)
        result.steps = [StepResult(1, "go", "click", "", "done", found_by)]
        record_run(result, load_recipe(path))
    return path


@pytest.mark.parametrize(
    ("statuses", "state"),
    [
        (["dry_run"], "new"),
        (["failed", *["done"] * 5], "healthy"),
        (["unknown", "done"], "shaky"),
        (["done", "failed", "already_done"], "failing"),
    ],
)
def test_health(statuses, state):
    assert health_of(with_runs("task", statuses)).state == state


def test_figures_cover_the_days_and_the_recipe_that_are_asked_for():
    steady = with_runs("steady", ["done", "done", "failed", "dry_run"])
    with_runs("drifting", ["done"], "model")
    with open_database(RUNS) as database:
        database.execute("UPDATE runs SET at = at - 10 * 86400 WHERE run_id = 'steady0'")

    def totals(figures):
        return [sum(getattr(day, name) for day in figures.days) for name in ("passed", "failed", "model_cost")]

    week = overview(7)
    assert (len(week.days), totals(week)) == (7, [2, 1, 2.0])
    assert [(drift.recipe, drift.drifts) for drift in week.drifting] == [("drifting", 1)]
    assert week.found_by == {"recorded": 2, "model": 1}
    assert totals(overview(30, steady)) == [2, 1, 2.0]
    assert overview(30, steady).drifting == []
