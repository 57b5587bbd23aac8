import json
import re
import signal
import socket
import subprocess
import urllib.request

import pytest

from cdp_replay import limits
from cdp_replay.panel import api_activities, api_recipes, api_runs
from tests.support.command import COMMAND


def every_route(token):
    routes = [*api_recipes.ROUTES, *api_runs.ROUTES, *api_activities.ROUTES]
    listed = [(min(route.methods), re.sub(r"\{\w+\}", "expense", route.path)) for route in routes]
    return [(method, f"{path}?token={token}") for method, path in [("GET", "/"), *listed]] + [
        ("GET", f"/static/{token}/app.js")
    ]


async def test_every_route_refuses_a_missing_or_wrong_token(client):
    for token in ("", "wrong", client.token[:-1], "%C3%A9"):
        for method, path in every_route(token):
            assert (await client.send(method, path))[0] == 403, path
    assert (await client.send("GET", "/"))[0] == 403
    for method, path in every_route(client.token):
        assert (await client.send(method, path))[0] in (200, 400, 404), path


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_the_token_does_not_help_a_foreign_host_or_origin(client, header):
    headers = {name: value.format(port=client.port) for name, value in header.items()}
    for method, path in every_route(client.token):
        assert (await client.send(method, path, headers=headers))[0] == 403, path


async def test_only_its_own_files_and_stored_recipes_are_served(client, home):
    (home / "private.yaml").write_text("steps: [{action: reload}] # private")
    static = f"/static/{client.token}"
    status, _, headers = await client.send("GET", f"{static}/app.js")
    assert status == 200
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "Set-Cookie" not in headers
    for path in (
        f"{static}/../server.py",
        f"{static}/..%2Fserver.py",
        f"{static}/index.html",
        "/api/recipes/..%2Fprivate/text",
        "/api/recipes/..%5Cprivate/text",
        f"/api/runs/{home}/private.yaml/trace",
        "/api/runs/../trace",
    ):
        status, content, _ = await client.send("GET", f"{path}?token={client.token}")
        assert status in (400, 404), path
        assert b"# private" not in content
    await client.api("/imports", {"upload": "../*"}, expect=404)


async def test_bad_requests_get_a_message(client, site, expense, monkeypatch):
    expense()
    revision = (await client.api("/recipes/expense"))["revision"]
    for path, body, message in [
        ("/recordings", {"name": "new", "url": "not an address"}, "not a web address"),
        ("/recordings", {"name": "expense", "url": site.url()}, "already"),
        ("/recordings", {"name": "a/b", "url": site.url()}, "cannot be a recipe's name"),
        ("/recordings", ["name"], "not a JSON object"),
        ("/checks", {"text": "\ud800"}, "well-formed"),
        ("/recipes/expense/edits", {"edit": "delete_step", "revision": revision}, "needs `step`"),
        ("/recipes/expense/replays", {"params": {"amount": "a lot"}}, "must be a number"),
        ("/recipes/expense/suggestions", {"revision": revision, "request": "Shorten it"}, "CDP_REPLAY_MODEL"),
    ]:
        assert message in json.dumps(await client.api(path, body, expect=400))
    monkeypatch.setattr(limits, "PANEL_REQUEST_BYTES", 100)
    monkeypatch.setattr(limits, "PANEL_UPLOAD_BYTES", 100)
    assert "limit" in (await client.api("/checks", {"text": "x" * 200}, expect=400))["error"]["message"]
    assert "limit" in (await client.api("/uploads?filename=a", b"x" * 200, expect=400))["error"]["message"]


def test_the_command_prints_a_loopback_link_and_ends_on_ctrl_c():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "panel", "--no-open"], **pipes) as process:
        try:
            link = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", link)
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link) as page:
                assert b"<title>cdp-replay" in page.read()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("panel", "--no-open", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "Name no port" in done.stderr
