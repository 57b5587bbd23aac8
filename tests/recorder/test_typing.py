import pytest

from cdp_replay.browser import real_input
from cdp_replay.cdp.domains import dom_debugger


def actions(steps):
    return [step.action for step in steps]


async def test_corrections_leave_one_step_with_the_last_text(round_trip):
    async def act(hands):
        await hands.fill("[name=plain]", "Lyon")
        await hands.fill("[name=notes]", "one\ntwo")
        await hands.click("[name=plain]")
        await hands.press("End", "ArrowLeft", "Backspace")
        await hands.type("ea")
        await hands.click("#send")

    stored = {"plain": "Lyean", "notes": "one\ntwo"}
    steps = await round_trip("text", act, [stored], params={"plain": "Nice"}, replayed=[stored | {"plain": "Nice"}])
    assert actions(steps) == ["type", "type", "click"]


async def test_appended_text_is_the_parameter_and_enter_submits_once(round_trip):
    async def act(hands):
        await hands.fill("[name=greeting]", "Ada")
        await hands.press("Enter")

    steps = await round_trip(
        "text", act, [{"greeting": "Dear Ada"}], params={"greeting": "Bo"}, replayed=[{"greeting": "Dear Bo"}]
    )
    assert [(step.action, getattr(step, "caret", None), step.commit) for step in steps] == [
        ("type", "end", None),
        ("press", None, True),
    ]


async def test_a_field_can_be_emptied_and_a_number_stepped(round_trip):
    async def act(hands):
        await hands.click("[name=greeting]")
        await hands.press("Control+a", "Delete")
        await hands.click("[name=count]", at=(0.3, 0.5))
        await hands.press("ArrowUp", "ArrowUp")
        await hands.click("#send")

    steps = await round_trip("text", act, [{"greeting": "", "count": "3", "counted": True}])
    assert actions(steps) == ["type", "type", "click"]
    assert [step.click_first for step in steps[:2]] == [False, True], (
        "only the field that listens for its click gets one"
    )


async def test_masks_and_boxes_get_the_keys_and_not_what_they_show(round_trip):
    async def act(hands):
        await hands.fill("[name=sort]", "204517")
        await hands.fill("[name=shouted]", "ahoy")
        await hands.fill("fieldset input", "K7Q")
        await hands.click("#send")

    await round_trip(
        "text",
        act,
        [{"sort": "20-45-17", "shouted": "AHOY", "locker": "K7Q"}],
        params={"sort_code": "998877", "shouted": "hi", "locker": "Z2Z"},
        replayed=[{"sort": "99-88-77", "shouted": "HI", "locker": "Z2Z"}],
    )


async def test_chips_are_typed_removed_and_pasted(round_trip):
    async def act(hands):
        await hands.fill("[name=plain]", "oak,elm")
        await hands.press("Control+a", "Control+x")
        await hands.fill("#tags", "fir\nyew\n")
        await hands.press("Backspace", "Control+v")
        await hands.click("#send")

    steps = await round_trip("text", act, [{"tags": "fir|oak|elm"}])
    assert steps[-2].entry == "paste"


async def test_composed_text_is_one_value_and_its_enter_is_no_step(round_trip):
    async def act(hands):
        await hands.click("[name=plain]")
        send = hands.page.cdp.call
        for draft in ("ね", "ねこ", "猫"):
            await send("Input.imeSetComposition", {"text": draft, "selectionStart": 1, "selectionEnd": 1})
        await send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
        await send("Input.insertText", {"text": "猫"})
        await hands.click("#send")

    assert actions(await round_trip("text", act, [{"plain": "猫"}])) == ["type", "click"]


async def test_an_editor_keeps_its_caret_and_format_between_runs(round_trip):
    async def act(hands):
        await hands.fill("#story", "Calmm")
        await hands.press("Backspace", "Control+b")
        await hands.type("sea")
        await hands.click("#send")

    stored, replayed = {"story": "Calm<b>sea</b>"}, {"story": "Rough<b>day</b>"}
    await round_trip("text", act, [stored], params={"story": "Rough", "story_2": "day"}, replayed=[replayed])


async def test_a_code_editor_with_a_hidden_text_area(round_trip):
    async def act(hands):
        await hands.fill("#editor", "a = 12")
        await hands.press("Backspace")
        await hands.click("button")

    await round_trip("code_editor", act, [{"code": "a = 1"}], params={"source": "b = 2"}, replayed=[{"code": "b = 2"}])


async def test_the_suggestion_follows_what_is_typed(round_trip):
    async def act(hands):
        await hands.fill("#port", "Cork")
        await hands.until("list.children.length === 2")
        await hands.click("li = Cork")

    await round_trip("suggest", act, [{"port": "Cork"}], params={"port": "Hull"}, replayed=[{"port": "Hull"}])


async def test_keys_that_pick_a_suggestion_wait_for_the_list(round_trip):
    async def act(hands):
        await hands.fill("#port", "Cork")
        await hands.until("list.children.length === 2")
        await hands.press("ArrowDown", "Enter")

    stored, replayed = [{"port": "Cork Harbour"}], [{"port": "Hull East"}]
    await round_trip("suggest", act, stored, params={"port": "Hull East"}, replayed=replayed)


async def test_the_typed_suggestion_is_picked_by_name_though_keys_chose_it(round_trip):
    async def act(hands):
        await hands.fill("#port", "Cork")
        await hands.until("list.children.length === 2")
        await hands.press("ArrowDown", "ArrowDown", "Enter")

    await round_trip("suggest", act, [{"port": "Cork"}], params={"port": "Hull"}, replayed=[{"port": "Hull"}])


async def test_fields_in_open_and_closed_shadow_roots(round_trip):
    async def act(hands):
        for host, name in (("[mode=open]", "Ada"), ("[mode=closed]", "Bo")):
            x, y = await hands.point(host, at=(0, 0.5))
            await hands.click_at((x + 50, y))
            await hands.type(name)
            await hands.click_at((x + 160, y))

    steps = await round_trip("shadow", act, [{"open": "Ada"}, {"closed": "Bo"}])
    assert [step.target.name for step in steps] == ["open name", "Tag open", "closed name", "Tag closed"]


async def test_a_field_that_only_takes_keys_for_the_page_gets_every_one(round_trip, site):
    site.page(
        "gestures/console.html",
        """<script src=/site.js></script><input aria-label=Command id=sink><p id=line></p><script>
        sink.onkeydown = ({key}) => { key === "Enter" ? effect(line.textContent) : line.append(key); sink.value = "" };
        </script>""",
    )

    async def act(hands):
        await hands.fill("#sink", "list\n")

    await round_trip("console", act, ["list"], params={"command": "purge"}, replayed=["purge"])


async def test_an_editor_that_takes_a_character_over_at_keypress_loses_none(round_trip, site):
    site.page(
        "gestures/takeover.html",
        """<script src=/site.js></script><div id=note contenteditable aria-label=Note>Old</div>
        <button onclick="effect(note.textContent)">Keep</button><script>note.onkeypress = (event) => {
          if (getSelection().isCollapsed) return;
          event.preventDefault();
          note.textContent = event.key;
          getSelection().collapse(note.firstChild, 1);
        }</script>""",
    )

    async def act(hands):
        await hands.click("#note")
        await hands.press("Control+a")
        await hands.type("New")
        await hands.click("button")

    await round_trip("takeover", act, ["New"])


async def test_a_press_beside_a_narrow_combo_box_is_a_press_on_it(record, site):
    site.page("narrow", "<div id=box><input role=combobox aria-label=Crew style='width: 4px'></div>")

    async def act(hands):
        await hands.click("#box")

    assert (await record("narrow", act)).recipe.steps[-1].target.name == "Crew"


async def test_a_password_stays_secret_in_the_field_that_show_swaps_in(record, site):
    site.page(
        "swap",
        """<label>Door key <input id=key type=password></label><button id=show>Show</button><script>
        show.onclick = () => key.outerHTML = "<input id=shown>"</script>""",
    )

    async def act(hands):
        await hands.click("#show")
        await hands.fill("#shown", "amber-kite-51")

    recipe = (await record("swap", act)).recipe
    assert [(param.secret, param.default) for param in recipe.params] == [(True, None)]


async def test_a_fields_listeners_are_asked_for_in_the_pages_own_world(record, site, monkeypatch):
    """Asking across worlds, with `pierce`, crashes the tab at some later collection of garbage."""
    asked, ask = [], dom_debugger.get_event_listeners
    monkeypatch.setattr(dom_debugger, "get_event_listeners", lambda **how: asked.append(how) or ask(**how))
    site.page("/keys", "<input id=heard aria-label=Code onkeydown=0><input id=plain aria-label=Note>")

    async def act(hands):
        await hands.fill("#heard", "ab")
        await hands.fill("#plain", "cd")

    steps = (await record("keys", act)).recipe.steps
    assert [step.entry for step in steps if step.action == "type"] == ["keys", "insert"]
    assert asked and not any(how.get("pierce") for how in asked)


@pytest.mark.parametrize(
    ("moves_on", "defaults"),
    [
        ("", ["12", "34"]),
        ("oninput='b.focus()'", ["1234"]),
        ("maxlength=2 oninput='requestAnimationFrame(() => setTimeout(() => b.focus()))'", ["1234"]),
    ],
)
async def test_numbered_fields_hold_one_value_only_if_the_page_moves_on(record, site, moves_on, defaults):
    site.page("/parts", f"<input id=a aria-label='Part 1' {moves_on}><input id=b aria-label='Part 2'>")

    async def act(hands):
        await hands.click("#a")
        await real_input.insert(hands.page, "12")
        await hands.recorder.settle()
        # As autofill or another program does, with no click and no Tab.
        await hands.until("document.activeElement === b" if moves_on else "b.focus(), true")
        await real_input.insert(hands.page, "34")

    assert [param.default for param in (await record("/parts", act)).recipe.params] == defaults
