"""Which fields of a write carry what a person gave, and whether a later write carries a later run's values.

Values are compared by meaning: spaces, punctuation, case and markup do not count, numbers and dates may be written in
another way, and an option may be sent as its code. A short value such as `1` is tied only to a field that is named like
its control. Secrets and checkboxes are tied to none, and an empty value asks nothing of the write.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from cdp_replay.effects.request_fields import Fields
from cdp_replay.recipe.parts import OPTION_ROLES, SentField, Target
from cdp_replay.recipe.steps import Click, Drag, PickDate, Select, SetChecked, Step, Type
from cdp_replay.text.sameness import Meaning, essence

_MINOR_UNITS = (100, 1000)
_UNDECODED = "\ufffd"
_MOST_VALUES = 2000
"""Of one field."""


@frozen
class DueValue:
    """One value of this run, and the fields of which one must carry it."""

    template: str
    fields: tuple[SentField, ...]
    spellings: tuple[str, ...]
    """The value, and what else stands for it, as an option's code does."""
    was_there: bool = False
    """The control held it already, so a page that sends only what has changed leaves it out."""
    item: tuple[str, int] | None = None
    """The list whose item it belongs to, and that item's place."""


@frozen
class WrongValue:
    wanted: DueValue
    found: tuple[str, ...]
    """What the fields hold instead. Empty if the write has none of them."""


@frozen
class Carrier:
    spellings: tuple[str, ...]
    form: SentField
    is_exact: bool
    """The field holds it to the letter."""
    by_code: bool = False


def given_by(step: Step) -> tuple[str, ...]:
    """The templates of what a step types, chooses, picks or drops on."""
    if isinstance(step, Type | Select | PickDate):
        return step.given
    if isinstance(step, Drag):
        return names_of_place(step.to)
    return names_of_pick(step.target) if isinstance(step, Click | SetChecked) else ()


def names_of_pick(target: Target | None) -> tuple[str, ...]:
    """A suggestion or a search's result may be called otherwise in each run."""
    is_fixed = target is not None and not (target.completes or target.holds)
    return (target.name,) if target and target.role in OPTION_ROLES and target.name and is_fixed else ()


def names_of_place(target: Target | None) -> tuple[str, ...]:
    """A drop lands on a column, or on something in it."""
    names = (target.name, *(place.partition(": ")[2] for place in target.within[:1])) if target else ()
    return tuple(filter(None, names))


def carriers(fields: Fields, given: Iterable[tuple[str, ...]]) -> Iterator[Carrier]:
    """Where each value stands in a demonstrated write. A value is given as its text, and then any code."""
    meanings = {spellings: list(map(Meaning, spellings)) for spellings in given}
    for name, values in fields.items():
        forms = [SentField(field=name, value="", times=times) for times in (1, *_MINOR_UNITS)]
        forms.append(SentField(field=name, value="", within=True))
        texts = _texts(values)
        for spellings, meant in meanings.items():
            if form := next((form for form in forms if _holds(form, texts, meant[:1], as_words=True)), None):
                yield Carrier(spellings, form, is_exact=spellings[0] in values)
            elif any(code in values for code in spellings[1:]):
                yield Carrier(spellings, forms[0], is_exact=True, by_code=True)


def is_distinctive(value: str) -> bool:
    """Whether it is unlikely to be in a request by chance, as a page's number or a version could."""
    signs = essence(value[:100])
    return len(signs) + sum(map(str.isalpha, signs)) / 2 >= 4


def is_carried(wanted: DueValue, fields: Fields) -> bool:
    meant = list(map(Meaning, wanted.spellings))
    named = [each for each in wanted.fields if each.field in fields]
    if any(_holds(each, _texts(fields[each.field]), meant) for each in named):
        return True
    form = wanted.fields[0]
    # An editor's document nests its text more deeply as the text gets lists and links.
    leaf = form.field.rpartition(".")[2]
    pieces = [value for name, values in fields.items() if name.rpartition(".")[2] == leaf for value in values]
    if len(pieces) > 1 and _holds(form, [Meaning(" ".join(pieces))], meant):
        return True
    # A site may have renamed the field.
    return not named and any(_holds(form, _texts(values), meant) for values in fields.values())


def mismatch_in(fields: Fields, wanted: Sequence[DueValue]) -> WrongValue | None:
    """The first value that the write should carry and provably does not."""
    for each in wanted:
        found = tuple(value for sent in each.fields for value in fields.get(sent.field, ()))
        is_legible = not any(_UNDECODED in value for value in found)
        if is_legible and (found or not each.was_there) and not is_carried(each, fields):
            return WrongValue(each, found)
    return _short_of_a_row(fields, wanted)


def _short_of_a_row(fields: Fields, wanted: Sequence[DueValue]) -> WrongValue | None:
    """Each item needs a row of its own in the write, and its values must stand together in that one."""
    columns: dict[tuple[str, str], list[DueValue]] = {}
    for each in wanted:
        sent = fields.get(each.fields[0].field, [])
        is_plain = len(each.fields) == 1 and not each.was_there and not (each.fields[0].within and len(sent) == 1)
        if each.item and is_plain and 0 < len(sent) <= _MOST_VALUES and _UNDECODED not in "".join(sent):
            columns.setdefault((each.item[0], each.template), []).append(each)
    names = [column[0].fields[0].field for column in columns.values()]
    # Fields line up only if each has a name of its own and as many values as the next.
    tables: dict[object, list[list[DueValue]]] = {}
    for (key, column), name in zip(columns.items(), names, strict=True):
        shape = key[0], len(fields[name]), tuple(each.item for each in column)
        tables.setdefault(shape if names.count(name) == 1 else key, []).append(column)
    return next(filter(None, (_without_a_row(fields, table) for table in tables.values())), None)


def _without_a_row(fields: Fields, table: Sequence[Sequence[DueValue]]) -> WrongValue | None:
    sent = [fields[column[0].fields[0].field] for column in table]
    texts = [list(map(Meaning, values)) for values in sent]
    free = list(range(len(sent[0])))
    for item in zip(*table, strict=True):
        rows = free
        for due, values, column in zip(item, sent, texts, strict=True):
            meant = list(map(Meaning, due.spellings))
            exact = [row for row in rows if values[row] in due.spellings]
            fitting = [row for row in rows if row not in exact and _holds(due.fields[0], [column[row]], meant)]
            if not (exact or fitting):
                return WrongValue(due, tuple(values[row] for row in rows))
            rows = exact + fitting
        free.remove(rows[0])
    return None


def _texts(values: list[str]) -> list[Meaning]:
    """One value may be sent as a list: of paragraphs, of tags."""
    return list(map(Meaning, [*values[:_MOST_VALUES], " ".join(values)] if len(values) > 1 else values))


def _holds(form: SentField, texts: Iterable[Meaning], meant: Sequence[Meaning], *, as_words: bool = False) -> bool:
    return any(
        each.is_sent_as(text, form.times) or (form.within and each.is_within(text, as_words=as_words))
        for text in texts
        for each in meant
    )
