"""Steps with no fingerprint: the selector, then the hint, then the label, and always exactly one match.

The first that matches anything decides, and later ones choose among its matches. An alternative that goes by position
only chooses. A label may be prose, such as `Pick the "Travel" category`, of which the quoted part counts.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate, Match, Refusal, summarize
from cdp_replay.recipe.steps import Extract, TargetedStep, Upload, Wait
from cdp_replay.recipe.templates import fill

_LISTED = 5
# Once the named element is gone, whatever stands in its place is another one. So these only choose among matches.
_BY_POSITION = lazy_regex(r":nth-|nth=|:(first|last)-|\[\d+\]|(^|[\s>/])[a-z][a-z0-9-]*$")


def match_handwritten(
    step: TargetedStep, candidates: Sequence[Candidate], values: Mapping[str, str]
) -> Match | Refusal:
    written = {
        "selector": fill(step.selector, values, "selector"),
        **{f"alternative {number}": selector for number, selector in enumerate(step.alternatives, 1)},
        "hint": fill(step.hint, values),
        "label": fill(step.label, values),
    }
    ways = [way for way, text in written.items() if text]
    for position, way in enumerate(ways):
        found = [candidate for candidate in candidates if way in candidate.by]
        if not found or (way.startswith("alternative") and _BY_POSITION.search(written[way])):
            continue
        usable = [candidate for candidate in found if candidate.visible] or (
            found if isinstance(step, Upload | Extract) else []
        )
        if not usable:
            return Refusal(f"the {way} {written[way]!r} matches only what is hidden", _listed(found, "it is hidden"))
        for later in ways[position + 1 :]:
            usable = [candidate for candidate in usable if later in candidate.by] or usable
        if len(usable) > 1 and not isinstance(step, Wait):  # A wait does nothing to its element, so any will do.
            reason = f"the {way} {written[way]!r} matches more than one element"
            return Refusal(reason, _listed(usable, "it is one of several"), ambiguous=True)
        return Match(usable[0].ref, position == 0, usable[0].target)
    return Refusal("nothing on the page matches " + " or ".join(f"the {way} {written[way]!r}" for way in ways), [])


def _listed(candidates: Sequence[Candidate], why: str) -> list[str]:
    return [f"{summarize(candidate.target)}: {why}" for candidate in candidates[:_LISTED]]
