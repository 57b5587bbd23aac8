"""Takes the secrets out of events: those that were typed, and every echo of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote, urlsplit

from cdp_replay.compiler import events as ev
from cdp_replay.compiler.codec import event_to_json
from cdp_replay.compiler.secrecy import is_secret_answer, secrecy_of
from cdp_replay.compiler.steps import entered_text
from cdp_replay.evidence.redact import Redactor

_STRUCTURE = frozenset(
    {"kind", "id", "frame_id", "gesture", "opener", "scrolled", "control", "key", "modifiers", "button", "caret"}
    | {"secrecy", "how", "method", "type", "place", "meaning", "output_type", "recipe_id", "viewport", "role", "tag"}
    | {"action", "what", "twin"}
)
"""Fields whose words are ours or HTML's. A password such as "click" must not rewrite them."""
_VALUES = ("typed", "before", "after")


class Concealment:
    """Knows the secrets of a list of events. Two that are equal conceal alike."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        events = list(events)
        marks = [event for event in events if isinstance(event, ev.Mark) and event.meaning == "secret"]
        marked = {mark.gesture or mark.element for mark in marks}
        texts = [event for event in events if isinstance(event, ev.Text)]
        kinds = {text.element: kind for text in texts if (kind := secrecy_of(text)) and text.element}
        self._hidden: dict[str, ev.Secrecy] = {}
        """The runs of typing into a field that held a secret at any time."""
        self._numbers: dict[str, int] = {}
        self._echoes: dict[str, int] = {}
        for text in texts:
            kind = secrecy_of(text) or kinds.get(text.element) or ("other" if {text.id, text.element} & marked else "")
            if kind:
                self._hidden[text.id] = kind
                self._learn(text)
        for event in events:
            if secret := _other_secret(event):
                self._echoes[secret] = self._number(secret)
        self.redactor = Redactor()
        for secret, number in self._echoes.items():
            # The redactor knows a secret's beginnings by itself, and judges better which of them are mere words.
            if not any(other != secret and other.startswith(secret) for other in self._echoes):
                self.redactor.add(f"secret:{number}", secret)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Concealment) and (self._hidden, self._numbers) == (other._hidden, other._numbers)

    def _number(self, secret: str) -> int:
        return self._numbers.setdefault(secret, len(self._numbers) + 1)

    def _learn(self, text: ev.Text) -> None:
        entered = entered_text(text)[0] if text.formatted or text.control != "field" else text.after
        for secret in filter(None, (entered, text.after)):
            self._echoes[secret] = self._number(secret)
        for secret in filter(None, (text.before, text.typed)):
            self._number(secret)

    def conceal(self, event: ev.Event) -> dict[str, Any]:
        """The event as JSON that is safe to store."""
        plain: dict[str, Any] = self._walk(event_to_json(event), isinstance(event, ev.Visit | ev.Listed | ev.Insert))
        if isinstance(event, ev.Text) and event.id in self._hidden:
            plain["secrecy"] = self._hidden[event.id]
            plain |= {name: ev.secret_mark(self._numbers[value]) for name in _VALUES if (value := getattr(event, name))}
        elif isinstance(event, ev.Asked) and event.answer in self._echoes:
            plain["answer"] = ev.secret_mark(self._echoes[event.answer])
        elif isinstance(event, ev.Visit) and (password := _other_secret(event)):
            written = f":{urlsplit(event.to).password}@"
            plain["to"] = self.redactor.text(event.to.replace(written, f":{ev.secret_mark(self._echoes[password])}@"))
        return plain

    def _walk(self, value: Any, replayed: bool, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._field(name, part, replayed, key) for name, part in value.items()}
        if isinstance(value, list):
            return [self._walk(part, replayed, key) for part in value]
        if not isinstance(value, str):
            return value
        # An address that is never gone to again can lose its tokens too.
        return self.redactor.url(value) if key in ("url", "redirect") and not replayed else self.redactor.text(value)

    def _field(self, name: str, value: Any, replayed: bool, holder: str) -> Any:
        is_ours = name in _STRUCTURE and not (name == "id" and holder)
        return value if is_ours and holder not in ("ids", "amounts") else self._walk(value, replayed, name)


def _other_secret(event: ev.Event) -> str:
    if isinstance(event, ev.Asked) and is_secret_answer(event):
        return event.answer
    if isinstance(event, ev.Visit):
        try:
            return unquote(urlsplit(event.to).password or "")
        except ValueError:
            return ""
    return ""
