"""A program's function that the page's scripts can call."""

from __future__ import annotations

import json
import secrets
from collections.abc import Awaitable, Callable

from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.cdp.domains import runtime
from cdp_replay.page.scripts import own_world_function
from cdp_replay.page_api.listeners import result_of

Callback = Callable[..., Awaitable[object] | object]


class ExposedFunction:
    def __init__(self, name: str, callback: Callback, start: Callable[[Awaitable[object]], object]) -> None:
        """`start` runs what it is given in a task, in the order of the calls."""
        self._callback, self._start, self._binding = callback, start, f"exposed{secrets.token_hex(8)}"
        self._source = f"{own_world_function('exposed')}({json.dumps(name)}, {json.dumps(self._binding)})"

    def install(self, session: CDPSession) -> Awaitable[object]:
        def hear(event: runtime.BindingCalledEvent) -> None:
            if event["name"] == self._binding:
                self._start(self._answer(session, event))

        session.on(runtime.BINDING_CALLED, hear)
        session.send(runtime.add_binding(name=self._binding))
        return session.send(
            page_domain.add_script_to_evaluate_on_new_document(source=self._source, run_immediately=True)
        )

    async def _answer(self, session: CDPSession, event: runtime.BindingCalledEvent) -> None:
        try:
            call = json.loads(event["payload"])
            number, given = call["id"], call["given"]
        except (ValueError, LookupError, TypeError, RecursionError):
            return  # The page can say what it likes to the binding.
        try:
            answer = json.dumps({"id": number, "value": await result_of(self._callback(*given))})
        except Exception as error:
            answer = json.dumps({"id": number, "error": str(error) or type(error).__name__})
        settle = f"globalThis['{self._binding} answer']({answer})"
        session.send(runtime.evaluate(expression=settle, context_id=event["executionContextId"]))
