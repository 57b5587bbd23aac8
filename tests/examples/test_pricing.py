import subprocess
import sys
from pathlib import Path

from examples.pricing.watch import read_history


def test_the_example_reads_every_price_before_and_after_the_redesign(tmp_path):
    command = [sys.executable, "-m", "examples.pricing", tmp_path, "--passes", "1"]
    finished = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert [line.strip() for line in finished.stdout.splitlines() if " went " in line] == [
        "hearth: Bread Knife went from $ 18.99 to $ 15.99",
        "pantry: Cast Iron Pan went from GBP 32.50 to GBP 33.75",
    ]
    prices = [f"{row['currency']} {row['price']}" for row in read_history(tmp_path / "history.csv")]
    assert prices[-9:] == [
        "$ 49.00", "$ 34.50", "$ 15.99", "EUR 50.50", "EUR 36.00", "EUR 20.49", "GBP 47.00", "GBP 33.75", "GBP 16.99",
    ]  # fmt: skip
