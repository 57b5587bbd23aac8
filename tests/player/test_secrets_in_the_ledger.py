"""A secret that no parameter is marked as stays out of the progress lines and the ledger all the same."""

import pytest

from cdp_replay import OutcomeUnknown, ReplayFailed

TOKEN = "Zk8pW3nR6tXq2LvM9bHs4JdC"
PAGE = f"""<script src=/site.js></script><input id=f1 aria-label=Passphrase><input id=f2>
<a id=link href="/file?token={TOKEN}">File</a><button onclick="effect(f1.value + f2.value)">Save</button>"""


def stored(home):
    return b"".join(path.read_bytes() for path in home.glob("store.sqlite3*"))


@pytest.mark.parametrize(("name", "aim"), [("db_password", "selector: '#f2'"), ("word", "label: Passphrase")])
async def test_a_password_in_a_plain_parameter_is_masked(site, play, home, name, aim):
    recipe = f"""
        params: [{{name: {name}}}]
        steps:
        - {{action: navigate, url: "{site.page("/form", PAGE)}"}}
        - {{action: type, {aim}, value: "{{{{{name}}}}}"}}
        - {{action: click, selector: button, commit: true}}
    """
    told = []
    result = await play(recipe, {name: "larch moth fen"}, on_progress=told.append)
    assert site.effects == ["larch moth fen"]
    assert "larch" not in str(told) and b"larch" not in stored(home)
    assert "secret: true" in result.warnings[0]


def with_link(site, last=""):
    return f"""
        outputs: [{{name: link}}]
        steps:
        - {{action: navigate, url: "{site.page("/form", PAGE)}"}}
        - {{action: extract, selector: "#link", attribute: href, bind: link}}
        - {{action: click, selector: button, commit: true}}
        {last}
    """


async def test_a_token_in_an_output_reaches_the_caller_and_not_the_store(site, play, home):
    assert TOKEN in (await play(with_link(site))).outputs["link"]
    assert TOKEN.encode() not in stored(home)
    again = await play(with_link(site))
    assert again.status == "already_done" and "keeps no tokens" in again.warnings[-1]


async def test_a_run_is_not_resumed_with_a_link_that_has_lost_its_token(site, play):
    recipe = with_link(site, '- {action: navigate, url: "{{link}}"}')
    with pytest.raises(ReplayFailed, match="404"):
        await play(recipe)
    with pytest.raises(OutcomeUnknown, match="cannot be resumed"):
        await play(recipe, resume=True)
    assert len(site.effects) == 1
