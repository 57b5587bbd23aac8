"""A recorded step that a person aims at another control, by changing its own lines in the file and nothing else."""

import pytest

from cdp_replay import Recorder, ReplayFailed
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from tests.support.gestures import Hands

PAGE = """<script src="/site.js"></script><h1>Note</h1>
<label>Title <input id="subject"></label> <label>Remark <input id="remark"></label>
<button id="keep" onclick="send('/effect', 'keep')">Keep</button>
<button onclick="send('/effect', 'publish')">Publish</button>
<button onclick="send('/elsewhere', 'archive')">Archive</button><p role="status"></p>
<script>async function send(path, verb) {
  const stale = (field) => field.value.replace("Stale", "Other");
  await fetch(path, {method: "POST", body: JSON.stringify({verb, title: stale(subject), remark: stale(remark)})});
  document.querySelector("p").textContent = "The note was saved";
}</script>"""


async def test_it_acts_on_the_new_control_under_the_old_guards(browser, site, play):
    site.page("/elsewhere", "{}")
    async with Recorder(browser, site.page("/note", PAGE)) as recorder:
        hands = Hands(recorder.page)
        await hands.until("document.readyState === 'complete'")
        await hands.fill("#subject", "Spring fair")
        await hands.click("#keep")
        await hands.until("!document.querySelector('p:empty')")
        await recorder.settle()
    text = dump_recipe(recorder.recipe)
    site.effects.clear()

    def aimed(**names):
        steps, section, entries = text.partition("\nrecorded:")
        for old, new in names.items():
            steps = steps.replace(f"name: {old}}}", f"name: {new}}}")
        return parse_recipe(steps + section + entries)

    both = aimed(Keep="Publish", Title="Remark")
    with pytest.raises(ReplayFailed) as stopped:
        await play(both, {"title": "Stale words"})
    assert (stopped.value.result.failure.code, site.effects) == ("wrong_value", [])
    await play(both, {"title": "Autumn fair"})
    assert site.effects == [{"verb": "publish", "title": "", "remark": "Autumn fair"}]

    result = await play(aimed(Keep="Archive"), {"title": "Winter fair"})
    assert [request.path for request in site.requests if request.method == "POST"][-1] == "/elsewhere"
    assert result.steps[-1].effect_persisted.holds and "changed by hand" in " ".join(result.warnings)
