"""The ship check: whether a recipe is steady enough to leave alone."""
