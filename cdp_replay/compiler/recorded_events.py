"""What a demonstration consists of: the person's gestures, and what the browser was seen to do around them.

An event that arrives again under the same `id` replaces the earlier one. That is how a press turns out to be a drag,
how typed text grows, and why delivering an event twice changes nothing.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen

from cdp_replay.effects.request_signs import Starter
from cdp_replay.recipe.parts import Modifier, Target
from cdp_replay.recipe.steps import Step
from cdp_replay.sensitive.labels import Secrecy as Secrecy

Control = Literal["", "field", "editor", "native", "select", "option", "file"]


def secret_mark(number: int) -> str:
    """What stands in an event where a secret was."""
    return f"{{{{secret:{number}}}}}"


@frozen(kw_only=True)
class Event:
    id: str
    at: float = 0.0
    """Seconds since 1970 by the browser's clock."""
    tab: int = 1
    frame_id: str = ""
    """Empty for the tab's main frame."""


@frozen(kw_only=True)
class Picking:
    """What a gesture picked, among the options of a group or a list or in a calendar."""

    option: str = ""
    offered: tuple[str, ...] = ()
    """Empty if there were too many."""
    day: str = ""
    """As `2031-04-30`."""
    caption: str = ""
    """The label of the group, the dropdown or the date's field."""
    field: Target | None = None
    """The one that the day went into."""
    opener: str = ""
    via: tuple[str, ...] = ()
    """The ids of the gesture that opened the list or calendar, and of those that then moved about in it."""
    searched: bool = False
    """Text was typed to find the option."""
    continues: str = ""
    """The id of the pick that left the calendar open, as the start of a range does."""
    replaces: str = ""
    """The id of the pick that the dropdown showed until this one."""


@frozen(kw_only=True)
class Gesture(Event):
    """Something that the person did."""

    until: float = 0.0
    url: str = ""
    """The tab's address at the time."""
    title: str = ""
    heading: str = ""
    """The page's main headings."""
    frame: str = ""
    """The selectors of the iframes on the way in."""
    origins: tuple[str, ...] = ()
    """Of those iframes."""
    target: Target | None = None
    element: int = 0
    """The same number for the same element of the same document."""
    control: Control = ""
    drawn: float = 0.0
    """When the element appeared or its text last changed."""
    row_drawn: float = 0.0
    """The same for its close surroundings, as when a list reuses a row."""
    pop_up_controls: int = 0
    """How many controls the dialog, banner or floating box around it has."""
    scrolled: tuple[str, ...] = ()
    """The ids of the scrolls since the last gesture that moved this element."""
    question: str = ""
    """What the dialog or page around a control says or asks."""
    submits: str = ""
    """For Enter, the name of the button that it stands for."""
    amounts: tuple[Mapping[str, Any], ...] = ()
    """The amounts of money beside a control."""
    untouched: Mapping[str, str] = field(factory=dict)
    """By label, what `matching/untouched.py` keeps of the fields of its form that were left as they came."""
    derived: tuple[str, ...] = ()
    """The names of the fields of its form that the page had filled in by itself."""
    pick: Picking | None = None
    after_pick: str = ""
    """The id of the pick in whose calendar it was then made, as a press on "OK" is."""
    counts: Mapping[str, str] = field(factory=dict)
    """What `text/counts.py` finds in a page that asks to confirm, such as `3 drafts`, and where it stands."""


@frozen(kw_only=True)
class Clicked(Gesture):
    x: float = 0.5
    y: float = 0.5
    placed: bool = False
    """The place within the element matters."""
    removed: bool = False
    """It has no words, and its row or card then left the page."""
    button: Literal["left", "middle", "right"] = "left"
    count: int = 1
    """2 for the second press of a double click."""
    handled: bool = False
    """The page kept the browser's own menu from opening."""
    modifiers: tuple[Modifier, ...] = ()


@frozen(kw_only=True)
class Dragged(Gesture):
    x: float = 0.5
    y: float = 0.5
    to: Target | None = None
    to_x: float = 0.5
    to_y: float = 0.5
    to_appears: bool = False
    """`to` showed only once the drag had begun."""
    modifiers: tuple[Modifier, ...] = ()
    selects: bool = False
    """It began on plain text, so it may have done no more than select some."""
    curved: bool = False
    """It was drawn on a canvas, and not in a straight line."""


@frozen(kw_only=True)
class Hovered(Gesture):
    """Resting the pointer here revealed the next target."""

    revealed_at: float = 0.0
    """When a script did so; 0 if a style sheet did."""
    in_record: bool = False
    """It is in the same row or card as that target."""


@frozen(kw_only=True)
class ScrolledTo(Gesture):
    """Without a target, the page was scrolled."""

    top: int = 0
    reached_end: bool = False
    reached_start: bool = False
    """It went only upwards, and as far as it could."""
    selector: str = ""


@frozen(kw_only=True)
class KeyPressed(Gesture):
    key: str
    modifiers: tuple[Modifier, ...] = ()
    handled: bool = False
    """The page cancelled the key's usual effect."""
    picks: Target | None = None
    """For Enter in a combo box, the option that was highlighted."""


@frozen(kw_only=True)
class Text(Gesture):
    """One unbroken run of typing."""

    typed: str = ""
    """The characters entered, less those deleted again."""
    before: str = ""
    after: str = ""
    """The field's value before and after; in an editor, empty."""
    caret: Literal["all", "end", "inside"] = "all"
    """Where typing began. An empty field counts as `all`."""
    erased: int = 0
    """How many characters that were there before were deleted."""
    formatted: bool = False
    """The page changed what was entered, or moved the focus on."""
    pasted: bool = False
    """The page took a paste into its own hands."""
    opens_editor: bool = False
    """The first key, on the target or on the page, opened the field that took the text."""
    boxed: bool = False
    """The field is one of four or more that take a character each."""
    secrecy: Secrecy = ""


@frozen(kw_only=True)
class Toggle(Gesture):
    checked: bool = True
    is_setting: bool = False
    """It is a checkbox or a switch that says yes or no, and not which row is meant."""
    codes: tuple[str, ...] = ()
    """What a form sends for a radio button."""


@frozen(kw_only=True)
class Choose(Gesture):
    options: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    """What a form sends for each."""
    offered: tuple[str, ...] = ()
    multiple: bool = False
    scripted: bool = False
    """Announced by a script, which may be the page's own."""


@frozen(kw_only=True)
class Files(Gesture):
    paths: tuple[str, ...] = ()
    dropped: bool = False
    opener: str = ""
    """The id of the gesture that opened the chooser."""


@frozen(kw_only=True)
class Visit(Gesture):
    """The address bar, or one of the browser's own buttons."""

    how: Literal["navigate", "back", "forward", "reload"] = "navigate"
    to: str = ""
    was_open: bool = False
    """The tab stood there when recording began."""


@frozen(kw_only=True)
class Unrecorded(Gesture):
    """A gesture that no step can repeat."""

    what: str
    doubtful: bool = False
    """It matters only if the page was seen to change."""


@frozen(kw_only=True)
class Insert(Gesture):
    """A ready-made step, such as an extraction, that a toolbar or an agent adds at this point."""

    step: Step
    output_type: Literal["string", "number", "money", "list", "table", "file", "file[]"] = "string"


@frozen(kw_only=True)
class Start(Event):
    """The browser's state when recording began."""

    recipe_id: str = ""
    viewport: str = ""
    locale: str = ""
    timezone: str = ""
    permissions: tuple[str, ...] = ()
    reads_lines: bool = False
    """The recording has `Appeared` events, so a write with none was followed by no new line."""


@frozen(kw_only=True)
class Arrived(Event):
    """A frame has a new address."""

    url: str
    new_document: bool = True
    in_viewer: bool = False
    """It is a PDF, which the browser shows in the tab."""


@frozen(kw_only=True)
class Sent(Event):
    """A request or a WebSocket message, with its answer once that has come. Bodies and queries are not kept."""

    method: str = "GET"
    url: str
    type: Literal["document", "fetch", "beacon", "script", "socket"] = "fetch"
    operation: str = ""
    carries_input: bool = False
    """It holds text that the person typed."""
    typed: tuple[int, ...] = ()
    """Which texts: each has the same number in every request."""
    started_by: Starter = ""
    same_as: str = ""
    """The id of the first request that asked for the very same."""
    has_token: bool = False
    """Its query has a token against forgery."""
    has_id: bool = False
    is_asset: bool = False
    """Its answer was a picture, a font or the like."""
    used_up: bool = False
    """It was redirected to an address without what it asked for."""
    unseen: bool = False
    """Only its page told of it. A replay could neither hold it back nor judge its answer."""
    answered: float = 0.0
    ended: float = 0.0
    """When the answer began to come, and when it was whole."""
    status: int | None = None
    redirect: str = ""
    shape: tuple[str, ...] = ()
    statuses: Mapping[str, str] = field(factory=dict)
    ids: Mapping[str, str] = field(factory=dict)
    """The ids in a write's JSON answer, by their path."""
    other_figure: bool = False
    """It and its answer both hold figures besides ids, and share none."""

    @property
    def is_remote_call(self) -> bool:
        """Its answer has an `id` that is the call's own, and no record's."""
        return self.operation.startswith("call ")


@frozen(kw_only=True)
class Carried(Event):
    """A field of the request `sent` held the `nth` value that a gesture gave. `SentField` says how."""

    sent: str
    gesture: str
    nth: int = 0
    field: str
    times: int = 1
    within: bool = False
    exact: bool = False
    by_code: bool = False
    """It held an option's code, not its label."""


@frozen(kw_only=True)
class Changed(Event):
    """The page changed, in one burst."""

    structural: bool = False
    """More than styling: something was added, removed, shown, enabled or rewritten."""
    text: str = ""
    place: Literal["", "status", "dialog", "heading", "text"] = ""
    """Where `text` appeared."""


@frozen(kw_only=True)
class Appeared(Event):
    """After a write, the page showed a line that it had not shown before the gesture."""

    text: str = ""
    place: Literal["text", "message", "success", "alarm", "page"] = "text"
    """How the page set it off. `page` has no text: it stands for more plain lines than a confirmation has."""
    at_once: bool = False
    """The gesture itself drew it, before any answer could have come."""
    url: str = ""
    """Where the one link in a message leads."""


@frozen(kw_only=True)
class Asked(Event):
    """A native dialog, with its answer."""

    type: Literal["alert", "confirm", "prompt", "beforeunload"]
    message: str = ""
    accepted: bool = True
    answer: str = ""


@frozen(kw_only=True)
class TabOpened(Event):
    by_page: bool = True


@frozen(kw_only=True)
class TabClosed(Event):
    by_page: bool = False
    doubted_for: float = 0.0
    """How long it had been idle, if it may have been its own timer that closed it."""


@frozen(kw_only=True)
class Downloaded(Event):
    name: str = ""


@frozen(kw_only=True)
class Unwatched(Event):
    """Nothing listened for the pointer's arrival at this gesture's target."""

    gesture: str


@frozen(kw_only=True)
class Heard(Event):
    """The field that this gesture clicked or typed into has a listener of its own for presses or keys."""

    gesture: str


@frozen(kw_only=True)
class Listed(Event):
    """A page showed typed values together, as a stored record is shown."""

    url: str
    values: tuple[str, ...] = ()
    heading: str = ""
    in_row: bool = False
    fresh: bool = False
    """The document had just been loaded, so the server said so."""
    is_start: bool = False
    """The recording began at this address, so every run opens it anyway."""
    trial: Literal["", "found", "missed"] = ""
    """Whether a replay's reader found the values on loading the page again. Empty if that could not be tried."""


@frozen(kw_only=True)
class Mark(Event):
    """The person's word on a gesture, or on every gesture on an element. `undo` takes it out of the recipe."""

    meaning: Literal[
        "undo", "literal", "parameter", "secret", "commit", "not_commit", "destructive", "not_destructive", "check",
        "type",
    ]  # fmt: skip
    gesture: str = ""
    element: int = 0
    text: str = ""
    """A parameter's name or type, or the text that a check looks for."""


@frozen(kw_only=True)
class Void(Event):
    """Takes back the event of this id, which turned out to be part of another."""


KINDS: Mapping[str, type[Event]] = {
    "click": Clicked, "drag": Dragged, "hover": Hovered, "scroll": ScrolledTo, "key": KeyPressed,
    "text": Text, "toggle": Toggle,
    "choose": Choose, "files": Files, "visit": Visit, "unrecorded": Unrecorded, "insert": Insert,
    "start": Start, "arrived": Arrived, "sent": Sent, "changed": Changed, "asked": Asked, "tab_opened": TabOpened,
    "tab_closed": TabClosed, "downloaded": Downloaded, "unwatched": Unwatched, "listed": Listed, "mark": Mark,
    "heard": Heard, "appeared": Appeared, "carried": Carried, "void": Void,
}  # fmt: skip
