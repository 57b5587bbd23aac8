"""What the page offers, and the two answers to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.parts import Target


@frozen(kw_only=True)
class Candidate:
    """One element, as `describe.candidates` reports it."""

    ref: int
    target: Target
    visible: bool = True
    inert: bool = False
    """Plain text: nothing suggests that it takes a press."""
    opens: bool = False
    """Its markup says that it only shows more: a menu, a tab or a folded section."""
    cells: tuple[str, ...] = ()
    """All that its record shows, actions and prose included."""
    parts: tuple[str, ...] = ()
    """The separate pieces of its own text."""
    selected: float = 0.0
    """The share of the recorded selectors that match it alone."""
    topic: str = ""
    """The page's title and main heading."""
    headings: tuple[str, ...] = ()
    """The page's headings of the first two levels, in that order."""
    section_remains: bool = False
    """The heading that the recorded element stood under is still on the page."""
    record_ref: int = 0
    """The same number for all that is in one record."""
    is_in_shown_record: bool = False
    leads: bool = False
    """Its text is the first that its record shows, as a title is."""
    address: int = 0
    """The same number for links whose whole addresses are the same. A fingerprint keeps only a part of one."""
    choice: str = ""
    """The part of its name that is only what is chosen in it now."""
    is_built_alike: bool = False
    """It stands in the markup as the recorded search result did. If one is marked so, all that could be hits are."""
    by: tuple[str, ...] = ()
    """Which of a hand-written step's `selector`, `hint` and `label` found it."""

    @property
    def own_cells(self) -> tuple[str, ...]:
        """`cells`, without the keys and the outer record that follow them."""
        return self.cells[: self.cells.index("")] if "" in self.cells else self.cells

    @classmethod
    def from_json(cls, described: Mapping[str, Any]) -> Candidate:
        target = target_from_json(described["target"])
        return cls(
            ref=described["ref"],
            target=target,
            visible=described.get("visible", True),
            inert=described.get("inert", False),
            opens=described.get("opens", False),
            cells=tuple(described.get("cells") or target.record),
            parts=tuple(described.get("parts", ())),
            selected=described.get("selected", 0.0),
            topic=described.get("topic", ""),
            headings=tuple(described.get("headings", ())),
            section_remains=described.get("sectionRemains", False),
            record_ref=described.get("recordRef", 0),
            is_in_shown_record=described.get("isInShownRecord", False),
            leads=described.get("leads", False),
            address=described.get("address", 0),
            choice=described.get("choice", ""),
            is_built_alike=described.get("isBuiltAlike", False),
            by=tuple(described.get("by", ())),
        )


@frozen
class Match:
    """`exact` means that nothing about the element has changed, so there is no reason to look further."""

    ref: int
    exact: bool
    target: Target


@frozen
class Refusal:
    """`candidates` are the best that were turned down, each with why it lost."""

    reason: str
    candidates: list[str]
    ambiguous: bool = False


def label_of(target: Target) -> str:
    return target.name or target.text


def summarize(target: Target) -> str:
    """One line for a person or a model, such as `button "Delete" in [Bob | Support]`."""
    label = label_of(target) or target.hint
    words = [target.role or target.tag or "element"]
    if label:
        words.append(f'"{label}"')
    elif target.classes:
        words.append(f"({target.classes})")
    if target.record:
        words.append(f"in [{' | '.join(target.record)}]")
    elif target.near and not label:
        words.append(f'beside "{target.near}"')
    if target.within:
        words.append(f"within {target.within[0]}")
    return " ".join(words)
