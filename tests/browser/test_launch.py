import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import trio

from cdp_replay import BrowserError, UsageError, connect, launch
from cdp_replay.browser import discovery, events
from cdp_replay.browser import process as process_module
from cdp_replay.browser.address import websocket_address
from cdp_replay.browser.diagnosis import diagnose
from cdp_replay.browser.discovery import find_browser, usual_places
from cdp_replay.browser.flags import command_line
from cdp_replay.browser.process import BrowserProcess, started_early
from cdp_replay.browser.profiles import SCRATCH_PREFIX, Scratch, clear_stale_scratch, profile_folder
from cdp_replay.cdp import open_connection
from tests.support.site import Response

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

HOLD_A_BROWSER = """
import trio, cdp_replay

async def main():
    async with cdp_replay.launch() as browser:
        await browser.cdp.call("Target.createTarget", {"url": "about:blank"})
        try:
            print("open", flush=True)
            await trio.sleep_forever()
        finally:
            with trio.CancelScope(shield=True):
                print((await browser.cdp.call("Browser.getVersion"))["protocolVersion"])

trio.run(main)
"""


@pytest.fixture
def temp(monkeypatch):
    """A TMPDIR of this test's own, short enough for the browser's sockets."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)


def processes_in(folder):
    """The live processes that have `folder` on their command line."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if os.fsencode(folder) in path.read_bytes():
                found.append(path.parent.name)
        except OSError:
            continue
    return found


def assert_processes_end(folder):
    deadline = time.monotonic() + 30
    while processes_in(folder) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not processes_in(folder)


def hold_a_browser(temp):
    child = subprocess.Popen(
        [sys.executable, "-c", HOLD_A_BROWSER],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert child.stdout.readline() == "open\n"
    assert processes_in(temp)
    return child


def script(tmp_path, body):
    path = tmp_path / "not-a-browser"
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@on_linux
async def test_an_error_in_the_block_leaves_no_process_or_folder(temp):
    with pytest.raises(ZeroDivisionError):
        async with launch() as browser:
            await browser.cdp.call("Target.createTarget", {"url": "about:blank"})
            assert processes_in(temp)
            raise ZeroDivisionError
    assert not list(temp.iterdir())
    assert_processes_end(temp)


@on_linux
def test_ctrl_c_spares_the_browser_until_clean_up_is_done_and_then_leaves_nothing(temp):
    child = hold_a_browser(temp)
    os.killpg(child.pid, signal.SIGINT)  # A terminal signals the whole foreground group.
    assert child.communicate(timeout=30)[0].startswith("1.")
    assert not list(temp.iterdir())
    assert_processes_end(temp)


@on_linux
def test_the_browser_ends_when_we_are_killed_and_the_next_launch_clears_its_folder(temp):
    child = hold_a_browser(temp)
    child.kill()
    child.communicate()
    assert_processes_end(temp)
    assert list(temp.glob(f"{SCRATCH_PREFIX}*"))
    BrowserProcess().stop()
    assert not list(temp.iterdir())


def test_the_folder_of_a_live_launch_is_not_cleared(temp):
    live = Scratch()
    live.claim()
    (temp / f"{SCRATCH_PREFIX}just-made").mkdir()
    clear_stale_scratch()
    assert len(list(temp.iterdir())) == 2
    live.remove()


def listening_ports(folder):
    """The TCP ports that the processes of the browser in `folder` listen on."""
    sockets = set()
    for pid in processes_in(folder):
        for descriptor in Path(f"/proc/{pid}/fd").glob("*"):
            with contextlib.suppress(OSError):
                sockets.add(str(descriptor.readlink()))
    rows = [row.split() for table in Path("/proc/net").glob("tcp*") for row in table.read_text().splitlines()[1:]]
    return {int(row[1].split(":")[1], 16) for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets}


@on_linux
async def test_a_launched_browser_listens_on_no_port_unless_asked(temp, site, monkeypatch):
    async with launch(profile="work") as browser, browser.tabs() as tabs:
        await tabs.open(site.page("/", "Hello"))
        assert processes_in(profile_folder("work"))
        assert (listening_ports(profile_folder("work")), browser.address) == (set(), None)
        with pytest.raises(BrowserError, match="CDP_REPLAY_DEBUGGING_PORT"):
            await websocket_address("work")
    monkeypatch.setenv("CDP_REPLAY_DEBUGGING_PORT", "0")
    async with launch() as browser, connect(browser.address):
        assert listening_ports(temp) == {urlsplit(browser.address).port}


@pytest.mark.parametrize("port", ["yes", "-1", "65536"])
def test_a_bad_debugging_port_is_named(monkeypatch, port):
    monkeypatch.setenv("CDP_REPLAY_DEBUGGING_PORT", port)
    with pytest.raises(UsageError, match="CDP_REPLAY_DEBUGGING_PORT"):
        BrowserProcess()


@pytest.mark.parametrize(
    ("product", "agent", "accepted"),
    [
        ("Chrome/142.0.7444.162", "Chrome/150.0", False),
        ("HeadlessChrome/99.0.1", "", False),
        ("Firefox/150.0", "Gecko", False),
        ("Edg/143.0.3650.66", "mine", True),
        ("Vivaldi/7.9", "Chrome/146.0.0.0", True),
    ],
)
async def test_a_browser_too_old_to_keep_answers_is_refused_at_once(tmp_path, product, agent, accepted):
    answer = json.dumps({"id": 1, "result": {"product": product, "userAgent": agent}})
    use_folders = 'touch "$TMPDIR/used" "$TMPDIR/profile/used"'
    stand_in = script(tmp_path, f"{use_folders}; head -c 1 <&3; printf '%s\\0' '{answer}' >&4; sleep 600")
    with contextlib.nullcontext() if accepted else pytest.raises(BrowserError, match=f"{product}.*143 or later"):
        async with launch(executable=stand_in) as browser:
            assert browser.version == product


@pytest.mark.parametrize("launcher", ['exec /snap/bin/chromium "$@"', "exec /usr/bin/flatpak run com.google.Chrome"])
def test_a_snap_or_flatpak_is_passed_over_or_else_refused(tmp_path, monkeypatch, launcher):
    plain, confined = find_browser(), script(tmp_path, launcher)
    (tmp_path / "chromium").symlink_to(confined.with_name("snap"))
    confined.with_name("snap").touch(0o755)
    monkeypatch.delenv("CDP_REPLAY_BROWSER", raising=False)
    monkeypatch.setattr(discovery, "usual_places", lambda *_: [confined, tmp_path / "chromium", plain])
    assert find_browser() == plain
    monkeypatch.setattr(discovery, "usual_places", lambda *_: [confined])
    for chosen in (None, confined, tmp_path / "chromium"):
        with pytest.raises(BrowserError, match=r"is a snap or a Flatpak.*\.deb"):
            find_browser(chosen)


@on_linux
@pytest.mark.parametrize(("hidden", "profile"), [("temp", None), ("temp", "work"), ("home", "work")])
async def test_a_browser_that_cannot_see_our_folders_is_refused(temp, home, tmp_path, monkeypatch, hidden, profile):
    if not shutil.which("unshare") or (await trio.run_process(["unshare", "-rm", "true"], check=False)).returncode:
        pytest.skip("needs a mount namespace")
    private = f'mount -t tmpfs none {temp if hidden == "temp" else home}; mkdir -p "$TMPDIR"'
    run = f'exec {find_browser()} --no-sandbox "$@"'  # It is root in there.
    monkeypatch.setenv(
        "CDP_REPLAY_BROWSER", str(script(tmp_path, f"exec unshare -rm sh -c '{private}; {run}' - \"$@\""))
    )
    finding = (await diagnose(profile=profile))[-1]
    assert finding.status == "failed"
    assert "cannot see" in finding.detail


async def test_a_browser_that_leaves_our_folders_unused_but_sees_them_is_accepted(tmp_path):
    with tempfile.TemporaryDirectory() as elsewhere:
        wrapper = script(tmp_path, f'TMPDIR={elsewhere} exec {find_browser()} "$@"')
        async with launch(executable=wrapper, profile="work") as browser:
            assert (await browser.cdp.call("Target.getBrowserContexts"))["browserContextIds"] == []


async def test_a_plain_address_is_tried_over_https_first(site):
    site.page("/", "Hello")
    async with launch(args=[f"--host-resolver-rules=MAP * 127.0.0.1:{site.port}"]) as browser, browser.tabs() as tabs:
        asked = []
        tabs.subscribe(lambda event: isinstance(event, events.RequestStarted) and asked.append(event.exchange.url))
        page = await tabs.open("http://www.example.com/")
        assert "https://www.example.com/" in asked
        assert page.url == "http://www.example.com/"


async def test_a_port_that_serves_only_its_socket_is_found(site):
    site.route("/json/version", lambda request: Response(status=404))
    assert await websocket_address(str(site.port)) == f"ws://127.0.0.1:{site.port}/devtools/browser"


async def test_a_named_profile_keeps_cookies_and_takes_one_browser_at_a_time(site):
    cookie = {"name": "session", "value": "kept", "url": site.url(), "expires": time.time() + 3600}
    async with launch(profile="work", debugging_port=0) as browser:
        await browser.cdp.call("Storage.setCookies", {"cookies": [cookie]})
        with pytest.raises(BrowserError, match="in use"):
            async with launch(profile="work"):
                pass
        for address in ("work", profile_folder("work")):
            async with connect(address) as second:
                assert (await second.cdp.call("Storage.getCookies"))["cookies"]
    async with launch(profile="work") as browser:
        assert [found["value"] for found in (await browser.cdp.call("Storage.getCookies"))["cookies"]] == ["kept"]


@pytest.mark.parametrize("form", ["http://127.0.0.1:{}", "http://localhost:{}/json/version/", "127.0.0.1:{}", " {} "])
async def test_every_form_of_address_leads_to_the_browser(browser_address, form):
    expected = urlsplit(browser_address)
    found = urlsplit(await websocket_address(form.format(expected.port)))
    assert (found.scheme, found.port, found.path) == ("ws", expected.port, expected.path)


async def test_connecting_leaves_the_browser_and_its_tabs(browser_address):
    async with open_connection(browser_address) as owner:
        tab = await owner.root.call("Target.createTarget", {"url": "about:blank"})
        async with connect(browser_address):
            pass
        assert not (await owner.root.call("Target.getTargetInfo", tab))["targetInfo"]["attached"]
        await owner.root.call("Target.closeTarget", tab)


async def test_a_forwarded_browser_is_reached_where_we_found_it_with_our_token(site):
    site.route("/json/version", lambda request: {"webSocketDebuggerUrl": "ws://0.0.0.0:3000/devtools/browser/1"})
    assert await websocket_address(site.url("?token=t")) == f"ws://127.0.0.1:{site.port}/devtools/browser/1?token=t"
    assert site.requests[0].query == {"token": "t"}


@pytest.mark.parametrize("answer", ["<h1>Welcome</h1>", [], {"webSocketDebuggerUrl": 1}, Response(status=403)])
async def test_a_server_that_is_no_browser_is_reported_without_the_token(site, answer):
    site.route("/json/version", lambda request: answer)
    with pytest.raises(BrowserError, match="Cannot reach a browser") as raised:
        await websocket_address(site.url("?token=hunter2"))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("address", ["", "..", "ftp://127.0.0.1", "http://", "http://127.0.0.1:99999", "no-profile"])
async def test_a_bad_address_is_a_usage_error(address):
    with pytest.raises(UsageError, match="Give http"):
        await websocket_address(address)


async def test_a_browser_that_exits_is_quoted_with_advice(temp, tmp_path):
    broken = script(tmp_path, "echo 'error while loading shared libraries: libnss3.so' >&2; exit 127")
    with pytest.raises(BrowserError, match=r"(?s)exit code 127.*Install the library.*libnss3"):
        async with launch(executable=broken):
            pass
    assert not list(temp.iterdir())


@on_linux
async def test_a_browser_that_hangs_at_the_start_is_ended(temp, tmp_path, monkeypatch):
    silent = script(tmp_path, "sleep 600")
    with trio.move_on_after(0.05):
        async with launch(executable=silent):
            pytest.fail("It never listens.")
    monkeypatch.setattr(process_module, "START_SECONDS", 0.05)
    with pytest.raises(BrowserError, match="did not answer"):
        async with launch(executable=silent):
            pass
    assert not list(temp.iterdir())
    assert_processes_end(temp)


def test_the_browser_is_not_given_secrets(tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_SECRET_PIN", "hunter2")
    with BrowserProcess(executable=script(tmp_path, 'echo "pin=[$CDP_REPLAY_SECRET_PIN]"')) as process:
        process.wait_for_exit(30)
        with pytest.raises(BrowserError, match=r"pin=\[\]"):
            process.check_starting()


@on_linux
def test_the_browser_has_a_session_of_its_own_or_at_least_a_group(tmp_path, monkeypatch):
    def without_setsid(*arguments, setsid=False, **options):
        if setsid:
            raise NotImplementedError
        return spawn(*arguments, **options)

    spawn, waiter = os.posix_spawn, script(tmp_path, "read line <&3")
    with contextlib.suppress(NotImplementedError):  # This Python may be one of those that cannot.
        os.waitpid(spawn("/bin/sh", ["sh", "-c", ":"], {}, setsid=True), 0)
        with BrowserProcess(executable=waiter) as process:
            assert os.getsid(process.pid) == process.pid
    monkeypatch.setattr(os, "posix_spawn", without_setsid)
    with BrowserProcess(executable=waiter) as process:
        assert os.getpgid(process.pid) == process.pid
    with pytest.raises(ChildProcessError):
        os.waitpid(process.pid, os.WNOHANG)


def test_a_browser_started_early_is_taken_once_or_else_ended(temp, tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_BROWSER", str(script(tmp_path, "sleep 600")))
    with started_early(), BrowserProcess.start():
        assert len(list(temp.iterdir())) == 1
    with started_early(), BrowserProcess.start(headless=False):
        assert len(list(temp.iterdir())) == 2
    assert not list(temp.iterdir())


def test_a_chosen_browser_that_is_missing_is_not_replaced(monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_BROWSER", "/nowhere/chrome")
    with pytest.raises(BrowserError, match="CDP_REPLAY_BROWSER is '/nowhere/chrome'"):
        find_browser()


def test_the_usual_places_on_macos_and_windows():
    macos = list(usual_places("darwin", {"HOME": "/Users/a"}))
    assert macos[0] == "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    assert "/Users/a/Applications/Chromium.app/Contents/MacOS/Chromium" in macos
    windows = usual_places("win32", {"PROGRAMFILES(X86)": r"C:\Program Files (x86)"})
    assert r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe" in windows


def test_the_callers_disabled_features_join_ours():
    flags = command_line("/profile", headless=True, extra=["--disable-features=Mine"])
    (features,) = [flag for flag in flags if flag.startswith("--disable-features=")]
    assert {"Mine", "PaintHolding"} <= set(features.split("=")[1].split(","))


@on_linux
def test_only_root_goes_without_the_sandbox(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert "--no-sandbox" not in command_line("/profile", headless=True)


async def test_the_tab_of_a_browser_started_early_is_the_first_that_a_group_opens(site):
    async def pages():
        listed = await browser.cdp.call("Target.getTargets")
        return [info["url"] for info in listed["targetInfos"] if info["type"] == "page"]

    url = site.page("/", "<p>Hello")
    with started_early():
        async with launch() as browser, browser.tabs() as tabs:
            assert len(await pages()) == 1
            first = await tabs.open(url)
            assert len(await pages()) == 1
            assert await first.main.evaluate("location.href") == url
            assert await tabs.open() is not first
