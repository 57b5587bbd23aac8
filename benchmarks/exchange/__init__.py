"""Checks import and export against @puppeteer/replay, by what the server receives."""
