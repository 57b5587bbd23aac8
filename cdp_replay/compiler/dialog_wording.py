"""What a yes to a native dialog agreed to: its words, its amounts and its counts."""

from __future__ import annotations

import re

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.values import Values
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Target
from cdp_replay.text import money, wording
from cdp_replay.text.counts import figures_in


def agreed_to(message: str, gesture: ev.Gesture, target: Target | None, values: Values) -> tuple[str, tuple[str, ...]]:
    """The message as a pattern, and the templates of the typed numbers that it repeats in a notation of its own."""
    typed = {amount.value: name for name, text in values.shown.items() if (amount := money.read_amount(text[:40]))}
    amounts = {amount.value for amount in money.amounts_in(message)}
    figures = amounts | {amount.value for figure in figures_in(message) if (amount := money.read_amount(figure[0]))}
    # The id or the price of a record that a parameter names is another for the next record.
    record = " | ".join(gesture.target.record) if gesture.target else ""
    is_named = target and templates.names_in(" ".join([*target.record, *target.heading]))
    described = f"{record} | {gesture.heading} | {gesture.url.partition('//')[2].partition('/')[2]}" if is_named else ""
    its_own = {
        amount.value for text in re.findall(r"\d+(?:[.,]\d+)*", described) if (amount := money.read_amount(text))
    }
    kept = (figures - its_own if wording.deletes(message) else (figures - its_own) | amounts) - set(typed)
    # A 1 is too likely to be there by chance.
    repeated = [name for value, name in typed.items() if value in amounts or (value in figures and value > 1)]
    return values.wording(message, keep=kept), tuple(map(templates.placeholder, repeated))
