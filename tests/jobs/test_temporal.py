import base64
import contextlib
import functools
import json
import os
import re
import signal
import socket
import threading
import uuid

import pytest
import trio

from cdp_replay import RecipeError, UsageError, limits
from cdp_replay.jobs.batch import Batch
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.temporal.payloads import Payloads, job_from
from cdp_replay.jobs.temporal.row_ledger import RowLedger
from cdp_replay.jobs.temporal.worker import report_of
from cdp_replay.jobs.temporal.workflow_api import WorkflowApi
from cdp_replay.player import earlier_runs
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.store.ledger import Ledger
from tests.jobs.conftest import FORM
from tests.support.office import PASSWORD, Office
from tests.support.site import Response, redirect
from tests.support.temporal import PROGRAM, temporal, temporal_server

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="needs Temporal's command, which `make test` installs")


@pytest.fixture(scope="module")
def address():
    with temporal_server() as found:
        yield found


@pytest.fixture
def queue():
    return ["--task-queue", uuid.uuid4().hex]


@pytest.fixture
def worker(start, address, queue, tmp_path_factory):
    def begin(**secrets):
        home = {"CDP_REPLAY_HOME": str(tmp_path_factory.mktemp("worker"))}
        return start("worker", address, *queue, env=os.environ | home | secrets)

    return begin


@pytest.fixture
def command(register, address, queue):
    return lambda *names: [
        "batch", register.recipe, register.rows(*names), "-o", register.results, "--temporal", address, *queue, "--json"
    ]  # fmt: skip


def statuses(output):
    return [row["status"] for row in json.loads(output)["rows"]]


def test_a_row_whose_worker_dies_mid_commit_is_unknown_until_a_person_says(register, worker, start, cli, command):
    first, running = worker(), start(*command("slow", "ada", "bad"))
    assert register.holding.wait(90)
    first.kill()
    worker()
    assert statuses(running.communicate(timeout=120)[0]) == ["unknown", "done", "failed"]
    assert statuses(cli(*command("slow", "ada")).stdout) == ["unknown", "done"]
    (unknown,) = Ledger().entries(unsettled=True)
    Ledger().resolve(unknown.entry.id, happened=True)
    assert statuses(cli(*command("slow", "ada")).stdout) == ["done", "done"]
    assert register.names == ["slow", "ada"]


def test_a_worker_that_was_given_up_for_dead_may_not_commit(register, site, worker, start, command, address):
    loading, go_on = threading.Event(), threading.Event()
    site.route("/form", lambda _: (loading.set(), go_on.wait(200), FORM)[-1])
    slow, running = worker(), start(*command("ada"), "--navigation-timeout", 200, "--step-timeout", 200)
    assert loading.wait(90)
    site.page("/form", FORM)
    # What Temporal does by itself once the heartbeats have stayed away.
    temporal(address, "activity", "fail", "--activity-id", "try-1", "-w", Ledger().entries()[0].entry.step_id)
    worker()
    assert statuses(running.communicate(timeout=120)[0]) == ["done"]
    go_on.set()
    ending = next(line for line in slow.stderr if re.search(" (done|failed|unknown)", line))
    assert "Temporal did not record" in ending
    assert register.names == ["ada"]


def test_ctrl_c_lets_the_only_worker_finish_its_row_and_take_no_other(register, site, worker, start, command, address):
    loading, go_on = threading.Event(), threading.Event()
    site.route("/form", lambda _: (loading.set(), go_on.wait(60), FORM)[-1])
    only, running = worker(), start(*command("ada", "bo"), "--jobs", 1, "--navigation-timeout", 200)
    assert loading.wait(90)
    only.send_signal(signal.SIGINT)
    next(line for line in only.stderr if "Finishing the rows" in line)
    go_on.set()
    assert (only.wait(90), register.names) == (0, ["ada"])
    first = Ledger().entries()[-1].entry.step_id
    assert "STATUS_COMPLETED" in temporal(address, "workflow", "describe", "-w", first, "-o", "json")
    worker()
    assert statuses(running.communicate(timeout=120)[0]) == ["done", "done"]


def test_a_second_ctrl_c_ends_a_worker_whose_row_is_stuck(register, worker, start, command):
    only, _ = worker(), start(*command("slow"))
    assert register.holding.wait(90)
    only.send_signal(signal.SIGINT)
    next(line for line in only.stderr if "Finishing the rows" in line)
    only.send_signal(signal.SIGINT)
    assert (only.wait(50), only.stderr.read().strip()) == (130, "Interrupted.")


def test_a_killed_batch_rejoins_its_rows_and_the_history_has_no_secret(register, worker, start, cli, command, address):
    text = register.recipe.read_text().replace("params: [", "params: [{name: pin, secret: true}, ")
    typing = "- {action: type, page: /form, selector: input, value: '{{pin}}'}\n"
    register.recipe.write_text(text.replace("- {action: type", typing + "- {action: type"))
    working, running = worker(CDP_REPLAY_SECRET_PIN="open-sesame-77"), start(*command("slow", "ada"))
    assert register.holding.wait(90)
    running.kill()
    running.wait()
    register.release.set()
    finished = cli(*command("slow", "ada"))
    assert [row["outputs"] for row in finished.json["rows"]] == [{"said": "hello slow"}, {"said": "hello ada"}]
    assert (finished.returncode, register.names) == (0, ["slow", "ada"])
    history = temporal(address, "workflow", "show", "-w", Ledger().entries()[0].entry.step_id, "-o", "json")
    payloads = b"".join(map(base64.b64decode, re.findall(r'"data":\s*"([^"]*)"', history)))
    assert b"hello ada" in payloads and b"sesame" not in payloads
    working.send_signal(signal.SIGINT)
    assert working.wait(60) == 0


def test_rows_that_stopped_half_way_go_on_and_repeat_nothing(register, site, worker, cli, command):
    """`ada` is refused at the second commit. `lost` loses its answer to the first, and a record check finds it."""
    sealed, is_open = [], threading.Event()

    def seal(request):
        if not is_open.is_set():
            return Response("<h1>Closed</h1>", 422)
        sealed.append(request.data["name"])
        return redirect("/added?said=sealed")

    def listing(_request):
        shown = "".join(f"<li>{name}" for name in register.names)
        return f"<h1>Names</h1><ul>{shown}</ul>" if is_open.is_set() or "lost" not in shown else "<h1>Closed</h1>"

    site.route("/seal", seal)
    site.route("/names", listing)
    site.page("/second", FORM.replace("/add", "/seal"))
    head, steps = register.recipe.read_text().split("steps:\n")
    first = steps.replace("{loads:", "{record: {url: /names, contains: ['{{name}}'], loaded: Names}, loads:")
    second = steps.replace("/form", "/second").replace("url: /add,", "url: /seal,")
    register.recipe.write_text(f"{head}steps:\n{first[: first.index('- {action: extract')]}{second}")
    worker()
    quick = ["--step-timeout", 3, "--answer-timeout", 3]
    assert statuses(cli(*command("ada", "lost"), *quick).stdout) == ["failed", "unknown"]
    is_open.set()
    finished = cli(*command("ada", "lost"))
    assert statuses(finished.stdout) == ["done", "done"], finished.stderr
    assert sorted(register.names) == sealed == ["ada", "lost"]
    assert Ledger().entries(unsettled=True) == []


@pytest.fixture
def leave_queued(register, address, monkeypatch):
    """Stop a batch of one row once Temporal has it. A batch that is `killed` has no time to withdraw it."""

    async def run(name, task_queue, *, killed=True):
        report_of = WorkflowApi.report_of

        async def stop(server, workflow_id):
            if killed:
                raise SystemExit
            scope.cancel()
            return await report_of(server, workflow_id)

        prepared = Batch(
            register.recipe, register.rows(name), register.results, temporal=address, task_queue=task_queue
        )
        with monkeypatch.context() as patch, contextlib.suppress(SystemExit), trio.CancelScope() as scope:
            patch.setattr(WorkflowApi, "report_of", stop)
            await prepared.run()
        return Ledger().entries()[0].entry

    return lambda *arguments, **options: trio.run(functools.partial(run, *arguments, **options))


def has_ended(address, entry):
    return "STATUS_RUNNING" not in temporal(address, "workflow", "describe", "-w", entry.step_id, "-o", "json")


def test_a_row_that_is_cut_off_leaves_the_queue(leave_queued, address, queue):
    entry = leave_queued("ada", queue[1], killed=False)
    assert entry.outcome == "failed" and has_ended(address, entry)


@pytest.mark.parametrize("is_resolved", [False, True])
def test_a_row_in_a_mistyped_queue_is_withdrawn(register, leave_queued, worker, cli, command, address, is_resolved):
    entry = leave_queued("ada", "mistyped")
    if is_resolved:
        Ledger().resolve(entry.id, happened=False)
    worker()
    assert statuses(cli(*command("ada")).stdout) == ["done"]
    assert has_ended(address, entry) and register.names == ["ada"]


def test_a_row_that_runs_after_a_person_said_it_had_not_is_not_sent_again(
    register, leave_queued, worker, cli, command, queue
):
    Ledger().resolve(leave_queued("slow", queue[1]).id, happened=False)
    worker()
    assert register.holding.wait(90)
    register.release.set()
    assert cli(*command("slow")).json["rows"][0]["outputs"] == {"said": "hello slow"}
    assert (register.names, Ledger().entries(unsettled=True)) == (["slow"], [])


def test_a_persons_word_is_final_once_the_workflows_end_was_seen(
    register, leave_queued, worker, cli, command, address, queue
):
    entry, lost = leave_queued("slow", queue[1]), worker()
    assert register.holding.wait(90)
    lost.kill()
    temporal(address, "workflow", "terminate", "-w", entry.step_id)
    register.release.set()
    register.names.clear()
    worker()
    assert statuses(cli(*command("slow")).stdout) == ["unknown"]
    (unknown,) = Ledger().entries(unsettled=True)
    Ledger().resolve(unknown.entry.id, happened=False)
    assert (statuses(cli(*command("slow")).stdout), register.names) == (["done"], ["slow"])


def test_a_namespace_that_is_not_there_leaves_no_row_unknown(cli, command, monkeypatch):
    monkeypatch.setenv("TEMPORAL_NAMESPACE", "misspelt")
    finished = cli(*command("ada"))
    assert statuses(finished.stdout) == ["not_run"] and "TEMPORAL_NAMESPACE" in finished.stderr
    assert Ledger().entries(unsettled=True) == []


def test_a_row_that_is_too_large_is_refused_before_any_is_sent(register):
    rows = [{"name": "ada"}, {"name": "é" * (limits.TEMPORAL_PAYLOAD_BYTES // 5)}]
    with pytest.raises(UsageError, match="too much for Temporal"):
        Batch(register.recipe, rows, register.results, temporal="127.0.0.1:1")


def test_updates_and_a_report_stay_within_the_limits_of_temporal():
    sent, large = [], "x" * limits.TEMPORAL_PAYLOAD_BYTES
    ledger = RowLedger(sent.append)
    for item in map(str, range(3000)):
        ledger.intend("pay", item, intent="Pay " * 500)
        ledger.settle("pay", item, "done")
    report = report_of(RowOutcome("failed", {"page": large}, error=large), ledger)
    assert len(sent) < 2000 and len("".join(sent)) < limits.TEMPORAL_PAYLOAD_BYTES
    assert len(json.dumps(report)) < limits.TEMPORAL_PAYLOAD_BYTES and report["effect"] == "done"


def test_a_secret_in_the_rows_is_refused(register):
    register.recipe.write_text(register.recipe.read_text().replace("{name: name}", "{name: name, secret: true}"))
    with pytest.raises(RecipeError, match="CDP_REPLAY_SECRET_NAME on each worker"):
        Batch(register.recipe, register.rows("x"), register.results, temporal="127.0.0.1:1")


def test_a_called_recipes_secret_is_not_needed_by_the_batch(register):
    register.recipe.write_text(register.recipe.read_text().replace("{name: name}", "{name: name, secret: true}"))
    caller = register.folder / "caller.yaml"
    caller.write_text("params: [{name: name}]\nsteps: [{action: call, recipe: add.yaml}]")
    assert Batch(caller, register.rows("x"), register.results, temporal="127.0.0.1:1").size == 1
    with pytest.raises(RecipeError, match="Set CDP_REPLAY_SECRET_NAME"):
        Batch(caller, register.rows("x"), register.results)


def test_a_payload_carries_the_recipes_that_are_called(register):
    caller = register.folder / "caller.yaml"
    caller.write_text("params: [{name: who}]\nsteps: [{action: call, recipe: add.yaml, params: {name: '{{who}}'}}]")
    job = prepare(caller, {"who": "ada"}, Options(yes=True))
    payload = json.loads(json.dumps(Payloads().payload_for(job)))
    register.recipe.unlink()
    carried = job_from(payload)
    assert (carried.recipe, carried.callees, carried.values) == (job.recipe, job.callees, job.values)
    assert carried.options.yes


def test_a_server_that_is_not_there(cli):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        finished = cli("worker", f"127.0.0.1:{closed.getsockname()[1]}")
    assert finished.returncode == 1 and "Temporal cannot be reached" in finished.stderr


async def test_a_half_done_loop_of_payments_is_not_sent_to_a_worker(tmp_path):
    from cdp_replay.jobs.temporal.client import _forbidden

    (path := tmp_path / "pay.yaml").write_text("""steps:
    - {action: navigate, url: "http://127.0.0.1/"}
    - {action: extract, selector: li, bind: bills, columns: {number: td}}
    - action: for_each
      items: bills
      item: bill
      steps: [{action: click, id: pay, label: Pay, commit: true, destructive: true}]""")
    job = prepare(path, {}, Options(yes=True, resume=True))
    async with earlier_runs.claim(job) as claim:
        claim.intend("pay", "first", destructive=True)
        claim.settle("pay", "first", "done")
        claim.finish("failed", {})
    async with earlier_runs.claim(job) as claim:
        assert _forbidden(job, claim).status == "unknown"


def test_a_worker_signs_in_once_and_never_offers_a_refused_password_again(site, start, cli, address, queue, tmp_path):
    office = Office(site, stages=())
    (tmp_path / "note.yaml").write_text(office.recipe())
    (tmp_path / "rows.csv").write_text("note\na\nb\n")
    (secrets := tmp_path / "worker.env").write_text("CDP_REPLAY_SECRET_PASSWORD=mistaken")
    home = {"CDP_REPLAY_HOME": str(tmp_path / "worker")}
    start("worker", address, *queue, "--env-file", secrets, env=os.environ | home)
    batch = ["batch", "note.yaml", "rows.csv", "--temporal", address, *queue, "--json"]
    for _ in range(2):
        done = cli(*batch, cwd=tmp_path)
        assert (done.returncode, statuses(done.stdout), office.tries) == (4, ["needs_person", "not_run"], ["ada"])
    secrets.write_text(f"CDP_REPLAY_SECRET_PASSWORD='{PASSWORD}'")
    assert statuses(cli(*batch, cwd=tmp_path).stdout) == ["done", "done"]
    assert (office.tries, office.notes) == (["ada"] * 2, [("ada", "a"), ("ada", "b")])
