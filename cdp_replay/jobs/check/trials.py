"""Runs the trials of `check`: passes in a row, sample inputs, then changed pages.

A failed pass ends the check. The renaming trial is repeated until it has named every step that it breaks, and the other
two name the first. Inside a loop, elements and values are not compared.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Literal

import attrs

from cdp_replay.browser.browser import Browser
from cdp_replay.errors import UsageError
from cdp_replay.jobs.check.changes import DESCRIPTIONS, ChangedStructure, ChangeKind, with_other_names
from cdp_replay.jobs.check.check_report import CheckReport, FragileStep, Trial
from cdp_replay.jobs.inputs import read_inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.pool import Pool, open_pool
from cdp_replay.jobs.rows import ReadOptions, RowsSource
from cdp_replay.player.job import Job, LoadedRecipe, RecipeSource, job_for, load
from cdp_replay.player.options import Options
from cdp_replay.player.replay import carry_out
from cdp_replay.player.session import Plugin
from cdp_replay.player.shared_sessions import SharedSessions
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import plan
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Extract

TrialGroup = Literal["passes", "samples", "changes"]


class _ActionLog(Plugin):
    """Notes what each step acted on or read, so that a run that passes on the wrong element is caught too."""

    def __init__(self) -> None:
        self.seen: dict[str, set[str]] = defaultdict(set)

    async def before_input(self, context: StepContext, found: Found) -> None:
        if not isinstance(context.step, Extract) and not context.scope.item:
            parts = [found.target.name or found.target.text, *sorted(found.target.record)]
            self._note(context, f"acted on {' | '.join(filter(None, parts))}")

    async def step_finished(self, context: StepContext) -> None:
        scope, step = context.scope, context.step
        self.seen[step.id].add(f"was {context.result.status}")
        if isinstance(step, Extract) and not scope.item:
            value = scope.latest.get(step.output)
            value = sorted(map(json.dumps, value)) if isinstance(value, list) else value
            self._note(context, f"read {json.dumps(value, ensure_ascii=False)}")

    def _note(self, context: StepContext, text: str) -> None:
        self.seen[context.step.id].add(context.report.redactor.text(text))


class Check:
    """A check whose recipe and samples have been read."""

    def __init__(
        self,
        recipe: RecipeSource,
        *,
        rows: RowsSource | None = None,
        params: Mapping[str, object] | None = None,
        passes: int = 10,
        samples: int = 5,
        seed: int = 1,
        test_site: bool = False,
        on_trial: Callable[[Trial], object] | None = None,
        **options: Any,
    ) -> None:
        if passes < 1 or samples < 0:
            raise UsageError("The check needs 1 pass or more, and 0 samples or more.")
        reading = ReadOptions(**{name: options.pop(name) for name in attrs.fields_dict(ReadOptions) if name in options})
        unattended = {"isolated": True, "heal": "off", "learn": False, "takeover_timeout": 0}
        self._options = Options.of({**options, **unattended, "dry_run": not test_site, "again": test_site})
        self._loaded = load(recipe, base_url=self._options.base_url)
        self._passes, self._seed, self._on_trial = passes, seed, on_trial
        self._sessions = SharedSessions(shares=False)  # The sign-in is on trial too.
        environ = self._loaded.environ_for(self._loaded.recipe, self._options)
        inputs = (
            read_inputs(self._loaded, rows, params or {}, reading, environ=environ).rows if rows is not None else []
        )
        self._samples = inputs[:samples]
        has_defaults = all(
            param.default is not None or param.name in (params or {}) for param in self._loaded.recipe.params
        )
        self._params = inputs[0].params if inputs and not has_defaults else params or {}
        self._name = self._job(self._loaded, self._params).result.recipe
        self._trials: list[Trial] = []
        self._reached: set[str] = set()
        self._usual: list[_ActionLog] = []

    async def run(self, browser: Browser | None = None) -> CheckReport:
        self._options.check_fits(browser)
        async with open_pool(browser, headless=self._options.headless, flags=self._options.launch_flags) as pool:
            if await self._passes_in_a_row(pool):
                for sample in self._samples:
                    await self._try(pool, "samples", f"line {sample.line}", self._job(self._loaded, sample.params))
                await self._with_other_names(pool)
                await self._with_other_structure(pool, "wrappers")
                await self._with_other_structure(pool, "order")
        return self._report()

    async def _passes_in_a_row(self, pool: Pool) -> bool:
        for number in range(1, self._passes + 1):
            if (await self._try(pool, "passes", f"pass {number}", self._job(self._loaded, self._params))).fault:
                return False
        return True

    async def _with_other_names(self, pool: Pool) -> None:
        """A step that breaks is spared in the next trial, so that those behind it get their context."""
        loaded, spared = self._loaded, set[str]()
        while True:
            callees = {
                step: attrs.evolve(callee, recipe=with_other_names(callee.recipe, self._seed, spared))
                for step, callee in loaded.callees.items()
            }
            changed = attrs.evolve(loaded, recipe=with_other_names(loaded.recipe, self._seed, spared), callees=callees)
            name = DESCRIPTIONS["names"] + (f", round {len(spared) + 1}" if spared else "")
            broken = (await self._try(pool, "changes", name, self._job(changed, self._params))).step_id
            if not broken or broken in spared:
                return
            spared.add(broken)

    async def _with_other_structure(self, pool: Pool, kind: ChangeKind) -> None:
        job = attrs.evolve(self._job(self._loaded, self._params), plugins=(ChangedStructure(kind, self._seed),))
        await self._try(pool, "changes", DESCRIPTIONS[kind], job)

    def _job(self, loaded: LoadedRecipe, params: Mapping[str, object]) -> Job:
        return job_for(loaded, params, self._options)

    async def _try(self, pool: Pool, group: TrialGroup, name: str, job: Job) -> Trial:
        actions = _ActionLog()
        if group == "changes":  # What breaks on a page that we changed says nothing of the file's versions.
            job.result.recipe_path, job.result.recipe = None, f"{self._name} (with {name})"
        result = await carry_out(
            attrs.evolve(job, plugins=(*job.plugins, actions)), await pool.browser(), self._sessions
        )
        self._reached.update(step.id for step in result.steps)
        outcome = RowOutcome.of(result)
        step_id, fault = self._departure(actions) if group == "changes" else ("", "")
        if outcome.status != "done" and not fault:
            fault = outcome.error or outcome.status
            step_id = next((step.id for step in reversed(result.steps) if step.status == "failed"), "")
        if group == "passes":
            self._usual.append(actions)
        trial = Trial(group, name, result.seconds, fault, step_id, outcome.bundle)
        self._trials.append(trial)
        if self._on_trial:
            self._on_trial(trial)
        return trial

    def _departure(self, actions: _ActionLog) -> tuple[str, str]:
        """The first step that did other than in the passes, of those that did the same in every pass."""
        for step_id, seen in actions.seen.items():
            usual = self._usual[0].seen[step_id]
            if usual and all(other.seen[step_id] == usual for other in self._usual) and (new := seen - usual):
                old = min(usual - seen or usual)
                return step_id, f"It {shorten(min(new), 150)}, where before it {shorten(old, 150)}."
        return "", ""

    def _report(self) -> CheckReport:
        fragile, not_reached = [], []
        for number, step in plan.numbered_steps(self._loaded.recipe.steps):
            own = [trial for trial in self._trials if f"{trial.step_id}/".startswith(f"{step.id}/")]
            if own:
                faults = [f"{trial.name}: {trial.fault}" for trial in own]
                fragile.append(FragileStep(number, step.id, plan.describe_step(step), faults))
            if step.id not in self._reached:
                not_reached.append(f"{number}. {plan.describe_step(step)}")
        return CheckReport(self._name, self._seed, self._trials, fragile, not_reached)
