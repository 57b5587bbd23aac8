import threading
from pathlib import Path

import pytest
import trio

import cdp_replay
from cdp_replay import NeedsPerson, OutcomeUnknown, ReplayFailed, StaleRef, UsageError
from cdp_replay.player.reproduce import reproduce
from cdp_replay.recipe.files import load_recipe
from tests.support.refs import ref
from tests.support.site import Response, redirect

DESK = "/agent/desk.html"
WORD = "open-sesame-7731"


async def test_a_session_becomes_a_recipe_and_its_log_replays(backend_of, browser, site, home):
    async with backend_of(goal="File a request", secrets={"door": WORD}) as backend:
        backend.log("instructions", text=f"The word is {WORD}")
        page = await backend.navigate(site.url(DESK), reason="Open the desk")
        typed = await backend.type(ref(page, 'textbox "Who"'), "Cy {{door}}", reason="Name them", param="person")
        await backend.select(ref(page, 'combobox "Team"'), "Blue", reason="Pick the team", param="team")
        await backend.check(ref(page, 'checkbox "Urgent"'), reason="It is urgent")
        hidden = await backend.type(ref(page, 'textbox "Door word"'), secret="door", reason="Give the word")
        filed = await backend.click(ref(page, 'button "File"'), reason="File it")
        await backend.wait("Filed for", reason="See it filed")
        owed = await backend.extract(ref(page, '"$7.00"'), "owed", kind="money", reason="Read the debt")
        path = await backend.save("file")
    first = {"who": "Cy {{door}}", "team": "Blue", "urgent": "on", "word": WORD}
    assert site.effects == [first]
    assert typed.changes == f'+ [{ref(page, "textbox")}] textbox "Who" = "Cy {{{{door}}}}"'
    assert WORD not in str(hidden)
    assert (filed.input_reached.holds, filed.page_changed.holds, filed.effect_persisted.holds) == (True, True, True)
    assert "Filed for Cy" in filed.changes and "Ana" not in filed.changes
    assert owed.value["amount"] == "7.00"

    recipe = load_recipe(path)
    assert [(param.name, param.is_secret) for param in recipe.params] == [
        ("person", False), ("team", False), ("urgent", False), ("door", True),
    ]  # fmt: skip
    assert [step.action for step in recipe.steps if step.commit] == ["click"]
    assert [step.action for step in recipe.steps if step.unvetted] == ["select"]
    result = await cdp_replay.replay("file", {"person": "Di", "team": "Green", "door": WORD}, browser=browser)
    assert site.effects[1] == first | {"who": "Di", "team": "Green"}
    assert result.outputs["owed"] == owed.value

    await cdp_replay.replay(cdp_replay.logged_decisions(backend.result.run_id), {"door": WORD}, browser=browser)
    assert site.effects[2] == first
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert b"host.instructions" in stored and WORD.encode() not in stored


async def test_a_ref_never_reaches_another_record(backend_of, site):
    async with backend_of(yes=True) as backend:
        page = await backend.navigate(site.url(DESK), reason="Open")
        anas, bos = (ref(page, 'button "Delete"', name) for name in ("Ana", "Bo"))
        await backend.page.main.evaluate("document.querySelector('tbody td').textContent = 'Cy'")
        for stale in (anas, "e999", "the button"):
            with pytest.raises(StaleRef, match="new snapshot"):
                await backend.click(stale, reason="Delete Ana")
        await backend.click(bos, reason="Delete Bo")
        await backend.go("reload", reason="Look again")
        with pytest.raises(StaleRef):
            await backend.click(bos, reason="Delete Bo")
    assert site.effects == [{"deleted": "Bo"}]


async def test_a_row_that_is_reused_at_the_last_moment_gets_no_click(backend_of, site):
    async with backend_of(yes=True) as backend:
        page = await backend.navigate(site.url(DESK), reason="Open")
        await backend.page.main.evaluate("onpointermove = () => document.querySelector('tbody td').textContent = 'Cy'")
        with pytest.raises(StaleRef):
            await backend.click(ref(page, 'button "Delete"', "Ana"), reason="Delete Ana")
    assert site.effects == []


@pytest.mark.parametrize(
    ("html", "control", "key"),
    [
        ("<button onclick='effect(1)'>Pay $5</button>", "button", ""),
        ("<div role=dialog>Are you sure? It will be deleted.<button onclick='effect(1)'>OK", "button", ""),
        ("<form action=/effect method=post><input aria-label=Note><button>Place order", "textbox", "Enter"),
        ("<input aria-label='Card number' value=4242424242424242><button onclick='effect(1)'>Next", "button", ""),
        ("<button onclick=\"fetch('/effect', {method: 'DELETE'})\">Tidy</button>", "button", ""),
        ("<button onclick='effect(1)' style='padding: 1em'><i class=icon-trash></i></button>", "button", ""),
    ],
    ids=["name", "question", "default button", "card", "method", "icon"],
)  # fmt: skip
async def test_whatever_is_destructive_needs_a_yes(backend_of, site, html, control, key):
    async with backend_of(evidence=False) as backend:
        page = await backend.navigate(site.page("/p", f"<script src=/site.js></script>{html}"), reason="Open")
        assert "4242" not in str(page)
        with pytest.raises(NeedsPerson, match="Only the person or the host"):
            aim = ref(page, control)
            await (backend.press(key, aim, reason="Go") if key else backend.click(aim, reason="Go"))
    assert [request.method for request in site.requests if request.method != "GET"] == []


async def test_backing_out_and_following_a_price_need_no_yes(backend_of, site):
    html = """<a href="?boots">Boots $49</a><dialog open>Are you sure? It will be deleted.
    <button onclick="parentNode.close()">Cancel</button></dialog>"""
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        with pytest.raises(UsageError, match="a whole dialog"):
            await backend.click(ref(page, "dialog"), reason="Press somewhere")
        assert "- [e2] dialog:" in (await backend.click(ref(page, "button"), reason="Back out")).changes
        assert (await backend.click(ref(page, "link"), reason="Look")).url.endswith("?boots")


async def test_a_destructive_action_is_agreed_to_and_done_once(backend_of, site):
    asked = []
    async with backend_of(confirm=lambda question: asked.append(question) or True) as backend:
        page = await backend.navigate(site.url(DESK), reason="Open")
        done = [
            await backend.click(ref(page, 'button "Delete"', name), reason=f"Delete {name}")
            for name in ("Ana", "Ana", "Bo")
        ]
        recipe = await backend.recipe()
    assert [action.status for action in done] == ["done", "already_done", "done"]
    assert [question.record[0] for question in asked] == ["Ana", "Bo"]
    assert site.effects == [{"deleted": "Ana"}, {"deleted": "Bo"}]
    assert [step.destructive for step in recipe.steps] == [False, True, True]


async def test_a_held_delete_is_sent_once_after_the_yes(backend_of, site):
    site.route("/gone", lambda _: Response({}))
    async with backend_of(confirm=lambda _: True) as backend:
        page = await backend.navigate(site.url(DESK), reason="Open")
        assert (await backend.click(ref(page, 'button "Tidy"'), reason="Tidy")).effect_persisted.holds
        recipe = await backend.recipe()
    assert [request.path for request in site.requests if request.method == "DELETE"] == ["/gone"]
    assert [step.destructive for step in recipe.steps] == [False, True]


async def test_a_click_that_wrote_late_is_not_repeated(backend_of, site):
    html = "<script src=/site.js></script><button onclick='window.send = () => effect(1)'>Save</button>"
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        assert "no write was seen" in str(await backend.click(ref(page, "button"), reason="Save"))
        await backend.page.main.evaluate("send().then(answer => answer.text())")
        assert (await backend.click(ref(page, "button"), reason="Save again")).status == "already_done"


async def test_an_unknown_outcome_is_not_sent_again_by_another_route_or_session(backend_of, site):
    html = "<form action=/save method=post><input type=hidden name=csrf value={}><input name=note aria-label=Note>"
    site.route("/p", lambda _: html.format(len(site.requests)) + "<button>Save</button>")
    site.route("/save", lambda request: Response("Oops", 500) if request.data["note"] == "a" else redirect("/p"))
    async with backend_of(evidence=False) as backend:
        for key in ("", "Enter"):
            page = await backend.navigate(site.url("/p"), reason="Open")
            await backend.type(field := ref(page, "textbox"), "a", reason="Write")
            with pytest.raises(OutcomeUnknown, match="Do not try it again"):
                await (backend.press(key, reason="Save") if key else backend.click(ref(page, "button"), reason="Save"))
            if not key:
                await backend.reset()
        await backend.type(field, "b", reason="Write another")
        assert (await backend.press("Enter", reason="Save")).effect_persisted.holds
    assert [request.data["note"] for request in site.requests if request.method == "POST"] == ["a", "b"]


async def test_a_refused_form_can_be_corrected_and_a_failed_session_reproduces(backend_of, browser, site):
    html = (
        "<input aria-label=Note><button onclick=\"fetch('/save', {method: 'POST', body: previousSibling.value})\">Save"
    )
    site.route("/save", lambda request: Response({}, 200 if request.body == b"good" else 422))
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        for note in ("bad", "good", "worse"):
            await backend.type(ref(page, "textbox"), note, reason="Write")
            try:
                assert (await backend.click(ref(page, "button"), reason="Save")).effect_persisted.holds
                assert note == "good"
            except ReplayFailed as error:
                assert note != "good" and "422" in str(error) and "Nothing was stored" in str(error)
    sent = len(site.requests)
    assert (await reproduce(backend.result.bundle, browser=browser)).reproduced
    assert len(site.requests) == sent


async def test_dialogs_are_reported_then_answered(backend_of, browser, site):
    async with backend_of() as backend:
        page = await backend.navigate(site.url(DESK), reason="Open")
        with pytest.raises(UsageError, match="no question"):
            await backend.answer_dialog(reason="Yes")
        for name, question, text in (("Remind", "Send the reminder?", ""), ("Rename", "New title", "Annex")):
            asked = await backend.click(ref(page, f'button "{name}"'), reason=name)
            assert asked.status == "asked" and question in str(asked)
            assert (await backend.answer_dialog(text=text, reason="Go on")).effect_persisted.holds
        recipe = await backend.recipe()
    assert [[dialog.accept for dialog in step.dialogs] for step in recipe.steps] == [[], [True], [True]]
    await cdp_replay.replay(recipe, {"new_title": "Attic"}, browser=browser)
    assert site.effects == [{"reminded": True}, {"title": "Annex"}, {"reminded": True}, {"title": "Attic"}]


async def test_tabs_are_followed_listed_and_replayed(backend_of, browser, site):
    async with backend_of() as backend:
        first = await backend.navigate(site.url(DESK), reason="Open")
        second = await backend.click(ref(first, 'link "Second desk"'), reason="Open the other")
        assert [(tab["number"], tab["current"]) for tab in await backend.tabs()] == [(1, False), (2, True)]
        await backend.type(ref(second, 'textbox "Who"'), "Second", reason="Name")
        await backend.press("Enter", reason="File")
        await backend.close_tab(reason="Done there")
        third = await backend.navigate(site.url(DESK), new_tab=True, reason="One more")
        assert "Tab 3" in third.changes and "Tab 1" in str(await backend.switch_tab(1))
        await backend.click(ref(first, 'button "File"'), reason="File")
        recipe = await backend.recipe()
    await cdp_replay.replay(recipe, browser=browser)
    assert [effect["who"] for effect in site.effects] == ["Second", "", "Second", ""]


async def test_hover_drag_scroll_and_files_work_and_replay(backend_of, browser, site, tmp_path):
    site.route("/f.txt", lambda _: Response(b"filed", headers={"Content-Disposition": "attachment; filename=f.txt"}))
    (tmp_path / "note.txt").write_text("noted")
    async with backend_of(upload_folders=[tmp_path]) as backend:
        page = await backend.navigate(site.url("/agent/gestures.html"), reason="Open")
        menu = await backend.hover(ref(page, 'button "Menu"'), reason="Open the menu")
        await backend.click(ref(menu, 'button "Archive"'), reason="Archive")
        await backend.drag(ref(page, 'draggable "Card"'), ref(page, '"Shelf"'), reason="Shelve it")
        await backend.upload(ref(page, 'button "Attachment"'), "note.txt", reason="Attach")
        [saved] = (await backend.download(ref(page, 'link "Export"'), reason="Export")).value
        more = await backend.scroll(reason="Load the rest")
        await backend.click(ref(more, 'button "Last"'), reason="Take the last")
        recipe = await backend.recipe()
    assert Path(saved).read_text() == "filed"
    await cdp_replay.replay(recipe, browser=browser)
    assert site.effects == 2 * ["archived", "dropped", "noted", "last"]


async def test_the_host_limits_origins_and_files(backend_of, site, tmp_path):
    allowed, private = tmp_path / "allowed", tmp_path / "private.txt"
    allowed.mkdir(), private.write_text("mine"), (allowed / "link.txt").symlink_to(private)
    site.route("/away", lambda _: redirect(site.other_url("/outside")))
    html = f"<a href=/away>Away</a><iframe src={site.other_url('/outside')}></iframe><input type=file>"
    async with backend_of(origins=[site.url()], upload_folders=[allowed]) as backend:
        for url in (site.other_url("/outside"), private.as_uri(), f"{site.other_url()[:-1]}\\@{site.url()[7:]}"):
            with pytest.raises(UsageError, match=r"off limits|not a web address"):
                await backend.navigate(url, reason="Leave")
        page = await backend.navigate(site.page("/p", html), reason="Open")
        assert "off limits" in str(await backend.click(ref(page, 'link "Away"'), reason="Leave"))
        for path in (str(private), "link.txt", "../private.txt"):
            with pytest.raises(UsageError, match=r"may not be uploaded|does not exist"):
                await backend.upload(ref(page, "button"), path, reason="Attach")
    assert "/outside" not in [request.path for request in site.requests]


@pytest.mark.parametrize(
    "options",
    [{"origins": "https://a.example"}, {"origins": ["https://a.example/path"]}, {"secrets": {"Bad Name": "x"}},
     {"upload_folders": ["/no/such/folder"]}, {"budget": 5}, {"dry_run": True}, {"orgins": []}],
)  # fmt: skip
def test_bad_arguments_are_refused_before_a_browser_starts(options):
    with pytest.raises(UsageError):
        cdp_replay.Backend(**options)


async def test_fields_that_differ_only_by_a_number_stay_apart(backend_of, browser, site):
    labels = ("Address line 1", "Address line 2", "Count 1", "Count 2")
    fields = "".join(f"<label>{label} <input></label>" for label in labels)
    send = "effect([...document.querySelectorAll('input')].map(field => field.value))"
    url = site.page("/", f'<script src="/site.js"></script>{fields}<button onclick="{send}">Save</button>')
    async with backend_of() as backend:
        page = await backend.navigate(url, reason="Open")
        for label, text in zip(labels, ("1 High St", "Flat 4", "2", "3"), strict=True):
            await backend.type(ref(page, f'textbox "{label}"'), text, reason="Fill it in", keys=len(text) == 1)
        await backend.click(ref(page, 'button "Save"'), reason="Save")
        recipe = await backend.recipe()
    await cdp_replay.replay(recipe, {"address_line_2": "Flat 9", "count_2": "7"}, browser=browser)
    assert site.effects == [["1 High St", "Flat 4", "2", "3"], ["1 High St", "Flat 9", "2", "7"]]


async def test_a_click_does_not_wait_for_another_tab(browser, site):
    site.route("/held", lambda request: has_saved.wait(60) and "")
    has_saved = threading.Event()
    site.page("/busy", "<h1>Report</h1>")
    here = site.page("/note", "<script src=/site.js></script><button onclick='effect(1)'>Save</button>")
    block = "setTimeout(() => { const held = new XMLHttpRequest(); held.open('GET', '/held', false); held.send() })"
    async with cdp_replay.Backend(browser, isolated=True) as backend, trio.open_nursery() as nursery:
        await backend.navigate(site.other_url("/busy"), reason="Open the report")
        busy = backend.page
        page = await backend.navigate(here, reason="Open the note", new_tab=True)
        await busy.main.evaluate(block)
        await site.wait_for_request("/held")
        nursery.start_soon(lambda: backend.click(ref(page, "button"), reason="Save"))
        try:
            await site.wait_for_effects(1, 30)
        finally:
            has_saved.set()
    assert site.effects == [1]


async def test_an_agent_is_told_of_a_download_that_gave_no_file(backend_of, site, monkeypatch):
    monkeypatch.setattr("cdp_replay.browser.downloads.Downloads._is_here", lambda *_: False)
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/", "<a href='data:,x' download=f.txt>Export</a>"), reason="Open")
        clicked = await backend.click(ref(page, 'link "Export"'), reason="Export")
    assert clicked.value is None
    assert '"f.txt" gave no file: the browser saved it, but it cannot be read from here' in str(clicked)


async def test_a_plain_action_is_repeated_only_on_purpose_or_if_it_reads(backend_of, site):
    site.route("/search", lambda _: Response({}))
    html = """<script src=/site.js></script><button onclick='effect(1)'>Add note</button>
    <button onclick="fetch('/search', {method: 'POST'})">Search</button>"""
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        add, search = ref(page, 'button "Add note"'), ref(page, 'button "Search"')
        added = [await backend.click(add, reason="Add", another=another) for another in (False, False, True)]
        searched = [await backend.click(search, reason="Look") for _ in range(2)]
    assert [action.status for action in (*added, *searched)] == ["done", "already_done", "done", "done", "done"]
    assert "`another`" in str(added[1]) and site.effects == [1, 1]
