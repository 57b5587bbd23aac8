"""Screenshots that show no secret: it is covered, or there is no picture."""

from __future__ import annotations

import base64
from typing import Any

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.browser.page import Page
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page import concealing
from cdp_replay.sensitive import forms, shown

_TRIES = 3
_LONGEST_SIDE = 10_000


async def take_screenshot(page: Page, redactor: Redactor, *, full_page: bool = False) -> bytes | None:
    """A PNG of the tab, or None if a secret could not be covered or the page would not hold still.

    A page that is stuck never answers, so call this under a deadline.
    """
    if page.gone or page.dialog:
        return None
    try:
        for _ in range(_TRIES):
            try:
                if await _cover(page, redactor) is None:
                    return None
                image = await _capture(page, full_page)
                # The page runs on meanwhile, so the picture counts only if nothing new needs covering.
                if await _cover(page, redactor) == 0:
                    return image
            except DocumentGone:
                continue
        return None
    finally:
        for frame in page.frames.values():
            concealing.uncover(frame)


async def _cover(page: Page, redactor: Redactor) -> int | None:
    """How many more elements were covered, or None if one could not be."""
    added = 0
    for frame in list(page.frames.values()):
        covered = await _cover_frame(frame, redactor)
        if covered["any"] and (outermost := _outermost_remote(frame)):
            covered = await concealing.cover_frame(outermost)
        if not covered["hidden"]:
            return None
        added += covered["added"]
    return added


def _outermost_remote(frame: Frame) -> Frame | None:
    """The frame, this one or one around it, at which another process takes over from the tab's own.

    A screenshot waits for the tab's own process to draw. From any other it takes the latest picture, which can be
    older than a cover, and nothing reports when a newer one has arrived. So such a frame is covered whole.
    """
    if frame.parent is None:
        return None
    return _outermost_remote(frame.parent) or (frame if frame.session is not frame.parent.session else None)


async def _cover_frame(frame: Frame, redactor: Redactor) -> concealing.Covers:
    texts = await concealing.texts(frame)
    holders = redactor.holders(texts)
    if words := set(redactor.unless_ordinary(shown.secrets_in_texts(texts))):
        holders.update(index for index, text in enumerate(texts) if not words.isdisjoint(forms.WORD.findall(text)))
        holders.update(index for index, text in enumerate(texts) if any(shown.secrets_in_text(text).values()))
    return await concealing.cover(frame, holders, canvases=redactor.has_secrets)


async def _capture(page: Page, full_page: bool) -> bytes:
    command = page_domain.capture_screenshot(format="png", optimize_for_speed=True)
    if full_page:
        metrics = await page.cdp.send(page_domain.get_layout_metrics())
        content, view = metrics["cssContentSize"], metrics["cssLayoutViewport"]
        if content["height"] > view["clientHeight"] or content["width"] > view["clientWidth"]:
            width, height = min(content["width"], _LONGEST_SIDE), min(content["height"], _LONGEST_SIDE)
            top = max(view["pageY"] + view["clientHeight"] - height, 0)
            clip: Any = {"x": 0, "y": top, "width": width, "height": height, "scale": 1}
            command = page_domain.capture_screenshot(format="png", clip=clip, capture_beyond_viewport=True)
    return base64.b64decode((await page.cdp.send(command))["data"])
