import contextlib
import io
import os
import time
import types
from pathlib import Path

import pytest

from cdp_replay import StoreError
from cdp_replay.filesystem import decode_text, read_at_most, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "a", "old\r\né")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(StoreError, match="No space left"):
        write_atomically(tmp_path / "a", "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == ["old\r\né".encode()]


def test_links_and_permissions_survive_unless_private(tmp_path):
    real, link = tmp_path / "new" / "real", tmp_path / "link"
    write_atomically(real, b"1")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"2")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"2", 0o640)
    write_atomically(real, b"3", private=True)
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(StoreError, match="Cannot write"):
        write_atomically(tmp_path, "text")


@pytest.mark.parametrize("size", [0, 1, 70_000, 2**50])
def test_reading_stops_at_the_size_or_the_end(size):
    data = bytes(range(256)) * 1000
    assert read_at_most(io.BufferedReader(io.BytesIO(data)), size) == data[:size]


def test_on_windows_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    def refuse_at_first(times, replace=Path.replace):
        refusals = iter(range(times))

        def refusing(*arguments):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Permission denied")
            return replace(*arguments)

        monkeypatch.setattr(Path, "replace", refusing)

    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setattr("cdp_replay.filesystem.sys", types.SimpleNamespace(platform="win32"))
    refuse_at_first(2)
    write_atomically(tmp_path / "a", "é\n")
    refuse_at_first(100)
    with pytest.raises(StoreError, match="Permission denied"):
        write_atomically(tmp_path / "a", "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\xc3\xa9\n"]


WORDS = ["Zoë", "Núñez", "O’Brien", "Straße", "Åsa", "Œuvre", "Šimon", "Þórður", "£5", "12€", "20°C", "a–b", "è"]
FILES = ["name\n%s", "name: %s\nsteps: [{action: back}]\n", '{"title": "%s"}', "a;b\r\n" * 60_000 + "%s;1\r\n"]
IN_DOUBT = [FILES[2] % "Núñez", FILES[0] % "£5", *(file % word for file in FILES[:2] for word in ("Œuvre", "è"))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_read_from_one_accent_wherever_it_is(encoding):
    for text in [*(file % word for file in FILES[:3] for word in WORDS), FILES[3] % "Zoë", "name\nAda", ""]:
        if encoding != "cp1252" or text not in IN_DOUBT:
            assert decode_text(text.encode(encoding))[0] == text


def test_a_word_that_windows_1250_reads_otherwise_is_read_right_or_refused():
    for text in IN_DOUBT:
        with contextlib.suppress(UnicodeError):
            assert decode_text(text.encode("cp1252"))[0] == text


@pytest.mark.parametrize("row", ["José Núñez,Logroño", "Hélène Lefèvre,Besançon", "Søren Bæk,Århus", "João,São Paulo"])
def test_one_row_of_windows_1252_is_read(row):
    assert decode_text(f"name,city\r\n{row}\r\n".encode("cp1252")) == (f"name,city\r\n{row}\r\n", "cp1252")


@pytest.mark.parametrize("charset", ["windows-1251", "gb2312", "utf-16", "iso-8859-1"])
@pytest.mark.parametrize("word", ["Ada", "Zoë"])
def test_a_charset_that_a_cell_declares_is_not_the_files(charset, word):
    text = f'name,html\n{word},<meta charset="{charset}">\n'
    assert decode_text(text.encode())[0] == text


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Наталья", "cp1251"),
        ("Γιώργος", "cp1253"),
        ("東京都", "cp932"),
        ("Michał Wałęsa", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
    ],
)
def test_another_code_page_is_not_taken_for_windows_1252(word, encoding):
    assert decode_text(f"name\n{word}\n".encode())[0] == f"name\n{word}\n"
    with pytest.raises(UnicodeError):
        decode_text(f"name\n{word}\n".encode(encoding))
