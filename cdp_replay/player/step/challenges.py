"""Notices what only a person may get past: a bot check, a passkey, a sign-in that the recipe does not expect."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import BrowserError
from cdp_replay.page import notices
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.step.context import StepContext
from cdp_replay.remedies import Remedy


def advice() -> str:
    return (
        f"That is for a person. Replay with {Remedy.HEADED} and deal with it there, "
        "or sign in first with `cdp-replay login`."
    )


def is_searched(context: StepContext) -> bool:
    """Whether the tab's document has been searched for a bot check."""
    return context.memory.free_of_challenges == (context.tab.main, context.tab.main.documents)


def note_searched(context: StepContext) -> None:
    context.memory.free_of_challenges = context.tab.main, context.tab.main.documents


async def get_past(context: StepContext, *, once: bool = False, ref: int | None = None) -> bool:
    """Have a person get past a bot check, or raise. True means that there was one, so the page must be read again.

    `once` asks only of a document that has not been asked. A captcha in a form other than that of the element
    `ref` does not concern this step.
    """
    frame = context.tab.main
    if once and is_searched(context):
        return False
    note_searched(context)
    challenge = ""
    with contextlib.suppress(DocumentGone):
        challenge = await notices.challenge(frame, ref if context.frame is frame else None)
    if not challenge:
        return False
    if context.person is None:
        raise StepFailure("challenge", f"the page shows a {challenge}", advice=advice())
    await context.person.deal_with(context, f"the page shows a {challenge}", signing_in=False)
    return True


async def wall(context: StepContext) -> str:
    """What stands in place of the step's page, if that is for a person."""
    with trio.move_on_after(context.clock.seconds), contextlib.suppress(BrowserError):
        return wall_in(context, await notices.read(context.tab.main))
    return ""


def wall_in(context: StepContext, shown: notices.Notices) -> str:
    if shown["challenge"]:
        return f"the page shows a {shown['challenge']}"
    scope = context.scope
    on_this_page = (step for step in scope.recipe.all_steps() if step.page == context.step.page)
    return "the site asks for a sign-in" if shown["signIn"] and not any(map(scope.gives_a_secret, on_this_page)) else ""
