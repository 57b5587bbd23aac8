"""The parameters and created ids of a recipe, and the page's text in terms of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects.same_wording import zero_counts
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.suggestions import completes
from cdp_replay.matching.words import amount_values, has_whole_words, leading_part, plain
from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.captions import field_caption, group_of
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon, money

SECRET_MARK = lazy_regex(r"(\{\{secret:\d+\}\})")

_REPEATS = lazy_regex(lexicon.pattern("label.repeats"))
_IN_A_WORD = r"[^\s{}“”\"'()]"
_CHANGEABLE = lazy_regex(rf"({templates.BRACED})|(?<!{_IN_A_WORD}){_IN_A_WORD}*\d{_IN_A_WORD}*")
_FIXED_ROLES = ("button", "textbox", "searchbox", "combobox", "spinbutton", "tab", "menuitem", "switch", "heading")
_SUGGESTING_ROLES = ("combobox", "searchbox")
_SUGGESTED_ROLES = ("", "listitem", "link", "menuitem", "button", "row", "cell", "gridcell")
_SHORTEST_WORD = 3
_LONGEST_NAME = 40
_MOST_FOLLOWED = 50


@frozen
class _Value:
    name: str
    text: str
    at: float
    signs_in: bool = False
    was_in_heading: bool = False
    """Before it was entered, as a site's name is on every page."""


class Values:
    """Grows as the steps are compiled, so a step sees only what came before it."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self.params: list[Param] = []
        self._taken = {"account", *reserved}
        self._counts: dict[str, int] = {}
        self._known: list[_Value] = []
        self._chosen: list[_Value] = []
        self._secrets: dict[str, str] = {}
        self._by_default: dict[str, Param] = {}
        self._last_input_at, self._last_input_role = 0.0, ""
        self._suggested: list[str] = []
        self._found: list[str] = []
        self._heading = ""

    @property
    def shown(self) -> dict[str, str]:
        """The demonstrated value of each name that the page may echo."""
        return {value.name: value.text for value in (*self._known[-_MOST_FOLLOWED:], *self._chosen[-_MOST_FOLLOWED:])}

    def new_name(self, wanted: str) -> str:
        name = stem = slug(wanted) or "value"
        while name in self._taken:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}_{self._counts[stem]}"
        self._taken.add(name)
        return name

    def parameter(
        self,
        label: str,
        text: str,
        at: float,
        kind: Literal["text", "number", "date", "file"] = "text",
        notation: str = "",
    ) -> str:
        """The template for a value that the person entered."""
        if SECRET_MARK.search(text):
            whole = SECRET_MARK.fullmatch(text)
            return self.secret(label, text, shared=text in self._secrets) if whole else self.with_secrets(text)
        earlier = self._by_default.get(text)
        if earlier and earlier.type == kind and _is_same_input(earlier.name, slug(label), text):
            return templates.placeholder(earlier.name)
        param = Param(name=self.new_name(label), type=kind, default=text, notation=notation)
        self.params.append(param)
        self._by_default[text] = param
        if kind != "file":
            self._known.append(_Value(param.name, text, at, was_in_heading=has_whole_words(self._heading, text)))
        return templates.placeholder(param.name)

    def choice(
        self,
        label: str,
        text: str,
        gesture: ev.Gesture,
        kind: Literal["choice", "boolean", "date"],
        offered: Collection[str] = (),
        *,
        is_closed: bool = False,
    ) -> str:
        """The template for what the person picked. Two controls that both got "Yes" are two inputs all the same.

        With `is_closed`, no other option than those `offered` is taken.
        """
        if SECRET_MARK.search(text):
            return self.with_secrets(text)
        options = tuple(option for option in offered if not SECRET_MARK.search(option))
        options = (options if text in options else (*options, text)) if kind == "choice" else ()
        param = Param(name=self.new_name(label), type=kind, default=text, offered=tuple(filter(None, options)))
        param = evolve(param, choices=param.offered, offered=()) if is_closed else param
        self.params.append(param if text or options[:-1] else evolve(param, type="text"))
        if kind == "choice" and text:
            self._chosen.append(_Value(param.name, text, gesture.at))
            # A message may quote the option, or only happen to have the same word.
            self._suggested += [text] * (len(text) >= _SHORTEST_WORD)
        return templates.placeholder(param.name)

    def with_choices(self, target: Target, gesture: ev.Gesture) -> Target:
        """Options are everyday words, so a target follows one only where that is all that a new cell or link says.

        So does a new button that goes on to name it, as "Assign to Ann" does and "Open ticket" does not.
        """
        chosen = [each for each in self._chosen[-_MOST_FOLLOWED:] if each.at < gesture.at]
        chosen = [each for each in chosen if len(each.text) >= _SHORTEST_WORD]
        whole = {each.text: templates.placeholder(each.name) for each in chosen}
        newer = {each.name: each.text for each in reversed(chosen) if each.at < gesture.drawn}

        def named(words: str) -> str:
            if target.role in ("", "link") and words in newer.values():
                return whole[words]
            quoted = {name: text for name, text in newer.items() if not words.startswith(text)}
            return templates.generalize_template(words, quoted) if target.role == "button" else words

        if not chosen:
            return target
        drawn = max(gesture.drawn, gesture.row_drawn) if target.role != "radio" else 0.0
        cells = {each.text: templates.placeholder(each.name) for each in chosen if each.at < drawn}
        record, near = tuple(cells.get(cell, cell) for cell in target.record), target.near * (target.near not in whole)
        general = evolve(target, name=named(target.name), text=named(target.text), record=record, near=near)
        is_named = (general.name, general.text) != (target.name, target.text)
        used = templates.names_in(" ".join([general.name, general.text, *record]))
        stale = [each.text for each in chosen if each.name in used]
        return _without(general, stale, is_named=is_named) if stale else general

    def secret(self, label: str, identity: str, *, shared: bool = True) -> str:
        """The template for a secret. The same `identity` is the same secret, as in "repeat the password"."""
        name = self._secrets.get(identity)
        if name is None:
            name = self.new_name(SECRET_MARK.sub("", label) or "secret")
            self.params.append(Param(name=name, secret=True))
            if shared:
                self._secrets[identity] = name
        return templates.placeholder(name)

    def created(self, name: str, text: str, at: float) -> None:
        self._known.append(_Value(name, text, at))

    def leave_open(self, texts: Iterable[str]) -> None:
        """The words of a search's result, which later messages and addresses may quote and another result has not."""
        self._found = sorted({*self._found[-_MOST_FOLLOWED:], *texts}, key=lambda text: (-len(text), text))

    def note_sign_in(self) -> None:
        """A user name turns up in headers and greetings, where it says nothing about the record."""
        self._known[-1:] = [evolve(value, signs_in=True) for value in self._known[-1:]]

    def with_secrets(self, text: str, label: str = "secret") -> str:
        """Text as it stands, with a parameter wherever a secret was."""
        parts = SECRET_MARK.split(text)
        return "".join(
            self.secret(label, part) if index % 2 else templates.literal(part) for index, part in enumerate(parts)
        )

    def address(self, url: str, home: str) -> str:
        changing = self.shown | {text: text for text in self._found if " " in text}
        pattern = addresses.pattern_of(SECRET_MARK.sub("\0", url), home, changing)
        return templates.literal(re.sub("(?<![^/])[^/]*\0[^/]*", "*", pattern))

    def destination(self, url: str, created: Mapping[str, str]) -> str:
        """An address to go to, in which the ids that the run created follow the run."""
        names = {text: templates.placeholder(name) for name, text in created.items()}
        origin, path = re.fullmatch(r"(\w+://[^/]*|)(.*)", url, re.DOTALL).groups()  # type: ignore[union-attr]
        parts = re.split(r"([/?&=#])", path)
        origin = self.with_secrets(origin, "password")
        fields = (parts[index - 2] if parts[index - 1] == "=" else "token" for index in range(len(parts)))
        return origin + "".join(
            names.get(part) or self.with_secrets(part, name) for part, name in zip(parts, fields, strict=True)
        )

    def wording(self, text: str, *, keep: Collection[Decimal] = ()) -> str:
        """A message as a pattern that other inputs, ids, dates and counts also fit, but for the numbers to `keep`."""

        def opened(found: re.Match[str]) -> str:
            is_kept = keep and any(amount.value in keep for amount in money.amounts_in(found[0], bare=True))
            return found[0] if found[1] or is_kept else "*"

        followed = {value.name: value.text for value in self._followed() if not value.signs_in}
        parts = SECRET_MARK.split(text)[::2]
        for label in (*self._found, *self._suggested[-_MOST_FOLLOWED:]):
            parts = [piece for part in parts for piece in re.split(rf"(?<!\w){re.escape(label)}(?!\w)", part)]
        template = "*".join(templates.generalize(part, followed) for part in parts)
        template = re.sub(
            r"(?<!\S)\S+\.[A-Za-z]{2,4}\b(?<!\}\})", lambda found: found[0] if "{" in found[0] else "*", template
        )
        return re.sub(r"\*(\s*\*)+", "*", _CHANGEABLE.sub(opened, template))

    def confirmation(self, text: str) -> str:
        """A count of zero stays, so that a replay can tell it from one that has fallen to zero."""
        return self.wording(text, keep=[Decimal(0)] if zero_counts(text) else ())

    def target(self, target: Target, gesture: ev.Gesture) -> Target:
        """A fingerprint whose words follow the parameters wherever they were the typed values."""
        known = [value for value in self._followed() if value.at < gesture.at]
        is_entry = gesture.control in ("field", "editor", "native", "select", "file")
        # A button that said "Save" before anyone typed "Save" is not named after the value.
        fixed = target.role in _FIXED_ROLES
        naming = [] if is_entry else [value for value in known if not fixed or gesture.drawn >= value.at]
        if target.role == "option":
            naming = _as_spelled(naming, target.name.partition(",")[0])
        name, text = self._follow(target.name, naming), self._follow(target.text, naming)
        if target.role == "option" and self._known and self._known[-1].text == target.name != "":
            name = templates.placeholder(self._known[-1].name)
        record = tuple(filter(None, (self._follow(cell, _as_spelled(known, cell)) for cell in target.record)))
        if not is_entry and (short := self._short_key(target, gesture)):
            record = (templates.placeholder(short.name), *record[1:])
        within = tuple(filter(None, (self._follow(place, known) for place in target.within)))
        near = self._follow(target.near, known)
        general = evolve(_without_secrets(target), name=name, text=text, record=record, within=within, near=near)
        self._heading = gesture.heading
        if not is_entry and not isinstance(gesture, ev.Hovered | ev.ScrolledTo):
            general = evolve(general, heading=_in_heading(gesture.heading, known, " ".join([name, text, *record])))
        if typed := self._completed_by(target, gesture):
            general = evolve(general, completes=templates.placeholder(typed.name))
            self._suggested += filter(None, [target.name or target.text, leading_part(target.name or target.text)])
        if not isinstance(gesture, ev.Hovered | ev.ScrolledTo):
            self._last_input_at, self._last_input_role = gesture.at, target.role
        used = templates.names_in(" ".join([name, text, *record, *general.heading]))
        stale = [value.text for value in self._known[-_MOST_FOLLOWED:] if value.name in used]
        return _without(general, stale, is_named=bool(templates.names_in(name + text))) if stale else general

    def following(self, text: str) -> str:
        """Text as it stands, but for the typed values in it."""
        return self._follow(text, self._followed())

    def option(self, text: str, gesture: ev.Gesture) -> str:
        """An option follows a value only in a list that was drawn since, as one is after the option was added."""
        newer = (value for value in self._followed() if value.text == text and value.at < gesture.drawn)
        return next((templates.placeholder(value.name) for value in newer), None) or self.with_secrets(text)

    def _completed_by(self, target: Target, gesture: ev.Gesture) -> _Value | None:
        """The value that was typed just before this suggestion was picked, if it is only a part of its name."""
        last, label = self._known[-1] if self._known else None, target.name or target.text
        if not last or last.at != self._last_input_at or last.signs_in or not isinstance(gesture, ev.Clicked):
            return None
        if plain(last.text) in (plain(label), plain(leading_part(label))) or not completes(last.text, label):
            return None
        if target.role == "option":
            # A list that was there all along, as a choice of plans is, has nothing to do with a plain field.
            return last if gesture.drawn >= last.at or self._last_input_role in _SUGGESTING_ROLES else None
        # With no role to go by, a whole word is more likely a mention (`Ann's settings`), and so is `Edit Annabel`.
        is_button = target.role == "button"
        if len(last.text) < (_SHORTEST_WORD if is_button else 2) or not plain(label).startswith(plain(last.text)):
            return None
        is_cut_short = not re.search(rf"{re.escape(plain(last.text))}(?!\w)", plain(label))
        return last if is_cut_short and target.role in _SUGGESTED_ROLES and gesture.drawn >= last.at else None

    def _short_key(self, target: Target, gesture: ev.Gesture) -> _Value | None:
        """A short value still names a record that begins with it and was drawn after it was typed, as an id does."""
        last = self._known[-1] if self._known else None
        is_key = last and len(last.text) < _SHORTEST_WORD and target.record[:1] == (last.text,)
        return last if last and is_key and last.at < gesture.drawn else None

    def _followed(self) -> list[_Value]:
        """A value of one or two characters is too likely to be on the page by chance. The latest of equals wins."""
        return [value for value in reversed(self._known[-_MOST_FOLLOWED:]) if len(value.text.strip()) >= _SHORTEST_WORD]

    def _follow(self, text: str, known: list[_Value]) -> str:
        if SECRET_MARK.search(text):
            marks = SECRET_MARK.findall(text)
            return self.with_secrets(text) if all(mark in self._secrets for mark in marks) else ""
        usable = {value.name: value.text for value in known if not value.signs_in or value.text == text}
        return templates.generalize(text, usable)


def slug(label: str) -> str:
    """A name made of a label's first words, in any script."""
    name = ""
    for word in re.findall(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f])*", label[:200].lower()):
        if name and len(name) + len(word) >= _LONGEST_NAME:
            break
        name = f"{name}_{word}" if name else word[:_LONGEST_NAME]
    return name


def label_of(gesture: ev.Gesture) -> str:
    """What a parameter that a field gives is called."""
    target = gesture.target or Target()
    is_box = isinstance(gesture, ev.Text) and gesture.formatted and bool(re.search(r"\d", target.name))
    is_editor = gesture.control == "editor"
    # A label that runs on is better than none, but an editor's is a note on how to use it.
    labels = (group_of(target) if is_box else "", field_caption(target), "" if is_editor else target.name)
    cleaned = (SECRET_MARK.sub("", label) for label in labels)
    return next((label for label in cleaned if slug(label)), "text" if is_editor else "value")


def _in_heading(heading: str, known: list[_Value], named: str) -> tuple[str, ...]:
    """The values that say which record the page is, unless the control or its row is `named` by them already."""
    shown = [
        value
        for value in known
        if not (value.signs_in or value.was_in_heading or value.name in templates.names_in(named))
        and _can_name_a_page(value.text, heading)
        and has_whole_words(heading, value.text)
    ]
    latest = {plain(value.text): value for value in reversed(shown)}
    return tuple(templates.placeholder(value.name) for value in latest.values())


def _can_name_a_page(value: str, heading: str) -> bool:
    """An amount or a date cannot, as the page writes it in its own way."""
    if value.isdigit():
        return not amount_values(heading)
    return bool(re.search(r"[^\W\d]|\d{5}", value)) and not amount_values(value)


def _as_spelled(known: list[_Value], shown: str) -> list[_Value]:
    """People search in lower case for what the page writes with capitals."""
    return [
        evolve(value, text=shown) if value.text.strip().casefold() == shown.casefold() and not value.signs_in else value
        for value in known
    ]


def _is_same_input(earlier: str, name: str, text: str) -> bool:
    return bool(_REPEATS.search(name)) or (len(text) > _SHORTEST_WORD and name == earlier)


def _without_secrets(target: Target) -> Target:
    """The fields that are no templates cannot follow a secret, so they lose it."""
    names = ("hint", "test_id", "id", "field_name", "href", "classes", "path")
    blanks = {name: "" for name in names if SECRET_MARK.search(getattr(target, name))}
    selectors = tuple(selector for selector in target.selectors if not SECRET_MARK.search(selector))
    unlike = tuple(name for name in target.unlike if not SECRET_MARK.search(name))
    return evolve(target, selectors=selectors, unlike=unlike, **blanks)  # type: ignore[arg-type]


def _without(target: Target, stale: list[str], *, is_named: bool) -> Target:
    """Evidence that belongs to the demonstrated record would only mislead when another is wanted."""

    def is_stale(text: str) -> bool:
        return any(value.casefold() in text.casefold() for value in stale)

    blanks = {name: "" for name in ("hint", "test_id", "id", "field_name") if is_stale(getattr(target, name))}
    selectors = tuple(selector for selector in target.selectors if not is_stale(selector))
    href = "" if is_named or is_stale(target.href) else target.href
    return evolve(target, selectors=selectors, href=href, **blanks)  # type: ignore[arg-type]
