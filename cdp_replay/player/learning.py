"""Watches the first run of an imported recipe as the recorder watches a person, and saves what it shows."""

from __future__ import annotations

import contextlib
import json
import re
import time
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay import matching
from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.compiler import events as ev
from cdp_replay.compiler.learning import learn
from cdp_replay.errors import BrowserError, CdpReplayError
from cdp_replay.evidence.credentials import MASK
from cdp_replay.player.observer import Observer
from cdp_replay.recipe import plan, templates, traffic
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import GESTURES, Recipe, Step, Target
from cdp_replay.recipe.places import rewrite_templates
from cdp_replay.recorder.requests import KINDS, with_body, without_query
from cdp_replay.store.versions import ChangedMeanwhile, meaning_of, update_recipe

if TYPE_CHECKING:
    from pathlib import Path

    from cdp_replay.player.finding import Found
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn

# A person pauses between gestures, which is what tells whose a late request is. This run has to pause on purpose.
_PAUSE_SECONDS = 0.6
_INPUT = (*GESTURES, "type", "hover", "scroll")
_LOAD = ("navigate", "back", "forward", "reload")
_MOST_EVENTS = 20_000


def learners(job_path: Path | None, recipe: Recipe, asked: bool | None) -> list[Observer]:
    """A learner, unless another run has learnt the recipe since this one loaded it, as in a batch."""
    with contextlib.suppress(CdpReplayError):
        if job_path and (asked or load_recipe(job_path).imported):
            return [Learner(job_path, recipe)]
    return []


class Learner(Observer):
    """All times are this process's, taken as events arrive, so a remote browser's clock does not matter."""

    _run: Run

    def __init__(self, path: Path, recipe: Recipe) -> None:
        self._path, self._recipe = path, recipe
        self._gestures: list[ev.Gesture] = []
        self._seen: list[ev.Event] = []
        self._requests: list[tuple[Exchange, ev.Sent]] = []
        self._unanswered: dict[str, int] = {}
        self._unsure: set[str] = set()
        self._found: Found | None = None

    async def opened(self, run: Run) -> None:
        self._run = run
        run.tabs.subscribe(self._on_event)

    async def step_started(self, turn: Turn) -> None:
        self._found = None
        if turn.step.action in _LOAD:
            self._gestures.append(ev.Visit(**self._gesture_fields(turn)))
        elif turn.step.action in _INPUT and not turn.step.has_target:
            self._gestures.append(self._gesture(turn, None, {}))

    async def before_input(self, turn: Turn, found: Found) -> None:
        if turn.step.action not in _INPUT:
            return
        described = await found.frame.call("describe.byRef", found.ref)
        if not described:
            return
        if not await self._finds_again(turn, found, target_from_json(described)):
            self._unsure.add(turn.step.id)
        said = {"amounts": await found.frame.call("act.terms", found.ref), "title": await _title(found.frame)}
        if self._found:
            self._gestures.pop()  # The last try was swallowed.
        self._found = found
        self._gestures.append(self._gesture(turn, target_from_json(self._masked(described)), self._masked(said)))

    async def step_finished(self, turn: Turn) -> None:
        run, step = turn.run, turn.step
        if turn.result.status == "skipped":
            self._gestures = [gesture for gesture in self._gestures if gesture.id != step.id]
        elif step.action in (*_INPUT, *_LOAD):
            with contextlib.suppress(BrowserError):
                await self._note_formatting(turn)
                await run.traffic.idle(since=run.traffic.generation, grace=_PAUSE_SECONDS, seconds=turn.seconds)
                await self._note_redraw(turn)

    async def ended(self, run: Run) -> None:
        if run.result.status != "done":
            return
        events_seen = [*self._gestures, *self._seen, *(self._answered(*request) for request in self._requests)]
        given = {name: value for name, value in run.values.items() if value and name not in run.job.secrets}

        def learnt(recipe: Recipe) -> Recipe:
            if meaning_of(recipe) != meaning_of(self._recipe):
                raise ChangedMeanwhile("It was changed during the run.")
            return learn(recipe, events_seen, given, run.home, self._unsure)

        try:
            version = update_recipe(
                self._path, learnt, f"fingerprints and checks from run {run.result.run_id}", kind="learn"
            )
        except CdpReplayError as error:
            run.warn(f"What this run showed was not saved in {self._path}. {error}")
        else:
            for name in {param.name for param in version.recipe.params if param.is_secret} - run.job.secrets:
                run.warn(
                    f"{name!r} is typed into a password field, so it is now a secret parameter. "
                    "This run's log and ledger entry still hold the value that it had."
                )
            run.warn(
                f"{self._path} now has fingerprints and checks, as version {version.number}. {_effects(version.recipe)}"
            )

    async def _finds_again(self, turn: Turn, found: Found, target: Target) -> bool:
        target = rewrite_templates(target, lambda text, _: templates.literal(text))
        step = Step(action=turn.step.action, commit=True, target=target)
        candidates = await found.frame.call("describe.candidates", matching.query_for(step, {}))
        verdict = matching.match(step, candidates, {}, "commit", {})
        return isinstance(verdict, matching.Match) and verdict.exact and verdict.ref == found.ref

    def _gesture(self, turn: Turn, target: Target | None, said: dict[str, Any]) -> ev.Gesture:
        step, control = turn.step, _control_of(target)
        common = {**self._gesture_fields(turn), "target": target, "control": control, **said}
        if step.action == "type" and control != "select":
            return ev.Text(**common, secrecy="password" if target and target.type == "password" else "")
        if step.action == "press":
            # A key with no target goes to the field that was last typed in.
            is_in_field = not target and self._gestures and isinstance(self._gestures[-1], ev.Text)
            common["control"] = "field" if is_in_field else control
            return ev.Key(**common, key=step.value or "")
        if step.action in ("hover", "scroll"):
            return ev.Hover(**common)
        return ev.Choose(**common, options=(step.value or "",)) if control == "select" else ev.Click(**common)

    def _gesture_fields(self, turn: Turn) -> dict[str, Any]:
        return {**self._stamp(turn.frame), "id": turn.step.id, "url": self._masked(turn.run.page.url)}

    def _stamp(self, frame: Frame) -> dict[str, Any]:
        place = {"tab": frame.page.number, "frame_id": frame.id if frame.parent else ""}
        return {"id": f"#{len(self._seen) + len(self._requests)}", "at": time.time(), **place}

    def _masked(self, value: Any) -> Any:
        """Secrets as the compiler knows them, so that it leaves out whatever quotes one."""
        text = json.dumps(self._run.redactor.scrub(value), ensure_ascii=False).replace(MASK, "{{secret:0}}")
        for name in self._run.job.secrets:
            text = text.replace(templates.placeholder(name), "{{secret:0}}")
        return json.loads(text)

    async def _note_formatting(self, turn: Turn) -> None:
        """A step without a fingerprint lets a mask reformat its text. One with a fingerprint has to say so."""
        if self._found and isinstance(typed := self._gestures[-1], ev.Text) and turn.step.caret == "replace":
            field = await self._found.frame.call("fields.read", self._found.ref)
            if field and field["text"] != turn.fill(turn.step.value or ""):
                self._gestures[-1] = attrs.evolve(typed, formatted=True)

    async def _note_redraw(self, turn: Turn) -> None:
        answers = [exchange.answered_at for exchange in turn.activity.exchanges if exchange.answered_at]
        if not answers or not self._requests or turn.activity.has_loaded():
            return
        if await turn.frame.call("wait.redraw", max(answers) * 1000, 0):
            at = max(self._answered(*request).answered for request in self._requests[-len(answers) :])
            self._seen.append(attrs.evolve(ev.Changed(**self._stamp(turn.frame), structural=True), at=at))

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted):
            self._on_request(event.exchange)
        elif len(self._seen) > _MOST_EVENTS:
            return
        elif isinstance(event, events.Navigated):
            url = self._masked(event.url)
            self._seen.append(ev.Arrived(**self._stamp(event.frame), url=url, new_document=not event.same_document))
        elif isinstance(event, events.PageOpened) and self._gestures:
            self._seen.append(ev.TabOpened(**self._stamp(event.page.main), by_page=True))
        elif isinstance(event, events.PageClosed) and self._run.result.steps[-1].action != "close_tab":
            self._seen.append(ev.TabClosed(**self._stamp(event.page.main), by_page=True))
        elif isinstance(event, events.SocketMessage):
            self._on_message(event)

    def _on_request(self, exchange: Exchange) -> None:
        kind = KINDS.get(exchange.type)
        is_flood = len(self._requests) > _MOST_EVENTS and exchange.method == "GET"
        if kind not in (None, "script") and not exchange.previous and exchange.method != "OPTIONS" and not is_flood:
            frame = exchange.page.frames.get(exchange.frame_id, exchange.page.main)
            self._requests.append((exchange, self._sent(frame, exchange.method, exchange.url, kind, exchange.body)))

    def _on_message(self, message: events.SocketMessage) -> None:
        if message.sent:
            self._unanswered[message.url] = len(self._seen)
            self._seen.append(self._sent(message.page.main, "WS", message.url, "socket", message.text))
        elif (index := self._unanswered.pop(message.url, -1)) >= 0 and isinstance(asked := self._seen[index], ev.Sent):
            answered = attrs.evolve(asked, status=101, answered=time.time(), ended=time.time())
            self._seen[index] = with_body(answered, self._run.redactor.text(message.text))

    def _sent(self, frame: Frame, method: str, url: str, kind: Any, body: str | None) -> ev.Sent:
        payload = re.sub(r"%[0-9A-F]{2}|\W", "", f"{url.partition('?')[2]} {(body or '')[:200_000]}")
        entered = (re.sub(r"\W", "", value) for value in self._run.job.values.values())
        return ev.Sent(
            **self._stamp(frame),
            method=method,
            url=without_query(self._masked(url)),
            type=kind,
            operation=traffic.operation_of(method, body),
            carries_input=any(len(value) > 2 and value in payload for value in entered),
        )

    def _answered(self, first: Exchange, sent: ev.Sent) -> ev.Sent:
        exchange = first.final
        if exchange.status is None:
            return sent
        answered = sent.at + (exchange.answered_at or first.started) - first.started
        redirect = without_query(self._masked(exchange.redirect))
        sent = attrs.evolve(sent, status=exchange.status, redirect=redirect, answered=answered, ended=answered)
        return with_body(sent, self._run.redactor.text(exchange.response_body or ""))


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
