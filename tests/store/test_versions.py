import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import evolve

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.player.callees import load_callees
from cdp_replay.recipe import edit, step_edits
from cdp_replay.recipe.files import load_recipe, parse_recipe
from cdp_replay.result import Failure, Result, StepResult
from cdp_replay.store import versions
from cdp_replay.store.catalog import add_to_store, stored_recipes
from cdp_replay.store.overview import health_of, overview
from cdp_replay.store.recipes import open_recipe, stored_path
from cdp_replay.store.rescue import save_or_rescue
from cdp_replay.store.runs import recent_runs, record_run
from cdp_replay.store.stats import Tally, stats_of

TEXT = """\
# Ours.
steps:
  - action: type
    selector: "#key"
    value: swordfish-9
  - action: click
    label: Save
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "pay.yaml").write_text(TEXT)
    return add_to_store(tmp_path / "pay.yaml")[0]


def heal(path, label):
    return versions.update_recipe(
        path, lambda r: step_edits.change_step(r, 2, {"label": label}), "renamed", kind="heal"
    )


def run(path, recipe=None, *, fails_at=None, found_by="recorded", **fields):
    recipe = recipe or load_recipe(path)
    steps = [
        StepResult(number, step.id, step.action, "", "failed" if number == fails_at else "done", found_by, seconds=1)
        for number, step in enumerate(recipe.steps[:fails_at], 1)
    ]
    outcome = {"status": "failed", "failure": Failure(fails_at, "not found")} if fails_at else {"status": "done"}
    return record_run(Result("id", "pay", steps=steps, recipe_path=str(path), **outcome | fields), recipe)


def test_a_stored_recipe_is_plain_yaml_found_by_name(path, home):
    assert (home / "recipes" / "pay.yaml").read_text() == TEXT
    assert open_recipe("pay") == (load_recipe(path), path)
    with pytest.raises(RecipeError, match="Did you mean 'pay'"):
        open_recipe("pey")


@pytest.mark.parametrize("name", ["../x", "a/b", "a\\b", ".hidden", "", "nul", "x" * 300, "a\0"])
def test_a_name_cannot_leave_the_store(name):
    with pytest.raises(UsageError):
        stored_path(name)
    with pytest.raises(RecipeError):
        open_recipe(name)


def test_saves_hand_edits_heals_and_rollbacks_are_versions(path):
    path.write_text(TEXT.replace("Save", "Send"))
    heal(path, "Submit")
    assert "# Ours." in path.read_text()
    versions.rollback(path, 1)
    assert path.read_text() == TEXT
    assert [(version.kind, version.reason) for version in versions.history(path)] == [
        ("save", "saved from pay.yaml"),
        ("hand edit", 'Step 2 (Click "Send"): label changed from "Save" to "Send".'),
        ("heal", "renamed"),
        ("rollback", "back to version 1"),
    ]


def test_a_file_that_a_recording_wrote_is_a_save_and_no_hand_edit(path):
    path.write_text(TEXT.replace("Save", "Send"))
    versions.note_save(path, "compiled")
    assert [version.kind for version in versions.history(path)] == ["save", "save"]


def test_a_recording_keeps_the_hand_edit_that_it_replaces(path):
    recorded = load_recipe(path)
    path.write_text(edited := TEXT.replace("Save", "Send"))
    save_or_rescue(recorded, path, "compiled")
    assert [(v.kind, v.text) for v in versions.history(path)[1:]] == [("hand edit", edited), ("save", TEXT)]


def test_a_damaged_store_does_not_cost_a_recording(path, home):
    (home / "store.sqlite3").write_bytes(b"not a database" * 100)
    assert load_recipe(save_or_rescue(evolve(load_recipe(path), name="new"), path)).name == "new"


def test_a_broken_edit_can_be_rolled_back_and_is_not_lost(path):
    path.write_text("steps: [")
    assert "not valid" in stored_recipes()[0].problem
    versions.rollback(path)
    assert [version.text for version in versions.history(path)] == [TEXT, "steps: [", TEXT]
    with pytest.raises(RecipeError, match="Version 2"):
        versions.rollback(path, 2)


def test_a_change_made_meanwhile_is_never_overwritten(path):
    loaded = load_recipe(path)
    path.write_text(edited := TEXT.replace("Save", "Send"))
    with pytest.raises(versions.ChangedMeanwhile):
        versions.save_version(path, evolve(loaded, name="new"), "why", based_on=loaded)
    assert path.read_text() == edited

    def while_an_editor_saves(recipe):
        path.write_text(TEXT)
        return evolve(recipe, name="new")

    with pytest.raises(versions.ChangedMeanwhile):
        versions.update_recipe(path, while_an_editor_saves, "why")
    assert path.read_text() == TEXT


def test_writers_at_the_same_time_lose_nothing(path):
    def add(_):
        versions.update_recipe(path, lambda recipe: step_edits.add_step(recipe, {"action": "back"}), "added")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert (len(load_recipe(path).steps), len(versions.history(path))) == (10, 9)


@pytest.mark.parametrize("in_two_edits", [False, True])
def test_a_value_that_becomes_secret_leaves_the_history_too(path, home, in_two_edits):
    if in_two_edits:
        versions.update_recipe(path, lambda recipe: edit.make_param(recipe, 1, "key"), "made")
        versions.update_recipe(path, lambda recipe: edit.mark_secret(recipe, "key"), "secret")
    else:
        versions.update_recipe(path, lambda recipe: edit.make_param(recipe, 1, "key", secret=True), "secret")
    assert not [file for file in home.rglob("*") if file.is_file() and b"swordfish" in file.read_bytes()]
    assert versions.rollback(path, 1).recipe.params[0].is_secret


def test_a_parameter_made_secret_by_hand_leaves_the_history_too(path, home):
    path.write_text("params: [{name: key, secret: true}]\n" + TEXT.replace("swordfish-9", "'{{key}}'"))
    assert len(versions.history(path)) == 2
    assert b"swordfish" not in (home / "store.sqlite3").read_bytes()


def edit_by_hand(path, *params):
    for param in params:
        path.write_text(f"params:\n  - {{name: key, {param}}}\n" + TEXT.replace("swordfish-9", "'{{key}}'"))
        versions.history(path)


@pytest.mark.parametrize(
    "edits",
    [
        ["default: swordfish-9", "default: swordfish-9, type: secret"],
        ["default: swordfish-9", "default: swordfish-9, [", "type: secrte"],
        ["default: swordfish-9, type: secret"],
        ["default: swordfish-9", "default: 'swordfish''s', type: secret"],
        ["type: secret", "default: swordfish-10, type: secret"],
    ],
)
def test_a_parameter_made_secret_by_way_of_an_invalid_file_leaves_the_history_too(path, home, edits):
    edit_by_hand(path, *edits, "type: secret")
    assert b"swordfish" not in (home / "store.sqlite3").read_bytes()
    assert [version.text for version in versions.history(path)][len(edits) + 1 :] == [path.read_text()]


def test_diff_and_rollback_pass_over_invalid_versions(path):
    for text in ("steps: [", TEXT.replace("Save", "Send")):
        path.write_text(text)
        versions.history(path)
    assert versions.diff_versions(path) == ['Step 2 (Click "Send"): label changed from "Save" to "Send".']
    assert versions.rollback(path).text == TEXT


def test_a_healed_version_that_fails_where_the_last_passed_is_flagged(path):
    started_with = load_recipe(path)
    heal(path, "Submit")
    assert run(path, started_with, found_by="model") == []
    [warning] = run(path, fails_at=2)
    assert warning.endswith("failed at step 2, where version 1 passed. To go back: cdp-replay rollback pay 1")
    assert [(entry.version, entry.flag) for entry in recent_runs(path)] == [(2, warning), (1, "")]


def test_no_flag_when_a_step_fails_that_the_heal_left_alone(path):
    run(path)
    heal(path, "Submit")
    assert run(path, fails_at=1) == []
    assert [entry.flag for entry in recent_runs(path)] == ["", ""]


def test_no_flag_when_the_last_version_failed_too_or_a_person_made_the_change(path):
    run(path, fails_at=2)
    heal(path, "Submit")
    assert run(path, fails_at=2) == []
    run(path)
    path.write_text(TEXT.replace("Save", "Send"))
    assert run(path, fails_at=2) == []


def call(status, meanwhile=lambda: None):
    """A run of a recipe that calls the stored one, whose last step ends with `status`."""
    began = time.time()
    caller = parse_recipe("name: outer\nsteps: [{action: call, id: sub, recipe: pay}]")
    callee = load_callees(caller, None)["sub"]
    meanwhile()
    steps = [StepResult(1, step_id, "", "", status) for step_id in ("sub", callee.recipe.steps[-1].id)]
    # The run's row is written a moment after its end, and that moment must not move its start past the heal.
    result = Result("id", "outer", status, steps=steps, seconds=time.time() - began + 60)
    return record_run(result, caller, called={"sub": (callee.recipe, callee.path)})


@pytest.mark.parametrize("passed", ["when called", "by itself", "never", "before a hand edit"])
def test_a_healed_recipe_that_fails_when_called_is_flagged_if_it_had_passed(path, passed):
    if passed == "by itself":
        run(path)
    call("done" if passed in ("when called", "before a hand edit") else "failed", lambda: heal(path, "Submit"))
    if passed == "before a hand edit":
        path.write_text(path.read_text().replace("Submit", "Send"))
    warning = (
        "Version 2 of pay came from a heal and failed in step 1, where version 1 passed. "
        "To go back: cdp-replay rollback pay 1"
    )
    assert call("failed") == [warning] * (passed in ("when called", "by itself"))


@pytest.mark.parametrize("status", ["failed", "unknown", "needs_person"])
def test_a_dry_run_that_stops_is_listed_and_never_counted(path, status):
    result = Result("id", "pay", status, failure=Failure(1, "bad sample"), recipe_path=str(path))
    record_run(result, load_recipe(path), dry_run=True)
    assert stats_of(load_recipe(path), path).total == Tally(0, 0)
    assert (health_of(path).state, sum(day.failed for day in overview(2).days)) == ("new", 0)
    assert [(entry.status, entry.reason) for entry in recent_runs(failed=True)] == [("dry_run", "bad sample")]


def test_stats_count_by_step_and_leave_out_runs_that_tried_nothing(path):
    run(path)
    run(path, found_by="model", model_calls=2, model_cost=0.5)
    run(path, fails_at=1, found_by="relocated")
    run(path, status="dry_run")
    stats = stats_of(load_recipe(path), path)
    assert (stats.total, stats.model_calls, stats.model_cost) == (Tally(2, 3), 2, 0.5)
    assert [(step.total, step.drifts) for step in stats.steps] == [(Tally(2, 3), 2), (Tally(2, 2), 1)]
    assert stats.found_by == {"recorded": 2, "model": 2, "relocated": 1}
    assert stats.drifting == [step.id for step in stats.steps]
    assert [entry.failed_step for entry in recent_runs(failed=True)] == [1]


def test_a_damaged_store_costs_a_run_only_its_record(path, home):
    (home / "store.sqlite3").write_bytes(b"not a database" * 100)
    [warning] = run(path)
    assert "is damaged" in warning
