from collections import Counter

from benchmarks.chaos.__main__ import count
from benchmarks.chaos.faults import AT_THE_CLIENT, AT_THE_SERVER, plan_of
from benchmarks.chaos.supervisor import Outcome


def test_the_counts_come_from_the_servers_orders():
    exits = {"once": [1, 0], "twice": [3, 0], "never": [0], "gave up": [3, 3, 3]}
    counts = count(
        [Outcome(name, [], codes) for name, codes in exits.items()], Counter({"once": 1, "twice": 2, "gave up": 1})
    )
    assert (counts["completed"], counts["duplicates"], counts["false_successes"]) == (1, 1, 1)
    assert [run["customer"] for run in counts["not_completed"]] == ["twice", "never", "gave up"]


def test_every_first_try_has_a_fault_that_its_seed_decides():
    plans = [plan_of(7, number) for number in range(200)]
    assert plans == [plan_of(7, number) for number in range(200)] != [plan_of(8, number) for number in range(200)]
    assert {plan.faults[0].kind for plan in plans} == {*AT_THE_SERVER, *AT_THE_CLIENT}
