import pytest


@pytest.fixture
async def page(browser):
    async with browser.new_page(isolated=True) as opened:
        yield opened


@pytest.fixture
def show(page, site):
    """Serve some markup, which has `effect()`, and go there."""

    async def go(markup, path="/page"):
        await page.goto(site.page(path, f"<!doctype html><script src=/site.js></script>{markup}"))

    return go
