"""Time and memory of one piece of work at two sizes."""

import gc
import statistics
import time
import tracemalloc

GROWTH_ALLOWED = 12


async def cost(work, rounds=3):
    """The median time of `await work()`, then its peak of Python memory in a further run, as tracing slows it."""
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        await work()
        times.append(time.perf_counter() - began)
    gc.collect()
    tracemalloc.start()
    try:
        await work()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return {"ms": round(statistics.median(times) * 1000, 1), "peak_kib": round(peak / 1024)}


async def growth(cost_at, size):
    """What `await cost_at(n)` gives at `size` and at ten times that, and by how much each figure grew."""
    small, large = await cost_at(size), await cost_at(size * 10)
    ratios = {name: round(large[name] / small[name], 2) for name in small}
    return {str(size): small, str(size * 10): large, "growth": ratios, "holds": max(ratios.values()) <= GROWTH_ALLOWED}
