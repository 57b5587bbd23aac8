import io
import tracemalloc
import zipfile

import pytest

from benchmarks.limits.cases import repeated, understate_last_member, write_crowded_zip, write_zip
from cdp_replay import limits
from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.bounded.zips import open_zip, read_member


@pytest.mark.parametrize("entries", [11, 1000])
def test_too_many_entries(tmp_path, monkeypatch, entries):
    monkeypatch.setattr(limits, "ZIP_ENTRIES", 10)
    write_crowded_zip(path := tmp_path / "a.zip", entries)
    with pytest.raises(PastLimit, match="10 files"), open_zip(io.BytesIO(path.read_bytes()), 100):
        pass


def test_a_member_is_not_unpacked_far_past_the_size_that_it_states(tmp_path):
    write_zip(path := tmp_path / "a.zip", [("a", repeated(" ", 32 * limits.MIB))])
    understate_last_member(path)
    tracemalloc.start()
    try:
        with pytest.raises(zipfile.BadZipFile), open_zip(io.BytesIO(path.read_bytes()), limits.MIB) as archive:
            read_member(archive, "a")
        assert tracemalloc.get_traced_memory()[1] < 8 * limits.MIB
    finally:
        tracemalloc.stop()


def test_a_method_that_cannot_be_unpacked_in_pieces_is_refused():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a", "text")
    with pytest.raises(zipfile.BadZipFile, match="deflate"), open_zip(content, 100):
        pass
