"""What a benchmark runs on and in."""

import os
import platform
import tempfile
from contextlib import contextmanager
from pathlib import Path

from cdp_replay.browser.discovery import find_browser


def describe_machine():
    return {"system": platform.platform(), "cores": os.cpu_count(), "load_before": round(os.getloadavg()[0], 2)}


@contextmanager
def workspace():
    """A temporary folder that is also our home, with one browser chosen for every contender."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CDP_REPLAY_HOME=str(Path(folder, "home")), CDP_REPLAY_BROWSER=find_browser())
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode; the warm-up writes it.
        yield Path(folder)
