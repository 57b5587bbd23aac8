"""Moved to `cdp_replay.matching.record_vetoes`."""

from cdp_replay.matching.record_vetoes import record_veto as record_veto
