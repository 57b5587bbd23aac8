"""Screenshots and PDFs that a program asks for. Unlike evidence, they show the page as it is."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import trio

from cdp_replay.browser.page import Page
from cdp_replay.cdp.domains import emulation
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import UsageError
from cdp_replay.filesystem import write_atomically
from cdp_replay.page_api.values import FilePath, FloatRect, check_choice

ImageType = Literal["jpeg", "png"]

_BEHIND_SECONDS = 0.2
_PER_INCH = {"px": 96, "in": 1, "cm": 2.54, "mm": 25.4}
_PAPERS = {
    "letter": (8.5, 11), "legal": (8.5, 14), "tabloid": (11, 17), "ledger": (17, 11), "a0": (33.1, 46.8),
    "a1": (23.4, 33.1), "a2": (16.54, 23.4), "a3": (11.7, 16.54), "a4": (8.27, 11.7), "a5": (5.83, 8.27),
    "a6": (4.13, 5.83),
}  # fmt: skip


def image_type(kind: ImageType | None, path: FilePath | None, quality: int | None) -> ImageType:
    check_choice("type", kind, ("png", "jpeg"))
    kind = kind or ("jpeg" if path and Path(path).suffix.lower() in (".jpg", ".jpeg") else "png")
    if quality is not None and (kind == "png" or not 0 <= quality <= 100):
        raise UsageError("`quality` is for a JPEG, and goes from 0 to 100.")
    return kind


async def screenshot(
    tab: Page,
    kind: ImageType,
    quality: int | None,
    *,
    clip: FloatRect | None = None,
    full_page: bool = False,
    omit_background: bool = False,
) -> bytes:
    """`clip` is in the viewport or, with `full_page`, in the document."""
    area: Any = None
    is_beyond = full_page
    if clip or full_page:
        metrics = await tab.cdp.send(page_domain.get_layout_metrics())
        content, view = metrics["cssContentSize"], metrics["cssLayoutViewport"]
        area = {"x": 0, "y": 0, "width": content["width"], "height": content["height"], **(clip or {}), "scale": 1}
        if area["width"] <= 0 or area["height"] <= 0:
            raise UsageError("`clip` needs a width and a height above 0.")
        if not full_page:
            right, bottom = area["x"] + area["width"], area["y"] + area["height"]
            is_beyond = min(area["x"], area["y"]) < 0 or right > view["clientWidth"] or bottom > view["clientHeight"]
            area |= {"x": area["x"] + view["pageX"], "y": area["y"] + view["pageY"]}
    if omit_background:
        tab.cdp.send(emulation.set_default_background_color_override(color={"r": 0, "g": 0, "b": 0, "a": 0}))
    try:
        taking = page_domain.capture_screenshot(
            format=kind, quality=quality, clip=area, capture_beyond_viewport=is_beyond
        )
        taken, seconds = tab.cdp.send(taking), _BEHIND_SECONDS
        while True:
            with trio.move_on_after(seconds):
                return base64.b64decode((await taken)["data"])
            tab.bring_to_front()  # A tab that is behind another may draw nothing, and others may want the front too.
            seconds *= 2
    finally:
        if omit_background:
            tab.cdp.send(emulation.set_default_background_color_override())


def paper(
    name: str | None, width: str | float | None, height: str | float | None, margin: Mapping[str, Any] | None
) -> dict[str, Any]:
    """The sizes as `Page.printToPDF` takes them."""
    check_choice("format", name and name.lower(), tuple(_PAPERS))
    across, down = _PAPERS[(name or "letter").lower()]
    sizes = {f"margin_{side}": _inches((margin or {}).get(side, 0)) for side in ("top", "right", "bottom", "left")}
    sizes["paper_width"] = across if name or width is None else _inches(width)
    sizes["paper_height"] = down if name or height is None else _inches(height)
    return sizes


def _inches(length: str | float) -> float:
    written = re.fullmatch(r"\s*([0-9]+(?:\.[0-9]*)?|\.[0-9]+)\s*+(px|in|cm|mm)?\s*", str(length).lower())
    if written is None:
        raise UsageError(f"{length!r} is not a length. Give pixels, or a text such as '2cm', '15mm' or '0.5in'.")
    return float(written[1]) / _PER_INCH[written[2] or "px"]


def saved(content: bytes, path: FilePath | None) -> bytes:
    if path is not None:
        write_atomically(path, content)
    return content
