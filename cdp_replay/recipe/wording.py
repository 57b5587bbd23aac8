"""Moved to `cdp_replay.text.wording`."""

from cdp_replay.text.lexicon import fold as fold
from cdp_replay.text.wording import *  # noqa: F403
