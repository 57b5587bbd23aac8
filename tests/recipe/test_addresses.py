from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.recipe.addresses import differences, matches, origin_of, pattern_of

HOME = "https://shop.example/start"


@pytest.mark.parametrize(
    ("url", "pattern", "alike", "unlike"),
    [
        ("/orders/41?x=1#top", "/orders/{id}", "/orders/9f1c-77ab/", "/orders/new"),
        ("/orders/41", "/orders/{id}", "/orders/kxqzptwb", "/orders/declined"),
        ("/api/v2/step1", "/api/v2/step1", "/api/v2/step1;jsessionid=7", "/api/v2/step2"),
        ("/app#/inbox/7", "/app#/inbox/{id}", "/app#!/inbox/8?x", "/app#/sent/8"),
        ("/posts/night-trains", "/posts/*", "/posts/other", "/posts/other/edit"),
        ("/a*b/[c]", "/a%2Ab/[c]", "/a%2Ab/%5Bc%5D", "/axb/c"),
    ],
)
def test_a_pattern_leaves_open_only_what_varies(url, pattern, alike, unlike):
    site = origin_of(HOME)
    assert pattern_of(site + url, HOME, {"title": "Night Trains"}) == pattern
    assert matches(pattern, site + alike, HOME)
    assert not matches(pattern, site + unlike, HOME)
    assert not matches(pattern, "https://other.example" + alike, HOME)


def test_a_named_segment_must_be_its_value():
    assert matches("/users/{{name}}", "https://shop.example/users/a%20*", HOME, {"name": "a *"})
    assert differences("/users/{{name}}", "https://shop.example/users/a%20b", HOME, {"name": "a *"}) == [1]


def test_origins_are_compared_in_one_form():
    assert origin_of("wss://user:pw@Shop.Example:443/x") == "https://shop.example"
    assert origin_of("about:blank") == origin_of("http://[bad") == ""


def test_many_open_parts_do_not_hang():
    assert not matches("/" + "*a" * 40 + "b", "https://shop.example/" + "a" * 2000, HOME)


@given(st.lists(st.text(min_size=1), max_size=4), st.sampled_from(["https://shop.example", "http://other.example:81"]))
def test_an_address_fits_its_own_pattern(segments, origin):
    url = f"{origin}/{'/'.join(quote(segment, safe='*{}') for segment in segments)}"
    assert matches(pattern_of(url, HOME), url, HOME)
