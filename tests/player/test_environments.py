"""One recipe in other surroundings: on another origin, behind a proxy, with someone to tell of a failure."""

import base64
import json
import shlex
import sys

import pytest

from cdp_replay import ReplayFailed, UsageError, replay
from cdp_replay.browser.proxy import ProxyServer, read_proxy
from cdp_replay.player.job import load, prepare
from cdp_replay.player.options import Options
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.store.ledger import Ledger
from tests.support.site import Response

FORM = "<form method=post action='/effect?redirect=/done'><input name=link><button>Add</button></form>"
TELL = [
    sys.executable,
    "-c",
    "import os, sys; open(sys.argv[1], 'w').write(f'[{sys.stdin.read()}, \"{[*os.environ]}\"]')",
]


async def test_another_origin_has_its_own_entries_in_the_ledger(site, play, tmp_path):
    site.page("/form", FORM), site.page("/done", "Done")
    home, staging = site.url()[:-1], site.other_url()[:-1]
    (tmp_path / "add.yaml").write_text(f"""name: add
steps:
- {{action: navigate, url: '{home}/form'}}
- {{action: type, selector: input, value: '{home}/typed', page: '{home}/form'}}
- {{action: click, selector: button, commit: true, page: /form, verify: {{url: '{home}/done'}}}}""")
    main = f"name: main\nend_url: {home}/done\nsteps:\n- {{action: call, recipe: '{tmp_path / 'add.yaml'}'}}"
    main = main.replace("steps:\n", f"steps:\n- {{action: navigate, url: '{home}/done'}}\n")
    results = [await play(main, key="one", base_url=base) for base in (staging, staging, (), home)]
    assert [result.status for result in results] == ["done", "already_done"] * 2
    assert (results[0].warnings, results[0].replay_end_url) == ([], f"{staging}/done")
    assert sorted(entry.summary for entry in Ledger().entries()) == ["", f"at {staging}"]
    hosts = [request.headers["Host"] for request in site.requests if request.method == "POST"]
    assert hosts == [f"localhost:{site.port}", f"127.0.0.1:{site.port}"]
    assert site.effects == [{"link": f"{home}/typed"}] * 2


def test_only_the_named_origins_move():
    urls = ["https://a.example/in?next=https%3A%2F%2Fa.example%2Fx", "https://a.example.org/", "https://a.example:81/"]
    recipe = parse_recipe("steps:\n" + "".join(f"- {{action: navigate, url: '{url}'}}\n" for url in urls))
    moved = load(recipe, base_url=["http://b.example:8/", "https://a.example:81=https://c.example"]).recipe
    assert [step.url for step in moved.steps] == [
        "http://b.example:8/in?next=http%3A%2F%2Fb.example%3A8%2Fx",
        "https://a.example.org/",
        "https://c.example/",
    ]
    assert prepare(recipe, {}, Options(base_url="http://b.example")).options.heal == "propose"
    for wrong in ("b.example", "https://b.example/app", "https://z.example=https://b.example"):
        with pytest.raises(UsageError, match="`base_url`"):
            load(recipe, base_url=wrong)


def test_the_ledger_goes_by_where_the_commits_are_made():
    recipe = parse_recipe("""steps:
- {action: navigate, url: 'https://id.example/login'}
- {action: click, label: Enter, part: sign_in}
- {action: click, label: Save, commit: true, page: 'https://shop.example/new'}""")
    shop = "https://shop.example=https://test.example"
    real, door, test, both = (
        load(recipe, base_url=to) for to in ((), "https://b.example", shop, [shop, "https://b.example"])
    )
    assert real.recipe.id == door.recipe.id != test.recipe.id == both.recipe.id
    assert ("still writes to https://shop.example" in door.warnings[0], test.warnings) == (True, ())


def test_a_site_that_went_on_under_www_moves_whole():
    steps = (
        "- {action: navigate, url: 'http://a.example'}\n- {action: click, label: Go, page: 'https://www.a.example/x'}"
    )
    moved = load(parse_recipe(f"steps:\n{steps}"), base_url="https://b.example")
    assert (moved.recipe.steps[1].page, moved.warnings) == ("https://b.example/x", ())


def test_a_proxy_is_read_without_quoting_it():
    assert read_proxy("ann:p%40ss@proxy.example:3128") == ProxyServer("http://proxy.example:3128", "ann", "p@ss")
    assert read_proxy("https://ann@proxy.example", "kept").password == "kept"
    for wrong in ("http://ann@proxy.example", "socks5://ann:hunter2@proxy.example", "http://ann:hunter2/@x", "ftp://x"):
        with pytest.raises(UsageError) as refusal:
            read_proxy(wrong)
        assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("is_launched", [True, False])
async def test_a_proxy_and_the_site_each_get_their_own_password(site, browser, home, tmp_path, is_launched):
    """The loopback server is the proxy, and answers for the site behind it."""
    seen = []

    def behind_proxy(request):
        given = [request.headers.get(name, "Basic ")[6:] for name in ("Proxy-Authorization", "Authorization")]
        seen.append([base64.b64decode(each).decode() for each in given])
        if not given[0]:
            return Response("", 407, {"Proxy-Authenticate": 'Basic realm="proxy"'})
        if not given[1]:
            return Response("", 401, {"WWW-Authenticate": 'Basic realm="site"'})
        return f"<h1>{request.headers['User-Agent']}</h1>"

    site.route("/who", behind_proxy)
    recipe = parse_recipe(f"""outputs: [{{name: agent}}, {{name: has_gc}}]
steps:
- {{action: navigate, url: '{site.other_url("/who")}'}}
- {{action: extract, selector: h1, bind: agent}}
- {{action: extract, js: typeof gc, bind: has_gc}}""")
    where = {"browser_args": ["--js-flags=--expose-gc"]} if is_launched else {"browser": browser}
    proxy = f"http://gate:Kestrel%4058-moor@127.0.0.1:{site.port}"
    result = await replay(
        recipe,
        proxy=proxy,
        basic_auth=("ann", "other-Pass-41"),
        user_agent="Nightly/1",
        har=tmp_path / "run.har",
        **where,
    )
    assert result.outputs == {"agent": "Nightly/1", "has_gc": "function" if is_launched else "undefined"}
    assert seen == [["", ""], ["gate:Kestrel@58-moor", ""], ["gate:Kestrel@58-moor", "ann:other-Pass-41"]]
    files = [path for path in (*home.rglob("*"), tmp_path / "run.har") if path.is_file()]
    assert not [path for path in files if b"58-moor" in path.read_bytes()]


async def test_a_failure_is_told_with_no_secret_and_a_success_is_not(site, play, tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_SECRET_WORD", "Heron!58kz")
    opening = f"params: [{{name: word, secret: true}}]\nsteps:\n- {{action: navigate, url: '{site.page('/a', 'A')}'}}\n"
    told = tmp_path / "told.json"
    await play(opening, on_failure=[*TELL, told])
    assert not told.exists()
    with pytest.raises(ReplayFailed):
        await play(opening + "- {action: navigate, url: '/gone?{{word}}'}", on_failure=[*TELL, told], evidence=False)
    report, environment = json.loads(told.read_text())
    assert (report["status"], report["failure"]["code"]) == ("failed", "server_error")
    assert "58kz" not in told.read_text() and "CDP_REPLAY_SECRET" not in environment


def test_the_command_tells_of_what_stops_it_before_it_begins(cli, tmp_path):
    told = tmp_path / "told.json"
    done = cli("batch", tmp_path / "absent.yaml", "rows.csv", "--json", "--on-failure", shlex.join([*TELL, str(told)]))
    assert (done.returncode, json.loads(told.read_text())[0]) == (2, done.json)
    done = cli("check", tmp_path / "absent.yaml", "--on-failure", shlex.join([sys.executable, "-c", "exit(9)"]))
    assert (done.returncode, "--on-failure ended with exit code 9" in done.stderr) == (2, True)
