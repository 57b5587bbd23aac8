"""A reader who follows one page from top to bottom. test_examples.py says what each kind of block means."""

import ast
import configparser
import csv
import inspect
import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
from datetime import datetime
from pathlib import Path

import attrs
import trio
from cronsim import CronSim
from dotenv.parser import parse_stream
from ruamel.yaml import YAML

from cdp_replay import Recipe, RecipeError, replay
from cdp_replay.demo.pages import SWITCHES
from cdp_replay.demo.site import PORT
from cdp_replay.recipe.files import parse_recipe
from tests.docs import people, shell

SITE, RUNNING_BROWSER = f"127.0.0.1:{PORT}", "http://127.0.0.1:9222"

_MARKERS = {"file", "shows", "site", "stores", "person", "exit", "output", "diagram", "framework"}
_CHANGING = re.compile(r"\d+\.\d+ s\b|\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?")


class Reader:
    def __init__(self, site, user_folder, fixture):
        self.person = None
        self._site, self._user_folder, self._fixture = site, user_folder, fixture
        self._address = f"127.0.0.1:{site.server_port}"
        self._names = {"__name__": "__main__"}
        self._printed = ""

    def follow(self, block):
        markers, text = block.markers, block.text.replace(SITE, self._address)
        assert markers.keys() <= _MARKERS, f"The markers are {sorted(_MARKERS)}."
        assert hasattr(self, f"_read_{block.language}"), f"No test knows a block of the kind {block.language!r}."
        if RUNNING_BROWSER in text:
            text = text.replace(RUNNING_BROWSER, self._fixture("browser_address"))
        if "site" in markers:
            self._site.switches = set(_listed(markers["site"]))
            assert self._site.switches <= SWITCHES.keys()
        self.person = getattr(people, markers["person"]) if "person" in markers else None
        if "file" in markers:
            Path(markers["file"]).write_text(text, encoding="utf-8")
        if "shows" in markers:
            self._assert_shown(block.text, Path(markers["shows"]).read_text(encoding="utf-8-sig"))
        before = len(self._site.expenses)
        getattr(self, f"_read_{block.language}")(text, markers)
        if "stores" in markers:
            stored = [expense["merchant"] for expense in self._site.expenses[before:]]
            assert sorted(stored) == sorted(_listed(markers["stores"])), f"The site stored {stored}."

    def _assert_shown(self, shown, actual):
        def plain(line):
            return " ".join(_CHANGING.sub("#", line.replace(self._address, SITE)).split())

        lines = map(plain, actual.splitlines())
        for wanted in filter(None, map(plain, shown.splitlines())):
            pattern = ".*".join(map(re.escape, wanted.split("…")))
            is_there = wanted == "…" or any(re.fullmatch(pattern, line) for line in lines)
            assert is_there, f"The line {wanted!r} is not in its place in:\n{actual}"

    def _read_python(self, text, markers):
        code = compile(text, "<example>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if "framework" in markers:
            return
        with shell.printed() as output:
            if code.co_flags & inspect.CO_COROUTINE:
                trio.run(eval, code, self._names)
            else:
                exec(code, self._names)
        self._printed = output.getvalue()
        for test in [self._names.pop(name) for name in list(self._names) if name.startswith("test_")]:
            test(*map(self._fixture, inspect.signature(test).parameters))

    def _read_sh(self, text, markers):
        self._run([(command, "") for command in shell.commands_in(text)], markers)

    def _read_console(self, text, markers):
        before, *parts = re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.M)
        assert not before, "A console block begins with `$ ` and a command."
        self._run([part.split("\n", 1) for part in parts], markers)

    def _run(self, commands, markers):
        self._printed = ""
        for number, (command, shown) in enumerate(commands, 1):
            if ended := shell.run(command, self._user_folder):
                exit_code, output = ended
                expected = int(markers.get("exit", 0)) if number == len(commands) else 0
                assert exit_code == expected, f"`{command}` exited with {exit_code}:\n{output}"
                self._assert_shown(shown, output)
                self._printed += output
            else:
                assert not shown.strip(), f"`{command}` is not run, so its output cannot be checked."

    def _read_text(self, text, markers):
        assert markers.keys() & {"output", "diagram", "shows", "file"}, "Say what the text is, so that it is checked."
        if "output" in markers:
            self._assert_shown(text, self._printed)

    def _read_yaml(self, text, markers):
        given = YAML(typ="safe", pure=True).load(text)
        if "shows" in markers:
            return
        if not (isinstance(given, dict) and "version" in given):
            _load_part_of_a_recipe(text, given)
        elif parse_recipe(text).steps[0].action == "navigate" and "file" not in markers:
            Path("example.yaml").write_text(text, encoding="utf-8")
            self._printed = json.dumps(trio.run(lambda: replay("example.yaml", again=True)).outputs, indent=2)

    def _read_json(self, text, markers):
        json.loads(text)

    def _read_toml(self, text, markers):
        tomllib.loads(text)

    def _read_ini(self, text, markers):
        configparser.ConfigParser(interpolation=None).read_string(text)

    def _read_csv(self, text, markers):
        assert len({len(row) for row in csv.reader(text.splitlines(), strict=True)}) == 1

    def _read_dotenv(self, text, markers):
        with Path(markers["file"]).open(encoding="utf-8") as file:
            assert not any(entry.error for entry in parse_stream(file))

    def _read_crontab(self, text, markers):
        *times, command = text.strip().split(None, 5)
        next(CronSim(" ".join(times), datetime(2030, 1, 1)))
        shell.parse(command)

    def _read_systemd(self, text, markers):
        self._read_ini(text, markers)
        for command in re.findall(r"^ExecStart=(.*)", text, re.M):
            shell.parse(command)
        if shutil.which("systemd-analyze"):
            unit = Path(markers["file"]).absolute()
            unit.write_text(re.sub(r"(?m)^ExecStart=\S+", f"ExecStart={sys.executable}", text), encoding="utf-8")
            said = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
            assert not re.search(rf"{re.escape(unit.name)}:\d+:", said.stderr), said.stderr

    def _read_powershell(self, text, markers):
        shell.parse_arguments(shlex.split(re.search(r"-Argument '(.*?)'", text)[1], posix=False))

    def _read_mermaid(self, text, markers):
        assert text.split()[0] in ("stateDiagram-v2", "flowchart", "graph", "sequenceDiagram")


def _listed(marker):
    return [] if marker == "none" else marker.split(",")


def _load_part_of_a_recipe(text, given):
    if isinstance(given, list):
        text = "steps:\n" + textwrap.indent(text, "  ")
    elif not given.keys() <= {*attrs.fields_dict(Recipe), "recorded"}:
        text = "steps:\n  - action: click\n    label: Save\n" + textwrap.indent(text, "    ")
    elif "steps" not in given:
        text += "steps: [{action: reload}]\n"
    try:
        parse_recipe(text)
    except RecipeError as error:
        # It may use names that the rest would declare.
        if not error.problems or any("is not a parameter" not in each for each in error.problems):
            raise
