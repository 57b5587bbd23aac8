import pytest
from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.recipe.model import Step
from cdp_replay.recipe.parts import Target

HOME = "https://desk.example"


class Demo:
    """Events on a clock, beginning with a visit to /new."""

    def __init__(self):
        self.now, self.url, self.events, self.elements = 100.0, HOME + "/new", [], {}
        self.add(ev.Visit, to=self.url)
        self.arrive("/new")

    def add(self, kind, after=0.01, **fields):
        self.now += after
        if issubclass(kind, ev.Gesture):
            fields = {"url": self.url, "until": self.now, **fields}
        self.events.append(kind(id=f"e{len(self.events)}", at=self.now, **fields))
        return self.events[-1]

    def on(self, name, role, **target):
        element = self.elements.setdefault((self.url, name), len(self.elements) + 1)
        return {"target": Target(role=role, name=name, tag="input", **target), "element": element}

    def click(self, name, after=1.0, role="button", record=(), **fields):
        return self.add(ev.Clicked, after, **self.on(name, role, record=record), **fields)

    def type(self, name, text):
        self.events[-1] = evolve(
            self.add(ev.Text, 1.0, **self.on(name, "textbox"), control="field", typed=text), after=text
        )
        return self.events[-1]

    def send(self, path, method="POST", after=0.01, takes=0.02, status=200, **fields):
        ended = self.now + after + takes if status else 0
        url = path if "://" in path else HOME + path
        return self.add(ev.Sent, after, method=method, url=url, status=status, answered=ended, ended=ended, **fields)

    def arrive(self, path, **fields):
        self.url = HOME + path
        self.add(ev.Arrived, 0.05, url=self.url, **fields)

    def post_form(self, path, to):
        self.send(path, type="document", status=303, redirect=HOME + to)
        self.arrive(to)

    @property
    def recipe(self):
        return compile_events(self.events).recipe

    @property
    def steps(self):
        return self.recipe.steps[1:]


@pytest.fixture
def demo():
    return Demo()


def requests(step):
    return [f"{request.method} {request.url}" for request in step.verify.requests] if step.verify else []


def test_a_heartbeat_is_background_whatever_it_is_called(demo):
    for beat in range(8):
        demo.send("/sync", after=0.5 - 0.2 * (beat in (3, 6)))
        if beat in (2, 5):
            demo.click("Next", after=0.2)
    assert demo.recipe.background == ("POST /sync",)
    assert [step.commit for step in demo.steps] == [None, None]


def test_evenly_spaced_clicks_do_not_make_their_writes_background(demo):
    for _ in range(4):
        demo.click("Add one", after=0.5)
        demo.send("/basket")
    assert [step.commit for step in demo.steps] == [True] * 4


def test_a_read_at_load_is_still_waited_for_after_a_click(demo):
    demo.send("/rows", "GET")
    demo.click("Next page")
    demo.send("/rows", "GET")
    first, click = demo.recipe.steps
    assert first.verify.requests[0].optional
    assert not click.verify.requests[0].optional


def test_a_write_at_load_is_background_unless_a_click_sends_it_the_input(demo):
    demo.send("/seen")
    demo.send("/rpc")
    demo.type("Name", "Imre")
    demo.click("Save")
    demo.send("/seen")
    demo.send("/rpc", carries_input=True)
    assert demo.recipe.background == ("POST /seen",)
    assert requests(demo.steps[-1]) == ["POST /rpc"]


def test_reads_over_post_and_analytics_are_no_commits(demo):
    demo.click("Search")
    demo.send("/graphql", operation="query Find")
    demo.send("https://www.google-analytics.com/g/collect", type="beacon")
    assert demo.steps[0].commit is None
    assert requests(demo.steps[0]) == ["POST /graphql"]


def test_autosave_belongs_to_the_typing_even_after_the_next_click(demo):
    demo.type("Body", "Hello")
    demo.send("/draft", after=0.1)
    demo.click("Bold", after=0.1)
    demo.send("/draft", after=0.4)
    assert [(step.commit, requests(step)) for step in demo.steps] == [(True, ["POST /draft"]), (None, [])]


def test_what_a_slow_answer_sets_off_belongs_to_its_gesture(demo):
    demo.click("Quote")
    demo.send("/quote", "GET", takes=2.0)
    demo.click("Details", after=0.5)
    demo.send("/hold", after=1.51)
    assert [step.commit for step in demo.steps] == [True, None]


def test_signing_in_is_no_commit_but_a_password_does_not_excuse_a_deletion(demo):
    demo.type("Password", "correct horse")
    demo.click("Sign in")
    demo.post_form("/session", "/account")
    demo.type("Password", "correct horse")
    demo.click("Delete my account")
    demo.send("/account")
    assert [(step.signs_in, step.destructive) for step in demo.steps[1::2]] == [(True, False), (False, True)]
    assert [(param.name, param.secret) for param in demo.recipe.params] == [("password", True)]


def test_a_post_that_only_asks_for_confirmation_is_no_commit(demo):
    demo.click("Go")
    demo.send("/new", type="document")
    demo.arrive("/new")
    demo.click("Yes, I am sure", question="Are you sure you want to delete these?")
    demo.post_form("/new", "/list")
    assert [(step.commit, step.destructive) for step in demo.steps] == [(None, False), (True, True)]


@pytest.mark.parametrize("sign", ["method", "dialog", "card"])
def test_a_plain_button_is_destructive_by_what_is_around_it(demo, sign):
    if sign == "card":
        demo.type("Digits", "4242 4242 4242 4242")
    demo.click("Proceed")
    if sign == "dialog":
        demo.add(ev.Asked, type="confirm", message="This cannot be undone.")
    demo.send("/thing", "DELETE" if sign == "method" else "POST")
    assert demo.steps[-1].destructive


def test_the_total_beside_a_payment_follows_its_parameter(demo):
    demo.type("Amount", "20.00")
    demo.click("Pay", amounts=({"label": "Total", "text": "$20.00", "distance": 1},))
    demo.send("/pay")
    assert demo.steps[-1].terms == {"Total": "${{amount}}"}


def test_a_created_id_follows_the_run_into_targets_addresses_and_the_record_check(demo):
    demo.type("Item", "Kettle")
    demo.click("Create")
    demo.send("/orders", ids={"data.id": "7731"})
    demo.click("Open", record=("7731", "Kettle"))
    demo.add(ev.Visit, 1.0, to=HOME + "/orders/7731")
    demo.arrive("/orders/7731")
    demo.add(ev.Listed, url=demo.url, values=("Kettle",), heading="Order 7731", fresh=True)
    _, create, opening, visit = demo.steps
    assert create.verify.requests[0].creates == {"order_id": "json:data.id"}
    assert opening.target.record == ("{{order_id}}", "{{item}}")
    assert visit.url == create.verify.record.url == HOME + "/orders/{{order_id}}"
    assert create.verify.record.contains == ("{{item}}",)


def test_no_record_check_from_a_page_that_only_a_script_drew(demo):
    demo.type("Item", "Kettle")
    demo.click("Add")
    demo.send("/items")
    demo.add(ev.Listed, url=demo.url, values=("Kettle",), in_row=True)
    assert demo.steps[-1].verify.record is None


def test_short_and_coincidental_values_do_not_rename_targets(demo):
    demo.type("Count", "2")
    demo.type("Title", "Save")
    demo.click("2", role="link")
    demo.click("Save")
    assert [step.target.name for step in demo.steps[2:]] == ["2", "Save"]


def test_a_message_keeps_its_words_and_loses_its_data(demo):
    demo.type("Name", "Imre")
    demo.click("Save")
    demo.send("/people")
    demo.add(ev.Changed, 0.05, text="Saved Imre as P-204 on 3 May", place="status", structural=True)
    assert demo.steps[-1].verify.shows == "Saved {{name}} as * on * May"


def test_a_lookups_result_is_waited_for_but_not_expected_again(demo):
    demo.type("Parcel", "PX-1")
    demo.click("Find")
    demo.send("/parcel", "GET")
    demo.add(ev.Changed, 0.05, text="In transit", place="status", structural=True)
    assert (demo.steps[-1].verify.shows, demo.steps[-1].verify.redraws) == ("", True)


@pytest.mark.parametrize(
    ("label", "secret"),
    [
        ("Verification code", True),
        ("CVC", True),
        ("API key", True),
        ("密码", True),
        ("Password hint", False),
        ("Postal code", False),
    ],
)
def test_a_field_is_secret_by_its_label(demo, label, secret):
    demo.type(label, "481516")
    assert demo.recipe.params[0].secret is secret


def test_a_field_is_not_secret_for_standing_in_a_form_with_a_password(demo):
    field = Target(role="textbox", near="Username", within=("password form",))
    demo.add(ev.Text, target=field, control="field", typed="imre", caret="all")
    demo.events[-1] = evolve(demo.events[-1], after="imre")
    assert demo.recipe.params[0].default == "imre"


def test_a_repeated_value_is_one_parameter_and_a_chance_one_is_two(demo):
    for label, text in (("Email", "a@b.example"), ("Confirm email", "a@b.example"), ("Adults", "1"), ("Rooms", "1")):
        demo.type(label, text)
    assert [param.name for param in demo.recipe.params] == ["email", "adults", "rooms"]


def test_marks_overrule_the_compiler(demo):
    fixed, named, undone = demo.type("Country", "Chile"), demo.type("Q", "tea"), demo.click("Help")
    send = demo.click("Send")
    demo.add(ev.Insert, step=Step(action="extract", selector="h1", bind="title"))
    demo.add(ev.Mark, meaning="literal", element=fixed.element)
    demo.add(ev.Mark, meaning="parameter", gesture=named.id, text="Search words")
    demo.add(ev.Mark, meaning="undo", gesture=undone.id)
    demo.add(ev.Mark, meaning="destructive", gesture=send.id)
    demo.add(ev.Mark, meaning="check", gesture=send.id, text="Found tea")
    first, second, click, extract = demo.steps
    assert (first.value, second.value) == ("Chile", "{{search_words}}")
    assert (click.destructive, click.verify.text) == (True, "Found {{search_words}}")
    assert extract.bind == demo.recipe.outputs[0].name == "title"


def test_each_of_a_clicks_writes_to_one_address_is_listed_with_its_own_answer(demo):
    demo.click("Save")
    demo.send("/rpc", shape=("token",))
    demo.send("/rpc", shape=("ok=true",))
    assert [request.shape for request in demo.steps[0].verify.requests] == [("token",), ("ok=true",)]


def test_a_pages_own_retry_is_one_write_and_a_failed_aside_is_not_required(demo):
    demo.click("Save")
    demo.send("/notes", status=401)
    demo.send("/notes")
    demo.send("/audit", status=404)
    listed = [(request.url, request.status, request.optional) for request in demo.steps[0].verify.requests]
    assert listed == [("/notes", 200, False), ("/audit", 404, True)]


@pytest.mark.parametrize("refusal", [{"status": 422}, {"shape": ("ok=false", "error=*")}])
def test_a_click_that_was_refused_and_made_again_is_one_commit(demo, refusal):
    demo.click("Publish")
    demo.send("/articles", **refusal)
    demo.type("Title", "Tides")
    demo.click("Publish")
    demo.send("/articles", shape=("ok=true",))
    assert [(step.action, step.commit) for step in demo.steps] == [("type", None), ("click", True)]


def test_a_page_that_confirms_an_order_does_not_make_the_order_a_mere_question(demo):
    demo.click("Place order", question="Basket")
    demo.send("/orders")
    demo.click("Email the receipt", question="Order confirmation")
    demo.send("/receipts")
    assert demo.steps[0].destructive


@pytest.mark.parametrize(
    ("path", "operation", "destructive"),
    [("/api/payments", "", True), ("/graphql", "mutation PlaceOrder", True), ("/orders/4/notes", "", False)],
)
def test_enter_with_no_button_is_destructive_by_its_write(demo, path, operation, destructive):
    demo.type("Bill", "W-7731")
    demo.add(ev.KeyPressed, 0.5, **demo.on("Bill", "textbox"), control="field", key="Enter")
    demo.send(path, operation=operation)
    assert (demo.steps[-1].commit, demo.steps[-1].destructive) == (True, destructive)


@pytest.mark.parametrize(
    ("message", "pattern"),
    [
        ("Charge $84.00 for 2 seats?", "Charge $84.00 for 2 seats?"),
        ("Charge 84,00 EUR now?", "Charge 84,00 EUR now?"),
        ("Charge $20.00 now?", "Charge * now?"),
    ],
)
def test_a_confirm_keeps_its_amount_unless_that_was_typed(demo, message, pattern):
    demo.type("Amount", "20")
    demo.click("Pay")
    demo.add(ev.Asked, type="confirm", message=message, accepted=True)
    demo.send("/pay")
    assert demo.steps[-1].dialogs[0].message == pattern


def test_an_address_that_loads_the_list_and_deletes_from_it_carries_a_commit(demo):
    demo.send("/rpc")
    demo.click("Delete", record=("Draft 4",))
    demo.send("/rpc")
    assert (demo.steps[0].destructive, requests(demo.steps[0])) == (True, ["POST /rpc"])


@pytest.mark.parametrize(("title", "pays"), [("Checkout", True), ("Travel claim", False)])
def test_a_neutral_button_beside_a_total_pays_on_a_checkout(demo, title, pays):
    demo.click("Continue", title=title, amounts=({"label": "Total", "text": "$40.00", "distance": 1},))
    demo.send("/next")
    assert (demo.steps[0].commit, demo.steps[0].destructive, bool(demo.steps[0].terms)) == (True, pays, True)


def test_a_target_follows_a_value_that_was_typed_in_lower_case(demo):
    demo.type("Port", "cork")
    demo.click("Cork, Ireland", role="option")
    demo.click("Edit", record=("Cork", "Cork Harbour"))
    assert demo.steps[1].target.name == "{{port}}, Ireland"
    assert demo.steps[2].target.record == ("{{port}}", "Cork Harbour")


def test_a_short_id_names_the_row_that_was_drawn_for_it(demo):
    typed = demo.type("Ticket", "42")
    demo.click("Open", record=("42", "Printer jam"), drawn=typed.at + 0.5)
    assert demo.steps[-1].target.record == ("{{ticket}}", "Printer jam")


@pytest.mark.parametrize(
    ("opener", "path", "answer", "said", "button", "only_asks"),
    [
        ("Continue", "/order", {}, "Confirm your order", "Pay", True),
        ("Send money", "/transfers/preview", {"ids": {"id": "q7"}}, "", "Confirm", True),
        ("Publish", "/posts", {}, "Do you want to publish this now?", "Yes", True),
        ("Delete", "/dialog", {}, "Are you sure?", "Yes", True),
        ("Save address", "/addresses", {}, "", "Confirm address", False),
        ("Sign the list", "/list", {}, "", "Confirm email", False),
        ("Continue", "/order", {"ids": {"id": "41"}}, "Confirm your order", "Pay", False),
        ("Continue", "/order", {"shape": ("saved=true",)}, "Confirm your order", "Pay", False),
        ("Place order", "/order", {}, "Order placed. Do you want to insure it?", "Yes", False),
    ],
)
def test_a_post_before_a_confirmation_is_a_commit_unless_it_shows_itself_to_be_a_question(
    demo, opener, path, answer, said, button, only_asks
):
    demo.click(opener)
    demo.send(path, **answer)
    demo.click(button, question=said, drawn=demo.now + 0.1)
    demo.send("/final")
    assert [bool(step.commit) for step in demo.steps] == [not only_asks, True]


def test_a_heartbeat_that_was_seen_once_is_required_of_no_step(demo):
    demo.type("Title", "Tides")
    demo.send("/session", after=0.4)
    demo.click("Show details")
    demo.send("/lease", after=0.6)
    demo.click("Save")
    demo.send("/notes", carries_input=True)
    demo.send("/track", type="beacon")
    demo.send("/renew", after=1.2)
    assert [(step.commit, requests(step)) for step in demo.steps] == [(None, []), (None, []), (True, ["POST /notes"])]


def test_a_late_write_is_still_required_where_it_may_be_the_work(demo):
    demo.click("Archive")
    demo.send("/archive", after=4)
    demo.click("Save")
    demo.send("/notes")
    demo.send("/publish", after=1.2)
    demo.add(ev.Changed, 0.05, text="Published", place="status")
    demo.type("Title", "Tides")
    demo.send("/encoded", after=0.4)
    assert [requests(step) for step in demo.steps] == [
        ["POST /archive"],
        ["POST /notes", "POST /publish"],
        ["POST /encoded"],
    ]


def test_a_form_that_is_redirected_to_its_own_page_is_checked_by_its_message(demo):
    demo.click("Save")
    demo.post_form("/notes", "/new")
    demo.add(ev.Changed, text="Note saved", place="status")
    assert demo.steps[0].verify.shows == "Note saved"


@pytest.mark.parametrize(("writes_again", "clicks"), [(False, 1), (True, 2)])
def test_a_click_that_a_busy_page_ignored_is_not_replayed(demo, writes_again, clicks):
    demo.click("Save")
    demo.send("/notes", takes=3)
    demo.click("Save")
    if writes_again:
        demo.send("/notes")
    assert [step.commit for step in demo.steps] == [True] * clicks


def test_a_click_that_worked_during_a_slow_write_is_kept(demo):
    demo.click("Add guest")
    demo.send("/hold", takes=3)
    demo.click("Add guest")
    demo.add(ev.Changed, 0.01, structural=True)
    assert [step.target.name for step in demo.steps] == ["Add guest", "Add guest"]


@pytest.mark.parametrize("url", ["https://api.shop.test/collect", "/invoices/12/collect"])
def test_a_clicks_only_write_is_a_commit_whatever_it_is_called(demo, url):
    demo.click("Collect payment")
    demo.send(url)
    demo.send("/invoices", method="GET")
    assert demo.steps[0].commit


@pytest.mark.parametrize(("is_new", "completes"), [(False, ""), (True, "{{seats}}")])
def test_an_option_completes_a_value_only_if_the_typing_brought_it_up(demo, is_new, completes):
    demo.type("Seats", "1")
    demo.click("1 year", role="option", drawn=demo.now + 0.1 if is_new else 0)
    assert demo.steps[-1].target.completes == completes
