from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.codec import dump_events, parse_events
from cdp_replay.recipe import templates
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.testing import compile_events, demonstrations, events

anything = events() | demonstrations()


def defaults(recipe):
    return {param.name: param.default or "" for param in recipe.params}


@given(anything)
def test_any_events_give_a_valid_recipe_whose_yaml_round_trips(recorded):
    recipe = compile_events(recorded).recipe
    if recipe.steps:
        assert parse_recipe(dump_recipe(recipe)) == recipe


@given(anything)
def test_no_target_is_invented(recorded):
    recipe = compile_events(recorded).recipe
    seen = {(t.role, t.name, t.text) for e in recorded if isinstance(e, ev.Gesture) and (t := e.target)}
    values = defaults(recipe) | {
        name: "1041" for step in recipe.steps if step.verify for sent in step.verify.requests for name in sent.creates
    }
    for target in filter(None, (step.fingerprint for step in recipe.steps)):
        assert (target.role, templates.fill(target.name, values), templates.fill(target.text, values)) in seen


@given(demonstrations())
def test_every_commit_is_kept_in_order(recorded):
    sent = [event.url.removeprefix("https://shop.example") for event in recorded if isinstance(event, ev.Sent)]
    commits = [step for step in compile_events(recorded).recipe.steps if step.commit]
    assert [step.verify.requests[0].url for step in commits] == sent


@given(demonstrations())
def test_every_button_is_pressed_as_often_and_finds_the_same_values(recorded):
    demonstrated, form = [], {"Note": "Prefilled"}
    for event in recorded:
        if isinstance(event, ev.Text):
            form[event.target.name] = event.after
        elif isinstance(event, ev.Toggle):
            form[event.target.name] = event.checked
        elif isinstance(event, ev.Clicked) and not event.control:
            demonstrated.append((event.target.name, filled(form)))
    demonstrated.append(filled(form))

    recipe = compile_events(recorded).recipe
    replayed, form, values = [], {"Note": "Prefilled"}, defaults(recipe)
    for step in recipe.steps:
        name = step.fingerprint and templates.fill(step.fingerprint.name, values)
        if step.action == "type":
            form[name] = form.get(name, "") * (step.caret == "end") + templates.fill(step.value, values)
        elif step.action == "check":
            form[name] = step.checked
        elif step.action == "click" and step.fingerprint.role == "button":
            replayed += [(name, filled(form))] * step.clicks
    assert [*replayed, filled(form)] == demonstrated


def filled(form):
    return {name: value for name, value in form.items() if value != ""}


@given(demonstrations(), st.data())
def test_delivering_events_twice_changes_nothing(recorded, data):
    twice = [copy for event in recorded for copy in [event] * data.draw(st.integers(1, 2))]
    late = data.draw(st.lists(st.sampled_from(recorded), max_size=3))
    assert compile_events([*twice, *late]) == compile_events(recorded)


@given(demonstrations())
def test_typing_marked_as_secret_leaves_no_default(recorded):
    hidden = [evolve(event, secrecy="password") if isinstance(event, ev.Text) else event for event in recorded]
    assert all(param.secret and param.default is None for param in compile_events(hidden).recipe.params)


@given(anything)
def test_the_events_file_round_trips(recorded):
    assert parse_events(dump_events(recorded)) == recorded


@given(demonstrations(), st.data())
def test_a_file_that_was_cut_short_keeps_its_whole_lines(recorded, data):
    text = dump_events(recorded)
    cut = data.draw(st.integers(text.index("\n") + 1, len(text)))
    kept = parse_events(text[:cut])
    assert kept == recorded[: len(kept)]
    assert len(kept) >= min(text[:cut].count("\n") - 1, len(recorded))
