"""The total beside a commit that is not known to pay. It may pay all the same, so the total is agreed to.

That is, unless the demonstration shows the total to be no price: the person's own figures, or a running sum.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.matching.prices import Price, read_prices
from cdp_replay.matching.words import amount_values
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Target
from cdp_replay.text import money
from cdp_replay.text.lexicon import Phrases

_STORES = Phrases("control.stores")


def stands_beside_a_price(
    interaction: Interaction, later: Sequence[Interaction], target: Target | None, values: Mapping[str, str]
) -> bool:
    shown = read_prices(interaction.gesture.amounts)
    # "Total: 25" under a list counts its rows.
    totals = [
        line
        for line in shown.totals
        if line.kind == "total" and (line.amount.currency or line.amount.value.as_tuple().exponent == -2)
    ]
    if not totals or _is_a_cell_of_a_named_row(totals, target) or _is_worked_out_from(values, shown.lines):
        return False
    return not (_STORES.found_in(shown.name) and _is_running(totals[0], interaction, later))


def _is_a_cell_of_a_named_row(totals: Sequence[Price], target: Target | None) -> bool:
    """Another value names another row, with an amount of its own. The same row is held to it by the record veto."""
    if not target or not templates.names_in(" ".join(target.record)):
        return False
    cells = frozenset().union(*map(amount_values, target.record))
    return not target.dialog and all(line.amount.value in cells for line in totals)


def _is_worked_out_from(values: Mapping[str, str], lines: Sequence[Price]) -> bool:
    """As an invoice's is, from a quantity and a price that were both typed. A term can follow only one value."""
    typed = [amount.value for text in values.values() if (amount := money.read_amount(text[:40])) and amount.value]
    groups = [*itertools.combinations(typed, 2), *([typed] if len(typed) > 2 else [])]
    results = {combine(group) for group in groups for combine in (sum, math.prod)}
    return any(line.amount.value in results for line in lines)


def _is_running(total: Price, interaction: Interaction, later: Sequence[Interaction]) -> bool:
    """What is saved adds to it: the page came back to show that, or the total was seen to move on."""
    if any(arrived.url == interaction.gesture.url for arrived in interaction.all(ev.Arrived)):
        return True
    redrawn = [
        amount
        for change in interaction.all(ev.Changed)
        if money.without_amounts(change.text).strip(" :") in ("", total.label)
        for amount in money.amounts_in(change.text, bare=True)
    ]
    seen_later = [
        line.amount
        for each in later
        for line in read_prices(each.gesture.amounts).of_kind("total")
        if line.label == total.label
    ]
    return any(amount.value != total.amount.value for amount in [*redrawn, *seen_later])
