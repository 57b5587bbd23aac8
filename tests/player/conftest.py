import pytest

from cdp_replay import Recorder, replay
from cdp_replay.demo.person import Person
from cdp_replay.recipe.files import parse_recipe
from tests.support.shop import Shop


@pytest.fixture
def demonstrate(browser, site):
    """Record `await act(person)` on a page, then leave the site empty and ready for a replay."""

    async def record(path, act):
        async with Recorder(browser, site.url(path)) as recorder:
            await act(Person(recorder.page))
            await recorder.settle()
        for page in recorder.tabs.pages:
            await page.close()
        site.effects.clear()
        site.requests.clear()
        site.replaying = True
        return recorder.recipe

    return record


@pytest.fixture
def play(browser):
    """Replay a recipe, or the YAML of one, in the shared browser."""

    async def run(recipe, params=None, **options):
        recipe = parse_recipe(recipe) if isinstance(recipe, str) else recipe
        return await replay(recipe, params, browser=browser, **options)

    return run


@pytest.fixture
def shop(site):
    return Shop(site)
