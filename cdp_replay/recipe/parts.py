"""What steps are made of: targets, checks and dialogs. Fields are declared in the order that a saved file shows them.

Text marked *template* may hold `{{name}}` for a parameter, an output, a loop item or an id that the run created.
Text marked *address* is a pattern of `addresses.py`, and a template too.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

Modifier = Literal["Alt", "Control", "Meta", "Shift"]
OPTION_ROLES = ("radio", "option", "menuitemradio")
"""One of these is chosen among others of its group."""
COMMAND_ROLES = ("button", "menuitem", "tab")
"""The words of these say what they do, and are no record's data."""


@frozen(kw_only=True)
class Target:
    """An element's fingerprint. The page describes recorded elements and replay's candidates in this one form."""

    role: str = ""
    name: str = ""
    """The accessible name (template)."""
    text: str = ""
    """The visible text, where it is not the name (template)."""
    record: tuple[str, ...] = ()
    """The cells of the row, card or dialog around it (templates). A veto."""
    records: tuple[str, ...] = ()
    """In a loop over rows: each demonstrated item, and then the cells of its record, with tabs between."""
    heading: tuple[str, ...] = ()
    """The values that the page's heading showed (templates), which make the page itself a record. A veto."""
    within: tuple[str, ...] = ()
    """The named containers around it, nearest first, such as `group: Billing` or `dialog` (templates)."""
    near: str = ""
    """The closest label-like text."""
    hint: str = ""
    """A field's placeholder or unit, or the element's title."""
    tag: str = ""
    type: str = ""
    test_id: str = ""
    id: str = ""
    field_name: str = ""
    href: str = ""
    classes: str = ""
    unlike: tuple[str, ...] = ()
    """Longer, shorter or otherwise numbered names that others had, so they are no rewording of this one."""
    completes: str = ""
    """It was suggested for this typed part of its words (template), so other text means another suggestion."""
    holds: tuple[str, ...] = ()
    """It was in a result that held these searched texts (templates), so other texts mean the result that holds them."""
    twin: str = ""
    """`2 of 6`, when the page held others that nothing but their order told apart."""
    despite: tuple[str, ...] = ()
    """The signs of not being ready that the page showed when it was used, and that are therefore not waited out."""
    selectors: tuple[str, ...] = ()
    """Best first. Evidence, never authority."""
    path: str = ""
    box: tuple[int, ...] = ()
    """x, y, width and height in the document."""

    @property
    def dialog(self) -> str:
        """The entry of `within` for the dialog around it, if there is one."""
        return next((place for place in self.within if place.startswith("dialog")), "")


@frozen(kw_only=True)
class SentField:
    """A field of a write that must carry a value which a step gave. Of several for one value, one must."""

    field: str
    """Its path in the body, or `?` and its name in the query. `*` stands for a number or an id."""
    value: str
    """Template, as the step has it."""
    times: int = 1
    """100 where a price is sent in cents."""
    within: bool = False
    """The field holds other text too."""


@frozen(kw_only=True)
class Request:
    """A request that the demonstration showed a step to cause, and how it was answered."""

    method: str = "GET"
    """An HTTP method, or `WS` for a WebSocket message."""
    url: str
    """Address."""
    operation: str = ""
    """The GraphQL operation, as `query Board` or `mutation Rename`; the field that names it, as `action=approve`;
    for `WS`, the kind of message."""
    status: int | None = None
    redirect: str = ""
    """Address that the answer redirected to."""
    shape: tuple[str, ...] = ()
    """What `traffic.shape_of` made of the answer's body."""
    statuses: Mapping[str, str] = field(factory=dict)
    """The answer's status words by their paths, as `payment.status: paid`. Another word leaves the outcome unknown."""
    creates: Mapping[str, str] = field(factory=dict)
    """New ids, by the name that later templates use: `json:data.id`, or `redirect:2` for a path segment (from 1)."""
    outputs: Mapping[str, str] = field(factory=dict)
    """The outputs that it gives, read as for `creates`. `redirect` is that whole address, and `link` and `link:2` are
    of the link in the confirmation."""
    optional: bool = False
    """It is waited for if it starts, and not missed if it does not. A dry run still holds it if it can write."""
    incidental: bool = False
    """It only reads or suggests, whatever its method. It is never a write, so a dry run lets it out."""
    sends: tuple[SentField, ...] = ()


@frozen(kw_only=True)
class RecordCheck:
    """How to read a commit's record: load `url` in a tab of its own and look for all of `contains` in one place."""

    url: str
    contains: tuple[str, ...]
    """Templates."""
    loaded: str = ""
    """Text that proves that the page has loaded. Without it, the record can be found but never found absent."""
    selector: str = ""
    """The elements to look in, one record each. By default the page's rows, items and cards, then its whole text."""
    absent: bool = False
    """The commit deletes, so it has happened when the record is gone."""


@frozen(kw_only=True)
class Verify:
    """What must hold after a step. `shows` and `redraws` are inferred from the page, so stronger evidence wins."""

    text: str = ""
    """The page's text contains this (template)."""
    exists: str = ""
    """A selector that matches in the step's frame."""
    url: str = ""
    """The tab's address: an address pattern, a host, or a substring."""
    loads: bool = False
    """A new document loads in the step's frame or tab."""
    opens_tab: bool = False
    closes_tab: bool = False
    requests: tuple[Request, ...] = ()
    shows: str = ""
    """Text that appeared (template; `*` is any text). Waited for; required only of a last step with no other check."""
    also_shows: tuple[str, ...] = ()
    """With `only_new`, the other lines that appeared, where none stood out as the confirmation (templates)."""
    only_new: bool = False
    """A commit is judged by the lines that appear after its input. Other words, or an error, leave it unknown."""
    shows_early: bool = False
    """The page shows `shows` before it has the answer, so it may yet take that back."""
    redraws: bool = False
    """The page changed after the gesture or its last answer. Waited for; required of a click with no other check."""
    record: RecordCheck | None = None


@frozen(kw_only=True)
class Condition:
    """A question about the page or a value, answered without acting. Every part that is given must hold."""

    text: str = ""
    exists: str = ""
    url: str = ""
    value: str = ""
    """Template. By itself it holds if it is not empty, nor a `boolean` that is false."""
    equals: str | None = None
    """What `value` must be, in any case or notation (template)."""

    @property
    def asks_the_page(self) -> bool:
        return bool(self.text or self.exists or self.url)


@frozen(kw_only=True)
class Dialog:
    """A native dialog that a step raises, with its answer."""

    type: Literal["alert", "confirm", "prompt", "beforeunload"]
    message: str = ""
    """Template; `*` is any text."""
    numbers: tuple[str, ...] = ()
    """Amounts and counts that the message must have, in any notation (templates)."""
    accept: bool = True
    text: str = ""
    """A prompt's answer (template)."""
