"""The `cdp-replay` command. Only the module of the chosen command is imported."""

from __future__ import annotations

import sys
from collections.abc import Sequence

COMMANDS = {
    "login": "login:login",
    "trace": "trace:trace",
    "reproduce": "reproduce:reproduce",
    "compile": "compile:compile_",
    "replay": "replay:replay",
    "record": "record:record",
    "show": "show:show",
    "param": "show:param",
    "save": "store:save",
    "list": "store:list_recipes",
    "history": "store:history",
    "diff": "store:diff",
    "rollback": "store:rollback",
    "runs": "runs:runs",
    "stats": "runs:stats",
    "import": "exchange:import_file",
    "export": "exchange:export",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "effects": "effects:effects",
}
"""Command name to "module:function" in this package."""


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        from cdp_replay.cli.program import run_program

        sys.exit(run_program(COMMANDS, words))
    except KeyboardInterrupt:  # While importing; later ones are reported by the program.
        sys.exit(130)
