"""Ten times the steps, the DOM, the recorded events and the stored runs."""

import statistics
import time
import uuid
from functools import partial

import attrs
import trio

import cdp_replay
from benchmarks.scale.measure import cost, growth
from benchmarks.scale.tasks import shipment
from benchmarks.speed.contenders import OURS, Contender
from benchmarks.speed.recording import demonstrate, record
from benchmarks.speed.workloads import EXTRAS
from cdp_replay.compiler.compile import compile_events
from cdp_replay.demo.person import Person
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.store.runs import recent_runs, record_run
from cdp_replay.store.stats import stats_of

_CLICKS_ON_A_LARGE_PAGE = 20
_PLAYWRIGHT_ALLOWED = 3


async def replay_cost(browser, task, path, rounds=3):
    async def work():
        await cdp_replay.replay(path, browser=browser, again=True)
        task.confirm(OURS)

    return await cost(work, rounds)


async def steps(site, folder, shrink):
    """A recorded recipe with its clicks repeated, from reading its file to its result."""
    recorded = await record(shipment(site, clicks=len(EXTRAS)), folder / "steps.yaml")
    recipe = load_recipe(recorded.path)
    opening, typing, *clicks, save = (attrs.evolve(step, id="") for step in recipe.steps)

    async def cost_at(count):
        repeated = [clicks[number % len(clicks)] for number in range(count - 3)]
        path = attrs.evolve(recipe, steps=(opening, typing, *repeated, save)).save(folder / f"steps{count}.yaml")
        return await replay_cost(browser, shipment(site, clicks=count - 3), path)

    async with cdp_replay.launch() as browser:
        return await growth(cost_at, 200 // shrink)


async def dom(site, folder, shrink):
    """The whole replay, the page's load included."""

    async def cost_at(nodes):
        task = shipment(site, clicks=_CLICKS_ON_A_LARGE_PAGE, nodes=nodes)
        return await replay_cost(browser, task, (await record(task, folder / "dom.yaml")).path)

    async with cdp_replay.launch() as browser:
        return await growth(cost_at, 5000 // shrink)


async def large_page(site, folder, shrink):
    """One step on the large page: the time that 20 more clicks add to a run, so that the load is left out."""
    medians = {OURS: [], "playwright": []}
    with Contender(OURS) as ours, Contender("playwright") as playwright:
        for clicks in (0, _CLICKS_ON_A_LARGE_PAGE):
            make_task = partial(shipment, site, clicks=clicks, nodes=50_000 // shrink)
            recorded = await record(make_task(), folder / "large.yaml")
            times = {name: [] for name in medians}
            for number, contender in enumerate([ours, playwright] * 4):
                task = make_task(company=f"Birch Freight {number}")  # The same inputs again would be done already.
                times[contender.name].append(contender.run_warm(recorded.job(task))["seconds"])
                task.confirm(contender.name)
            for name, found in medians.items():
                found.append(statistics.median(times[name][1:]))
    step_ms = {name: (long - short) * 1000 / _CLICKS_ON_A_LARGE_PAGE for name, (short, long) in medians.items()}
    ratio = step_ms[OURS] / step_ms["playwright"]
    rounded = {name: round(value, 1) for name, value in step_ms.items()}
    return {"step_ms": rounded, "ratio": round(ratio, 2), "holds": 0 < ratio < _PLAYWRIGHT_ALLOWED}


async def events(site, folder, shrink):
    """Our CPU time while recording that many clicks, then the cost of reading and compiling the events."""

    async def cost_at(clicks):
        task, path = shipment(site, clicks=clicks), folder / f"{clicks}.events.json"
        began = time.process_time()
        async with cdp_replay.Recorder(browser, task.url, events=path) as recorder:
            await demonstrate(Person(recorder.page, pause=0.02), task)
        recording = time.process_time() - began
        task.confirm("the demonstration")

        async def work():
            if len(compile_events(load_events(path), "events").recipe.steps) != len(task.steps) + 1:
                raise SystemExit("The recording does not have one step for each gesture.")

        return {"recording_cpu_ms": round(recording * 1000), **await cost(work)}

    async with cdp_replay.launch() as browser:
        return await growth(cost_at, 200 // shrink)


async def runs(site, folder, shrink):
    """Storing one more run, listing the latest and computing the recipe's statistics."""
    task = shipment(site, clicks=len(EXTRAS))
    path = (await record(task, folder / "runs.yaml")).path
    recipe, result = load_recipe(path), await cdp_replay.replay(path, again=True)
    task.confirm(OURS)

    def store_one():
        if warnings := record_run(attrs.evolve(result, run_id=uuid.uuid4().hex), recipe):
            raise SystemExit(warnings[0])

    async def work():
        await trio.lowlevel.checkpoint()
        store_one()
        recent_runs(path)
        stats_of(recipe, path)

    async def cost_at(count):
        for _ in range(count - len(recent_runs(path, limit=count))):
            store_one()
        return await cost(work, rounds=5)

    return await growth(cost_at, 1000 // shrink)
