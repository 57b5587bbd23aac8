import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from tests.compiler.test_inference import HOME, Demo, requests

_TIMES = ("at", "until", "answered", "ended", "drawn", "row_drawn", "revealed_at")


@pytest.fixture
def demo():
    return Demo()


def commits(demo):
    return [step.target.name for step in demo.steps if step.commit]


def stretched(event, factor):
    return evolve(event, **{name: getattr(event, name) * factor for name in _TIMES if hasattr(event, name)})


def marks(events):
    compiled = compile_events(events)
    steps = zip(compiled.sources, compiled.recipe.steps, strict=True)
    return {source.id: (step.commit, step.destructive) for source, step in steps if step.commit}


@st.composite
def busy_demonstrations(draw):
    """Gestures among reads, writes, slow answers, messages and new pages, with gaps on both sides of any threshold."""
    demo, gaps = Demo(), st.sampled_from((0.004, 0.03, 0.09, 0.2, 0.6, 1.7, 6.0, 20.0))
    for _ in range(draw(st.integers(1, 25))):
        kind = draw(st.sampled_from(("click", "click", "type", "send", "send", "send", "tell", "load")))
        if kind == "click":
            name = draw(st.sampled_from(("Save", "Show more", "Delete", "Next", "Yes")))
            demo.click(name, draw(gaps), question="Are you sure?" * (name == "Yes"), drawn=demo.now)
        elif kind == "type":
            demo.type(draw(st.sampled_from(("Title", "Note"))), "Tides")
        elif kind == "send":
            demo.send(
                draw(st.sampled_from(("/rpc", "/notes", "/sync", "/track"))),
                draw(st.sampled_from(("POST", "POST", "GET"))),
                after=draw(gaps),
                takes=draw(gaps),
                carries_input=draw(st.booleans()),
                started_by=draw(st.sampled_from(("", "listener", "promise", "timeout", "interval"))),
            )
        elif kind == "tell":
            demo.add(ev.Changed, draw(gaps), text="Done", place=draw(st.sampled_from(("status", "text"))))
        else:
            demo.arrive("/new")
    return demo.events


@given(busy_demonstrations(), st.sampled_from((4, 0.25)))
def test_the_machines_speed_changes_no_commit_mark(events, factor):
    assert marks([stretched(event, factor) for event in events]) == marks(events)


def test_a_draft_that_leaves_after_a_menu_opened_is_no_commit(demo):
    demo.type("Post", "Tides")
    demo.click("Options")
    demo.add(ev.Changed, structural=True)
    demo.send("/posts/41", typed=(1,), started_by="timeout")
    demo.click("Publish", role="menuitem")
    demo.send("/publish", typed=(1,), started_by="listener")
    assert [requests(step) for step in demo.steps] == [[], [], ["POST /publish"]]


def test_a_save_is_a_commit_though_a_later_step_sends_its_text_again(demo):
    demo.type("Post", "Tides")
    for name in ("Save", "Publish"):
        demo.click(name)
        demo.send("/" + name, typed=(1,), started_by="timeout")
    assert commits(demo) == ["Save", "Publish"]


def test_a_fields_autosave_is_required_only_if_no_later_step_sends_its_text(demo):
    demo.type("Title", "Tides")
    demo.send("/title", typed=(1,))
    demo.type("Body", "Ebb")
    demo.send("/body", typed=(2,))
    demo.click("Publish")
    demo.send("/publish", typed=(2,))
    assert [step.verify.requests[0].optional for step in demo.steps] == [False, True, False]


@pytest.mark.parametrize(
    ("call", "reads"),
    [("call party.fields_view_get", True), ("call party.get_or_create", False), ("call party.toggle_read", False)],
)
def test_a_remote_call_is_incidental_only_if_its_name_can_only_read(demo, call, reads):
    demo.click("Parties")
    demo.send("/rpc", operation=call, ids={"id": "3"})
    assert (demo.steps[0].verify.requests[0].incidental, bool(demo.steps[0].commit)) == (reads, not reads)


def test_suggestions_by_post_are_incidental(demo):
    demo.type("Port", "cor")
    demo.send("/ports", typed=(1,))
    demo.click("Cork", role="option")
    assert (commits(demo), demo.steps[0].verify.requests[0].incidental) == ([], True)


def test_selecting_a_row_on_the_way_is_no_commit(demo):
    demo.click("Cobalt Print", role="cell")
    demo.send("/rpc", operation="call party.resources", started_by="listener")
    demo.add(ev.Changed, 0.3, structural=True)
    demo.click("Approve")
    demo.send("/approve")
    assert commits(demo) == ["Approve"]


def test_a_saved_preference_on_the_way_is_guarded_and_not_required(demo):
    demo.click("Details", role="tab")
    demo.send("/prefs", started_by="listener")
    demo.click("Approve")
    demo.send("/approve")
    assert (commits(demo), demo.steps[0].verify.requests[0].optional) == (["Approve"], True)


@pytest.mark.parametrize(("between", "signs_in"), [("", True), ("Transfers", False)])
def test_a_code_belongs_to_the_sign_in_only_straight_after_it(demo, between, signs_in):
    demo.type("Password", "correct horse")
    demo.click("Sign in")
    demo.post_form("/session", "/second")
    if between:
        demo.click(between, role="link")
    demo.type("Verification code", "481516")
    demo.click("Weiter")
    demo.post_form("/second", "/home")
    assert (demo.steps[-1].signs_in, bool(demo.steps[-1].commit)) == (signs_in, not signs_in)


def test_a_socket_that_carries_everything_has_its_commit(demo):
    socket = {"method": "WS", "type": "socket", "status": None}
    demo.send("/stream", **socket)
    demo.click("Review", role="radio")
    demo.send("/stream", **socket)
    demo.click("Go ahead")
    demo.send("/stream", **socket)
    assert (commits(demo), demo.recipe.background) == (["Go ahead"], ())
    assert demo.steps[0].verify.requests[0].optional


@pytest.mark.parametrize(
    ("name", "signs", "is_commit"),
    [
        ("Pay now", {"used_up": True, "redirect": HOME + "/paid"}, True),
        ("Remove", {"has_id": True}, True),
        ("Opbergen", {"used_up": True, "has_token": True, "redirect": HOME + "/list"}, True),
        ("Log out", {"used_up": True, "has_token": True, "redirect": HOME + "/login"}, False),
        ("Deutsch", {"used_up": True, "redirect": HOME + "/new"}, False),
        ("Kettle $20.00", {"has_id": True}, False),
        ("Trash (3)", {}, False),
    ],
)
def test_a_link_is_a_commit_by_its_signs(demo, name, signs, is_commit):
    demo.click(name, role="link")
    demo.send("/go", "GET", type="document", status=302 if "redirect" in signs else 200, **signs)
    assert bool(demo.steps[0].commit) == is_commit


def test_a_link_that_leads_to_the_confirmation_is_no_commit(demo):
    demo.click("Delete", role="link")
    demo.send("/notes/4/delete", "GET", type="document", has_id=True)
    demo.arrive("/notes/4/delete")
    demo.click("Yes", question="Are you sure you want to delete it?")
    demo.post_form("/notes/4/delete", "/notes")
    assert commits(demo) == ["Yes"]


@pytest.mark.parametrize(("button", "warns"), [("Verstuur", True), ("Search", False)])
def test_the_recorder_says_when_typed_values_left_and_nothing_commits(demo, button, warns):
    demo.type("Words", "Lovely place")
    demo.click(button)
    demo.send("/book", "GET", type="document", carries_input=True)
    assert (len(compile_events(demo.events).warnings), demo.steps[-1].guarded) == (warns, warns)


@pytest.mark.parametrize("started_by", ["listener", "promise", "timeout", "interval"])
@pytest.mark.parametrize("is_alike", [True, False])
def test_a_heartbeat_is_background_however_it_is_started(demo, started_by, is_alike):
    demo.click("Start")
    first = demo.send("/sync", after=0.5, started_by=started_by)
    for beat in range(7):
        demo.send("/sync", after=0.5 - 0.2 * (beat in (2, 5)), started_by=started_by, same_as=first.id * is_alike)
        if beat in (1, 4):
            demo.click("Next", after=0.2)
    assert (commits(demo), demo.recipe.background) == ([], ("POST /sync",))


def test_a_click_that_writes_to_the_heartbeats_address_is_a_commit(demo):
    for beat in range(8):
        demo.send("/sync", after=0.5 - 0.21 * (beat == 5), started_by="timeout", shape=("tick",))
        if beat == 4:
            demo.click("Freigeben", after=0.2)
            demo.send("/sync", started_by="listener", shape=("ok=true",))
    assert (commits(demo), demo.recipe.background) == (["Freigeben"], ())


@pytest.mark.parametrize(("path", "operation"), [("/suggestions", ""), ("/get-started", ""), ("/ajax", "action=list")])
def test_a_name_that_could_read_does_not_excuse_a_button_that_sends_typed_text(demo, path, operation):
    demo.type("Words", "More benches")
    demo.click("Verstuur")
    demo.send(path, operation=operation, typed=(1,))
    assert commits(demo) == ["Verstuur"]


def test_a_persons_mark_makes_a_guarded_write_required(demo):
    tab = demo.click("Details", role="tab")
    demo.send("/prefs", started_by="listener")
    demo.click("Approve")
    demo.send("/approve")
    demo.add(ev.Mark, meaning="commit", gesture=tab.id)
    assert not demo.steps[0].verify.requests[0].optional


def test_a_message_that_is_read_late_is_no_sequel_of_a_timers_write(demo):
    demo.type("Title", "Minutes")
    demo.click("Save")
    demo.send("/pages", typed=(1,), started_by="listener")
    demo.add(ev.Changed, 0.01, text="Page saved", place="status")
    demo.send("/touch", after=0.1, started_by="timeout")
    demo.add(ev.Appeared, 0.3, text="Page saved", place="message")
    assert [each.url for each in demo.steps[-1].verify.requests] == ["/pages"]


def test_a_commit_takes_no_confirmation_from_another_control_of_its_name(demo):
    demo.click("Upload", role="link")
    demo.send("/ajax", started_by="listener")
    demo.add(ev.Changed, 0.2, text="Choose a file to send.", place="status")
    demo.add(ev.Appeared, 0.3, text="Choose a file to send.", place="message")
    demo.click("Upload")
    demo.send("/ajax", started_by="listener", shape=("success=true",))
    assert [step.verify.shows for step in demo.steps] == ["Choose a file to send.", ""]


def fill_and_save(demo, drawn):
    demo.events[-1] = evolve(demo.type("Credit", "250"), drawn=drawn)
    demo.click("Go")
    demo.send("/replace", typed=(1, 2), started_by="listener")


@pytest.mark.parametrize(
    ("name", "answer", "kind"),
    [
        ("Edit Edit", {"has_id": True}, "incidental"),
        ("Attachments", {}, "guarded"),
        ("Attachments", {"has_id": True}, "commit"),
        ("Edit", {"ids": {"id": "8"}}, "commit"),
        ("Edit", {"status": 201}, "commit"),
    ],
)
def test_a_link_that_fetches_a_form_by_post_is_no_commit(demo, name, answer, kind):
    click = demo.add(ev.Clicked, 1.0, **demo.on(name, "link", href="/panel"))
    demo.send("/panel", started_by="listener", **answer)
    fill_and_save(demo, drawn=click.at + 0.1)
    step = demo.steps[0]
    found = {"incidental": step.verify.requests[0].incidental, "guarded": step.guarded, "commit": step.commit}
    assert [each for each, holds in found.items() if holds] == [kind]


@pytest.mark.parametrize("sign", ["typed first", "old field"])
def test_a_button_called_edit_can_store(demo, sign):
    if sign == "typed first":
        demo.type("Name", "Tides")
    click = demo.click("Edit")
    demo.send("/panel", started_by="listener")
    fill_and_save(demo, drawn=click.at + (0.1 if sign == "typed first" else -5))
    assert commits(demo) == ["Edit", "Go"]


@pytest.mark.parametrize(
    ("name", "downloads", "commits_too"),
    [
        ("Export CSV", True, False),
        ("Issue invoice", True, True),
        ("Search", False, False),
        ("Send", False, True),
        ("Find & replace", False, True),
    ],
)
def test_a_posted_export_or_search_is_guarded_and_no_commit(demo, name, downloads, commits_too):
    demo.click(name)
    demo.send("/index", type="document")
    demo.add(ev.Downloaded) if downloads else demo.arrive("/index")
    assert (bool(demo.steps[0].commit), demo.steps[0].guarded) == (commits_too, not commits_too)


@pytest.mark.parametrize(("name", "user", "is_commit"), [("Tags", "1", False), ("Tags", "9", True), ("Add", "1", True)])
def test_an_answer_with_the_ids_that_the_page_got_as_it_loaded_made_nothing(demo, name, user, is_commit):
    demo.send("/api", shape=("id", "meta"), ids={"id": "1"}, started_by="timeout")
    demo.add(ev.Changed, structural=True)
    demo.arrive("/new", new_document=False)
    demo.click(name)
    demo.send("/api", shape=("id", "meta"), ids={"id": user}, started_by="listener")
    demo.type("Title", "Tides")
    demo.click("Publish")
    demo.send("/api", typed=(1,), started_by="listener")
    assert commits(demo) == [name] * is_commit + ["Publish"]


def test_a_search_that_refreshes_the_page_after_a_write_is_no_part_of_the_commit(demo):
    demo.type("Name", "Tides")
    demo.click("Create")
    demo.send("/api/notes/create", "POST", carries_input=True, started_by="listener")
    demo.send("/api/runs/search", "POST", after=0.5, started_by="promise")
    assert [(sent.url, sent.incidental) for sent in demo.steps[-1].verify.requests] == [
        ("/api/notes/create", False),
        ("/api/runs/search", True),
    ]
