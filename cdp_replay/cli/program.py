"""Running one command, and turning however it ends into a message and an exit code."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

import click

from cdp_replay import __version__
from cdp_replay.cli import console
from cdp_replay.cli.common import FailureReport, print_json, say, warn
from cdp_replay.cli.flag_names import FLAG_NAMES
from cdp_replay.errors import CdpReplayError, RunError, UsageError, error_report
from cdp_replay.remedies import worded

INTERRUPTED = 130

_HELP = """Record a browser task once, then replay it with new inputs.

Every command takes --json. Results go to stdout and progress to stderr.

\b
Exit codes: 0 done, 1 failed, 2 bad usage or recipe,
            3 outcome unknown, 4 needs a person."""


class _LazyGroup(click.Group):
    def __init__(self, table: Mapping[str, str]) -> None:
        super().__init__("cdp-replay", help=_HELP, context_settings={"help_option_names": ["-h", "--help"]})
        self._table = table
        click.version_option(__version__, message="%(prog)s %(version)s")(self)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            outcome = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # Click would exit with 1, which says that the run failed and may be repeated.
            console.discard(sys.stdout)
            return console.RESULT_UNREAD
        return outcome

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._table)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._table:
            if cmd_name.startswith("-") or ctx.resilient_parsing:
                return None
            from difflib import get_close_matches

            guesses = "".join(f" Did you mean {name!r}?" for name in get_close_matches(cmd_name, self._table, n=1))
            ctx.fail(f"No such command {cmd_name!r}.{guesses}")
        module, _, function = self._table[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"cdp_replay.cli.{module}"), function)
        return command


def run_program(table: Mapping[str, str], words: Sequence[str]) -> int:
    """Run the command that `words` name and return its exit code."""
    failure = FailureReport()
    try:
        with _termination_as_interrupt(), worded(FLAG_NAMES):
            outcome = _LazyGroup(table).main(list(words), prog_name="cdp-replay", standalone_mode=False, obj=failure)
        exit_code = outcome if type(outcome) is int else 0
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as error:
        if os.environ.get("CDP_REPLAY_DEBUG"):
            raise
        exit_code, failure.report = _report(_most_telling(error), as_json="--json" in words)
    if failure.program and failure.report and exit_code:
        from cdp_replay.player.programs import tell_of_failure

        with worded(FLAG_NAMES):
            warn(tell_of_failure(failure.program, failure.report))
    return exit_code


@contextlib.contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """Make `kill` and a closed terminal end a command as Ctrl-C does, with its work saved and its browser gone."""
    previous = {}
    if threading.current_thread() is threading.main_thread():
        if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:  # As a shell script leaves it for `command &`.
            previous[signal.SIGINT] = signal.signal(signal.SIGINT, signal.default_int_handler)
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number is not None and signal.getsignal(number) is signal.SIG_DFL:
                previous[number] = signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _most_telling(error: BaseException) -> BaseException:
    if not isinstance(error, BaseExceptionGroup):
        return error
    from cdp_replay.groups import leaves

    failures = list(leaves(error))
    ranks = (RunError, KeyboardInterrupt, CdpReplayError, BaseException)
    return next(failure for kind in ranks for failure in failures if isinstance(failure, kind))


def _report(error: BaseException, *, as_json: bool) -> tuple[int, dict[str, Any]]:
    kind, message, exit_code = _explain(error)
    if isinstance(error, click.ClickException):
        with contextlib.suppress(OSError):
            error.show()
    else:
        say(message if exit_code == INTERRUPTED else f"Error: {message}")
    report = error_report(error)
    report["error"] |= {"type": kind, "message": message}
    try:
        if as_json:
            print_json(report)
        sys.stdout.flush()
    except OSError:  # The exit code still tells how it ended.
        console.discard(sys.stdout)
    return exit_code, report


def _explain(error: BaseException) -> tuple[str, str, int]:
    if isinstance(error, CdpReplayError):
        return type(error).__name__, str(error), error.exit_code
    if isinstance(error, click.ClickException):
        return UsageError.__name__, error.format_message(), UsageError.exit_code
    if isinstance(error, KeyboardInterrupt | click.Abort):
        return "Interrupted", "Interrupted.", INTERRUPTED
    if isinstance(error, OSError) and error.strerror:
        return "OSError", f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.", 1
    fault = f"{type(error).__name__}: {error}"
    return "InternalError", f"{fault}\nThis is a fault in cdp-replay. CDP_REPLAY_DEBUG=1 shows where.", 1
