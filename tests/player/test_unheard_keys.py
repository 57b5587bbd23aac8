"""Keys that the guard on a step's target cannot hear are not taken for lost."""

from cdp_replay import replay
from cdp_replay.recipe.files import parse_recipe

COUNT = "<script>addEventListener('keydown', (event) => top.keys.push(event.key))</script>"
RECIPE = """
version: 1
steps:
  - {action: navigate, url: "%s"}
  - {action: press, selector: "#outer", value: Shift}
  - {action: click, selector: "#enter"}
  - {action: press, selector: "#holder", value: "7"}
  - {action: click, selector: "#send", commit: true}
"""


async def test_a_lone_modifier_and_a_key_for_a_frame_in_the_target_are_sent_once(browser, site):
    site.page("/inner", f"<input id=inner>{COUNT}")
    url = site.page(
        "/page",
        f"""<script src=/site.js></script><script>keys = []</script>{COUNT}<input id=outer>
        <button id=enter onclick="frames[0].inner.focus()">Edit</button>
        <div id=holder><iframe src=/inner></iframe></div><button id=send onclick="effect(keys)">Send</button>""",
    )
    await replay(parse_recipe(RECIPE % url), browser=browser)
    assert site.effects == [["Shift", "7"]]
