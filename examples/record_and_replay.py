"""Record a task with the library, save its recipe, and replay it with other values.

    python examples/record_and_replay.py            a script plays the person
    python examples/record_and_replay.py --by-hand  you do: add an expense, then close the window

The site is the demo's, served on loopback.
"""

import sys
import tempfile
from pathlib import Path

import trio

import cdp_replay
from cdp_replay.demo.person import Person
from cdp_replay.demo.site import serve_expenses
from cdp_replay.demo.story import demonstrate


async def main(url, path, by_hand):
    async with cdp_replay.launch(headless=not by_hand) as browser, cdp_replay.Recorder(browser, url) as recorder:
        await (recorder.wait() if by_hand else demonstrate(Person(recorder.page)))
    recorder.save(path)
    print("Parameters:", *(param.name for param in recorder.recipe.params))

    # One browser serves any number of replays. Without `browser=`, each would launch its own.
    async with cdp_replay.launch() as browser:
        for merchant, amount in [("Night Train", "89.00"), ("Print Shop", "7.25"), ("Taxi", "-18.00")]:
            try:
                result = await cdp_replay.replay(path, {"merchant": merchant, "amount": amount}, browser=browser)
                print(f"{merchant}: saved at {result.replay_end_url}")
            except cdp_replay.ReplayFailed as error:
                print(f"{merchant}: step {error.result.failure.step} failed: {error.result.failure.reason}")


if __name__ == "__main__":
    with serve_expenses() as site, tempfile.TemporaryDirectory() as folder:
        trio.run(main, site.url, Path(folder, "expense.yaml"), "--by-hand" in sys.argv)
        print("The site stored:", *(expense["merchant"] for expense in site.expenses), sep="\n  ")
