"""Every example in the manual is carried out, page by page, in one folder and against the bundled site.

| Block | What is done with it |
|---|---|
| `python` | It runs, on Trio if it awaits. Its names last for the page, and its `test_` functions are called. |
| `sh` | Each command must exit with 0. not_run.py lists those that are only parsed. |
| `console` | The same for each `$ command`, whose output must have the lines below it, in that order. |
| `text output` | The block before it must have printed these lines. |
| `yaml` | A recipe with a `version` that begins with `navigate` is replayed. Any other part of a recipe is loaded. |
| `json`, `toml`, `ini`, `csv`, `dotenv` | It is parsed. |

In lines that are compared, `…` stands for anything, and seconds and times of day may differ. Markers follow the
language on the fence's line, where a reader does not see them:

| Marker | Meaning |
|---|---|
| `file=NAME` | The block is saved as this file. A recipe is then left for a later example to replay. |
| `shows=NAME` | This file has the block's lines. |
| `exit=N` | The last command's exit code. |
| `site=new-look,sign-in` | The site's switches from here on, or `none`. |
| `stores=Taxi,Inn` | The merchants of the expenses that the site stores during the block, or `none`. |
| `person=NAME` | Who of people.py works the window. By default an expense is filed, or `debug` is run to its end. |
| `framework=NAME` | The program needs this agent framework, so test_frameworks.py runs it. |
| `diagram` | A `text` block that is a picture. |

http://127.0.0.1:8765 is the site, http://127.0.0.1:9222 is a running browser, and no other host has an address. No
browser has a window. Apart from BEGIN_WITH_NOTHING, a page begins with expense.yaml as the tutorial records it, stored
as `expense` too, with expenses.csv, and with the site's password in the environment.
"""

import os
import shutil
from pathlib import Path
from unittest import mock

import pytest

from cdp_replay import Recorder, sync
from cdp_replay.browser import process
from cdp_replay.demo.pages import PASSWORD
from cdp_replay.demo.site import SAMPLES, serve_expenses
from cdp_replay.player.plugins.debugging.debugger_bar import DebuggerBar
from cdp_replay.store.catalog import add_to_store
from tests.docs import people
from tests.docs.manual import PAGES, Block, blocks_of, name_of
from tests.docs.reader import SITE, Reader

BEGIN_WITH_NOTHING = ("README.md", "tutorial.md", "guides/nightly.md", "guides/scraping.md")
ROWS = "merchant,amount,category,billable\nTaxi,18.00,Travel,yes\nInn,95.00,Travel,no\n"
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


@pytest.fixture(scope="module")
def practice_site():
    with serve_expenses() as site:
        yield site


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    """Keeps the tutorial's recording for the pages that go on from it."""
    return tmp_path_factory.mktemp("recordings")


@pytest.fixture
def replay_browser(browser_address):
    with sync.connect(browser_address) as browser:
        yield browser


@pytest.fixture
def reader(practice_site, browser_address, tmp_path, tmp_path_factory, monkeypatch, request):
    """The shared browser starts first, or it would keep this fixture's flags for all the tests that follow."""
    reader = Reader(practice_site, tmp_path_factory.mktemp("user"), request.getfixturevalue)
    command_line, start_toolbar = process.command_line, DebuggerBar.start

    def without_a_window(profile, *, headless, extra):
        return command_line(profile, headless=True, extra=[*extra, LOOPBACK_ONLY])

    async def demonstrate(recorder):
        await (reader.person or people.file_an_expense)(recorder.page)

    async def work_the_toolbar(bar):
        await start_toolbar(bar)
        tabs = bar._tabs

        async def work():
            await tabs.until(lambda: tabs.open_pages, 60)
            await (reader.person or people.run_to_the_end)(tabs.open_pages[0])

        tabs.start_soon(work)

    monkeypatch.setattr(process, "command_line", without_a_window)
    monkeypatch.setattr(Recorder, "wait", demonstrate)
    monkeypatch.setattr(DebuggerBar, "start", work_the_toolbar)
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")  # `debug` looks for a display before it asks for a window.
    monkeypatch.chdir(tmp_path)
    practice_site.start_over(SAMPLES)
    with mock.patch.dict(os.environ):
        yield reader


def go_on_from_the_tutorial(reader, site, recordings):
    if not any(recordings.iterdir()):
        reader.follow(Block(0, "sh", {}, f"cdp-replay record http://{SITE}/expenses/new -o expense.yaml"))
        shutil.copytree(".", recordings, dirs_exist_ok=True)
        site.start_over(SAMPLES)
    shutil.copytree(recordings, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=name_of)
def test_a_reader_can_follow(page, reader, practice_site, recordings, tmp_path_factory):
    blocks = blocks_of(page)
    if name_of(page) not in BEGIN_WITH_NOTHING:
        os.environ["CDP_REPLAY_SECRET_PASSWORD"] = PASSWORD
        Path("expenses.csv").write_text(ROWS)
        if any("expense" in block.text for block in blocks):
            with mock.patch.dict(os.environ, CDP_REPLAY_HOME=str(tmp_path_factory.mktemp("home"))):
                go_on_from_the_tutorial(reader, practice_site, recordings)
            add_to_store(Path("expense.yaml"))
    for block in blocks:
        try:
            reader.follow(block)
        except BaseException as error:
            error.add_note(f"In the example at {name_of(page)}:{block.line}")
            raise


@pytest.mark.parametrize(
    ("language", "markers", "text", "complaint"),
    [
        ("", {}, "cdp-replay list\n", "No test knows"),
        ("text", {}, "Done\n", "Say what the text is"),
        ("sh", {"exits": "1"}, "cdp-replay list\n", "The markers are"),
        ("sh", {}, "cdp-replay show nothing.yaml\n", "exited with 2"),
        ("sh", {}, "cdp-replay worker --job 2\n", "No such option"),
        ("sh", {"stores": "Taxi"}, "cdp-replay list\n", r"The site stored \[\]"),
        ("console", {}, "$ cdp-replay effects\nOne effect.\n", "not in its place"),
        ("yaml", {}, "- {action: clik}\n", "clik"),
        ("crontab", {}, "61 2 * * * cdp-replay list\n", "minute"),
    ],
)
def test_a_wrong_example_is_found_out(reader, language, markers, text, complaint):
    with pytest.raises(Exception, match=complaint):
        reader.follow(Block(1, language, markers, text))
