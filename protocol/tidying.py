"""Generated source, made to look like the rest."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def tidied(sources: dict[str, str]) -> dict[str, str]:
    """The sources without unused imports, and formatted like the rest of the project."""
    with tempfile.TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, name).write_text(source, encoding="utf-8")
        common = ["--quiet", "--no-cache", "--config", str(ROOT / "pyproject.toml"), folder]
        for task in (["check", "--select", "F401,I", "--fix"], ["format"]):
            subprocess.run([sys.executable, "-m", "ruff", *task, *common], check=True, cwd=ROOT)
        return {name: Path(folder, name).read_text(encoding="utf-8") for name in sources}
