"""Writes the typed bindings in `cdp_replay/cdp/domains` from the schema of the installed browser."""
