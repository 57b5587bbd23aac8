import pytest

from cdp_replay import RecipeError, ReplayFailed, replay
from cdp_replay.jobs.temporal.payloads import Payloads, job_from, stand_in_for_secrets
from cdp_replay.player.job import job_for, load, prepare
from cdp_replay.player.options import Options
from tests.support.site import Response


def write(folder, **recipes):
    for name, text in recipes.items():
        (folder / f"{name}.yaml").write_text(text)
    return folder / "main.yaml"


async def test_called_recipes_share_the_session_and_hand_on_files(site, browser, tmp_path, monkeypatch, home):
    monkeypatch.setenv("CDP_REPLAY_SECRET_PIN", "open-sesame-77")
    site.page("/in", "<input type=password onchange=\"document.cookie='in=1'\"><h1>Ada</h1><a href=/file>Invoice</a>")
    site.route("/file", lambda _: Response(b"42", headers={"Content-Disposition": "attachment; filename=invoice.txt"}))
    form = """<form method=post enctype=multipart/form-data action=/effect>
        <input name=who><input type=file name=file><button>Send</button></form>"""
    site.route("/send", lambda request: form if "in=1" in request.headers.get("Cookie", "") else "Sign in")
    main = write(
        tmp_path,
        fetch=f"""params: [{{name: pin, secret: true}}]
outputs: [{{name: invoice, type: file}}, {{name: who}}]
steps:
- {{action: navigate, url: '{site.url("/in")}'}}
- {{action: type, selector: input, value: '{{{{pin}}}}'}}
- {{action: extract, selector: h1, bind: who}}
- {{action: download, selector: a, bind: invoice}}""",
        send=f"""params: [{{name: who}}, {{name: file, type: file}}]
outputs: [{{name: answer}}]
steps:
- {{action: navigate, url: '{site.url("/send")}'}}
- {{action: type, selector: '[name=who]', value: '{{{{who}}}}'}}
- {{action: upload, selector: '[name=file]', value: '{{{{file}}}}'}}
- {{action: click, selector: button, destructive: true}}
- {{action: extract, selector: h1, bind: answer}}""",
        main="""outputs: [{name: answer}]
steps:
- {action: call, recipe: fetch.yaml, bind: got}
- {action: call, recipe: send.yaml, params: {who: 'Dr {{got.who}}', file: '{{got.invoice}}'}}""",
    )
    result = await replay(main, browser=browser, isolated=True, yes=True, trace=True)
    assert result.outputs["answer"] == "Saved"
    assert (await replay(main, browser=browser, isolated=True, yes=True)).status == "already_done"
    assert site.effects == [{"who": "Dr Ada", "file": {"filename": "invoice.txt", "content": b"42"}}]
    assert "open-sesame-77" not in repr(result)
    assert not [path for path in home.rglob("*") if path.is_file() and b"open-sesame-77" in path.read_bytes()]


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ("steps: [{action: call, recipe: main.yaml}]", "main.yaml calls other.yaml calls main.yaml"),
        ("params: [{name: who}]\nsteps: [{action: reload}]", "'who' has no default"),
        ("params: [{name: pin, secret: true}]\nsteps: [{action: type, value: '{{pin}}'}]", "CDP_REPLAY_SECRET_PIN"),
        ("steps: [{action: call, recipe: gone.yaml}]", "no recipe file"),
    ],
)
async def test_a_call_that_cannot_work_is_refused_before_the_first_step(site, tmp_path, other, said):
    main = f"steps: [{{action: navigate, url: '{site.url()}'}}, {{action: call, recipe: other.yaml}}]"
    with pytest.raises(RecipeError, match=said):
        await replay(write(tmp_path, main=main, other=other))
    assert not site.requests


SIGN_IN = "params: [{name: pin, secret: true}]\nsteps: [{action: type, value: '{{pin}}'}]"


@pytest.mark.parametrize(
    "step",
    [
        "{action: call, recipe: other.yaml, params: {pin: '{{v}}'}}",
        "{action: call, recipe: other.yaml, params: {pin: 'x-{{ v }}'}}",
        "{action: call, recipe: relay.yaml, params: {w: '{{v}}'}}",
        "{action: for_each, items: v, steps: [{action: call, recipe: other.yaml, params: {pin: '{{item}}'}}]}",
    ],
)
def test_a_plain_parameter_that_fills_a_called_recipes_secret_is_masked(tmp_path, step):
    relay = "params: [{name: w}]\nsteps: [{action: call, recipe: other.yaml, params: {pin: '{{w}}'}}]"
    main = write(tmp_path, main=f"params: [{{name: v}}, {{name: u}}]\nsteps: [{step}]", other=SIGN_IN, relay=relay)
    job = prepare(main, {"v": "open-sesame", "u": "in-the-clear"}, Options())
    assert job.redactor.text("open-sesame in-the-clear") == "{{v}} in-the-clear"
    assert ["Give it `secret: true`" in warning for warning in job.result.warnings] == [True]


def test_a_called_recipes_secret_is_needed_on_the_worker_only(tmp_path, monkeypatch):
    main = write(tmp_path, main="steps: [{action: call, recipe: other.yaml}]", other=SIGN_IN)
    payload = Payloads().payload_for(job_for(load(main, remote=True), {}, stand_in_for_secrets(Options())))
    with pytest.raises(RecipeError, match="Set CDP_REPLAY_SECRET_PIN"):
        job_from(payload)
    monkeypatch.setenv("CDP_REPLAY_SECRET_PIN", "open-sesame-77")
    assert job_from(payload).callees


def test_a_secret_written_in_a_call_is_not_sent_to_workers(tmp_path):
    main = write(tmp_path, main="steps: [{action: call, recipe: other.yaml, params: {pin: sesame}}]", other=SIGN_IN)
    assert prepare(main, {}, Options())
    with pytest.raises(RecipeError, match="Temporal would store the secret 'pin'"):
        job_for(load(main, remote=True), {}, Options())


COUNT = "params: [{name: n, type: number}]\nsteps: [{action: reload}]"
RELAY = "params: [{name: m, default: abc}]\nsteps: [{action: call, recipe: count.yaml, params: {n: '{{m}}'}}]"


@pytest.mark.parametrize(
    "call",
    [
        "count.yaml, params: {n: abc}",
        "count.yaml, params: {n: '{{v}}'}",
        "count.yaml, params: {n: '{{pin}}'}",
        "relay.yaml",
        "relay.yaml, params: {m: '1{{pin}}'}",
    ],
)
def test_a_calls_values_are_checked_by_type_before_the_run(tmp_path, call):
    main = f"params: [{{name: v}}, {{name: pin, secret: true}}]\nsteps: [{{action: call, recipe: {call}}}]"
    with pytest.raises(RecipeError, match="'n' must be a number") as refusal:
        prepare(write(tmp_path, main=main, count=COUNT, relay=RELAY), {"v": "abc", "pin": "sesame"}, Options())
    assert "sesame" not in str(refusal.value)


def test_a_value_that_only_the_run_or_the_worker_knows_is_not_judged(tmp_path):
    main = """params: [{name: pin, secret: true}]
steps:
- {action: extract, selector: h1, bind: read}
- {action: call, recipe: relay.yaml, params: {m: '{{read}}'}}
- {action: call, recipe: count.yaml, params: {n: '{{pin}}'}}"""
    path = write(tmp_path, main=main, count=COUNT, relay=RELAY)
    assert prepare(path, {"pin": "12"}, Options())
    assert job_for(load(path, remote=True), {}, stand_in_for_secrets(Options()))


async def test_a_run_resumes_inside_the_recipe_that_it_called(site, browser, tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_SECRET_PIN", "open-sesame-77")
    site.page("/in", "<h1>Ada</h1><input type=password><button onclick=\"document.cookie='in=1'\">Sign in</button>")
    form = "<form method=post action='/effect?redirect=/{1}'><input type=hidden name=did value={0}><button>Send</form>"
    site.page("/book", form.format("book", "pay"))
    site.page("/pay", "Closed")
    site.page("/receipt", "Closed")
    main = write(
        tmp_path,
        enter=f"""params: [{{name: pin, secret: true}}]
steps:
- {{action: navigate, url: '{site.url("/in")}'}}
- {{action: type, selector: input, value: '{{{{pin}}}}'}}
- {{action: click, selector: text=Sign in}}""",
        book=f"""steps:
- {{action: navigate, url: '{site.url("/book")}'}}
- {{action: click, selector: button, commit: true}}
- {{action: click, selector: button, commit: true, timeout_ms: 1000}}""",
        main="""outputs: [{name: who}, {name: number}]
steps:
- {action: call, recipe: enter.yaml}
- {action: extract, selector: h1, bind: who}
- {action: call, recipe: book.yaml}
- {action: extract, selector: h2, bind: number, timeout_ms: 1000}""",
    )

    def run():
        return replay(main, browser=browser, isolated=True, resume=True)

    for path, html in (("/pay", form.format("pay", "receipt")), ("/receipt", "<h2>R-41</h2>")):
        with pytest.raises(ReplayFailed):
            await run()
        site.route(path, lambda request, html=html: html if "in=1" in request.headers.get("Cookie", "") else "Who?")
    assert (await run()).outputs == {"who": "Ada", "number": "R-41"}
    assert site.effects == [{"did": "book"}, {"did": "pay"}]
