"""Uploads and downloads."""

from __future__ import annotations

from urllib.parse import urljoin

import trio

from cdp_replay.browser import events, real_input
from cdp_replay.browser.page import Page
from cdp_replay.cdp.domains import dom
from cdp_replay.limits import DOWNLOADS_BYTES
from cdp_replay.page import downloads as page_downloads
from cdp_replay.page import fields, frames
from cdp_replay.player.actions.pointer import press_target
from cdp_replay.player.actions.registry import action
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.input import clear_if_marked, deliver
from cdp_replay.player.step.ready import Actionability, Actionable
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe import lists
from cdp_replay.recipe.params import find_file
from cdp_replay.recipe.steps import Download, Upload
from cdp_replay.result import Fact

ALLOW_SEVERAL_FILES = "If the browser asks whether the site may download several files, allow that and try again."

_DOWNLOAD_TIMEOUTS = 120
"""A step's files get this many navigation timeouts to arrive: an hour, by default."""


@action(Upload)
async def upload(context: StepContext, step: Upload) -> None:
    paths = paths_of(context, step)
    if not paths:
        context.note("there is no file to give")
        return

    async def drop(found: Actionable) -> None:
        await real_input.drop_files(found.frame.page, found.point, paths)

    async def hand_over(found: Actionable) -> None:
        field = await fields.file_input(found.frame, found.ref)
        _check_count(paths, bool(field and field["multiple"]))
        element = await frames.handle_of(found.frame, found.ref)
        await found.frame.session.send(dom.set_file_input_files(files=paths, object_id=element))

    if step.entry == "drop":
        await deliver(context, step, "hover", drop, guarded=False)
    elif await _is_file_input(context, step):
        await deliver(context, step, "none", hand_over, guarded=False)
    else:
        await press_target(context, step)
        await _answer_chooser(context, paths)
    context.result.input_reached = Fact(True, "the page was given the files")
    await verify(context)


def paths_of(context: StepContext, step: Upload) -> list[str]:
    """The browser kills a tab that is handed a path which it cannot read, so each is checked at the last moment."""
    scope = context.scope
    paths = (path for each in step.given for path in lists.fill_for_each(scope.recipe, each, scope.values))
    try:
        return [str(find_file(path, scope.folder)) for path in paths if path.strip()]
    except ValueError as error:
        raise StepFailure("bad_input", f"its value {error}") from None


async def _is_file_input(context: StepContext, step: Upload) -> bool:
    found = await Actionability(context, step, "none").ready()
    return await fields.file_input(found.frame, found.ref) is not None


async def _answer_chooser(context: StepContext, paths: list[str]) -> None:
    choosers = context.activity.choosers
    if not await context.until(lambda: choosers, context.clock.seconds):
        advice = "Aim the step at the control that opens one."
        raise CheckFailed("check_failed", "no file chooser opened", advice=advice)
    chooser = choosers.pop(0)
    if chooser.backend_node_id is None:
        raise StepFailure("manual", "the page uses a file picker that only a person can answer")
    _check_count(paths, chooser.multiple)
    await chooser.frame.session.send(dom.set_file_input_files(files=paths, backend_node_id=chooser.backend_node_id))


def _check_count(paths: list[str], takes_several: bool) -> None:
    if len(paths) > 1 and not takes_several:
        raise StepFailure("bad_step", f"the field takes one file, and the step has {len(paths)}")


@action(Download)
async def download(context: StepContext, step: Download) -> None:
    async with context.tab.group.interception.saving_pdfs():
        if step.has_target:
            await press_target(context, step)
        else:
            await clear_if_marked(context)
            context.begin_input()
            await context.tab.page.navigate(urljoin(context.scope.home, context.fill(step.url, "url")))
        await take_downloads(context)


async def take_downloads(context: StepContext) -> None:
    """Check the step, and bind the files that it brought."""
    downloads, patience = context.activity.downloads, context.options.navigation_timeout
    await context.until(lambda: downloads or _viewer(context), patience)
    viewer = None if downloads else _viewer(context)
    if viewer:
        await page_downloads.save_shown(viewer.main)
    if not await context.until(lambda: downloads, patience if viewer else 0):
        raise CheckFailed("check_failed", "no download began", advice="If the site was only slow, replay again.")
    await verify(context)
    seconds = _DOWNLOAD_TIMEOUTS * patience
    with context.clock.paused(), trio.move_on_after(seconds) as waiting:
        taken = 0
        while await _has_more_files(context, taken):
            await _await_file(context, downloads[taken])
            context.scope.bind(context.step.output, str(downloads[taken].path))
            taken += 1
    if waiting.cancelled_caught:
        advice = "If the file is that large, raise the navigation timeout."
        raise StepFailure("server_error", f"the download did not end in {seconds:g} s", advice=advice)
    context.result.page_changed = Fact(True, f"{downloads[0].name} was downloaded")
    if viewer and viewer in context.activity.opened:
        await viewer.close()
    elif viewer and await viewer.go(-1):
        await context.until(lambda: not viewer.main.shows_pdf, patience)


def _viewer(context: StepContext) -> Page | None:
    """The tab that shows a PDF which came by no request of its own, as one that the page made does."""
    frames_moved = (navigation.frame for navigation in context.activity.navigations)
    return next((frame.page for frame in frames_moved if frame.shows_pdf and frame.parent is None), None)


async def _has_more_files(context: StepContext, taken: int) -> bool:
    activity = context.activity

    def is_known() -> bool:
        is_loading = any(exchange.may_bring_file and not exchange.ended for exchange in activity.exchanges)
        return len(activity.downloads) > taken or not (is_loading or activity.downloads_not_begun)

    await context.until(is_known, context.options.navigation_timeout)
    if len(activity.downloads) == taken and (held := activity.downloads_not_begun):
        reason = f"the page asked for {taken + held} files, and the browser saved only {taken}"
        raise StepFailure("bad_input", reason, advice=ALLOW_SEVERAL_FILES)
    return len(activity.downloads) > taken


async def _await_file(context: StepContext, arriving: events.DownloadedFile) -> None:
    """A big file may take long, provided that it keeps coming."""
    received = -1
    while arriving.state == "running" and arriving.received > received:
        received = arriving.received
        await context.until(lambda: arriving.state != "running", context.options.navigation_timeout)
    if arriving.is_too_large:
        reason = f"{arriving.name} took the run's downloads past {DOWNLOADS_BYTES / 2**30:g} GiB"
        raise StepFailure("server_error", reason, advice="Split the task.")
    if arriving.state == "missing":
        advice = "Use a browser that runs on this machine, and a download folder that it can write to."
        reason = f"the browser saved {arriving.name}, but it cannot be read from here"
        raise StepFailure("bad_input", reason, advice=advice)
    if arriving.state != "completed":
        how = "stalled" if arriving.state == "running" else "was cut off"
        raise StepFailure("server_error", f"the download of {arriving.name} {how}", advice="Wait, then replay again.")
