"""The recipe that an importer is building, and the account of what it changed or could not carry."""

from __future__ import annotations

import contextlib
import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, fields_dict, frozen

from cdp_replay import limits
from cdp_replay.compiler.values import slug
from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.edit import conceal
from cdp_replay.recipe.files import check_recipe
from cdp_replay.recipe.identity import imported_id
from cdp_replay.recipe.model import Context, Output, Param, Recipe
from cdp_replay.recipe.rules import faults_in
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import ACTIONS, Manual, Navigate, Step
from cdp_replay.recipe.templates import literal, placeholder
from cdp_replay.sensitive.entered import may_be_secret
from cdp_replay.sensitive.forms import is_card_number
from cdp_replay.sensitive.labels import secrecy_by_name
from cdp_replay.sensitive.links import secrets_in_address, with_parts_replaced

_SELECTOR_WORDS = lazy_regex(r"""[^#.=\[\]"'>@/\n]{1,79}""")
_MOST_KEYS = 100
_MOST_PASSES = 6


@frozen
class Note:
    where: str
    """The step as the source file numbers it."""
    message: str
    stops: bool = False
    """It could not be carried, so a replay stops there until a person has dealt with it."""


@frozen
class Imported:
    recipe: Recipe
    notes: tuple[Note, ...]


class NotCarried(Exception):
    """A source step has no counterpart. The message says why."""


class Fields:
    """A mapping from an untrusted file. A field of the wrong type makes its step one that is not carried."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, Mapping):
            raise NotCarried("it is not a mapping")
        self._data = data

    def get(self, key: str) -> Any:
        return self._data.get(key)

    def text(self, key: str) -> str:
        value = self._data.get(key)
        if isinstance(value, dict | list):
            raise NotCarried(f"its `{key}` is not text")
        text = "" if value is None else str(value)
        if len(text) > limits.IMPORT_TEXT:
            raise NotCarried(f"its `{key}` is longer than {limits.IMPORT_TEXT:,} characters")
        return text.encode(errors="replace").decode()

    def number(self, key: str, default: float = 0) -> float:
        with contextlib.suppress(ValueError):
            if math.isfinite(number := float(self.text(key) or default)) and abs(number) < 1e9:
                return number
        raise NotCarried(f"its `{key}` is not a number")

    def flag(self, key: str) -> bool:
        return self._data.get(key) in (True, "true", "True", "yes")

    def list(self, key: str) -> list[Any]:
        value = self._data.get(key) or []
        if not isinstance(value, list):
            raise NotCarried(f"its `{key}` is not a list")
        return value


def step_of(action: str, **fields: Any) -> Step:
    """A source may leave a field empty that the action has no place for."""
    cls = ACTIONS[action]
    known = fields_dict(cls)
    for name in (name for name, value in fields.items() if value and name not in known):
        raise NotCarried(f"`{name}` means nothing to `{action}`")
    return cls(**{name: value for name, value in fields.items() if name in known})


def label_of(data: object, key: str) -> str:
    """A field that only names something, so that a wrong one is no fault."""
    value = data.get(key) if isinstance(data, Mapping) else None
    return shorten(value, 100) if isinstance(value, str) else ""


class Draft:
    def __init__(self, name: str, source_format: str, source_steps: int) -> None:
        if source_steps > limits.RECIPE_STEPS:
            raise UsageError(f"{name} has more than the limit of {limits.RECIPE_STEPS:,} steps. Split it.")
        self.name = name
        self.params: dict[str, Param] = {}
        self.outputs: dict[str, Output] = {}
        self.steps: list[Step] = []
        self.viewport = ""
        self.visited: list[str] = []
        """Addresses that the source says it came to. A replay acts on no other site than those it expects."""
        self._format = source_format
        self._origins: list[str] = []
        self._where = "the file"
        self._notes: list[Note] = []
        self._secrets: dict[str, str] = {}
        self._stems: Counter[str] = Counter()

    @contextlib.contextmanager
    def reading(self, where: str) -> Iterator[None]:
        """Convert one source step. If it cannot be carried, a manual step takes its place."""
        self._where = where
        try:
            yield
        except NotCarried as reason:
            self.add(self._manual(where, str(reason)))

    def add(self, step: Step) -> None:
        if len(self.steps) >= limits.RECIPE_STEPS - 1:
            raise UsageError(f"{self.name} would have more than the limit of {limits.RECIPE_STEPS:,} steps. Split it.")
        self.steps.append(step)
        self._origins.append(self._where)

    def note(self, message: str) -> None:
        self._notes.append(Note(self._where, message))

    def navigate(self, url: str, **fields: Any) -> None:
        if re.match(r"(chrome|edge)(-search)?://(new-?tab|local-ntp)", url):
            self.note("the browser's own start page is left out")
        elif not re.match(r"(?i)https?://|file:|about:blank|\{\{", url):
            raise NotCarried(f"{shorten(url)!r} is not a web address")
        else:
            url = with_parts_replaced(url, secrets_in_address(url), self._token)
            self.add(Navigate(url=url, **fields))

    def _token(self, value: str) -> str:
        return placeholder(self._secrets.get(value) or self.new_param("token", value, secret=True))

    def typed(self, text: str, field_name: str, clues: str) -> dict[str, Any]:
        """The fields of a step that types `text`, which becomes a parameter: a secret, if `clues` suggest one."""
        if not text:
            return {"value": ""}
        name = self._secrets.get(text) or self.new_param(field_name, text, secret=_is_secret(text, clues))
        # These tools type key by key, and a page may depend on that.
        by_key = len(text) < _MOST_KEYS and text.isprintable()
        return {"value": placeholder(name), "entry": "keys" if by_key else "insert"}

    def typed_into(self, names: Sequence[str], clues: str) -> None:
        """Parameters that the source declared itself go into a field. They are secrets if `clues` suggest so."""
        for param in filter(None, map(self.params.get, names)):
            if not param.secret and _is_secret(param.default or "", clues):
                self.params[param.name] = evolve(param, default=None, secret=True)
                if param.default:
                    self.hide(param.name, param.default)

    def new_param(self, field_name: str, default: str | None, *, secret: bool = False, **fields: Any) -> str:
        stem = slug(field_name) or "value"
        name = stem
        while name in self.params or name in self.outputs or name == "account":
            self._stems[stem] += 1
            name = f"{stem}_{self._stems[stem] + 1}"
        self.params[name] = Param(name=name, default=None if secret else default, secret=secret, **fields)
        if secret and default:
            self.hide(name, default)
        return name

    def hide(self, name: str, value: str) -> None:
        if len(self._secrets) >= limits.IMPORT_SECRETS:
            raise UsageError(f"{self.name} types more than the limit of {limits.IMPORT_SECRETS} secrets. Split it.")
        self._secrets[value] = name
        self.note(f"the value is now the secret parameter {name!r}, and was not copied; the source file still has it")

    def finish(self, **fields: Any) -> Imported:
        if not isinstance(next((step for step in self.steps if not isinstance(step, Manual)), None), Navigate):
            self._where = "the start"
            name = self.new_param("start_url", None, description="The page that the recording began on")
            self.steps.insert(0, Navigate(url=placeholder(name)))
            self._origins.insert(0, self._where)
            self.note(f"the recording does not say where it begins, so give the parameter {name!r}")
        recipe = Recipe(
            name=self.name,
            imported=self._format,
            params=tuple(self.params.values()),
            outputs=tuple(self.outputs.values()),
            steps=tuple(self.steps),
            origins=self._other_origins(),
            context=Context(viewport=self.viewport) if self.viewport else None,
            **fields,
        )
        recipe, notes = self._without_secrets(self._without_faults(recipe))
        return Imported(check_recipe(evolve(recipe, id=imported_id(self.name, recipe.steps))), notes)

    def _other_origins(self) -> tuple[str, ...]:
        opened = {origin_of(step.address) for step in self.steps}
        visited = dict.fromkeys(origin_of(url) for url in self.visited if url.startswith("http"))
        return tuple(origin for origin in visited if origin and origin not in opened)

    def _without_secrets(self, recipe: Recipe) -> tuple[Recipe, tuple[Note, ...]]:
        """A secret can stand elsewhere too: in a check of the field, or in a second field with a harmless name."""
        notes, secrets = self._notes, {value: name for value, name in self._secrets.items() if len(value) > 3}
        if not secrets:
            return recipe, tuple(notes)
        # Concealing copies every step that it is given, once for each secret.
        signs = [json.dumps(text)[1:-1] for text in (*secrets, literal("{{"))]
        written = (json.dumps(to_plain(step)) for step in recipe.steps)
        places = [index for index, text in enumerate(written) if any(sign in text for sign in signs)]
        part = evolve(recipe, steps=tuple(recipe.steps[index] for index in places))
        for value, name in secrets.items():
            part = conceal(part, name, value)
            notes = [evolve(note, message=note.message.replace(value, placeholder(name))) for note in notes]
        steps = dict(enumerate(recipe.steps)) | dict(zip(places, part.steps, strict=True))
        return evolve(part, steps=tuple(steps.values())), tuple(notes)

    def _without_faults(self, recipe: Recipe) -> Recipe:
        """Steps that converted into something that breaks a recipe's rules are not carried either."""
        # A step that is replaced binds nothing any more, which is a fault in the steps that use its value.
        for _ in range(_MOST_PASSES):
            faults = {id(fault.holder): fault.message for fault in faults_in(recipe)}
            if not faults:
                break
            steps = list(recipe.steps)
            for index, step in enumerate(steps):
                parts = (step, step.verify, step.fingerprint, *step.dialogs)
                if message := next((faults[id(part)] for part in parts if id(part) in faults), ""):
                    steps[index] = self._manual(self._origins[index], message.rstrip("."))
            recipe = evolve(recipe, steps=tuple(steps))
        return recipe

    def _manual(self, where: str, reason: str) -> Step:
        self._notes.append(Note(where, reason, stops=True))
        return Manual(value=literal(f"{where[:1].upper()}{where[1:]} was not imported: {reason}."))


def _is_secret(text: str, clues: str) -> bool:
    """These formats do not say that a field hides its text, so its names and selectors have to."""
    names = _SELECTOR_WORDS.findall(clues[:2000])
    is_named = bool(secrecy_by_name(*names)) or bool({"pass", "user_pass"} & set(names))
    return is_named or is_card_number(text) or may_be_secret(text, *names)
