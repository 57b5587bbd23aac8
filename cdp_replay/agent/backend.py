"""The browser as an agent drives it."""

from __future__ import annotations

import contextlib
import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack

import attrs
import trio

from cdp_replay.agent import form_filling, requested_steps, saving
from cdp_replay.agent.agent_run import AgentRun, Attempt
from cdp_replay.agent.fence import Fence
from cdp_replay.agent.form_filling import FieldEntry, FieldValue
from cdp_replay.agent.host import Host
from cdp_replay.agent.refs import Aim
from cdp_replay.agent.report import Action, open_question, report
from cdp_replay.agent.requested_steps import Requested
from cdp_replay.agent.snapshot import SMALLEST_BUDGET, Snapshot
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.page import Page
from cdp_replay.context_managers import ContextDelegate
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.evidence.screenshots import take_screenshot
from cdp_replay.recipe.model import Output, Recipe
from cdp_replay.recipe.parts import Dialog, Modifier, Verify
from cdp_replay.recipe.steps import (
    ACTIONS,
    Click,
    CloseTab,
    Download,
    Drag,
    Extract,
    Hover,
    Navigate,
    Scroll,
    Select,
    SetChecked,
    Step,
    Type,
    Upload,
    Wait,
)
from cdp_replay.recipe.templates import literal, placeholder
from cdp_replay.result import Result

if TYPE_CHECKING:
    from cdp_replay.player.replay_arguments import BackendArguments

Kind = Literal["string", "number", "money", "list", "table"]


class Backend(ContextDelegate):
    """A browser that lasts across calls, and whose session becomes a recipe.

        async with Backend(origins=["https://shop.example"], secrets={"password": password}) as backend:
            print(await backend.navigate("https://shop.example", reason="Open the shop"))
            print(await backend.click("e12", reason="Sign in"))
            await backend.save("sign in")

    An action returns an `Action`, or raises `StaleRef`, `UsageError`, `ReplayFailed`, `OutcomeUnknown` or
    `NeedsPerson` with a message that is meant for the model. The session goes on after any of them.
    `options` are those of `replay()`. docs/agents.md has the rest.
    """

    def __init__(
        self,
        browser: Browser | None = None,
        *,
        connect: str | os.PathLike[str] | None = None,
        goal: str = "",
        origins: Iterable[str] | None = None,
        upload_folders: Iterable[str | os.PathLike[str]] = (),
        secrets: Mapping[str, str] | None = None,
        budget: int = 12_000,
        **options: Unpack[BackendArguments],
    ) -> None:
        if not isinstance(budget, int) or budget < SMALLEST_BUDGET:
            raise UsageError(f"`budget` is a number of characters, {SMALLEST_BUDGET} or more.")
        self.budget: int = budget
        self._host = Host(browser, connect, goal, Fence(origins, upload_folders), secrets or {}, dict(options))
        self._context_manager = self._host.open()

    @property
    def page(self) -> Page:
        """The current tab. `page.cdp` is its raw session."""
        return self._run.session.tab.living_page

    @property
    def result(self) -> Result:
        """The session as a run: its `run_id` and steps and, once it has ended, its status and any `bundle`."""
        return self._host.result

    def log(self, kind: str, **data: Any) -> None:
        """Add to the run's log, as `host.<kind>`: instructions, tools, a model's answer, a retry. It is redacted."""
        if run := self._host.current:
            run.session.report.log(f"host.{kind}", data)
        else:
            self._host.notes.append((f"host.{kind}", data))

    async def snapshot(self, *, page: int = 1, search: str = "") -> Snapshot:
        """The current tab as text: one `page` of it, or only the lines that have every word of `search`."""
        async with self._host.lock:
            return (await self._run.read()).snapshot(self.budget, page, search)

    async def screenshot(self, *, full_page: bool = False) -> bytes:
        """A PNG of the current tab, with its secrets covered."""
        async with self._host.lock:
            job = self._run.job
            with trio.move_on_after(job.options.navigation_timeout):
                if image := await take_screenshot(self.page, job.redactor, full_page=full_page):
                    return image
        raise BrowserError("The page would not hold still for a picture without secrets. Take a snapshot instead.")

    async def console(self, *, search: str = "", errors: bool = False) -> str:
        """The session's latest console messages that have the words of `search`, and only `errors` if so asked."""
        async with self._host.lock:
            return self._run.page_log.console(self.budget, search, errors)

    async def requests(self, *, search: str = "", errors: bool = False) -> str:
        """As `console`, for requests and how they ended. Scripts, styles and images are listed only if they failed."""
        async with self._host.lock:
            return self._run.page_log.requests(self.budget, search, errors)

    async def tabs(self) -> list[dict[str, Any]]:
        """The open tabs: `number`, `url` and `current`."""
        run = self._host.current
        return [
            {"number": page.number, "url": self._host.job.redactor.url(page.url), "current": page is self.page}
            for page in (run.session.tabs.open_pages if run else ())
        ]

    async def switch_tab(self, number: int) -> Snapshot:
        async with self._acting() as run:
            run.session.tab.switch_to(requested_steps.open_tab(run, number))
            run.session.tab.page.bring_to_front()
            return (await run.read()).snapshot(self.budget)

    async def close_tab(self, number: int | None = None, *, reason: str) -> Action:
        async with self._acting() as run:
            run.session.tab.switch_to(requested_steps.open_tab(run, self.page.number if number is None else number))
            return await self._do(run, CloseTab(), reason)

    async def navigate(self, url: str, *, reason: str, new_tab: bool = False) -> Action:
        url = self._host.fence.address(url)
        async with self._acting(opens=True) as run:
            tabs = run.session.tabs
            is_new = not tabs.open_pages or (new_tab and bool(run.last))
            step = Navigate(url=literal(url), tab=len(tabs.pages) + 1 if is_new else None)
            return await self._do(run, step, reason)

    async def go(self, where: Literal["back", "forward", "reload"], *, reason: str) -> Action:
        if where not in ("back", "forward", "reload"):
            raise UsageError("`where` is back, forward or reload.")
        return await self._act(ACTIONS[where](action=where), reason)

    async def click(
        self,
        ref: str,
        *,
        reason: str,
        button: Literal["left", "middle", "right"] = "left",
        clicks: int = 1,
        modifiers: Sequence[Modifier] = (),
        another: bool = False,
        param: str = "",
    ) -> Action:
        """A click that has already stored the same is not sent, unless `another` says that a second record is meant.

        With `param`, the words of the option or link become a parameter of the recipe.
        """
        step = Click(button=button, clicks=clicks, modifiers=tuple(modifiers))
        return await self._act(step, reason, ref, param=param, another=another)

    async def type(
        self, ref: str, text: str | None = None, *, reason: str, secret: str = "", param: str = "", keys: bool = False
    ) -> Action:
        """Replace a field's text by `text`, or by the `secret` of this name. `keys` types it key by key.

        `param` names the parameter that the text becomes in a recipe. By default the field's label does.
        """
        if (text is None) == (not secret):
            raise UsageError("Give either `text` or the name of a `secret`.")
        return await self._request(self._entering(FieldEntry(ref, text, secret, param=param, keys=keys)), reason)

    async def select(self, ref: str, options: str | Sequence[str], *, reason: str, param: str = "") -> Action:
        """Choose options of a `<select>` by their text. `param` names the parameter that the choice becomes."""
        chosen = [options] if isinstance(options, str) else list(options)
        return await self._request(self._entering(FieldEntry(ref, options=chosen, param=param)), reason)

    async def check(self, ref: str, checked: bool = True, *, reason: str, param: str = "") -> Action:
        """`param` names the parameter: true or false for a box, and the group's choice for a radio button."""
        return await self._request(self._entering(FieldEntry(ref, checked=checked, param=param)), reason)

    async def fill_form(self, fields: Sequence[FieldValue], *, reason: str) -> Action:
        """Type, select and check, in this order of fields. Each becomes a step of the recipe.

        Nothing is entered if a field is badly given or its ref is stale. After a later failure, the message begins
        with the fields that were filled and those that were not tried.
        """
        entries = form_filling.entries_of(fields)
        async with self._acting() as run:
            for entry in entries:
                step, _ = await self._aimed(run, self._entering(entry))
                requested_steps.finished(run, step, reason)

            async def enter(entry: FieldEntry) -> Attempt:
                return await self._attempt(run, self._entering(entry), reason)

            return await form_filling.fill(run, entries, enter, self.budget)

    async def press(self, key: str, ref: str = "", *, reason: str, another: bool = False) -> Action:
        """Press a key, such as `Enter` or `Control+a`, on an element or wherever the focus is."""
        return await self._act(requested_steps.pressing(key), reason, *filter(None, [ref]), another=another)

    async def hover(self, ref: str, *, reason: str) -> Action:
        return await self._act(Hover(), reason, ref)

    async def drag(self, ref: str, to: str, *, reason: str) -> Action:
        return await self._act(Drag(), reason, ref, to)

    async def scroll(self, to: str | int = "end", ref: str = "", *, reason: str) -> Action:
        """Scroll the page, or the list `ref`, to `start`, `end` or pixels from the top, so that it loads more."""
        return await self._act(Scroll(value=str(to)), reason, *filter(None, [ref]))

    async def upload(self, ref: str, paths: str | Sequence[str], *, reason: str, param: str = "") -> Action:
        """Give files from the host's upload folders to a file field, or to the control that opens a chooser."""
        named = [paths] if isinstance(paths, str | os.PathLike) else paths
        files = [literal(str(self._host.fence.file(os.fspath(path)))) for path in named]
        return await self._act(requested_steps.with_values(Upload, files), reason, ref, param=param)

    async def download(self, ref: str, *, reason: str) -> Action:
        """Click, and wait for the file. The action's `value` lists the paths."""
        self._run.outputs.setdefault("downloads", Output(name="downloads", type="file[]"))
        return await self._act(Download(bind="downloads"), reason, ref)

    async def answer_dialog(self, *, reason: str, text: str = "", secret: str = "") -> Action:
        """Repeat the last action, and accept the confirm or prompt that it raised, a prompt with this text."""
        async with self._acting() as run:
            last = run.last
            question = last and open_question(last)
            if last is None or not question:
                raise UsageError("The last action left no question open. Do the action that raises the dialog first.")
            if last.has_written:
                raise UsageError("The last action wrote something as well as asking, so it cannot be repeated.")
            kind: Any = question.type
            answer = self._template(text or question.default, secret) if kind == "prompt" else ""
            dialog = Dialog(type=kind, message=literal(question.message.strip()), text=answer)
            await run.unrecord(last)
            step = attrs.evolve(last.step, dialogs=(*last.step.dialogs, dialog))
            return await self._do(run, step, reason, *last.aims, another=last.another)

    async def wait(self, text: str = "", *, reason: str, seconds: float | None = None) -> Action:
        """Wait until the page says `text`, which a recipe then checks too. Without it, until the network is idle."""
        check = Verify(text=literal(text)) if text else None
        step = Wait(verify=check, network=not text, timeout_ms=requested_steps.milliseconds(seconds))
        return await self._act(step, reason)

    async def extract(self, ref: str, name: str, *, reason: str, kind: Kind = "string", attribute: str = "") -> Action:
        """Read an element, or the list or table that it is in, into the action's `value` and a recipe's output."""
        requested_steps.declare_output(self._run, name, kind)
        return await self._act(Extract(bind=name, attribute=attribute), reason, ref)

    async def recipe(self, name: str = "", description: str = "") -> Recipe:
        """The session so far, compiled as a person's demonstration would be."""
        async with self._host.lock:
            recorder = self._run.recorder
            await recorder.conclude()
            recipe = saving.compiled(recorder, name, description or self._host.goal, self._host.secrets)
            return saving.with_choices_unvetted(recipe)

    async def save(self, name: str, description: str = "") -> Path:
        """Put `recipe()` in the store under a name that is free."""
        recipe = await self.recipe(name, description)
        return saving.store(recipe, self._run.recorder, self._host.secrets, "saved from an agent's session")

    async def reset(self) -> None:
        """End the session and close its tabs. The next `navigate` begins another, with nothing recorded."""
        async with self._host.lock:
            self._host.check_may_act()
            await self._host.end_session()

    @property
    def _run(self) -> AgentRun:
        if self._host.current is None:
            raise UsageError("No page is open. Navigate to an address first.")
        return self._host.current

    @contextlib.asynccontextmanager
    async def _acting(self, *, opens: bool = False) -> AsyncIterator[AgentRun]:
        async with self._host.lock:
            self._host.check_may_act()
            if opens:
                await self._host.living_browser()
            yield await self._host.run.get() if opens else self._run

    def _template(self, text: str, secret: str) -> str:
        return placeholder(secret) if secret and self._host.secret_named(secret) else literal(text)

    def _entering(self, entry: FieldEntry) -> Requested:
        step: Step
        if entry.options is not None:
            step = requested_steps.with_values(Select, [literal(option) for option in entry.options])
        elif entry.checked is not None:
            step = SetChecked(checked=entry.checked)
        else:
            step = Type(value=self._template(entry.text or "", entry.secret), entry="keys" if entry.keys else "insert")
        return Requested(step, (entry.ref,), entry.secret or entry.param, is_secret=bool(entry.secret))

    async def _act(self, step: Step, reason: str, *refs: str, param: str = "", another: bool = False) -> Action:
        return await self._request(Requested(step, refs, param), reason, another=another)

    async def _request(self, requested: Requested, reason: str, *, another: bool = False) -> Action:
        async with self._acting() as run:
            return await self._report(run, await self._attempt(run, requested, reason, another=another))

    async def _aimed(self, run: AgentRun, requested: Requested) -> tuple[Step, list[Aim]]:
        aims = [await self._host.refs.aim(ref) for ref in requested.refs]
        return requested_steps.aimed(run, self._host.fence, requested.step, aims), aims

    async def _attempt(self, run: AgentRun, requested: Requested, reason: str, *, another: bool = False) -> Attempt:
        step, aims = await self._aimed(run, requested)
        if aims and not isinstance(step, Click):
            requested_steps.mark_field(run, requested, aims[0])
        attempt = await self._perform(run, step, reason, *aims, another=another)
        if isinstance(step, Click):
            await requested_steps.mark_pick(run, attempt, requested.param)
        return attempt

    async def _perform(self, run: AgentRun, step: Step, reason: str, *aims: Aim, another: bool) -> Attempt:
        attempt = await run.perform(requested_steps.finished(run, step, reason), *aims, another=another)
        await requested_steps.record_if_unseen(run, attempt)
        return attempt

    async def _do(self, run: AgentRun, step: Step, reason: str, *aims: Aim, another: bool = False) -> Action:
        return await self._report(run, await self._perform(run, step, reason, *aims, another=another))

    async def _report(self, run: AgentRun, attempt: Attempt) -> Action:
        return await report(run, attempt, self.budget, await requested_steps.value_of(run, attempt))
