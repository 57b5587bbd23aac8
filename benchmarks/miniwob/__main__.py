"""`python -m benchmarks.miniwob`: record each task once, replay it on the same seed, and ask the task how it went."""

import argparse
import importlib.util
import json
import os
import sys
import tempfile
from pathlib import Path

import trio

from benchmarks.miniwob.demonstrations import TASKS
from cdp_replay import Recorder, RunError, launch, replay
from cdp_replay.recipe.files import load_recipe, sidecar_of
from tests.support.gestures import Hands
from tests.support.site import Site

# The reward leaves as an image, which neither the recorder nor the player pays any attention to.
HARNESS = """<script>
core.EPISODE_MAX_TIME = 600000;
const { startEpisodeReal, endEpisode } = core;
core.startEpisodeReal = () => (Math.seedrandom("%s"), startEpisodeReal());
core.endEpisode = (reward, ...rest) => {
  if (core.EP_TIMER !== null) new Image().src = "/reward?value=" + reward;
  endEpisode(reward, ...rest);
};
</script>"""
PAUSE_SECONDS = 0.15


def pages():
    spec = importlib.util.find_spec("miniwob")
    if spec is None:
        sys.exit("The tasks are not installed. Run: uv pip install --no-deps miniwob==1.1.0")
    return Path(spec.origin).with_name("html")


async def reward_of(rewards):
    with trio.move_on_after(5):
        while not rewards:
            await trio.sleep(0.02)
    return rewards[0] if rewards else None


async def demonstrate(browser, url, name, path, rewards):
    """Saves the recipe, and returns the passwords that a replay must be given."""
    async with Recorder(browser, url, events=sidecar_of(path)) as recorder:
        hands = Hands(recorder.page, PAUSE_SECONDS)
        await hands.click("#sync-task-cover")
        query = " ".join((await hands.until("document.getElementById('query').textContent")).split())
        await TASKS[name][1](hands, query)
        await reward_of(rewards)
        password = await recorder.page.main.evaluate("document.querySelector('[type=password]')?.value")
    await browser.cdp.call("Target.closeTarget", {"targetId": recorder.page.id})
    recorder.recipe.save(path)
    return {param.name: password for param in recorder.recipe.params if param.secret}


async def measure(browser, name, seed, folder):
    outcome = {"task": name, "kind": TASKS[name][0], "seed": seed, "demonstrated": None, "replayed": None, "error": ""}
    rewards, path = [], folder / f"{name}-{seed}.yaml"
    with Site(pages()) as site:
        site.route("/reward", lambda request: rewards.append(float(request.query["value"])))
        html = (pages() / "miniwob" / f"{name}.html").read_text(encoding="utf-8")
        url = site.page(f"/miniwob/{name}.html", html + HARNESS % seed)
        try:
            secrets = await demonstrate(browser, url, name, path, rewards)
        except Exception as error:  # One demonstration that breaks must not hide the rest, and counts as a failure.
            return outcome | {"error": f"the demonstration broke: {error!r}"}
        outcome["demonstrated"] = rewards[0] if rewards else None
        rewards.clear()
        try:
            await replay(load_recipe(path), secrets, browser=browser, yes=True, again=True, evidence=False)
        except RunError as error:
            outcome["error"] = " ".join(str(error).split())[:300]
        return outcome | {"replayed": await reward_of(rewards)}


def passed(outcome):
    return (outcome["replayed"] or 0) > 0 and not outcome["error"]


async def run(names, seeds, folder):
    outcomes = []
    async with launch() as browser:
        for name in names:
            for seed in seeds:
                outcomes.append(outcome := await measure(browser, name, seed, folder))
                rewards = f"demonstrated {outcome['demonstrated']}, replayed {outcome['replayed']}"
                verdict = "ok" if passed(outcome) else "FAILED"
                print(f"{verdict:7}{name:24}seed {seed}: {rewards} {outcome['error']}", file=sys.stderr, flush=True)
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", help="all by default")
    parser.add_argument("--seeds", nargs="+", default=["1"])
    parser.add_argument("--keep", type=Path, help="a folder to leave the recipes and events in")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.tasks) - set(TASKS):
        parser.error(f"no such task: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CDP_REPLAY_HOME"] = scratch
        outcomes = trio.run(run, options.tasks or list(TASKS), options.seeds, options.keep or Path(scratch))
    good = sum(map(passed, outcomes))
    summary = {"runs": len(outcomes), "positive": good, "failed": [one for one in outcomes if not passed(one)]}
    print(json.dumps(summary, indent=2) if options.json else f"{good} of {len(outcomes)} replayed to a positive reward")


if __name__ == "__main__":
    main()
