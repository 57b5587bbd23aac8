"""A real application from PyPI, served on loopback from a seeded SQLite database, and its tasks."""

import contextlib
import hashlib
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "cdp-replay-benchmarks")
START_SECONDS = 240


@dataclass(frozen=True)
class Task:
    """`act(page, **values)` does it, and `effect(**values)` gives the records that are added and removed."""

    act: Callable
    effect: Callable
    shown: dict = field(default_factory=dict)
    given: dict = field(default_factory=dict)
    """The values that are other at replay."""


@dataclass(frozen=True)
class Application:
    name: str
    packages: tuple
    seed: Callable
    """Makes the application's files in the current folder, given a function that runs one of its programs there."""
    serve: str
    """A command, with `{port}`."""
    database: str
    queries: tuple
    """Their rows are the application's records."""
    tasks: dict
    start: str = "/"
    environment: dict = field(default_factory=dict)


class Server:
    def __init__(self, application, folder, port):
        self.url = f"http://127.0.0.1:{port}{application.start}"
        self._queries, self._database = application.queries, folder / application.database
        self._seeded = sqlite3.connect(":memory:")
        with self._connect() as database:
            database.backup(self._seeded)

    def reset(self):
        with self._connect() as database:
            self._seeded.backup(database)

    def effect(self):
        """The records that were added and removed since the last reset. One that was stored twice is listed twice."""
        with self._connect() as database:
            added, removed = self._records(database), []
        for record in self._records(self._seeded):
            added.remove(record) if record in added else removed.append(record)
        return sorted(added), sorted(removed)

    def _records(self, database):
        return [row for query in self._queries for row in database.execute(query)]

    def _connect(self):
        return contextlib.closing(sqlite3.connect(self._database, timeout=30))


@contextlib.contextmanager
def serving(application, folder):
    programs = _installed(application)
    environment = os.environ | application.environment | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    folder.mkdir()

    def run(*command):
        subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)

    with contextlib.chdir(folder):
        application.seed(run)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = application.serve.format(port=port).split()
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        _await_port(process, port, folder / "server.log")
        yield Server(application, folder, port)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _installed(application):
    home = CACHE / f"{application.name}-{hashlib.sha256(repr(application.packages).encode()).hexdigest()[:8]}"
    if not (home / "installed").exists():
        shutil.rmtree(home, ignore_errors=True)
        subprocess.run(["uv", "venv", "--quiet", home], check=True)
        subprocess.run(["uv", "pip", "install", "--quiet", "--python", home, *application.packages], check=True)
        (home / "installed").touch()
    return home / "bin"


def _await_port(process, port, log):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.2)
    raise SystemExit(f"The application did not start:\n{log.read_text()}")
