from xml.etree import ElementTree

import attrs
import pytest

from cdp_replay.jobs.check.changes import with_other_names
from cdp_replay.jobs.check.trials import Check
from cdp_replay.recipe.files import parse_recipe


def test_commits_are_held_back_and_the_trials_are_written_as_junit(register, cli, browser_address, tmp_path):
    flags = ["--passes", 2, "--rows", register.rows("ada", "bea"), "--samples", 1, "--junit", tmp_path / "out.xml"]
    finished = cli("check", register.recipe, "-p", "unused=1", *flags)
    assert (finished.returncode, "'unused' is no parameter" in finished.stderr) == (2, True)
    finished = cli("check", register.recipe, *flags, "--connect", browser_address)
    assert (finished.returncode, register.names) == (0, []), finished.stderr
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["7", "0", "1"]
    assert "Not reached" in finished.stdout


async def test_on_a_test_site_every_trial_commits(register, browser):
    register.recipe.write_text(register.recipe.read_text().replace("commit: true", "destructive: true"))
    report = await Check(register.recipe, params={"name": "ada"}, passes=2, test_site=True, yes=True).run(browser)
    assert (report.ok, report.not_reached, register.names) == (True, [], ["ada"] * 5)


async def test_fragile_steps_are_named_with_what_broke_them(site, browser):
    page = """<h1 id=title>T</h1><h2 class=sub>S</h2><main><section><div><p><b>deep</b></p></div></section></main>
        <ul><li>first<li>second</ul>"""
    selectors = ["h1", "#title", ".sub", "body > main > section > div > p", "li:first-child"]
    steps = [
        f"{{action: extract, selector: '{text}', bind: v{n}, timeout_ms: 300}}" for n, text in enumerate(selectors)
    ]
    recipe = parse_recipe(f"steps: [{{action: navigate, url: '{site.page('/', page)}'}}, {', '.join(steps)}]")
    report = await Check(recipe, passes=2, evidence=False).run(browser)
    assert {step.number: step.faults[0].partition(":")[0] for step in report.fragile} == {
        "3": "new classes and ids",
        "4": "new classes and ids, round 2",
        "5": "added wrappers",
        "6": "reordered neighbours",
    }
    assert 'It read "second", where before it read "first"' in report.fragile[-1].faults[0]
    assert len(ElementTree.fromstring(report.to_junit()).findall(".//failure")) == 4


async def test_a_recipe_that_fails_now_and_then_fails_the_check(site, browser):
    pages = iter(["<h1>Up</h1>", "<p>Down</p>"])
    url = site.route("/", lambda _: next(pages))
    steps = f"steps: [{{action: navigate, url: '{url}'}}, {{action: wait, selector: h1, timeout_ms: 300}}]"
    report = await Check(parse_recipe(steps), evidence=False).run(browser)
    assert (report.ok, len(report.trials), report.fragile[0].number) == (False, 2, "2")


@pytest.mark.parametrize(
    ("selector", "renamed"),
    [
        ("div.a > #b[id='c']", 3),
        ("//a[@id='x' and contains(@class, 'y')]", 2),
        ("a[href='x.html#top']:has-text(\"v1.x\")", 0),
        ("text=example.com", 0),
        ("[name=a.b] >> nth=0", 0),
    ],
)
def test_only_classes_and_ids_are_renamed(selector, renamed):
    recipe = parse_recipe("steps: [{action: click, selector: a}]")
    recipe = attrs.evolve(recipe, steps=(attrs.evolve(recipe.steps[0], selector=selector),))
    assert len(with_other_names(recipe, 1, ()).steps[0].selector) == len(selector) + 6 * renamed
