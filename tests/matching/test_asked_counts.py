import pytest

from cdp_replay.matching.asked_counts import asked_counts, changed_counts
from tests.compiler.test_inference import Demo


def prose(*texts):
    return [{"text": text, "distance": 1} for text in texts]


@pytest.mark.parametrize(
    ("texts", "control", "counts"),
    [
        (["Smazat 3 koncepty?"], "Ano", {"3 koncepty": "question"}),
        (["This will permanently delete 1,200 files."], "Delete", {"1200 files": "question"}),
        (["Are you sure?", "Users: 3"], "Delete", {"3 Users": "beside", "none": "question"}),
        (["Was this helpful? 12 people think so."], "Send", {}),
        (["Need help?", "14 messages"], "Delete all", {}),
        (["Cancel order 1042 for $12.00, placed 3 days ago on 4 May 2031?"], "Yes", {"none": "question"}),
        (["Are you sure?", "482113 is your verification code"], "Delete", {"none": "question"}),
        (["Publish “12 Angry Men”?"], "Yes", {}),
    ],
)
def test_only_the_counts_of_a_question_are_kept(texts, control, counts):
    assert asked_counts(prose(*texts), control) == counts


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ("Really delete these 3 drafts?", True),
        ("Delete 4812 drafts in 3 folders?", False),
        ("Delete 1 draft?", False),
        ("Delete all drafts?", False),
    ],
)
def test_a_count_must_be_shown_again_whatever_the_wording(now, holds):
    assert (not changed_counts([("3 drafts", False)], prose(now), "Delete")) == holds


@pytest.mark.parametrize(
    ("name", "question", "counts"),
    [
        ("Delete", "Are you sure?", ("{{seats}} seats", "3 notes")),
        ("Delete", "Delete Ann Lee?", ("{{seats}} seats",)),
        ("Confirm booking", "", ("{{seats}} seats",)),
    ],
)
def test_a_count_follows_its_input_and_what_follows_from_inputs_is_not_agreed(name, question, counts):
    demo = Demo()
    demo.type("Guest", "Ann Lee")
    demo.type("Seats", "4")
    demo.click(name, question=question, counts={"4 seats": "question", "3 notes": "beside"})
    demo.send("/go")
    assert demo.steps[-1].counts == counts


@pytest.mark.parametrize(
    ("now", "holds"), [("Delete that draft?", True), ("Delete 12 Elm Street?", True), ("Delete 4812 drafts?", False)]
)
def test_a_yes_for_one_thing_is_none_for_many(now, holds):
    assert (not changed_counts([("none", False)], prose(now), "Delete", ["12 Elm Street"])) == holds
