"""After a recording: lists the steps that store, pay or delete, and takes a person's corrections."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import click

from cdp_replay.cli import console
from cdp_replay.cli.common import say
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recorder.corrections import Marking, can_be_marked, correct, marking_of

_WORDS = {"commit": "stores", "destructive": "pays or deletes", "not_commit": "stores nothing", "unsure": "may store"}
_KEYS: Mapping[str, Marking] = {"s": "commit", "p": "destructive", "d": "destructive", "n": "not_commit"}
_LEGEND = "Enter: right   s: stores   p: pays or deletes   n: stores nothing   q: keep the rest"


def list_marks(recipe: Recipe) -> None:
    lines = [f"  {_line(recipe, number)}" for number in _marked(recipe)]
    say("\n".join(["Steps that store, pay or delete:", *lines]) if lines else "No step was seen to store anything.")


def ask_about_marks(path: Path) -> None:
    """Each correction is saved as it is made, so leaving at any point loses nothing."""
    recipe = load_recipe(path)
    with contextlib.suppress(KeyboardInterrupt, EOFError, click.Abort):
        if marked := _marked(recipe):
            say(f"\nAre these the steps that store, pay or delete?\n{_LEGEND}")
        else:
            say("\nNo step was seen to store anything.")
        for number in marked:
            recipe = _ask_about(path, recipe, number)
        while number := _missed_step(recipe):
            say(_LEGEND)
            recipe = _ask_about(path, recipe, number)


def has_person() -> bool:
    """Whether a question would be seen and could be answered. A job in the background would be stopped by asking."""
    if not (console.can_ask() and sys.stdout.isatty() and sys.stderr.isatty()):
        return False
    with contextlib.suppress(OSError):
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False


@contextlib.contextmanager
def watching_for_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Gives a way to tell, once, whether an interrupt was typed, or was sent by a script that shares our terminal.

    A terminal signals every process of the job, and `kill` only the one that it names. So an idle child is the witness.
    """
    if sys.platform == "win32":
        yield lambda: True
        return
    with subprocess.Popen(["/bin/sh", "-c", "exec cat"], stdin=subprocess.PIPE) as witness:

        def was_typed() -> bool:
            witness.communicate()
            return witness.returncode == -signal.SIGINT

        yield was_typed


def _marked(recipe: Recipe) -> list[int]:
    steps = enumerate(recipe.steps, 1)
    return [number for number, step in steps if can_be_marked(step) and marking_of(step) != "not_commit"]


def _line(recipe: Recipe, number: int) -> str:
    step = recipe.steps[number - 1]
    return f"{number}. {describe_step(step)}  [{_WORDS[marking_of(step)]}]"


def _ask_about(path: Path, recipe: Recipe, number: int) -> Recipe:
    say(f"  {_line(recipe, number)}")
    while (key := click.getchar().lower()) not in (*_KEYS, "\r", "\n", "y"):
        if key in ("q", "\x1b", ""):
            raise click.Abort
    if key not in _KEYS or _KEYS[key] == marking_of(recipe.steps[number - 1]):
        return recipe
    corrected = correct(path, recipe, number, _KEYS[key]).recipe
    say(f"     Saved as: {_WORDS[_KEYS[key]]}")
    return corrected


def _missed_step(recipe: Recipe) -> int:
    """0 for none."""
    numbers = {str(number) for number, step in enumerate(recipe.steps, 1) if can_be_marked(step)}
    question = "To mark another step, give its number. Enter finishes"
    while answer := click.prompt(question, default="", show_default=False, err=True).strip(" ."):
        if answer in numbers:
            return int(answer)
        if answer.lower() == "q":
            break
        say(f"The plan above has no step {answer[:20]!r} that could store something.")
    return 0
