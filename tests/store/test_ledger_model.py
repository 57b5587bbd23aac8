"""The ledger against a model of a site: whatever befalls the runs, no step's effect happens twice unasked."""

import tempfile
from collections import Counter
from pathlib import Path

import trio
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from cdp_replay.effects.reruns import ALREADY_DONE_SECONDS, verdict
from cdp_replay.store.ledger import Ledger

STEPS = ("save", "pay")
KEYS = st.sampled_from(["a", "b"])
# What befalls a commit: whether the site stores it, and what the run learns. None is a kill before it learns anything.
FATES = st.sampled_from(
    [(True, "done")] * 4 + [(False, "failed"), (True, "unknown"), (False, "unknown"), (True, None), (False, None)]
)


class Runs(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.now, self.runs = 0.0, 0
        self.ledger = Ledger(Path(self.folder.name), clock=lambda: self.now)
        self.stored = Counter()
        self.allowed = Counter(a=1, b=1)
        self.truth = {}
        self.paid_at = {}
        self.finished = set()

    def teardown(self):
        self.folder.cleanup()

    @rule(
        key=KEYS, fates=st.tuples(FATES, FATES), flag=st.sampled_from(["", "", "resume", "again"]), dies=st.booleans()
    )
    def run(self, key, fates, flag, dies):
        trio.run(self._run, key, fates, flag, dies)

    async def _run(self, key, fates, flag, dies):
        self.runs += 1
        async with self.ledger.claim(key, recipe="r", run_id=str(self.runs), again=flag == "again") as claim:
            said, skipped = verdict(claim.earlier, self.now), set()
            if said == "already_done":
                assert self.stored[key, "pay"]
                assert claim.earlier.outputs == {"key": key}
            if said == "half_done":
                assert any(self.stored[key, step] for step in STEPS)
            if said == "unknown":
                assert any(listed.key == key for listed in self._unknown())
            if said == "half_done" and flag == "resume":
                claim.resume()
                skipped = {entry.step_id for entry in claim.earlier.entries}
            elif said != "run":
                return
            elif flag == "again" or (key in self.finished and self.now - self.paid_at[key] >= ALREADY_DONE_SECONDS):
                self.allowed[key] += 1
            for step, fate in zip(STEPS, fates, strict=True):
                if step not in skipped and not self._commit(claim, key, step, *fate):
                    return
            if not dies:
                claim.finish("done", {"key": key})
                self.finished.add(key)
                self.paid_at[key] = next(e.entry.sent_at for e in self.ledger.entries(limit=999) if self._paid(e, key))

    def _paid(self, listed, key):
        return (listed.key, listed.entry.step_id, listed.entry.outcome) == (key, "pay", "done")

    def _commit(self, claim, key, step, stores, learns):
        claim.intend(step, destructive=step == "pay")
        self.truth[self.ledger.entries(limit=1)[0].entry.id] = stores
        self.stored[key, step] += stores
        if learns:
            claim.settle(step, "", learns)
        if learns in ("failed", "unknown"):
            claim.finish(learns, {})
        return learns == "done"

    def _unknown(self):
        return [
            listed for listed in self.ledger.entries(unsettled=True, limit=999) if listed.entry.outcome == "unknown"
        ]

    @rule()
    def a_person_looks_at_the_site(self):
        for listed in self._unknown()[:1]:
            self.ledger.resolve(listed.entry.id, happened=self.truth[listed.entry.id])

    @rule(hours=st.sampled_from([1, 23, 25]))
    def time_passes(self, hours):
        self.now += hours * 3600

    @invariant()
    def nothing_happens_twice_unasked(self):
        assert all(count <= self.allowed[key] for (key, _), count in self.stored.items())

    @invariant()
    def the_ledger_never_contradicts_the_site(self):
        entries = [listed.entry for listed in self.ledger.entries(limit=999)]
        assert {entry.id for entry in entries} == set(self.truth)
        assert all(entry.outcome == "unknown" or (entry.outcome == "done") == self.truth[entry.id] for entry in entries)


TestRuns = Runs.TestCase
TestRuns.settings = settings(max_examples=40, stateful_step_count=15)
