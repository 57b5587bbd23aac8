"""Every gesture of a person, made with real input on the element that a selector names."""

import contextlib
import json

import trio

from cdp_replay.browser import real_input
from cdp_replay.demo.person import until, until_shown

_LOCATE = """(selector, [across, down]) => {
  if (document.readyState !== "complete") return null;
  const [css, text] = selector.split(" = ");
  const fits = (element) => element.checkVisibility() && (text === undefined || element.textContent.trim() === text);
  const element = selector.startsWith("js:") ? eval(selector.slice(3)) : [...document.querySelectorAll(css)].find(fits);
  if (!element) return null;
  element.scrollIntoViewIfNeeded();
  const box = element.getClientRects()[0];
  return box && [box.x + box.width * across, box.y + box.height * down];
}"""
MIDDLE = (0.5, 0.5)


class Hands:
    """A selector is CSS, `CSS = exact text`, or `js:` and an expression. `pause` follows each gesture."""

    def __init__(self, page, pause=0.0):
        self.page, self.pause = page, pause

    async def until(self, expression):
        return await until(self.page, expression, expression[-100:])

    async def see(self, text):
        await until_shown(self.page, text)

    async def point(self, selector, at=MIDDLE):
        return tuple(await self.until(f"({_LOCATE})({json.dumps(selector)}, {json.dumps(at)})"))

    async def hover(self, selector, at=MIDDLE):
        await real_input.move(self.page, await self.point(selector, at))
        await trio.sleep(self.pause)

    async def click(self, selector, at=MIDDLE, **how):
        await self.click_at(await self.point(selector, at), **how)

    async def click_at(self, point, **how):
        await real_input.move(self.page, point)
        await real_input.click(self.page, point, **how)
        await trio.sleep(self.pause)

    async def type(self, text):
        await real_input.type_keys(self.page, text)
        await trio.sleep(self.pause)

    async def fill(self, selector, text):
        await self.click(selector)
        await self.type(text)

    async def press(self, *chords):
        for chord in chords:
            await real_input.press(self.page, chord)
        await trio.sleep(self.pause)

    async def drag(self, source, goal, start=MIDDLE, end=MIDDLE):
        await self.drag_between(await self.point(source, start), await self.point(goal, end))

    async def drag_between(self, start, end):
        await real_input.move(self.page, start)
        with contextlib.closing(real_input.DragGesture(self.page)) as dragging:
            await dragging.press(start)
            await dragging.glide(end)
            await dragging.glide(end, 1)
            await dragging.release()
        await trio.sleep(self.pause)

    async def wheel(self, selector, pixels):
        x, y = await self.point(selector)
        await real_input.move(self.page, (x, y))
        turn = {"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": pixels}
        await self.page.cdp.call("Input.dispatchMouseEvent", turn)
        await self.until("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    async def in_tab(self, number):
        tabs = self.page.tabs
        assert await tabs.until(lambda: len(tabs.pages) >= number, 20)
        tabs.pages[number - 1].bring_to_front()
        return Hands(tabs.pages[number - 1], self.pause)
