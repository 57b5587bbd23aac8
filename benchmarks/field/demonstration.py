"""A Playwright script plays the person while `cdp-replay record` watches."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Error

COMMAND = (sys.executable, "-m", "cdp_replay")


class Failed(Exception):
    pass


@contextlib.contextmanager
def persons_browser(playwright):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [f"--remote-debugging-port={port}", "--window-size=1366,900"]
    browser = os.environ["CDP_REPLAY_BROWSER"]
    context = playwright.chromium.launch_persistent_context(
        "", executable_path=browser, args=arguments, no_viewport=True
    )
    with contextlib.closing(context):
        yield context, port


def has_effect(server, task, values):
    return server.effect() == tuple(map(sorted, task.effect(**values)))


def act(server, task, page, values):
    try:
        task.act(page, **values)
    except Error as error:
        raise Failed(f"the demonstration broke: {error}") from None
    if not has_effect(server, task, values):
        raise Failed(f"the demonstration stored {server.effect()}")


def record(playwright, server, task, values, recipe):
    """Returns the recipe's parameters."""
    with persons_browser(playwright) as (context, port), recipe.with_name("record.log").open("w") as log:
        command = [*COMMAND, "record", server.url, "-o", recipe, "--connect", str(port), "--json"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log) as recorder:
            try:
                page = context.wait_for_event("page")
                while "Recording" not in Path(log.name).read_text() and recorder.poll() is None:
                    page.wait_for_timeout(100)
                act(server, task, page, values)
                page.wait_for_timeout(1000)
            finally:
                recorder.send_signal(signal.SIGINT)
                said = recorder.stdout.read()
    if recorder.returncode:
        raise Failed(f"the recording exited {recorder.returncode}")
    return json.loads(said)["params"]


def values_for(params, shown, given):
    """A parameter is known by its demonstrated value, and a secret by its place among the passwords."""
    passwords = [value for name, value in given.items() if "password" in name]
    secrets = [param["name"] for param in params if param["secret"]]
    values = {name: passwords[min(at, len(passwords) - 1)] for at, name in enumerate(secrets)}
    for key in (key for key in shown if shown[key] != given[key]):
        names = [param["name"] for param in params if param.get("default") == str(shown[key])]
        if not names:
            raise Failed(f'"{shown[key]}" is no parameter')
        values |= dict.fromkeys(names, given[key])
    return values
