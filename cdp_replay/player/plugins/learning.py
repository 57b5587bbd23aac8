"""Watches the first run of an imported recipe as the recorder watches a person, and saves what it shows."""

from __future__ import annotations

import contextlib
import itertools
import json
import math
import time
from pathlib import Path
from typing import Any

import attrs

from cdp_replay import matching
from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.learning import learn
from cdp_replay.errors import BrowserError, CdpReplayError
from cdp_replay.evidence.credentials import MASK
from cdp_replay.page import amounts, describe, fields, wait
from cdp_replay.player.job import Job
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import plan, templates
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import CloseTab, Hover, Press, Scroll, Step, TargetedStep, Type
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.recorder.requests import Requests
from cdp_replay.store.versions import ChangedMeanwhile, meaning_of, update_recipe

# A person pauses between gestures, which is what tells whose a late request is. This run has to pause on purpose.
_PAUSE_SECONDS = 0.6
_MOST_EVENTS = 20_000


def learners(job: Job) -> list[Plugin]:
    """A learner, unless another run has learnt the recipe since this one loaded it, as in a batch."""
    with contextlib.suppress(CdpReplayError):
        if job.path and (job.options.learn or load_recipe(job.path).imported):
            return [Learner(job, job.path)]
    return []


class _Timeline:
    """Where the recorder's `Requests` puts its events, in place of a journal.

    Those bear the browser's time, and all others this process's, so that a remote browser's clock does not matter.
    """

    def __init__(self, job: Job) -> None:
        self.clock = 0.0
        self._typed = [value for value in job.values.values() if len(value.strip()) > 2]
        self._sent: dict[str, ev.Sent] = {}
        self._numbers = itertools.count()
        self._offset = math.inf

    def saw(self, at: float) -> None:
        if at:
            self.clock, self._offset = max(self.clock, at), min(self._offset, time.time() - at)

    def stamp(self, frame: Frame, at: float | None = None) -> dict[str, Any]:
        place = {"tab": frame.page.number, "frame_id": frame.id if frame.parent else ""}
        return {"id": f"#{next(self._numbers)}", "at": time.time() if at is None else at, **place}

    def add(self, event: ev.Sent | ev.Void) -> None:
        if isinstance(event, ev.Void):
            self._sent.pop(event.id, None)
            return
        is_flood = len(self._sent) > _MOST_EVENTS and event.method in ("GET", "WS")
        if event.type != "script" and (event.id in self._sent or not is_flood):
            self._sent[event.id] = event

    def saw_answer(self, exchange: Exchange) -> None:
        """The run's own redactor looks out for secrets."""

    def typed_values(self) -> list[str]:
        return self._typed

    def own_time(self, at: float) -> float:
        return at + self._offset if at and self._offset < math.inf else at

    def requests(self) -> list[ev.Sent]:
        shifted = self.own_time
        return [
            attrs.evolve(sent, at=shifted(sent.at), answered=shifted(sent.answered), ended=shifted(sent.ended))
            for sent in self._sent.values()
        ]


class Learner(Plugin):
    def __init__(self, job: Job, path: Path) -> None:
        self._job, self._path = job, path
        self._timeline = _Timeline(job)
        self._requests = Requests(self._timeline)
        self._gestures: list[ev.Gesture] = []
        self._seen: list[ev.Event] = []
        self._unsure: set[str] = set()
        self._context: StepContext | None = None
        self._found: Found | None = None

    async def opened(self, session: Session) -> None:
        session.tabs.subscribe(self._on_event)

    async def step_started(self, context: StepContext) -> None:
        self._context, self._found = context, None
        if context.step.loads_page:
            self._gestures.append(ev.Visit(**self._gesture_fields(context)))
        elif _is_input(context.step) and not context.step.has_target:
            self._gestures.append(self._gesture(context, None, {}))

    async def before_input(self, context: StepContext, found: Found) -> None:
        step = context.step
        if not (_is_input(step) and (described := await describe.by_ref(found.frame, found.ref))):
            return
        if not (isinstance(step, TargetedStep) and await _is_found_again(step, found, target_from_json(described))):
            self._unsure.add(step.id)
        said = {"amounts": await amounts.near(found.frame, found.ref), "title": await _title(found.frame)}
        if self._found:
            self._gestures.pop()  # The last try was swallowed.
        self._found = found
        self._gestures.append(self._gesture(context, target_from_json(self._masked(described)), self._masked(said)))

    async def step_finished(self, context: StepContext) -> None:
        step = context.step
        if context.result.status == "skipped":
            self._gestures = [gesture for gesture in self._gestures if gesture.id != step.id]
        elif _is_input(step) or step.loads_page:
            with contextlib.suppress(BrowserError):
                await self._note_formatting(context)
                await context.traffic.idle(context.clock.seconds, grace=_PAUSE_SECONDS)
                await self._note_redraw(context)

    async def ended(self, session: Session) -> None:
        job, warn = self._job, session.report.warn
        if job.result.status != "done" or self._context is None:
            return
        scope = self._context.scope.stack[0]
        events_seen = [*self._gestures, *self._seen, *map(self._masked_request, self._timeline.requests())]
        given = {name: value for name, value in scope.values.items() if value and name not in scope.secrets}

        def learnt(recipe: Recipe) -> Recipe:
            if meaning_of(recipe) != meaning_of(job.recipe):
                raise ChangedMeanwhile("It was changed during the run.")
            return learn(recipe, events_seen, given, scope.home, self._unsure)

        reason = f"fingerprints and checks from run {job.result.run_id}"
        try:
            version = update_recipe(self._path, learnt, reason, kind="learn")
        except CdpReplayError as error:
            warn(f"What this run showed was not saved in {self._path}. {error}")
            return
        for name in {param.name for param in version.recipe.params if param.is_secret} - job.secrets:
            warn(
                f"{name!r} is typed into a password field, so it is now a secret parameter. "
                "This run's log and ledger entry still hold the value that it had."
            )
        warn(f"{self._path} now has fingerprints and checks, as version {version.number}. {_effects(version.recipe)}")

    def _gesture(self, context: StepContext, target: Target | None, said: dict[str, Any]) -> ev.Gesture:
        step, control = context.step, _control_of(target)
        common = {**self._gesture_fields(context), "target": target, "control": control, **said}
        if isinstance(step, Type) and control != "select":
            return ev.Text(**common, secrecy="password" if target and target.type == "password" else "")
        if isinstance(step, Press):
            # A key with no target goes to the field that was last typed in.
            is_in_field = not target and self._gestures and isinstance(self._gestures[-1], ev.Text)
            common["control"] = "field" if is_in_field else control
            return ev.KeyPressed(**common, key=step.value)
        if isinstance(step, Hover | Scroll):
            return ev.Hovered(**common)
        return ev.Choose(**common, options=step.given) if control == "select" else ev.Clicked(**common)

    def _gesture_fields(self, context: StepContext) -> dict[str, Any]:
        return {**self._timeline.stamp(context.frame), "id": context.step.id, "url": self._masked(context.tab.page.url)}

    def _masked(self, value: Any) -> Any:
        """Secrets as the compiler knows them, so that it leaves out whatever quotes one."""
        text = json.dumps(self._job.redactor.scrub(value), ensure_ascii=False).replace(MASK, "{{secret:0}}")
        for name in self._job.secrets:
            text = text.replace(templates.placeholder(name), "{{secret:0}}")
        return json.loads(text)

    def _masked_request(self, sent: ev.Sent) -> ev.Sent:
        url, redirect, shape, ids = self._masked([sent.url, sent.redirect, list(sent.shape), dict(sent.ids)])
        ids = {path: value for path, value in ids.items() if sent.ids.get(path) == value}
        statuses = self._masked(dict(sent.statuses))
        return attrs.evolve(sent, url=url, redirect=redirect, shape=tuple(shape), statuses=statuses, ids=ids)

    async def _note_formatting(self, context: StepContext) -> None:
        """A step without a fingerprint lets a mask reformat its text. One with a fingerprint has to say so."""
        step, found = context.step, self._found
        if found and isinstance(step, Type) and isinstance(typed := self._gestures[-1], ev.Text):
            field = await fields.read(found.frame, found.ref) if step.caret == "replace" else None
            if field and field["text"] != context.fill(step.value):
                self._gestures[-1] = attrs.evolve(typed, formatted=True)

    async def _note_redraw(self, context: StepContext) -> None:
        answered = max((exchange.answered_at or 0 for exchange in context.activity.exchanges), default=0)
        if answered and not context.activity.has_loaded() and await wait.redraw(context.frame, answered * 1000, 0):
            stamp = self._timeline.stamp(context.frame, self._timeline.own_time(answered))
            self._seen.append(ev.Changed(**stamp, structural=True))

    def _on_event(self, event: events.TabEvent) -> None:
        self._requests.on_event(event)
        stamp = self._timeline.stamp
        if len(self._seen) > _MOST_EVENTS:
            return
        if isinstance(event, events.Navigated):
            url = self._masked(event.url)
            self._seen.append(ev.Arrived(**stamp(event.frame), url=url, new_document=not event.same_document))
        elif isinstance(event, events.PageOpened) and self._gestures:
            self._seen.append(ev.TabOpened(**stamp(event.page.main), by_page=True))
        elif isinstance(event, events.PageClosed) and not (self._context and isinstance(self._context.step, CloseTab)):
            self._seen.append(ev.TabClosed(**stamp(event.page.main), by_page=True))


def _is_input(step: Step) -> bool:
    return step.is_gesture or isinstance(step, Type | Hover | Scroll)


async def _is_found_again(step: TargetedStep, found: Found, target: Target) -> bool:
    """Whether the fingerprint alone would lead to the element, even for a commit."""
    target = rewrite_templates(target, lambda text, _: templates.literal(text))
    bare = attrs.evolve(step, commit=True, target=target, selector="", alternatives=(), hint="", label="")
    candidates = await describe.candidates(found.frame, matching.query_for(bare, {}))
    verdict = matching.match(bare, candidates, {}, "commit", {})
    return isinstance(verdict, matching.Match) and verdict.exact and verdict.ref == found.ref


async def _title(frame: Frame) -> str:
    """What the page calls itself, which tells a sign-in from a commit."""
    return str(await frame.evaluate("`${document.title} ${document.querySelector('h1')?.textContent ?? ''}`"))[:200]


def _control_of(target: Target | None) -> ev.Control:
    if target and target.tag == "select":
        return "select"
    return "field" if target and target.role in ("textbox", "searchbox", "spinbutton") else ""


def _effects(recipe: Recipe) -> str:
    commits = [
        f"step {number} ({plan.describe_effect(step)}): {plan.describe_step(step)}"
        for number, step in enumerate(recipe.steps, 1)
        if step.may_commit
    ]
    return f"These steps write: {'; '.join(commits)}." if commits else "No step commits."
