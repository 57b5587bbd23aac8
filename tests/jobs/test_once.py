"""The same inputs after a success, in one run and in a batch. The site's list of names is what counts."""

import pytest

from cdp_replay import RecipeError, RunError, UsageError, batch, replay
from cdp_replay.jobs.batch import Batch
from cdp_replay.store.database import open_database


def pass_hours(hours):
    with open_database() as database:
        database.execute("UPDATE effects SET sent_at = sent_at - ?", [hours * 3600])
        if database.query("SELECT 1 FROM sqlite_master WHERE name = 'batch_rows'"):
            database.execute("UPDATE batch_rows SET settled = settled - ?", [hours * 3600])


def edit(register, old, new):
    register.recipe.write_text(register.recipe.read_text().replace(old, new))


@pytest.fixture
def run(register, browser):
    async def run_once(name="ada", **options):
        return await replay(register.recipe, {"name": name}, browser=browser, evidence=False, **options)

    return run_once


@pytest.fixture
def run_rows(register, browser):
    async def run_batch(*names, results=register.results, **options):
        return await batch(register.recipe, register.rows(*names), results, browser=browser, evidence=False, **options)

    return run_batch


async def test_a_plain_commit_is_done_for_twenty_hours(register, run):
    first = await run()
    pass_hours(19.9)
    second = await run()
    assert (second.status, second.outputs, register.names) == ("already_done", {"said": "hello ada"}, ["ada"])
    assert first.run_id in second.warnings[0] and "`again=True`" in second.warnings[0]
    pass_hours(0.2)
    assert ((await run()).status, register.names) == ("done", ["ada", "ada"])


async def test_a_key_has_no_time_limit_and_outranks_the_recipe(register, run):
    edit(register, "name: add", "name: add\nrepeat: true")
    await run(key="INV-1")
    pass_hours(24 * 400)
    assert ((await run("bea", key="INV-1")).status, register.names) == ("already_done", ["ada"])


@pytest.mark.parametrize(("old", "new"), [("name: add", "\nrepeat: true"), ("commit: true", "\n  sets_values: true")])
async def test_a_recipe_that_may_repeat_does_but_not_past_an_unknown_outcome(register, run, old, new):
    await run()
    edit(register, old, old + new)
    await run()
    for _ in range(2):
        with pytest.raises(RunError):
            await run("lost")
    assert register.names == ["ada", "ada", "lost"]


async def test_the_plain_commits_of_a_loop_are_not_repeated_but_another_list_is_other_work(register, run):
    head, steps = register.recipe.read_text().replace("outputs: [{name: said}]\n", "").split("steps:\n")
    body = "".join(f"  {line}\n" for line in steps.replace("{{name}}", "{{each}}").splitlines()[:-1])
    register.recipe.write_text(f"{head}steps:\n- action: for_each\n  items: name\n  item: each\n  steps:\n{body}")
    for names in ('["ada", "bea"]', '["ada", "bea"]', '["ada"]'):
        await run(names)
    assert register.names == ["ada", "bea", "ada"]


async def test_a_file_that_is_saved_anew_renamed_or_mended_in_its_results_repeats_nothing(register, run_rows, browser):
    await run_rows("10.00", "-x", "bad", "10.00")
    assert (await run_rows("10", "-x", "bad", "10")).done_before == 3
    pass_hours(1)
    mended = register.folder / "mended.csv"
    mended.write_text(register.results.read_text().replace("bad", "bea"))
    prepared = Batch(register.recipe, mended, register.folder / "second.csv", evidence=False)
    assert str(prepared.forecast()) == "3 done before, 1 to send"
    assert (await prepared.run(browser)).ok
    assert register.names == ["10.00", "-x", "10.00", "bea"]


async def test_the_command_says_what_it_will_send(register, run_rows, cli, browser_address):
    await run_rows("ada", "bad")
    rows = register.rows("ada", "bea")
    said = cli("batch", register.recipe, rows, "-o", register.results, "--connect", browser_address).stderr
    assert said.startswith("1 done before, 1 to send.")


async def test_next_months_file_of_the_same_name_keeps_its_recurring_row(register, run_rows):
    await run_rows("rent", "taxi", "bad")
    pass_hours(24 * 30)
    assert (await run_rows("rent", "hotel", "train")).done_before == 0
    assert register.names == ["rent", "taxi", "rent", "hotel", "train"]


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
async def test_a_rolling_export_does_not_pass_for_next_months_file(register, run_rows, order):
    await run_rows(*["mon", "tue", "wed"][::order])
    pass_hours(48)
    with pytest.raises(UsageError, match="may be the same work or be due again"):
        await run_rows(*["wed", "thu", "fri"][::order])
    await run_rows(*["wed", "thu", "fri"][::order], resume=True)
    assert sorted(register.names) == ["fri", "mon", "thu", "tue", "wed"]


async def test_a_file_that_is_mended_days_later_goes_on_and_under_another_name_asks(register, run_rows):
    await run_rows("ada", "bad")
    pass_hours(72)
    with pytest.raises(UsageError, match="may be the same work or be due again"):
        await run_rows("ada", "bea", results=register.folder / "other.csv")
    (register.folder / "rows.csv").rename(register.folder / "old.csv")
    await run_rows("ada", "bea", results=register.folder / "other.csv", resume=True)
    await run_rows("ada", "bea")
    assert register.names == ["ada", "bea"]


@pytest.mark.parametrize(("answer", "sent"), [("resume", ["bea"]), ("again", ["ada", "bea"])])
async def test_old_rows_that_may_be_due_again_stop_the_batch_until_it_is_told(register, run_rows, answer, sent):
    await run_rows("ada")
    pass_hours(24 * 30)
    for names in (["ada"], ["ada"], ["ada", "bea"]):
        with pytest.raises(UsageError, match="Nothing was sent"):
            await run_rows(*names)
    await run_rows("ada", "bea", **{answer: True})
    assert register.names == ["ada", *sent]


async def test_a_daily_file_of_another_name_is_sent_each_day(register, run_rows):
    for day in ("monday", "tuesday"):
        await run_rows("ada", results=register.folder / f"{day}.csv")
        pass_hours(23)
    assert register.names == ["ada", "ada"]


async def test_a_secret_that_could_be_guessed_is_never_called_the_same(register, run, home):
    edit(register, "{name: name}", "{name: name, secret: true}")
    await run("Summer2031!!x")
    with pytest.raises(RunError, match="`key`") as stopped:
        await run("Winter2031!!x")
    assert stopped.value.result.failure.code == "other_secret"
    with open_database() as database:
        assert '"secrets": "?"' in database.query("SELECT carried FROM effects")[0]["carried"]
    assert [(await run("Winter2031!!x", key="winter")).status for _ in range(2)] == ["done", "already_done"]
    assert register.names == ["Summer2031!!x", "Winter2031!!x"]


async def test_rows_with_such_secrets_are_the_same_only_in_an_untouched_file(register, run_rows, browser):
    edit(register, "{name: name}", "{name: password, secret: true}")
    edit(register, "{{name}}", "{{password}}")
    options = {"browser": browser, "evidence": False, "columns": {"password": "Name"}}
    rows = register.rows("4711", "0815")
    for _ in range(2):
        assert (await batch(register.recipe, rows, register.results, **options)).ok
    with pytest.raises(UsageError, match="differs only in a secret"):
        await batch(register.recipe, register.rows("4711", "1234"), register.results, **options)
    with pytest.raises(RecipeError, match="stands for a secret"):
        Batch(register.recipe, register.results, register.folder / "second.csv", columns={"password": "Name"})
    assert register.names == ["4711", "0815"]


async def test_another_sheet_keeps_the_last_ones_results_and_a_mended_row_does_not(register, run_rows):
    await run_rows("ada", "bad")
    await run_rows("ada", "bea")
    first = register.results.read_bytes()
    result = await run_rows("cy")
    second = register.results.read_bytes()
    await run_rows("cy")
    pass_hours(24 * 30)
    await run_rows("dan")
    kept = {path.name: path.read_bytes() for path in register.folder.glob("results.*.csv")}
    assert kept == {"results.1.csv": first, "results.2.csv": second}
    assert "results.1.csv" in result.warnings[-1]
    assert register.names == ["ada", "bea", "cy", "dan"]


async def test_rows_that_only_read_are_read_again_for_a_new_output(site, tmp_path, browser):
    url = site.page("/card", "<h1>Ada</h1><h2>London</h2>")
    recipe, results = tmp_path / "read.yaml", tmp_path / "results.csv"
    text = f"""name: read
params: [{{name: who}}]
outputs: [{{name: title}}]
steps:
- {{action: navigate, url: '{url}?who={{{{who}}}}'}}
- {{action: extract, selector: h1, bind: title}}
"""
    longer = text.replace("title}]", "title}, {name: town}]") + "- {action: extract, selector: h2, bind: town}"
    for edition in (text, longer, longer):
        recipe.write_text(edition)
        await batch(recipe, [{"who": "ada", "note": "x"}], results, browser=browser, evidence=False)
    assert results.read_text().splitlines() == ["who,note,status,title,town,error,bundle", "ada,x,done,Ada,London,,"]
    assert sum(request.path == "/card" for request in site.requests) == 2


async def test_rows_that_write_are_not_sent_again_for_a_new_output(register, run_rows):
    await run_rows("ada")
    register.recipe.write_text(register.recipe.read_text() + "- {action: extract, selector: h1, bind: more}")
    (warning,) = (await run_rows("ada")).warnings
    assert ("read more have no value" in warning, register.names) == (True, ["ada"])


def test_a_dry_run_does_not_say_that_it_will_send(register):
    prepared = Batch(register.recipe, register.rows("ada"), register.results, dry_run=True)
    assert str(prepared.forecast()) == "0 done before, 1 to try"
