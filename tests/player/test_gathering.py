"""What later steps see of the lists that a loop has read."""

import pytest

from cdp_replay import ReplayFailed

READ = "{action: extract, selector: li, bind: links}"
VISIT = "{action: for_each, items: links, steps: [{action: navigate, url: '/seen?what={{item}}'}]}"
SHOW = "{action: navigate, url: '/seen?what={{links}}'}"
HOVER = "{action: hover, selector: h1}"
PAGING = {
    "pages": f"{{action: for_each, next: a, limit: 9, steps: [{READ}]}}",
    "items of pages": f"{READ}, {{action: for_each, items: links, next: a, limit: 9, steps: [{HOVER}]}}",
}


@pytest.fixture
def seen(site):
    def listing(request):
        shelf = request.query.get("shelf", "")
        if "last" in request.query:
            return f"<h1>List</h1><li>{shelf}c</li>"
        return f"<h1>List</h1><li>{shelf}a</li><li>{shelf}b</li><a href='?shelf={shelf}&last'>Next</a>"

    site.route("/list", listing)
    site.page("/seen", "Seen")
    return lambda: [request.query["what"] for request in site.requests if request.path == "/seen"]


def recipe(steps):
    return f"params: [{{name: shelves, default: '[1, 2]'}}]\noutputs: [{{name: links, type: list}}]\nsteps: [{steps}]"


@pytest.mark.parametrize("paging", PAGING)
async def test_steps_after_a_paging_loop_see_every_page(site, play, seen, paging):
    result = await play(recipe(f"{{action: navigate, url: '{site.url('/list')}'}}, {PAGING[paging]}, {VISIT}, {SHOW}"))
    assert (result.outputs["links"], seen()) == (["a", "b", "c"], ["a", "b", "c", '["a", "b", "c"]'])


@pytest.mark.parametrize("paging", PAGING)
async def test_a_round_of_an_outer_loop_sees_only_its_own_pages(site, play, seen, paging):
    inner = f"{{action: navigate, url: '{site.url('/list')}?shelf={{{{item}}}}'}}, {PAGING[paging]}, {SHOW}"
    await play(recipe(f"{{action: for_each, items: shelves, steps: [{inner}]}}, {VISIT}"))
    assert seen() == ['["1a", "1b", "1c"]', '["2a", "2b", "2c"]', "1a", "1b", "1c", "2a", "2b", "2c"]


async def test_a_resumed_loop_does_not_gather_its_first_pages_twice(site, play):
    is_whole = False

    def listing(request):
        names, onward = ("c", "") if "last" in request.query else ("ab", "<a href='?last'>Next</a>")
        buttons = (f"<button id={name} onclick=effect('{name}')></button>" for name in ("abc" if is_whole else "ab"))
        return (
            f"<script src=/site.js></script>{''.join(f'<li>{name}</li>' for name in names)}{onward}{''.join(buttons)}"
        )

    site.route("/list", listing)
    click = "{action: click, selector: '#{{item}}', commit: true, timeout_ms: 2000}"
    pay = f"{{action: for_each, items: links, steps: [{click}]}}"
    pages = f"{{action: for_each, next: a, limit: 9, steps: [{READ}, {pay}]}}"
    text = recipe(f"{{action: navigate, url: '{site.url('/list')}'}}, {pages}")
    with pytest.raises(ReplayFailed):
        await play(text, heal="off")
    is_whole = True
    result = await play(text, resume=True)
    assert (result.outputs["links"], await site.wait_for_effects(3)) == (["a", "b", "c"], ["a", "b", "c"])
