"""`cdp-replay debug`: a run that a person steps through, and mends by recording."""

from __future__ import annotations

import contextlib
import re
from itertools import takewhile
from pathlib import Path

import attrs

from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.errors import BrowserError, StoreError, UsageError
from cdp_replay.healing.proposals import is_writable
from cdp_replay.page.debugger import DebuggerButton, DebuggerCard, DebuggerMode
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.options import Confirmation
from cdp_replay.player.plugins import by_hand
from cdp_replay.player.plugins.debugging.debugger_bar import BarPress, DebuggerBar, button
from cdp_replay.player.plugins.debugging.picker import picked_selector
from cdp_replay.player.plugins.debugging.stepper import Position, RecipeChange, Stepper, plan_of
from cdp_replay.player.session import Session
from cdp_replay.recipe.plan import describe_effect, describe_step
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.recipe.steps import Navigate, Step
from cdp_replay.remedies import Remedy
from cdp_replay.result import StepResult
from cdp_replay.store import versions

_SLOW_SECONDS = 1.0
_LOOK_AGAIN_SECONDS = 0.5
_MOST_CHOICES = 300
_MOST_SEEN = 4


def debugged(job: Job, *, run_to: str = "", slow: bool = False) -> Job:
    """Whatever breaks is for the person, so nothing heals or learns by itself."""
    options, labels = job.options, dict(plan_of(job.recipe, job.called))
    if run_to and run_to not in labels:
        raise UsageError(f"There is no step {shorten(run_to)!r}. They are numbered 1 to {len(job.recipe.steps)}.")
    is_elsewhere = options.heal != "write" or job.archive is not None
    debugger = Debugger(labels[run_to].id if run_to else "", slow=slow, is_elsewhere=is_elsewhere)
    options = attrs.evolve(options, heal="off", learn=False, confirm=debugger.ask, confirm_commits=not options.dry_run)
    return attrs.evolve(job, options=options, plugins=(*job.plugins, debugger))


class Debugger(Stepper):
    _bar: DebuggerBar
    _position_now: Position

    def __init__(self, goal: str, *, slow: bool, is_elsewhere: bool) -> None:
        super().__init__()
        self._goal = goal
        """The id of the step to run to."""
        self._goal_loop = ""
        """The loop in whose next round it is, if it is an earlier step."""
        self._is_stepping = not (goal or slow)
        self._is_slow, self._is_elsewhere, self._is_stopped = slow, is_elsewhere, False
        self._news: list[str] = []
        self._changed_files: set[Path] = set()

    async def opened(self, session: Session) -> None:
        await super().opened(session)
        self._bar = DebuggerBar(session.tabs, session.report.redactor, self._at_once)
        await self._bar.start()

    async def before(self, position: Position) -> None:
        step, self._position_now = position.step, position
        if step is None:
            return await self._at_the_end(position)
        # A blank tab has nothing to show or to record.
        is_opening = isinstance(step, Navigate) and not (step.is_marked or self.session.tab.main.documents)
        if self._has_reached_goal(position):
            self._goal, self._is_stepping, is_opening = "", True, False
        if self._is_slow and not (self._is_stepping or is_opening):
            self._show_running()
            await self._outline(position)
            await self.session.tabs.until(lambda: self._is_stepping or self._is_stopped, _SLOW_SECONDS)
        if self._is_stopped:
            raise self.ending(position)
        if self._is_stepping and not is_opening:
            await self._pause(position)
        return self._show_running()

    async def after_failure(self, position: Position) -> None:
        self._position_now, self._goal, self._is_stepping = position, "", True
        if position.failure and position.failure.code == "needs_yes":
            position.failure.failure.reason = "it commits, and the answer was no"
        else:
            self._tell(f"failed: {position.failure}")
        await self._pause(position)
        self._show_running()

    def save(self, path: Path | None, change: RecipeChange, reason: str) -> str:
        assert path is not None
        number = versions.update_recipe(path, change, reason).number
        saved = f"Saved as version {number} of {path.name}"
        advice = f" {Remedy.ROLL_BACK} to version {number - 1} undoes this run's changes."
        self.session.report.warn(f"{saved} ({reason}).{'' if path in self._changed_files else advice}")
        self._changed_files.add(path)
        return f"{saved}."

    def why_not_record(self, position: Position) -> str:
        path = position.scope.path
        if self._is_elsewhere:
            return "This run is not on the recipe's own site, so what it shows does not belong in the file."
        if path is None or not is_writable(path):
            return "The recipe's file cannot be written, so new steps could not be saved."
        return super().why_not_record(position)

    async def ask(self, question: Confirmation) -> bool:
        """The run's `confirm`. The step's clocks stand still meanwhile."""
        position = self._position_now
        is_sure = position.step and position.step.is_marked
        kind = "is destructive" if question.destructive else "stores something" if is_sure else "may store something"
        card: DebuggerCard = {
            "title": f"Step {position.label} {kind}",
            "lines": [question.intent, *filter(None, [" | ".join(question.record)]), *question.amounts],
            "buttons": [button("Not now", "cancel"), button("Commit", kind="stop" if question.destructive else "main")],
        }
        self._tell("waiting for your answer in the browser")
        async with self.writes.holding(position.scope):
            with by_hand.left_to_a_person(self.session):
                self._show("asking", self._run_buttons(), card)
                press = await self._await_press(position)
        if self.writes.escaped:
            raise self.ending(position)
        self._show_running()
        return press.command == "commit"

    # Pauses.

    async def _at_the_end(self, position: Position) -> None:
        """All is done and verified, so there is no way to leave that fails the run."""
        if self._is_stepping and not self._is_stopped and self.session.tabs.open_pages:
            with contextlib.suppress(_Left, KeyboardInterrupt):
                await self._pause(position)

    async def _pause(self, position: Position) -> None:
        failure = position.failure
        self._tell("paused: go on with the toolbar in the browser")
        self.session.tab.living_page.bring_to_front()
        async with self.paused(position):
            if position.is_refused and not self.why_not_record(position):
                await self._record(position)
            card = self._failure_card(position) if failure and failure.code != "needs_yes" else None
            while not position.is_amended:
                news, self._news = self._news, []
                mode: DebuggerMode = "failed" if card else "paused"
                await self._outline(position)  # First, as the bar may have to step aside.
                self._show(mode, self._run_buttons(position), {"lines": news} if news else card)
                if await self._obey(position, await self._await_press(position)):
                    return

    async def _obey(self, position: Position, press: BarPress) -> bool:
        """True if the run is to go on."""
        if press.command in ("step", "continue", "finish"):
            self._is_stepping = press.command == "step"
            return True
        if press.command == "run to":
            return await self._choose_goal(position)
        if press.command == "pick":
            await self._pick(position)
        elif press.command == "record" and (why_not := self.why_not_record(position)):
            self._news = [why_not]
        elif press.command == "record":
            await self._record(position)
        elif press.command == "read":
            self._let_through()
        return False

    async def _await_press(self, position: Position, *, outlines: bool = True) -> BarPress:
        """Meanwhile the outline follows the page, and the card tells of writes that are held."""
        held = self.writes.held

        def has_news() -> bool:
            return self._bar.has_press or self._is_left() or self.writes.held is not held

        while True:
            if outlines:
                await self._outline(position)
            await self.session.tabs.until(has_news, _LOOK_AGAIN_SECONDS)
            if self._is_left():
                how = "The run was stopped" if self.session.tabs.open_pages else "The window was closed"
                raise self.ending(position, how) if position.step or self.writes.escaped else _Left
            if press := self._bar.take_press():
                return press
            if self.writes.held is not held:
                held = self.writes.held
                self._bar.add_to_card(*self._held_notice())

    def _is_left(self) -> bool:
        return bool(self._is_stopped or self.writes.escaped or not self.session.tabs.open_pages)

    def _at_once(self, command: str) -> bool:
        """For what holds whether or not the run is paused. A step that is under way is never cut short."""
        if command == "stop":
            self._is_stopped = True
        elif command == "pause":
            self._goal, self._is_stepping = "", True
        elif command == "slow":
            self._is_slow = not self._is_slow
            self._bar.set_pressed("slow", self._is_slow)
        return command in ("stop", "pause", "slow")

    # Running to a step.

    async def _choose_goal(self, position: Position) -> bool:
        plan, loop = self.plan(position.scope), self.loop_label
        place = next((n for n, (label, _) in enumerate(plan) if label == position.label), 0)
        behind = [pair for pair in plan[: place + 1] if loop and pair[0].startswith(f"{loop}.")]
        choices = [
            button(f"{label}. {position.scope.as_shown(describe_step(step))}", f"to {step.id}", about=about)
            for steps, note in ((plan[place + 1 :], ""), (behind, "in the next round"))
            for label, step in steps[:_MOST_CHOICES]
            for about in [note or describe_effect(step)]
        ]
        card: DebuggerCard = {"title": "Run to" if choices else "This is the last step", "choices": choices}
        self._show("paused", self._run_buttons(), card | {"buttons": [button("Cancel")]})
        if not (command := (await self._await_press(position)).command).startswith("to "):
            return False
        self._goal, self._is_stepping = command.removeprefix("to "), False
        self._goal_loop = loop if any(step.id == self._goal for _, step in behind) else ""
        return True

    def _has_reached_goal(self, position: Position) -> bool:
        """Or has passed it, as when its loop had no further item."""
        if not (self._goal and position.step):
            return False
        labels = {step.id: label for label, step in self.plan(position.scope)}
        if self._goal_loop and position.label.startswith(f"{self._goal_loop}."):
            return position.step.id == self._goal
        return position.step.id in labels and _order(position.label) >= _order(labels[self._goal])

    # Picking.

    async def _pick(self, position: Position) -> None:
        card: DebuggerCard = {"title": "Point at an element", "lines": ["The page will not react. Esc cancels."]}
        self._bar.outline(None, is_picking=True)
        try:
            while True:
                self._show("picking", self._run_buttons(), card | {"buttons": [*card.get("buttons", []), _DONE]})
                press = await self._await_press(position, outlines=False)
                if press.command != "picked":
                    return
                self._bar.outline((press.frame, press.element), is_picking=True)
                card = await self._selector_card(press)
        finally:
            self._bar.outline(None)

    async def _selector_card(self, press: BarPress) -> DebuggerCard:
        keys = ""
        with contextlib.suppress(BrowserError):
            keys = await picked_selector(press.frame, press.element, self.session.report.redactor)
        if not keys:
            return {"title": "No selector finds only that", "lines": ["Point at something in it or around it."]}
        for line in keys.splitlines():
            self._tell(line)
        about = "It finds this element and no other. Put it in a step, in place of its target."
        return {"title": "Selector", "lines": [about], "code": keys, "buttons": [button("Copy")]}

    # Recording.

    async def _record(self, position: Position) -> None:
        problem, is_replacing = "", False
        await self._outline(position)
        async with by_hand.recording(self.session, on_change=lambda: self._bar.retitle(*titles())) as recorded:

            def titles() -> tuple[str, str]:
                steps = recorded.recorder.recipe.steps
                return f"Recording · {count(len(steps), 'step')}", steps[-1].intent if steps else "Nothing yet"

            while not position.is_amended:
                card = _replace_card(position) if is_replacing else self._recording_card(position)
                buttons = [button("Undo"), button("Cancel", "discard"), button("Replace…", is_on=bool(position.step))]
                buttons.append(button("Insert", kind="main", key="F8"))
                self._bar.show("recording", *titles(), buttons, card | {"problem": problem})
                press, problem = await self._await_press(position, outlines=False), ""
                if press.command == "discard":
                    return
                await recorded.recorder.settle()
                if press.command in ("insert", "apply"):
                    problem = self._save(position, recorded, press)
                elif press.command == "undo" or (press.command == "read" and self._let_through(recorded)):
                    recorded.recorder.undo()
                is_replacing = press.command in ("replace", "apply")

    def _save(self, position: Position, recorded: by_hand.RecordedByHand, press: BarPress) -> str:
        """Returns what is wrong. The recording then goes on."""
        try:
            replaced = self._steps_named(position, press.entry) if press.command == "apply" else []
            self._news = self.amend(position, recorded, replaced)
        except (UsageError, StoreError) as error:
            return str(error)
        self._is_stepping = True
        for line in self._news:
            self._tell(line)
        return ""

    def _steps_named(self, position: Position, entry: str) -> list[Step]:
        """From the next step on, among those beside it."""
        first, *last = map(str.strip, re.split("-|–|to", entry, maxsplit=1))
        parent, here = position.label.rpartition(".")[0], _order(position.label)
        beside = {n: step for n, step in self.plan(position.scope) if n.rpartition(".")[0] == parent}
        beside = {label: step for label, step in beside.items() if _order(label) >= here}
        if first != position.label or not beside.keys() >= set(last):
            raise UsageError(f"Give {position.label}, or a range from there up to {position.label}-{[*beside][-1]}.")
        end = _order(next(iter(last), first))
        return [beside[label] for label in takewhile(lambda label: _order(label) <= end, beside)]

    def _let_through(self, recorded: by_hand.RecordedByHand | None = None) -> bool:
        """True if the last recorded step came to nothing for want of that request, and is to be done again."""
        self.writes.reads += self.writes.held[-1:]
        last = recorded.recorder.recipe.steps[-1:] if recorded else ()
        return any(not step.enters_value and step.verify and step.verify.requests for step in last)

    # What the toolbar shows.

    def _recording_card(self, position: Position) -> DebuggerCard:
        if position.is_refused and position.failure:
            reason, how = _sentence(position.failure), "It stored nothing. Fill in what is missing, then press Insert."
            said = [f'The page says "{shorten(each, 120)}"' for each in position.errors if each not in reason]
            return {"title": f"Step {position.label} was refused", "lines": [reason, *said[:_MOST_SEEN], how]}
        where = f"before step {position.label}" if position.step else "after the last step"
        return {"lines": [f"Do the new steps in the page. Insert puts them {where}."]}

    def _failure_card(self, position: Position) -> DebuggerCard:
        stop = position.failure
        assert stop is not None
        failure = stop.failure
        seen = [each for each in failure.seen if each not in stop.remarks][:_MOST_SEEN]
        lines = [_sentence(stop), *[f"Expected: {failure.expected}"] * bool(failure.expected)]
        lines += [f"Seen: {each}" for each in seen]
        if position.may_retry:
            return {"title": f"Step {position.label} failed", "lines": [*lines, _WAYS_ON]}
        verdict = "has an unknown outcome" if stop.status == "unknown" else "failed"
        return {"title": f"Step {position.label} {verdict}", "lines": lines, "problem": f"{_NO_RETRY} {failure.advice}"}

    def _held_notice(self) -> tuple[str, DebuggerButton | None]:
        write = self.writes.held[-1]
        said = f"Held back: {write.method} {shorten(self.session.report.redactor.url(write.url), 100)}."
        if self.writes.commit_of(write) or self._bar.mode == "asking":
            return f"{said} Only the run sends a commit.", None
        return f"{said} If it only reads, say so and do it again.", button("It stores nothing", "read")

    def _run_buttons(self, paused_at: Position | None = None, *, is_running: bool = False) -> list[DebuggerButton]:
        """Always the same ones in the same places. Without a pause of their own, most are off."""
        may_go = bool(paused_at and paused_at.may_retry)
        if paused_at and paused_at.step is None:
            return [button("Pick"), button("Record"), button("Finish", kind="main", key="F8")]
        return [
            button("Step", key="F10", is_on=may_go),
            button("Pause", kind="main", key="F8")
            if is_running
            else button("Continue", kind="main", key="F8", is_on=may_go),
            button("Run to…", is_on=may_go),
            button("Slow") | {"pressed": self._is_slow},
            button("Pick", is_on=paused_at is not None),
            button("Record", is_on=may_go),
            button("Stop", kind="stop"),
        ]

    def _show_running(self) -> None:
        self._bar.outline(None)
        self._show("running", self._run_buttons(is_running=True), None)

    def _show(self, mode: DebuggerMode, buttons: list[DebuggerButton], card: DebuggerCard | None) -> None:
        position = self._position_now
        step, scope = position.step, position.scope
        if step is None:
            return self._bar.show(mode, "Finished", "Every step is done", buttons, card)
        state = {"running": "Running", "failed": "Failed"}.get(mode, "Paused")
        title = f"{state} · step {position.label} of {len(scope.stack[0].recipe.steps)}"
        within = [*([scope.path.stem] if scope.caller and scope.path else []), *filter(None, [shorten(scope.item, 30)])]
        return self._bar.show(mode, title, ": ".join([*within, scope.as_shown(describe_step(step))]), buttons, card)

    async def _outline(self, position: Position) -> None:
        found, step = await self.target_of(position), position.step
        # The gate may not see what the person's press on it sends.
        is_fenced = bool(step and step.is_marked and not any(each.method != "WS" for each in demonstrated_writes(step)))
        self._bar.outline((found.frame, found.ref) if found else None, is_fenced=is_fenced)

    def _tell(self, message: str) -> None:
        """In the terminal too, where it outlasts the window."""
        position = self._position_now
        step = position.step or position.scope.recipe.steps[-1]
        self.session.report.note(StepResult(position.number, step.id, step.action, step.intent), message)


class _Left(Exception):
    """The person has left a run that is complete."""


_DONE = button("Done", "cancel")
_WAYS_ON = "Step or Continue tries it again. Record puts new steps before it or in its place."
_NO_RETRY = "It is not tried again."


def _replace_card(position: Position) -> DebuggerCard:
    return {
        "lines": [f"For several, give a range that begins at {position.label}."],
        "label": "Steps to replace",
        "entry": position.label,
        "buttons": [button("Back", "cancel"), button("Replace", "apply", kind="main")],
    }


def _order(label: str) -> list[int]:
    return [int(part) for part in label.split(".")]


def _sentence(stop: StepFailure) -> str:
    reason = shorten(stop.failure.reason, 400).rstrip(".")
    return f"{reason[:1].upper()}{reason[1:]}."
