"""What rules a candidate out, however well the rest of it scores."""

from __future__ import annotations

import math
from collections.abc import Sequence

from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.contradictions import changes_when_or_how, contradicts, field_change, says_more_or_less
from cdp_replay.matching.counters import count_may_change, is_only_inflected
from cdp_replay.matching.record_vetoes import record_veto
from cdp_replay.matching.rewording import FILLER, Change, change_between, joins_another_action
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import (
    amount_values,
    code_words,
    is_stable_id,
    leading_part,
    overlap,
    plain,
    stable_text,
    vocabulary,
    without_money,
)
from cdp_replay.recipe.parts import COMMAND_ROLES, Target

_FAMILIES = {
    **dict.fromkeys(["textbox", "searchbox", "spinbutton"], "field"),
    **dict.fromkeys(["checkbox", "switch", "menuitemcheckbox"], "toggle"),
    **dict.fromkeys(["radio", "menuitemradio"], "radio"),
    "slider": "slider",
    "combobox": "picker",
}
_PRESSED = frozenset({*COMMAND_ROLES, "link", "option"})
_NEARBY_PIXELS = 200
_ALIKE = 0.75
_PASSWORD_FORM = "password form"


def veto(wanted: Wanted, candidate: Candidate) -> str:
    """Why this cannot be the element; empty if it can."""
    return (
        kind_veto(wanted, candidate)
        or label_veto(wanted, candidate)
        or record_veto(wanted, candidate)
        or place_veto(wanted, candidate)
    )


def kind_veto(wanted: Wanted, candidate: Candidate) -> str:
    old, new = wanted.target, candidate.target
    if not old.role and not wanted.observed:
        return ""
    families = {_FAMILIES.get(old.role, "other"), _FAMILIES.get(new.role, "other")}
    if len(families) > 1 and families not in ({"picker", "field"}, {"picker", "other"}):
        return "it is another kind of control"
    if old.role in _PRESSED and candidate.inert:
        return "it is only text"
    if (old.type == "password") != (new.type == "password") and plain(label_of(old)) != plain(label_of(new)):
        return "only one of them is a password field"
    return ""


def shares_identity(old: Target, new: Target) -> bool:
    """Whether a name that a developer gave the element, or the place that it links to, is still the same."""
    marks = ((old.test_id, new.test_id), (old.id, new.id), (old.field_name, new.field_name))
    # Every radio of a group has the group's name.
    lasting = marks[:2] if _FAMILIES.get(old.role) in ("radio", "toggle") else marks
    return any(was == now and is_stable_id(was) for was, now in lasting) or _same_address(old, new)


def is_known_as_another(old: Target, new: Target) -> bool:
    was, now = label_of(old), label_of(new)
    others = {stable_text(name) for name in old.unlike} - {stable_text(was)}
    return stable_text(now) in others or (now in old.unlike and now != was)


def _stays_put(old: Target, new: Target) -> bool:
    if old.record or len(old.box) != 4 or len(new.box) != 4:
        return True
    return math.dist(old.box[:2], new.box[:2]) <= _NEARBY_PIXELS or (old.near != "" and old.near == new.near)


def _same_address(old: Target, new: Target) -> bool:
    return len(old.href) > 1 and old.href.rstrip("/") == new.href.rstrip("/")


def label_veto(wanted: Wanted, candidate: Candidate) -> str:
    old, new = wanted.target, candidate.target
    if old.role in _FAMILIES and contradicts(old.hint, new.hint):
        return f'it now asks for "{new.hint}"'
    if not label_of(old):
        return _wordless_veto(wanted, candidate)
    if wanted.label_values:
        return "" if _follows_parameter(wanted, candidate) else f'it does not say "{label_of(old)}"'
    if _only_agreed_amounts_differ(wanted, new):
        return ""
    if is_known_as_another(old, new):
        return "it was on the page beside the recorded one"
    said = label_of(new) or (new.near if old.role in _FAMILIES else "")
    if not said:
        return "" if wanted.stakes == "plain" and shares_identity(old, new) else "it has no name"
    context = vocabulary(
        " ".join([candidate.topic, *new.within, *new.record, new.near if new.role in COMMAND_ROLES else ""])
    )
    change = change_between(label_of(old), said, context=context)
    if not old.name and new.text and plain(old.text) == plain(new.text):
        change = "none"
    if wanted.stakes != "plain" and old.role in COMMAND_ROLES and _hides_new_words(change, old, new):
        return _WHY["detail"]
    if change == "none":
        return ""
    if not _allows(change, wanted, new):
        return _WHY[change]
    return "" if change == "count" else meaning_veto(wanted, said, _subjects(candidate))


def _hides_new_words(change: Change, old: Target, new: Target) -> bool:
    """Words that pass for a counter, as in `Send in 2 days`, or that show on a button whose `aria-label` stays."""
    if change == "count":
        was, now = (plain(label_of(target)) for target in (old, new))
        return stable_text(was) == was and _letter_words(was) != _letter_words(now)
    shown = _letter_words(old.text or old.name) - FILLER
    return change == "none" and bool(shown) and shown < _letter_words(new.text) - FILLER


def _letter_words(text: str) -> frozenset[str]:
    return frozenset(word for word in vocabulary(text) if not word[0].isdigit())


def _subjects(candidate: Candidate) -> list[str]:
    """What the page, the dialog or form, and the record around a control are called."""
    target = candidate.target
    places = [entry.partition(": ")[2] for entry in target.within if entry.startswith(("dialog", "form"))]
    return [*candidate.headings[:1], *places, *target.record[:1]]


def meaning_veto(wanted: Wanted, said: str, subjects: Sequence[str] = ()) -> str:
    """Why the recorded control would ask for or do something else if it now said this."""
    old, label = wanted.target, label_of(wanted.target)
    if old.role in _FAMILIES and (why := field_change(old, label, said)):
        return why
    is_control = old.role in COMMAND_ROLES or old.role in _FAMILIES or wanted.stakes != "plain"
    acts = wanted.stakes != "plain" or _FAMILIES.get(old.role) == "toggle"
    differs = (is_control and (contradicts(label, said) or changes_when_or_how(label, said))) or (
        acts and joins_another_action(label, said)
    )
    if differs:
        return _WHY["meaning"]
    names_the_commit = wanted.stakes != "plain" and _FAMILIES.get(old.role) not in ("field", "slider")
    return _WHY["detail"] if names_the_commit and says_more_or_less(label, said, subjects) else ""


_WHY: dict[Change, str] = {
    "count": "its count has changed",
    "filler": "it is worded differently",
    "detail": "it says more or less than the recorded one",
    "wording": "it is worded differently",
    "number": "it has another number",
    "meaning": "its words mean something else",
    "unrelated": "it says something else",
}


def _allows(change: Change, wanted: Wanted, new: Target) -> bool:
    old = wanted.target
    is_field = _FAMILIES.get(old.role) in ("field", "picker", "slider")
    was_a_button_at_heart = old.role == "link" and not old.href and new.role in COMMAND_ROLES
    is_command = old.role in COMMAND_ROLES or old.role in _FAMILIES or was_a_button_at_heart
    known = shares_identity(old, new)
    if wanted.stakes == "destructive":
        return change == "filler" and is_command
    if change == "count":
        return count_may_change(wanted)
    if change == "filler" and (is_command or known or not new.record):
        return True
    if change in ("filler", "detail"):
        # The text of an option or a row is data: Lisbon Falls is not a rewording of Lisbon.
        return known or (is_command and (wanted.stakes == "plain" or change == "filler" or _stays_put(old, new)))
    if wanted.stakes == "commit":
        return False
    if is_field or (old.role in _FAMILIES and change == "unrelated"):
        return known and (change != "meaning" or old.name == old.hint)
    return known and change == "wording" if not _same_address(old, new) else change != "meaning" and not old.record


def _follows_parameter(wanted: Wanted, candidate: Candidate) -> bool:
    label, new = label_of(wanted.target), candidate.target
    if plain(label) in (plain(new.name), plain(new.text)) or is_only_inflected(label, label_of(new)):
        return True
    if change_between(label, label_of(new)) == "count":
        return count_may_change(wanted)
    if amount_values(label):
        same = amount_values(label) == amount_values(label_of(new)) and without_money(label) == without_money(
            label_of(new)
        )
        return same or _only_agreed_amounts_differ(wanted, new)
    if wanted.target.role in COMMAND_ROLES or not wanted.named:
        return False
    # A suggestion shows the value beside details of its own: `Bergen, Norway` for a recorded `Lisbon, Portugal`.
    pieces = [leading_part(label_of(new)), *candidate.parts[:1]]
    starts = [value for value in wanted.label_values if label.startswith(value) and label != value]
    return any(plain(value) == plain(piece) for value in starts for piece in pieces)


def _only_agreed_amounts_differ(wanted: Wanted, new: Target) -> bool:
    label = label_of(wanted.target)
    amounts = amount_values(label)
    return bool(amounts) and amounts <= wanted.agreed and without_money(label) == without_money(label_of(new))


def _wordless_veto(wanted: Wanted, candidate: Candidate) -> str:
    """A field with no name is known by the text beside it, and an icon by its classes."""
    old, new = wanted.target, candidate.target
    if shares_identity(old, new) and wanted.stakes == "plain":
        # The text beside a field need not be its label, so only a contradiction counts against a lasting id.
        has_changed = old.role in _FAMILIES and contradicts(old.near, new.name or new.near)
        return f'it is not beside "{old.near}"' if has_changed else ""
    if old.near and not old.record and (old.role in _FAMILIES or wanted.hidden_will_do):
        texts = [text for text in (new.near, new.name) if not contradicts(old.near, text)]
        changes = {change_between(old.near, text) for text in texts}
        return "" if changes & {"none", "count", "filler"} else f'it is not beside "{old.near}"'
    if old.role in _FAMILIES or not wanted.observed or wanted.hidden_will_do:
        return ""
    if old.href and wanted.stakes == "plain":
        return (
            ""
            if overlap(code_words(old.href), code_words(new.href)) > _ALIKE or old.href == new.href
            else "it links elsewhere"
        )
    if not code_words(old.classes) <= code_words(new.classes) or (
        label_of(new) and wanted.stakes != "plain" and not old.classes
    ):
        return "it looks like another control"
    return ""


def place_veto(wanted: Wanted, candidate: Candidate) -> str:
    old, new = wanted.target, candidate.target
    was, now = _named(old, "dialog"), _named(new, "dialog")
    if was is not None and now is None:
        return "it is not in a dialog"
    if wanted.observed and was is None and now is not None:
        return "it is in a dialog that the demonstration did not use"
    if wanted.observed and _PASSWORD_FORM in new.within and _PASSWORD_FORM not in old.within:
        return "it is part of a form that asks for a password"
    if was and now and not wanted.named and not _is_same_place(was, now):
        return f'it is in the dialog "{now}"'
    return _section_veto(wanted, candidate) or _opposite_veto(wanted, new) or _group_veto(wanted, new)


def _opposite_veto(wanted: Wanted, new: Target) -> str:
    """`Street` under "Shipping address" is not `Street` under "Billing address", even with the same id."""
    old = wanted.target
    if old.within == new.within or (old.role not in _FAMILIES and wanted.stakes == "plain"):
        return ""
    was, now = ([entry.partition(": ")[2] for entry in target.within] for target in (old, new))
    gone = [name for name in was if name not in now]
    opposite = [name for name in now if name not in was and any(contradicts(other, name) for other in gone)]
    return f'it is now within "{opposite[0]}"' if opposite else ""


def _section_veto(wanted: Wanted, candidate: Candidate) -> str:
    """A record that has moved from under "Pending" to under "Archived" has changed its status."""
    was, now = (_named(target, "section") for target in (wanted.target, candidate.target))
    has_moved = was and now and candidate.section_remains and not _is_same_place(was, now)
    return f'it is now under "{now}"' if has_moved and wanted.target.record and not wanted.named else ""


def _group_veto(wanted: Wanted, new: Target) -> str:
    old = wanted.target
    groups = [
        entry.partition(": ")[2] for entry in old.within if not entry.startswith(("section", "dialog", _PASSWORD_FORM))
    ]
    places = [name for entry in new.within if (name := entry.partition(": ")[2])]
    if not groups or any(_is_same_place(groups[0], place) for place in [*places, new.near]):
        return ""
    elsewhere = [place for place in places if not any(entry.endswith(f": {place}") for entry in old.within)]
    same_field = old.field_name == new.field_name and is_stable_id(old.field_name) and wanted.stakes == "plain"
    if same_field or shares_identity(old, new) or (wanted.observed and not elsewhere and wanted.stakes == "plain"):
        return ""
    return f'it is not within "{groups[0]}"'


def _is_same_place(was: str, now: str) -> bool:
    return change_between(was, now) in ("none", "count", "filler", "detail")


def _named(target: Target, kind: str) -> str | None:
    return next((entry.partition(": ")[2] for entry in target.within if entry.startswith(kind)), None)
