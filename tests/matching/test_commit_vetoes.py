"""What a commit's control, its record and its page must still say."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cdp_replay import matching
from cdp_replay.matching.rewording import FILLER, canonical
from cdp_replay.matching.words import vocabulary
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.model import Step

NAMES = ["Save", "Save changes", "Approve", "Send now", "Opslaan", "Senden", "Enviar pedido", "Сохранить", "保存"]
WORDS = st.text(st.characters(categories=["Ll", "Lu", "Lo"], max_codepoint=0x9FFF), min_size=1, max_size=9)


def button(name, *record, **more):
    return {"role": "button", "name": name, "record": record, "id": "main", "tag": "button", "path": "p/button", **more}


def is_found(recorded, shown, stakes="commit", headings=(), values=None):
    step = Step(action="click", target=target_from_json(recorded))
    candidate = {"ref": 0, "target": shown, "headings": headings, "topic": " ".join(headings)}
    return isinstance(matching.match(step, [candidate], values or {}, stakes, {"who": "Ann Lee"}), matching.Match)


@given(
    st.sampled_from(NAMES),
    WORDS,
    st.integers(0, 2),
    st.sampled_from(["commit", "destructive"]),
    st.sampled_from(["button", "link", "menuitem", "checkbox", ""]),
)
def test_a_commit_whose_name_gained_any_unknown_word_is_refused(name, word, place, stakes, role):
    assume(vocabulary(canonical(word)) - FILLER - vocabulary(name))
    parts = name.split()
    longer = " ".join([*parts[:place], word, *parts[place:]])
    # The word being somewhere else on the page is no excuse.
    around = {"role": role, "near": f"{word} of the kind"}
    headings = [f"Something that has {word} in it"]
    assert is_found(button(name, **around), button(name, **around), stakes, headings)
    assert not is_found(button(name, **around), button(longer, **around), stakes, headings)
    assert not is_found(button(longer, **around), button(name, **around), stakes, headings)


@pytest.mark.parametrize(
    ("old", "new", "heading", "found"),
    [
        ("Send", "Send message", "New message", True),
        ("Save changes", "Save profile", "Your profile", True),
        ("Book appointment", "Book now", "Appointments", True),
        ("Opslaan", "Niet opslaan", "Niet opgeslagen", False),
        ("Refund", "Refund partially", "Refund in full or partially", False),
    ],
)
def test_a_commit_may_come_to_name_what_its_page_is_about(old, new, heading, found):
    assert is_found(button(old), button(new), headings=[heading]) == found


def test_a_label_for_screen_readers_does_not_hide_what_a_button_now_shows():
    assert not is_found(button("Opslaan"), button("Opslaan", text="Niet opslaan"))
    assert is_found(button("Like", text="12"), button("Like", text="13"))


@pytest.mark.parametrize(
    ("value", "heading", "found"),
    [
        ("C-1077", "Customer C-1077", True),
        ("zoe marsh", "Zoë Marsh (active)", True),
        ("C-1077", "客户C-1077的资料", True),
        ("The minutes of the meeting in the old town hall", "The minutes of the meeting in the…", True),
        ("C-1077", "Customer C-1071", False),
        ("C-107", "Customer C-1077", False),
        ("Ann Lee", "Ann Leeson", False),
    ],
)
def test_a_page_is_the_record_that_its_heading_names(value, heading, found):
    recorded = button("Edit", heading=["{{who}}"])
    assert is_found(recorded, button("Edit"), "plain", [heading], {"who": value}) == found


@pytest.mark.parametrize(
    ("who", "amount", "found"),
    [("Ann Lee", "42,00 €", True), ("Ann Lee", "€940.00", False), ("Bo Ek", "€940.00", True)],
)
def test_the_amount_of_the_demonstrated_record_must_stay_though_a_parameter_names_it(who, amount, found):
    recorded = button("Approve", "{{who}}", "€42.00")
    assert is_found(recorded, button("Approve", who, amount), values={"who": who}) == found


@pytest.mark.parametrize("question", ["Archive {} messages?", "Archive what is selected? ({})", "Really move {} items"])
def test_a_count_in_a_confirmation_must_stay(question):
    def asked(count):
        return button("OK", question.format(count), within=["dialog"])

    assert is_found(asked(3), asked(3))
    assert not is_found(asked(3), asked(481))
