"""For the callers that do not take these from `page.state`."""

from cdp_replay.page.state import StartingState, StateKeeper, StorageState

__all__ = ["StartingState", "StateKeeper", "StorageState"]
