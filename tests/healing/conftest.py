import pytest

import cdp_replay
from cdp_replay.browser import real_input
from cdp_replay.errors import RunError
from tests.support.model import ScriptedModel

SCRIPT = """<!doctype html><meta charset=utf-8><title>Desk</title><script src=/site.js></script><script>
const act = async (action) => {
  await effect({ action, note: document.querySelector("input")?.value ?? "" });
  document.querySelector("output").textContent = "Done";
};</script>"""


class Task:
    """A page that can be changed, and a recipe recorded on it."""

    def __init__(self, browser, site, path, monkeypatch):
        self.browser, self.site, self.path, self._monkeypatch = browser, site, path, monkeypatch

    def show(self, html):
        return self.site.page("/desk", f"{SCRIPT}{html}<output></output>")

    async def record(self, html, *gestures):
        """A gesture is a selector to click, or a selector with the text to type there."""
        async with cdp_replay.Recorder(self.browser, self.show(html)) as recorder:
            await recorder.tabs.until(lambda: recorder.page.main.loaded, 10)
            for gesture in gestures:
                await self.gesture(recorder.page, gesture)
                await recorder.settle()
            await recorder.page.close()
        recorder.recipe.save(self.path)
        self.path.write_text("# Kept through every heal.\n" + self.path.read_text())
        self.site.effects.clear()

    async def gesture(self, page, gesture):
        selector, text = (gesture, "") if isinstance(gesture, str) else gesture
        [found] = await page.main.call("describe.candidates", {"selector": selector})
        x, y, width, height = found["target"]["box"]
        await real_input.click(page, (x + width / 2, y + height / 2))
        if text:
            await page.cdp.call("Input.insertText", {"text": text})

    def model(self, *answers):
        model = ScriptedModel(self.site, *answers)
        for name, value in model.environ.items():
            self._monkeypatch.setenv(name, value)
        return model

    async def replay(self, params=None, **options):
        """The result, however the run ended."""
        try:
            return await cdp_replay.replay(
                self.path, params, browser=self.browser, again=True, **{"step_timeout": 1.5, **options}
            )
        except RunError as error:
            return error.result

    @property
    def actions(self):
        return [effect["action"] for effect in self.site.effects]


@pytest.fixture
def task(browser, site, tmp_path, monkeypatch):
    return Task(browser, site, tmp_path / "desk.yaml", monkeypatch)
