"""Which repetitions become loops, and that a loop is its demonstration again."""

import json
import re

import pytest
from attrs import evolve
from hypothesis import event, given, settings
from hypothesis import strategies as st

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.matching.terms import changed_terms
from cdp_replay.player.scope import Scope
from cdp_replay.recipe import templates
from cdp_replay.recipe.files import check_recipe, dump_recipe, parse_recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import ForEach
from tests.compiler.test_inference import Demo

COLUMNS = ("Item", "Quantity", "Price")
LINES = [("Ink", "2", "90.00"), ("Paper", "5", "40.00")]


class Form(Demo):
    """A form with a row for each item."""

    def __init__(self, blank_rows=0):
        super().__init__()
        self.drawn = [0.0] * blank_rows

    def add_row(self):
        self.click("Add line")
        self.drawn.append(self.now + 0.01)

    def enter(self, target, text, **fields):
        element = self.elements.setdefault(target, len(self.elements) + 1)
        fields = {"element": element, "control": "field", "typed": text, **fields}
        self.events[-1] = evolve(self.add(ev.Text, 1.0, target=target, **fields), after=text)

    def cell(self, row, label, text):
        box = (200 * COLUMNS.index(label), 100 + 30 * row, 150, 20)
        target = Target(role="textbox", name=label, tag="input", field_name=f"lines[{row}][{label.lower()}]", box=box)
        return self.enter(target, text, drawn=self.drawn[row])

    def fill_in(self, lines=LINES):
        for row, line in enumerate(lines):
            if row == len(self.drawn):
                self.add_row()
            for label, text in zip(COLUMNS, line, strict=True):
                if text:
                    self.cell(row, label, text)
        return self

    def tick(self, *cells):
        target = Target(role="checkbox", name=f"Select {cells[0]}", tag="input", type="checkbox", record=cells)
        self.add(ev.Toggle, 1.0, target=target, element=self.elements.setdefault(cells, len(self.elements) + 1))

    def save(self, name="Save", **fields):
        self.click(name, **fields)
        return self.send("/invoices", started_by="listener", carries_input=True)


def loops_in(recipe):
    return [step for step in recipe.steps if isinstance(step, ForEach)]


def items_in(recipe):
    (listed,) = (param for param in recipe.params if param.type == "list")
    return json.loads(listed.default)


@pytest.mark.parametrize("blank_rows", [0, 1, 2, 3])
def test_rows_become_a_loop_that_adds_those_which_were_not_there(blank_rows):
    form = Form(blank_rows).fill_in([*LINES, ("Glue", "1", "3.00")])
    form.save()
    (loop,) = loops_in(form.recipe)
    assert [step.adds_row for step in loop.steps] == [True] * (blank_rows < 3) + [False] * 3
    assert loop.blank_rows == blank_rows % 3
    assert loop.steps[-1].target.field_name == "lines[*][price]"
    assert items_in(form.recipe)[1] == {"item": "Paper", "quantity": "5", "price": "40.00"}
    assert parse_recipe(dump_recipe(form.recipe)) == form.recipe


def test_rows_that_are_all_added_first_are_added_by_a_loop_of_their_own():
    form = Form(1)
    form.add_row()
    adding, filling = loops_in(form.fill_in().recipe)
    assert (adding.items, adding.blank_rows, len(adding.steps), len(filling.steps)) == ("lines", 1, 1, 3)


def test_a_field_that_one_row_left_out_is_skipped_where_it_is_empty():
    recipe = Form(1).fill_in([("Ink", "", "90.00"), LINES[1]]).recipe
    assert [bool(step.when) for step in loops_in(recipe)[0].steps] == [False, False, True, False]
    assert items_in(recipe)[0] == {"item": "Ink", "quantity": "", "price": "90.00"}


@pytest.mark.parametrize("checked", [True, False])
def test_a_box_that_one_row_changed_stays_as_it_comes_in_the_others(checked):
    form = Form(1).fill_in()
    box = Target(role="checkbox", name="Taxed", tag="input", type="checkbox", field_name="lines[1][taxed]")
    form.add(ev.Toggle, 1.0, target=box, element=99, checked=checked, is_setting=True)
    assert [item["taxed"] == "true" for item in items_in(form.recipe)] == [not checked, checked]


@pytest.mark.parametrize(("carried", "checked"), [(["urgent", "overdue"], ["{{items.tag}}"]), (["overdue"], [])])
def test_a_write_must_carry_every_item_only_if_the_demonstrated_one_did(carried, checked):
    form, typed = Form(), {}
    for text in ("urgent", "overdue"):
        form.enter(field("Tag", 0), text)
        typed[text] = form.events[-1].id
        form.click("Add")
    write = form.save()
    for text in carried:
        form.add(ev.Carried, sent=write.id, gesture=typed[text], field="tags", exact=True)
    assert [sent.value for sent in form.recipe.steps[-1].verify.requests[0].sends] == checked


def field(name, top, **more):
    return Target(role="textbox", name=name, tag="input", box=(0, 30 * top, 150, 20), **more)


@pytest.mark.parametrize(
    "targets",
    [
        [field("Address line 1", 0), field("Address line 2", 1)],
        [field("", row, field_name=f"fields[{row}]", record=(name,)) for row, name in enumerate(["name", "city"])],
        [
            field(name, 2 * at + row, within=(f"group: {group}",))
            for at, group in enumerate(["Billing", "Delivery"])
            for row, name in enumerate(["Street", "City"])
        ],
        [
            field(name, 2 * at + row, field_name=f"{group}_{name}")
            for at, group in enumerate(["from", "to"])
            for row, name in enumerate(["Street", "City"])
        ],
        [
            field(name, 2 * at + row, record=(day,))
            for at, day in enumerate(["Monday", "Tuesday"])
            for row, name in enumerate(["From", "Until"])
        ],
    ],
    ids=["numbered lines", "captioned rows", "two groups", "two field names", "rows that are records"],
)
def test_fields_that_only_look_alike_stay_as_they_are(targets):
    form = Form()
    for number, target in enumerate(targets):
        form.enter(target, f"text {number}")
    form.save()
    assert not loops_in(form.recipe)


@pytest.mark.parametrize(("before", "is_loop"), [("", True), ("urgent", False)])
def test_one_field_repeats_only_if_the_page_took_its_text(before, is_loop):
    form = Form()
    for text, held in (("urgent", ""), ("paid", before)):
        form.enter(field("Tag", 0), text, before=held)
        form.click("Add")
    assert bool(loops_in(form.recipe)) is is_loop


def test_a_step_that_goes_back_to_one_row_rules_the_loop_out():
    form = Form().fill_in()
    form.click("Recalculate")
    form.cell(0, "Price", "80.00")
    assert not loops_in(form.recipe)


def test_ticked_rows_are_a_list_of_their_names_whose_count_the_question_follows():
    form = Form()
    form.tick("Ada", "Sales")
    form.tick("Grace", "Sales")
    form.click("Delete")
    form.add(ev.Asked, type="confirm", message="Delete 2 people: Ada, Grace?")
    form.send("/people", "DELETE")
    assert items_in(form.recipe) == [{"name": "Ada"}, {"name": "Grace"}]
    assert loops_in(form.recipe)[0].steps[0].target.name == "Select {{row.name}}"
    assert form.recipe.steps[-1].dialogs[0].message == "Delete {{rows.count}} peo*?"
    intent = Scope(form.recipe, {"rows": '["Linus"]'}).fill(form.recipe.steps[-1].intent)
    assert intent == 'Click the "Delete" button for 1: Linus'


def test_files_that_are_chosen_together_are_one_list():
    form = Form()
    form.add(ev.Files, 1.0, **form.on("Scans", "button"), control="file", paths=("/in/a.pdf", "/in/b.pdf"))
    assert items_in(form.recipe) == [{"file": "/in/a.pdf"}, {"file": "/in/b.pdf"}]
    assert form.recipe.steps[-1].given == ("{{scans.file}}",)


def prices(subtotal, total):
    shown = [("Pay now", "Pay now"), ("Subtotal", subtotal), ("Booking fee", "$2.50"), ("Total", total)]
    return tuple({"label": label, "text": text, "own": label == text} for label, text in shown)


def test_a_payments_total_follows_the_items():
    form = Form().fill_in()
    form.save("Pay now", amounts=prices("$380.00", "$382.50"))
    recipe = check_recipe(form.recipe)
    values = Scope(recipe, {"lines": json.dumps([{"item": "Glue", "quantity": "3", "price": "0.75"}])}).values
    assert changed_terms(recipe.steps[-1].terms, prices("$2.25", "$4.75"), values) == []
    assert "agreed $4.75, asked $382.50" in changed_terms(recipe.steps[-1].terms, prices("$380", "$382.50"), values)[0]


@pytest.mark.parametrize(
    ("answer", "outputs"),
    [
        ({"ids": {"id": "71"}, "shape": ("id",)}, ["invoice_id"]),
        ({"ids": {"id": "71"}, "shape": ("id", "result")}, []),
        ({"ids": {"owner_id": "71"}, "shape": ("owner_id",)}, []),
    ],
    ids=["its own", "a remote call's", "another record's"],
)
def test_only_the_id_of_the_new_record_is_an_output_beside_a_list(answer, outputs):
    form = Form().fill_in()
    form.events[-1] = evolve(form.save(), **answer)
    assert [output.name for output in check_recipe(form.recipe).outputs] == outputs


@st.composite
def demonstrations(draw):
    """Rows filled in as people do, with a slip here and there."""
    form = Form(draw(st.integers(0, 3)))
    labels = draw(st.permutations(COLUMNS))[: draw(st.integers(1, 3))]
    style = draw(st.sampled_from(["when needed", "after", "at the start"]))
    count, texts = draw(st.integers(1, 4)), st.sampled_from(["Ink", "Paper", "Paper clips", "2", "40.00", "{{x}}"])
    slips = draw(
        st.dictionaries(st.integers(0, 3), st.sampled_from(["skip", "swap", "click", "add", "back"]), max_size=1)
    )
    for row in range(count):
        while len(form.drawn) <= (count - 1 if style == "at the start" else row):
            form.add_row()
        slip = slips.get(row)
        for label in labels[:-1] if slip == "skip" else labels[::-1] if slip == "swap" else labels:
            form.cell(row, label, draw(texts))
        if slip == "click":
            form.click("Recalculate")
        if slip == "back":
            form.cell(0, labels[0], draw(texts))
        for _ in range((style == "after") + (slip == "add")):
            form.add_row()
    form.save()
    return form.events


def gestures_of(recipe, first_row=0):
    """What the recipe does with its defaults, worked out here as its reference describes it."""
    values = {param.name: param.default for param in recipe.params}
    for step in recipe.steps:
        for index, item in enumerate(json.loads(values[step.items]) if step.children else [{}]):
            own = values | {f"{step.item}.{name}": text for name, text in item.items()}
            for inner in step.children or [step]:
                if (inner.adds_row and index < step.blank_rows) or (
                    inner.when and not templates.fill(inner.when.value, own)
                ):
                    continue
                target = inner.fingerprint or Target()
                place = re.sub(r"\*", str(first_row + index), target.field_name)
                yield inner.action, target.name, place, [templates.fill(text, own) for text in inner.given]


@settings(max_examples=max(150, settings().max_examples))
@given(demonstrations())
def test_a_loop_unrolled_is_exactly_the_demonstration(events):
    folded, flat = (compile_events(events, loops=loops) for loops in (True, False))
    event(f"{len(loops_in(folded.recipe))} loops")
    # Rows above the first that was filled in stand for those that hold data already.
    first_row = next((int(e.target.field_name[6]) for e in events if isinstance(e, ev.Text)), 0)
    assert list(gestures_of(check_recipe(folded.recipe), first_row)) == list(gestures_of(flat.recipe))
    assert len(folded.sources) == len(folded.recipe.steps)
    assert evolve(folded.recipe, params=(), steps=()) == evolve(flat.recipe, params=(), steps=())
