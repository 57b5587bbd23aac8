import json

import pytest

from cdp_replay.store.importing import import_file


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_recording_as_editors_save_it(tmp_path, encoding):
    steps = [{"type": "navigate", "url": "http://a.test/"}, {"type": "change", "selectors": ["#name"], "value": "Zoë"}]
    (tmp_path / "flow.json").write_text(json.dumps({"title": "Flow", "steps": steps}, ensure_ascii=False), encoding)
    import_file(tmp_path / "flow.json", tmp_path / "flow.yaml")
    assert "Zoë" in (tmp_path / "flow.yaml").read_text("utf-8")
