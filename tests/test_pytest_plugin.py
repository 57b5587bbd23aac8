import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

SUITE = """
import pytest

@pytest.fixture
def replay_options():
    return {"step_timeout": 0.5}

def test_it(replay):
    replay("recipe.yaml")
"""


def test_a_failure_comes_with_its_bundle(site, tmp_path, browser_address):
    steps = f"steps: [{{action: navigate, url: '{site.page('/p', '<p>Empty')}'}}, {{action: click, label: Save}}]"
    (tmp_path / "recipe.yaml").write_text(steps)
    (tmp_path / "test_suite.py").write_text(SUITE)
    command = [sys.executable, "-m", "pytest", "--replay-connect", browser_address, "--junitxml", "report.xml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    [attached] = ElementTree.parse(tmp_path / "report.xml").iter("property")
    assert done.returncode == 1 and f"cdp-replay reproduce {attached.get('value')}" in done.stdout
    assert (Path(attached.get("value")) / "metadata.json").is_file()
