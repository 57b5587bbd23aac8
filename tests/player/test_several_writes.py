"""A click that writes more than once, or is made more than once."""

import pytest

from cdp_replay import OutcomeUnknown, ReplayFailed
from cdp_replay.recipe.model import Param, Recipe, Request, Step, Verify

WRITE = Request(method="POST", url="/effect", status=200, shape=("ok=true",))
REFUSED = Request(method="POST", url="/effect", status=422, shape=("ok=false",))


def recipe_for(site, script, *checks):
    """Type a title, then click once for each of `checks`."""
    url = site.page(
        "/desk",
        f"""<script src="/site.js"></script><input id="heading"><button>Post</button>
        <script>let clicks = 0; document.querySelector("button").onclick = async () => {{ {script} }}</script>""",
    )
    clicks = (Step(action="click", selector="button", page="/desk", commit=True, verify=check) for check in checks)
    steps = (Step(action="navigate", url=url), Step(action="type", selector="input", value="{{title}}"), *clicks)
    return Recipe(name="post", params=(Param(name="title", default="Tides"),), steps=steps)


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        ("await effect(1); setTimeout(() => effect(2, {status: 502}), 200)", (WRITE, WRITE)),
        ("effect(1); effect(2, {status: 422})", (WRITE,)),
        (
            "effect(1, {status: 422}); fetch('/effect', {method: 'PUT', body: '2'})",
            (WRITE, Request(method="PUT", url="/effect", status=200)),
        ),
    ],
)
async def test_writes_that_are_answered_differently_are_neither_done_nor_safe_to_repeat(site, play, script, shown):
    with pytest.raises(OutcomeUnknown):
        await play(recipe_for(site, script, Verify(requests=shown)))
    assert sorted(site.effects) == [1, 2]


async def test_the_decisive_click_does_not_send_a_form_that_the_page_emptied(site, play):
    script = "const title = heading.value; heading.value = ''; effect({title}, {status: clicks++ ? 200 : 409})"
    with pytest.raises(ReplayFailed):
        await play(recipe_for(site, script, Verify(url="/posted", requests=(WRITE,))), step_timeout=3)
    assert site.effects == [{"title": "Tides"}]


async def test_a_try_that_is_refused_as_demonstrated_goes_on_to_the_next(site, play):
    script = "effect(++clicks, {status: clicks == 1 ? 422 : 200})"
    await play(recipe_for(site, script, Verify(requests=(REFUSED,)), Verify(requests=(WRITE,))))
    assert site.effects == [1, 2]


async def test_a_demonstrated_refusal_that_is_now_accepted_is_not_sent_again(site, play):
    with pytest.raises(ReplayFailed, match="a later step would send it again"):
        await play(recipe_for(site, "effect(++clicks)", Verify(requests=(REFUSED,)), Verify(requests=(WRITE,))))
    assert site.effects == [1]
