"""The short names by which a model points at elements. None is ever given to a second thing."""

from __future__ import annotations

import contextlib
import re

import attrs

from cdp_replay.browser.frame import DocumentGone, Frame, World
from cdp_replay.errors import StaleRef, TargetGone
from cdp_replay.page import describe, frames, outline
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.step import challenges
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import templates
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.template_fields import rewrite_templates

_ADVICE = "Nothing was done. Take a new snapshot, and use a ref from that."
_MOST_KEPT = 200_000


def shows(frame: Frame, world: World | None) -> bool:
    """Whether the frame still has the document of this world."""
    return frame.world == world and not frame.detached and not frame.page.gone


@attrs.frozen
class Element:
    frame: Frame
    world: World | None
    number: int
    """The page script's reference."""
    identity: str

    @property
    def has_left(self) -> bool:
        return not shows(self.frame, self.world)

    async def recognize(self) -> outline.Recognized | None:
        """Its signature, or None if it has gone or has become something else."""
        with contextlib.suppress(DocumentGone, TargetGone):
            if not self.has_left:
                return await outline.recognize(self.frame, self.number, self.identity)
        return None


@attrs.frozen
class Aim:
    """A ref that is about to be acted on."""

    ref: str
    element: Element
    target: Target
    """Its fingerprint, as a step holds it."""
    frame_path: str
    is_secret: bool
    is_container: bool

    async def find(self, context: StepContext) -> Found:
        """In place of the matcher: this very element, or nothing."""
        element = self.element
        context.frame = element.frame
        await challenges.get_past(context, once=True, ref=element.number)
        if (signature := await element.recognize()) is None:
            reason = f"{self.ref} is stale: its element changed before the input"
            raise StepFailure("stale_ref", reason, advice=_ADVICE)
        target = attrs.evolve(self.target, name=signature["name"], record=tuple(signature["record"]))
        return Found(element.frame, element.number, target)


class Refs:
    def __init__(self) -> None:
        self._names: dict[Element, str] = {}
        self._elements: dict[str, Element] = {}
        self._documents: set[tuple[Frame, World | None]] = set()
        self._count = 0

    def name(self, element: Element) -> str:
        if element not in self._names:
            self._count += 1
            self._names[element] = name = f"e{self._count}"
            self._elements[name] = element
            self._documents.add((element.frame, element.world))
        return self._names[element]

    def prune(self) -> bool:
        """Forget the refs of documents that have gone. Says whether there was room for all the rest."""
        living = {document for document in self._documents if shows(*document)}
        if living == self._documents and len(self._elements) <= _MOST_KEPT:
            return True
        kept = [(name, element) for name, element in self._elements.items() if not element.has_left]
        self._documents, self._elements = living, dict(kept[-_MOST_KEPT:])
        self._names = {element: name for name, element in self._elements.items()}
        return len(kept) <= _MOST_KEPT

    async def aim(self, ref: str) -> Aim:
        ref = str(ref).strip("[] ")
        if not re.fullmatch(r"e[1-9]\d{0,11}", ref, re.ASCII) or int(ref[1:]) > self._count:
            raise StaleRef(f"No snapshot has shown a ref {shorten(ref)!r}. {_ADVICE}")
        element = self._elements.get(ref)
        with contextlib.suppress(DocumentGone, TargetGone):
            if element and (signature := await element.recognize()):
                described = await describe.by_ref(element.frame, element.number)
                target = rewrite_templates(target_from_json(described or {}), lambda text, _: templates.literal(text))
                path = templates.literal(await frames.selector_path(element.frame))
                return Aim(ref, element, target, path, signature["isSecret"], signature["isContainer"])
        raise StaleRef(f"{ref} is stale: its element has gone, or now stands for something else. {_ADVICE}")
