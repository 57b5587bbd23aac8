"""A person's hands and eyes on a tab: controls are found by role and name, and worked with real input."""

import base64
from pathlib import Path

import trio

from cdp_replay.browser import real_input
from cdp_replay.errors import BrowserError

PATIENCE_SECONDS = 60


async def eventually(question, what="it"):
    """The first true answer of an async `question`."""
    with trio.move_on_after(PATIENCE_SECONDS):
        while True:
            try:
                if answer := await question():
                    return answer
            except BrowserError:
                pass  # The element or its document was replaced while it was being looked at.
            await trio.sleep(0.05)
    raise AssertionError(f"Waited in vain for {what}.")


class Hands:
    """The accessibility tree reaches into closed shadow roots, so this works the toolbar too."""

    def __init__(self, page):
        self.page = page

    async def nodes(self):
        nodes = (await self.page.cdp.call("Accessibility.getFullAXTree", {}))["nodes"]
        return [node for node in nodes if not node["ignored"] and node.get("name", {}).get("value")]

    async def text(self):
        return "\n".join(node["name"]["value"] for node in await self.nodes())

    async def see(self, text):
        async def is_there():
            return text in await self.text()

        try:
            await eventually(is_there)
        except AssertionError:
            raise AssertionError(f"{text!r} is not on the page:\n{await self.text()}") from None

    async def see_no_more(self, text):
        async def is_gone():
            return text not in await self.text()

        await eventually(is_gone, f"{text!r} to go")

    async def point_of(self, role, name):
        """The middle of the last control whose name is `name`, or else begins with it."""

        async def found():
            nodes = [node for node in await self.nodes() if node["role"]["value"] == role]
            exact = [node for node in nodes if node["name"]["value"].strip() == name]
            for node in (exact or [node for node in nodes if node["name"]["value"].startswith(name)])[-1:]:
                reference = {"backendNodeId": node["backendDOMNodeId"]}
                await self.page.cdp.call("DOM.scrollIntoViewIfNeeded", reference)
                for quad in (await self.page.cdp.call("DOM.getContentQuads", reference))["quads"]:
                    return sum(quad[0::2]) / 4, sum(quad[1::2]) / 4
            return None

        try:
            return await eventually(found)
        except AssertionError:
            raise AssertionError(f"No {role} {name!r} is on the page:\n{await self.text()}") from None

    async def click(self, name, role="button"):
        self.page.bring_to_front()
        await real_input.click(self.page, await self.point_of(role, name))

    async def fill(self, name, text, role="textbox"):
        await self.click(name, role)
        await self.press("Control+a")
        await self.page.cdp.call("Input.insertText", {"text": text})

    async def press(self, chord):
        await real_input.press(self.page, chord)

    async def evaluate(self, source):
        return await self.page.main.evaluate(source)

    async def picture(self, path):
        shot = await self.page.cdp.call("Page.captureScreenshot", {})
        Path(path).write_bytes(base64.b64decode(shot["data"]))
