import datetime
import math
import struct
import zipfile

import pytest
import trio

import cdp_replay
from cdp_replay import BrowserError, ExpectationFailed, PageError, PageTimeout, UsageError, expect
from tests.support.site import Response


async def test_going_places(page, site):
    one, two = site.page("/one", "<title>One</title><a href=/two>On</a>"), site.page("/two", "<title>Two</title>")
    assert (page.url, (await page.goto(one)).status, await page.title()) == ("about:blank", 200, "One")
    async with page.expect_navigation() as arrival:
        await page.get_by_role("link").click()
    assert (page.url, await page.title(), (await arrival.value).url) == (two, "Two", two)
    await page.go_back()
    assert page.url == one
    await page.go_forward()
    assert await page.go_forward() is None and "Two" in await (await page.reload(wait_until="networkidle")).text()
    await page.evaluate("void setTimeout(() => location = '/one', 30)")
    await page.wait_for_url("**/one")
    assert not (await page.goto(site.url("/missing"))).ok
    await page.set_content("<button onclick='this.textContent = 2'>1</button>")
    await page.click("button")
    assert ">2</button>" in await page.content()
    with pytest.raises(UsageError, match="https://"):
        await page.goto("example.test")
    site.route("/never", lambda request: site.stopping.wait() and "")
    with pytest.raises(PageTimeout, match="did not answer"):
        await page.goto(site.url("/never"), timeout=200)
    assert await page.inner_text("button") == "2"


async def test_scripts(page, site):
    policy = {"Content-Security-Policy": "script-src 'nonce-a'", "Content-Type": "text/html"}
    site.route("/strict", lambda request: Response("<p>Hi</p><script nonce=a>own = 3</script>", headers=policy))
    await page.goto(site.url("/strict"))
    when = datetime.datetime(2031, 4, 30, 12, tzinfo=datetime.UTC)
    value = {"text": "</script>\"'`${1}\u2028", "list": [1, 2.5, None, True], "when": when, "far": -math.inf}
    assert await page.evaluate("value => value", value) == value
    for _ in range(2):
        assert await page.evaluate("const more = 1; own + more") == 4
    assert await page.evaluate("async function (n) { return [await n, undefined, 2n ** 64n] }", 1) == [1, None, 2**64]
    assert await page.locator("p").evaluate("p => p.textContent") == "Hi"
    assert await page.wait_for_function("n => ++own > n && []", arg=5) == []
    await page.evaluate("window.isOld = true, location.reload()")
    assert await page.evaluate("window.isOld") is None
    with pytest.raises(PageError, match="code: 7"):
        await page.evaluate("() => { throw {code: 7} }")
    with pytest.raises(PageError, match="RangeError: too far"):
        await page.evaluate("Promise.reject(new RangeError('too far'))")
    with pytest.raises(UsageError, match="set"):
        await page.evaluate("x => x", {1})


async def test_a_function_is_exposed_to_every_document(page, show, site):
    async def half(number):
        await trio.lowlevel.checkpoint()
        return {"half": number / 2, "title": await page.title()}

    noted = []
    await page.expose_function("half", half)
    await page.context.expose_function("note", noted.append)
    assert await page.evaluate("half(1)") == {"half": 0.5, "title": ""}
    await show(f"<title>T</title><iframe src={site.other_url('/inner')}></iframe>")
    assert await page.frames[1].evaluate("half(3)") == {"half": 1.5, "title": "T"}
    await page.evaluate("Promise.all([1, 2, 3, 4].map(each => note(each)))")
    assert noted == [1, 2, 3, 4]
    assert "unsupported operand" in await page.evaluate("half('a').catch(error => error.message)")


async def test_dialogs_and_the_console(page, show):
    await show("<button onclick='console.log(confirm(1), prompt(2))'>Ask</button>")
    said = []
    page.on("console", lambda message: said.append(message.text))
    await page.click("button")
    page.on("dialog", lambda dialog: dialog.accept(f"{dialog.type} {dialog.message}"))
    await page.click("button")
    assert said == ["false null", "true prompt 2"]

    async def broken(message):
        raise KeyError(message.text)

    page.once("console", broken)
    with pytest.raises(KeyError, match="oops"):
        await page.evaluate("console.log('oops'), new Promise(() => {})")


async def test_a_dialog_that_no_handler_answers_is_dismissed(page, show):
    await show("")
    page.on("dialog", lambda dialog: None)
    page.set_default_timeout(300)
    with pytest.raises(PageError, match="No handler answered the confirm"):
        await page.evaluate("void setTimeout(() => answer = confirm('Sure?'))")
        await page.wait_for_event("close", timeout=0)
    page.set_default_timeout(None)
    assert await page.evaluate("answer") is False


async def test_popups_downloads_and_responses(page, show, site, tmp_path):
    site.page("/help", "<title>Help</title><button onclick=window.close()>Done</button>")
    site.route("/file", lambda request: Response(b"a,b", headers={"Content-Disposition": "attachment; filename=r.csv"}))
    await show("""<a href=/help target=_blank rel=opener>Help</a> <a href=/file>File</a>
        <a href=/file target=_blank>In a tab</a>
        <button onclick="effect({n: 1})">Save</button>""")
    async with page.expect_popup() as opened:
        await page.get_by_text("Help").click()
    popup = await opened.value
    await popup.wait_for_url("**/help")
    assert (await popup.title(), await popup.opener(), page.context.pages) == ("Help", page, [page, popup])
    assert (await page.screenshot()).startswith(b"\x89PNG")  # It is behind its popup.
    async with popup.expect_event("close"):
        await popup.click("button")
    with pytest.raises(BrowserError, match="closed"):
        await popup.title()
    async with page.expect_download() as begun:
        await page.get_by_text("File").click()
    download = await begun.value
    await download.save_as(tmp_path / "kept" / download.suggested_filename)
    assert (tmp_path / "kept" / "r.csv").read_bytes() == b"a,b"
    async with page.expect_download() as begun:
        await page.get_by_text("In a tab").click()
    assert (await (await begun.value).path()).read_bytes() == b"a,b"
    async with page.expect_response(lambda response: response.request.method == "POST") as answered:
        await page.click("button")
    response = await answered.value
    assert (await response.json(), response.request.post_data_json) == ({"ok": True}, {"n": 1})


async def test_cookies_settings_and_pictures(browser, site, tmp_path):
    site.page("/page", "<div style='height: 900px'></div>")
    options = {"viewport": {"width": 400, "height": 300}, "locale": "de-DE", "extra_http_headers": {"X-Team": "a"}}
    async with browser.new_page(base_url=site.url(), isolated=True, **options) as page:
        await page.context.add_cookies([{"name": name, "value": "1", "url": site.url()} for name in "ab"])
        await page.context.clear_cookies(name="b")
        await page.goto("/page")
        sent = site.requests[0].headers
        assert (sent["Cookie"], sent["X-Team"], await page.evaluate("navigator.language")) == ("a=1", "a", "de-DE")
        assert [cookie["name"] for cookie in await page.context.cookies(site.url())] == ["a"]
        state = await page.context.storage_state(path=tmp_path / "state.json")
        await page.screenshot(path=tmp_path / "view.png")
        assert struct.unpack(">II", (tmp_path / "view.png").read_bytes()[16:24]) == (400, 300)
        assert struct.unpack(">II", (await page.screenshot(full_page=True))[16:24])[1] > 900
        assert (await page.pdf(format="A4", margin={"top": "1cm"})).startswith(b"%PDF")
    for given in (tmp_path / "state.json", state):
        other = await browser.new_page(storage_state=given)
        assert [cookie["name"] for cookie in await other.context.cookies()] == ["a"]
        await other.close()
    assert page.is_closed() and other.is_closed() and browser.contexts == []
    with pytest.raises(UsageError, match="viewport"):
        await browser.new_page(view_port=None)


async def test_a_programs_own_exception_and_a_cancellation_come_out_as_they_are(browser_address):
    with pytest.raises(KeyError):
        async with cdp_replay.connect(browser_address) as browser, browser.new_page() as page:
            await browser.new_page()
            raise KeyError
    with trio.CancelScope() as scope:
        async with cdp_replay.connect(browser_address) as browser, browser.new_page() as page:
            page.on("console", lambda message: scope.cancel())
            await page.evaluate("console.log(1), new Promise(() => {})")
    assert scope.cancelled_caught and page.is_closed()


async def test_what_is_typed_into_a_password_field_reaches_no_file(page, show, site, home):
    await show("""<form method=post action="/effect?status=500"><input name=a type=password id=a>
        <input name=b type=password id=b onkeydown="console.log('key', event.key)"><input name=c type=password id=c>
        <button>Go</button></form><p id=host></p>
        <script>host.attachShadow({mode: "open"}).innerHTML = "<input type=password>"</script>""")
    await page.type("#host", "fourth-Secret-44")
    with pytest.raises(ExpectationFailed, match="a secret, does not fit"):
        await expect(page.locator("#host input")).to_have_value("fifth-Secret-45", timeout=100)
    await page.fill("#a", "first-Secret-41")
    await page.type("#b", "ǆsecond-Ж42")
    await page.focus("#c")
    await page.keyboard.type("third-Secret-43")
    await page.evaluate("console.log(a.value, b.value, c.value)")
    await page.click("button")
    with pytest.raises(PageTimeout) as raised:
        await page.get_by_text("first-Secret-41").click(timeout=100)
    assert site.effects == [{"a": "first-Secret-41", "b": "ǆsecond-Ж42", "c": "third-Secret-43"}]
    kept = str(raised.value).encode()
    for path in (path for path in home.rglob("*") if path.is_file()):
        kept += path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                kept += b"".join(map(archive.read, archive.namelist()))
    assert raised.value.bundle and b"{{password}}" in kept
    assert [word for word in (b"Secret-4", b"second-", b"key s", b"key 4") if word in kept] == []
