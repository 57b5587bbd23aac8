"""Typed values from JSON-like ones, by cattrs, with nothing coerced and every fault put in words.

cattrs is imported, and a class's reader is generated, only when it is first needed: both cost start-up time.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

import attrs

from cdp_replay import limits
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.spelling import closest, shorten

if TYPE_CHECKING:
    from cattrs import Converter

_Value = TypeVar("_Value")
Hook = Callable[[Any, Any], Any]
Guess = Callable[[str, Collection[str]], str | None]
KeyPath = tuple[str | int, ...]
_WORD_BREAK = lazy_regex("(?<=[a-z])(?=[A-Z])")


class Unfit(ValueError):
    """Raised by a hook: the value is not what its place takes."""

    def __init__(self, value: object, wanted: str = "", *, choices: Collection[str] = (), key: str = "") -> None:
        self.value, self.wanted, self.choices = value, wanted, choices
        self.path: KeyPath = (key,) if key else ()
        """From what the hook was given to `value`."""


@attrs.frozen
class Mismatch:
    path: KeyPath
    """The keys and indexes that lead to it."""
    kind: Literal["value", "unknown", "missing"]
    message: str
    meant: str | None = None
    """The key that an unknown one is probably a slip for."""
    wanted: str = ""
    """What a wrong value should have been."""
    owner: type = object
    """The class that lacks the key, or does not know it."""


class StructureError(ValueError):
    def __init__(self, mismatches: list[Mismatch]) -> None:
        super().__init__(" ".join(mismatch.message for mismatch in mismatches))
        self.mismatches = mismatches


def structure(
    plain: object, kind: type[_Value], converter: Converter | None = None, *, name: str = "", guess: Guess = closest
) -> _Value:
    """`plain` as a `kind`, or a StructureError with all that is wrong. `name` is what a message calls the whole."""
    from cattrs import BaseValidationError

    try:
        return (converter or _shared(True)).structure(plain, kind)
    except (BaseValidationError, Unfit) as error:
        found = _mismatches(error, (), name or _noun(kind), guess)
        raise StructureError(list(islice(found, limits.RECIPE_PROBLEMS + 1))) from None


def structure_stored(plain: object, kind: type[_Value]) -> _Value:
    """The same for what some release of this program wrote. Keys that only a later one knows are passed over."""
    return structure(plain, kind, _shared(False))


def strict_converter(*, forbid_extra_keys: bool = True) -> Converter:
    """A new converter, to add hooks to. None stands for a key that was left out."""
    from cattrs import Converter
    from cattrs.cols import homogenous_tuple_structure_factory, is_mapping, list_structure_factory

    converter = Converter(forbid_extra_keys=forbid_extra_keys)

    def listed(factory: Callable[[Any, Converter], Hook]) -> Callable[[Any], Hook]:
        return lambda kind: only(list | tuple, "a list", factory(kind, converter))

    converter.register_structure_hook(str, only(str, "text"))
    converter.register_structure_hook(int, _whole_number)
    converter.register_structure_hook(bool, only(bool, "true or false"))
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook_func(_made_from(Literal), _choice)
    converter.register_structure_hook_factory(_made_from(list), listed(list_structure_factory))
    converter.register_structure_hook_factory(is_tuple, listed(homogenous_tuple_structure_factory))
    converter.register_structure_hook_factory(
        is_mapping, lambda kind: only(Mapping, "a mapping", converter.gen_structure_mapping(kind))
    )
    converter.register_structure_hook_factory(attrs.has, lambda cls: object_hook(cls, converter))
    return converter


def is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...


def object_hook(cls: type, converter: Converter) -> Hook:
    """Reads a mapping as the attrs class `cls`."""
    from cattrs.gen import make_dict_structure_fn

    generated: Callable[[], Hook] = cache(lambda: make_dict_structure_fn(cls, converter, _cattrs_use_linecache=False))

    def read(plain: Any, _: Any) -> Any:
        if not isinstance(plain, Mapping):
            raise Unfit(plain, f"a mapping, with keys such as {', '.join(list(attrs.fields_dict(cls))[:3])}")
        return generated()({key: value for key, value in plain.items() if value is not None}, cls)

    return read


def tagged_hook(tag: str, classes: Mapping[str, type], converter: Converter) -> Hook:
    """Reads a mapping as the one of `classes` that its key `tag` names."""

    def read(plain: Any, _: Any) -> Any:
        if not isinstance(plain, Mapping) or plain.get(tag) is None:
            raise Unfit(plain, f"a mapping with the key `{tag}`")
        if not isinstance(name := plain[tag], str) or name not in classes:
            raise Unfit(name, choices=classes, key=tag)
        return converter.structure({**plain, tag: None}, classes[name])

    return read


@cache
def _shared(forbid_extra_keys: bool) -> Converter:
    return strict_converter(forbid_extra_keys=forbid_extra_keys)


def _made_from(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def only(accepted: Any, wanted: str, then: Hook | None = None) -> Hook:
    """A hook that takes instances of `accepted` alone, and hands them on to `then`."""

    def read(value: Any, kind: Any) -> Any:
        if not isinstance(value, accepted):
            raise Unfit(value, wanted)
        return then(value, kind) if then else value

    return read


def _number(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < 2**62:
        raise Unfit(value, "a number")
    return float(value)


def _whole_number(value: Any, _: Any) -> int:
    """JSON does not tell 2.0 from 2."""
    if type(value) not in (int, float) or not abs(value) < 2**62 or value != int(value):
        raise Unfit(value, "a whole number")
    return int(value)


def _choice(value: Any, kind: Any) -> Any:
    if value not in get_args(kind):
        raise Unfit(value, choices=[str(choice) for choice in get_args(kind)])
    return value


def _mismatches(error: Exception, path: KeyPath, name: str, guess: Guess) -> Iterator[Mismatch]:
    """`name` is the last key on `path`."""
    from cattrs import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

    if isinstance(error, Unfit):
        name = str(error.path[-1]) if error.path else name
        yield Mismatch(
            (*path, *error.path), "value", f"`{shorten(name)}` {_complaint(error, guess)}", wanted=error.wanted
        )
    elif isinstance(error, ForbiddenExtraKeysError):
        for key in sorted(map(str, error.extra_fields)):
            meant = guess(key, attrs.fields_dict(error.cl))
            advice = f" Did you mean {meant!r}?" if meant else ""
            message = f"Unknown key {shorten(key)!r} in this {_noun(error.cl)}.{advice}"
            yield Mismatch((*path, key), "unknown", message, meant, owner=error.cl)
    elif isinstance(error, ClassValidationError):
        in_fields, others = error.group_exceptions()
        for part in others:
            yield from _mismatches(part, path, name, guess)
        for part, field in in_fields:
            if isinstance(part, KeyError):
                yield Mismatch(
                    (*path, field.name), "missing", f"This {_noun(error.cl)} needs `{field.name}`.", owner=error.cl
                )
            else:
                yield from _mismatches(part, (*path, field.name), field.name, guess)
    elif isinstance(error, IterableValidationError):
        for part, item in error.group_exceptions()[0]:
            yield from _mismatches(
                part, (*path, item.index), item.index if isinstance(item.index, str) else name, guess
            )
    elif isinstance(error, ValueError):
        yield Mismatch(path, "value", f"`{shorten(name)}` cannot be used: {str(error).rstrip('.')}.")
    else:
        raise error


def _complaint(unfit: Unfit, guess: Guess) -> str:
    if not unfit.choices:
        return f"must be {unfit.wanted}; this is {_seen(unfit.value)}."
    meant = guess(unfit.value, unfit.choices) if isinstance(unfit.value, str) else None
    advice = f"Did you mean {meant!r}?" if meant else f"It is one of {', '.join(filter(None, unfit.choices))}."
    return f"cannot be {_seen(unfit.value)}. {advice}"


def _seen(value: object) -> str:
    if isinstance(value, str):
        return repr(shorten(value, 40))
    if isinstance(value, Mapping | list | tuple):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return "null" if value is None else shorten(str(value).lower(), 40)


def _noun(kind: Any) -> str:
    """A class may say, as `noun`, what a message should call it."""
    return str(getattr(kind, "noun", None) or _WORD_BREAK.sub(" ", getattr(kind, "__name__", "value")).lower())
