"""The rules for effects, as values in and values out: what became of a write, and whether it may be sent again."""
