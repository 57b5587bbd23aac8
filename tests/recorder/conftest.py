import os
import shutil
import subprocess

import pytest

from cdp_replay import Recorder, replay
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from tests.support.gestures import Hands


@pytest.fixture
def record(browser, site):
    """`await record(path, act)` gives the recorder, once `act(hands)` has been done on that page."""

    async def run(path, act, *, stores=0, **options):
        async with Recorder(browser, site.url(path), **options) as recorder:
            hands = Hands(recorder.page)
            await hands.until("document.readyState === 'complete'")
            await recorder.settle()
            hands.recorder = recorder
            await act(hands)
            await site.wait_for_effects(stores)
        for page in recorder.tabs.open_pages:
            await page.close()
        return recorder

    return run


@pytest.fixture
def round_trip(browser, site, record):
    """Record, check what the server got, replay from the YAML, and check again. Gives the steps after the first."""

    async def run(page, act, stored, *, params=None, replayed=None):
        recorder = await record(f"gestures/{page}.html", act, stores=len(stored))
        assert site.effects == stored
        assert recorder.warnings == ()
        site.effects.clear()
        site.replaying = True
        recipe = parse_recipe(dump_recipe(recorder.recipe))
        result = await replay(recipe, params, browser=browser, yes=True, evidence=False)
        assert site.effects == (replayed or stored), f"{dump_recipe(recipe)}\n{result}\n{recorder.events}"
        assert not result.warnings
        return recipe.steps[1:]

    return run


@pytest.fixture
def desktop():
    """The environment of a screen with a window manager."""
    if not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))):
        pytest.skip("needs Xvfb, xdotool and openbox")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as number:
            environ = {**os.environ, "DISPLAY": f":{number.readline().strip()}"}
        with subprocess.Popen(["openbox"], env=environ, stderr=subprocess.DEVNULL) as manager:
            yield environ
            manager.terminate()
        server.terminate()
