"""Controls and records that read almost like the recorded one, and mean something else."""

import pytest

from cdp_replay import matching
from cdp_replay.matching.overlays import dismiss_choice
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.model import Step


def button(name, *record):
    return {"role": "button", "name": name, "record": list(record), "tag": "button", "path": "div/button"}


def pick(target, page, stakes="commit", values=None):
    step = Step(action="click", target=target_from_json(target))
    candidates = [{"ref": ref, "target": described} for ref, described in enumerate(page)]
    answer = matching.match(step, candidates, values or {}, stakes, {"who": "Ann Lee"})
    return answer.ref if isinstance(answer, matching.Match) else None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Change plan", "Downgrade plan"),
        ("Choose plan A", "Choose plan B"),
        ("Choose plan B", "Choose plan A"),
        ("Assign to me", "Assign to Kofi"),
        ("Ship to US", "Ship to UK"),
        ("Save", "Save and submit"),
        ("Save & notify", "Save"),
    ],
)
def test_a_button_that_now_does_something_else_is_refused(old, new):
    assert pick(button(old), [button(new)]) is None


@pytest.mark.parametrize(("old", "new"), [("Save changes", "Save profile"), ("Add a note", "Add note")])
def test_a_mild_rewording_is_still_found(old, new):
    assert pick(button(old), [button(new)]) == 0


def test_a_parameter_names_a_row_only_in_its_own_column():
    recorded, values = button("Edit", "{{who}}", "Kofi Addo"), {"who": "Eva Roth"}
    report, own = button("Edit", "Ian Bell", "Eva Roth"), button("Edit", "Eva Roth", "Kofi Addo")
    assert pick(recorded, [report], values=values) is None
    assert pick(recorded, [report, own], values=values) == 1
    assert pick(recorded, [button("Edit", "Kofi Addo", "Eva Roth")], values=values) == 0


def test_a_numbered_copy_is_not_deleted_for_its_original():
    original, copy = button("Delete", "Plan"), button("Delete", "Plan (2)")
    assert pick(original, [copy], "destructive") is None
    assert pick(copy, [original], "destructive") is None
    assert pick(original, [copy, original], "destructive") == 1
    assert pick(button("Empty", "Junk (9)"), [button("Empty", "Junk (12)")], "destructive") == 0


@pytest.mark.parametrize(
    ("says", "choice"),
    [
        ("Closing this notice means that you accept the new price.", None),
        ("By continuing or dismissing this banner you consent to tracking.", None),
        ('By clicking "Close" you agree to the terms.', None),
        ("Close We use cookies. By clicking Accept you agree.", 0),
    ],
)
def test_an_overlay_is_not_closed_where_closing_agrees(says, choice):
    assert dismiss_choice([{"ref": 0, "target": button("Close"), "says": says}]) == choice


def test_every_parameter_in_a_record_counts():
    recorded, values = button("Edit", "Order {{order}}", "{{who}}"), {"order": "B-72", "who": "Eva Roth"}
    assert pick(recorded, [button("Edit", "Order B-90", "Eva Roth")], values=values) is None
    assert pick(recorded, [button("Edit", "Order B-72", "Eva Roth")], values=values) == 0


def test_a_filter_does_not_let_the_last_row_stand_in_for_the_recorded_one():
    recorded, values = button("Remove", "Ian Bell", "{{who}}"), {"who": "Ann Lee"}
    assert pick(recorded, [button("Remove", "Kofi Addo", "Ann Lee")], values=values) is None
    assert pick(recorded, [button("Remove", "Ian Bell", "Ann Lee")], values=values) == 0


def test_two_names_that_changed_places_are_another_record():
    recorded = button("Approve", "Ann Lee", "Kofi Addo", "12 May")
    assert pick(recorded, [button("Approve", "Kofi Addo", "Ann Lee", "12 May")]) is None
    assert pick(recorded, [button("Approve", "12 May", "Ann Lee", "Kofi Addo")]) == 0
