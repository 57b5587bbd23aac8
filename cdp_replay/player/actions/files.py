"""Uploads and downloads."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import urljoin

import trio

from cdp_replay.browser import input as real_input
from cdp_replay.browser.events import Download
from cdp_replay.cdp.domains import dom
from cdp_replay.limits import DOWNLOADS_BYTES
from cdp_replay.player import checks, gesture
from cdp_replay.player.actions.pointer import press_target
from cdp_replay.player.finding import Found
from cdp_replay.player.readiness import Approach
from cdp_replay.player.stop import CheckFailed, Stop
from cdp_replay.recipe.params import find_file
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_DOWNLOAD_TIMEOUTS = 120
"""A step's files get this many navigation timeouts to arrive: an hour, by default."""


async def upload(turn: Turn) -> None:
    step = turn.step
    paths = [_path_of(turn, template) for template in step.values or (step.value or "",)]

    async def drop(found: Found) -> None:
        await real_input.drop_files(found.frame.page, found.point, paths)

    async def hand_over(found: Found) -> None:
        _check_count(paths, (await found.frame.call("fields.fileInput", found.ref))["multiple"])
        element = await found.frame.handle("elementOf", found.ref)
        await found.frame.session.send(dom.set_file_input_files(files=paths, object_id=element))

    if step.entry == "drop":
        await gesture.deliver(turn, "hover", drop, guarded=False)
    elif await _is_file_input(turn):
        await gesture.deliver(turn, "none", hand_over, guarded=False)
    else:
        await press_target(turn)
        await _answer_chooser(turn, paths)
    turn.result.input_reached = Fact(True, "the page was given the files")
    await checks.verify(turn)


def _path_of(turn: Turn, template: str) -> str:
    """The browser kills a tab that is handed a path which it cannot read, so each is checked at the last moment."""
    try:
        return str(find_file(turn.fill(template), turn.run.job.folder))
    except ValueError as error:
        raise Stop(f"its value {error}", suspect=None) from None


async def _is_file_input(turn: Turn) -> bool:
    found = await Approach(turn, "none").ready()
    return await found.frame.call("fields.fileInput", found.ref) is not None


async def _answer_chooser(turn: Turn, paths: list[str]) -> None:
    if not await turn.until(lambda: turn.activity.choosers, turn.seconds):
        raise CheckFailed("no file chooser opened", advice="Aim the step at the control that opens one.")
    chooser = turn.activity.choosers[0]
    if chooser.backend_node_id is None:
        raise Stop("the page uses a file picker that only a person can answer", status="needs_person")
    _check_count(paths, chooser.multiple)
    await chooser.frame.session.send(dom.set_file_input_files(files=paths, backend_node_id=chooser.backend_node_id))


def _check_count(paths: list[str], takes_several: bool) -> None:
    if len(paths) > 1 and not takes_several:
        raise Stop(f"the field takes one file, and the step has {len(paths)}", suspect="compile")


async def download(turn: Turn) -> None:
    if turn.step.has_target:
        await press_target(turn)
    else:
        await gesture.honour_marks(turn)
        turn.run.begin_input(turn)
        await turn.run.page.navigate(urljoin(turn.run.home, turn.fill(turn.step.url, "url")))
    await take_downloads(turn)


async def take_downloads(turn: Turn) -> None:
    """Check the step, and bind the files that it brought."""
    run, downloads = turn.run, turn.activity.downloads
    if not await turn.until(lambda: downloads, run.options.navigation_timeout):
        raise CheckFailed("no download began", advice="If the site was only slow, replay again.")
    await checks.verify(turn)
    seconds = _DOWNLOAD_TIMEOUTS * run.options.navigation_timeout
    with turn.paused(), trio.move_on_after(seconds) as waiting:
        for arriving in downloads:
            await _await_file(turn, arriving)
            run.bind(turn.step.bind, str(arriving.path))
    if waiting.cancelled_caught:
        advice = "If the file is that large, raise the navigation timeout."
        raise Stop(f"the download did not end in {seconds:g} s", suspect="server", advice=advice)
    turn.result.page_changed = Fact(True, f"{downloads[0].name} was downloaded")


async def _await_file(turn: Turn, arriving: Download) -> None:
    """A big file may take long, provided that it keeps coming."""
    received = -1
    while arriving.state == "running" and arriving.received > received:
        received = arriving.received
        await turn.until(lambda: arriving.state != "running", turn.run.options.navigation_timeout)
    if arriving.is_too_large:
        limit = f"{DOWNLOADS_BYTES / 2**30:g} GiB"
        raise Stop(f"{arriving.name} took the run's downloads past {limit}", suspect="server", advice="Split the task.")
    if arriving.state == "missing":
        advice = "Use a browser that runs on this machine, and a download folder that it can write to."
        raise Stop(f"the browser saved {arriving.name}, but it cannot be read from here", suspect=None, advice=advice)
    if arriving.state != "completed":
        how = "stalled" if arriving.state == "running" else "was cut off"
        raise Stop(f"the download of {arriving.name} {how}", suspect="server", advice="Wait, then replay again.")
