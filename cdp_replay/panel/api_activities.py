"""Routes that start, follow and steer recordings, replays and batches."""

from __future__ import annotations

import re
import secrets
from pathlib import Path
from typing import Any

import trio
from starlette.responses import FileResponse

from cdp_replay import limits
from cdp_replay.errors import UsageError
from cdp_replay.panel.api_call import ApiCall, NoSuchResource, route, too_large
from cdp_replay.panel.batching import Batching
from cdp_replay.panel.recording import Recording, Rerecording
from cdp_replay.panel.replaying import Replaying
from cdp_replay.recorder.start import whole_address
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.revisions import recipe_at

_POLL_SECONDS = 25
_READING = ("encoding", "sheet", "decimal", "date_order", "hidden_rows", "group_by")
_SWITCHES = ("dry_run", "again", "resume", "trace")
_BATCH_SWITCHES = ("yes", "dry_run", "again", "resume", "isolated", "trust_formulas", "use_defaults")


async def record(call: ApiCall) -> Any:
    path, url = stored_path(call.get("name", str).strip()), whole_address(call.get("url", str).strip())
    if not url.lower().startswith("http"):
        raise UsageError("Give a web address, such as https://example.com/new.")
    if path.exists() or call.workshop.is_working_on(path.stem):
        raise UsageError(f"There is a recipe named {path.stem!r} already. Choose another name.")
    return call.workshop.begin(Recording(path, url, call.get("account", str, "")))


async def rerecord(call: ApiCall) -> Any:
    recipe = recipe_at(call.path, call.get("revision", str))
    return call.workshop.begin(Rerecording(call.path, recipe, call.get("step", str), call.get("account", str, "")))


async def replay(call: ApiCall) -> Any:
    options = {name: call.get(name, bool, False) for name in _SWITCHES} | _shared_options(call)
    options |= {"profile": call.workshop.browsers.profile, "max_total": call.get("max_total", str, "") or None}
    return call.workshop.begin(await trio.to_thread.run_sync(Replaying, call.path, _params(call), options))


async def batch(call: ApiCall) -> Any:
    options = {name: call.get(name, bool, False) for name in _BATCH_SWITCHES} | _shared_options(call)
    options |= {"jobs": call.get("jobs", int, 1), "columns": call.get("columns", dict, {})}
    options |= {name: call.get(name, str, "").strip() or None for name in _READING}
    rows = uploaded(call, call.get("rows", str))
    return call.workshop.begin(await trio.to_thread.run_sync(Batching, call.path, rows, _params(call), options))


def _shared_options(call: ApiCall) -> dict[str, Any]:
    heal = "propose" if call.get("review_heals", bool, False) else "write"
    chosen = {"headless": not call.get("watch", bool, False), "account": call.get("account", str, ""), "heal": heal}
    return {**call.workshop.browsers.run_options, **chosen, "base_url": call.get("base_url", str, "").split()}


def _params(call: ApiCall) -> dict[str, object]:
    files = {name: str(uploaded(call, str(upload))) for name, upload in call.get("files", dict, {}).items()}
    given = call.get("params", dict, {})
    lists = {name: [_item(call, item) for item in value] for name, value in given.items() if isinstance(value, list)}
    return {**given, **lists, **files}


def _item(call: ApiCall, item: object) -> object:
    """In a list's item, a file is `{"upload": id}`."""
    if not isinstance(item, dict):
        return item
    uploads = {name: value.get("upload") for name, value in item.items() if isinstance(value, dict)}
    return item | {name: str(uploaded(call, str(upload))) for name, upload in uploads.items()}


async def upload(call: ApiCall) -> Any:
    """Keep a file under its own name, which a site will see, until the panel ends."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", call.get("filename", str)).strip(". ")
    name = name.encode()[-200:].decode(errors="ignore") or "file"
    if int(call.request.headers.get("content-length", 0)) > limits.PANEL_UPLOAD_BYTES:
        raise too_large(limits.PANEL_UPLOAD_BYTES)
    folder = call.workshop.uploads / secrets.token_hex(8)
    folder.mkdir()
    size = 0
    async with await trio.open_file(folder / name, "wb") as file:
        async for chunk in call.request.stream():
            if (size := size + len(chunk)) > limits.PANEL_UPLOAD_BYTES:
                raise too_large(limits.PANEL_UPLOAD_BYTES)
            await file.write(chunk)
    return {"upload": folder.name}


def uploaded(call: ApiCall, upload_id: str) -> Path:
    is_ours = re.fullmatch(r"[0-9a-f]{16}", upload_id)
    for path in call.workshop.uploads.glob(f"{upload_id}/*") if is_ours else ():
        return path
    raise NoSuchResource("The panel no longer has that file. Choose it again.")


async def follow(call: ApiCall) -> Any:
    """Answers as soon as there is something newer than the revision `after`."""
    activity = call.workshop.find(call.get("id", str))
    with trio.move_on_after(_POLL_SECONDS):
        await activity.wait_past(call.get("after", int, -1))
    return activity.view()


async def steer(call: ApiCall) -> None:
    activity = call.workshop.find(call.get("id", str))
    await activity.obey(call.get("command", str), call)
    activity.touch()


async def download(call: ApiCall) -> FileResponse:
    files, index = call.workshop.find(call.get("id", str)).files, call.get("index", int)
    if not (0 <= index < len(files) and files[index].is_file()):
        raise NoSuchResource("That file is no longer there.")
    return FileResponse(files[index], filename=files[index].name, media_type="application/octet-stream")


ROUTES = [
    route("POST", "/recordings", record),
    route("POST", "/recipes/{name}/recordings", rerecord),
    route("POST", "/recipes/{name}/replays", replay),
    route("POST", "/recipes/{name}/batches", batch),
    route("POST", "/uploads", upload),
    route("GET", "/activities/{id}", follow),
    route("POST", "/activities/{id}/{command}", steer),
    route("GET", "/activities/{id}/files/{index}", download),
]
