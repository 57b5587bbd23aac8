"""`python -m benchmarks.field`: record each task once, replay it unedited with new values, and read the database."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.field.application import serving
from benchmarks.field.demonstration import COMMAND, Failed, act, has_effect, persons_browser, record, values_for
from benchmarks.field.mlflow import MLFLOW
from benchmarks.field.trac import TRAC
from benchmarks.field.wagtail import WAGTAIL
from benchmarks.speed.setting import workspace

APPLICATIONS = (TRAC, WAGTAIL, MLFLOW)


def with_files(values, folder):
    files = {name: folder / value for name, value in values.items() if isinstance(value, Path)}
    for path in files.values():
        path.write_text(f"This is {path.name}.\n")
    return values | files


def attempt(playwright, server, task, folder):
    """Returns the seconds that a right replay took."""
    shown, given = with_files(task.shown, folder), with_files(task.shown | task.given, folder)
    recipe = folder / "recipe.yaml"
    server.reset()
    values = values_for(record(playwright, server, task, shown, recipe), shown, given)
    arguments = [f"--param={name}={value}" for name, value in values.items()]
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
