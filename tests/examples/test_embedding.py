import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.model import ScriptedModel, completion
from tests.support.refs import ref

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*arguments, **environ):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, env=os.environ | environ)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def calling(*calls):
    reply = completion(None, "tool_calls")
    reply["choices"][0]["message"]["tool_calls"] = [
        {
            "id": f"c{n}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(given | {"reason": "x"})},
        }
        for n, (name, given) in enumerate(calls)
    ]
    return reply


def test_the_agent_loop_saves_its_recipe_and_replays_it(site):
    model = ScriptedModel(
        site,
        lambda task: calling(("browser_navigate", {"url": task.split()[1]})),
        lambda page: calling(("browser_click", {"ref": ref(page, 'link "New expense"')})),
        lambda page: calling(
            ("browser_type", {"ref": ref(page, 'textbox "Merchant"'), "text": "Corner Bakery", "param": "merchant"}),
            ("browser_type", {"ref": ref(page, 'textbox "Amount"'), "text": "12.40", "param": "amount"}),
            ("browser_click", {"ref": ref(page, 'button "Save expense"')}),
        ),
        "It is saved.",
    )
    said = run(EXAMPLES / "agent_loop.py", "scripted", OPENAI_BASE_URL=model.url, OPENAI_API_KEY="none")
    assert "The site stored: Corner Bakery, Night Train" in said
    assert len(model.requests) == 4 and "Effect persisted: yes" in model.prompts[-1]


def test_the_asyncio_service_answers_requests_at_once():
    def post(body):
        connection = HTTPConnection(url.netloc, timeout=150)
        connection.request("POST", url.path, json.dumps(body))
        response = connection.getresponse()
        return response.status, json.load(response)

    command = [sys.executable, EXAMPLES / "asyncio_service.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service, ThreadPoolExecutor() as pool:
        try:
            url = urlsplit(service.stdout.readline().strip())
            bodies = [{"merchant": "Taxi", "amount": "18.00"}, {"merchant": "Inn", "amount": "a lot"}, {}]
            answers = list(pool.map(post, bodies))
        finally:
            service.terminate()
    assert [status for status, _ in answers] == [201, 422, 400]
    assert answers[0][1]["saved_amount"] == 18 and service.returncode == 0


def test_the_pytest_suite_passes(browser_address):
    said = run("-m", "pytest", EXAMPLES / "pytest_suite", "-p", "no:cacheprovider", "--replay-connect", browser_address)
    assert "3 passed" in said


def test_the_first_example_records_and_replays():
    said = run(EXAMPLES / "record_and_replay.py")
    assert "Taxi: step 6 failed" in said
    assert said.endswith("The site stored:\n  Corner Bakery\n  Night Train\n  Print Shop\n")
