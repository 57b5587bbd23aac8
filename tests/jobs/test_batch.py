import csv
import os
import signal
import time

import pytest
import trio

from cdp_replay import RecipeError, StoreError, UsageError, batch
from cdp_replay.jobs import pool
from cdp_replay.jobs.batch import Batch
from cdp_replay.jobs.batch_journal import BatchJournal
from cdp_replay.store.ledger import Ledger


def written(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def statuses(result):
    return [row.status for row in result.rows]


@pytest.fixture
def run(register, browser):
    async def run_rows(*names, **options):
        options = {"evidence": False, "browser": browser} | options
        return await batch(register.recipe, register.rows(*names), register.results, **options)

    return run_rows


async def test_results_keep_the_input_and_say_what_became_of_each_row(register, browser):
    rows = [{"Name": name, "Note": "007"} for name in ("ada", "bad", "lost", "formula", "ada")]
    seen = []
    result = await batch(register.recipe, rows, register.results, browser=browser, jobs=2, on_progress=seen.append)
    lines = written(register.results)
    assert list(lines[0]) == ["Name", "Note", "status", "said", "error", "bundle", "not_entered"]
    assert ({line["not_entered"] for line in lines}, result.unused_columns) == ({"Note"}, ("Note",))
    assert [(line["Name"], line["Note"], line["status"], line["said"]) for line in lines] == [
        ("ada", "007", "done", "hello ada"),
        ("bad", "007", "failed", ""),
        ("lost", "007", "unknown", ""),
        ("formula", "007", "done", "'=1+1"),
        ("ada", "007", "done", "hello ada"),
    ]
    assert "422" in lines[1]["error"] and lines[1]["bundle"]
    assert sorted(register.names) == ["ada", "ada", "formula", "lost"]
    assert set(register.cookies) == {None}
    assert result.warnings == ["Lines 1, 5 have the same inputs. Each is run."]
    assert (len(seen), seen[-1].counts, seen[-1].seconds_left) == (5, result.counts, 0)


async def test_a_sorted_and_mended_file_goes_on_and_unknown_rows_wait_for_a_person(run, register):
    await run("ada", "bad", "lost")
    result = await run("lost", "bea", "ada", "ada")
    assert statuses(result) == ["unknown", "done", "done", "done"]
    assert register.names == ["ada", "lost", "bea", "ada"]
    (unknown,) = Ledger().entries(unsettled=True)
    Ledger().resolve(unknown.entry.id, happened=True)
    await run("lost", "bea", "ada", "ada", step_timeout=0.3)
    assert register.names == ["ada", "lost", "bea", "ada"]


async def test_the_ledger_knows_a_row_whose_result_was_never_written(run, register, monkeypatch):
    settle = BatchJournal.settle

    def die_before_done(journal, record, outcome):
        if outcome.status == "done":
            raise SystemExit
        settle(journal, record, outcome)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(BatchJournal, "settle", die_before_done)
        await run("ada", again=True)
    register.results.unlink()
    result = await run("ada", again=True)
    assert (statuses(result), result.rows[0].outputs, register.names) == (["done"], {"said": "hello ada"}, ["ada"])
    await run("ada", again=True)
    assert register.names == ["ada", "ada"]


async def test_mending_a_row_of_an_again_batch_repeats_no_other(run, register):
    await run("ada", "bad", again=True)
    await run("ada", "bea", again=True)
    assert register.names == ["ada", "bea"]


@pytest.mark.parametrize("again", [False, True])
async def test_an_unfinished_batch_is_not_begun_anew_under_another_batchs_results(run, register, browser, again):
    await run("old")
    rows, own = register.rows("ada", "bea"), register.folder / "tuesday.csv"
    stopped = Batch(register.recipe, rows, own, again=again, on_progress=lambda _: stopped.stop())
    await stopped.run(browser)
    with pytest.raises(UsageError, match=r"give the results file .*tuesday\.csv"):
        await run("ada", "bea", again=again)
    assert (await batch(register.recipe, rows, own, again=again, browser=browser)).ok
    assert register.names == ["old", "ada", "bea"]


async def test_mending_a_row_that_has_stored_something_stops_the_batch_once(run, register):
    first = register.recipe.read_text()
    steps = first.split("steps:\n")[1]
    register.recipe.write_text(first.replace("'{{name}}'", "header") + steps)
    assert statuses(await run("bad")) == ["failed"]
    with pytest.raises(UsageError, match=r"(?s)Nothing was sent.*name=bad"):
        await run("bea")
    assert register.names == ["header"]
    result = await run("bea")
    assert result.ok and "no longer include 1 row" in result.warnings[0]
    assert register.names == ["header", "header", "bea"]


async def test_a_done_row_stays_done_when_the_recipe_gains_a_parameter(run, register):
    await run("ada")
    register.recipe.write_text(register.recipe.read_text().replace("params: [", "params: [{name: memo, default: x}, "))
    assert statuses(await run("ada", "bea")) == ["done", "done"]
    assert register.names == ["ada", "bea"]


async def test_failures_in_a_row_stop_it_and_a_restart_gets_past_them(run):
    result = await run("bad1", "bad2", "ada", max_failures=2)
    assert statuses(result) == ["failed", "failed", "not_run"]
    assert "2 rows in a row" in result.stopped
    assert statuses(await run("bad1", "bad2", "ada", max_failures=2)) == ["failed", "failed", "done"]


async def test_the_rate_spaces_the_rows_whatever_the_jobs(run):
    began = time.monotonic()
    assert (await run("a", "b", "c", jobs=3, rate=60)).ok
    assert time.monotonic() - began >= 2


async def test_a_browser_crash_costs_only_the_row_that_was_committing(run, register, monkeypatch):
    browsers, browser_of = [], pool.Pool.browser

    async def noted(self):
        browsers.append(await browser_of(self))
        return browsers[-1]

    async def crash():
        await trio.to_thread.run_sync(register.holding.wait, 60)
        processes = await browsers[0].cdp.call("SystemInfo.getProcessInfo", {})
        os.kill(next(each["id"] for each in processes["processInfo"] if each["type"] == "browser"), signal.SIGKILL)

    monkeypatch.setattr(pool.Pool, "browser", noted)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(crash)
        result = await run("slow", "ada", browser=None)
    assert (statuses(result), register.names) == (["unknown", "done"], ["slow", "ada"])


def test_after_sigkill_the_same_command_goes_on(register, start, cli, browser_address):
    rows = register.rows("ada", "slow", "bea")
    command = ["batch", register.recipe, rows, "-o", register.results, "--connect", browser_address, "--json"]
    process = start(*command)
    assert register.holding.wait(60)
    assert "Another batch" in cli(*command).stderr
    process.kill()
    process.wait()
    finished = cli(*command)
    assert (finished.returncode, finished.json["done_before"]) == (3, 1)
    assert [line["status"] for line in written(register.results)] == ["done", "unknown", "done"]
    assert register.names == ["ada", "slow", "bea"]


def test_ctrl_c_lets_the_row_in_hand_finish(register, start):
    process = start("batch", register.recipe, register.rows("slow", "bea"), "-o", register.results, process_group=0)
    assert register.holding.wait(60)
    os.killpg(process.pid, signal.SIGINT)
    assert process.stderr.readline() == "0 done before, 2 to send.\n"
    assert "Finishing" in process.stderr.readline()
    register.release.set()
    assert process.wait(60) == 130
    assert [line["status"] for line in written(register.results)] == ["done", "not_run"]


async def test_nothing_runs_or_is_replaced_when_the_request_is_wrong(run, register, site):
    with pytest.raises(RecipeError, match="Line 3: 'name' is the spreadsheet error"):
        await run("ada", "#N/A")
    with pytest.raises(UsageError, match="which the batch reads"):
        Batch(register.recipe, register.rows("ada"), register.rows("ada"))
    with pytest.raises(UsageError, match="jobs must be"):
        await run("ada", jobs=0)
    with pytest.raises(StoreError, match="Cannot write"):
        await batch(register.recipe, register.rows("ada"), register.recipe / "results.csv")
    register.results.write_text("precious")
    with pytest.raises(UsageError, match="exists"):
        await run("ada")
    assert (register.results.read_text(), site.requests) == ("precious", [])


async def test_a_plain_column_that_fills_a_called_recipes_secret_reaches_no_file(register, browser, home):
    register.recipe.write_text(register.recipe.read_text().replace("{name: name}", "{name: name, secret: true}"))
    caller = register.folder / "caller.yaml"
    caller.write_text("params: [{name: name}]\nsteps: [{action: call, recipe: add.yaml, params: {name: '{{name}}'}}]")
    rows = register.rows("open-sesame-77")
    await batch(caller, rows, register.results, browser=browser)
    assert register.names == ["open-sesame-77"]
    written = [register.results, *(path for path in home.rglob("*") if path.is_file())]
    assert [path.name for path in written if b"open-sesame-77" in path.read_bytes()] == []
    with pytest.raises(RecipeError, match="Temporal would store 'name'"):
        await batch(caller, rows, register.results, temporal="127.0.0.1:1")


async def test_a_secret_column_reaches_the_site_and_no_file(register, browser, home):
    register.recipe.write_text(register.recipe.read_text().replace("{name: name}", "{name: name, secret: true}"))
    result = await batch(register.recipe, [{"name": "hunter2hunter2"}], register.results, browser=browser)
    assert result.ok and register.names == ["hunter2hunter2"]
    for path in [register.results, *filter(lambda path: path.is_file(), home.rglob("*"))]:
        assert b"hunter2" not in path.read_bytes(), path
