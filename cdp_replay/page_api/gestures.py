"""What a locator does to its element, through the player's readiness checks, hit test and guard."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeVar

import attrs
import trio

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.browser.keys import is_lone_modifier, parse_chord
from cdp_replay.cdp.domains import dom
from cdp_replay.errors import TargetGone, UsageError
from cdp_replay.page import fields, frames, input_guard, locating, wait
from cdp_replay.page.locating import Aimed, FileInMemory, OptionAskedFor, Question
from cdp_replay.page_api import finding, loading
from cdp_replay.page_api.attempts import Refused
from cdp_replay.page_api.devices import InputDevices, note_keyed_secret, secret_at_the_focus
from cdp_replay.page_api.finding import Chain, Matches
from cdp_replay.page_api.page_run import Gesture
from cdp_replay.page_api.values import Position, Uploads
from cdp_replay.player.actions import act
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.input import Skip, deliver
from cdp_replay.player.step.ready import Actionability, Actionable
from cdp_replay.recipe import templates
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.params import find_file
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Drag, TargetedStep
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.sensitive.labels import secrecy_by_name

_Step = TypeVar("_Step", bound=TargetedStep)
AtPoint = Callable[[tuple[float, float]], Awaitable[object]]

_STATE_SECONDS = 2.0


class LocatorPin:
    """Finds a locator's element for a step, and anew each time that the step asks, as the page may have replaced it."""

    def __init__(
        self, gesture: Gesture, chain: Chain, question: Question = "aim", *, needs_enabled: bool = True
    ) -> None:
        self._gesture, self._chain, self._needs_enabled = gesture, chain, needs_enabled
        self._question: Question = question
        self._unused: Found | None = None
        self._patience = trio.current_time() + min(loading.PATIENCE_SECONDS, gesture.attempt.left / 2)
        self.aimed: Aimed
        self.frame: Frame

    @property
    def is_secret(self) -> bool:
        told = self.aimed["fingerprint"]
        labels = (told.get("name", ""), told.get("hint", ""), told.get("field_name", ""))
        return self.aimed["isSecret"] or (self.aimed["takesText"] and bool(secrecy_by_name(*labels)))

    async def leads_to_a_secret(self) -> bool:
        """Once it has the focus. The field that gets the keys may lie in it, in its shadow root or in a frame."""
        if self.is_secret or self.aimed["takesText"]:
            return self.is_secret
        return await secret_at_the_focus(self.frame.page) is not None

    async def target(self) -> Target:
        """Wait for the element, and pin it under its fingerprint."""
        self._unused = await self._find(self._gesture.context)
        described = target_from_json(self.aimed["fingerprint"])
        target: Target = rewrite_templates(described, lambda text, _: templates.literal(text))
        self._gesture.pin(target, self._find)
        return target

    async def step(self, kind: type[_Step], position: Position | None = None, **changes: Any) -> _Step:
        """Make the gesture's step one that is aimed at the element."""
        context, target, path = self._gesture.context, await self.target(), ""
        with contextlib.suppress(DocumentGone):
            path = templates.literal(await frames.selector_path(self.frame))
        x, y = self.shares(position)
        assert isinstance(context.step, kind)
        step: Any = context.step
        context.step = aimed = attrs.evolve(step, target=target, hint="", frame=path, click_x=x, click_y=y, **changes)
        assert isinstance(aimed, kind)
        return aimed

    def shares(self, position: Position | None) -> tuple[float | None, float | None]:
        box = self.aimed["box"]
        if position is None or not (box and box[2] and box[3]):
            return None, None
        return min(max(position["x"] / box[2], 0), 1), min(max(position["y"] / box[3], 0), 1)

    def revise(self, **changes: Any) -> None:
        self._gesture.context.step = attrs.evolve(self._gesture.context.step, **changes)

    async def _find(self, context: StepContext) -> Found:
        found, self._unused = self._unused, None
        if found is None:
            attempt = self._gesture.attempt
            self.frame, self.aimed = await finding.one(attempt, self._chain, self._question, obstacle=self._obstacle)
            signature = self.aimed["signature"]
            target = target_from_json(self.aimed["fingerprint"])
            target = attrs.evolve(target, name=signature["name"], record=tuple(signature["record"]))
            found = Found(self.frame, self.aimed["ref"], target)
        context.frame = found.frame
        return found

    def _obstacle(self, seen: Matches) -> str:
        memory, frame, aimed = self._gesture.context.memory, seen.frame, seen.answers[0]
        if frame and not seen.located["isLoaded"] and memory.never_loads != (frame, frame.documents):
            if trio.current_time() < self._patience:
                return "the page is still loading"
            memory.never_loads = frame, frame.documents
        if self._needs_enabled and self._question == "aim" and aimed["box"] is None and aimed["isChecked"] is None:
            return "it is not visible"
        return "it is disabled" if self._needs_enabled and aimed["isDisabled"] else ""


async def point_at(
    gesture: Gesture,
    chain: Chain,
    send: AtPoint,
    *,
    presses: bool,
    position: Position | None,
    force: bool | None,
    trial: bool | None,
    no_wait_after: bool | None = None,
) -> None:
    """A click or a hover."""
    pin = LocatorPin(gesture, chain, needs_enabled=presses and not force)
    step = await pin.step(TargetedStep, position)
    await _send_at(gesture, chain, step, send, presses=presses, position=position, force=force, trial=trial)
    if presses and not no_wait_after:
        await loading.follow_input(gesture.attempt, gesture.context.frame)


async def _send_at(
    gesture: Gesture,
    chain: Chain,
    step: TargetedStep,
    send: AtPoint,
    *,
    presses: bool,
    position: Position | None,
    force: bool | None,
    trial: bool | None,
    skip: Skip | None = None,
) -> None:
    async def send_to(found: Actionable) -> None:
        gesture.attempt.note("browser_error", "its input was sent, and the page did not answer")
        await send(found.point)

    context = gesture.context
    if force:
        frame, box = await finding.one(gesture.attempt, chain, "revealed_box", obstacle=has_no_box)
        place = await finding.in_tab(frame, box, reveals=True)
        offset = position or {"x": place["width"] / 2, "y": place["height"] / 2}
        if not trial:
            context.begin_input()
            await wait.next_frame(frame)
            with contextlib.suppress(TargetGone, DocumentGone):  # The input may close its tab, or leave its page.
                await send((place["x"] + offset["x"], place["y"] + offset["y"]))
                if not (frame.requested or frame.navigation):
                    await wait.changes(frame)  # Word of a navigation that the input began comes before this.
    elif trial:
        input_guard.disarm((await Actionability(context, step, "press" if presses else "hover").ready()).frame)
    else:
        await deliver(context, step, "press" if presses else "hover", send_to, guarded=presses, skip=skip)


def has_no_box(seen: Matches) -> str:
    return "it is not visible" if seen.answers[0] is None else ""


async def set_checked(
    gesture: Gesture,
    chain: Chain,
    send: AtPoint,
    wanted: bool,
    *,
    position: Position | None,
    force: bool | None,
    trial: bool | None,
) -> None:
    pin = LocatorPin(gesture, chain, "control", needs_enabled=False)
    step = await pin.step(TargetedStep, position)
    if pin.aimed["isChecked"] is None:
        raise Refused("bad_step", "it is not a checkbox or a radio button", advice="Use `click()`.")

    async def is_set(found: Actionable) -> bool:
        return found.report["isChecked"] is wanted

    if pin.aimed["isChecked"] is wanted:
        return
    documents = pin.frame.documents
    await _send_at(gesture, chain, step, send, presses=True, position=position, force=force, trial=trial, skip=is_set)
    await loading.follow_input(gesture.attempt, pin.frame)
    ends = trio.current_time() + min(_STATE_SECONDS, gesture.attempt.left)
    # Of that very element: the locator may match the next one by now, as in a list of what is still to do.
    with contextlib.suppress(DocumentGone, TargetGone):
        while (
            not trial
            and pin.frame.documents == documents
            and await fields.is_checked(pin.frame, pin.aimed["ref"]) is (not wanted)
        ):
            if trio.current_time() > ends:
                raise CheckFailed("check_failed", f"it did not become {'checked' if wanted else 'unchecked'}")
            await wait.next_frame(pin.frame)


async def fill(gesture: Gesture, chain: Chain, text: str, *, force: bool | None) -> None:
    pin = LocatorPin(gesture, chain, "field")
    await pin.step(TargetedStep, formatted=bool(force))
    if not pin.aimed["takesText"]:
        advice = "`fill()` is for a field or a whole editor. Otherwise use `select_option()`, `check()` or `click()`."
        raise Refused("bad_step", "its element takes no text", advice=advice)
    pin.revise(value=gesture.secret(text) if pin.is_secret else templates.literal(text))
    try:
        await act(gesture.context)
    except CheckFailed as stop:
        failure = stop.failure
        advice = "If the field rightly changes or passes on what it is given, use `press_sequentially()`."
        advice = advice if failure.code == "check_failed" else failure.advice
        raise Refused(
            failure.code, failure.reason, expected=failure.expected, seen=failure.seen, advice=advice
        ) from None


async def press(
    gesture: Gesture,
    chain: Chain,
    devices: InputDevices,
    chord: str,
    delay: float | None,
    *,
    no_wait_after: bool | None,
) -> None:
    pin, is_character = LocatorPin(gesture, chain), len(parse_chord(chord)[1].key) == 1
    step, is_secret = await pin.step(TargetedStep), False

    async def note_key(found: Actionable) -> bool:
        nonlocal is_secret
        await _require_focus(found)
        if is_secret := is_character and await pin.leads_to_a_secret():
            gesture.hide_page_text()
        else:
            pin.revise(value=templates.literal(chord))
        return False

    is_heard = not is_lone_modifier(chord)
    await deliver(gesture.context, step, "keys", lambda _: devices.press(chord, delay), skip=note_key, guarded=is_heard)
    if not no_wait_after:
        await loading.follow_input(gesture.attempt, pin.frame)
    if is_secret:
        await note_keyed_secret(gesture)


async def type_keys(gesture: Gesture, chain: Chain, devices: InputDevices, text: str, delay: float | None) -> None:
    pin = LocatorPin(gesture, chain, "field")
    step = await pin.step(TargetedStep)

    async def note_text(found: Actionable) -> bool:
        await _require_focus(found)
        is_secret = await pin.leads_to_a_secret()
        pin.revise(value=gesture.secret(text, is_keyed=True) if is_secret else templates.literal(text))
        return not text

    await deliver(gesture.context, step, "text", lambda _: devices.type(text, delay), skip=note_text, caret="keep")


async def _require_focus(found: Actionable) -> bool:
    if not found.report["isFocused"]:
        raise Refused("bad_step", "its element does not take the focus", advice="Click it, and use `page.keyboard`.")
    return False


async def choose(gesture: Gesture, chain: Chain, wanted: Sequence[OptionAskedFor], *, force: bool | None) -> list[str]:
    """Returns the values of the options."""
    pin, attempt, chosen = LocatorPin(gesture, chain, "control", needs_enabled=not force), gesture.attempt, list[str]()
    step = await pin.step(TargetedStep)

    async def await_options(found: Actionable) -> bool:
        """They may still be on their way, as they are when they depend on another field."""
        while (offer := await locating.choose(found.frame, found.ref, wanted, apply=False))["code"] != "offered":
            if offer["code"] == "gone":
                raise DocumentGone("The select was replaced.")
            if offer["code"] != "no_option":
                advice = "For a list that the page draws itself, click it and then the option."
                raise Refused("no_option", fields.explain(offer), advice=advice * (offer["code"] == "not_a_select"))
            attempt.note("no_option", fields.explain(offer))
            await attempt.pause(found.frame, await wait.changes(found.frame))
        return False

    async def send(found: Actionable) -> None:
        offer = await locating.choose(found.frame, found.ref, wanted, apply=True)
        if offer["code"] != "offered":
            raise CheckFailed("check_failed", fields.explain(offer))
        chosen[:] = [value for _, value in offer["spellings"]]
        pin.revise(value=None, values=tuple(templates.literal(label) for label, _ in offer["spellings"]) or ("",))

    await deliver(gesture.context, step, "none" if force else "keys", send, skip=await_options, guarded=False)
    await loading.follow_input(attempt, pin.frame)
    return chosen


@attrs.frozen
class GivenFiles:
    """What a program gives a file field: files on disk, or else files in memory."""

    paths: list[str]
    contents: list[FileInMemory]

    @classmethod
    def of(cls, files: Uploads) -> GivenFiles:
        listed: list[Any] = list(files) if isinstance(files, Sequence) and not isinstance(files, str) else [files]
        try:
            # The browser kills a tab that is handed a path which it cannot read.
            paths = [str(find_file(str(each), None)) for each in listed if not isinstance(each, Mapping)]
            contents: list[FileInMemory] = [
                {
                    "name": each["name"],
                    "mimeType": each["mimeType"],
                    "base64": base64.b64encode(each["buffer"]).decode(),
                }
                for each in listed
                if isinstance(each, Mapping)
            ]
        except ValueError as error:
            raise UsageError(f"The file to upload {error}.") from None
        except (KeyError, TypeError):
            raise UsageError(
                "A file in memory is a dict with a `name`, a `mimeType` and a `buffer` of bytes."
            ) from None
        if paths and contents:
            raise UsageError("Give either paths or files in memory, not both.")
        return cls(paths, contents)

    async def give_to(self, frame: Frame, node: int, *, takes_several: bool) -> None:
        """By its backend node id, as a field that only opens a chooser need not be in the document."""
        count = len(self.paths) + len(self.contents)
        if count > 1 and not takes_several:
            raise StepFailure("bad_step", f"the field takes one file, and it was given {count}")
        if self.paths:
            await frame.answer_to(dom.set_file_input_files(files=self.paths, backend_node_id=node))
        else:
            await locating.give_files(frame, node, self.contents)


async def upload(gesture: Gesture, chain: Chain, files: GivenFiles) -> None:
    async def send(found: Actionable) -> None:
        if (field := await fields.file_input(found.frame, found.ref)) is None:
            advice = "For a button that opens a chooser, use `page.expect_file_chooser()`."
            raise Refused("bad_step", "its element is no file field", advice=advice)
        described = await found.frame.answer_to(
            dom.describe_node(object_id=await frames.handle_of(found.frame, found.ref))
        )
        await files.give_to(found.frame, described["node"]["backendNodeId"], takes_several=field["multiple"])

    pin = LocatorPin(gesture, chain, "control", needs_enabled=False)
    await deliver(gesture.context, await pin.step(TargetedStep), "none", send, guarded=False)


async def drag(gesture: Gesture, source: Chain, goal: Chain, start: Position | None, end: Position | None) -> None:
    other = LocatorPin(gesture, goal, needs_enabled=False)
    to = await other.target()
    to_x, to_y = other.shares(end)
    await LocatorPin(gesture, source).step(Drag, start, to=to, to_x=to_x, to_y=to_y)
    await act(gesture.context)
