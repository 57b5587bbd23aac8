async def test_a_control_on_a_huge_page_still_knows_its_relatives_and_its_twins(record, site):
    rows = "<tr><td><a href=#>Open</a><td><b>Open</b><td><i>3 kg</i>" * 2000
    form = "<form><p><button type=button id=save>Save</button></p><button type=button>Save search</button></form>"
    twins = "<p>Outbound</p><button type=button id=near>Edit</button>"
    site.page("/orders", f"{form}{twins}<table>{rows}</table><p>Inbound</p><button type=button>Edit</button>")

    async def act(hands):
        await hands.click("#save")
        await hands.click("#near")

    save, edit = (step.target for step in (await record("orders", act)).recipe.steps[1:])
    assert save.unlike == ("Save search",)
    assert edit.record == ("Outbound",)
