"""Runs a recipe in the debugger, with a person's hands on its toolbar."""

import contextlib

import attrs
import trio

from cdp_replay.errors import TargetGone
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.debugging.debugger import debugged
from cdp_replay.player.replay import carry_out
from cdp_replay.player.session import Plugin
from tests.support.hands import Hands, eventually


class Debugging(Hands, Plugin):
    """`result` is there once the block of `debugging` has ended."""

    result = session = None

    def __init__(self):
        self.notes = []

    async def opened(self, session):
        self.session = session

    @property
    def page(self):
        return self.session.tab.living_page

    async def click(self, name, role="button"):
        with contextlib.suppress(TargetGone):  # A press that ends the run may not be answered before its tab closes.
            await super().click(name, role)

    async def commit(self):
        await self.see("Not now")
        await self.click("Commit")

    async def await_frame(self, path, condition):
        async def holds():
            frames = [frame for page in self.session.tabs.open_pages for frame in page.frames.values()]
            return any([await frame.evaluate(condition) for frame in frames if frame.url.endswith(path)])

        await eventually(holds, condition)

    async def is_enabled(self, name):
        buttons = [each for each in await self.nodes() if each["role"]["value"] == "button"]
        named = [each for each in buttons if each["name"]["value"] == name]
        return any(all(state["name"] != "disabled" for state in each["properties"]) for each in named)


@contextlib.asynccontextmanager
async def debugging(browser, path, params=None, *, run_to="", slow=False, **options):
    """The block ends when the run has."""
    person = Debugging()
    job = prepare(path, params or {}, Options(**options, on_progress=lambda news: person.notes.append(news.message)))
    job = debugged(job, run_to=run_to, slow=slow)

    async def run():
        person.result = await carry_out(attrs.evolve(job, plugins=(*job.plugins, person)), browser)

    async def has_a_tab():
        return person.session and person.session.tabs.pages

    with trio.fail_after(180):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(run)
            await eventually(has_a_tab, "the debugger's tab")
            yield person
