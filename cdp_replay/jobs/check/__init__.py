"""`cdp-replay check`: whether a recipe is steady enough to leave alone."""
