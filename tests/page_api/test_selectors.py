import re
from datetime import timedelta
from math import inf

import pytest

from cdp_replay import UsageError
from cdp_replay.browser.program_fetch import ProgramFetch
from cdp_replay.page_api.attempts import seconds_in
from cdp_replay.page_api.selectors import address_test, parts_of, rule_for


@pytest.mark.parametrize(
    ("pattern", "url", "fits"),
    [
        ("**/rate", "http://a.test/api/rate", True),
        ("**/rate", "http://a.test/rate?x=1", False),
        ("**/rate", "http://a.test/crate", False),
        ("**/rate?x=*", "http://a.test/rate?x=1", True),
        ("http://a.test/*", "http://a.test/a/b", False),
        ("http://a.test/**/b", "http://a.test/b", True),
        ("**/*.{png,jpg}", "http://a.test/a,b.jpg", True),
        ("**/a.b", "http://a.test/axb", False),
        ("http://a.test", "http://a.test/", True),
        ("/api/*", "http://a.test/api/x", True),
        (re.compile("ra+te"), "http://a.test/raate?x", True),
    ],
)
def test_address_patterns(pattern, url, fits):
    assert address_test(pattern, "http://a.test")(url) is fits


def test_a_selector_is_split_only_outside_its_quotes():
    parts = parts_of("""a[title=">>"] >> text=Ann's >> "a \\" >> b" >> //li >> nth=0""")
    assert [part["kind"] for part in parts] == ["css", "text", "quoted", "xpath", "nth"]
    assert [part.get("value") or part["rule"]["text"] for part in parts[:4]] == [
        'a[title=">>"]',
        "Ann's",
        'a " >> b',
        "//li",
    ]


def test_a_regular_expression_is_respelt_for_the_page():
    assert rule_for(re.compile(r"(?i)\A(?P<n>a)\\Z")) == {"text": r"(?<![^])(?<n>a)\\Z", "isExact": False, "flags": "i"}


def test_a_timeout_is_in_milliseconds():
    assert [seconds_in(given, 30) for given in (None, 500, 0, timedelta(seconds=2))] == [30, 0.5, inf, 2]


@pytest.mark.parametrize(
    "call",
    [
        lambda: seconds_in(-1, 30),
        lambda: seconds_in("5", 30),
        lambda: parts_of(""),
        lambda: parts_of("react=Button"),
        lambda: rule_for(5),
        lambda: address_test("**/{a"),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(UsageError):
        call()


def test_a_programs_own_fetch_patterns():
    asked = ProgramFetch.enabled_with({"patterns": [{"urlPattern": "*/ra?e", "resourceType": "Fetch"}]})
    assert asked.wants("http://a.test/x/rate", "XHR", "Request")
    assert not asked.wants("http://a.test/x/rate", "XHR", "Response")
    assert not asked.wants("http://a.test/x/rate", "Script", "Request")
    assert not asked.wants("http://a.test/x/rates", "XHR", "Request")
