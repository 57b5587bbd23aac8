"""The recipe as typed values. Fields are declared in the order that a saved file shows them.

Text marked *template* may hold `{{name}}` for a parameter, an output, a loop item or an id that the run created.
Text marked *address* is a pattern of `addresses.py`, and a template too.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from attrs import field, frozen

RECIPE_VERSION = 1

Action = Literal[
    "navigate", "back", "forward", "reload", "close_tab",
    "click", "hover", "drag", "scroll",
    "type", "press", "select", "check",
    "upload", "download", "extract", "wait",
    "for_each", "call", "manual",
]  # fmt: skip
Modifier = Literal["Alt", "Control", "Meta", "Shift"]

GESTURES: frozenset[Action] = frozenset({"click", "press", "select", "check", "drag", "upload", "download"})
"""The actions that can commit when nothing is known about them."""


@frozen(kw_only=True)
class Param:
    name: str
    description: str = ""
    type: Literal["text", "number", "date", "choice", "file", "secret"] = "text"
    default: str | None = None
    secret: bool = False
    choices: tuple[str, ...] = ()

    @property
    def is_secret(self) -> bool:
        return self.secret or self.type == "secret"


@frozen(kw_only=True)
class Output:
    name: str
    description: str = ""
    type: Literal["string", "number", "money", "list", "table", "file", "file[]"] = "string"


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
    twin: str = ""
    """`2 of 6`, when the page held others that nothing but their order told apart."""
    selectors: tuple[str, ...] = ()
    """Best first. Evidence, never authority."""
    path: str = ""
    box: tuple[int, ...] = ()
    """x, y, width and height in the document."""


@frozen(kw_only=True)
class Request:
    """A request that the demonstration showed a step to cause, and how it was answered."""

    method: str = "GET"
    """An HTTP method, or `WS` for a WebSocket message."""
    url: str
    """Address."""
    operation: str = ""
    """The GraphQL operation, as `query Board` or `mutation Rename`; for `WS`, the kind of message."""
    status: int | None = None
    redirect: str = ""
    """Address that the answer redirected to."""
    shape: tuple[str, ...] = ()
    """What `traffic.shape_of` made of the answer's body."""
    creates: Mapping[str, str] = field(factory=dict)
    """New ids, by the name that later templates use: `json:data.id`, or `redirect:2` for a path segment (from 1)."""
    optional: bool = False
    """A read that is waited for if it starts, and not missed if it does not."""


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
    redraws: bool = False
    """The page changed after the gesture or its last answer. Waited for; required of a click with no other check."""
    record: RecordCheck | None = None


@frozen(kw_only=True)
class Condition:
    """A question about the page, answered without acting on it. Every part that is given must hold."""

    text: str = ""
    exists: str = ""
    url: str = ""


@frozen(kw_only=True)
class Dialog:
    """A native dialog that a step raises, with its answer."""

    type: Literal["alert", "confirm", "prompt", "beforeunload"]
    message: str = ""
    """Template; `*` is any text."""
    accept: bool = True
    text: str = ""
    """A prompt's answer (template)."""


@frozen(kw_only=True)
class Step:
    action: Action
    intent: str = ""
    id: str = ""
    when: Condition | None = None
    """The step is skipped unless this holds."""
    optional: bool = False
    """The step is skipped if its target is not there."""

    url: str = ""
    """navigate: where to (template)."""
    value: str | None = None
    """type: the text. select: an option's text. upload: a path. press: a key, such as `Control+Enter`.
    scroll: `end`, `start` or pixels from the top. manual: what a person has to do. (Templates.)"""
    values: tuple[str, ...] = ()
    """select, upload: several of `value`."""
    option_by: Literal["text", "value", "either"] | None = None
    """select, and type on a select: what `value` is of the option. By default its text, or else its `value` attribute.
    `either` refuses where the two are different options."""
    checked: bool = True
    entry: Literal["insert", "keys", "paste", "drop"] = "insert"
    """type: all at once, key by key, or pasted. upload: `drop` drops the files on the target."""
    caret: Literal["replace", "end", "keep"] = "replace"
    """type: over the field's text, after it, or wherever the step before left the caret."""
    formatted: bool = False
    """type: the field shows something other than what is typed (a mask, chips, boxes that move the focus)."""
    button: Literal["left", "middle", "right"] = "left"
    clicks: int = 1
    hold_ms: int = 0
    """click: how long the button stays down."""
    modifiers: tuple[Modifier, ...] = ()

    commit: bool | None = None
    destructive: bool = False
    unvetted: bool = False
    """A model added or aimed it, so each run judges from the page whether it is destructive."""
    signs_in: bool = False
    """Its write is a sign-in: checked like any other, but not a commit and never retried."""
    terms: Mapping[str, str] = field(factory=dict)
    """The amounts agreed to, by their label on the page (templates)."""
    precheck: Condition | None = None
    """Stands in for a person's yes on a destructive step."""
    dialogs: tuple[Dialog, ...] = ()
    verify: Verify | None = None

    bind: str = ""
    js: str = ""
    attribute: str = ""
    """extract: this attribute rather than the text."""
    columns: Mapping[str, str] = field(factory=dict)
    """extract: for each match of `selector`, a row of these selectors (`a@href` takes an attribute)."""
    network: bool = False
    """wait: for the network to go idle."""
    timeout_ms: int | None = None

    items: str = ""
    """for_each: the name of a list output; or leave it out and give `next` alone to go through pages."""
    item: str = "item"
    next: str = ""
    """for_each: the selector of the "next page" control."""
    limit: int | None = None
    steps: tuple[Step, ...] = ()
    recipe: str = ""
    """call: a path beside this recipe, or a name in the store."""
    params: Mapping[str, str] = field(factory=dict)

    tab: int | None = None
    """Which tab, from 1 in the order that they opened. By default the run follows tabs as they open and close."""
    page: str = ""
    """Address that the step happened on. A step that has one was observed, so its `verify` is all that it causes."""
    frame: str = ""
    """The selector of each iframe on the way in, joined by ` >>> `."""
    selector: str = ""
    alternatives: tuple[str, ...] = ()
    """Other selectors for the same element: tried if `selector` finds none, and used to choose if it finds several."""
    hint: str = ""
    label: str = ""
    scroll_in: str = ""
    """The selector of a list (or `page`) to scroll through until the target exists."""
    click_x: float | None = None
    click_y: float | None = None
    """Where in the target's box to press, as fractions."""
    quick: bool = False
    """Nothing listened for the pointer's arrival, so the press need not wait a frame behind the move."""
    target: Target | None = None
    to: Target | None = None
    """drag: where to drop."""
    to_x: float | None = None
    to_y: float | None = None
    drifted: str = ""
    """What had changed when an unattended run could not find the target."""

    @property
    def observed(self) -> bool:
        return bool(self.page)

    @property
    def has_target(self) -> bool:
        return bool(self.target or self.selector or self.hint or self.label)

    @property
    def may_commit(self) -> bool:
        if self.commit is not None:
            return self.commit
        return self.destructive or (self.action in GESTURES and not self.observed and not self.signs_in)


@frozen(kw_only=True)
class Context:
    """The browser's starting state."""

    viewport: str = ""
    """Such as `1280x800`."""
    locale: str = ""
    timezone: str = ""
    permissions: tuple[str, ...] = ()


@frozen(kw_only=True)
class Recipe:
    version: int = RECIPE_VERSION
    name: str = ""
    description: str = ""
    id: str = ""
    """Lasts through edits and healing, so that the ledger knows the recipe again."""
    imported: str = ""
    """The format that it came from. The first passing replay adds fingerprints and checks, and removes this."""
    params: tuple[Param, ...] = ()
    outputs: tuple[Output, ...] = ()
    key: tuple[str, ...] | None = None
    """The parameters that make an effect a new one. By default all that are not secret."""
    signed_in: Condition | None = None
    """Holds on the page before any commit when the right person is signed in. `{{account}}` is the run's account."""
    steps: tuple[Step, ...]
    end_url: str = ""
    origins: tuple[str, ...] = ()
    """Origins that steps may act on, besides those that `navigate` and `page` name."""
    background: tuple[str, ...] = ()
    """Endpoints that the site calls by itself, as `METHOD address`: never waited for, never a write."""
    context: Context | None = None

    def all_steps(self) -> Iterator[Step]:
        """Every step, those inside loops too."""
        pending = list(reversed(self.steps))
        while pending:
            step = pending.pop()
            yield step
            pending.extend(reversed(step.steps))

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the recipe as YAML, atomically. A file that is already there keeps its comments."""
        from cdp_replay.recipe.files import save_recipe

        return save_recipe(self, path)
