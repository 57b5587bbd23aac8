"""Secrets that may say what a run is about, as a new password, the key to revoke or the token of a link does.

Another value of one may be another effect, or the same effect with a renewed token. Generated ones are compared by a
digest. Any other could be found again from its digest, so two runs that carry it are never known to be the same.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Collection, Mapping, Sequence

from cdp_replay.effects.sign_in_steps import opening_steps, signs_in
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step, Type
from cdp_replay.sensitive import forms
from cdp_replay.sensitive.labels import secrecy_by_name

UNTOLD = "?"
"""In place of the digest of secrets that may not have one."""
_TOKEN = lazy_regex(r"[\w+/=.-]{16,}", re.ASCII)
_HEXADECIMAL = lazy_regex(r"(?=.*[a-f])[0-9a-f-]{32,}", re.IGNORECASE)
_DIGEST_DIGITS = 8


def undecided_secrets(recipe: Recipe) -> list[str]:
    """What signs in, a one-time code and the card that pays only let a run through, so they are not among them."""
    names = [param.name for param in recipe.params if param.is_secret]
    if recipe.key is not None or not names:
        return [name for name in names if name in (recipe.key or ())]
    steps, opening = list(recipe.all_steps()), recipe.steps[: opening_steps(recipe)]
    typed = [
        (name, step in opening or _lets_through(recipe, name, step, steps[number:]))
        for number, step in enumerate(steps, 1)
        if isinstance(step, Type)
        for name in templates.names_in(step.value)
        if name in names
    ]
    credentials = {name for name in names if secrecy_by_name(name) in ("password", "code", "card")} - dict(typed).keys()
    credentials |= {name for name, is_credential in typed if is_credential}
    return [name for name in names if name not in credentials]


def digest_of(recipe: Recipe, names: Collection[str], values: Mapping[str, str]) -> str:
    given = {name: values.get(name, "").strip() for name in names}
    if not all(map(is_unguessable, given.values())):
        return UNTOLD
    digest = hashlib.sha256(json.dumps([recipe.id, given], sort_keys=True).encode())
    return digest.hexdigest()[:_DIGEST_DIGITS] if given else ""


def how_to_decide(names: Collection[str]) -> str:
    secret = " or ".join(map(repr, names))
    return f"List under `key` in the recipe the inputs that make an effect a new one, with {secret} if it does."


def is_unguessable(value: str) -> bool:
    """Whether it is a long, generated token. A password that a person chose is not, however strong it looks."""
    return bool(_TOKEN.fullmatch(value) and (forms.looks_generated(value) or _HEXADECIMAL.fullmatch(value)))


def _lets_through(recipe: Recipe, name: str, step: Type, later: Sequence[Step]) -> bool:
    names = (step.target.type, step.target.name, step.target.hint, step.target.field_name) if step.target else ()
    kind = secrecy_by_name(name) or secrecy_by_name(step.label, step.selector, *names)
    sender = next((each for each in later if each.is_marked or signs_in(recipe, each)), None)
    if kind == "code" or (sender and signs_in(recipe, sender)):
        return True
    if kind == "card":
        return any(each.destructive for each in later)
    # A hand-written sign-in need not be named as one: it is a press after the password, with the task's form after it.
    press = next((at for at, each in enumerate(later) if each.may_commit), len(later))
    is_door = (
        press < len(later) and not later[press].is_marked and any(each.enters_value for each in later[press + 1 :])
    )
    return kind == "password" and is_door
