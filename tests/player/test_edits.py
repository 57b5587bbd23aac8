"""A recorded edit of a record that exists is sent again, since someone may have changed the record in between."""

import json

from cdp_replay.browser import real_input

EDIT = """<!doctype html><h1>Customer</h1><label>City <input id=city value=Paris></label>
<button onclick="fetch('/api/customers/7', {method: 'PATCH', body: JSON.stringify({city: city.value})})
  .then(() => said.textContent = 'Saved')">Save</button><p id=said role=status></p>"""


async def test_the_same_edit_runs_again(site, demonstrate, play):
    site.page("/customers/7", EDIT)
    site.route("/api/customers/7", lambda request: {"id": 7})

    async def edit(person):
        await person.click("#city")
        await real_input.press(person.page, "Control+a")
        await real_input.type_keys(person.page, "Lyon")
        await person.click("button")
        await person.see("Saved")

    recipe = await demonstrate("/customers/7", edit)
    assert [(await play(recipe, {"city": "Nice"})).status for _ in range(2)] == ["done", "done"]
    assert [json.loads(request.body) for request in site.requests if request.method == "PATCH"] == [
        {"city": "Nice"}
    ] * 2
