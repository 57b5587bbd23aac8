"""The sites that a recipe is at home on."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Navigate


def home_of(recipe: Recipe, values: Mapping[str, str]) -> str:
    """The address against which the recipe's paths are read: its first."""
    url = next((step.url for step in recipe.all_steps() if isinstance(step, Navigate)), "")
    return templates.fill(url, {**dict.fromkeys(templates.names_in(url), ""), **values}, "url")


def origins_of(recipe: Recipe, home: str) -> set[str]:
    named = [home, *recipe.origins, recipe.end_url]
    for step in recipe.all_steps():
        named += [step.page, step.verify.url if step.verify else ""]
    return {addresses.origin_of(address) for address in named} - {""}


def is_expected(origin: str, expected: Collection[str]) -> bool:
    """A site may add `www.` or move to HTTPS and still be itself."""
    scheme, _, host = origin.partition("://")
    hosts = {host, host.removeprefix("www."), f"www.{host}"}
    return any(f"{known}://{name}" in expected for known in {scheme, "http"} for name in hosts)
