"""The commands themselves, in a real window with a real mouse and keyboard."""

import contextlib
import functools
import itertools
import json
import os
import shutil
import signal
import subprocess
import types

import pytest
import trio

import cdp_replay
from cdp_replay.browser.address import websocket_address
from cdp_replay.cdp import open_connection
from cdp_replay.healing import proposals
from cdp_replay.recipe.files import load_recipe
from cdp_replay.store import versions
from cdp_replay.store.ledger import Ledger
from tests.support.command import COMMAND
from tests.support.hands import Hands, eventually

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
FILED = {"memo": "Taxi", "passphrase": "open sesame 41"}
ORIGIN = """window.onmousemove ??= (e) => (window.corner = [e.screenX - e.clientX, e.screenY - e.clientY]);
window.corner"""


@pytest.fixture(scope="module")
def screen():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as number:
            yield f":{number.readline().strip()}"
        server.terminate()


class AtTheScreen(Hands):
    """It looks through a connection of its own, and acts only with the X server's mouse and keyboard."""

    def __init__(self, session, process, environ):
        super().__init__(types.SimpleNamespace(cdp=session))
        self.process, self._environ = process, environ

    async def click(self, name, role="button"):
        x, y = await self.point_of(role, name)
        nudges = itertools.cycle([0, 1])

        async def corner():
            await self._xdotool("mousemove", 500 + next(nudges), 600)
            return (await self.page.cdp.call("Runtime.evaluate", {"expression": ORIGIN, "returnByValue": True}))[
                "result"
            ].get("value")

        left, top = await eventually(corner, "the pointer to be over the page")
        await self._xdotool("mousemove", round(left + x), round(top + y), "click", 1)

    async def fill(self, name, text, role="textbox"):
        await self.click(name, role)
        await self._xdotool("type", text)
        await self.see(text)

    async def _xdotool(self, *arguments):
        await trio.run_process(["xdotool", *map(str, arguments)], env=self._environ)


@pytest.fixture
def command(screen, tmp_path):
    """Runs one in a window. When the block ends it has exited, and `printed` has its JSON."""

    @contextlib.asynccontextmanager
    async def run(name, path, *arguments):
        environ, profile, printed = {**os.environ, "DISPLAY": screen}, tmp_path / "profile", tmp_path / "printed"
        words = [*COMMAND, name, path, "--json", "--profile", profile, "--browser-arg=--remote-debugging-port=0"]

        async def address():
            with contextlib.suppress(cdp_replay.UsageError):
                return await websocket_address(profile)

        async def tab():
            targets = (await connection.root.call("Target.getTargets", {}))["targetInfos"]
            return next((each["targetId"] for each in targets if each["url"].startswith("http://127.0.0.1")), None)

        with trio.fail_after(180), printed.open("wb") as out:
            async with trio.open_nursery() as nursery:
                start = functools.partial(trio.run_process, [*words, *arguments], env=environ, stdout=out, check=False)
                process = await nursery.start(start)
                async with open_connection(await eventually(address, "the browser")) as connection:
                    attach = {"targetId": await eventually(tab, "its tab"), "flatten": True}
                    session = connection.session(
                        (await connection.root.call("Target.attachToTarget", attach))["sessionId"]
                    )
                    yield (person := AtTheScreen(session, process, environ))
        person.printed = json.loads(printed.read_text())

    return run


async def test_a_new_required_field_is_mended_in_the_debugger(claims, command):
    claims.demands = "browser"
    # With no end to its time, only the browser's refusal can end the commit's wait for its write.
    async with command("debug", claims.path, "--step-timeout=3000") as person:
        await person.see("Paused · step 2 of 4")
        await person.click("Continue")
        await person.click("Commit")
        await person.see('"Cost centre" is required and empty')
        await person.fill("Cost centre", "Research")
        await person.click("Insert")
        await person.see("Paused · step 5 of 5")
        assert claims.posts == 0
        await person.click("Continue")
        await person.click("Commit")
    assert (person.process.returncode, claims.stored) == (0, [FILED | {"centre": "Research"}]), person.printed
    assert [step.subject for step in load_recipe(claims.path).steps[3:]] == ["Cost centre", "Submit"]
    assert ["rollback" in said for said in person.printed["warnings"] if said.startswith("Saved")] == [True, False]


async def test_heal_pauses_at_a_form_that_the_pages_script_refuses(claims, command):
    claims.demands = "script"
    # Only the commit is hurried, since it waits all of its time for a write that the script will not send.
    claims.path.write_text(claims.path.read_text().replace("commit: true", "commit: true\n    timeout_ms: 3000"))
    before = claims.path.read_text()
    async with command("heal", claims.path, "--yes", "--heal=propose") as person:
        await person.see("Fill in what is missing")
        await person.fill("Cost centre", "Research")
        await person.click("Continue")
    assert (person.process.returncode, claims.stored) == (0, [FILED | {"centre": "Research"}]), person.printed
    assert claims.path.read_text() == before
    proposals.proposal_for(claims.path).accept()
    *_, new, commit = load_recipe(claims.path).steps
    assert (new.subject, commit.verify.requests[0].sends[-1].field) == ("Cost centre", "centre")
    assert [version.kind for version in versions.history(claims.path)] == ["found", "heal"]


async def test_ctrl_c_at_a_question_sends_nothing(claims, command):
    async with command("debug", claims.path, "--run-to", "4") as person:
        await person.see("Paused · step 4 of 4")
        await person.click("Step")
        await person.see("Not now")
        person.process.send_signal(signal.SIGINT)
    assert (person.process.returncode, claims.posts, Ledger().entries()) == (130, 0, [])
