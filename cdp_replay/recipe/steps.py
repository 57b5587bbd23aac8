"""The steps of a recipe: one class for each action, with its own fields and traits.

The loader, the rules, the plan and the templates all go by what a class says here. So a new action that is only
replayed needs its class, and its file in `player/actions/`.
"""

# Annotations are not postponed here: cattrs would compile the text of each inherited one again for every action.
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, Self, TypeVar

from attrs import evolve, field, fields, frozen

from cdp_replay.recipe.captions import describe_element
from cdp_replay.recipe.parts import Condition, Dialog, Modifier, Target, Verify
from cdp_replay.recipe.spelling import count, quoted, shorten

_Step = TypeVar("_Step", bound="Step")
_Action = TypeVar("_Action", bound="type[Step]")
FieldFault = tuple[str, str]
"""A field's name, and what is wrong with it."""
Needs = tuple[tuple[str, ...], ...]
EntryMode = Literal["insert", "keys", "paste", "drop"]
OptionBy = Literal["text", "value", "either"]

# What a field's templates are filled for. `_PARTS` marks a field whose parts hold templates.
_TEXT, _URL, _SELECTOR, _JS, _PARTS = ({"place": place} for place in ("text", "url", "selector", "js", None))
_A_TARGET = ("selector", "label", "hint", "target")

KEY_ORDER = (
    "action", "intent", "id", "when", "unless", "optional", "adds_row", "in_row", "url", "value", "values", "option_by",
    "checked", "entry", "caret", "formatted", "button", "clicks", "hold_ms", "modifiers", "commit", "destructive",
    "unvetted", "signs_in", "guarded", "terms", "counts", "untouched", "precheck", "dialogs", "verify", "bind", "js",
    "attribute", "columns", "network", "timeout_ms", "items", "item", "blank_rows", "next", "limit", "steps", "recipe",
    "params", "tab", "page", "frame", "selector", "alternatives", "hint", "label", "scroll_in", "click_x", "click_y",
    "quick", "target", "to", "to_x", "to_y", "drifted",
)  # fmt: skip
"""As a file shows them; others follow. The store's digest of a recipe depends on it, so keys never change places."""

ACTIONS: "dict[str, type[Step]]" = {}
"""Each action's class, by the name that a file gives it."""


def _action(cls: _Action) -> _Action:
    ACTIONS[fields(cls).action.default] = cls
    return cls


@frozen(kw_only=True, eq=False, repr=False)
class Step:
    """What every action has. `Step(action="click", ...)` makes a `Click`."""

    is_gesture: ClassVar[bool] = False
    """It can commit when nothing is known about it."""
    enters_value: ClassVar[bool] = False
    """It fills in a form, which loading the page again would undo."""
    enters_given: ClassVar[bool] = False
    """What it is `given` goes into its target, so that is what varies from run to run, rather than the target."""
    loads_page: ClassVar[bool] = False
    """It has the browser load an address."""
    runs_steps: ClassVar[bool] = False
    """It carries out other steps."""
    needs: ClassVar[Needs] = ()
    """Groups of fields. One of each group must be given."""
    noun: ClassVar[str] = "step"

    action: str
    intent: str = ""
    id: str = ""
    when: Condition | None = field(default=None, metadata=_PARTS)
    """The step is skipped unless this holds."""
    unless: Condition | None = field(default=None, metadata=_PARTS)
    """The step is skipped if this holds."""
    optional: bool = False
    """The step is skipped if its target is not there."""
    in_row: bool = False
    """In a loop: its target is in the item's own row. A `*` in its fingerprint stands for what numbers the rows."""
    adds_row: bool = False
    """In a loop: it brings the item's row, so it is skipped while one of the loop's `blank_rows` is left."""
    commit: bool | None = None
    destructive: bool = False
    unvetted: bool = False
    """A model added or aimed it, so each run judges from the page whether it is destructive."""
    sets_values: bool = False
    """Its commit only sets values on a record that exists, so the same inputs may run again."""
    part: Literal["sign_in"] | None = None
    """It belongs to the sign-in, which runs only as far as the site asks."""
    signs_in: bool = False
    """Its write is a sign-in: checked like any other, but not a commit and never retried."""
    guarded: bool = False
    """It may store something in a way that cannot be held back, so a dry run stops before it."""
    terms: Mapping[str, str] = field(factory=dict, metadata=_TEXT)
    """The amounts agreed to, by their label on the page."""
    counts: tuple[str, ...] = field(default=(), metadata=_TEXT)
    """The counts agreed to in the text of a page that asks to confirm, such as `3 drafts`."""
    untouched: Mapping[str, str] = field(factory=dict, metadata=_TEXT)
    """By label, what the fields that no step sets must still hold: a choice as it reads, or a text's digest."""
    derived: tuple[str, ...] = ()
    """The names of the fields that the page fills in by itself, as it makes a slug of a title."""
    precheck: Condition | None = field(default=None, metadata=_PARTS)
    """Stands in for a person's yes on a destructive step."""
    dialogs: tuple[Dialog, ...] = field(default=(), metadata=_PARTS)
    verify: Verify | None = field(default=None, metadata=_PARTS)
    timeout_ms: int | None = None
    tab: int | None = None
    """Which tab, from 1 in the order that they opened. By default the run follows tabs as they open and close."""
    page: str = field(default="", metadata=_TEXT)
    """Address that the step happened on. A step that has one was observed, so its `verify` is all that it causes."""
    frame: str = field(default="", metadata=_SELECTOR)
    """The selector of each iframe on the way in, joined by ` >>> `."""
    drifted: str = ""
    """What had changed when an unattended run could not find the target."""
    reaimed: bool = False
    """A person has aimed it at another element since it was recorded, so what it causes is no longer known."""

    def __new__(cls, **given: Any) -> Self:
        chosen: Any = ACTIONS[given["action"]] if cls is Step else cls
        made: Self = object.__new__(chosen)
        return made

    # Written once, since attrs would compile these for every action each time that the program starts.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _values(self) == _values(other)

    def __hash__(self) -> int:
        return hash((self.action, self.id))

    def __repr__(self) -> str:
        given = (
            f"{each.name}={value!r}"
            for each, value in zip(fields(type(self)), _values(self), strict=True)
            if value != each.default
        )
        return f"{type(self).__name__}({', '.join(given)})"

    @property
    def observed(self) -> bool:
        return bool(self.page) and not self.reaimed

    @property
    def is_conditional(self) -> bool:
        return bool(self.when or self.unless)

    @property
    def has_target(self) -> bool:
        return False

    @property
    def fingerprint(self) -> Target | None:
        """`target`, on a step of any kind."""
        return None

    @property
    def given(self) -> tuple[str, ...]:
        """Its `values`, or its one `value` if that is not None (templates)."""
        value = getattr(self, "value", None)
        return getattr(self, "values", ()) or (() if value is None else (value,))

    @property
    def output(self) -> str:
        """`bind`, on a step of any kind."""
        return getattr(self, "bind", "")

    @property
    def created_ids(self) -> list[str]:
        """The names under which later steps know the ids that its writes create."""
        return [name for sent in (self.verify.requests if self.verify else ()) for name in sent.creates]

    @property
    def created_outputs(self) -> list[str]:
        """Those that name what its writes create."""
        return [name for sent in (self.verify.requests if self.verify else ()) for name in sent.outputs]

    @property
    def address(self) -> str:
        """`url`, on a step of any kind."""
        return getattr(self, "url", "")

    @property
    def script(self) -> str:
        """`js`, on a step of any kind."""
        return getattr(self, "js", "")

    @property
    def children(self) -> "tuple[Step, ...]":
        """A loop's steps."""
        return ()

    def with_children(self, steps: "Iterable[Step]") -> Self:
        """A loop with these steps instead. Any other step is given back as it is."""
        return self

    @property
    def is_marked(self) -> bool:
        return bool(self.commit or self.destructive)

    @property
    def may_commit(self) -> bool:
        if self.commit is not None:
            return self.commit
        return self.destructive or (self.is_gesture and not (self.observed or self.signs_in or self.part))

    @property
    def sends_input(self) -> bool:
        """False for a step with no write of its own."""
        return not self.runs_steps

    @property
    def can_be_held(self) -> bool:
        """Whether a dry run can send its input and then catch what it asks of the server."""
        return False

    @property
    def subject(self) -> str:
        """What it is about, from the field least likely to be edited. The ledger knows the id that is made of it."""
        return self.output

    def describe(self) -> str:
        """Its line in the plan, when it has no `intent`."""
        return self.action.replace("_", " ").capitalize()

    def faults(self) -> Iterator[FieldFault]:
        """What is wrong with its values, beyond their types and `needs`."""
        yield from _at_least(timeout_ms=(self.timeout_ms, 0), tab=(self.tab, 1))
        if self.destructive and self.commit is False:
            yield "destructive", "A destructive step is a commit. Remove `commit: false` or `destructive`."
        for name, condition in (("when", self.when), ("unless", self.unless), ("precheck", self.precheck)):
            if condition and condition.equals is not None and not condition.value:
                yield name, '`equals` needs a `value` to compare, such as "{{country}}".'


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    """Every step, those inside loops too, in order."""
    for step in steps:
        yield step
        yield from walk(step.children)


def names_bound(steps: Iterable[Step]) -> set[str]:
    """The outputs that these steps give."""
    return {name for step in steps for name in (step.output, *step.created_outputs)}


def recast(step: Step, cls: type[_Step], **changes: Any) -> _Step:
    """The step as another action, with the fields that both have."""
    other: Any = cls
    shared = {each.name for each in fields(other)} - {"action"}
    return cls(**{name: getattr(step, name) for name in shared if hasattr(step, name)} | changes)


def _values(step: Any) -> list[Any]:
    return [getattr(step, each.name) for each in fields(type(step))]


def _at_least(**bounds: tuple[int | None, int]) -> Iterator[FieldFault]:
    for name, (number, least) in bounds.items():
        if number is not None and number < least:
            yield name, f"`{name}` must be {least} or more."


def _one_or_several(value: str | None, values: tuple[str, ...]) -> Iterator[FieldFault]:
    if value is not None and values:
        yield "values", "Give `value` or `values`, not both."


def _listed(step: Step) -> str:
    return ", ".join(map(quoted, step.given or ("",)))


@frozen(kw_only=True, eq=False, repr=False)
class UntargetedStep(Step):
    """Version 1 of the format takes these keys on any step. Here they do nothing, but ids and digests count them."""

    label: str = field(default="", metadata=_TEXT)
    scroll_in: str = field(default="", metadata=_SELECTOR)
    click_x: float | None = None
    click_y: float | None = None
    quick: bool = False

    @property
    def subject(self) -> str:
        return self.label


@frozen(kw_only=True, eq=False, repr=False)
class TargetedStep(Step):
    selector: str = field(default="", metadata=_SELECTOR)
    alternatives: tuple[str, ...] = ()
    """Other selectors for the same element: tried if `selector` finds none, and used to choose if it finds several."""
    hint: str = field(default="", metadata=_TEXT)
    label: str = field(default="", metadata=_TEXT)
    scroll_in: str = field(default="", metadata=_SELECTOR)
    """The selector of a list (or `page`) to scroll through until the target exists."""
    click_x: float | None = None
    click_y: float | None = None
    """Where in the target's box to press, as fractions."""
    quick: bool = False
    """Nothing listened for the pointer's arrival, so the press need not wait a frame behind the move."""
    target: Target | None = field(default=None, metadata=_PARTS)

    @property
    def has_target(self) -> bool:
        return bool(self.target or self.selector or self.hint or self.label)

    @property
    def fingerprint(self) -> Target | None:
        return self.target

    @property
    def subject(self) -> str:
        described = self.target and (self.target.name or self.target.text or self.target.hint)
        return self.output or self.label or self.hint or described or self.selector

    def describe_target(self) -> str:
        return describe_element(self.target, self.label or self.hint, self.selector)

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        if self.in_row and not (self.target or self.selector):
            yield "in_row", "`in_row` needs a `selector` or a `target` that fits this control in every row."
        for name, fraction in (("click_x", self.click_x), ("click_y", self.click_y)):
            if not 0 <= (fraction or 0) <= 1:
                yield name, f"`{name}` is a fraction of the target's box, from 0 to 1."


@frozen(kw_only=True, eq=False, repr=False)
class PointerStep(TargetedStep):
    needs: ClassVar[Needs] = (_A_TARGET,)

    button: Literal["left", "middle", "right"] = "left"
    clicks: int = 1
    hold_ms: int = 0
    """How long the button stays down."""
    modifiers: tuple[Modifier, ...] = ()

    @property
    def can_be_held(self) -> bool:
        return True

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        yield from _at_least(clicks=(self.clicks, 1), hold_ms=(self.hold_ms, 0))


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Navigate(UntargetedStep):
    loads_page = True
    needs = (("url",),)

    action: Literal["navigate"] = "navigate"
    url: str = field(metadata=_URL)

    @property
    def subject(self) -> str:
        return re.sub(r"^\w+://[^/]*|[?#].*", "", self.url)

    def describe(self) -> str:
        return f"Open {shorten(self.url, 100)}"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Back(UntargetedStep):
    loads_page = True

    action: Literal["back"] = "back"

    def describe(self) -> str:
        return "Go back"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Forward(UntargetedStep):
    loads_page = True

    action: Literal["forward"] = "forward"

    def describe(self) -> str:
        return "Go forward"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Reload(UntargetedStep):
    loads_page = True

    action: Literal["reload"] = "reload"

    def describe(self) -> str:
        return "Reload the page"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class CloseTab(UntargetedStep):
    action: Literal["close_tab"] = "close_tab"

    def describe(self) -> str:
        return "Close the tab"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Click(PointerStep):
    is_gesture = True

    action: Literal["click"] = "click"

    def describe(self) -> str:
        click = {"right": "Right-click", "middle": "Middle-click"}.get(self.button, "Click")
        return f"{'+'.join([*self.modifiers, 'Double-click' if self.clicks == 2 else click])} {self.describe_target()}"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Hover(PointerStep):
    action: Literal["hover"] = "hover"

    def describe(self) -> str:
        return f"Hover over {self.describe_target()}"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Drag(PointerStep):
    is_gesture = enters_value = True
    needs = (_A_TARGET, ("to", "to_x", "to_y"))

    action: Literal["drag"] = "drag"
    to: Target | None = field(default=None, metadata=_PARTS)
    """Where to drop."""
    to_x: float | None = None
    to_y: float | None = None
    to_appears: bool = False
    """`to` shows only during the drag, so it is looked for then."""

    def describe(self) -> str:
        return f"Drag {self.describe_target()}" + (f" to {describe_element(self.to)}" if self.to else "")


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Type(TargetedStep):
    enters_value = enters_given = True

    action: Literal["type"] = "type"
    value: str = field(metadata=_TEXT)
    option_by: OptionBy | None = None
    """As for `Select`, where the target is a select."""
    entry: EntryMode = "insert"
    """All at once, key by key, or pasted."""
    caret: Literal["replace", "end", "keep"] = "replace"
    """Over the field's text, after it, or wherever the step before left the caret."""
    formatted: bool = False
    """The field shows something other than what is typed (a mask, chips, boxes that move the focus)."""
    opens_editor: bool = False
    """The first key, on the target, opens the field that takes the text, as on a grid's cell."""
    click_first: bool = False
    """The page answers a click on the field, so taking the focus is not enough."""

    @property
    def can_be_held(self) -> bool:
        return True

    def describe(self) -> str:
        return (
            f"Type {_listed(self)} into {self.describe_target()}" if self.value else f"Clear {self.describe_target()}"
        )


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Select(TargetedStep):
    is_gesture = enters_value = enters_given = True
    needs = (_A_TARGET, ("value", "values"))

    action: Literal["select"] = "select"
    value: str | None = field(default=None, metadata=_TEXT)
    values: tuple[str, ...] = field(default=(), metadata=_TEXT)
    option_by: OptionBy | None = None
    """What `value` is of the option. By default its text, or else its `value` attribute. `either` refuses where the
    two are different options."""

    @property
    def can_be_held(self) -> bool:
        return True

    def describe(self) -> str:
        return f"Choose {_listed(self)} in {self.describe_target()}"

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        yield from _one_or_several(self.value, self.values)


@_action
@frozen(kw_only=True, eq=False, repr=False)
class SetChecked(PointerStep):
    is_gesture = enters_value = True

    action: Literal["check"] = "check"
    checked: bool = True
    value: str | None = field(default=None, metadata=_TEXT)
    """In place of `checked`: a template for true or false."""

    def describe(self) -> str:
        if self.value is not None:
            return f"Set {self.describe_target()} to {shorten(self.value)}"
        return f"{'Check' if self.checked else 'Uncheck'} {self.describe_target()}"

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        if self.value is not None and not self.checked:
            yield "checked", "Give `value` or `checked`, not both."


@_action
@frozen(kw_only=True, eq=False, repr=False)
class PickDate(TargetedStep):
    """Its target opens the calendar. One that is always on the page needs none."""

    is_gesture = enters_value = enters_given = True

    action: Literal["date"] = "date"
    value: str = field(metadata=_TEXT)

    @property
    def can_be_held(self) -> bool:
        return True

    def describe(self) -> str:
        return f"Pick {_listed(self)} in the calendar" + (f" of {self.describe_target()}" if self.has_target else "")


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Upload(PointerStep):
    is_gesture = enters_value = enters_given = True
    needs = (_A_TARGET, ("value", "values"))

    action: Literal["upload"] = "upload"
    value: str | None = field(default=None, metadata=_TEXT)
    """A path."""
    values: tuple[str, ...] = field(default=(), metadata=_TEXT)
    entry: EntryMode = "insert"
    """`drop` drops the files on the target."""

    def describe(self) -> str:
        return f"Upload {_listed(self)} with {self.describe_target()}"

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        yield from _one_or_several(self.value, self.values)


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Press(TargetedStep):
    is_gesture = True

    action: Literal["press"] = "press"
    value: str = field(metadata=_TEXT)
    """A key, such as `Control+Enter`."""
    modifiers: tuple[Modifier, ...] = ()
    bind: str = ""

    @property
    def can_be_held(self) -> bool:
        return not self.bind

    @property
    def subject(self) -> str:
        return self.value

    def describe(self) -> str:
        return f"Press {shorten(self.value)}" + (f" in {self.describe_target()}" if self.has_target else "")

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        if not self.value:
            yield "value", "`press` needs a key, such as Enter or Control+a."


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Scroll(TargetedStep):
    needs = (("value", *_A_TARGET),)

    action: Literal["scroll"] = "scroll"
    value: str | None = field(default=None, metadata=_TEXT)
    """`end`, `start` or pixels from the top. Without it, the target is brought into view."""

    def describe(self) -> str:
        what = self.describe_target() if self.has_target else "the page"
        return f"Scroll {what} " + (f"to {shorten(self.value)}" if self.value else "into view")

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        if self.value and not re.fullmatch(r"start|end|-?[0-9.]+|(?>.*?\{\{).*", self.value):
            yield "value", "`scroll` goes to start, end or a number of pixels from the top."


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Download(PointerStep):
    is_gesture = True
    needs = ((*_A_TARGET, "url"),)

    action: Literal["download"] = "download"
    url: str = field(default="", metadata=_URL)
    bind: str = ""

    @property
    def can_be_held(self) -> bool:
        return False

    def describe(self) -> str:
        return f"Download with {self.describe_target()}" if self.has_target else f"Download {shorten(self.url, 100)}"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Extract(TargetedStep):
    needs = (("bind",), ("js", *_A_TARGET))

    action: Literal["extract"] = "extract"
    bind: str = ""
    js: str = field(default="", metadata=_JS)
    attribute: str = ""
    """This attribute rather than the text."""
    columns: Mapping[str, str] = field(factory=dict, metadata=_SELECTOR)
    """For each match of `selector`, a row of these selectors (`a@href` takes an attribute)."""

    @property
    def sends_input(self) -> bool:
        return bool(self.js)

    def describe(self) -> str:
        return f"Read {shorten(self.bind)} from {self.describe_target() if self.has_target else 'the page'}"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Wait(TargetedStep):
    action: Literal["wait"] = "wait"
    js: str = field(default="", metadata=_JS)
    network: bool = False
    """For the network to go idle."""

    @property
    def sends_input(self) -> bool:
        return bool(self.js)

    def describe(self) -> str:
        if self.has_target:
            return f"Wait for {self.describe_target()}"
        if self.network or self.js:
            return f"Wait for {'the network to go idle' if self.network else 'a script to hold'}"
        return "Check the page" if self.verify else f"Wait for {self.timeout_ms or 1000} ms"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class ForEach(TargetedStep):
    """The format takes a target here, which is not used."""

    runs_steps = True
    needs = (("steps",), ("items", "next"))

    action: Literal["for_each"] = "for_each"
    items: str = ""
    """The name of a list output. With `next` alone, the loop goes through pages."""
    item: str = "item"
    blank_rows: int = 0
    """How many rows the form has for items before one is added."""
    next: str = field(default="", metadata=_SELECTOR)
    """The selector of the "next page" control."""
    limit: int | None = None
    steps: tuple[Step, ...]
    bind: str = ""

    @property
    def children(self) -> tuple[Step, ...]:
        return self.steps

    def with_children(self, steps: Iterable[Step]) -> Self:
        return evolve(self, steps=tuple(steps))

    @property
    def subject(self) -> str:
        return self.bind or self.items or super().subject

    def describe(self) -> str:
        items = shorten(f"{self.item} in {self.items}") if self.items else "page"
        return f"For each {items}" + (f", at most {count(self.limit, 'time')}" if self.limit else "")

    def faults(self) -> Iterator[FieldFault]:
        yield from super().faults()
        yield from _at_least(limit=(self.limit, 1), blank_rows=(self.blank_rows, 0))
        if self.next and self.limit is None:
            yield "next", "`next` needs a `limit`, so that the loop ends on a site whose pages never do."


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Call(UntargetedStep):
    runs_steps = True
    needs = (("recipe",),)

    action: Literal["call"] = "call"
    recipe: str
    """A path beside this recipe, or a name in the store."""
    params: Mapping[str, str] = field(factory=dict, metadata=_TEXT)
    bind: str = ""

    @property
    def subject(self) -> str:
        return self.bind or self.recipe

    def describe(self) -> str:
        return f"Run the recipe {shorten(self.recipe, 100)}"


@_action
@frozen(kw_only=True, eq=False, repr=False)
class Manual(TargetedStep):
    action: Literal["manual"] = "manual"
    value: str | None = field(default=None, metadata=_TEXT)
    """What a person has to do."""
    url: str = field(default="", metadata=_URL)

    @property
    def sends_input(self) -> bool:
        return False

    def describe(self) -> str:
        return f"Stop for a person: {shorten(self.value or 'this step is not automated', 200)}"
