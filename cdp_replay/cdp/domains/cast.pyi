"""The Cast domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

class Sink(TypedDict):
    name: str
    id: str
    session: NotRequired[str]

class SinksUpdatedEvent(TypedDict):
    sinks: list[Sink]

class IssueUpdatedEvent(TypedDict):
    issueMessage: str

SINKS_UPDATED: ProtocolEvent[SinksUpdatedEvent]
ISSUE_UPDATED: ProtocolEvent[IssueUpdatedEvent]

def enable(*, presentation_url: str | None = None) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def set_sink_to_use(*, sink_name: str) -> Command[dict[str, Any]]: ...
def start_desktop_mirroring(*, sink_name: str) -> Command[dict[str, Any]]: ...
def start_tab_mirroring(*, sink_name: str) -> Command[dict[str, Any]]: ...
def stop_casting(*, sink_name: str) -> Command[dict[str, Any]]: ...
