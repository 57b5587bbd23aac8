"""Runs and rows that differ only in a secret: neither is one reported done for the other, nor is one sent twice."""

import pytest

from cdp_replay import RunError, UsageError, batch, replay

FIRST, SECOND, THIRD = "pX4mK9vTq2ZrB7wLc5Nd8Ys", "Hs8bQ3yFj6RkW2zGn9Vt4Mc", "Zt7cN2xWq5LmR8vKb3Jd6Pf"


def make_secret(register, name="name"):
    text = register.recipe.read_text().replace("{name: name}", f"{{name: {name}, secret: true}}")
    register.recipe.write_text(text.replace("{{name}}", f"{{{{{name}}}}}").replace("commit:", "destructive:"))


def set_key(register, key):
    register.recipe.write_text(f"key: {key}\n{register.recipe.read_text()}")


@pytest.fixture
def run(register, browser):
    async def run_once(**params):
        return (await replay(register.recipe, params, browser=browser, yes=True, evidence=False)).status

    return run_once


@pytest.fixture
def run_rows(register, browser):
    async def run_batch(*names):
        rows = register.rows(*names)
        result = await batch(register.recipe, rows, register.results, browser=browser, yes=True, evidence=False)
        return [row.status for row in result.rows]

    return run_batch


async def test_a_run_with_another_secret_stops_until_the_key_says_what_it_is(register, run, home):
    make_secret(register)
    assert [await run(name=FIRST), await run(name=FIRST)] == ["done", "already_done"]
    with pytest.raises(RunError) as stopped:
        await run(name=SECOND)
    assert (stopped.value.result.failure.code, register.names) == ("other_secret", [FIRST])
    set_key(register, "[name]")
    assert [await run(name=name) for name in (SECOND, THIRD, SECOND)] == ["done", "done", "already_done"]
    assert register.names == [FIRST, SECOND, THIRD]
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not [name for name in register.names if name.encode() in stored]


@pytest.mark.parametrize(("name", "key"), [("card_number", None), ("otp", None), ("token", "[]")])
async def test_a_renewed_credential_is_the_same_effect(register, run, name, key):
    make_secret(register, name)
    if key:
        set_key(register, key)
    assert [await run(**{name: FIRST}), await run(**{name: SECOND})] == ["done", "already_done"]
    assert register.names == [FIRST]


async def test_sorted_and_mended_rows_are_known_by_their_secret(register, run_rows):
    make_secret(register)
    assert await run_rows(f"bad{SECOND}", FIRST) == ["failed", "done"]
    assert await run_rows(FIRST, SECOND) == ["done", "done"]
    assert await run_rows(THIRD, SECOND, FIRST) == ["done"] * 3
    assert register.names == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize(("key", "sent"), [("[name]", [FIRST, SECOND, THIRD]), ("[]", [FIRST, SECOND])])
async def test_a_sent_row_with_another_secret_stops_the_batch_until_the_key_decides(register, run_rows, key, sent):
    make_secret(register)
    await run_rows(FIRST, SECOND)
    with pytest.raises(UsageError, match="Line 2 differs only in a secret"):
        await run_rows(THIRD, SECOND)
    set_key(register, key)
    assert await run_rows(THIRD, SECOND) == ["done", "done"]
    assert register.names == sent
