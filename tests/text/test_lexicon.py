import re
import tomllib
from pathlib import Path

import pytest

import cdp_replay
from cdp_replay.text import lexicon
from cdp_replay.text.lexicon import Phrases

PACKAGE = Path(cdp_replay.__file__).parent
TOPICS = tomllib.loads((PACKAGE / "text" / "lexicon.toml").read_text(encoding="utf-8"))
SOURCES = {path: path.read_text(encoding="utf-8") for kind in ("py", "js") for path in PACKAGE.rglob(f"*.{kind}")}


def test_every_list_is_used():
    code = "".join(SOURCES.values())
    names = [f"{topic}.{name}" for topic, lists in TOPICS.items() if topic != "months" for name in lists]
    # `sensitive.labels.listed` takes a name without its topic.
    assert [
        name for name in names if not re.search(rf"[\"'](secret\.)?{name.removeprefix('secret.')}[\"']", code)
    ] == []


def test_no_code_holds_a_list_of_words_in_another_script():
    in_other_script = re.compile(r"\|[\u0400-\u06ff\u3040-\u9fff\uac00-\ud7af]")
    assert [path.name for path, source in SOURCES.items() if in_other_script.search(source)] == []


@pytest.mark.parametrize(
    ("text", "is_found"),
    [("LÖSCHEN", True), ("delete_row", True), ("undeleted", False), ("すべて削除する", True), ("удалитьe", False)],
)
def test_a_phrase_is_a_whole_word_in_the_scripts_that_have_spaces(text, is_found):
    assert Phrases("control.deletes").found_in(text) == is_found


def test_a_table_can_be_turned_round():
    assert lexicon.keys_by_word("months")["apr"] == lexicon.keys_by_word("months")["april"] == "4"
