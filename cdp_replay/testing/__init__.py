"""Hypothesis strategies for fuzzing the compiler, or anything built on it. Needs the `testing` extra.

@given(demonstrations())
def test_compiles(events):
    assert compile_events(events).recipe.steps
"""

from cdp_replay.compiler.compile import compile_events
from cdp_replay.testing.strategies import demonstrations, events, targets, texts

__all__ = ["compile_events", "demonstrations", "events", "targets", "texts"]
