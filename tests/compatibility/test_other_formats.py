import json
import shutil
from pathlib import Path

import pytest
from attrs import evolve

from cdp_replay import UsageError
from cdp_replay.compiler.compile import compile_events
from cdp_replay.evidence import folders
from cdp_replay.evidence.bundle import Bundle
from cdp_replay.evidence.recording_snapshots import add_recorded
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.storage_state import load_state
from cdp_replay.evidence.trace import Trace, load_trace, zip_of
from cdp_replay.healing import proposals
from cdp_replay.jobs.temporal.payloads import earlier_from, job_from
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recorder.event_journal import load_events

HERE = Path(__file__).parent
RECORDED = HERE / "recordings_v1" / "expense.yaml"


def proposed(sample, recipe_path):
    place = proposals._place_of(recipe_path)
    place.parent.mkdir()
    shutil.copyfile(sample, place)
    return proposals.proposal_for(recipe_path)


def test_version_1_events_compile_to_the_steps_that_they_gave():
    def outline(recipe):
        steps = [
            (step.action, getattr(step, "value", None), step.commit, step.fingerprint and step.fingerprint.name)
            for step in recipe.steps
        ]
        return recipe.id, recipe.params, steps

    # That release took every typed value for text.
    merchant, amount = (released := load_recipe(RECORDED)).params
    expected = evolve(released, params=(merchant, evolve(amount, type="number")))
    assert outline(compile_events(load_events(HERE / "events_v1.json")).recipe) == outline(expected)


def test_the_snapshots_of_a_version_1_recording_are_found_for_its_steps():
    shutil.copytree(RECORDED.parent, folders.folder_of("recordings"))
    recipe, trace = load_recipe(RECORDED), Trace({}, [])
    add_recorded(trace, recipe, {7: recipe.steps[-1].id}, Redactor())
    assert b"Corner Bakery" in trace.files[trace.captures[0]["snapshot"]]


def test_a_version_1_proposal_can_be_accepted(tmp_path):
    (path := tmp_path / "r.yaml").write_text("steps: [{action: click, id: save, selector: '#old'}]")
    proposed(HERE / "proposal_v1.json", path).accept()
    assert load_recipe(path).steps[0].selector == "#new"


def test_a_version_1_order_in_temporals_history_still_makes_its_job():
    job = job_from(json.loads((HERE / "temporal_order_v1.json").read_text()))
    assert (job.recipe.id, job.values["buyer"], job.options.yes) == ("shop", "Dee", True)


def test_a_version_2_order_still_says_what_the_earlier_run_did():
    payload = json.loads((HERE / "temporal_order_v2.json").read_text())
    assert job_from(payload).options.resume
    assert [(entry.step_id, entry.outcome) for entry in earlier_from(payload).entries] == [("save", "done")]


def test_an_order_from_a_newer_version_is_refused():
    with pytest.raises(UsageError, match="Upgrade"):
        job_from(json.loads((HERE / "temporal_order_v1.json").read_text()) | {"version": 3})


def as_trace(index):
    (path := index.with_suffix(".zip")).write_bytes(zip_of({"trace.json": index.read_bytes()}))
    return load_trace(path)


@pytest.mark.parametrize(
    ("sample", "load"),
    [
        ("recipe_v1.yaml", load_recipe),
        ("events_v1.json", load_events),
        ("run_log_v1.jsonl", load_trace),
        ("storage_state_v1.json", load_state),
        ("bundle_v1/agent-events.json", load_trace),
        ("bundle_v1/agent-events.json", as_trace),
        ("bundle_v1/metadata.json", lambda path: Bundle.open(path.parent)),
        ("proposal_v1.json", lambda path: proposed(path, path.with_name("r.yaml"))),
    ],
)
def test_a_file_from_a_newer_version_is_refused_with_the_advice_to_upgrade(tmp_path, sample, load):
    text = (HERE / sample).read_text(encoding="utf-8")
    newer = text.replace('"version": 1', '"version": 2', 1).replace("version: 1", "version: 3", 1)
    (path := tmp_path / Path(sample).name).write_text(newer, encoding="utf-8")
    with pytest.raises(UsageError, match="Upgrade"):
        load(path)
