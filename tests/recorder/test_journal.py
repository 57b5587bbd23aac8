import json
from urllib.parse import quote_plus

import pytest

from cdp_replay import Recorder, UsageError
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.recipe.files import dump_recipe
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.parts import Target
from cdp_replay.recorder.event_journal import EventJournal, load_events
from tests.support.gestures import Hands

SECRET = "Larch&Moth 4417+fen"
CARELESS = """<script src=/site.js></script><title>Safe</title>
<form action=/inside><label>Entry <input name=entry id=entry></label> <button id=go>Open</button></form>
<button id=hide onclick="entry.type = 'password'">Hide</button>
<script>entry.oninput = () => {
  document.title = go.title = entry.value;
  fetch("/strength/" + encodeURIComponent(entry.value), { method: "POST", body: entry.value });
};</script>"""


def typed(text, number=1, **fields):
    return ev.Text(id=f"t{number}", element=number, control="field", typed=text, after=text, **fields)


@pytest.fixture
def journal(tmp_path):
    return EventJournal(tmp_path / "task.events.json", lambda: None)


def test_the_file_is_whole_json_after_every_save_and_holds_each_event_once(journal):
    journal.add(ev.Visit(id="v", to="https://a.example/"))
    journal.save()
    for text in ("B", "Br", "Br", "Brno"):
        journal.add(typed(text, target=Target(name="City")))
        journal.save()
        assert json.loads(journal.path.read_text())["events"][-1]["typed"] == text
    assert [param.default for param in compile_events(load_events(journal.path)).recipe.params] == ["Brno"]
    journal.save(final=True)
    assert len(load_events(journal.path)) == 2


def test_the_first_digits_of_a_card_never_reach_the_file(journal):
    journal.add(ev.Visit(id="v", to="https://a.example/"))
    card = "5555555555554444"
    for length in range(1, len(card) + 1):
        journal.add(typed(card[:length], target=Target(name="Digits")))
        journal.save()
        assert card[:6] not in journal.path.read_text()
    journal.save(final=True)
    assert card[:6] not in journal.path.read_text()


def test_a_secret_that_is_a_plain_word_leaves_the_events_readable(journal):
    journal.add(typed("click", secrecy="password", target=Target(name="Password", type="password")))
    journal.add(ev.Clicked(id="c", at=1, target=Target(role="button", name="Next")))
    assert [step.action for step in compile_events(journal.events()).recipe.steps] == ["type", "click"]


def test_secrets_in_a_prompt_and_in_an_address_become_parameters(journal):
    journal.add(ev.Visit(id="v", to="https://ops:Tide%26Reef77@a.example/"))
    journal.add(ev.Clicked(id="c", at=1, target=Target(name="Unlock")))
    journal.add(ev.Asked(id="a", at=2, type="prompt", message="Your PIN", answer="731902"))
    journal.save(final=True)
    recipe = compile_events(journal.events()).recipe
    assert [param.secret for param in recipe.params] == [True, True]
    assert not [word for word in ("Reef", "731902") if word in journal.path.read_text() + dump_recipe(recipe)]


async def test_a_secret_that_is_learnt_late_is_taken_out_of_every_echo(record, site, tmp_path):
    site.page("safe", CARELESS)
    site.page(
        "inside",
        """<button id=use onclick="this.remove()"></button>
        <script>use.textContent = "Use " + new URLSearchParams(location.search).get("entry")</script>""",
    )

    async def act(hands):
        await hands.fill("#entry", SECRET)
        await hands.click("#hide")
        await hands.click("#go")
        await hands.click(f"button = Use {SECRET}")

    path = tmp_path / "safe.events.json"
    recorder = await record("safe", act, events=path)
    stored = path.read_text() + dump_recipe(recorder.recipe)
    assert not [part for part in (SECRET[:7], quote_plus(SECRET)[:9], "4417+", "4417%2B") if part in stored]
    assert [(param.name, param.secret) for param in recorder.recipe.params] == [("entry", True)]
    assert compile_events(load_events(path)).recipe == recorder.recipe


async def test_a_password_manager_is_recorded_and_a_pages_own_values_are_not(record, site):
    form = "<form><input aria-label=User id=user><input aria-label=Password type=password id=word></form>"
    site.page("door", form + "<input aria-label=Town id=town>")
    fill = "{0}.value = '{1}'; {0}.dispatchEvent(new Event('input', {{bubbles: true}}))"

    async def act(hands):
        for field, value in (("user", "imre"), ("word", SECRET), ("town", "Eger")):
            await hands.page.main.evaluate(fill.format(field, value))

    params = (await record("door", act)).recipe.params
    assert [(param.name, param.default) for param in params] == [("user", "imre"), ("password", None)]


async def test_pause_undo_mark_and_insert(record):
    async def act(hands):
        recorder = hands.recorder
        await hands.fill("[name=plain]", "Oslo")
        await recorder.settle()
        recorder.mark("literal")
        recorder.pause()
        await hands.fill("[name=notes]", "unseen")
        await recorder.settle()
        recorder.resume()
        await hands.fill("[name=greeting]", "you")
        await recorder.settle()
        assert recorder.undo().action == "type"
        recorder.insert(Step(action="extract", selector="legend", bind="title"))
        with pytest.raises(UsageError, match="no step 9"):
            recorder.mark("secret", step=9)

    recipe = (await record("gestures/text.html", act)).recipe
    assert [(step.action, step.given) for step in recipe.steps[1:]] == [("type", ("Oslo",)), ("extract", ())]
    assert recipe.params == ()


async def test_tabs_that_are_already_open_can_be_watched(browser, site):
    async with browser.tabs() as tabs:
        hands = Hands(await tabs.open(site.url("gestures/pointer.html")))
        await hands.click("#send")
        async with Recorder(browser, tabs=tabs) as recorder:
            await hands.click("#more")
    assert [step.target.name for step in recorder.recipe.steps] == ["More"]


def test_the_beginning_of_a_key_never_reaches_the_file(journal):
    journal.add(ev.Visit(id="v", to="https://a.example/"))
    key = "pX4mK9vTq2ZrB7wLc5Nd"
    for length in range(1, len(key) + 1):
        journal.add(typed(key[:length], target=Target(name="Tunnus")))
        journal.save()
        assert key[:5] not in journal.path.read_text()


def test_a_message_keeps_only_the_words_that_a_check_needs(journal):
    journal.add(typed("SHOP-1042", target=Target(name="Ticket")))
    journal.add(ev.Changed(id="c", at=1, text="SHOP-1042 valmis, 3 kpl, tunnus maple4417 ja 4821", place="status"))
    assert journal.events()[-1].text == "SHOP-1042 valmis, 3 kpl, tunnus {{secret:0}} ja {{secret:0}}"


def test_a_generated_id_still_names_its_record(journal):
    record = ("pX4mK9vTq2ZrB7wLc5Nd", "Open")
    journal.add(ev.Clicked(id="c", target=Target(role="button", name="Close", record=record)))
    assert compile_events(journal.events()).recipe.steps[0].target.record == record


def test_the_person_can_say_that_a_generated_value_is_no_secret(journal):
    journal.add(typed("pX4mK9vTq2ZrB7wLc5Nd", target=Target(name="Tunnus")))
    journal.add(ev.Mark(id="m", meaning="literal", gesture="t1"))
    assert compile_events(journal.events()).recipe.steps[0].value == "pX4mK9vTq2ZrB7wLc5Nd"


@pytest.mark.parametrize(
    ("target", "path", "field", "is_secret"),
    [
        ({"id": "card-pin"}, "/save", "f1", True),
        ({}, "/save", "card.pin", True),
        ({}, "/api/unlock", "f1", True),
        ({}, "/login", "username", False),
        ({}, "/save", "f1", False),
    ],
)
def test_a_pin_under_an_unknown_label_is_known_by_its_field_or_its_request(journal, target, path, field, is_secret):
    journal.add(typed("739104", target=Target(name="Tunnusluku", **target)))
    journal.save()
    journal.add(ev.Sent(id="s", method="POST", url=f"https://a.example{path}"))
    journal.add(ev.Carried(id="c", sent="s", gesture="t1", field=field, exact=True))
    journal.save()
    journal.save(final=True)
    assert ("739104" not in journal.path.read_text()) == is_secret
