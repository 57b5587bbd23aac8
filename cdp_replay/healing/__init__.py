"""Repairing a recipe whose page has changed: what a model is asked, what it is trusted with, and what is saved."""

from cdp_replay.healing.healer import EndpointFailed, Healer, Question, Reply, configured_healer, logged_healer

__all__ = ["EndpointFailed", "Healer", "Question", "Reply", "configured_healer", "logged_healer"]
