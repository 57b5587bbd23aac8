"""After a recording: lists the marked steps and the parameters, and takes a person's corrections."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import click

from cdp_replay.cli import console, param_review
from cdp_replay.cli.common import say
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.plan import describe_step, numbered_steps
from cdp_replay.recipe.spelling import did_you_mean
from cdp_replay.recipe.step_edits import find_step
from cdp_replay.recorder.corrections import Marking, can_be_marked, correct, marking_of

_WORDS = {"commit": "stores", "destructive": "pays or deletes", "not_commit": "stores nothing", "unsure": "may store"}
_KEYS: Mapping[str, Marking] = {"s": "commit", "p": "destructive", "d": "destructive", "n": "not_commit"}
_LEGEND = "Enter: right   s: stores   p: pays or deletes   n: stores nothing   q: keep the rest"


def list_marks(recipe: Recipe) -> None:
    lines = [f"  {_line(recipe, number)}" for number in _marked(recipe)]
    say("\n".join(["Steps that store, pay or delete:", *lines]) if lines else "No step was seen to store anything.")


def ask_for_corrections(path: Path) -> None:
    """Each correction is saved as it is made, so leaving at any point loses nothing."""
    recipe = load_recipe(path)
    with contextlib.suppress(KeyboardInterrupt, EOFError, click.Abort):
        if marked := _marked(recipe):
            say(f"\nAre these the steps that store, pay or delete?\n{_LEGEND}")
        else:
            say("\nNo step was seen to store anything.")
        for number in marked:
            recipe = _ask_about(path, recipe, number)
        param_review.list_params(recipe)
        while chosen := _next_choice(recipe):
            if isinstance(chosen, Param):
                recipe = param_review.ask_about(path, recipe, chosen)
            else:
                say(_LEGEND)
                recipe = _ask_about(path, recipe, chosen)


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


def _marked(recipe: Recipe) -> list[str]:
    steps = numbered_steps(recipe.steps)
    return [number for number, step in steps if can_be_marked(step) and marking_of(step) != "not_commit"]


def _line(recipe: Recipe, number: str) -> str:
    step = find_step(recipe, number)
    return f"{number}. {describe_step(step)}  [{_WORDS[marking_of(step)]}]"


def _ask_about(path: Path, recipe: Recipe, number: str) -> Recipe:
    say(f"  {_line(recipe, number)}")
    while (key := click.getchar().lower()) not in (*_KEYS, "\r", "\n", "y"):
        if key in ("q", "\x1b", ""):
            raise click.Abort
    if key not in _KEYS or _KEYS[key] == marking_of(find_step(recipe, number)):
        return recipe
    corrected = correct(path, recipe, number, _KEYS[key]).recipe
    say(f"     Saved as: {_WORDS[_KEYS[key]]}")
    return corrected


def _next_choice(recipe: Recipe) -> str | Param | None:
    """A step's number, or a parameter."""
    numbers = {number for number, step in numbered_steps(recipe.steps) if can_be_marked(step)}
    params = param_review.by_answer(recipe)
    or_param = " To change a parameter, give its name or p1, p2…" if params else ""
    question = f"To mark a step, give its number.{or_param} Enter finishes"
    while answer := click.prompt(question, default="", show_default=False, err=True).strip(" ."):
        if answer in numbers or answer in params:
            return answer if answer in numbers else params[answer]
        if answer.lower() == "q":
            break
        no_param = "" if answer[0].isdigit() else f" Nor is that a parameter.{did_you_mean(answer, params)}"
        say(f"The plan above has no step {answer[:20]!r} that could store something.{no_param}")
    return None
