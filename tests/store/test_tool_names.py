import re

from hypothesis import given
from hypothesis import strategies as st

from cdp_replay import Backend, Toolbox
from cdp_replay.filesystem import STORE_FILE
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.tool_names import tool_names


def test_a_name_has_no_checksum_unless_it_needs_one():
    assert tool_names(["add_user", "Café order", "v1.2 sign-up", "x" * 80, "注文"]) == {
        "add_user": "run_add_user",
        "Café order": "run_Cafe_order",
        "v1.2 sign-up": "run_v1_2_sign-up",
        "x" * 80: "run_" + "x" * 60,
        "注文": "run___57cf8d1f",
    }


def test_recipes_that_collide_at_an_upgrade_keep_the_names_that_they_had():
    assert tool_names(["add.user", "add user"]) == {"add.user": "run_add_user__47d9c2c6", "add user": "run_add_user"}


def test_a_name_stays_with_its_recipe_when_another_comes_and_when_it_has_gone():
    assert tool_names(["add_user"]) == {"add_user": "run_add_user"}
    later = tool_names(["add user"])["add user"]
    assert later.startswith("run_add_user__")
    assert tool_names(["add user", "add_user"]) == {"add user": later, "add_user": "run_add_user"}


def test_whatever_is_stored_each_name_is_valid_and_means_one_recipe():
    meanings = {}

    @given(st.sets(st.text("ab _.-é注", min_size=1, max_size=5) | st.text("a ", min_size=59, max_size=80), max_size=5))
    def check(recipes):
        for recipe, tool in tool_names(recipes).items():
            assert re.fullmatch(r"run_[A-Za-z0-9_-]{1,60}", tool) and meanings.setdefault(tool, recipe) == recipe

    check()
    assert len(set(meanings.values())) == len(meanings)


def test_a_damaged_store_gives_out_no_plain_name(home):
    stored_path("look").parent.mkdir()
    stored_path("look").write_text("steps: [{action: navigate, url: 'http://127.0.0.1/'}]")
    (home / STORE_FILE).write_text("not a database" * 100)
    assert Toolbox(Backend()).tools()[-1].name.startswith("run_look__")
