"""Which of a page's lines are new since an input, and which of those tell how it ended.

The recorder and the player choose by the same rules, so that a replay is compared with its like.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from attrs import field, frozen

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon

LinePlace = Literal["text", "message", "success", "alarm"]

FEW = 4
"""With more new plain lines than this, a page has moved on to other content, and they are not its answer."""
_MOST_KEPT = 2000
_PASSING = lazy_regex(rf"(…|\.\.\.)\s*$|^{lexicon.pattern('message.loading', 'message.sending')}\b", re.IGNORECASE)
_DONE = lexicon.Phrases("message.done")


@frozen
class PageLine:
    text: str
    place: LinePlace = "text"
    url: str = field(default="", eq=False)
    """Where the one link in a message leads."""

    @property
    def is_sentence(self) -> bool:
        return self.text.endswith((".", "!", "。", "！"))

    @property
    def suggests_success(self) -> bool:
        return self.place == "success" or _DONE.found_in(self.text)


def is_passing(text: str) -> bool:
    """It says that the page is still at work."""
    return _PASSING.search(text) is not None and not _DONE.found_in(text)


class NewLines:
    """Follows what the frames of a tab show. `before` is what they showed at the input."""

    def __init__(self) -> None:
        self._shown: dict[Hashable, Sequence[PageLine]] = {}
        self._counters: set[str] = set()
        self.before: set[str] = set()
        self.appeared: dict[PageLine, None] = {}
        """In their order, whether or not they are still there."""

    @property
    def shown(self) -> list[PageLine]:
        return [line for lines in self._shown.values() for line in lines]

    @property
    def frames(self) -> set[Hashable]:
        return set(self._shown)

    def restart(self) -> None:
        self.before, self.appeared = {line.text for line in self.shown}, {}
        self._counters = set(map(_without_numbers, self.before))

    def forget(self, frame: Hashable) -> None:
        self._shown.pop(frame, None)

    def note(self, frame: Hashable, lines: Sequence[PageLine]) -> list[PageLine]:
        """Take in all that a frame shows now, and return what is new of it."""
        self._shown[frame] = lines
        new = [line for line in dict.fromkeys(lines) if line not in self.appeared and self._is_new(line)]
        if len(self.appeared) < _MOST_KEPT:
            self.appeared |= dict.fromkeys(new)
        return new

    def take_as_old(self, lines: Iterable[PageLine]) -> None:
        for line in lines:
            self.appeared.pop(line, None)
            self.before.add(line.text)

    def _is_new(self, line: PageLine) -> bool:
        """A count or a clock that has moved on is the same line."""
        return line.text not in self.before and (
            line.place != "text" or _without_numbers(line.text) not in self._counters
        )


def telling(lines: Iterable[PageLine]) -> list[PageLine]:
    """The messages, and the plain lines if they are few. Of many, only a sentence that reports success."""
    lines = [line for line in lines if not is_passing(line.text)]
    are_few = sum(line.place == "text" for line in lines) <= FEW
    return [line for line in lines if are_few or line.place != "text" or (line.is_sentence and line.suggests_success)]


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d.,:]+", "", text)
