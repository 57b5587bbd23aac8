"""The size of our snapshots against Playwright's, on the Django admin."""
