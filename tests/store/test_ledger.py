import subprocess
import sys
import time

import pytest
import trio
from attrs import evolve

from cdp_replay.effects.reruns import verdict
from cdp_replay.errors import UsageError
from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.store.effect_keys import effect_key
from cdp_replay.store.ledger import Ledger, RunInProgress

PAYER = """
import os, time, trio
from cdp_replay.effects.reruns import verdict
from cdp_replay.store.ledger import Ledger

async def main():
    print("ready", flush=True), input()
    async with Ledger().claim("key", recipe="pay", run_id=str(os.getpid())) as claim:
        said = verdict(claim.earlier, time.time())
        if said == "run":
            claim.intend("pay", destructive=True)
            print("sent", flush=True), input()
            claim.settle("pay", "", "done")
            claim.finish("done", {})
    print(said)

trio.run(main)
"""


def payer():
    process = subprocess.Popen([sys.executable, "-c", PAYER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


def tell(process, lines):
    process.stdin.write("\n" * lines)
    process.stdin.flush()


def test_of_processes_that_start_together_one_acts(home):
    rivals = [payer() for _ in range(4)]
    for rival in rivals:
        tell(rival, 2)
    said = sorted(rival.communicate(timeout=60)[0] for rival in rivals)
    assert said == ["already_done\n"] * 3 + ["sent\nrun\n"]
    assert list((home / "locks").iterdir()) == []


async def test_a_live_holder_is_waited_for_and_a_killed_one_leaves_an_unknown():
    with payer() as holder:
        tell(holder, 1)
        assert holder.stdout.readline() == "sent\n"
        [listed] = Ledger().entries()
        assert listed.run_status == "running"
        with pytest.raises(RunInProgress):
            Ledger().resolve(listed.entry.id, happened=False)
        with pytest.raises(RunInProgress):
            async with Ledger(wait=0.1).claim("key", recipe="pay", run_id="2"):
                pass
        holder.kill()
    assert Ledger().entries()[0].run_status == "interrupted"
    async with Ledger().claim("key", recipe="pay", run_id="3") as claim:
        assert verdict(claim.earlier, time.time()) == "unknown"


async def test_two_tasks_of_one_process_take_turns():
    order = []

    async def run(name):
        async with Ledger().claim("key", recipe="pay", run_id=name):
            order.append(name)
            await trio.sleep(0.01)
            order.append(name)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(run, "a")
        nursery.start_soon(run, "b")
    assert "".join(order) in ("aabb", "bbaa")


async def test_the_command_lists_and_resolves(cli):
    async with Ledger().claim("key", recipe="rent", run_id="1", account="ana", summary="month=May\x1b[2J") as claim:
        claim.intend("pay", destructive=True, intent='Click "Pay"')
    listing = cli("effects", "--unsettled").stdout
    assert all(part in listing for part in ("unknown", 'rent: Click "Pay"', "account ana", "month=May", "resolve ID"))
    assert "\x1b" not in listing
    assert cli("effects", "resolve", "1").returncode == 2
    assert cli("effects", "resolve", "1", "--not-happened", "--note", "no charge", "--json").json["outcome"] == "failed"
    assert "no charge" in cli("effects", "--json").json["effects"][0]["evidence"]
    for entry_id, complaint in [(1, "not unknown"), (10**30, "has no effect")]:
        with pytest.raises(UsageError, match=complaint):
            Ledger().resolve(entry_id, happened=True)


def test_the_key_comes_from_the_fact(tmp_path):
    params = (
        Param(name="amount", type="number"),
        Param(name="memo"),
        Param(name="pin", secret=True),
        Param(name="scan"),
    )
    recipe = Recipe(id="r1", params=params, steps=(Step(action="upload", selector="input", value="{{scan}}"),))
    for name, content in [("a", "same"), ("b", "same"), ("c", "other")]:
        (tmp_path / name).write_text(content)
    given = {"amount": "20", "memo": "May", "pin": "1", "scan": str(tmp_path / "a")}

    def key(recipe=recipe, account="", key=None, occurrence=0, **changed):
        return effect_key(recipe, given | changed, account, key, occurrence)

    assert (
        key() == key(amount="20.00") == key(pin="2") == key(scan=str(tmp_path / "b")) == key(evolve(recipe, name="New"))
    )
    others = [key(amount="21"), key(memo="June"), key(scan=str(tmp_path / "c")), key(account="ana"), key(occurrence=1)]
    assert len({key(), *others, key(key="inv-7"), key(evolve(recipe, id="r2"))}) == 8
    assert key(key="inv-7") == key(key="inv-7", amount="21")
    assert key(evolve(recipe, key=("amount",))) == key(evolve(recipe, key=("amount",)), memo="June")
