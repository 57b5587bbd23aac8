"""Seeded changes, of the kinds that a site's next release brings."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import attrs

from cdp_replay.browser import events
from cdp_replay.cdp.domains import page
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.player.session import Plugin, Session
from cdp_replay.recipe import identity
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Drag, Step, TargetedStep
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.recipe.templates import BRACED

ChangeKind = Literal["names", "wrappers", "order"]

DESCRIPTIONS: dict[ChangeKind, str] = {
    "names": "new classes and ids",
    "wrappers": "added wrappers",
    "order": "reordered neighbours",
}
_NAME = lazy_regex(
    r"""(?P<attribute>(?:\[|@)(?:id|class)\s*[~^$*|]?[=,]\s*(?P<quote>["']?))(?P<value>[\w-][^"'\]]*(?P=quote))"""
    rf"""|(?<!\\)(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|{BRACED}|\[(?!@)[^\]"']*|\btext=[^>]*"""
    r"""|(?P<mark>[.#])(?=[^\W\d]|[-\\])"""
)


class ChangedStructure(Plugin):
    """Changes every document of a run."""

    def __init__(self, kind: ChangeKind, seed: int) -> None:
        script = Path(__file__).with_name("changes.js").read_text(encoding="utf-8")
        self._source = f"{script}({json.dumps(kind)}, {seed % 2**32})"

    async def opened(self, session: Session) -> None:
        session.tabs.subscribe(self._inject)

    def _inject(self, event: events.TabEvent) -> None:
        if isinstance(event, events.SessionAttached):
            event.session.send(page.add_script_to_evaluate_on_new_document(source=self._source))


def with_other_names(recipe: Recipe, seed: int, spared: Collection[str]) -> Recipe:
    """The recipe as it would be had the page's classes and ids all been others when it was made.

    To a step that is the same as renaming them in the page, and it leaves the page's scripts and styles working.
    """
    prefix = f"r{hashlib.sha256(str(seed).encode()).hexdigest()[:5]}"

    def renamed(found: re.Match[str]) -> str:
        if found["attribute"]:
            return found["attribute"] + prefix + found["value"]
        return found[0] + prefix * bool(found["mark"])

    def selector(text: str) -> str:
        return _NAME.sub(renamed, text)

    def rolled(names: str) -> str:
        return " ".join(f"r{hashlib.sha256((prefix + name).encode()).hexdigest()[:6]}" for name in names.split())

    def target(old: Target | None) -> Target | None:
        return old and attrs.evolve(
            old,
            id=rolled(old.id),
            classes=rolled(old.classes),
            path=selector(old.path),
            selectors=tuple(map(selector, old.selectors)),
        )

    def step(old: Step) -> Step:
        if old.id in spared:
            return old
        new = rewrite_templates(old, lambda text, place: selector(text) if place == "selector" else text)
        if isinstance(new, Drag) and isinstance(old, Drag):
            new = attrs.evolve(new, to=target(old.to))
        if isinstance(new, TargetedStep):
            alternatives = tuple(map(selector, new.alternatives))
            new = attrs.evolve(new, alternatives=alternatives, target=target(old.fingerprint))
        return new

    return identity.map_steps(recipe, step)
