"""Folds the gestures that make one step together, and drops those that cannot change the outcome."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile

from attrs import evolve, fields

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.effects.bodies import shows_refusal
from cdp_replay.matching.suggestions import completes

_SELECT_ALL = (("Control",), ("Meta",))
_SCRIPT_SECONDS = 1.0
_LOOK_BACK = 60

Rule = Callable[[Interaction, Interaction], bool]
"""Says whether the earlier of two neighbours is part of the later, which it may adjust."""


def merge_gestures(interactions: Sequence[Interaction]) -> list[Interaction]:
    kept: list[Interaction] = []
    for index, interaction in enumerate(interactions):
        if _is_failed_try(interaction, interactions[index + 1 : index + _LOOK_BACK]):
            continue
        if kept and _is_idle(interaction, kept[-1]):
            kept[-1].absorb(interaction)
            continue
        _note_caret(interaction, kept)
        _pick_by_name(interaction, kept)
        while kept and any(rule(kept[-1], interaction) for rule in _RULES):
            interaction.absorb(kept.pop())
        _merge_retyping(interaction, kept)
        kept.append(interaction)
    if kept and _is_idle_scroll(kept[-1]):
        kept.pop()
    return kept


def _is_failed_try(interaction: Interaction, following: Sequence[Interaction]) -> bool:
    """A click that was refused and then made again. At replay it could be accepted, and both would be stored."""
    click, writes = interaction.gesture, interaction.writes
    if not (writes and isinstance(click, ev.Clicked)) or interaction.all(ev.Arrived):
        return False
    if not all(shows_refusal(sent.status, sent.shape) for sent in writes):
        return False
    for later in following:
        gesture = later.gesture
        if isinstance(gesture, ev.Clicked) and _same_element(click, gesture):
            return writes[0].url in (sent.url for sent in later.writes)
        corrects = isinstance(gesture, ev.Text | ev.Toggle | ev.Choose) or gesture.control == "field"
        if not corrects or gesture.drawn >= click.at or later.writes:
            return False
    return False


def _same_element(a: ev.Gesture, b: ev.Gesture) -> bool:
    return a.element != 0 and (a.tab, a.frame_id, a.element) == (b.tab, b.frame_id, b.element)


def _is_plain_click(gesture: ev.Gesture) -> bool:
    return isinstance(gesture, ev.Clicked) and gesture.button == "left" and not gesture.modifiers


def _is_idle(interaction: Interaction, previous: Interaction) -> bool:
    """Whether the gesture did nothing, or was the page's own doing."""
    gesture = interaction.gesture
    if isinstance(gesture, ev.Choose) and gesture.scripted:
        recent = [previous.end, *(event.at for event in previous.all(ev.Arrived))]
        return gesture.at - max(*recent, *(sent.ended for sent in previous.all(ev.Sent)), 0.0) < _SCRIPT_SECONDS
    if isinstance(gesture, ev.Hovered):
        # What an earlier request brought is no menu, wherever the pointer happened to be.
        # A page's own document and scripts are no such request: a quick hand is on a menu right after them.
        fetched = [sent for sent in previous.all(ev.Sent) if sent.type not in ("document", "script")]
        return any(sent.answered - 0.002 <= gesture.revealed_at < sent.ended + 0.15 for sent in fetched)
    if interaction.reaches_out:
        return False
    if isinstance(gesture, ev.Text):
        is_plain = gesture.control == "field" and not (gesture.pasted or gesture.opens_editor)
        return is_plain and gesture.before == gesture.after == gesture.typed
    does_nothing = (
        (isinstance(gesture, ev.Dragged) and gesture.selects)
        or (isinstance(gesture, ev.Clicked) and gesture.button == "right" and not gesture.handled)
        or (isinstance(gesture, ev.Unrecorded) and gesture.doubtful)
    )
    return does_nothing and not interaction.caused


def _note_caret(interaction: Interaction, kept: list[Interaction]) -> None:
    """In an editor, typing goes on where the toolbar or a key left the caret, with whatever format is pending."""
    gesture = interaction.gesture
    if not isinstance(gesture, ev.Text) or gesture.control in ("field", "native") or gesture.opens_editor:
        return
    previous = kept[-1].gesture if kept else None
    placed = previous is None or isinstance(previous, ev.Visit) or _selects_all(previous)
    placed |= previous is not None and _is_plain_click(previous) and _same_element(previous, gesture)
    interaction.keeps_caret = gesture.caret == "inside" or not placed


def _pick_by_name(interaction: Interaction, kept: list[Interaction]) -> None:
    """Arrows count places, and other text puts the suggestion that it names in another place. A click finds that."""
    key = interaction.gesture
    if not isinstance(key, ev.KeyPressed) or key.picks is None:
        return
    arrows = len(list(takewhile(_is_arrow, reversed(kept))))
    typing = kept[-arrows - 1].gesture if len(kept) > arrows else None
    if not isinstance(typing, ev.Text) or not _same_element(typing, key):
        return
    if typing.typed == key.picks.name or completes(typing.typed, key.picks.name):
        del kept[len(kept) - arrows :]
        place = {field.name: getattr(key, field.name) for field in fields(ev.Gesture)}
        interaction.gesture = evolve(ev.Clicked(**place), target=key.picks, element=0, control="", drawn=key.at)


def _is_arrow(interaction: Interaction) -> bool:
    gesture = interaction.gesture
    return (
        isinstance(gesture, ev.KeyPressed) and gesture.key in ("ArrowDown", "ArrowUp") and not interaction.reaches_out
    )


def _selects_all(gesture: ev.Gesture) -> bool:
    return isinstance(gesture, ev.KeyPressed) and gesture.key == "a" and gesture.modifiers in _SELECT_ALL


def _repeats_click(earlier: Interaction, later: Interaction) -> bool:
    """The presses of a double click are one step, unless the first one did something by itself."""
    first, second = earlier.gesture, later.gesture
    if not isinstance(second, ev.Clicked) or second.count < 2 or earlier.reaches_out:
        return False
    if isinstance(first, ev.Choose) and second.control == "option" and later.clicks == 1:
        later.clicks = second.count
        return True
    if (
        not isinstance(first, ev.Clicked)
        or later.clicks > 1
        or (first.button, first.count + 1) != (second.button, second.count)
    ):
        return False
    if not _same_element(first, second) and first.target != second.target:
        return False
    later.clicks = earlier.clicks + 1
    later.gesture = evolve(first, until=second.until, count=second.count)
    later.scroll_in = earlier.scroll_in
    return True


def _only_focuses(earlier: Interaction, later: Interaction) -> bool:
    """The player focuses a field itself, so the click or Tab that did no more than that is not needed."""
    first, second = earlier.gesture, later.gesture
    if earlier.reaches_out:
        return False
    if isinstance(first, ev.Clicked) and first.control == "option" and isinstance(second, ev.Choose):
        part = True
    elif isinstance(first, ev.Clicked) and first.control in ("select", "native"):
        part = isinstance(second, ev.Choose | ev.Text) and _same_element(first, second)
    elif _is_plain_click(first) or _selects_all(first):
        part = isinstance(second, ev.Text) and _same_element(first, second) and not later.keeps_caret
        part &= not earlier.restructures and not earlier.heard
        part &= not _selects_all(first) or (isinstance(second, ev.Text) and second.caret == "all")
    else:
        tabs = (
            isinstance(first, ev.KeyPressed) and first.key == "Tab" and not first.handled and not earlier.restructures
        )
        native = first.target is None or first.target.tag in ("input", "textarea", "select", "button", "a")
        completes = first.target is not None and first.target.role == "combobox" and first.control == "field"
        part = tabs and native and not completes and second.target is not None and not later.keeps_caret
    if part:
        later.scroll_in = later.scroll_in or earlier.scroll_in
    return part


def _opens_field(earlier: Interaction, later: Interaction) -> bool:
    """A click that the page answered, with a hint or a list, is made again, but as part of the typing."""
    click, text = earlier.gesture, later.gesture
    if not (isinstance(click, ev.Clicked) and isinstance(text, ev.Text) and click.target and text.target):
        return False
    if not _only_looks_up(earlier) or earlier.clicks > 1 or later.opened_by or later.keeps_caret or later.writes:
        return False
    is_unchanged = (click.target.name, click.target.record) == (text.target.name, text.target.record)
    is_field = click.control == "editor" or click.target.tag in ("input", "textarea")  # It may be read-only till then.
    if not (is_field and _is_plain_click(click) and _same_element(click, text) and is_unchanged):
        return False
    later.opened_by, later.scroll_in = click, later.scroll_in or earlier.scroll_in
    later.gesture = evolve(text, target=click.target)  # A replay must find it as it was before the click.
    return True


def _only_looks_up(interaction: Interaction) -> bool:
    """Beyond changing the page it at most read something, at once, as leaving the field before often does."""
    return not (interaction.writes or interaction.guarded) and all(
        isinstance(event, ev.Changed | ev.Listed | ev.Appeared)
        or (
            isinstance(event, ev.Sent)
            and (event.type, event.started_by) == ("fetch", "listener")
            and not event.has_token
        )
        for event in interaction.caused
    )


def _strays_into_field(earlier: Interaction, later: Interaction) -> bool:
    """A click into a field that did nothing, before the person went on to another field."""
    click, after = earlier.gesture, later.gesture
    if earlier.reaches_out or earlier.restructures or earlier.heard or earlier.clicks > 1:
        return False
    goes_on = isinstance(after, ev.Clicked | ev.Text) and after.control == "field" and not _same_element(click, after)
    return _is_plain_click(click) and click.control == "field" and goes_on and not later.keeps_caret


def _opens_chooser(earlier: Interaction, later: Interaction) -> bool:
    """The click that opened a file chooser and the pick are one upload, on the control that was clicked."""
    opener, files = earlier.gesture, later.gesture
    if (
        not isinstance(files, ev.Files)
        or files.dropped
        or not isinstance(opener, ev.Clicked | ev.KeyPressed)
        or earlier.writes
    ):
        return False
    if opener.target is None or not (files.opener == opener.id or _same_element(opener, files) or not files.target):
        return False
    place = {name: getattr(opener, name) for name in ("target", "element", "control", "frame", "frame_id", "at")}
    later.gesture = evolve(files, opener="", **place)
    return True


def _sets_again(earlier: Interaction, later: Interaction) -> bool:
    """A control that is set twice in a row with nothing heard of it ends as the second left it."""
    first, second = earlier.gesture, later.gesture
    if earlier.reaches_out or earlier.restructures or type(first) is not type(second):
        return False
    if isinstance(first, ev.Toggle) and first.target and second.target and first.target.type == "radio":
        group = [(g.tab, g.frame_id, t.type, t.field_name, t.within) for g in (first, second) if (t := g.target)]
        return bool(first.target.field_name) and group[0] == group[1]
    is_setting = isinstance(first, ev.Choose | ev.Toggle) or (isinstance(first, ev.Text) and first.control == "native")
    return is_setting and _same_element(first, second)


def _scrolls_to_target(earlier: Interaction, later: Interaction) -> bool:
    """The player brings a target into view itself, and pages through a list until a row exists."""
    scroll, gesture = earlier.gesture, later.gesture
    if not isinstance(scroll, ev.ScrolledTo):
        return False
    if (
        scroll.id in gesture.scrolled
        and max(gesture.drawn, gesture.row_drawn) >= scroll.at
        and scroll.selector
        and not later.scroll_in
    ):
        later.scroll_in = scroll.selector
        earlier.caused = [event for event in earlier.caused if not isinstance(event, ev.Changed | ev.Sent)]
        return True
    # A box that was read to its end may have unlocked something without showing it.
    at_an_end = scroll.reached_end or scroll.reached_start
    read_through = scroll.target is not None and at_an_end and scroll.id not in gesture.scrolled
    return _is_idle_scroll(earlier) and not (read_through and isinstance(gesture, ev.Clicked | ev.Toggle))


def _is_idle_scroll(interaction: Interaction) -> bool:
    return (
        isinstance(interaction.gesture, ev.ScrolledTo) and not interaction.reaches_out and not interaction.restructures
    )


def _merge_retyping(interaction: Interaction, kept: list[Interaction]) -> None:
    """Typing into a field again replaces the earlier step, if nothing can have seen the earlier text."""
    second = interaction.gesture
    if not isinstance(second, ev.Text) or second.control != "field" or second.pasted or second.opens_editor:
        return
    for back, earlier in enumerate(reversed(kept[-_LOOK_BACK:]), 1):
        first = earlier.gesture
        in_between = (
            isinstance(first, ev.Text) and first.control == "field" and not (first.pasted or first.opens_editor)
        )
        if earlier.writes or (back > 1 and (earlier.reaches_out or earlier.restructures)) or not in_between:
            return
        if isinstance(first, ev.Text) and _same_element(first, second):
            if joined := _joined(first, second):
                interaction.gesture, interaction.opened_by = joined, interaction.opened_by or earlier.opened_by
                del kept[-back]
                interaction.absorb(earlier)
            return
        if earlier.reaches_out or earlier.restructures:
            return


def _joined(first: ev.Text, second: ev.Text) -> ev.Text | None:
    if second.before != first.after:
        return None  # The page took the text in between, as a chip for instance.
    if second.caret == "all":
        return evolve(second, before=first.before)
    if first.formatted or second.formatted:
        return None
    return evolve(second, caret=first.caret, before=first.before, secrecy=first.secrecy or second.secrecy)


_RULES: tuple[Rule, ...] = (
    _repeats_click,
    _only_focuses,
    _opens_field,
    _strays_into_field,
    _opens_chooser,
    _sets_again,
    _scrolls_to_target,
)
