import json
from pathlib import Path

from cdp_replay.evidence.storage_state import dump_state, load_state
from cdp_replay.player.reproduce import reproduce

HERE = Path(__file__).parent
BUNDLE = HERE / "bundle_v1"


async def test_a_version_1_bundle_still_reproduces(browser):
    outcome = await reproduce(BUNDLE, browser=browser)
    assert (outcome.reproduced, outcome.result.failure.step) == (True, 4)


def test_a_version_1_trace_and_log_still_open(cli, tmp_path):
    for source, pictures in [(BUNDLE, True), (HERE / "run_log_v1.jsonl", False)]:
        assert cli("trace", source, "-o", tmp_path / "page.html", "--json").json == {
            "path": str(tmp_path / "page.html")
        }
        page = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "Birch Packaging" in page
        assert ("data:image/png" in page) == pictures


def test_a_version_1_storage_state_is_written_as_it_was_read():
    sample = HERE / "storage_state_v1.json"
    assert json.loads(dump_state(load_state(sample))) == json.loads(sample.read_text())
