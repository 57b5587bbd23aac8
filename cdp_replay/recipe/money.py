"""Moved to `cdp_replay.text.money`."""

from cdp_replay.text.money import *  # noqa: F403
