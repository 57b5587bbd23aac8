"""`cdp_replay.replay` and `batch` with their default settings. Reads one task a line, and answers with its time."""

import tempfile
from pathlib import Path

import trio

import cdp_replay
from benchmarks.speed.bare_peer import answer_tasks


async def carry_out(browser, task):
    recipe, params = task["recipe"], task["params"]
    if not task["more_params"]:
        await cdp_replay.replay(recipe, params, browser=browser)
        return
    every = [params, *task["more_params"]]
    shared = {name: value for name, value in params.items() if all(row[name] == value for row in every)}
    rows = [{name: value for name, value in row.items() if name not in shared} for row in every]
    with tempfile.TemporaryDirectory() as folder:
        result = await cdp_replay.batch(recipe, rows, Path(folder, "results.csv"), params=shared, browser=browser)
    if not result.ok:
        raise SystemExit(next(row.error for row in result.rows if row.status != "done"))


async def main():
    async with cdp_replay.launch() as browser:
        await answer_tasks(browser.connection, lambda task: carry_out(browser, task))


if __name__ == "__main__":
    trio.run(main)
