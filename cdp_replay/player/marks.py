"""What `commit: true` and `destructive: true` mean, by the kind of step that has them."""

from __future__ import annotations

from cdp_replay.recipe.model import GESTURES, Step


def is_marked(step: Step) -> bool:
    return bool(step.commit or step.destructive)


def sends_input(step: Step) -> bool:
    """A step that only looks, or that holds other steps, has no write of its own for the ledger."""
    return bool(step.js) or step.action not in ("wait", "extract", "for_each", "call", "manual")


def can_be_held(step: Step) -> bool:
    """Whether a dry run can send a marked step's input and then catch what it asks of the server."""
    return step.action in (*GESTURES, "type", "hover") and step.action != "download" and not step.bind
