"""For the callers that do not take it from `page.amounts`."""

from cdp_replay.page.amounts import with_lines_around

__all__ = ["with_lines_around"]
