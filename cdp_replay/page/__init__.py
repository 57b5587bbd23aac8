"""The scripts that run in a page, and typed calls to them."""
