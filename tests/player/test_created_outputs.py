"""The id or the address of the record that a commit created is an output."""

import itertools

import pytest

from cdp_replay.recipe.files import dump_recipe, parse_recipe
from tests.compiler.test_inference import Demo
from tests.support.site import redirect

FORM = """<h1>New note</h1><form method="post" action="/notes"><label>Title <input name="title"></label>
<button>Save</button></form><p role="status"></p>"""
BY_SCRIPT = """<script>document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  await (await fetch("/notes", {method: "POST", body: new FormData(event.target)})).json();
  document.querySelector("p").textContent = "The note was saved.";
}</script>"""


@pytest.mark.parametrize("way", ["json", "redirect", "link"])
async def test_a_new_record_is_named_in_the_outputs(demonstrate, play, site, way):
    numbers = itertools.count(41)

    def store(request):
        number = next(numbers)
        site.page(f"/notes/{number}", "<p role=status>The note was saved.</p>")
        site.page("/all", f"<p role=status>The note “<a href='/notes/{number}'>it</a>” was saved.</p>")
        answer = {"request_id": 900 + number, "note": {"id": number, "owner": {"id": 7}}}
        return answer if way == "json" else redirect(f"/notes/{number}?flash=1" if way == "redirect" else "/all")

    async def act(person):
        await person.type("input", "Buy ink")
        await person.click("button")
        await person.see("was saved")

    site.route("/notes", store)
    site.page("/new", FORM + BY_SCRIPT * (way == "json"))
    recipe = parse_recipe(dump_recipe(await demonstrate("/new", act)))
    address = {} if way == "json" else {"note_url": site.url("/notes/42")}
    for status in ("done", "already_done"):
        result = await play(recipe, {"title": "Buy paper"})
        assert (result.status, result.outputs) == (status, {"note_id": "42", **address})


@pytest.mark.parametrize(("operation", "outputs"), [("", ["rpc_id"]), ("call model.party.write", [])])
def test_a_remote_calls_own_id_names_no_record(operation, outputs):
    demo = Demo()
    demo.type("Name", "Tides")
    demo.click("Save")
    demo.send("/db/rpc", operation=operation, carries_input=True, shape=("id",), ids={"id": "2937"})
    assert [output.name for output in demo.recipe.outputs] == outputs
