"""Secrets that may say what a run is about, as the key to revoke or the token of an invoice's link does.

Another value of one may be another effect, or the same effect with a renewed token. Only the recipe's `key` can say
which, so without one such runs are told apart by a digest, and a person decides.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Mapping

from cdp_replay.effects.sign_in_steps import opening_steps
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Type
from cdp_replay.sensitive import forms
from cdp_replay.sensitive.labels import secrecy_by_name

_SHORTEST_UNGUESSABLE = 12
_DIGEST_DIGITS = 8


def undecided_secrets(recipe: Recipe) -> list[str]:
    """Passwords, one-time codes, cards and whatever signs in only let a run through, so they are not among them."""
    names = [param.name for param in recipe.params if param.is_secret and not _is_credential(param.name)]
    if recipe.key is not None or not names:
        return []
    opening = recipe.steps[: opening_steps(recipe)]
    credentials = {
        name
        for step in recipe.all_steps()
        if isinstance(step, Type) and (step in opening or _fills_a_credential(step))
        for name in templates.names_in(step.value)
    }
    return [name for name in names if name not in credentials]


def digest_of(recipe: Recipe, names: Collection[str], values: Mapping[str, str]) -> str:
    """A value that could be found again by trying all, such as a PIN, is left out unless `key` names it."""
    given = {name: values.get(name, "").strip() for name in names}
    kept = {name: value for name, value in given.items() if _is_unguessable(value) or name in (recipe.key or ())}
    if not kept:
        return ""
    return hashlib.sha256(json.dumps([recipe.id, kept], sort_keys=True).encode()).hexdigest()[:_DIGEST_DIGITS]


def how_to_decide(names: Collection[str]) -> str:
    secret = " or ".join(map(repr, names))
    return f"List under `key` in the recipe the inputs that make an effect a new one, with {secret} if it does."


def _is_unguessable(value: str) -> bool:
    return (len(value) >= _SHORTEST_UNGUESSABLE and not forms.is_card_number(value)) or forms.looks_generated(value)


def _fills_a_credential(step: Type) -> bool:
    names = (step.target.type, step.target.name, step.target.hint, step.target.field_name) if step.target else ()
    return _is_credential(step.label, step.selector, *names)


def _is_credential(*names: str) -> bool:
    return secrecy_by_name(*names) in ("password", "code", "card")
