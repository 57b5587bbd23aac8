import contextlib
import json
import signal
import subprocess

import pytest
import trio

from cdp_replay import limits, replay
from cdp_replay.recipe.files import load_recipe
from tests.support.command import COMMAND

# The page says where its controls are on the screen, as a person would see for themselves.
EYES = """<script src=/site.js></script><style>body > * { display: block; margin: 30px; height: 40px }</style><script>
onmousemove = ({ screenX, screenY, x, y }) => {
  const places = [...document.querySelectorAll("[id]")].map((element) => {
    const box = element.getBoundingClientRect();
    return [element.id, [screenX - x + box.x + 12, screenY - y + box.y + 12].map(Math.round)];
  });
  new Image().src = "/eyes?" + new URLSearchParams({ places: JSON.stringify(Object.fromEntries(places)) });
};</script>"""


@contextlib.asynccontextmanager
async def recording(url, path, *arguments, **options):
    command = [*COMMAND, "record", url, "-o", str(path), "--json", *arguments]
    process = await trio.lowlevel.open_process(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
    try:
        with trio.fail_after(120):
            said = b""
            while b"Recording" not in said:
                said += (more := await process.stderr.receive_some())
                assert more, said
            yield process
    finally:
        process.kill()
        await process.wait()


async def result_of(process):
    printed = b"".join([chunk async for chunk in process.stdout])
    assert await process.wait() == 0
    return json.loads(printed)


async def test_an_interrupt_saves_and_compile_builds_the_same_recipe(site, browser_address, tmp_path, cli):
    path = tmp_path / "look.yaml"
    path.write_text("an earlier recipe")
    async with recording(site.page("start", "<h1>Start</h1>"), path, "--connect", browser_address) as process:
        process.send_signal(signal.SIGINT)
        result = await result_of(process)
    assert (result["path"], result["params"]) == (str(path), [])
    assert (tmp_path / "look.yaml.bak").read_text() == "an earlier recipe"
    again = cli("compile", result["events"], "-o", tmp_path / "again" / "look.yaml", "--json")
    assert load_recipe(again.json["path"]) == load_recipe(path)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not JSON"),
        ('[{"type": "click"}]', "cdp-replay import"),
        ('{"version": 2, "events": []}', "version 2"),
        ('{"version": 1, "events": []}', "no gesture"),
        ('{"version": 1, "events": [{"kind": "key", "id": "1", "key": 5}]}', "event 1 is wrong: `key` must be text"),
        (None, "MiB"),
    ],
)
def test_compile_names_what_is_wrong_with_a_file(cli, tmp_path, text, said):
    path = tmp_path / "bad.events.json"
    path.write_text(" " * (limits.EVENTS_BYTES + 1) if text is None else text)
    done = cli("compile", path)
    assert done.returncode == 2
    assert said in done.stderr
    assert not (tmp_path / "bad.yaml").exists()


async def test_a_person_at_a_window_with_a_real_mouse_and_keyboard(site, desktop, browser, tmp_path):
    places = {}
    site.route("eyes", lambda request: places.update(json.loads(request.query["places"])))
    first = site.page("first", EYES + "<button id=begin onclick='effect({began: true})'>Begin</button>")
    form = """<input id=boat aria-label=Boat name=boat><select id=berth aria-label=Berth name=berth>
        <option>North</option><option>South</option></select><button id=moor>Moor</button>"""
    second = site.page("second", f"{EYES}<form method=post action='/effect?redirect=/first'>{form}</form>")

    async def xdotool(*words):
        await trio.run_process(["xdotool", *map(str, words)], env=desktop)

    async def click(name):
        while name not in places:
            await xdotool("mousemove", 600, 500, "sleep", 0.05, "mousemove", 602, 500, "sleep", 0.05)
        await xdotool("mousemove", *places[name], "sleep", 0.1, "click", 1, "sleep", 0.1)

    path = tmp_path / "moor.yaml"
    async with recording(first, path, "--headed", env=desktop) as process:
        await click("begin")
        await site.wait_for_effects(1, 60)
        await xdotool("key", "ctrl+l", "sleep", 0.2, "type", second + "\n")
        await click("boat")
        await xdotool("type", "Skua")
        await xdotool("key", "Tab", "Down")
        del places["begin"]
        await click("moor")
        while "begin" not in places:
            await xdotool("mousemove", 600, 500, "sleep", 0.05, "mousemove", 602, 500, "sleep", 0.05)
        await xdotool("key", "alt+F4")
        result = await result_of(process)

    assert [step["action"] for step in result["steps"]] == ["navigate", "click", "navigate", "type", "select", "click"]
    site.effects.clear()
    await replay(path, {"boat": "Gannet"}, browser=browser)
    assert site.effects == [{"began": True}, {"boat": "Gannet", "berth": "South"}]
