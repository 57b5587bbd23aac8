"""Takes the secrets out of events: those that were typed or shown, and every echo of them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.codec import event_to_json
from cdp_replay.compiler.gesture_steps import entered_text
from cdp_replay.compiler.secrecy import has_secret_form, is_secret_answer, secrecy_by_destination, secrecy_of
from cdp_replay.compiler.values import SECRET_MARK
from cdp_replay.evidence.redact import Redactor
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recorder.shown_secrets import ShownSecrets
from cdp_replay.sensitive import forms, links
from cdp_replay.sensitive.entered import secrets_within
from cdp_replay.sensitive.labels import Secrecy

_STRUCTURE = frozenset(
    {"kind", "id", "frame_id", "gesture", "opener", "scrolled", "control", "key", "modifiers", "button", "caret"}
    | {"secrecy", "how", "method", "type", "place", "meaning", "output_type", "recipe_id", "viewport", "role", "tag"}
    | {"action", "what", "twin", "sent", "via", "continues", "replaces", "after_pick"}
)
"""Fields whose words are ours or HTML's. A password such as "click" must not rewrite them."""
_VALUES = ("typed", "before", "after")
_SURROUNDINGS = ("title", "question", "heading")
_OPEN_WORD = lazy_regex(rf"{SECRET_MARK.pattern}|(?<![\w.,])\d{{3}}(?: \d{{3}})+(?![\w.,]\d|\w)|{forms.WORD.pattern}")
_SHORTEST_STRAY = 6


class EventRedaction:
    """Knows the secrets of a list of events. Two that are equal conceal alike."""

    def __init__(self, events: Iterable[ev.Event], shown_secrets: ShownSecrets) -> None:
        events = list(events)
        texts = [event for event in events if isinstance(event, ev.Text)]
        self._hidden: dict[str, Secrecy] = {}
        """The runs of typing that are secret."""
        self._numbers: dict[str, int] = {}
        self._echoes: dict[str, int] = {}
        self._hide_by_field(
            texts, _marked(events, "secret"), secrecy_by_destination(events, _marked(events, "literal"))
        )
        self._hide_by_form(texts, _marked(events, "literal"), set(filter(forms.looks_generated, shown_secrets.certain)))
        for event in events:
            for secret in _other_secrets(event):
                self._echo(secret)
        self._entered = [value for event in events if event.id not in self._hidden for value in _values_of(event)]
        known = "\n".join([*self._entered, *self._echoes])
        for secret in (word for word in shown_secrets.certain if word not in known):
            self._echo(secret)
        self._doubtful = [word for word in shown_secrets.doubtful if self._is_the_sites_own(word, known)]
        words = "|".join(map(re.escape, sorted(self._doubtful, key=len, reverse=True)))
        self._any_doubtful = re.compile(rf"(?<![A-Za-z0-9])(?:{words})(?![A-Za-z0-9}}])")
        self._redactor = self._new_redactor()
        self._known, self._shown_secrets = known, shown_secrets

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EventRedaction) and self._state() == other._state()

    def _state(self) -> tuple[object, ...]:
        return self._hidden, self._numbers, self._doubtful

    def redactor_for_evidence(self) -> Redactor:
        """Snapshots and traffic name no target, so they can also lose the words that only may be secrets."""
        redactor = self._new_redactor()
        redactor.add_shown(word for word in self._doubtful if forms.looks_generated(word))
        return redactor

    def _new_redactor(self) -> Redactor:
        redactor = Redactor(ordinary=self._entered)
        for secret, number in self._echoes.items():
            # The redactor knows a secret's beginnings by itself, and judges better which of them are mere words.
            if not any(other != secret and other.startswith(secret) for other in self._echoes):
                redactor.add(f"secret:{number}", secret)
        return redactor

    def _hide_by_field(self, texts: list[ev.Text], marked: set[str | int], sent_as: dict[str, Secrecy]) -> None:
        """All that went into a field that held a secret at any time."""
        kinds = {
            text.element: kind for text in texts if (kind := secrecy_of(text) or sent_as.get(text.id)) and text.element
        }
        for text in texts:
            kind = secrecy_of(text) or kinds.get(text.element) or ("other" if {text.id, text.element} & marked else "")
            if kind:
                self._hide(text, kind)

    def _hide_by_form(self, texts: list[ev.Text], literal: set[str | int], shown: set[str]) -> None:
        """Only the value itself, so that a field into which a password strayed keeps the text that replaced it."""
        declared = [secret for secret in self._echoes if len(secret) >= _SHORTEST_STRAY]
        plain = [text for text in texts if text.id not in self._hidden and not {text.id, text.element} & literal]
        for text in plain:
            value = text.after or text.typed
            if (value in shown or has_secret_form(text)) and not any(secret in value for secret in declared):
                beginnings = [t for t in plain if t.element == text.element and t.after and value.startswith(t.after)]
                for run in [*beginnings, text]:
                    self._hide(run, "other")

    def _hide(self, text: ev.Text, kind: Secrecy) -> None:
        self._hidden[text.id] = kind
        entered = entered_text(text)[0] if text.formatted or text.control != "field" else text.after
        for secret in (entered, text.after):
            if len(secret) > 1:
                self._echo(secret)
        for value in filter(None, (text.after, text.before, text.typed)):
            self._number(_identity(text, value))

    def _echo(self, secret: str) -> None:
        for part in (*secrets_within(secret), secret):
            self._echoes[part] = self._number(part)

    def _number(self, secret: str) -> int:
        return self._numbers.setdefault(secret, len(self._numbers) + 1)

    def _is_the_sites_own(self, word: str, known: str) -> bool:
        """Unlike `#1042` for a typed 1042, which a check follows."""
        if word in known:
            return False
        for value in (value for value in self._entered if len(value) > 2 and value in word):
            word = word.replace(value, "")
        return len(word) >= 4

    def conceal(self, event: ev.Event) -> dict[str, Any]:
        """The event as JSON that is safe to store."""
        plain: dict[str, Any] = self._walk(event_to_json(event), isinstance(event, ev.Visit | ev.Listed | ev.Insert))
        plain.pop("codes", None)  # An option's hidden value can be a key, and it has served once the write is seen.
        if self._doubtful:
            self._drop_doubtful(event, plain)
        if isinstance(event, ev.Changed | ev.Appeared) and event.text:
            plain["text"] = _OPEN_WORD.sub(self._unless_followed, plain["text"])
        if isinstance(event, ev.Text) and event.id in self._hidden:
            plain["secrecy"] = self._hidden[event.id]
            values = {name: _identity(event, value) for name in _VALUES if (value := getattr(event, name))}
            plain |= {name: ev.secret_mark(self._numbers[value]) for name, value in values.items()}
        elif isinstance(event, ev.Text) and event.before in self._echoes:
            plain["before"] = self._mark(event.before)
        elif isinstance(event, ev.Asked) and event.answer in self._echoes:
            plain["answer"] = self._mark(event.answer)
        elif isinstance(event, ev.Visit) and (parts := links.secrets_in_address(event.to)):
            plain["to"] = self._redactor.text(links.with_parts_replaced(event.to, parts, self._mark))
        return plain

    def _unless_followed(self, found: re.Match[str]) -> str:
        """A check leaves open each word with a digit but the inputs and ids, so no other is kept, in any language."""
        word = found[0]
        whole = word.replace(" ", "")
        is_open = forms.is_no_word(whole) and re.search(r"\d", word) and self._is_the_sites_own(word, self._known)
        is_id = any(self._shown_secrets.is_id(part) for part in (word, *re.findall(r"[\w-]+", word)))
        return ev.secret_mark(0) if is_open and not is_id else word

    def _mark(self, secret: str) -> str:
        return ev.secret_mark(self._echoes[secret])

    def _drop_doubtful(self, event: ev.Event, plain: dict[str, Any]) -> None:
        """From messages and surroundings. A target's name and record keep them, as there they may say which it is."""
        own = (
            "text"
            if isinstance(event, ev.Changed | ev.Appeared)
            else "before"
            if plain.get("caret", "all") == "all"
            else ""
        )
        places = [(plain, name) for name in (*_SURROUNDINGS, own)] + [(plain.get("target") or {}, "near")]
        if isinstance(event, ev.Asked) and event.type == "alert":  # What a question names is agreed to, and stays.
            places.append((plain, "message"))
        for holder in (plain, plain.get("pick") or {}):
            if offered := holder.get("offered"):
                holder["offered"] = [option for option in offered if not self._any_doubtful.search(option)]
        for holder, name in places:
            if holder.get(name):
                holder[name] = self._any_doubtful.sub(ev.secret_mark(0), holder[name])

    def _walk(self, value: Any, replayed: bool, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._field(name, part, replayed, key) for name, part in value.items()}
        if isinstance(value, list):
            return [self._walk(part, replayed, key) for part in value]
        if not isinstance(value, str):
            return value
        # An address that is never gone to again can lose its tokens too.
        return self._redactor.url(value) if key in ("url", "redirect") and not replayed else self._redactor.text(value)

    def _field(self, name: str, value: Any, replayed: bool, holder: str) -> Any:
        is_ours = name in _STRUCTURE and not (name == "id" and holder)
        return value if is_ours and holder not in ("ids", "untouched", "amounts") else self._walk(value, replayed, name)


def _marked(events: list[ev.Event], meaning: str) -> set[str | int]:
    return {mark.gesture or mark.element for mark in events if isinstance(mark, ev.Mark) and mark.meaning == meaning}


def _identity(text: ev.Text, value: str) -> str:
    """Two boxes of a code that hold the same digit are not one secret that was typed twice."""
    return value if len(value) > 1 else f"{text.element} {value}"


def _other_secrets(event: ev.Event) -> list[str]:
    if isinstance(event, ev.Asked) and event.answer and is_secret_answer(event):
        return [event.answer]
    return [part.value for part in links.secrets_in_address(event.to)] if isinstance(event, ev.Visit) else []


def _values_of(event: ev.Event) -> Iterable[str]:
    if isinstance(event, ev.Text):
        return filter(None, (event.typed, event.after))
    if isinstance(event, ev.Asked):
        return filter(None, [event.answer])
    return event.options if isinstance(event, ev.Choose) else event.paths if isinstance(event, ev.Files) else ()
