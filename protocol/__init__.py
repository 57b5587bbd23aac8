"""Writes the generated source: `cdp_replay/cdp/domains` from the browser's schema, and the stubs of aio and sync."""
