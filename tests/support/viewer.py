"""Looking into the trace viewer's snapshots, each of which has an origin of its own."""

from tests.support.hands import eventually

_ALL_SHOWN = "!!document.querySelector('iframe[data-ready]') && !document.querySelector('iframe:not([data-ready])')"


async def snapshots_in(frame):
    """The frames inside `frame`, in the document's order, once each is shown."""

    async def shown():
        if not await frame.evaluate(_ALL_SHOWN):
            return None
        children = [each for each in frame.page.frames.values() if each.parent is frame]
        return children if len(children) == await frame.evaluate("frames.length") else None

    return await eventually(shown, "the snapshots")
