"""The official MCP client against `cdp-replay mcp`."""

import json
import os
import subprocess
import threading

import pytest
import trio
from mcp import Client, StdioServerParameters, types
from mcp.client.stdio import stdio_client

from cdp_replay.agent.mcp_server import _result_of
from cdp_replay.agent.tool_schema import Tool, ToolReply, of, text
from cdp_replay.errors import UsageError
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.recipes import stored_path
from tests.support.command import COMMAND
from tests.support.refs import ref
from tests.support.shop import OK, PAGE, Shop


def client_of(*arguments, environ=(), **options):
    command, *rest = [*COMMAND, "mcp", *arguments]
    server = StdioServerParameters(command=command, args=rest, env={**os.environ, **dict(environ)})
    return Client(stdio_client(server), **options)


async def call(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.content[0].text


async def test_a_client_drives_the_django_admin_then_calls_its_recipe(django_admin, home):
    secrets = {"admin_password": django_admin.password, "new_password": "violet-anchor-2291"}
    environ = {f"CDP_REPLAY_SECRET_{name.upper()}": value for name, value in secrets.items()}
    flags = ["--origin", django_admin.url("/"), "--secret", "admin_password", "--secret", "new_password"]
    said = []
    async with client_of(*flags, environ=environ) as client:

        async def act(tool, **arguments):
            said.append(await call(client, f"browser_{tool}", reason="To add a user", **arguments))
            return said[-1]

        page = await act("navigate", url=django_admin.url())
        await act("type", ref=ref(page, 'textbox "Username:"'), text=django_admin.username, param="admin")
        await act("type", ref=ref(page, 'textbox "Password:"'), secret="admin_password")
        page = await act("click", ref=ref(page, 'button "Log in"'))
        page = await act("click", ref=ref(page, 'link "Add"', '"Users"'))
        await act("type", ref=ref(page, 'textbox "Username:"'), text="noor", param="username")
        await act("type", ref=ref(page, 'textbox "Password:"'), secret="new_password")
        await act("type", ref=ref(page, 'textbox "Password confirmation:"'), secret="new_password")
        page = await act("click", ref=ref(page, 'button "Save"'))
        assert "Effect persisted: yes" in page
        await act("extract", ref=ref(page, 'textbox "Username:"'), name="added")
        plan = await call(client, "recipe_save", name="add user", description="Add a user to the admin")
        assert "[commit]" in plan and 'username (text, default "noor")' in plan and "run_add_user" in plan

        tool = next(tool for tool in (await client.list_tools()).tools if tool.name == "run_add_user")
        assert tool.input_schema["required"] == ["admin", "username"] and "whole task" in tool.description
        result = await client.call_tool("run_add_user", {"admin": django_admin.username, "username": "tomas"})
        assert not result.is_error, result.content[0].text
        outputs = result.structured_content["outputs"]
        assert outputs["added"] == "tomas" and outputs["user_url"].endswith(f"/user/{outputs['user_id']}/change/")

        refused = await client.call_tool("run_add_user", {"admin": django_admin.username, "username": "noor"})
        assert refused.is_error
        for evidence in ("already exists", "Evidence:", "Nothing was stored"):
            assert evidence in refused.content[0].text
    assert django_admin.usernames() == ["noor", "tomas"]
    assert all(django_admin.has_password(name, secrets["new_password"]) for name in ("noor", "tomas"))
    everything = "".join(said).encode() + b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert not any(secret.encode() in everything for secret in secrets.values())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_person_is_asked_for_a_yes_through_the_client(site, browser_address, mode):
    questions, notices = [], []

    async def person(_context, question):
        questions.append(question.message)
        return types.ElicitResult(action="accept", content={"agree": "Bo" in question.message})

    async def hear(message):
        notices.append(type(message))

    options = {"mode": mode, "elicitation_callback": person, "message_handler": hear}
    async with client_of("--connect", browser_address, **options) as client:
        page = await call(client, "browser_navigate", url=site.url("/agent/desk.html"), reason="Open")
        anas, bos = ({"ref": ref(page, 'button "Delete"', name), "reason": "Tidy up"} for name in ("Ana", "Bo"))
        assert "takes no `yes`" in (await client.call_tool("browser_click", anas | {"yes": True})).content[0].text
        assert (await client.call_tool("browser_click", anas)).is_error
        await call(client, "browser_click", **bos)
        await call(client, "recipe_save", name="tidy", description="Tidy up")
        assert (await client.call_tool("browser_screenshot", {})).content[1].mime_type == "image/png"
    assert site.effects == [{"deleted": "Bo"}]
    assert len(questions) == 2 and all('"Delete"' in question for question in questions)
    assert mode != "legacy" or types.ToolListChangedNotification in notices


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_run_reports_its_steps_as_progress(site, browser_address, mode):
    shop, heard = Shop(site), []
    shop.recipe().save(stored_path("shop"))

    async def hear(progress, _total, message):
        heard.append((progress, message))

    async with client_of("--connect", browser_address, mode=mode) as client:
        assert not (await client.call_tool("run_shop", {"buyer": "Bo"}, progress_callback=hear)).is_error
    assert [progress for progress, _ in heard] == list(range(1, len(heard) + 1))
    assert {f"Step {number} of 3" for number in (1, 2, 3)} <= {message.partition(":")[0] for _, message in heard}


@pytest.mark.parametrize("tool", ["run_shop", "browser_click"])
async def test_a_cancelled_call_waits_for_its_writes_answer(site, browser_address, tool):
    shop, arrived, release = Shop(site), threading.Event(), threading.Event()
    shop.fates = [(True, lambda: arrived.set() or (release.wait(60) and OK))]
    shop.recipe().save(stored_path("shop"))
    async with client_of("--connect", browser_address, "--yes") as client:
        page = await call(client, "browser_navigate", url=site.url(PAGE), reason="Open")
        arguments = {"buyer": "Bo"} if tool == "run_shop" else {"ref": ref(page, "button"), "reason": "Buy"}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(client.call_tool, tool, arguments)
            assert await trio.to_thread.run_sync(arrived.wait, 60)
            nursery.cancel_scope.cancel()
        await client.list_tools()  # Once this is answered, the server has heard of the cancel.
        release.set()
        await call(client, "browser_snapshot")  # This waits for the cancelled call to end.
    assert ([line.entry.outcome for line in Ledger().entries()], shop.attempts) == (["done"], 1)


def test_the_oldest_protocol_is_answered_and_kill_ends_a_server_whose_client_is_silent():
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    with subprocess.Popen([*COMMAND, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
        print(json.dumps(request), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["result"]["protocolVersion"] == "2024-11-05"
        server.terminate()
        assert (server.wait(60), server.stdout.read()) == (130, "")


def test_half_a_surrogate_pair_in_an_output_can_be_sent():
    assert '"cut ?"' in _result_of(ToolReply("Done", data={"outputs": {"title": "cut \ud83d"}})).model_dump_json()


def test_numbers_are_read_as_json_schema_has_them():
    tool = Tool("turn", "", print, optional={"page": of("integer"), "seconds": of("number")})
    assert repr(tool.checked({"page": 2.0, "seconds": 0.5})) == "{'page': 2, 'seconds': 0.5}"
    with pytest.raises(UsageError, match="NaN is not a number"):
        tool.checked('{"seconds": NaN}')


def test_every_fault_in_the_arguments_is_named_and_nothing_is_coerced():
    optional = {"first-name": text(), "keys": of("array", items=text("", "Alt", "Shift")), "on": of("boolean")}
    tool = Tool("turn", "", print, {"ref": text()}, optional | {"n": of("number"), "fields": of("object")})
    with pytest.raises(UsageError) as caught:
        tool.checked({"first-name": 7, "keys": ["Shfit"], "on": "false", "n": True, "fields": [], "kyes": []})
    for fault in (
        "`ref` is missing.",
        "`first-name` must be text; this is 7.",
        "`keys` cannot be 'Shfit'. Did you mean 'Shift'?",
        "`on` must be true or false",
        "`n` must be a number",
        "`fields` must be a mapping",
        "It takes no `kyes`. Did you mean 'keys'?",
    ):
        assert fault in str(caught.value)
    good = {"ref": "e1", "n": 10**20 + 1, "keys": ["Alt"], "fields": {"a": [1, None]}}
    assert tool.checked(good | {"on": None}) == good


def test_a_secret_without_a_value_is_refused(cli):
    done = cli("mcp", "--secret", "password")
    assert done.returncode == 2 and "CDP_REPLAY_SECRET_PASSWORD" in done.stderr
