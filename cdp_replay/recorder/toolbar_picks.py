"""What pointing at an element can mean: the form that each meaning asks to be filled in, and what saving it does."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from attrs import evolve

from cdp_replay.browser.frame import Frame
from cdp_replay.compiler.values import SECRET_MARK, Values, slug
from cdp_replay.errors import UsageError
from cdp_replay.page import frames
from cdp_replay.page.toolbar import Card, ListAround, ListColumn, ListPart, Outlined, PickedElement, Preview
from cdp_replay.recipe import templates
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.recipe.steps import Extract, ForEach, Step, Wait
from cdp_replay.recorder.controls import RecorderControls
from cdp_replay.text.money import amounts_in

REQUESTS = {
    "parameter": "Click the field, link or option that varies",
    "literal": "Click the field whose value stays the same",
    "secret": "Click the field that takes the secret",
    "check": "Click the text that shows that all is well",
    "value": "Click the value to extract",
    "list": "Click one item of the list",
    "destructive": "Click the button that pays, orders or deletes",
}
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 4
_MOST_PAGES = 100

_TYPES = {"As its value looks": "", "Text": "text", "Number": "number", "Date": "date"}


class Pick:
    """An element that the person has pointed at. Making one raises a UsageError if it cannot mean what is wanted."""

    def __init__(
        self, recorder: RecorderControls, meaning: str, frame: Frame, path: str, message: PickedElement
    ) -> None:
        self.recorder, self.meaning, self.frame, self.path, self.message = recorder, meaning, frame, path, message
        self.element: int = message["element"]
        self.target = target_from_json(message["target"])
        self.label = self.target.name or self.target.hint or self.target.near or self.target.text
        self.entry, self.chosen = "", 0
        self.awaits = ""
        """What a further element is to be pointed at for."""
        self.examine()

    @property
    def outlined(self) -> Outlined:
        return {"element": self.element}

    def examine(self) -> None:
        raise NotImplementedError

    def form(self) -> Card:
        raise NotImplementedError

    def save(self) -> str:
        """Put it in the recording, and say what was done."""
        raise NotImplementedError

    def press_other(self) -> None:
        """For a form that has an `other_verb`."""
        raise NotImplementedError

    def take(self, frame: Frame, message: PickedElement) -> None:
        """The element that it `awaits`."""
        raise NotImplementedError

    def steps_on_element(self) -> list[Step]:
        compiled = self.recorder.compiled
        pairs = zip(compiled.recipe.steps, compiled.sources, strict=True)
        return [step for step, source in pairs if getattr(source, "element", 0) == self.element]

    def names_in_use(self) -> set[str]:
        recipe = self.recorder.recipe
        return {*(param.name for param in recipe.params), *(output.name for output in recipe.outputs)}

    def suggest(self, label: str) -> None:
        self.entry = Values(self.names_in_use()).new_name(label)

    def new_name(self, own: Sequence[str] = ()) -> str:
        if not (name := slug(self.entry)):
            raise UsageError("Give it a name, in letters or digits.")
        if name not in own and name in {"account", *self.names_in_use()}:
            raise UsageError(f"The name {name} is taken. Choose another.")
        return name

    def insert(self, step: Step, output_type: str = "string") -> None:
        self.recorder.insert(evolve(step, frame=self.path), frame=self.frame, output_type=output_type)
        if SECRET_MARK.search(repr(self.recorder.recipe.steps[-1])):
            self.recorder.undo()
            raise UsageError("That shows a secret, so it cannot go into the recipe. Point at something else.")


class _Field(Pick):
    """The mark is on the element, so it may come before the typing or after it."""

    def examine(self) -> None:
        control, steps = self.message["control"], self.steps_on_element()
        if self.meaning == "secret" and control not in ("field", "editor", "native"):
            raise UsageError("A secret is something that you type. Click a text field.")
        if not (control or self.target.name or self.target.text):
            raise UsageError("That is no field, and has no words. Click something that you type in or choose.")
        entered = [
            "".join(step.given[:1]) if step.given or not step.fingerprint else step.fingerprint.name for step in steps
        ]
        self._own = [name for template in entered for name in templates.names_in(template)]
        secrets = {param.name for param in self.recorder.recipe.params if param.is_secret}
        if self.meaning != "secret" and (secrets.intersection(self._own) or self.target.type == "password"):
            raise UsageError("That field holds a secret, whose value is never written into a recipe.")
        self._takes_a_type = self.meaning == "parameter" and control == "field"
        self.suggest(self.label if control else "choice")
        self.entry = next(iter(self._own), self.entry)

    def form(self) -> Card:
        field = f"“{shorten(self.label, 40)}”" if self.label else "this field"
        about = "This holds for its whole group, if it is the one that you choose." * (self.target.role == "radio")
        if self.meaning == "literal":
            return {"title": f"Always enter the same in {field}", "about": about, "verb": "Keep fixed"}
        kind = f"{list(_TYPES.values())[self.chosen]} {self.meaning}".strip()
        return {
            **{"title": f"Make {field} a {kind}", "about": about},
            **{"choices": list(_TYPES) if self._takes_a_type else [], "chosen": self.chosen},
            **{"label": "Name", "entry": self.entry, "verb": f"Make {self.meaning}"},
        }

    def save(self) -> str:
        if self.meaning == "literal":
            self.recorder.mark("literal", element=self.element)
            return f"Fixed value: {self.label}"
        name = self.new_name(self._own)
        self.recorder.mark("parameter", element=self.element, text=name)
        if self._takes_a_type:
            self.recorder.mark("type", element=self.element, text=list(_TYPES.values())[self.chosen])
        if self.meaning == "secret":
            self.recorder.mark("secret", element=self.element)
        return f"{self.meaning.capitalize()}: {name}"


class _Destructive(Pick):
    def examine(self) -> None:
        if self.message["control"] in ("field", "editor"):
            raise UsageError("Typing sends nothing. Click the button that does.")

    def form(self) -> Card:
        is_recorded = any(step.is_gesture for step in self.steps_on_element())
        about = "A replay will ask for permission before it." + ("" if is_recorded else " Press it when you are ready.")
        return {"title": f"“{shorten(self.label or 'This', 40)}” is destructive", "about": about, "verb": "Mark it"}

    def save(self) -> str:
        self.recorder.mark("destructive", element=self.element)
        return f"Destructive: {self.label}"


class _Check(Pick):
    def examine(self) -> None:
        self.entry = self.message["text"]
        if not self.entry:
            raise UsageError("That has no text. Click a message, a heading or a label.")

    def form(self) -> Card:
        about = "Take out what changes from run to run, such as a date or a new number."
        return {"title": "Check", "about": about, "label": "The page says", "entry": self.entry, "verb": "Add check"}

    def save(self) -> str:
        if not self.entry:
            raise UsageError("Give the text to look for.")
        typed = {param.name: param.default for param in self.recorder.recipe.params if param.default}
        text = templates.generalize(self.entry, {name: value for name, value in typed.items() if len(value) > 2})
        self.insert(Wait(intent=f'Check that the page says "{text}"', verify=Verify(text=text)))
        return self.recorder.recipe.steps[-1].intent


class _Value(Pick):
    def examine(self) -> None:
        text = self.message["text"]
        self._kinds = {"Text": "string"}
        if amounts_in(text):
            self._kinds["Money"] = "money"
        if any(map(str.isdigit, text)):
            self._kinds["Number"] = "number"
        if self.target.href:
            self._kinds["Link address"] = "string"
        self.suggest(self.label if self.message["control"] else self.target.near or self.target.id or "value")

    def form(self) -> Card:
        shown = self.target.href if self._kind == "Link address" else self.message["text"]
        return {
            "title": "Extract a value",
            "preview": {"headings": [], "rows": [[shown]]} if shown else None,
            **{"choices": list(self._kinds), "chosen": self.chosen},
            **{"label": "Name", "entry": self.entry, "verb": "Extract"},
        }

    def save(self) -> str:
        name = self.new_name()
        # Its words are the value, which the next run is there to find out.
        target = self.target if self.message["control"] else evolve(self.target, name="", text="", href="")
        worded = ("name", "near", "hint")
        target = evolve(
            target,
            record=tuple(map(templates.literal, target.record)),
            within=tuple(map(templates.literal, target.within)),
            selectors=tuple(css for css in target.selectors if target.name or not css.startswith("role=")),
            **{field: templates.literal(getattr(target, field)) for field in worded},  # type: ignore[arg-type]
        )
        attribute = "href" if self._kind == "Link address" else ""
        step = Extract(intent=f"Read {name}", bind=name, attribute=attribute, target=target)
        self.insert(step, self._kinds[self._kind])
        return step.intent

    @property
    def _kind(self) -> str:
        return list(self._kinds)[self.chosen]


class _List(Pick):
    def examine(self) -> None:
        self._readings: list[tuple[str, ListPart | ListAround]] = []
        for found in self.message["lists"]:
            if all(found["part"]["selector"] != known["selector"] for _, known in self._readings):
                self._readings.append((count(found["part"]["count"], "item"), found["part"]))
            if len(found["columns"]) > 1:
                self._readings.append((f"{count(found['count'], 'row')}, {len(found['columns'])} columns", found))
        if not self._readings:
            raise UsageError("Nothing else on the page is like that. Click another item.")
        self.suggest("items")
        self._next_page = ""

    @property
    def outlined(self) -> Outlined:
        return {"selector": self._reading["selector"]}

    def form(self) -> Card:
        if self.awaits:
            about = "Or “Load more”, or the next page's number. The page will not react."
            return {"title": "Click the control for the next page", "about": about, "other_verb": "Back"}
        return {
            "title": f"Extract {self._readings[self.chosen][0]}",
            "about": f"And those of each next page, up to {_MOST_PAGES} pages." if self._next_page else "",
            "preview": self._preview(),
            "other_verb": "Only this page" if self._next_page else "Follow pages…",
            **{"choices": [label for label, _ in self._readings], "chosen": self.chosen},
            **{"label": "Name", "entry": self.entry, "verb": "Extract"},
        }

    def save(self) -> str:
        name = self.new_name()
        columns = {heading: templates.literal(column["selector"]) for heading, column in self._columns().items()}
        selector, kind = templates.literal(self._reading["selector"]), "table" if columns else "list"
        step = Extract(intent=f"Read the {kind} {name}", bind=name, selector=selector, columns=columns)
        if not self._next_page:
            self.insert(step, kind)
            return step.intent
        intent, pager = f"{step.intent} on every page", templates.literal(self._next_page)
        self.insert(ForEach(intent=intent, next=pager, limit=_MOST_PAGES, steps=(evolve(step, frame=self.path),)), kind)
        return intent

    def press_other(self) -> None:
        self.awaits, self._next_page = "" if self.awaits or self._next_page else "next", ""

    def take(self, frame: Frame, message: PickedElement) -> None:
        if frame is not self.frame:
            raise UsageError("That is in another frame than the list. Click the list's own control.")
        if not message["nextPage"]:
            raise UsageError(
                "That could not be found again on other pages. Click “Next” or its arrow, if there is one."
            )
        self.awaits, self._next_page = "", message["nextPage"]

    def _preview(self) -> Preview:
        """More columns than fit side by side are listed one below the other."""
        columns, reading = self._columns(), self._reading
        if len(columns) > _PREVIEW_COLUMNS:
            rows = [[name, *column["values"][:2]] for name, column in columns.items()]
            return {"headings": ["Column", "Row 1", "Row 2"], "rows": rows}
        values = [reading["values"]] if "values" in reading else [column["values"] for column in columns.values()]
        rows = [list(row) for row in zip_longest(*values, fillvalue="")][:_PREVIEW_ROWS]
        return {"headings": list(columns), "rows": rows}

    @property
    def _reading(self) -> ListPart | ListAround:
        return self._readings[self.chosen][1]

    def _columns(self) -> dict[str, ListColumn]:
        names, reading = Values(), self._reading
        columns = reading["columns"] if "columns" in reading else []  # noqa: SIM401
        return {names.new_name(column["name"]): column for column in columns}


_PICKS: dict[str, type[Pick]] = {
    **dict.fromkeys(("parameter", "literal", "secret"), _Field),
    **{"check": _Check, "value": _Value, "list": _List, "destructive": _Destructive},
}


async def pick(recorder: RecorderControls, meaning: str, frame: Frame, message: PickedElement) -> Pick:
    return _PICKS[meaning](recorder, meaning, frame, await frames.selector_path(frame), message)
