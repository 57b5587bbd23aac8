"""Makes a loop over a `list` parameter of a group of steps that was shown twice or more."""

from cdp_replay.compiler.loops.folding import with_loops

__all__ = ["with_loops"]
