"""The wire: one connection, many sessions, typed commands and events."""

from cdp_replay.cdp.cdp_session import CDPSession, Pending
from cdp_replay.cdp.connection import Connection, open_connection
from cdp_replay.cdp.event_stream import EventStream
from cdp_replay.cdp.messages import Command, ProtocolEvent, loads

__all__ = ["CDPSession", "Command", "Connection", "EventStream", "Pending", "ProtocolEvent", "loads", "open_connection"]
