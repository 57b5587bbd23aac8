"""Holds what a page has shown since a commit's input against what it showed in the demonstration.

The demonstrated line confirms, however briefly it shows. Other new words, another alert box, or a new error leave the
outcome unknown, as does a message upon a confirmation that came before the answer. With nothing new the commit is done
with a warning, unless the answer was a 202 or the page itself.
"""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from cdp_replay.effects.answers import is_bad_news
from cdp_replay.effects.page_lines import NewLines, PageLine, telling
from cdp_replay.effects.same_wording import Particulars, confirms, says_the_same, without_values
from cdp_replay.recipe.parts import Verify


@frozen
class Ending:
    """`unchanged`: the demonstration showed nothing, or the confirmation is there from before, which proves nothing."""

    kind: Literal["confirmed", "unchanged", "missing", "contradicted"]
    instead: tuple[str, ...] = ()


def ending_of(checks: Verify, lines: NewLines, particulars: Particulars) -> Ending:
    def fits(template: str, line: PageLine) -> bool:
        return (confirms if template == checks.shows else says_the_same)(template, line.text, particulars)

    def is_alarm(line: PageLine) -> bool:
        is_message = line.place == "message"
        return line.place == "alarm" or (is_message and is_bad_news(without_values(line.text, particulars.values)))

    expected, shown = [each for each in (checks.shows, *checks.also_shows) if each], lines.shown
    others = [line for line in telling(lines.appeared) if not any(fits(each, line) for each in expected)]
    alarms = [line for line in others if is_alarm(line) and line in shown]
    if not checks.shows:
        # On the page of a record that was just created, what is red is about that record.
        is_at_new_record = checks.loads and any(request.creates for request in checks.requests)
        return _unless([] if is_at_new_record else alarms, "unchanged")
    likeliest_first = sorted(lines.appeared, key=lambda line: line.place == "text")
    proof = next((line for line in likeliest_first if fits(checks.shows, line)), None)
    if proof is None:
        if any(fits(checks.shows, line) for line in shown):
            return _unless([line for line in others if line.place != "text"], "unchanged")
        return _unless(others, "missing")
    if checks.shows_early:
        # It was said in hope. What the page says upon the answer outranks it.
        order = list(lines.appeared)
        later = [line for line in others if line in shown and order.index(line) > order.index(proof)]
        if instead := [line for line in later if proof not in shown or line.place in ("message", "alarm")] or alarms:
            return _unless(instead, "confirmed")
    if proof in shown and proof.suggests_success:
        return Ending("confirmed")
    is_whole = all(any(fits(each, line) for line in (*lines.appeared, *shown)) for each in checks.also_shows)
    return _unless(alarms if is_whole or proof.suggests_success else others, "confirmed")


def _unless(others: list[PageLine], kind: Literal["confirmed", "unchanged", "missing"]) -> Ending:
    said = dict.fromkeys(line.text for line in sorted(others, key=lambda line: line.place == "text"))
    return Ending("contradicted", tuple(said)[:5]) if said else Ending(kind)
