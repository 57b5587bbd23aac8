"""`python -m benchmarks.field`: record each task once, replay it unedited with new values, and read the database."""

import argparse
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from benchmarks.field.application import serving
from benchmarks.field.mlflow import MLFLOW
from benchmarks.field.trac import TRAC
from benchmarks.field.wagtail import WAGTAIL
from benchmarks.speed.setting import workspace

APPLICATIONS = (TRAC, WAGTAIL, MLFLOW)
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


def with_files(values, folder):
    files = {name: folder / value for name, value in values.items() if isinstance(value, Path)}
    for path in files.values():
        path.write_text(f"This is {path.name}.\n")
    return values | files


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


def arguments_for(params, shown, given):
    """A parameter is known by its demonstrated value, and a secret by its place among the passwords."""
    passwords = [value for name, value in given.items() if "password" in name]
    secrets = [param["name"] for param in params if param["secret"]]
    values = {name: passwords[min(at, len(passwords) - 1)] for at, name in enumerate(secrets)}
    for key in (key for key in shown if shown[key] != given[key]):
        names = [param["name"] for param in params if param.get("default") == str(shown[key])]
        if not names:
            raise Failed(f'"{shown[key]}" is no parameter')
        values |= dict.fromkeys(names, given[key])
    return [f"--param={name}={value}" for name, value in values.items()]


def attempt(playwright, server, task, folder):
    """Returns the seconds that a right replay took."""
    shown, given = with_files(task.shown, folder), with_files(task.shown | task.given, folder)
    recipe = folder / "recipe.yaml"
    server.reset()
    arguments = arguments_for(record(playwright, server, task, shown, recipe), shown, given)
    server.reset()
    began = time.monotonic()
    done = subprocess.run([*COMMAND, "replay", recipe, *arguments, "--yes"], capture_output=True, text=True)
    (folder / "replay.log").write_text(done.stdout + done.stderr)
    if not has_effect(server, task, given) and any(server.effect()):
        raise Failed(f"WRONG EFFECT with exit {done.returncode}: {server.effect()}")
    if not has_effect(server, task, given):
        raise Failed(f"exit {done.returncode}, nothing stored" if done.returncode else "FALSE SUCCESS")
    if done.returncode:
        raise Failed(f"exit {done.returncode}, though it was stored")
    return time.monotonic() - began


def check(playwright, server, task, folder):
    """Proves the task itself, with no recorder."""
    began = time.monotonic()
    for values in (task.shown, task.shown | task.given):
        server.reset()
        with persons_browser(playwright) as (context, _):
            context.pages[0].goto(server.url)
            act(server, task, context.pages[0], with_files(values, folder))
    return time.monotonic() - began


def try_tasks(playwright, application, names, trial, folder):
    with serving(application, folder / application.name) as server:
        for name in names:
            (task_folder := folder / f"{application.name}.{name}").mkdir()
            try:
                said = f"ok in {trial(playwright, server, application.tasks[name], task_folder):.1f} s"
            except Failed as failure:
                yield False, f"{task_folder.name:28}{failure}"
            else:
                yield True, f"{task_folder.name:28}{said}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="applications, or tasks such as trac.resolve; all by default")
    parser.add_argument("--check", action="store_true", help="prove the tasks' scripts, without recording them")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the recipes and logs in")
    options = parser.parse_args()
    known = {name for each in APPLICATIONS for task in each.tasks for name in (each.name, f"{each.name}.{task}")}
    if unknown := set(options.names) - known:
        parser.error(f"no such task: {', '.join(sorted(unknown))}")
    wanted, verdicts = set(options.names) or known, []
    with workspace() as scratch, sync_playwright() as playwright:
        folder = (options.keep or scratch / "tasks").resolve()
        folder.mkdir(parents=True)
        for each in APPLICATIONS:
            if names := [name for name in each.tasks if wanted & {each.name, f"{each.name}.{name}"}]:
                for is_ok, line in try_tasks(playwright, each, names, check if options.check else attempt, folder):
                    verdicts.append(is_ok)
                    print(line, flush=True)
    print(f"{sum(verdicts)} of {len(verdicts)} ok")
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
