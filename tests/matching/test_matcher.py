"""The decision alone, with no browser."""

import gzip
import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.relocation.__main__ import main as benchmark
from cdp_replay import matching
from cdp_replay.matching.rewording import change_between
from cdp_replay.matching.weights import WEIGHTS
from cdp_replay.recipe.convert import target_from_json
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.templates import literal

STAKES = ["plain", "commit", "destructive"]
WORDS = st.sampled_from(["", "Save", "Save changes", "Delete", "Inbox (3)", "Pay $5.00", "Edit"])
PEOPLE = ["Ann", "Bob", "Ann Lee", "A-41", "A-47"]
TARGETS = st.fixed_dictionaries(
    {
        "role": st.sampled_from(["button", "link", "textbox"]),
        "name": WORDS,
        "near": WORDS,
        "record": st.lists(st.sampled_from(PEOPLE), max_size=1),
        "id": st.sampled_from(["", "main", "r1", "r2"]),
        "tag": st.just("button"),
        "path": st.sampled_from(["form/button", "div/button[2]"]),
        "box": st.lists(st.integers(0, 900), min_size=4, max_size=4),
    }
)
PAGES = st.lists(TARGETS, max_size=6)


def ask(target, page, stakes, **step):
    candidates = [{"ref": ref, "target": described} for ref, described in enumerate(page)]
    return matching.match(Step(action="click", target=target_from_json(target), **step), candidates, {}, stakes)


@given(TARGETS, PAGES, st.sampled_from(STAKES), st.sampled_from(PEOPLE))
def test_a_match_is_never_in_another_record(target, page, stakes, person):
    answer = ask({**target, "record": [person]}, [*page, target], stakes)
    assert isinstance(answer, matching.Refusal) or answer.target.record == (person,)


@given(TARGETS, PAGES, st.sampled_from(STAKES))
def test_an_element_and_its_new_twin_are_both_refused(target, page, stakes):
    twin = {**target, "box": [side + 40 for side in target["box"]]}
    answer = ask(target, [target, twin, *page], stakes)
    assert isinstance(answer, matching.Refusal)


@given(TARGETS, st.sampled_from(STAKES))
def test_an_unchanged_element_is_an_exact_match(target, stakes):
    other = {**target, "name": "Something else", "id": "other", "classes": "other"}
    assert ask(target, [other, target], stakes) == matching.Match(1, True, target_from_json(target))


@given(st.text(max_size=40), st.text(max_size=40), st.sampled_from(STAKES))
def test_any_text_can_be_compared(recorded, shown, stakes):
    def described(text):
        return {"role": "link", "name": text, "record": [text], "href": text, "within": [text], "twin": text}

    answer = ask(described(literal(recorded)), [described(shown)], stakes)
    assert isinstance(answer, matching.Match | matching.Refusal)


def test_higher_stakes_ask_for_more():
    for table in (WEIGHTS.floor, WEIGHTS.margin):
        assert table["plain"] < table["commit"] < table["destructive"]
    old = {"role": "button", "name": "Remove", "tag": "button", "path": "button"}
    answers = [ask(old, [{**old, "name": "Remove workspace"}], stakes) for stakes in STAKES]
    assert [isinstance(answer, matching.Match) for answer in answers] == [True, False, False]


def test_an_amount_may_differ_only_where_the_terms_check_it():
    old = {"role": "button", "name": "Pay $84.00", "tag": "button", "path": "button"}
    page = [{**old, "name": "Pay 90,50 €"}]
    assert isinstance(ask(old, page, "destructive"), matching.Refusal)
    assert isinstance(ask(old, page, "destructive", terms={"Total": "$84.00"}), matching.Match)


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("Name:", "NAME *", "none"),
        ("Inbox", "Inbox (7)", "count"),
        ("E-mail address", "Your email", "filler"),
        ("Save", "Save profile", "detail"),
        ("Report (2023)", "Report (2024)", "number"),
        ("Add 5", "Add -5", "number"),
        ("Approve", "Approve all", "meaning"),
        ("Billing street", "Shipping street", "meaning"),
        ("CSV to PDF", "PDF to CSV", "meaning"),
        ("Follow topic", "Mute topic", "wording"),
        ("输入标题", "输入作者", "wording"),
        ("Lock", "Unlock", "unrelated"),
    ],
)
def test_kinds_of_rewording(old, new, change):
    assert change_between(old, new) == change


def test_the_benchmark_counts_right_and_wrong_picks(tmp_path):
    def link(text, place):
        return {"tag": "A", "visibleText": [text], "xpath": f"/html[1]/body[1]/a[{place}]"}

    page = [link("Shop", 1), link("Help", 2)]
    pairs = [{"target": link("Shop", 1), "answer": candidate["xpath"]} for candidate in page]
    (tmp_path / "site.json.gz").write_bytes(gzip.compress(json.dumps({"pairs": pairs, "candidates": page}).encode()))
    figures = json.loads(CliRunner().invoke(benchmark, [str(tmp_path), "--json"]).output)
    assert figures == {"right": 0.5, "wrong": 0.5, "absent": 0.5, "top1": 0.5, "top10": 1.0, "pairs": 2, "sites": 1}
