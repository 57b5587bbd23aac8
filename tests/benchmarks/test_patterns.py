"""That the sweep finds the patterns and their hard texts. The timing is the benchmark's."""

from benchmarks.scale.patterns import in_python, in_scripts
from benchmarks.scale.patterns.hard_texts import hard_texts
from cdp_replay.effects import same_wording


def test_each_repeat_gets_a_run_that_leads_up_to_it_and_ends_wrongly():
    texts = hard_texts(r"\[name=(\s*|\d+)\]")
    assert {("[name=", " ", "!\0"), ("[name=", "1", "\n\0"), ("", "[name=1", "\n\0")} <= set(texts)
    assert hard_texts(r"\d{1,3}") == []


def test_patterns_are_found_with_the_parts_that_they_are_built_from():
    found = {(use.pattern.pattern, use.way) for use in in_python.collect()}
    assert (same_wording._WITH_DIGIT.pattern, "findall") in found
    built = [use["source"] for use in in_scripts.collect() if use["place"].startswith("page/js/read/notices.js")]
    assert any("robot" in source for source in built)
