"""Where a demonstration's sign-in begins and ends."""

import pytest

from cdp_replay.effects.sign_in_part import may_end_the_session, part_of, signs_out, was_turned_back
from cdp_replay.recipe.files import parse_recipe
from tests.compiler.test_inference import Demo


@pytest.fixture
def demo():
    return Demo()


def sign_in(demo):
    demo.type("User", "ada")
    demo.type("Password", "correct horse")
    demo.click("Sign in")
    demo.post_form("/session", "/home")


def marked(demo):
    return [step.target.name for step in demo.steps if step.part]


def test_the_control_that_opens_the_form_belongs_to_it_and_the_task_does_not(demo):
    demo.click("Pricing", role="link")
    demo.click("Log in", role="link")
    sign_in(demo)
    demo.type("Title", "Minutes")
    demo.click("Save")
    demo.post_form("/notes", "/notes/1")
    assert marked(demo) == ["Log in", "User", "Password", "Sign in"]


@pytest.mark.parametrize(
    ("prompt", "belongs"), [("Trust this browser", True), ("Angemeldet bleiben", True), ("Approve", False)]
)
def test_only_a_prompt_that_is_known_for_it_is_no_commit(demo, prompt, belongs):
    sign_in(demo)
    demo.click(prompt)
    demo.post_form("/answer", "/start")
    assert (bool(demo.steps[-1].part), bool(demo.steps[-1].commit)) == (belongs, not belongs)


def test_a_second_factor_that_is_chosen_first_belongs_to_it(demo):
    sign_in(demo)
    demo.click("Use an authenticator app")
    demo.post_form("/method", "/code")
    demo.type("Verification code", "481516")
    demo.click("Weiter")
    demo.post_form("/code", "/start")
    assert marked(demo)[3:] == ["Use an authenticator app", "Verification code", "Weiter"]


def test_a_password_that_is_asked_again_in_the_task_takes_no_step_of_the_task_with_it(demo):
    sign_in(demo)
    demo.click("Settings", role="link")
    demo.type("Password", "correct horse")
    demo.click("Sign in")
    demo.post_form("/sudo", "/settings")
    assert marked(demo) == ["User", "Password", "Sign in"]


def test_a_code_that_the_task_sends_is_a_commit(demo):
    sign_in(demo)
    demo.click("Send code")
    demo.post_form("/vouchers", "/vouchers/1")
    assert (marked(demo), demo.steps[-1].commit) == (["User", "Password", "Sign in"], True)


@pytest.mark.parametrize(("fields", "button"), [(["Old password", "New password"], "OK"), (["Wi-Fi password"], "Save")])
def test_a_password_that_is_set_straight_after_the_sign_in_is_a_commit(demo, fields, button):
    sign_in(demo)
    for field in fields:
        demo.type(field, f"the {field} 41")
    demo.click(button)
    demo.post_form("/settings", "/done")
    assert (marked(demo), demo.steps[-1].commit) == (["User", "Password", "Sign in"], True)


RECIPE = """steps:
- {action: navigate, url: 'https://a.example/new'}
- {action: click, label: Enter, part: sign_in, page: /door}
"""


@pytest.mark.parametrize(
    ("redirect", "is_turned_back"),
    [
        ("https://a.example/door?next=/new", True),
        ("https://id.example/login?return_to=https%3A%2F%2Fa.example%2Fnew", True),
        ("https://a.example/door?next=%2Fnew%3Fpage%3Dlist", False),
        ("https://a.example/door", False),
        ("https://a.example/door?next=/list", False),
        ("https://a.example/thanks?next=/new", False),
    ],
)
def test_a_write_is_unstored_only_if_the_sign_in_would_lead_back_to_it(redirect, is_turned_back):
    assert (
        was_turned_back(parse_recipe(RECIPE), "https://a.example/new", redirect, "https://a.example") is is_turned_back
    )


@pytest.mark.parametrize(("typed", "may_end"), [("{{note}}", False), ("{{new}}", True), ("{{whom}}", True)])
def test_a_write_with_a_secret_or_the_users_own_name_may_end_the_session(typed, may_end):
    recipe = parse_recipe(f"""params: [{{name: user}}, {{name: whom}}, {{name: note}}, {{name: new, secret: true}}]
steps:
- {{action: navigate, url: 'https://a.example/new'}}
- {{action: type, hint: User, value: '{{{{user}}}}', part: sign_in}}
- {{action: type, hint: Field, value: '{typed}'}}
- {{action: click, label: Save, commit: true}}
- {{action: type, hint: Later, value: '{{{{new}}}}'}}""")
    assert may_end_the_session(recipe, recipe.steps[3], {"user": "ada", "whom": "Ada", "note": "hello"}) is may_end


def test_a_recipe_that_signs_out_or_commits_in_its_part_is_known():
    assert not signs_out([parse_recipe(RECIPE)])
    assert signs_out([parse_recipe(RECIPE + "- {action: click, label: Abmelden}")])
    assert signs_out([parse_recipe(RECIPE + "- {action: navigate, url: /logout}")])
    assert part_of(parse_recipe(RECIPE + "- {action: click, label: Pay, part: sign_in, commit: true}")) is None
