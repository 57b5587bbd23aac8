import pytest

from cdp_replay.browser import real_input


def actions(steps):
    return [step.action for step in steps]


async def test_double_right_modified_and_placed_clicks_and_a_shortcut(round_trip):
    async def act(hands):
        await hands.press("Control+k")
        await hands.click("li = Ash", count=2)
        await hands.click("li = Birch", button="right")
        await hands.click("li = Birch", modifiers=["Shift"])
        await hands.click("#plot", at=(0.75, 0.2))
        await hands.click("#more", count=3)
        await hands.drag("#prose", "#prose", start=(0.01, 0.5), end=(0.1, 0.5))
        await hands.click("#send")

    heard = ["shortcut", "double Ash", "right Birch", "shift Birch", "cell 7", "more", "more", "more"]
    steps = await round_trip("pointer", act, [{"heard": heard}])
    assert "drag" not in actions(steps)
    assert [step.click_x for step in steps if step.click_x] == [0.75]


@pytest.mark.parametrize(
    ("handle", "item", "chosen"),
    [
        ("#nested", "button = Weekly", "Weekly"),
        ("#sibling span", "button = Repair", "Repair"),
        ("#toggled span", "button = Invite", "Invite"),
        ("#portal", "button = Manual", "Manual"),
        ("span = Elm", ".row + .row button", "Elm Fell"),
    ],
)
async def test_a_hover_that_reveals_the_target_is_a_step(round_trip, handle, item, chosen):
    async def act(hands):
        await hands.hover(".plain")
        await hands.hover(handle)
        await hands.click(item)

    assert actions(await round_trip("menus", act, [{"chose": chosen}])) == ["hover", "click"]


async def test_passing_over_menus_leaves_no_step(round_trip):
    async def act(hands):
        for handle in ("#nested", "#toggled span", "#portal", "span = Elm"):
            await hands.hover(handle)
        await hands.click(".plain")

    assert actions(await round_trip("menus", act, [{"chose": "Rest"}])) == ["click"]


async def test_drags_end_on_what_was_there_before_they_began(round_trip):
    async def act(hands):
        await hands.drag("p = Spade", "[aria-label=Van]")
        await hands.drag("#thumb", "#track", end=(0.7, 0.5))
        await hands.drag("li = Water", "li = Dig")

    stored = [{"moved": "Spade", "to": "Van"}, {"volume": 7}, {"order": ["Water", "Dig", "Sow"]}]
    steps = await round_trip("drags", act, stored)
    assert actions(steps) == ["drag"] * 3
    assert steps[-1].to.text == "Dig"


async def test_only_scrolling_that_changes_something_is_a_step(round_trip):
    async def act(hands):
        await hands.wheel("#fixed", 100)
        await hands.until("fixed.scrollTop === 100")
        await hands.click("button = Lane 4")
        await hands.wheel("#rules", 500)
        await hands.click("#agree:enabled")
        await hands.wheel("#feed", 500)
        await hands.click("button = Story 4")

    steps = await round_trip("scrolls", act, [{"chose": name} for name in ("Lane 4", "Agree", "Story 4")])
    assert actions(steps) == ["click", "scroll", "click", "click"]
    assert steps[1].value == "end"
    assert steps[-1].scroll_in


async def test_controls_are_set_to_their_state(round_trip):
    async def act(hands):
        await hands.click("label = Quiet room", at=(0.02, 0.5))
        await hands.click("[value=single]")
        await hands.press("ArrowDown", "ArrowDown", "Tab", "ArrowDown")
        await hands.click("option = Breakfast")
        await hands.click("option = Dinner", modifiers=["Control"])
        await hands.drag("[name=heat]", "[name=heat]", start=(0.05, 0.5), end=(0.99, 0.5))
        await hands.click("[name=arrival]", at=(0.1, 0.5))
        await hands.type("0930A")
        await hands.click("#wake")
        await hands.click("button")

    stored = {"quiet": "on", "bed": "double", "floor": "Roof", "meals": "Breakfast,Dinner", "heat": "10"}
    steps = await round_trip("controls", act, [stored | {"arrival": "09:30", "wake": "true"}])
    assert actions(steps) == ["check", "select", "select", "select", "type", "type", "check", "click"]


async def test_several_files_through_a_label_and_a_dropped_one(round_trip, tmp_path):
    paths = {name: tmp_path / name for name in ("a.txt", "b.txt", "c.png", "d.png")}
    for path in paths.values():
        path.write_text("content")

    async def act(hands):
        send = hands.page.cdp.call
        await send("Page.setInterceptFileChooserDialog", {"enabled": True})
        await hands.click("label", at=(0.02, 0.5))
        field = (await send("Runtime.evaluate", {"expression": "papers"}))["result"]["objectId"]
        await send("DOM.setFileInputFiles", {"objectId": field, "files": [str(paths["a.txt"]), str(paths["b.txt"])]})
        await hands.see("Stored")
        await real_input.drop_files(hands.page, await hands.point("#zone"), [str(paths["c.png"])])

    chosen = {"names": ["a.txt", "b.txt"]}
    steps = await round_trip(
        "files",
        act,
        [chosen, {"names": ["c.png"]}],
        params={"file_3": str(paths["d.png"])},
        replayed=[chosen, {"names": ["d.png"]}],
    )
    assert [(step.action, step.entry) for step in steps] == [("upload", "insert"), ("upload", "drop")]


async def test_a_gesture_that_cannot_be_replayed_is_reported(record):
    async def act(hands):
        await hands.wheel("#plot", 100)
        await hands.see("Zoomed")
        await hands.click("#more")

    recorder = await record("gestures/pointer.html", act)
    assert actions(recorder.recipe.steps) == ["navigate", "manual", "click"]
    assert "mouse wheel" in recorder.warnings[0]


async def test_quick_is_only_for_a_target_that_nothing_watches(record):
    async def act(hands):
        await hands.click("li = Dig")
        await hands.click("p = Rake")

    steps = (await record("gestures/drags.html", act)).recipe.steps
    assert [step.quick for step in steps[1:]] == [False, True]


async def test_a_long_press_is_held(round_trip):
    async def act(hands):
        await real_input.hold(hands.page, await hands.point("#send"), 0.8)

    (step,) = await round_trip("pointer", act, [{"heard": ["held"]}])
    assert step.hold_ms >= 800
