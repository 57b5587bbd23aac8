"""`python -m protocol`: regenerate the bindings for the names in `commands.txt`."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

from cdp_replay.browser.process import BrowserProcess
from cdp_replay.errors import CdpReplayError
from cdp_replay.filesystem import write_atomically
from protocol.generate import Node, UnknownName, generate, read_names

ROOT = Path(__file__).parent.parent
BINDINGS = ROOT / "cdp_replay" / "cdp" / "domains"


def installed_schema() -> Node:
    with BrowserProcess(debugging_port=0) as process:
        address = f"http://{urlsplit(process.wait_for_address()).netloc}/json/protocol"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=30) as answer:
            schema: Node = json.load(answer)
    return schema


def tidied(sources: dict[str, str]) -> dict[str, str]:
    """The sources without unused imports, and formatted like the rest of the project."""
    with tempfile.TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, name).write_text(source, encoding="utf-8")
        common = ["--quiet", "--no-cache", "--config", str(ROOT / "pyproject.toml"), folder]
        for task in (["check", "--select", "F401,I,TC005", "--fix"], ["format"]):
            subprocess.run([sys.executable, "-m", "ruff", *task, *common], check=True, cwd=ROOT)
        return {name: Path(folder, name).read_text(encoding="utf-8") for name in sources}


def main() -> None:
    names = read_names((ROOT / "protocol" / "commands.txt").read_text(encoding="utf-8"))
    try:
        sources = tidied(generate(installed_schema(), names))
    except (UnknownName, CdpReplayError) as error:
        sys.exit(str(error))
    for name, source in sources.items():
        write_atomically(BINDINGS / name, source)
    for path in BINDINGS.glob("*.py"):
        if path.name not in sources:
            path.unlink()
    print(f"Wrote {len(names)} commands and events to {BINDINGS.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
