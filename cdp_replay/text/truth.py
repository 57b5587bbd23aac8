"""The one reader of yes and no."""

from __future__ import annotations

import unicodedata

from cdp_replay.text import lexicon


def read_truth(text: str) -> bool | None:
    """An empty cell is a box that is not ticked. None for a word that is not known, which must never be guessed."""
    word = unicodedata.normalize("NFKC", text).strip().removesuffix("\ufe0f").lower()
    if word in ("", "true", "false"):
        return word == "true"
    return True if word in lexicon.words("truth.true") else False if word in lexicon.words("truth.false") else None
