import json
import os
import signal
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trio import run

from cdp_replay.healing import EndpointFailed, Reply
from cdp_replay.healing.distill import distill
from cdp_replay.recipe.files import load_recipe, parse_recipe
from tests.support.command import COMMAND
from tests.support.model import ScriptedModel

RECIPE = parse_recipe("""
params: [{name: q, default: Lisbon}, {name: town, default: Porto}]
steps:
  - {action: navigate, url: "http://127.0.0.1/new", page: /new}
  - {action: click, page: /new, target: {role: link, name: Help}, verify: {url: /help, loads: true}}
  - {action: back, page: /help}
  - {action: type, page: /new, value: "{{q}}", target: {role: textbox, name: From}}
  - {action: type, page: /new, value: "{{town}}", target: {role: textbox, name: To}}
  - {action: click, page: /new, commit: true, target: {role: button, name: Book}}
  - {action: click, page: /new, target: {role: button, name: Close}}
""")


async def distilled(answer):
    async def healer(question):
        assert "Lisbon" not in question.observation
        return Reply(json.dumps(answer))

    return await distill(RECIPE, healer)


def keeping(*numbers, **more):
    return {"steps": [{"step": number} for number in numbers], **more}


async def test_it_may_describe_rename_reorder_and_drop_a_detour():
    answer = keeping(1, 5, 4, 6, description="Book a trip", params={"q": {"name": "origin"}})
    answer["steps"][2]["intent"] = "Leave from {{q}}"
    recipe = (await distilled(answer)).recipe
    assert [step.given for step in recipe.steps] == [(), ("{{town}}",), ("{{origin}}",), ()]
    assert (recipe.description, recipe.steps[2].intent) == ("Book a trip", "Leave from {{origin}}")


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (keeping(1, 4, 5), "dropped step 6, which commits"),
        (keeping(1, 4, 6, 5), "moved step 6"),
        (keeping(1, 4, 6), "dropped step 5"),
        (keeping(1, 2, 4, 5, 6), "dropped the way"),
        (keeping(1, 4, 5, 6, 6), "twice"),
        (keeping(1, 4, 5, 6, 8), "not recorded"),
        ({"steps": [{"step": 1, "selector": "#other"}]}, "may only describe"),
        (keeping(1, 4, 5, 6, params={"q": {"name": "town"}}), "taken"),
        ({"steps": "all"}, "no list"),
    ],
)
async def test_otherwise_the_plain_recipe_stands(answer, why):
    outcome = await distilled(answer)
    assert outcome.recipe == RECIPE
    assert why in outcome.note


async def test_the_plain_recipe_stands_when_the_endpoint_fails():
    async def healer(question):
        raise EndpointFailed("it is down")

    assert (await distill(RECIPE, healer)).recipe == RECIPE


@given(st.permutations(range(2, 8)), st.sets(st.integers(2, 7), max_size=3))
def test_no_answer_invents_a_target_or_changes_what_a_commit_sends(order, dropped):
    steps = run(distilled, keeping(1, *(number for number in order if number not in dropped))).recipe.steps
    assert all(step in RECIPE.steps for step in steps)
    [commit] = [index for index, step in enumerate(steps) if step.commit]
    assert {value for step in steps[:commit] for value in step.given} >= {"{{q}}", "{{town}}"}


def test_record_refuses_to_distill_with_no_model_before_it_starts(cli, tmp_path):
    done = cli("record", "http://127.0.0.1/", "--distill", "-o", tmp_path / "a.yaml")
    assert (done.returncode, "CDP_REPLAY_MODEL" in done.stderr) == (2, True)


def test_record_saves_the_distilled_recipe(site, browser_address, tmp_path):
    model = ScriptedModel(site, json.dumps(keeping(1, description="Open the desk")))
    path, url = tmp_path / "desk.yaml", site.page("/desk", "<h1>Desk</h1>")
    command = [*COMMAND, "record", url, "--distill", "--connect", browser_address, "-o", path]
    with subprocess.Popen(command, env=os.environ | model.environ, stderr=subprocess.PIPE, text=True) as recording:
        assert "Recording" in recording.stderr.readline()
        recording.send_signal(signal.SIGINT)
        assert "1010 tokens" in recording.stderr.read()
    assert load_recipe(path).description == "Open the desk"
