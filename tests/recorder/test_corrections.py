"""Correcting a saved recording's marks, through the library and at a terminal."""

import contextlib
import itertools
import os
import signal
import sys

import pytest
import trio

from cdp_replay import Recorder, replay
from cdp_replay.compiler.compile import compile_events
from cdp_replay.recipe import edit, step_edits
from cdp_replay.recipe.files import load_recipe, sidecar_of
from cdp_replay.recipe.plan import describe_effect
from cdp_replay.recorder.corrections import correct, marking_of
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.store.versions import update_recipe
from tests.support.command import COMMAND
from tests.support.hands import Hands, eventually

TOP_UP = """<script src=/site.js></script><label>Credit <input id=credit></label>
<div><p>Total <span id=total></span></p><button id=go>Pay now</button></div><p id=said role=status></p><script>
credit.oninput = () => total.textContent = "$" + credit.value;
go.onclick = async () => (await effect({credit: credit.value}), said.textContent = "Topped up");
</script>"""


async def top_up(page):
    person = Hands(page)
    await person.fill("Credit", "25.00")
    await person.click("Pay now")
    await person.see("Topped up")


def compiled(path):
    return compile_events(load_events(sidecar_of(path)), path.stem).recipe


@pytest.fixture
async def path(site, browser, tmp_path):
    async with Recorder(browser, site.page("top-up", TOP_UP), name="top-up") as recorder:
        await top_up(recorder.page)
        recorder.mark("destructive")
    await recorder.page.close()
    return recorder.save(tmp_path / "top-up.yaml")


async def test_any_mark_can_follow_any_other_and_compile_agrees(path):
    for marking in itertools.chain(*itertools.permutations(["commit", "destructive", "not_commit"], 2)):
        recipe = correct(path, load_recipe(path), 3, marking).recipe
        assert marking_of(recipe.steps[2]) == marking
        assert load_recipe(path) == compiled(path)


async def test_a_correction_keeps_other_edits_and_brings_the_total(path):
    correct(path, load_recipe(path), 3, "not_commit")
    update_recipe(path, lambda recipe: edit.change_param(recipe, "credit", {"name": "sum"}), "renamed")
    update_recipe(path, lambda recipe: step_edits.change_step(recipe, 3, {"intent": "Top up"}), "described")
    step = correct(path, load_recipe(path), 3, "destructive").recipe.steps[2]
    assert (step.intent, step.destructive, step.terms) == ("Top up", True, {"Total": "${{sum}}"})


async def test_a_recipe_without_its_events_is_still_corrected(path):
    sidecar_of(path).unlink()
    assert marking_of(correct(path, load_recipe(path), 3, "not_commit").recipe.steps[2]) == "not_commit"
    assert not sidecar_of(path).exists()


async def test_a_missed_step_that_is_marked_gets_its_write(site, browser, tmp_path):
    html = """<script src=/site.js></script><input type=search aria-label=Search id=words><button id=go>Search</button>
    <script>go.onclick = () => fetch("/search", {method: "POST", body: words.value})</script>"""
    site.route("/search", lambda request: [])
    async with Recorder(browser, site.page("find", html), name="find") as recorder:
        await Hands(recorder.page).fill("Search", "harbour dues", "searchbox")
        await Hands(recorder.page).click("Search")
    await recorder.page.close()
    path = recorder.save(tmp_path / "find.yaml")
    assert not load_recipe(path).steps[2].commit
    correct(path, load_recipe(path), 3, "commit")
    assert load_recipe(path) == compiled(path)
    site.requests.clear()
    await replay(path, browser=browser, dry_run=True)
    assert (await replay(path, browser=browser)).steps[2].effect_persisted.holds
    assert [request.path for request in site.requests].count("/search") == 1


class Terminal:
    def __init__(self, descriptor):
        self._stream, self._unread = trio.lowlevel.FdStream(descriptor), b""

    async def see(self, text):
        while text.encode() not in self._unread:
            self._unread += await self._stream.receive_some()
        self._unread = self._unread.partition(text.encode())[2]

    async def type(self, keys):
        await self._stream.send_all(keys.encode())

    async def press(self, key):
        """Once the program listens for a single key, as what comes earlier is discarded."""
        import termios

        async def listens():
            return not termios.tcgetattr(self._stream.fileno())[3] & termios.ICANON

        await eventually(listens)
        await self.type(key)


@pytest.fixture
def record(site, browser, browser_address, tmp_path):
    """Runs `record` at a terminal of its own, and does the task."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")

    @contextlib.asynccontextmanager
    async def recording(*arguments):
        ours, theirs = os.openpty()
        path, terminal = tmp_path / "top-up.yaml", Terminal(ours)
        command = [
            *COMMAND,
            "record",
            site.page("top-up", TOP_UP),
            "-o",
            path,
            "--connect",
            browser_address,
            *arguments,
        ]
        take_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
        async with browser.tabs(adopt_new=True) as tabs:
            process = await trio.lowlevel.open_process([sys.executable, "-c", take_terminal, *command], stdin=theirs)
            try:
                with trio.fail_after(120):
                    await terminal.see("Recording")
                    await top_up(tabs.open_pages[0])
                    yield terminal, process, path
                    assert await process.wait() == 0
            finally:
                process.kill()
                os.close(theirs)
                await terminal._stream.aclose()

    return recording


async def test_at_a_terminal_one_key_corrects_a_mark_and_a_number_adds_one(record):
    async with record() as (terminal, _, path):
        await terminal.type("\x03")
        await terminal.see("[pays or deletes]")
        assert load_recipe(path).steps[2].destructive
        await terminal.press("s")
        await terminal.see("give its number")
        await terminal.type("9\n")
        await terminal.see("no step '9'")
        await terminal.type("1\n")
        await terminal.see("[stores nothing]")
        await terminal.press("p")
        await terminal.see("give its number")
        # Python notices an interrupt that comes between a prompt and its read only once that read ends. If the
        # interrupt were ignored, this answer would bring the question again.
        await terminal.type("\x039\n")
    assert [describe_effect(step) for step in load_recipe(path).steps] == ["destructive", "", "commit"]
    assert load_recipe(path) == compiled(path)


async def test_at_a_terminal_a_parameter_is_renamed_retyped_and_fixed(record):
    async def choose(answer, key):
        await terminal.see("give its name")
        await terminal.type(f"{answer}\n")
        await terminal.see("r: rename")
        await terminal.press(key)

    async with record() as (terminal, _, path):
        await terminal.type("\x03")
        await terminal.see("[pays or deletes]")
        await terminal.press("\r")
        await choose("p1", "r")
        await terminal.see("Its new name")
        await terminal.type("sum\n")
        for kind, answer in [("date", "must be a date"), ("text", "Saved.")]:
            await choose("sum", "t")
            await terminal.see("Its type")
            await terminal.type(f"{kind}\n")
            await terminal.see(answer)
        [param] = load_recipe(path).params
        assert (param.name, param.type, load_recipe(path).steps[1].value) == ("sum", "text", "{{sum}}")
        await choose("sum", "f")
        await terminal.see("Enter finishes")
        await terminal.type("\n")
    assert (load_recipe(path).params, load_recipe(path).steps[1].value) == ((), param.default)


@pytest.mark.parametrize("how", ["signal", "json"])
async def test_a_script_that_shares_the_terminal_is_asked_nothing(record, how):
    async with record(*["--json"] * (how == "json")) as (terminal, process, _):
        if how == "json":
            await terminal.type("\x03")
        else:
            process.send_signal(signal.SIGINT)
        await terminal.see('Steps that store, pay or delete:\r\n  3. Click the "Pay now" button  [pays or deletes]')
