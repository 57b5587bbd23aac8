"""An optional loop or call is skipped only if it could not begin."""

import pytest

from cdp_replay import ReplayFailed, replay

PAGE = "<script src=/site.js></script><button id=a onclick=effect('a')>A</button><p id=c>C</p>"
GONE = "{action: click, selector: '#gone', timeout_ms: 200}"
PAY = "{action: click, selector: '#a', commit: true}"


def loop(items, step):
    return f"{{action: for_each, items: {items}, optional: true, steps: [{step}]}}"


@pytest.fixture
def run(site, browser, tmp_path):
    async def play(steps, called="", ids="a\nb\nc", **options):
        opening = f"params: [{{name: ids}}]\nsteps: [{{action: navigate, url: '{site.page('/', PAGE)}'}}"
        (tmp_path / "called.yaml").write_text(f"{opening}, {called}]")
        (tmp_path / "main.yaml").write_text(f"{opening}, {steps}]")
        return await replay(tmp_path / "main.yaml", {"ids": ids}, browser=browser, **options)

    return play


CALL = "{action: call, recipe: called.yaml, params: {ids: '{{ids}}'}, optional: true}"
CLICK_ITEM = "{action: click, selector: '#{{item}}', timeout_ms: 500}"
READ_ITEM = "{action: extract, selector: '#{{item}}', bind: text, timeout_ms: 500}"


@pytest.mark.parametrize(
    ("steps", "called", "ids", "effects"),
    [
        (loop("ids", CLICK_ITEM), "", "a\nb\nc", ["a"]),
        (loop("ids", CLICK_ITEM), "", "b\na", []),
        (loop("ids", READ_ITEM), "", "a\nb\nc", []),
        (CALL, f"{PAY}, {GONE}", "a", ["a"]),
        (CALL, loop("ids", READ_ITEM), "a\nb\nc", []),
    ],
    ids=["a later item", "the first item", "a loop that reads", "a call that committed", "a loop in a call"],
)
async def test_a_failure_after_the_beginning_fails_the_run(site, run, steps, called, ids, effects):
    with pytest.raises(ReplayFailed):
        await run(f"{steps}, {PAY}", called, ids)
    assert site.effects == effects


async def test_a_resumed_call_has_begun_already(site, run):
    called = f"{PAY}, {{action: navigate, url: /}}, {GONE}"
    for resume in (False, True):
        with pytest.raises(ReplayFailed):
            await run(f"{CALL}, {PAY}", called, resume=resume)
    assert site.effects == ["a"]


@pytest.mark.parametrize(
    "steps",
    [
        CALL,
        f"{{action: for_each, next: a, limit: 3, optional: true, steps: [{GONE}]}}",
        f"{{action: extract, selector: li, bind: rows, when: {{url: /other}}}}, {loop('rows', PAY)}",
    ],
    ids=["a call that only opened its page", "no first page", "no list"],
)
async def test_one_that_could_not_begin_is_skipped(site, run, steps):
    result = await run(f"{steps}, {PAY}", GONE)
    assert (site.effects, {step.status for step in result.steps}) == (["a"], {"done", "skipped"})
