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
        ("Send now", "Send tomorrow"),
        ("Send now", "Send at dawn"),
        ("Send now", "Send slowly"),
        ("Send", "Send after review"),
        ("Publish privately", "Publish"),
        ("Approve", "Auto approve"),
        ("Backup", "Restore backup"),
        ("Senden", "Morgen senden"),
        ("Opslaan", "Niet opslaan"),
        ("Niet opslaan", "Opslaan"),
        ("Approve", "Approve partially"),
        ("Save changes", "Save changes in 2 days"),
        ("Van Lyon naar Gent", "Van Gent naar Lyon"),
        ("Send", "Send message"),
        ("Approve (3)", "Approve (30)"),
        ("Notify 3 members", "Notify 300 members"),
    ],
)
def test_a_button_that_now_does_something_else_is_refused(old, new):
    assert pick(button(old), [button(new)]) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Add a note", "Add note"),
        ("Send now", "Send"),
        ("Save", "Save changes"),
        ("Like (12)", "Like (13)"),
        ("Mark all as read (3)", "Mark all as read (7)"),
    ],
)
def test_a_mild_rewording_is_still_found(old, new):
    assert pick(button(old), [button(new)]) == 0


def field(name, role="textbox", **more):
    return {"role": role, "name": name, "id": "entry", "tag": "input", "path": "form/input", **more}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Amount (USD)", "Amount (cents)"),
        ("Amount", "Amount in cents"),
        ("Price ($)", "Price (€)"),
        ("Discount", "Discount (%)"),
        ("Salary per month", "Salary per year"),
        ("Price excl. VAT", "Price incl. VAT"),
        ("Billing address", "Shipping address"),
        ("Tenant name", "Landlord name"),
        ("Phone", "Emergency phone"),
        ("Hours in 2030", "Hours in 2031"),
        ("Amount", "Tip"),
        ("Address", "Address 2"),
    ],
)
def test_a_lasting_id_does_not_excuse_a_label_that_asks_for_something_else(old, new):
    assert pick(field(old), [field(new)], "plain") is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Amount", "Amount (USD)"),
        ("Price ($)", "Price (USD)"),
        ("Weight (kg)", "Weight in kilograms"),
        ("Email", "Work email"),
        ("Company name", "Business name"),
        ("Phone", "Mobile number"),
        ("Bio (max 200 characters)", "Bio (max 300 characters)"),
        ("Message", "Your message to the seller"),
        ("Line", "Entry"),
        ("Address", "Address line 1"),
        ("Card number", "Card number (16 digits)"),
        ("Password", "Password (8+ characters)"),
        ("Phone", "Phone (e.g. 555-0100)"),
        ("Phone number", "Contact number"),
        ("Coupon code", "Promo code"),
        ("CVV", "Security code"),
        ("Username", "User ID"),
    ],
)
def test_a_relabelled_field_is_still_found(old, new):
    assert pick(field(old), [field(new)], "plain") == 0


@pytest.mark.parametrize(
    ("role", "old", "new", "found"),
    [
        ("checkbox", "Make it public", "Make it private", None),
        ("checkbox", "Opt in to offers", "Opt out of offers", None),
        ("radio", "Standard post", "Express post", None),
        ("radio", "A", "B", None),
        ("checkbox", "I agree to the terms", "I accept the terms", 0),
    ],
)
def test_a_box_keeps_its_meaning_as_well_as_its_id(role, old, new, found):
    assert pick(field(old, role), [field(new, role)], "plain") == found


def test_a_number_in_brackets_is_a_count_unless_it_names_the_thing():
    def link(name, **more):
        return {"role": "link", "name": name, "tag": "a", "path": "nav/a", **more}

    assert pick(link("Inbox (12)"), [link("Inbox (14)")], "commit") == 0
    assert pick(link("Travel (12)"), [link("Travel (14)")], "plain") == 0
    assert pick(link("Room (12)"), [link("Room (14)")], "plain") is None
    assert pick(link("Hall (12)", href="/halls/12"), [link("Hall (14)", href="/halls/14")], "plain") is None
    assert pick(link("{{who}}"), [link("Hall (14)")], "plain", {"who": "Hall (12)"}) is None
    assert pick(button("Edit", "Room (12)"), [button("Edit", "Room (14)")], "plain") is None
    assert pick(button("Delete", "Plan (2)"), [button("Delete", "Plan (3)")], "destructive") is None


def option(name, **more):
    return {"role": "option", "name": name, "tag": "li", "path": "ul/li", **more}


@pytest.mark.parametrize(
    ("typed", "offered", "found"),
    [
        ("Ann Lee", ["Ann Leeds", "Ann Leeson"], 1),
        ("Ann Lee", ["Ann Leeds"], None),
        ("kof", ["Ann Leeson", "Kofi Addo"], None),
        ("kofi", ["Ann Leeson", "Kofi Addo"], 1),
        ("Addo", ["Ann Leeson", "Kofi Addo"], 1),
        ("Dan Lee", ["Dan Leeson"], None),
        ("Dan Lee", ["Dan Lee-Ray"], None),
        ("Zoe", ["Zoë Marsh"], 0),
        ("Eva", ["Ann Leeson", "Eva Roth", "Evan Li"], 1),
        ("Eva", ["Eva Roth", "Eva Li"], None),
        ("Eva Roth", ["Eva Rothko", "Eva Roth"], 1),
        ("Eva Roth", ["Eva Rothko, Tax", "Eva Roth, Law"], 1),
        ("Eva", ["Ann Leeson", 'Invite "Eva"', "Geneva Fox"], None),
    ],
)
def test_a_suggestion_follows_the_text_that_it_completes(typed, offered, found):
    recorded = option("Ann Leeson", completes="{{who}}")
    assert pick(recorded, [option(name) for name in offered], "plain", {"who": typed}) == found


@pytest.mark.parametrize(
    ("offered", "found"),
    [(["Oslo", "Oslo Airport"], 1), (["Oslofjord", "Oslo Central"], 1), (["Oslo", "Oslo Central"], None)],
)
def test_a_longer_name_than_the_typed_word_is_followed_only_where_that_is_clear(offered, found):
    recorded = option("{{who}} Airport", completes="{{who}}")
    assert pick(recorded, [option(name) for name in offered], "plain", {"who": "Oslo"}) == found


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
        pytest.param(f"Note. By closing this. {'Our terms run long. ' * 60}You agree to them.", None, id="long notice"),
        pytest.param(f"Note. Closing this, {'with all that it entails, ' * 60}you accept.", None, id="long sentence"),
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


@pytest.mark.parametrize("name", ["Your order", "This week", "My account"])
def test_a_number_after_the_readers_own_thing_is_a_count(name):
    assert pick(field(f"{name} (2)", "button"), [field(f"{name} (3)", "button")], "plain") == 0
