"""Watches a person at a browser, and keeps what they do."""
