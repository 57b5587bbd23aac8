"""Which of the counts on a page that asks to confirm were part of the yes."""

from __future__ import annotations

import re

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.commit_detection import pays
from cdp_replay.compiler.values import SECRET_MARK, Values
from cdp_replay.matching.asked_counts import NO_COUNT, is_part_of
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Target
from cdp_replay.text.counts import counts_in


def agreed_counts(gesture: ev.Gesture, target: Target | None, values: Values, *, destructive: bool) -> tuple[str, ...]:
    """Beside the question may stand what follows from the inputs: a booking's nights, or a named record's parts."""
    if not gesture.counts:
        return ()
    target = target or Target()
    is_named = templates.names_in(" ".join([*target.record, *target.heading, values.following(gesture.question)]))
    takes_all = destructive and not is_named and not pays(gesture)
    ids = set(re.findall(r"\d+", gesture.url.partition("//")[2].partition("/")[2]))
    typed = {text.strip(): name for name, text in values.shown.items()}
    agreed = [NO_COUNT] if NO_COUNT in gesture.counts and destructive and not pays(gesture) else []
    for text, place in gesture.counts.items():
        for count in counts_in(text) if (takes_all or place == "question") and not SECRET_MARK.search(text) else ():
            number = str(count.number)
            if number in typed:
                # A 1 is too likely to be there by chance.
                agreed += [f"{templates.placeholder(typed[number])} {count.word}"] * (count.number > 1)
            elif not (is_named and number in ids) and not is_part_of(
                count, [*typed, *(gesture.target or target).record]
            ):
                agreed.append(str(count))
    return tuple(agreed)
