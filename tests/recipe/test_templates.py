import json
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cdp_replay.errors import UsageError
from cdp_replay.page import scripts
from cdp_replay.recipe.templates import fill, generalize, literal, names_in, pattern

SYNTAX = st.lists(st.sampled_from([*"{}'\"\\*` ab1\n/?#&", "{{", "}}", "{{a}}", "{{'{{'}}", " >>> "])).map("".join)
TEXT = st.text() | SYNTAX


@given(TEXT, TEXT, TEXT)
def test_literal_text_and_values_stay_text(before, value, after):
    assert fill(literal(before) + "{{a}}" + literal(after), {"a": value}) == before + value + after
    assert names_in(literal(before)) == []


@given(TEXT, TEXT, TEXT)
def test_generalized_text_fills_back_to_itself(text, first, second):
    values = {"a": first, "b": second}
    page = f"{text} {first}{second}"
    assert fill(generalize(page, values), values) == page


@given(TEXT, st.sampled_from(["text", "url", "selector", "js"]), st.sampled_from(["", "xpath=//", "text="]), TEXT)
def test_any_template_fills_or_is_refused(template, place, prefix, value):
    try:
        assert isinstance(fill(prefix + template, {"a": value}, place), str)
    except UsageError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("text", "value", "template"),
    [
        ("Ann and Anna", "Ann", "{{v}} and Anna"),
        ("12 of 12.50 or 3,12", "12", "{{v}} of 12.50 or 3,12"),
        ("已发布标题了", "标题", "已发布{{v}}了"),
        ("anything", " ", "anything"),
    ],
)
def test_only_whole_words_are_generalized(text, value, template):
    assert generalize(text, {"v": value}) == template


def test_an_unknown_name_is_refused_with_a_suggestion():
    with pytest.raises(UsageError, match="Did you mean 'amount'"):
        fill("{{ amont }}", {"amount": "1"})


@given(TEXT)
def test_a_value_stays_one_part_of_a_url(value):
    assume(value not in (".", ".."))
    parts = urlsplit(fill("https://a.example/x/{{v}}/y?q={{v}}&z=1", {"v": value}, "url"))
    assert [unquote(segment) for segment in parts.path.split("/")] == ["", "x", value, "y"]
    assert parse_qs(parts.query, keep_blank_values=True) == {"q": [value], "z": ["1"]}


@pytest.mark.parametrize(
    ("template", "value", "url"),
    [
        ("{{v}}", "https://a.example/b?c=d e", "https://a.example/b?c=d e"),
        ("{{v}}/admin", "http://a.example:81/", "http://a.example:81/admin"),
        ("http://{{v}}/admin", "a.example:81", "http://a.example:81/admin"),
        ("http://{{v}}.a.example/", "b.example/@", "http://b.example%2F%40.a.example/"),
    ],
)
def test_a_value_can_be_the_address_or_its_origin(template, value, url):
    assert fill(template, {"v": value}, "url") == url


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("{{v}}", "javascript:go()"),
        ("{{v}}/x", " \x01Java\tScript:go()//"),
        (" {{v}}:go()", "javascript"),
        ("{{v}}", "data:text/html,x"),
        ("{{v}}", "file:///notes.txt"),
        ("https://a.example/users/{{v}}/delete", ".."),
    ],
)
def test_a_value_cannot_turn_an_address_into_something_else(template, value):
    with pytest.raises(UsageError):
        fill(template, {"v": value}, "url")


@given(TEXT)
def test_a_value_is_one_string_in_js(value):
    assert json.loads(fill('["<{{v}}>"]', {"v": value}, "js")) == [f"<{value}>"]
    assert json.loads(fill("[{{v}}]", {"v": value + "x"}, "js")) == [value + "x"]


def test_a_plain_number_is_a_number_in_js():
    assert fill("[{{a}}, {{b}}]", {"a": "12.5", "b": "007"}, "js") == '[12.5, "007"]'


@given(TEXT, TEXT)
def test_a_pattern_matches_its_text_whatever_fills_the_star(value, anything):
    assert re.fullmatch(pattern("Saved ({{v}}) at *.", {"v": value}), f"Saved\n ({value}) at {anything}.")


@given(st.text("ab1*", max_size=7), st.text("ab1", max_size=8))
def test_a_pattern_matches_what_plain_wildcards_would(template, text):
    for find in (re.search, re.fullmatch):
        assert bool(find(pattern(template, {}), text)) == bool(find(template.replace("*", ".*"), text))


def test_many_stars_do_not_keep_a_failing_match_from_ending():
    assert not re.search(pattern("* a * a * a * a * a * a * done", {}), "a " * 2000)


def test_a_star_in_a_value_is_no_wildcard():
    assert not re.search(pattern("Saved {{v}}!", {"v": "a*"}), "Saved ab!")


AWKWARD = ['it\'s "so"', "a\\b", '"], p, [x="', "1 >>> 2 >> 3", "7up", "x) , (y", "é 😀"]
SELECTORS = [
    '[title="{{v}}"]',
    "[title='{{v}}']",
    "[title={{v}}]",
    "#{{v}}",
    "text={{v}}",
    'text="{{v}}"',
    "p:has-text({{v}})",
    "xpath=//p[@title='{{v}}']",
    "//p[.={{v}}]",
]


async def test_a_value_picks_just_its_element_in_every_selector_form(browser, site):
    html = f"""<body><script>for (const v of {json.dumps(AWKWARD)})
      document.body.append(Object.assign(document.createElement("p"), {{id: v, title: v, textContent: v}}))</script>"""
    async with browser.tabs(scripts=scripts.BASE) as tabs:
        page = await tabs.open(site.page("/", html))
        for template in SELECTORS:
            for value in AWKWARD:
                selector = fill(template, {"v": value}, "selector")
                found = await page.main.call("describe.candidates", {"selector": selector})
                assert [c["target"].get("name") or c["target"]["text"] for c in found] == [value], selector
                assert " >>> " not in selector
