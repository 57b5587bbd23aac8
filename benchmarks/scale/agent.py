"""What an agent's actions cost beside a table of 5,000 rows."""

import statistics
import time

import cdp_replay
from benchmarks.scale.tasks import shipment
from benchmarks.speed.workloads import EXTRAS
from tests.support.refs import ref

_ADDED_MS_ALLOWED = 1000
_ROUNDS = 3


async def agent(site, folder, shrink):
    """Each action with its report, on a page with the table and on one without."""
    async with cdp_replay.launch() as browser:
        small, large = [await _times(browser, site, nodes) for nodes in (0, 50_000 // shrink)]
    added = max(large[name] - small[name] for name in small)
    return {"ms": {"without": small, "with": large}, "holds": added < _ADDED_MS_ALLOWED}


async def _times(browser, site, nodes):
    task, times = shipment(site, clicks=_ROUNDS, nodes=nodes), {"type": [], "click": [], "search": []}

    async def timed(name, action):
        began = time.perf_counter()
        said = str(await action)
        times[name].append(time.perf_counter() - began)
        return said

    async with cdp_replay.Backend(browser, again=True) as backend:
        page = await backend.navigate(task.url, reason="Open")
        for extra, text in zip(EXTRAS, ("A", "Alder", "Alder Freight"), strict=False):
            typed = await timed("type", backend.type(ref(page, "textbox"), text, reason="Name it"))
            await timed("click", backend.click(ref(page, f'button "Add {extra}"'), reason="Add it"))
            found = await timed("search", backend.snapshot(search="Customer 123"))
            if f'= "{text}"' not in typed or ("Order 123" in found) != bool(nodes):
                raise SystemExit(f"The agent was told:\n{typed}\n{found}")
        await backend.click(ref(page, 'button "Save'), reason="Save")
    task.confirm("the agent")
    return {name: round(statistics.median(each) * 1000) for name, each in times.items()}
