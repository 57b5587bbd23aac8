"""From a request to a handler's argument, and from its answer or its error to a response."""

from __future__ import annotations

import inspect
import json
import os
import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import attrs
import trio
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cdp_replay import limits
from cdp_replay.errors import CdpReplayError, RecipeError, UsageError
from cdp_replay.groups import leaves
from cdp_replay.recipe.spelling import shorten
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.versions import ChangedMeanwhile

if TYPE_CHECKING:
    from cdp_replay.panel.activities import Workshop

T = TypeVar("T")


class NoSuchResource(UsageError):
    """The address names nothing."""


@attrs.frozen
class ApiCall:
    workshop: Workshop
    request: Request
    fields: dict[str, Any]
    """The JSON body, or else the query, under the parts of the path."""

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.fields.get(name, default)
        if kind is int and isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,15}", value):
            value = int(value)
        if not isinstance(value, kind):
            raise UsageError(f"The request needs `{name}`, as {kind.__name__}.")
        return value

    @property
    def path(self) -> Path:
        """The file of the recipe that the address names. Only the store is ever opened."""
        path = stored_path(self.get("name", str))
        if not path.is_file():
            raise NoSuchResource(f"There is no recipe named {shorten(path.stem)!r}. It may have been moved or deleted.")
        return path


def route(method: str, path: str, handler: Callable[[ApiCall], Any]) -> Route:
    """A handler that is not async runs in a thread, since the store may wait for another process."""

    async def endpoint(request: Request) -> Response:
        try:
            call = ApiCall(request.app.state.workshop, request, await _fields_of(request) | request.path_params)
            is_async = inspect.iscoroutinefunction(handler)
            answer = await (handler(call) if is_async else trio.to_thread.run_sync(handler, call))
            return answer if isinstance(answer, Response) else _json(answer or {})
        except Exception as error:
            return _json({"error": explain(error)}, _status_of(error))

    return Route(f"/api{path}", endpoint, methods=[method])


def explain(error: BaseException) -> dict[str, Any]:
    error = next(leaves(error))
    if isinstance(error, RecipeError) and error.problems:
        return {"message": str(error).partition("\n")[0], "problems": list(error.problems)}
    if isinstance(error, CdpReplayError | OSError):
        message, *problems = str(error).splitlines() or [type(error).__name__]
        return {"message": message, "problems": [problem.strip() for problem in problems]}
    if os.environ.get("CDP_REPLAY_DEBUG"):
        traceback.print_exception(error)
    advice = "This is a fault in cdp-replay. CDP_REPLAY_DEBUG=1 shows where."
    return {"message": f"{type(error).__name__}: {error}", "problems": [advice]}


def too_large(limit: int) -> UsageError:
    return UsageError(f"That is larger than the panel's limit of {limit // limits.MIB} MiB. Use the command for it.")


async def _fields_of(request: Request) -> dict[str, Any]:
    if request.headers.get("content-type") != "application/json":
        return dict(request.query_params)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.PANEL_REQUEST_BYTES:
            raise too_large(limits.PANEL_REQUEST_BYTES)
    try:
        fields = json.loads(body)
        json.dumps(fields, ensure_ascii=False).encode()  # Half a surrogate pair could not be written to a file.
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise UsageError("The request is not a JSON object of well-formed text.")
    return fields


def _status_of(error: Exception) -> int:
    statuses = {NoSuchResource: 404, ChangedMeanwhile: 409, UsageError: 400}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 500)


def _json(value: Any, status: int = 200) -> Response:
    def plain(part: Any) -> Any:
        return attrs.asdict(part) if attrs.has(type(part)) else str(part)

    return Response(json.dumps(value, default=plain), status, media_type="application/json")
