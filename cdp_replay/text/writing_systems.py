"""Ranges of letters, for use inside a regular expression's brackets."""

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
"""Chinese, Japanese and Thai are written without spaces, so a word can begin at any of their letters."""
