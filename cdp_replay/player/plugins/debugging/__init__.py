"""Runs that pause between steps for a person: the debugger, and what `heal` and the panel use of it."""
