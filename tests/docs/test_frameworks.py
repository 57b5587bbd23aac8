"""The guide's programs, as they stand, in the real frameworks and through `uvx`, with a scripted model.

`.ci/setup frameworks` installs those and fills uv's cache, so nothing here needs the network.
"""

import json
import os
import re
import subprocess

import pytest

from cdp_replay.demo.site import serve_expenses
from cdp_replay.store.recipes import stored_names
from tests.docs.manual import ROOT, blocks_of
from tests.docs.reader import SITE
from tests.support.model import completion
from tests.support.refs import ref

BLOCKS = blocks_of(ROOT / "docs/guides/agent.md")
PROGRAMS = {block.markers["framework"]: block.text for block in BLOCKS if "framework" in block.markers}
[CONFIGURATION] = [block.text for block in BLOCKS if block.markers.get("file") == "mcp.json"]
PYTHON = ROOT / ".tools/frameworks/bin/python"
NO_TELEMETRY = {"LANGSMITH_TRACING": "false", "OTEL_SDK_DISABLED": "true", "FASTMCP_CHECK_FOR_UPDATES": "off"}


def clerk(task):
    """Yields each call of a tool, and is sent the reply. Two mistakes in a row must not end the run."""
    page = yield "browser_navigate", {"url": re.search(r"http\S+", task)[0], "reason": "Open the form"}
    for _ in range(2):
        assert "No snapshot has shown" in (yield "browser_click", {"ref": "e999", "reason": "Guess"})
    fields = [
        {"ref": ref(page, 'textbox "Merchant"'), "text": "Taxi"},
        {"ref": ref(page, 'textbox "Amount"'), "text": "18.00"},
        {"ref": ref(page, 'combobox "Category"'), "options": ["Travel"]},
    ]
    yield "browser_fill_form", {"fields": fields, "reason": "Fill it in"}
    yield "browser_click", {"ref": ref(page, 'button "Save expense"'), "reason": "Save"}
    assert "run_fare" in (yield "recipe_save", {"name": "fare", "description": "File a fare"})


class Model:
    """Speaks both of OpenAI's interfaces, since the frameworks differ in which they use."""

    def __init__(self, site):
        self.requests, self.has_finished, self._clerk = [], False, None
        site.route("/v1/chat/completions", self._chat)
        self.url = site.route("/v1/responses", self._respond).removesuffix("/responses")

    def _next_call(self, request, said):
        self.requests.append(request.data)
        said = said if isinstance(said, str) else "\n".join(part["text"] for part in said)
        self._clerk, reply = (self._clerk, said) if self._clerk else (clerk(said), None)
        try:
            name, arguments = self._clerk.send(reply)
        except StopIteration:
            self.has_finished = "run_fare" in said
            return None
        return {"name": name, "arguments": json.dumps(arguments)}

    def _chat(self, request):
        call = self._next_call(request, request.data["messages"][-1]["content"])
        answer = completion(None if call else "Filed.", "tool_calls" if call else "stop")
        if call:
            calls = [{"id": f"call_{len(self.requests)}", "type": "function", "function": call}]
            answer["choices"][0]["message"]["tool_calls"] = calls
        return answer

    def _respond(self, request):
        last = request.data["input"][-1]
        call, number = self._next_call(request, last.get("output") or last["content"]), len(self.requests)
        words = {"type": "output_text", "text": "Filed.", "annotations": []}
        item = {"type": "message", "role": "assistant", "content": [words]}
        item = {"type": "function_call", "call_id": f"call_{number}", **call} if call else item
        about = {"id": f"response_{number}", "object": "response", "created_at": 0, "model": "scripted"}
        return about | {"status": "completed", "output": [item | {"id": f"item_{number}", "status": "completed"}]}


@pytest.mark.skipif(not PYTHON.exists(), reason="Run `.ci/setup frameworks` first.")
@pytest.mark.parametrize("framework", ["openai-agents", "langchain", "pydantic-ai"])
def test_a_framework_files_an_expense(framework, site, tmp_path):
    model = Model(site)
    with serve_expenses() as expenses:
        address, before = f"127.0.0.1:{expenses.server_port}", len(expenses.expenses)
        configuration = json.loads(CONFIGURATION.replace("/path/to/cdp-replay", str(ROOT)).replace(SITE, address))
        # A client passes on only a few variables, and the server must have the test's home.
        passed_on = {
            name: value for name, value in os.environ.items() if name.startswith(("CDP_REPLAY_", "UV_", "XDG_"))
        }
        configuration["mcpServers"]["browser"]["env"] = passed_on | {"UV_OFFLINE": "1"}
        (tmp_path / "mcp.json").write_text(json.dumps(configuration))
        (tmp_path / "program.py").write_text(PROGRAMS[framework].replace(SITE, address))
        endpoint = {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "scripted", "HTTPS_PROXY": site.url()}
        # With the machine's own proxy, even a request to 127.0.0.1 would leave it.
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".tools/uv/bin")])
        environment = {**inherited, **NO_TELEMETRY, **endpoint, "PATH": path}
        ended = subprocess.run([PYTHON, "program.py"], cwd=tmp_path, env=environment, capture_output=True, text=True)
        stored = [(each["merchant"], each["amount"], each["category"]) for each in expenses.expenses[before:]]
    assert (ended.returncode, ended.stdout) == (0, "Filed.\n"), ended.stderr
    assert stored == [("Taxi", "18.00", "Travel")]
    assert model.has_finished and stored_names() == ["fare"]
    assert "Never repeat an action" in json.dumps(model.requests[0])
