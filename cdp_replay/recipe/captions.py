"""What a person would call an element: in a step's line of the plan, and in the name of a field's parameter.

A placeholder that is only an example is passed over.
"""

from __future__ import annotations

import re

from attrs import evolve

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.spelling import quoted, shorten
from cdp_replay.text import lexicon
from cdp_replay.text.lexicon import Phrases

_FIELD_ROLES = ("textbox", "searchbox", "combobox", "spinbutton", "listbox", "slider")
_FIELD_TAGS = ("input", "textarea", "select")
_PRESSED_ROLES = ("button", "link", "tab", "menuitem")
_NAMING_TYPES = ("email", "tel", "url", "password", "search", "date", "time", "month", "week", "color", "file")
_NOUNS = {"a": "link", "img": "picture", "svg": "icon", "i": "icon", "tr": "row", "td": "cell", "li": "item"}
_ANY_VALUE = Phrases("label.any_value")
_ROW_ACTIONS = Phrases("control.row_actions", "control.deletes")
_ICON = lazy_regex(r"icons?-|^(?:fa|bi|mdi|pi|ti|lucide)-")
_MOST_WORDS = 8
_MOST_CELLS = 3


def field_caption(target: Target) -> str:
    """Its label, else the heading of its column or row, else what stands in or beside it, else its name in the code."""
    name = _tidy(target.name)
    is_label = _is_label(name) and not (target.name == target.hint and _is_example(name))
    is_placeholder = target.name == target.hint
    captions = (
        name if is_label and not (is_placeholder or _ANY_VALUE.is_all_of(name)) else "",
        _table_heading(target),
        name if is_label else "",
        hint if _is_label(hint := _tidy(target.hint)) and not _is_example(hint) else "",
        near if _is_label(near := _tidy(target.near)) and not _is_code(near) and not _is_prose(near) else "",
        "" if target.near else group_of(target),
        "search" if target.role == "searchbox" else "",
        _words_in_code(target.field_name),
        _words_in_code(target.id),
        target.type if target.type in _NAMING_TYPES else "",
        *(word for word in (target.field_name, target.id) if word.isalpha() and word.islower()),
    )
    return next(filter(None, captions), "")


def group_of(target: Target) -> str:
    """The name of the nearest container."""
    return target.within[0].partition(": ")[2] if target.within else ""


def describe_element(target: Target | None, name: str = "", selector: str = "") -> str:
    """A `selector` is shown only where its author gave nothing else."""
    if target is None:
        return quoted(name) if name else shorten(selector) or "the focus"
    if target.completes:  # Another run picks another one.
        return f"the suggestion for {quoted(target.completes)}"
    said = _caption(target, name)
    if target.holds:  # Its other words are the demonstrated result's.
        result = f"the result that holds {' and '.join(map(quoted, target.holds))}"
        is_the_result = "{{" in said and not any(held in cell for held in target.holds for cell in target.record)
        return (
            result
            if is_the_result
            else f"{describe_element(evolve(target, holds=(), record=(), within=()), name)} of {result}"
        )
    if said:
        words = f"the {quoted(said)} {shorten(target.role)}" if target.role else quoted(said)
    else:
        words = _wordless(target)
    cell = _record_beside(target, said)
    return f"{words} of {quoted(cell)}" if cell else words


def describe_record(target: Target) -> str:
    """Enough of a row or card to know it by. Beside a parameter, the other cells are the demonstrated record's."""
    cells = [cell for cell in target.record if "{{" in cell][:1] or _naming_cells(target)[:_MOST_CELLS]
    return ", ".join(cells)


def is_row_action(text: str) -> bool:
    return _ROW_ACTIONS.is_all_of(_said_once(text))


def _caption(target: Target, given: str) -> str:
    own = target.name or target.text
    is_field = target.role in _FIELD_ROLES or (target.tag in _FIELD_TAGS and not target.role)
    if is_field and (not re.search(r"\w", _tidy(own)) or (own == target.hint and _is_example(own))):
        return given or field_caption(target) or own
    if target.role in _PRESSED_ROLES:
        own = _said_once(own)
    return own or target.hint or given or (target.near if target.role not in _PRESSED_ROLES else "")


def _wordless(target: Target) -> str:
    noun = shorten(target.role) or _NOUNS.get(target.tag, "canvas" if target.tag == "canvas" else "element")
    # Most classes only say how a thing looks.
    telling = [name for name in target.classes.split() if _ICON.search(name) or is_row_action(_words_in_code(name))]
    clues = (target.test_id, target.id, target.field_name, *reversed(telling))
    if words := next(filter(None, map(_words_in_code, clues)), ""):
        return f"the {shorten(words)} {noun}"
    if target.near and not target.record:
        return f"the {noun} beside {quoted(target.near)}"
    return f"the {noun} in {quoted(group_of(target))}" if group_of(target) and not target.record else f"the {noun}"


def _record_beside(target: Target, said: str) -> str:
    """Nothing if the element's own words say which is meant."""
    if "{{" in said:
        return next((cell for cell in target.record if not _follows_alike(cell, said)), "")
    first, *others = [cell for cell in target.record if "{{" in cell] or _naming_cells(target) or [""]
    if first.isdigit():  # An id, or only a count.
        return "" if target.href and said and not is_row_action(said) else ", ".join([first, *others[:1]])
    return "" if _tidy(first) == _tidy(said) else first


def _follows_alike(cell: str, said: str) -> bool:
    return set(templates.names_in(cell)) <= set(templates.names_in(said))


def _naming_cells(target: Target) -> list[str]:
    """A row can begin with its `Edit` link."""
    return [cell for cell in target.record if not is_row_action(cell)]


def _table_heading(target: Target) -> str:
    """A column called `Value` belongs to a form with one field to a row, and there the row says which."""
    column = next((place.removeprefix("column: ") for place in target.within if place.startswith("column: ")), "")
    cells = (cell for cell in _naming_cells(target) if f"dialog: {cell}" not in target.within)
    row = next((cell for cell in cells if _is_label(cell) and "{{" not in cell), "")
    if _is_label(column) and not _ANY_VALUE.is_all_of(_tidy(column)):
        return _tidy(column)
    is_by_row = column or _ANY_VALUE.is_all_of(target.name) or (target.near in target.record and _is_code(target.near))
    return _tidy(row) if is_by_row else ""


def _tidy(label: str) -> str:
    """Without its access key, as in `Search [F]`, its note on whether it is needed, and its colon or star."""
    label = re.sub(rf"(?i)\[(?:\w+[-+])*\w\]\s*$|\({lexicon.pattern('label.need')}\)", "", label)
    return label.strip(" *:：")


def _said_once(name: str) -> str:
    """An icon's alternative text often repeats the word beside it."""
    return re.sub(r"^(\S.{1,40}?) \1(?= |$)", r"\1", name)


def _is_label(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text)) and len(text.split()) <= _MOST_WORDS and not text.endswith("…")


def _is_prose(text: str) -> bool:
    return bool(re.search(r"\w{4}[.!](?: |$)|^[a-z]+[.,] ", text))


def _is_example(placeholder: str) -> bool:
    introduced = rf"^{lexicon.pattern('label.example')}(?!\w)"
    return bool(re.search(rf"(?i)[\d@“«„\x22]|://|\bdd\b|\b[yja]{{4}}\b|{introduced}", placeholder))


def _is_code(text: str) -> bool:
    """As a type or a collation is: `varchar(60)`, `utf8_bin`."""
    return bool(re.fullmatch(r"\w+\(\d[\d, ]*\).*|[^\W\d]*\d[^\W_]*_\w+", text))


def _words_in_code(identifier: str) -> str:
    """`first name` of `ctl00$Main$txtFirstName` or `user[first_name]`, and nothing of one that a program made up."""
    parts = [part for part in re.split(r"[\[\]$.:]", identifier) if part and not part.isdigit()]
    pieces = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", parts[-1])) if parts else []
    if any(re.search(r"\d[^\W\d]|[a-z][A-Z]", piece) for piece in pieces):
        return ""
    words = (piece.lower().rstrip("0123456789") for piece in pieces)
    filler = lexicon.words("markup.filler")
    return " ".join(word for word in words if len(word) > 2 and word not in filler)
