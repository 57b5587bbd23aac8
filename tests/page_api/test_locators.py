import re
import struct
from pathlib import Path

import pytest
import trio

from cdp_replay import PageError, PageTimeout, UsageError
from cdp_replay.recipe.files import load_recipe

FINDING = """<title>Team</title><header id=top><h1 id=h style="text-transform: uppercase">The team</h1></header>
<table><tr id=ann><td>Ann O'Neil "A" >> {{x}}<td><button id=e1>Edit</button>
<tr id=bob><td>Bob<td><button id=e2 disabled>Edit</button><button id=e3 hidden>Edit</button></table>
<label>Full name <input id=name placeholder="Your name"></label><input id=box type=checkbox aria-label=Agree checked>
<span id=said>Town</span><input id=town aria-labelledby=said><img id=pic alt="A cat" title=Cat data-testid=cat>
<div id=host class=card></div><p id=p>Hello <b id=b>big</b>
  world</p><input id=go type=submit value=Send>
<script>host.attachShadow({mode: "open"}).innerHTML = "<a id=deep href=#>Inside</a>"</script>"""


async def test_every_way_to_find_an_element(page, show):
    await show(FINDING)
    rows, edit = page.get_by_role("row"), page.get_by_role("button", name="edit")
    wanted = {
        edit: "e1 e2",
        page.get_by_role("button", name="edit", exact=True): "",
        page.get_by_role("button", name=re.compile("^ED", re.I), include_hidden=True): "e1 e2 e3",
        page.get_by_role("button", disabled=True): "e2",
        page.get_by_role("checkbox", checked=True): "box",
        page.get_by_role("heading", name="The team", exact=True, level=1): "h",
        page.get_by_role("banner"): "top",
        page.get_by_role("row", name="Bob Edit").get_by_role("button"): "e2",
        rows.filter(has_text="""O'Neil "A" >> {{x}}"""): "ann",
        rows.filter(has_not_text="ann"): "bob",
        rows.filter(has=page.locator("[disabled]")): "bob",
        rows.filter(has_not=page.get_by_text("Bob")): "ann",
        page.locator("button").filter(visible=False): "e3",
        page.get_by_text("hello big world"): "p",
        page.get_by_text("big", exact=True): "b",
        page.get_by_text("Send"): "go",
        page.get_by_label("full name"): "name",
        page.get_by_label("Town"): "town",
        page.get_by_placeholder("your"): "name",
        page.get_by_alt_text("cat").and_(page.get_by_title("Cat")).and_(page.get_by_test_id("cat")): "pic",
        page.get_by_test_id("ca"): "",
        page.locator("#b").or_(page.locator("#h")): "h b",
        edit.first: "e1",
        edit.last: "e2",
        edit.nth(5): "",
        page.locator("body .card > a"): "deep",
        page.locator("div:has(#deep)"): "host",
        page.locator("#bob").locator("tr button"): "",
        page.locator(":nth-match(tr button, 2)"): "e2",
        page.locator("#go, h1"): "h go",
        page.locator("tr:has-text('bob') button:visible"): "e2",
        page.locator('tr:has(td:text-is("Bob"))'): "bob",
        page.locator("tr:nth-child(2n + 1), label + input"): "ann box",
        page.locator("#p").locator("> b"): "b",
        page.locator("#bob").locator("//button[1]"): "e2",
        page.locator("#b").locator(".."): "p",
        page.locator("text=inside"): "deep",
        page.locator('tr >> nth=1 >> role=button[name="Edit"]'): "e2",
    }
    found = {each: await each.evaluate_all("all => all.map(each => each.id).join(' ')") for each in wanted}
    assert found == wanted
    assert [await each.is_enabled() for each in await edit.all()] == [True, False]
    assert await edit.all_inner_texts() == ["Edit", "Edit"] and await edit.count() == 2
    assert await page.locator("h1").inner_text() == "THE TEAM" and await page.text_content("h1") == "The team"
    assert await page.locator("#pic").get_attribute("lang") is None and await page.locator("#none").is_hidden()
    with pytest.raises(UsageError, match="not valid"):
        await page.locator("tr >").count()


async def test_several_matches_are_listed_and_none_is_pressed(page, show, site):
    await show("<ul><li>Ann <button onclick=effect(1)>Pay</button><li>Bob <button onclick=effect(2)>Pay</button></ul>")
    with pytest.raises(PageError, match=r"(?s)2 elements match.*Ann.*Bob.*Narrow the locator") as raised:
        await page.get_by_role("button", name="Pay").click()
    assert not isinstance(raised.value, TimeoutError) and not site.effects
    assert load_recipe(Path(raised.value.bundle) / "recipe.yaml").steps[0].action == "navigate"
    await page.get_by_role("listitem").filter(has_text="Bob").get_by_role("button").click()
    assert await site.wait_for_effects(1) == [2]


async def test_a_click_waits_for_its_element_and_presses_no_other(page, show, site):
    await show("""<button id=pay disabled>Pay</button>
        <div id=veil role=dialog style="position: fixed; inset: 0">
        <button onclick="effect('closed')">Close</button></div>""")
    await page.evaluate("pay.disabled = false")
    with pytest.raises(PageTimeout, match=r"(?s)timed out after 1500 ms.*Close"):
        await page.locator("#pay").click(timeout=1500)
    # The page draws the button anew as the pointer arrives.
    await page.evaluate("""veil.remove(), pay.onpointerover = () => {
        pay.outerHTML = `<button id=pay onclick="effect('new')">Pay</button>` }""")
    await page.locator("#pay").click()
    assert await site.wait_for_effects(1) == ["new"]
    with pytest.raises(TimeoutError, match="milliseconds"):
        await page.locator("#none").inner_text(timeout=5)


async def test_a_form_is_filled_in_and_sent(page, show, site, tmp_path):
    (receipt := tmp_path / "a.txt").write_text("on disk")
    await show("""<form method=post action=/effect enctype=multipart/form-data>
        <label>Memo <input name=memo value=old></label><input name=code aria-label=Code value=x>
        <textarea name=note aria-label=Note>old</textarea><input name=day type=date aria-label=Day>
        <label><input type=checkbox name=bill hidden> Billable</label><input type=checkbox name=mail checked>
        <select name=kind aria-label=Kind><option value=m>Meals<option value=t>Travel</select>
        <select name=tags multiple><option>a<option>b<option>c</select><input id=short maxlength=2>
        <input type=file name=one hidden><input type=file name=two id=two><p onclick=two.click()>Attach</p></form>""")
    await page.get_by_label("Memo").fill("Soup {{for}} two")
    await page.get_by_label("Code").press_sequentially("Aé1")
    await page.get_by_label("Note").clear()
    await page.get_by_label("Day").fill("2031-04-30")
    for _ in range(2):
        await page.get_by_text("Billable").check()
    await page.uncheck("[name=mail]")
    assert await page.get_by_label("Kind").select_option("Travel") == ["t"]
    assert await page.locator("[name=tags]").select_option(index=[0, 2]) == ["a", "c"]
    await page.locator("[name=one]").set_input_files(receipt)
    async with page.expect_file_chooser() as chooser:
        await page.get_by_text("Attach").click()
    await (await chooser.value).set_files({"name": "b.txt", "mimeType": "text/plain", "buffer": b"in memory"})
    assert await page.get_by_label("Billable").is_checked() and await page.input_value("[name=code]") == "xAé1"
    with pytest.raises(PageError, match="did not keep"):
        await page.locator("#short").fill("long")
    await page.evaluate("document.forms[0].append(document.createElement('button'))")
    await page.get_by_label("Memo").press("Enter")
    assert await page.locator("h1").all_inner_texts() == ["Saved"]
    assert site.effects == [
        {
            **{"memo": "Soup {{for}} two", "code": "xAé1", "note": "", "day": "2031-04-30", "bill": "on", "kind": "t"},
            "tags": ["a", "c"],
            "one": {"filename": "a.txt", "content": b"on disk"},
            "two": {"filename": "b.txt", "content": b"in memory"},
        }
    ]
    with pytest.raises(PageError, match="send its form again"):
        await page.reload()
    assert len(site.effects) == 1


async def test_the_pointer_and_the_keys(page, show):
    await show("""<div id=a draggable=true style="width: 100px; height: 40px; margin: 0">A</div>
        <div id=b style="height: 80px" ondragover="event.preventDefault()">B</div><input id=field>
        <script>seen = []; for (const type of ["click", "dblclick", "contextmenu", "drop"])
          addEventListener(type, (e) => seen.push([type, e.target.id, e.shiftKey].join()))
          a.onclick = (e) => at = [e.offsetX, e.offsetY]</script>""")
    a, b = page.locator("#a"), page.locator("#b")
    await a.click(modifiers=["Shift"], position={"x": 10, "y": 20})
    assert await page.evaluate("at") == [10, 20]
    await a.click(trial=True)
    await b.click(button="right", force=True)
    await b.dblclick()
    await a.drag_to(b)
    await a.hover()
    await page.mouse.down()
    box = await b.bounding_box()
    await page.mouse.move(box["x"] + 50, box["y"] + 50, steps=4)
    await page.mouse.up()
    await b.dispatch_event("click")
    heard = ["click,a,true", "contextmenu,b,false", *["click,b,false"] * 2, "dblclick,b,false", *["drop,b,false"] * 2]
    assert await page.evaluate("seen") == [*heard, "click,b,false"]
    await page.locator("#field").focus()
    await page.keyboard.type("hello")
    await page.keyboard.down("Shift")
    await page.keyboard.press("ArrowLeft")
    await page.keyboard.press("KeyP")
    await page.keyboard.up("Shift")
    await page.keyboard.insert_text("!")
    assert await page.input_value("#field") == "hellP!"


async def test_a_frame_of_another_site(page, show, site):
    site.page("/inner", "<script src=/site.js></script><input id=f><button onclick='effect(f.value)'>Pay</button>")
    await page.add_init_script("window.early = 7")
    await show(f"<div style='height: 1500px'></div><iframe name=pay src={site.other_url('/inner')}></iframe>")
    inner = page.frame_locator("iframe")
    await inner.locator("#f").fill("41")
    await inner.get_by_role("button", name="Pay").click()
    assert await site.wait_for_effects(1) == ["41"]
    assert await page.frame("pay").evaluate("[location.hostname, early]") == [
        site.other_url().split("/")[2].split(":")[0],
        7,
    ]
    assert await inner.locator("#f").evaluate("(field, more) => field.value + more", "!") == "41!"
    await inner.locator("#f").focus()
    await page.locator("body").press("7")
    assert (await inner.locator("#f").input_value()).count("7") == 1
    box, outer = await inner.locator("#f").bounding_box(), await page.locator("iframe").bounding_box()
    assert 0 < box["y"] - outer["y"] < 20
    assert struct.unpack(">II", (await page.locator("iframe").screenshot())[16:24]) == (304, 154)


async def test_a_frame_that_may_run_no_script(page, show):
    await show("<iframe sandbox srcdoc='<input type=checkbox><input id=f>'></iframe>")
    inner = page.frame_locator("iframe")
    await inner.get_by_role("checkbox").click()
    await inner.locator("#f").fill("x")
    assert await inner.get_by_role("checkbox").is_checked() and await inner.locator("#f").input_value() == "x"
    assert await page.frames[1].evaluate("location.href") == "about:srcdoc"


async def test_a_part_of_an_editor_is_filled_only_if_it_is_all_of_it(page, show):
    await show("<div contenteditable id=one><p>a</p></div><div contenteditable id=two><p>a</p><p>b</p></div>")
    await page.fill("#one p", "new")
    with pytest.raises(PageError, match="whole editor"):
        await page.locator("#two p").first.fill("new")
    assert await page.locator("div").all_text_contents() == ["new", "ab"]


async def test_a_click_that_is_cancelled_leaves_no_button_down(page, show):
    await show("""<button onmousedown=console.log(1) onclick="clicked = true">Go</button>
        <script>clicked = false; onmousemove = (event) => buttons = event.buttons</script>""")
    with trio.CancelScope() as scope:
        page.once("console", lambda message: scope.cancel())
        await page.click("button", delay=600_000)
    await page.mouse.move(300, 300)
    assert await page.evaluate("[buttons, clicked]") == [0, False]


async def test_waiting_for_a_state(page, show):
    await show("<p id=p hidden>Hi</p>")
    for change, state in [("0", "attached"), ("p.hidden = false", "visible"), ("p.remove()", "detached")]:
        await page.evaluate(f"void setTimeout(() => {{ {change} }}, 30)")
        await page.locator("p").wait_for(state=state)
        assert await page.is_visible("p") is (state == "visible")
    await page.locator("p").wait_for(state="hidden")
