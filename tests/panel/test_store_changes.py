"""Renaming and deleting a recipe, and what the panel remembers of batches, runs and recordings."""

import pytest

from cdp_replay.healing import proposals
from cdp_replay.panel.activities import Browsers
from cdp_replay.panel.recording import Recording
from cdp_replay.panel.server import open_panel
from cdp_replay.player.job import load
from cdp_replay.recipe import step_edits
from cdp_replay.recipe.files import load_recipe, sidecar_of
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.result import Result, StepResult
from cdp_replay.store import overview, versions
from cdp_replay.store.recipes import recipes_folder, stored_names, stored_path
from cdp_replay.store.renaming import rename_recipe
from cdp_replay.store.runs import recent_runs, record_run
from tests.support.hands import eventually


async def change(client, name, what, expect=200, **fields):
    revision = (await client.api(f"/recipes/{name}"))["revision"]
    return await client.api(f"/recipes/{name}/{what}", {"revision": revision, **fields}, expect=expect)


async def offer_rows(client, name):
    rows = await client.api("/uploads?filename=claims.csv", b"merchant,amount\nInn,95.00\n")
    return await client.api(f"/recipes/{name}/batches", {"rows": rows["upload"]})


async def test_what_a_recipe_has_sent_outlives_its_name_and_its_file(client, site, expense, home):
    expense()
    await client.api(f"/activities/{(batch := await offer_rows(client, 'expense'))['id']}/start", {})
    assert (await client.until(batch, "over"))["result"]["ok"]

    await change(client, "expense", "name", new_name="claims")
    [listed] = (await client.api("/batches?name=claims"))["batches"]
    assert (listed["source"], listed["counts"], listed["recipe"]) == ("claims.csv", {"done": 1}, "claims")
    address = f"/api/recipes/claims/batches/{listed['id']}/results?token={client.token}"
    assert b"Inn" in (await client.send("GET", address))[1]
    again = await offer_rows(client, "claims")
    assert (await client.api(f"/activities/{again['id']}"))["to_send"] == 0
    assert "under way" in (await change(client, "claims", "deletion", expect=400))["error"]["message"]
    await client.api(f"/activities/{again['id']}/cancel", {})
    await client.until({"id": again["id"]}, "cancelled")

    exported = stored_path("claims").read_bytes()
    await change(client, "claims", "deletion")
    assert (stored_names(), list((home / "batches").iterdir())) == ([], [])
    await client.api("/imports", await client.api("/uploads?filename=claims.yaml", exported))
    assert len(versions.history(stored_path("claims"))) == 1 and recent_runs(stored_path("claims")) == []
    replay = await client.api("/recipes/claims/replays", {"params": {"merchant": "Inn", "amount": "95"}})
    assert (await client.until(replay, "over"))["result"]["status"] == "already_done"
    assert len(site.effects) == 1


@pytest.mark.parametrize("head", ["", "name: expense\n", "id: abc\nname: expense\n"])
def test_no_version_of_a_renamed_recipe_is_another_to_the_ledger(expense, head):
    path = expense()
    path.write_text(head + path.read_text())
    sidecar_of(path).write_text("events")
    known = load(path).recipe.id
    new = rename_recipe(path, "claims")
    assert (load(new).recipe.id, stored_names(), sidecar_of(new).read_text()) == (known, ["claims"], "events")
    assert "# Kept by the finance team." in new.read_text()
    versions.rollback(new, 1)
    assert load(new).recipe.id == known


async def test_callers_and_proposals_follow_a_new_name_and_a_taken_one_is_refused(client, expense):
    path, month = expense(), stored_path("month")
    month.write_text("steps: [{action: call, recipe: expense}]\n")
    step_id = load_recipe(month).steps[0].id
    proposals.save(path, lambda recipe: step_edits.change_step(recipe, 5, {"label": "File it"}), "found", write=False)
    for name, words in [("month", "already"), ("a/b", "cannot be")]:
        assert words in (await change(client, "expense", "name", expect=400, new_name=name))["error"]["message"]
    await change(client, "expense", "name", new_name="claims")
    assert [(step.recipe, step.id) for step in load_recipe(month).steps] == [("claims", step_id)]
    proposals.proposal_for(stored_path("claims")).accept()
    assert (load_recipe(stored_path("claims")).steps[4].label, load(stored_path("claims")).recipe.id) == (
        "File it",
        str(path.resolve()),
    )
    assert "called by 'month'" in (await change(client, "claims", "deletion", expect=400))["error"]["message"]


async def test_a_cancelled_run_is_listed_and_counts_for_nothing(client, site, expense):
    path = expense(destructive=True)
    activity = await client.api("/recipes/expense/replays", {})
    await client.until(activity, "waiting")
    await client.api(f"/activities/{activity['id']}/cancel", {})
    await client.until(activity, "over")
    [run] = (await client.api("/runs"))["runs"]
    assert (run["status"], run["failed_step"], site.effects) == ("cancelled", 5, [])
    assert overview.health_of(path).state == "new" and overview.overview(2).drifting == []


def test_a_step_that_broke_counts_unless_it_waited_for_a_person(expense):
    recipe = load_recipe(path := expense())
    for number, (status, at) in enumerate([("failed", 2), ("failed", 2), ("needs_person", 5)]):
        result = Result(str(number), "expense", status, recipe_path=str(path))
        result.steps = [StepResult(at, recipe.steps[at - 1].id, "type", "", "failed")]
        record_run(result, recipe)
    assert [(step.number, step.breaks, step.drifts) for step in overview.overview(2).drifting] == [("2", 2, 0)]


@pytest.mark.parametrize("ending", ["stop", "cancel"])
async def test_two_recordings_of_one_name_each_keep_their_events(browser_address, site, ending):
    first, second = (Recording(stored_path("claim"), site.url(f"expense_claim.html?n={n}"), "") for n in (1, 2))

    async def have_begun():
        return first.recorder and second.recorder

    async with open_panel(browsers=Browsers(connect=browser_address)) as panel:
        for recording in (first, second):
            panel.workshop.begin(recording)
        await eventually(have_begun)
        for recording, command in [(first, "stop"), (second, ending)]:
            await recording.obey(command, None)
            while not recording.is_over:
                await recording.wait_past(recording.revision)
    kept = ["claim", "claim 2"] if ending == "stop" else ["claim"]
    assert len(list(recipes_folder().glob("*.events.json"))) == len(kept) and stored_names() == kept
    for path in map(stored_path, kept):
        assert load_recipe(path).id in {getattr(event, "recipe_id", "") for event in load_events(sidecar_of(path))}
