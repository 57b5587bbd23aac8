"""Forms that are no plain page with a Submit button, and commits that are no POST."""

import cdp_replay
from cdp_replay.browser import real_input
from cdp_replay.recipe.files import load_recipe, parse_recipe
from tests.support.debugging import debugging
from tests.support.site import redirect

WIZARD = """<script src=/site.js></script><body style="margin-top: 300px">
<form id=first onsubmit="event.preventDefault(); first.hidden = true; last.hidden = false">
  <label>Name <input id=who></label>
  <label><input id=terms type=checkbox required onchange="next.disabled = !checked"> Agreed</label>
  <button id=next disabled>Next</button></form>
<p id=last hidden>
  <button onclick="effect({who: who.value, terms: terms.checked}).then(() => last.append('Sent'))">Send</button>"""
THROUGH_IT = """steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Name, value: Ada, page: /wizard}}
  - {{action: click, label: Next, page: /wizard, timeout_ms: 1500}}
  - {{action: click, label: Send, commit: true, verify: {{text: Sent}}}}
"""


async def test_a_wizard_whose_next_stays_disabled_is_mended_and_keeps_one_next(browser, site, tmp_path):
    (path := tmp_path / "wizard.yaml").write_text(THROUGH_IT.format(url=site.page("/wizard", WIZARD)))
    async with debugging(browser, path, yes=True) as person:
        await person.click("Continue")
        await person.see("Step 3 was refused")
        await person.click("Agreed", "checkbox")
        await person.click("Next")
        await person.see("Recording · 2 steps")
        await person.click("Insert")
        await person.see("Paused · step 5 of 5")
        await person.click("Continue")
    assert (person.result.status, site.effects) == ("done", [{"who": "Ada", "terms": True}]), person.result.failure
    assert [step.subject for step in load_recipe(path).steps[2:]] == ["Agreed", "Next", "Send"]


OUTER = '<iframe src=/inner style="position: fixed; left: 0; top: 300px; width: 500px; height: 200px; border: 0">'
INNER = """<script src=/site.js></script>
<style>#open, li { position: fixed; left: 0; width: 99px; height: 40px }</style>
<button id=open role=combobox aria-label=Depot aria-controls=list aria-expanded=false style="top: 0"
  onclick="ariaExpanded = true; list.hidden = false">Choose</button>
<ul id=list role=listbox hidden onclick="const box = document.getElementById('open');
  box.textContent = window.depot = event.target.textContent; box.ariaExpanded = false; hidden = true">
  <li role=option style="top: 40px">North</li><li role=option style="top: 80px">South</li></ul>
<button style="margin-left: 200px" onclick="effect({depot: window.depot}).then(() => out.append('Sent'))">Send</button>
<output id=out></output>"""
IN_A_TAB = """steps:
  - {{action: navigate, url: "{url}", tab: 1}}
  - {{action: click, label: Order, commit: false, tab: 1}}
  - {{action: click, label: Send, tab: 2, frame: iframe, commit: true, verify: {{text: Sent}}}}
"""


async def test_a_drawn_dropdown_is_recorded_in_a_frame_of_a_second_tab(browser, site, tmp_path):
    site.page("/outer", OUTER)
    site.page("/inner", INNER)
    url = site.page("/start", "<a href=/outer target=_blank>Order</a>")
    (path := tmp_path / "order.yaml").write_text(IN_A_TAB.format(url=url))
    async with debugging(browser, path, run_to="3", yes=True) as person:
        await person.await_frame("/inner", "document.getElementById('out') !== null")
        await person.see("Paused · step 3 of 3")
        await person.click("Record")
        await person.see("Recording")
        await real_input.click(person.page, (50, 320))
        await person.await_frame("/inner", "!list.hidden")
        await real_input.click(person.page, (50, 400))
        await person.await_frame("/inner", "window.depot")
        await person.click("Insert")
        await person.see("Saved as version")
        await person.click("Continue")
    assert (person.result.status, site.effects) == ("done", [{"depot": "South"}]), person.result.failure
    await cdp_replay.replay(path, {"depot": "North"}, browser=browser)
    assert site.effects[1:] == [{"depot": "North"}]


BY_GET = """steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Note, value: hi}}
  - {{action: click, page: /list, commit: true, target: {{role: link, tag: a, name: Approve, href: /approve/7}}}}
"""


async def test_a_link_that_commits_is_held_at_an_earlier_step(browser, site, tmp_path):
    site.route("/approve/7", lambda request: site.effects.append("approved") or redirect("/list"))
    page = '<p style="margin-top: 300px"><label>Note <input></label> <a href="/approve/7?token=1">Approve</a>'
    (path := tmp_path / "approve.yaml").write_text(BY_GET.format(url=site.page("/list", page)))
    async with debugging(browser, path, yes=True) as person:
        await person.see("Paused · step 2 of 3")
        await person.click("Approve", "link")
        await person.see("Only the run sends a commit")
        await person.click("Continue")
    assert (person.result.status, site.effects) == ("done", ["approved"]), person.result.failure


ADMIN = """<script src=/site.js></script><main id=app style="margin-top: 300px"><label>Email <input></label>
<button onclick="app.innerHTML = user.innerHTML">Sign in</button></main>
<template id=user><label>Email <input id=email></label>
<button onclick="effect(email.value).then(() => app.append('Invited'))">Invite</button></template>"""
SIGNING_IN = """steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Email, value: admin@example.org}}
  - {{action: click, label: Sign in, signs_in: true}}
  - {{action: click, label: Invite, commit: true, verify: {{text: Invited}}}}
"""


async def test_a_field_like_the_sign_ins_is_a_new_one(browser, site, tmp_path):
    (path := tmp_path / "invite.yaml").write_text(SIGNING_IN.format(url=site.page("/admin", ADMIN)))
    async with debugging(browser, path, run_to="4", yes=True) as person:
        await person.see("Paused · step 4 of 4")
        await person.click("Record")
        await person.see("Recording")
        await person.fill("Email", "guest@example.org")
        await person.click("Insert")
        await person.see("New parameter: email")
        await person.click("Continue")
    assert (person.result.status, site.effects) == ("done", ["guest@example.org"]), person.result.failure


DRAFT = """<script src=/site.js></script><form><label>Email <input id=email type=email></label>
<button type=button onclick="email.focus(); setTimeout(() => effect({}), 1800)">Save draft</button></form>"""
SAVING = """steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Email, value: unfinished}}
  - action: click
    label: Save draft
    page: /draft
    commit: true
    verify: {{requests: [{{method: POST, url: /effect, status: 200}}]}}
"""


async def test_a_slow_write_from_an_invalid_field_is_no_refusal_by_the_browser(browser, site):
    await cdp_replay.replay(parse_recipe(SAVING.format(url=site.page("/draft", DRAFT))), browser=browser)
    assert site.effects == [{}]
