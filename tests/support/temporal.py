"""A real Temporal server on loopback, kept in memory."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PROGRAM = shutil.which("temporal") or shutil.which("temporal", path=Path(__file__).parents[2] / ".tools/temporal/bin")


@contextmanager
def temporal_server():
    """Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    address = f"127.0.0.1:{port}"
    command = [PROGRAM, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not _has_namespace(address):
                if process.poll() is not None:
                    raise RuntimeError("The Temporal server did not start.")
                time.sleep(0.2)
            yield address
        finally:
            process.kill()


def temporal(address, *arguments):
    """What Temporal's own command prints."""
    return subprocess.run(
        [PROGRAM, *arguments, "--address", address], capture_output=True, text=True, check=True
    ).stdout


def _has_namespace(address):
    with suppress(subprocess.CalledProcessError):
        return temporal(address, "workflow", "count")
    return False
