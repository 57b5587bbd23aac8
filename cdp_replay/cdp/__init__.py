"""The wire: one connection, many sessions, typed commands and events."""

from cdp_replay.cdp.connection import Connection, open_connection
from cdp_replay.cdp.messages import Command, Event, loads
from cdp_replay.cdp.session import Pending, Session

__all__ = ["Command", "Connection", "Event", "Pending", "Session", "loads", "open_connection"]
