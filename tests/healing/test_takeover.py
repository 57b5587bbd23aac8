"""A person heals a recipe in a real window, with a real mouse and keyboard."""

# ruff: noqa: E501  The pages are easier to read unbroken.

import json
import os
import re
import shutil
import subprocess

import pytest
import trio

from cdp_replay.recipe.files import load_recipe
from tests.support.command import COMMAND

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

BEFORE = """<label>Note <input></label> <button id=main onclick=act('follow')>Follow topic</button>
    <button id=last onclick="effect({action: 'finish'}, 'last')">Finish</button>"""
# The page tells the test where things are on the screen, as a person would see for themselves.
EYES = """<script>setInterval(() => {
  const notice = document.querySelector("cdp-replay-takeover")?.shadowRoot;
  const places = {};
  for (const element of [...document.querySelectorAll("button, input"), ...(notice?.querySelectorAll("button") ?? [])]) {
    const box = element.getBoundingClientRect();
    if (box.width) places[element.textContent || "field"] = [box.x + box.width / 2, box.y + box.height / 2];
  }
  fetch("/eyes?" + new URLSearchParams({ seen: JSON.stringify({ places, asked: notice?.textContent ?? "", pointer: window.pointer }) }));
}, 100);
onmousemove = (event) => (window.pointer = [event.screenX - event.clientX, event.screenY - event.clientY]);</script>"""


@pytest.fixture(scope="module")
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as number:
            yield f":{number.readline().strip()}"
        server.terminate()


class Person:
    def __init__(self, site, display):
        self._environ, self._seen = {**os.environ, "DISPLAY": display}, {"places": {}}
        site.route("/eyes", lambda request: self._seen.update(json.loads(request.query["seen"])))

    async def heal(self, path, gestures, *arguments):
        """Run `cdp-replay heal`, and make these gestures once it has paused."""
        command = [*COMMAND, "heal", path, "--json", "--again", "--step-timeout=2", "--viewport=800x400", *arguments]
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._act, gestures)
            with trio.fail_after(150):
                done = await trio.run_process(command, env=self._environ, capture_stdout=True, check=False)
            nursery.cancel_scope.cancel()
        return json.loads(done.stdout)

    async def _act(self, gestures):
        await self._see("Continue")
        nudge = 0
        while not self._seen.get("pointer"):
            nudge = 1 - nudge
            await self._xdotool("mousemove", 300 + nudge, 350)
        for gesture in gestures:
            if gesture.startswith("read "):
                while gesture[5:] not in self._seen.get("asked", ""):
                    await trio.sleep(0.05)
                continue
            if gesture.startswith("type "):
                await self._xdotool("type", gesture[5:])
                continue
            x, y = await self._see(gesture)
            left, top = self._seen["pointer"]
            await self._xdotool("mousemove", round(left + x), round(top + y), "sleep", 0.2, "click", 1, "sleep", 0.4)

    async def _see(self, name):
        while name not in self._seen["places"]:
            await trio.sleep(0.05)
        return self._seen["places"][name]

    async def _xdotool(self, *arguments):
        await trio.run_process(["xdotool", *map(str, arguments)], env=self._environ)


@pytest.fixture
def person(site, display):
    return Person(site, display)


async def test_a_recipe_healed_by_a_person_replays_with_no_healing(task, person):
    await task.record(BEFORE, ("input", "first"), "#main", "#last")
    # With a line that does not come again, any other new one contradicts. The buttons that the person presses are none.
    task.path.write_text(re.sub(r"( +)shows: Done\n", r"\g<0>\1also_shows: [Tips]\n", task.path.read_text()))
    changed = BEFORE.replace("<label>Note <input></label>", "<label>Remark <input></label>").replace(
        "<button id=main onclick=act('follow')>Follow topic</button>",
        "<button onclick='main.hidden = false'>Alerts</button><button id=main hidden onclick=act('follow')>Watch</button>",
    )
    task.show(changed + EYES)
    gestures = ["field", "type second", "Continue", "read Follow topic", "Alerts", "Watch", "Continue"]
    result = await person.heal(task.path, gestures, "--yes", "--param", "note=second")
    assert result["status"] == "done", result
    assert [step["found_by"] for step in result["steps"][1:3]] == ["person", "person"]
    assert task.site.effects == [{"action": "follow", "note": "second"}, {"action": "finish"}]
    assert [step.target.name for step in load_recipe(task.path).steps[1:]] == ["Remark", "Alerts", "Watch", "Finish"]

    task.show(changed)
    again = await task.replay({"note": "third"})
    assert {step.found_by for step in again.steps[1:]} == {"recorded"}
    assert task.site.effects[2:] == [{"action": "follow", "note": "third"}, {"action": "finish"}]


async def test_a_person_who_runs_ahead_cannot_make_a_later_commit_happen_twice(task, person):
    page = "<button id=a onclick='main.hidden = false'>Next</button><button id=main hidden onclick=act('send')>Send</button>"
    await task.record(page, "#a", "#main")
    task.show(page.replace("Next", "Onwards") + EYES)
    result = await person.heal(task.path, ["Onwards", "Send", "Continue"], "--yes")
    assert (result["status"], task.actions) == ("failed", [])
    assert "went on to a later step" in str(result["failure"]["seen"])


async def test_heal_asks_before_it_repeats_a_commit(task):
    await task.record(BEFORE, "#main", "#last")
    answers = iter([True, False])
    result = await task.replay(confirm_commits=True, confirm=lambda question: next(answers))
    assert (result.status, task.actions) == ("needs_person", ["follow"])
