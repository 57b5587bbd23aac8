"""The secrets that the site has shown or handed out during a recording."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.sensitive import links, shown

_MOST_WORDS = 500
_MOST_IDS = 20_000


class ShownSecrets:
    """`revision` grows whenever `certain` or `doubtful` may have changed."""

    def __init__(self) -> None:
        self.revision = 0
        self._found: shown.Found = {}
        self._made: set[str] = set()
        """Generated words that came first in the answer to a write."""
        self._ids: set[str] = set()

    @property
    def certain(self) -> list[str]:
        """In any language, a generated word that a write makes and the page then shows is one, unless it is an id."""
        return [
            word for word, certain in self._found.items() if certain or (word in self._made and word not in self._ids)
        ]

    @property
    def doubtful(self) -> list[str]:
        return [word for word, certain in self._found.items() if not certain and word not in self._ids]

    def is_id(self, word: str) -> bool:
        """It has stood in an address, or as an id in an answer."""
        return word in self._ids

    def in_page(self, markup: str) -> None:
        self._add(shown.secrets_in_html(markup))

    def in_texts(self, texts: Iterable[str]) -> None:
        self._add(shown.secrets_in_texts(texts))

    def in_answer(self, answer: object, request: str) -> None:
        found = {word: certain for word, certain in shown.secrets_in_json(answer).items() if word not in request}
        if len(self._made) < _MOST_IDS:
            self._made.update(word for word in found if word not in self._found)
        self._add({word: True for word, certain in found.items() if certain})

    def in_event(self, event: ev.Event) -> None:
        for url in filter(None, _addresses_of(event)):
            self._add(dict.fromkeys(links.tokens_in(url), True))
            self._add_ids(re.split(r"[/?&=#;]", unquote(url)))
        if isinstance(event, ev.Sent):
            self._add_ids(list(event.ids.values()))
        for text in filter(None, _texts_of(event)):
            self._add(shown.secrets_in_text(text))

    def _add(self, found: shown.Found) -> None:
        for word, certain in found.items():
            is_news = certain > self._found.get(word, -1)
            if is_news and len(self._found) < _MOST_WORDS * (1 + certain):
                self._found[word] = certain
                self.revision += 1

    def _add_ids(self, words: list[str]) -> None:
        new = set(words) - self._ids
        self.revision += not new.isdisjoint(self._found)
        self._ids |= new if len(self._ids) < _MOST_IDS else new & self._found.keys()


def _addresses_of(event: ev.Event) -> Iterator[str]:
    if isinstance(event, ev.Gesture | ev.Arrived | ev.Sent | ev.Listed):
        yield event.url
    if isinstance(event, ev.Sent):
        yield event.redirect
    if isinstance(event, ev.Gesture) and event.target:
        yield event.target.href


def _texts_of(event: ev.Event) -> Iterator[str]:
    if isinstance(event, ev.Changed | ev.Appeared):
        yield event.text
    elif isinstance(event, ev.Asked):
        yield event.message
    elif isinstance(event, ev.Listed):
        yield event.heading
    elif isinstance(event, ev.Gesture):
        yield from (event.title, event.question, event.before if isinstance(event, ev.Text) else "")
        if target := event.target:
            yield from (target.name, target.text, target.near, target.hint, *target.record, *target.within)
