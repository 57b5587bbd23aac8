"""A failure's first line says why, where the site or the page has shown that."""

import pytest

from cdp_replay import ReplayFailed
from cdp_replay.page import notices
from cdp_replay.player.step import diagnose
from tests.support.site import Response

GONE = "{action: click, selector: '#gone', timeout_ms: 100}"
SAVE = "{action: click, selector: '#save', commit: true, timeout_ms: 1500}"


@pytest.fixture
def failure(site, play):
    async def run(answer, *steps):
        url = site.route("/", lambda request: answer)
        with pytest.raises(ReplayFailed) as raised:
            await play(f"steps: [{{action: navigate, url: '{url}'}}, {', '.join(steps)}]")
        return raised.value.result.failure

    return run


@pytest.mark.parametrize(
    ("answer", "opening", "advice"),
    [
        (
            Response("<h1>No entry</h1>", 403),
            'the site turned the browser away: URL answered 403 Forbidden: "No',
            "never disguised",
        ),
        (Response("", 403), "the site turned the browser away: URL answered 403 Forbidden", "never disguised"),
        (Response("<h1>Access denied</h1>"), 'the site turned the browser away: URL says: "Access', "never disguised"),
        (Response("<h1>Soon</h1>", 503, {"Retry-After": "90"}), "URL answered 503 Service Unavailable", "Wait 90 s"),
    ],
)
async def test_a_page_that_the_site_withholds_is_the_cause(site, failure, answer, opening, advice):
    found = await failure(answer, GONE)
    assert found.reason.startswith(opening.replace("URL", site.url()))
    assert (found.code, found.suspect, found.seen) == ("server_error", "server", [])
    assert advice in found.advice


async def test_an_error_status_is_no_cause_once_the_page_has_worked(failure):
    found = await failure(Response("<input id=a>", 404), "{action: type, selector: '#a', value: x}", GONE)
    assert found.code == "not_found"
    assert found.seen[-1].startswith("not healed")


async def test_a_read_that_failed_is_the_cause_of_an_empty_page(site, failure):
    site.route("/rows", lambda request: Response({}, 503))
    page = "<body><script>fetch('/rows').then(() => document.body.innerHTML = '<p id=empty>No rows')</script>"
    found = await failure(page, "{action: wait, selector: '#empty'}", GONE)
    assert found.reason.startswith(f"{site.url('/rows')} answered 503 Service Unavailable, and ")


async def test_a_required_field_is_named(site, failure):
    form = "<form method=post action=/effect><label>Cost centre * <input required></label><button id=save>Save</button>"
    found = await failure(form, SAVE)
    assert found.reason.startswith('the field "Cost centre" is required and empty')
    assert site.effects == []


async def test_a_message_that_is_drawn_after_the_refusal_leads(failure, monkeypatch):
    monkeypatch.setattr(diagnose, "_TELLING_SECONDS", 60)  # The message ends the wait, however busy the machine is.
    page = """<button id=save onclick="fetch('/effect?status=422', {method: 'POST'}).then(() => setTimeout(() =>
      note.textContent = 'The period is closed', 200))">Save</button><p id=note class=error></p>"""
    found = await failure(page, SAVE.replace(", timeout_ms: 1500", ""))
    assert (found.code, found.reason[:37]) == ("write_refused", 'the page says "The period is closed" ')


async def test_a_message_that_has_gone_again_leads(site, play, monkeypatch):
    read, readings, told = notices.messages, [], []

    async def read_once(frame):
        if told[-1].step.action == "navigate":  # If that step is slow, it glances at the page too.
            return []
        if readings:
            await frame.evaluate("window.note?.remove()")
        readings.append(await read(frame))
        return readings[-1]

    monkeypatch.setattr(notices, "messages", read_once)
    url = site.page("/", "<p id=note class=toast-error>No such customer</p>")
    with pytest.raises(ReplayFailed) as raised:
        await play(
            f"steps: [{{action: navigate, url: '{url}'}}, {GONE.replace('100', '1200')}]", on_progress=told.append
        )
    assert 'failed: the page says "No such customer" (' in str(raised.value).splitlines()[0]


@pytest.mark.parametrize(("value", "mentions_healing"), [("{{size}}", False), ("Huge", True)])
async def test_an_input_that_is_no_option_is_no_matter_for_healing(site, play, value, mentions_healing):
    url = site.route("/", lambda request: Response("<select><option>Small</select>"))
    choose = f"{{action: select, selector: select, value: '{value}', timeout_ms: 1500}}"
    with pytest.raises(ReplayFailed) as raised:
        await play(f"params: [{{name: size, default: Huge}}]\nsteps: [{{action: navigate, url: '{url}'}}, {choose}]")
    assert raised.value.result.failure.code == "no_option"
    assert ("not healed" in str(raised.value)) == mentions_healing
