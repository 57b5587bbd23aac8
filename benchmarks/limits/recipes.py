"""Recipes, recordings' events and other tools' recordings."""

import json

from benchmarks.limits.cases import case, filling, repeated, write
from cdp_replay import limits
from cdp_replay.compiler.codec import HEAD, TAIL

_TARGET = {"role": "button", "name": "Save", "tag": "button", "near": "Expenses", "box": [10, 20, 80, 24]}
_RECORDED_STEP = f"- {json.dumps({'action': 'click', 'selector': '#save', 'page': '/new', 'target': _TARGET})}\n"
_CHROME_CLICK = json.dumps({"type": "click", "selectors": [["aria/Save"], ["#save"], ["xpath///button"]]})


def _show(folder, *parts):
    return ["show", write(folder / "recipe.yaml", *parts)]


@case("larger than the limit")
def recipe_bytes(folder):
    return _show(folder, "steps: [action: reload]\n", repeated("#", limits.RECIPE_BYTES))


@case("5,000 steps")
def recipe_steps(folder):
    return _show(folder, "steps:\n", repeated(_RECORDED_STEP, limits.RECIPE_STEPS + 1))


@case("5,000 steps")
def recipe_tiny_steps(folder):
    return _show(folder, "steps:\n", repeated("- action: back\n", limits.RECIPE_VALUES // 3 - 2))


@case("values")
def recipe_values(folder):
    return _show(folder, "steps: [", filling("{},", limits.RECIPE_BYTES), "]")


@case("levels deep")
def recipe_nesting(folder):
    return _show(folder, "steps: ", filling("[", limits.RECIPE_BYTES))


@case("aliases written out")
def recipe_aliases(folder):
    return _show(folder, "a0: &a0 x\n", (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)))


@case("'clik'")
def recipe_last_fault(folder):
    step = _RECORDED_STEP.replace('"tag"', f'"record": {json.dumps(["a cell of the row"] * 50)}, "tag"')
    return _show(folder, "steps:\n", repeated(step, limits.RECIPE_STEPS - 1), "- action: clik\n")


@case("more than 100 problems")
def recipe_many_faults(folder):
    padding = filling("# selector: " + " " * 60 + "\n", limits.RECIPE_BYTES - 2**20)
    return _show(folder, "steps:\n", repeated("- action: click\n  selector:\n", limits.RECIPE_STEPS), padding)


def _compile(folder, *parts):
    return ["compile", write(folder / "task.events.json", HEAD, *parts, TAIL)]


def _clicks(count):
    for number in range(count):
        event = {"kind": "click", "id": str(number), "at": number, "element": number, "url": "http://127.0.0.1/"}
        yield json.dumps({**event, "target": _TARGET}) + ",\n"


@case("larger than the limit")
def events_bytes(folder):
    return _compile(folder, repeated(" ", limits.EVENTS_BYTES))


@case("100,000 events")
def events_count(folder):
    return _compile(folder, _clicks(limits.EVENTS_COUNT), '{"kind": "void", "id": "last"}')


@case("values")
def events_values(folder):
    return _compile(folder, filling("[],", limits.EVENTS_BYTES), "[]")


@case("15,000 gestures")
def events_gestures(folder):
    return _compile(folder, _clicks(limits.EVENTS_COUNT - 1), '{"kind": "void", "id": "last"}')


@case("event 100000 is wrong")
def events_last_fault(folder):
    request = {"kind": "sent", "id": "r", "at": 1.5, "url": "http://127.0.0.1/items", "shape": ["ok=true"] * 9}
    requests = repeated(json.dumps(request) + ",\n", limits.EVENTS_COUNT - limits.EVENTS_GESTURES)
    return _compile(folder, _clicks(limits.EVENTS_GESTURES - 1), requests, '{"kind": "click"}')


def _import(folder, *parts):
    return ["import", write(folder / "flow.json", *parts)]


def _selenium_test(commands):
    return json.dumps({"name": "t", "commands": [{"command": "open", "target": "/"}, *commands]})


@case("larger than the limit")
def import_bytes(folder):
    return _import(folder, "{", repeated(" ", limits.IMPORT_BYTES), "}")


@case("values")
def import_values(folder):
    return _import(folder, "[", filling("[],", limits.IMPORT_BYTES), "[]]")


@case("nested too deeply")
def import_nesting(folder):
    return _import(folder, repeated("[", limits.IMPORT_VALUES))


@case("5,000 steps")
def import_steps(folder):
    steps = repeated(_CHROME_CLICK + ",", limits.RECIPE_STEPS - 1)
    return _import(folder, '{"title": "t", "steps": [', steps, _CHROME_CLICK, "]}")


@case("500 tests")
def import_tests(folder):
    test = _selenium_test([{"command": "click", "target": "id=save"}] * 28)
    return _import(
        folder, '{"url": "http://127.0.0.1", "tests": [', repeated(test + ",", limits.IMPORT_TESTS), test, "]}"
    )


@case("20 secrets")
def import_last_fault(folder):
    def passwords(count):
        return [{"command": "type", "target": "id=password", "value": f"secret-{n}-x"} for n in range(count)]

    clicks = [{"command": "click", "target": "id=save"}] * (limits.RECIPE_STEPS - 40)
    full, last = (_selenium_test(clicks + passwords(limits.IMPORT_SECRETS + more)) for more in (0, 1))
    return _import(folder, '{"url": "http://127.0.0.1", "tests": [', f"{full},{full},{last}", "]}")
