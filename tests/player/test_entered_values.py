"""A value that the page completes, formats or presets, recorded with one input and replayed with others."""

import pytest

from cdp_replay import ReplayFailed, replay
from cdp_replay.browser import real_input
from cdp_replay.recipe.files import load_recipe, parse_recipe

PAGE = """<!doctype html><meta charset=utf-8><script src=/site.js></script>{}
<button id=send onclick="effect({{value: held}}).then(() => out.textContent = 'Sent for ' + held)">Send</button>
<p id=out role=status></p>"""
SUGGESTIONS = """<label>Port <input id=field role=combobox aria-controls=list></label><ul id=list role=listbox></ul>
<script>
let held = "";
const choose = (item) => { field.value = held = item.textContent; list.innerHTML = ""; };
field.oninput = () => {
  const found = ["Malmo", "Malaga", "Corfu", "Cork", "Tallinn"].filter((name) => name.startsWith(field.value));
  const names = [...new Set([...found, "Cork"])];
  list.innerHTML = names.map((name) => `<li role=option><b>${name.slice(0, 3)}</b>${name.slice(3)}`).join("");
};
field.onkeydown = ({ key }) => {
  const active = list.querySelector("[aria-selected]");
  if (key === "Enter") choose(active);
  if (key !== "ArrowDown") return;
  active?.removeAttribute("aria-selected");
  (active?.nextElementSibling ?? list.firstElementChild).setAttribute("aria-selected", "true");
};
list.onclick = ({ target }) => choose(target.closest("li"));
</script>"""
TOGGLE = """<button id=alerts aria-pressed={} onclick="held = this.ariaPressed = String(held !== 'true')">Alerts
</button><script>let held = alerts.ariaPressed;</script>"""
WHOLE_DOLLARS = """<label>Amount <input id=field></label><script>
let held = "";
field.onbeforeinput = (event) => {
  event.preventDefault();
  if (field.selectionEnd > field.selectionStart) held = "";
  held += event.data?.replace(/\\D/g, "") ?? "";
  field.value = `$${Number(held).toLocaleString("en-US")}.00`;
};
</script>"""


@pytest.mark.parametrize("by", ["pointer", "keys", "pointer, with no roles"])
async def test_a_suggestion_picked_after_a_prefix_follows_the_parameter(demonstrate, play, site, tmp_path, by):
    async def act(person):
        await person.type("#field", "Cor")
        if by == "keys":
            for key in ("ArrowDown", "ArrowDown", "Enter"):
                await real_input.press(person.page, key)
        else:
            await person.click("li:nth-child(2) b")
        await person.click("#send")
        await person.see("Sent for Cork")

    bare = SUGGESTIONS.replace(" role=option", "").replace(" role=listbox", "")
    site.page("/ports", PAGE.format(bare if "no roles" in by else SUGGESTIONS))
    (await demonstrate("/ports", act)).save(path := tmp_path / "ports.yaml")
    before = load_recipe(path)
    for typed in ("Tallinn", "Cor"):
        await play(path, {"port": typed})
    assert site.effects == [{"value": "Tallinn"}, {"value": "Cork"}]
    assert load_recipe(path) == before
    if by == "pointer":
        with pytest.raises(ReplayFailed, match='no suggestion has "Tal" as whole words'):
            await play(path, {"port": "Tal"}, step_timeout=1)
        assert len(site.effects) == 2


async def test_a_mask_that_makes_another_amount_of_the_value_stops_the_run(demonstrate, play, site):
    async def act(person):
        await person.type("#field", "1250")
        await person.click("#send")
        await person.see("Sent for 1250")

    site.page("/amount", PAGE.format(WHOLE_DOLLARS))
    recipe = await demonstrate("/amount", act)
    with pytest.raises(ReplayFailed, match="did not keep the text"):
        await play(recipe, {"amount": "12.50"})
    await play(recipe, {"amount": "90000"})
    assert site.effects == [{"value": "90000"}]


@pytest.mark.parametrize("is_pressed", ["false", "true"])
async def test_a_toggle_button_is_set_whatever_its_default(demonstrate, play, site, is_pressed):
    async def act(person):
        await person.click("#alerts")
        await person.click("#send")
        await person.see("Sent for true")

    site.page("/alerts", PAGE.format(TOGGLE.format("false")))
    recipe = await demonstrate("/alerts", act)
    site.page("/alerts", PAGE.format(TOGGLE.format(is_pressed)))
    await play(recipe)
    assert site.effects == [{"value": "true"}]


async def test_text_does_not_follow_a_stolen_focus_into_a_field_that_was_filled(site, browser):
    page = """<!doctype html><script src=/site.js></script><input id=user><input id=city>
    <button onclick="effect([user.value, city.value])">Save</button>
    <script>city.addEventListener("input", () => (user.focus(), user.select()), { once: true })</script>"""
    steps = f"""steps:
    - {{action: navigate, url: "{site.page("/", page)}"}}
    - {{action: type, selector: "#user", value: operator}}
    - {{action: type, selector: "#city", value: Malmo}}
    - {{action: click, selector: button, commit: true}}"""
    await replay(parse_recipe(steps), browser=browser)
    assert site.effects == [["operator", "Malmo"]]
