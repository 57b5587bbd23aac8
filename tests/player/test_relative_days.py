"""Inputs that say `today` have another key after midnight. What they left open before still stops them."""

import datetime
import json

import pytest

from cdp_replay.player import earlier_runs
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.recipe.files import parse_recipe

RECIPE = parse_recipe("""
name: invoice
params:
  - {name: client, default: Holt}
  - {name: due, type: date, default: 30.04.2031}
  - {name: lines, type: list, fields: [{name: day, type: date, default: 30.04.2031}], default: [{day: today+1}]}
steps: [{action: click, label: Save, commit: true, id: save}]
""")


def in_days(days):
    return datetime.date.today() + datetime.timedelta(days=days)


async def run_two_days_ago(outcome, status):
    job = prepare(RECIPE, {"due": in_days(12), "lines": [in_days(-1)]}, Options())
    async with earlier_runs.claim(job) as held:
        held.intend("save")
        held.settle("save", "", outcome)
        held.finish(status, {})


async def refusal(params, **options):
    job = prepare(RECIPE, {"due": "today+14", **params}, Options(**options))
    async with earlier_runs.claim(job) as held:
        return job.result.failure.code if await earlier_runs.is_held_up_by_another_day(job, held) else None


@pytest.mark.parametrize(
    ("outcome", "status", "code"),
    [
        ("unknown", "unknown", "earlier_unknown"),
        ("done", "failed", "half_done"),
        ("done", "done", None),
        ("failed", "failed", None),
    ],
)
async def test_a_run_that_was_left_open_on_an_earlier_day_stops_the_same_inputs(outcome, status, code):
    await run_two_days_ago(outcome, status)
    assert (await refusal({}), await refusal({}, resume=True)) == (code, code)
    assert [await refusal({"client": "Quay"}), await refusal({}, again=True), await refusal({}, key="a")] == [None] * 3


def test_a_lists_default_can_say_today():
    (item,) = json.loads(prepare(RECIPE, {}, Options()).values["lines"])
    assert item["day"] in {f"{in_days(days):%d.%m.%Y}" for days in (0, 1)}  # Midnight may have passed meanwhile.
