"""Makes one gesture of all that it took to pick an option or a day: opening, paging and the pick itself.

With no ARIA roles to go by, two clicks are a dropdown if the list then goes away and the first control comes to show
the entry's text. So a pick of the value that such a dropdown already shows stays two clicks.
"""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlsplit

from attrs import evolve, fields

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.text.dates import is_date

_OF_THE_CONTROL = ("target", "element", "drawn", "row_drawn", "scrolled")


def with_picks_merged(interactions: Sequence[Interaction]) -> list[Interaction]:
    kept: list[Interaction] = []
    for interaction in interactions:
        pick = interaction.gesture.pick if isinstance(interaction.gesture, ev.Clicked | ev.KeyPressed) else None
        if pick and is_date(pick.day):
            _merge_day(interaction, pick, kept)
        elif pick and pick.searched:
            _name_the_search(pick, kept)
        elif pick and pick.option and pick.opener and not _only_navigates(interaction):
            _merge_option(interaction, pick, kept)
        kept.append(interaction)
    return kept


def _name_the_search(pick: ev.Picking, kept: Sequence[Interaction]) -> None:
    """A dropdown's search field is called "Search", and what is typed there is the dropdown's value."""
    lead = {each.gesture.id: each for each in kept[-len(pick.via) - 1 :]}
    if opener := lead.get(pick.opener):
        for each in lead.values():
            if isinstance(each.gesture, ev.Text) and each.gesture.element != opener.gesture.element:
                each.gesture = evolve(each.gesture, pick=ev.Picking(caption=pick.caption))


def _merge_option(interaction: Interaction, pick: ev.Picking, kept: list[Interaction]) -> None:
    lead = _lead_up(kept, {pick.opener, *pick.via})
    if not (opener := next((each for each in lead if each.gesture.id == pick.opener), None)):
        return
    _become_one(interaction, pick.option, opener, lead[lead.index(opener) :], kept)
    if kept and kept[-1].gesture.id == pick.replaces and _is_replaced(kept[-1], interaction):
        kept.pop()


def _merge_day(interaction: Interaction, pick: ev.Picking, kept: list[Interaction]) -> None:
    lead = _lead_up(kept, {pick.opener, *pick.via})
    opener = next((each for each in lead if each.gesture.id == pick.opener), None)
    start = next((at for at, each in enumerate(lead) if each.gesture.id in (pick.opener, *pick.via)), len(lead))
    earlier = next((each for each in kept[-len(lead) - 1 :] if each.gesture.id == pick.continues), None)
    _become_one(interaction, pick.day, opener or earlier, lead[start:], kept)
    if not (opener or earlier):  # The focus opened the calendar, or it is always there.
        interaction.gesture = evolve(interaction.gesture, target=pick.field)
    if opener and kept and _is_replaced(kept[-1], interaction) and not _is_a_range(kept[-1]):
        kept.pop()


def _lead_up(kept: Sequence[Interaction], ids: set[str]) -> list[Interaction]:
    """The last interactions, as far back as they are among these and did no more than read."""
    lead: list[Interaction] = []
    for each in reversed(kept):
        is_passing = isinstance(each.gesture, ev.Hovered | ev.ScrolledTo)
        leaves = any(isinstance(event, ev.Arrived | ev.Asked | ev.TabOpened | ev.Downloaded) for event in each.caused)
        if not (is_passing or each.gesture.id in ids) or each.writes or (leaves and not _stays(each)):
            break
        lead.insert(0, each)
    return lead


def _stays(interaction: Interaction) -> bool:
    """A link to `#` adds to the address, and goes nowhere."""
    others = (ev.Asked, ev.TabOpened, ev.Downloaded)
    arrivals = interaction.all(ev.Arrived)
    is_same = all(not each.new_document and _path(each.url) == _path(interaction.gesture.url) for each in arrivals)
    return is_same and not any(isinstance(event, others) for event in interaction.caused)


def _only_navigates(interaction: Interaction) -> bool:
    arrivals = [each for each in interaction.all(ev.Arrived) if not each.frame_id]
    return not interaction.writes and any(_path(each.url) != _path(interaction.gesture.url) for each in arrivals)


def _path(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.path, parts.fragment.partition("?")[0] if parts.fragment.startswith(("/", "!")) else ""


def _become_one(
    interaction: Interaction, value: str, control: Interaction | None, lead: list[Interaction], kept: list[Interaction]
) -> None:
    """The pick keeps its id, its time and its stakes, and takes the opener's place on the page."""
    own = {field.name: getattr(interaction.gesture, field.name) for field in fields(ev.Gesture)}
    source = control.gesture if control else ev.Gesture(id="")
    place = {name: getattr(source, name) for name in _OF_THE_CONTROL}
    interaction.gesture = evolve(ev.Choose(**own | place), control="", options=(value,))
    interaction.clicks, interaction.scroll_in = 1, control.scroll_in if control else ""
    del kept[len(kept) - len(lead) :]
    for each in lead:
        # Which months are fetched depends on how far the calendar is paged.
        if each is control and not (interaction.gesture.pick and interaction.gesture.pick.day):
            each.caused = [event for event in each.caused if isinstance(event, ev.Sent)]
            interaction.absorb(each)


def _is_replaced(earlier: Interaction, later: Interaction) -> bool:
    """The person opened the same control again and corrected their pick, which nothing had heard of."""
    first, second = earlier.gesture, later.gesture
    is_same = isinstance(first, ev.Choose) and first.pick is not None and first.element == second.element != 0
    return is_same and not earlier.writes and _stays(earlier)


def _is_a_range(interaction: Interaction) -> bool:
    return interaction.gesture.pick is not None and bool(interaction.gesture.pick.continues)
