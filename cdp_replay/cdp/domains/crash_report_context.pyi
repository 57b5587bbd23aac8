"""The CrashReportContext domain. Written by `python -m protocol`; do not edit."""

from typing import TypedDict

from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command

class CrashReportContextEntry(TypedDict):
    key: str
    value: str
    frameId: _page.FrameId

class GetEntriesResult(TypedDict):
    entries: list[CrashReportContextEntry]

def get_entries() -> Command[GetEntriesResult]: ...
