"""Finds the steps that act on a result of a search, whose target is then whichever result holds the searched text."""

from __future__ import annotations

import re

from attrs import define, evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, is_write
from cdp_replay.compiler.values import Values
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.counterparts import own_words
from cdp_replay.matching.search_hits import only_repeats
from cdp_replay.matching.words import Closeness, closeness, code_words, has_word_beginning, plain
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import COMMAND_ROLES, Target
from cdp_replay.recipe.steps import Press, Step, TargetedStep, Type
from cdp_replay.text.lexicon import Phrases

_SEARCH = Phrases("label.search")
_SHORTEST = 3
_RESULT_ROLES = ("link", "row", "cell", "gridcell", "rowheader", "listitem", "treeitem", "article")
_COMMANDS = (*COMMAND_ROLES, "switch")
_ENTRIES = ("field", "editor", "native", "select", "file")


@define
class _Typed:
    name: str
    text: str
    at: float
    field: Target
    is_search: bool
    """The field says so, or the page has asked the server about the text with a read."""
    has_run: bool = False
    """The page has changed, or asked for something, since."""
    hit: str = ""
    """The text that held it in the result that was acted on."""


class Searches:
    """Grows as the steps are compiled, so a step sees only what came before it."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._typed: list[_Typed] = []
        self._sign_in: dict[str, str] = {}

    def note(self, step: Step, interaction: Interaction) -> None:
        """Take in a finished step."""
        name = templates.only_name(step.value or "") if isinstance(step, Type) else None
        text = self._values.shown.get(name or "", "").strip()
        if name and step.fingerprint and interaction.gesture.control == "field" and _is_long_enough(text):
            field = step.fingerprint
            self._typed = [typed for typed in self._typed if typed.name != name and (typed.hit or typed.field != field)]
            self._typed.append(_Typed(name, text, interaction.gesture.at, field, _is_search_field(field)))
        reads = [sent for sent in interaction.all(ev.Sent) if not is_write(sent) or sent.id in interaction.incidental]
        for typed in self._typed:
            typed.has_run |= bool(interaction.caused)
            typed.is_search |= typed is self._typed[-1] and any(sent.carries_input for sent in reads)
        if step.signs_in:
            self._sign_in |= {typed.name: templates.literal(typed.text) for typed in self._typed}
            self._typed = []
        elif step.commit:  # What was typed has been stored, so a row that shows it is that record and no search hit.
            runs_it = isinstance(step, Type | Press)
            self._typed = [typed for typed in self._typed if typed.hit or (runs_it and _is_search_field(typed.field))]

    def following(self, step: Step, gesture: ev.Gesture) -> Step:
        """The step, aimed at whichever result holds the searched texts if it acts on one that did."""
        if not isinstance(step, TargetedStep) or not step.target or step.target.completes:
            return step
        target, holds, held = step.target, list[str](), list[str]()
        for typed in self._typed if target.role != "option" else ():
            sought = _with_prefix(typed, target)
            text, is_label = self._holding_text(typed, sought, target, gesture)
            if text:
                target = _followed(target, typed, is_label=is_label)
                holds.append(templates.literal(sought.removesuffix(typed.text)) + templates.placeholder(typed.name))
                held += [text] if text != typed.text else []
                typed.hit = text
        if not holds or (not held and templates.only_name(label_of(target))):
            return step
        self._values.leave_open([*held, *own_words(target)])
        # Whoever signed in is often a result's author by chance.
        record = tuple(templates.substitute(cell, self._sign_in) for cell in target.record)
        heading = tuple(value for value in target.heading if value not in holds)
        return evolve(step, target=evolve(target, holds=tuple(holds), record=record, heading=heading))

    def _holding_text(self, typed: _Typed, sought: str, target: Target, gesture: ev.Gesture) -> tuple[str, bool]:
        """The label or the cell that holds a typed text as a result does, and whether it is the label."""
        if not _may_be_result(typed, target, is_latest=typed is self._typed[-1]):
            return "", False
        label = _as_shown(label_of(target), typed) if _may_be_named_by(typed, target, gesture) else ""
        texts = [label, *(_as_shown(cell, typed) for cell in target.record)]
        if typed.hit:
            texts = [text if plain(text) == plain(typed.hit) else "" for text in texts]
        best = max(texts, key=lambda text: closeness(text, sought))
        if closeness(best, sought) < (Closeness.IN_A_COMPOUND if typed.is_search else Closeness.WORDS):
            is_listed = bool(target.record) or (gesture.drawn >= typed.at and target.role not in _COMMANDS)
            may_be_cut_short = typed.is_search and typed.has_run and is_listed
            best = next((text for text in texts if may_be_cut_short and has_word_beginning(text, sought)), "")
        return ("", False) if only_repeats(best, sought) else (best, best == label)


def _is_long_enough(text: str) -> bool:
    """Two characters are a whole name in Chinese."""
    return len(text) >= _SHORTEST or (len(text) == 2 and text >= "\u3040")


def _is_search_field(field: Target) -> bool:
    if field.role == "searchbox" or any(entry.startswith("search") for entry in field.within):
        return True
    marks = " ".join(code_words(f"{field.id} {field.field_name} {field.test_id} {field.classes}"))
    return field.field_name in ("q", "s") or any(map(_SEARCH.found_in, (field.name, field.hint, marks)))


def _may_be_result(typed: _Typed, target: Target, *, is_latest: bool) -> bool:
    """A question that quotes the text is no result: its other words matter."""
    is_listed = target.role in _RESULT_ROLES or bool(re.search(r"\b(?:tr|li|article|summary)\b", target.path))
    if not typed.is_search:
        may_filter = typed.has_run and (is_latest or bool(typed.hit))
        return is_listed and may_filter and bool(re.search(r"[^\W\d]|\d{4}", typed.text))
    return is_listed or not target.dialog or (target.dialog == typed.field.dialog and not typed.hit)


def _may_be_named_by(typed: _Typed, target: Target, gesture: ev.Gesture) -> bool:
    """A button that said "Search contracts" before anyone typed "contracts" is not named after a result."""
    if gesture.control in _ENTRIES or _SEARCH.is_all_of(plain(label_of(target)).partition(" ")[0]):
        return False
    if target.role not in _COMMANDS or typed.name in templates.names_in(label_of(target)):
        return True
    return typed.is_search and typed.has_run and target.role != "tab" and target.type != "submit"


def _as_shown(template: str, typed: _Typed) -> str:
    """Without what other values account for."""
    others = dict.fromkeys(templates.names_in(template), "…")
    return templates.fill(template, others | {typed.name: typed.text})


def _with_prefix(typed: _Typed, target: Target) -> str:
    """People search for the 1042 of INV-1042."""
    texts = [_as_shown(text, typed) for text in (label_of(target), *target.record)]
    if not typed.text.isdigit() or any(closeness(text, typed.text) >= Closeness.WORDS for text in texts):
        return typed.text
    whole = re.search(rf"(?<![^\W\d])[^\W\d]+-?{typed.text}(?![\w-])", " ".join(texts))
    return whole[0] if whole else typed.text


def _followed(target: Target, typed: _Typed, *, is_label: bool) -> Target:
    """People search in lower case for what the page writes with capitals."""

    def follow(template: str) -> str:
        for spelling in set(re.findall(re.escape(typed.text), template, re.IGNORECASE)):
            template = templates.generalize_template(template, {typed.name: spelling})
        return template

    target = evolve(target, record=tuple(map(follow, target.record)))
    return evolve(target, name=follow(target.name), text=follow(target.text)) if is_label else target
