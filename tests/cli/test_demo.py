import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_demo_records_replays_and_leaves_nothing(cli, home, tmp_path):
    finished = cli("demo", "--json", cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    assert finished.json["stored"] == [
        {"merchant": "Corner Bakery", "amount": "12.40", "billable": "yes"},
        {"merchant": "Café Zürich", "amount": "64.50", "billable": "yes"},
    ]
    assert "{{merchant}}" in finished.json["recipe"]
    assert not [*home.iterdir(), *tmp_path.iterdir()]


def test_the_record_and_replay_example_runs():
    output = subprocess.check_output([sys.executable, EXAMPLES / "record_and_replay.py"], text=True, timeout=180)
    assert "Taxi: step 6 failed" in output
    assert output.endswith("The site stored:\n  Corner Bakery\n  Night Train\n  Print Shop\n")
