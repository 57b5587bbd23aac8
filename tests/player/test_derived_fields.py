"""A form is not sent before the page has filled in what follows from the typed text."""

import pytest

from cdp_replay.demo.person import until
from tests.support.site import redirect

PAGE = """<form method=post action=/save><label>Title <input name=heading></label> %s <button>Save</button></form>
<script>let timer; document.forms[0].heading.oninput = ({ target }) => {
  clearTimeout(timer);
  if (!/ (hours|us)$/.test(target.value)) return; // Or a stall between two keys would give half a slug.
  timer = setTimeout(() => (target.form.slug.value = target.value.toLowerCase().replaceAll(" ", "-")), 400);
};</script>"""


@pytest.mark.parametrize("field", ["<input type=hidden name=slug>", "<div hidden><input name=slug></div>"])
async def test_a_field_that_the_page_fills_in_late_is_waited_for(site, demonstrate, play, field):
    site.route("/save", lambda request: site.effects.append(request.data) or redirect("/new"))
    site.page("/new", PAGE % field)

    async def act(person):
        await person.type("[name=heading]", "Opening hours")
        await until(person.page, "document.forms[0].slug.value === 'opening-hours'", "the slug")
        await person.click("button")
        await site.wait_for_effects(1)

    recipe = await demonstrate("/new", act)
    assert recipe.steps[-1].derived == ("slug",)
    await play(recipe, {"title": "Find us"})
    assert site.effects == [{"heading": "Find us", "slug": "find-us"}]
