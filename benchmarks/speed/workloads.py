"""The pages, the steps that every contender carries out, and what the server must have received."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass

import trio

from benchmarks.speed import recording
from tests.support.django_admin import DjangoAdmin
from tests.support.site import Response, Site

FIELDS = ["Company", "Street", "City", "Region", "Country", "Department", "Project", "Contact", "Reference", "Notes"]
OPTIONS = ["Fragile", "Insured", "Express", "Tracked", "Recyclable"]
EXTRAS = ["pallet", "crate", "drum", "sack"]
HOPS = ["Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine"]


class RunFailed(Exception):
    """A contender did not finish a task, or the server did not get the right values."""


@dataclass(frozen=True)
class Step:
    """Types `value`, or without one clicks. `name` is the element's accessible name."""

    role: str
    name: str
    css: str
    value: str | None = None
    navigates: bool = False


@dataclass(frozen=True)
class Task:
    """One run of a workload. It is over when the page shows `done`."""

    url: str
    steps: list[Step]
    done: str
    received: Callable[[], object]
    expected: object
    more_rows: tuple[list[Step], ...] = ()
    """In a batch, each further row opens `url` again and takes its steps: the last of `steps`, with its own values."""

    def to_json(self):
        steps, *more_rows = [[asdict(step) for step in steps] for steps in (self.steps, *self.more_rows)]
        return {"url": self.url, "steps": steps, "more_rows": more_rows, "done": self.done}

    def confirm(self, contender):
        if (received := self.received()) != self.expected:
            raise RunFailed(f"{contender}: the server received {received!r} in place of {self.expected!r}.")


def page(title, body):
    return f'<!doctype html><meta charset="utf-8"><title>{title}</title><h1>{title}</h1>{body}'


def form_page(controls, after=""):
    script = """<script>
      const form = document.querySelector("form");
      for (const button of form.querySelectorAll("[data-extra]"))
        button.addEventListener("click", () => (form.elements.extras.value += button.dataset.extra + ";"));
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        await fetch("/effect", { method: "POST", body: new URLSearchParams(new FormData(form)) });
        document.querySelector("[role=status]").textContent = "Shipment saved";
      });
    </script>"""
    save = '<input type="hidden" name="extras"><button id="save">Save shipment</button>'
    return page("Shipment", f'<form>{controls}{save}</form><p role="status"></p>{after}{script}')


def field(name):
    return f'<label>{name} <input id="{name.lower()}" name="{name.lower()}"></label> '


def typing(name, value):
    return Step("textbox", name, f"#{name.lower()}", value)


SAVE = Step("button", "Save shipment", "#save")


def form(site, run):
    """10 fields typed and 10 clicks, the last of which posts the form."""
    values = {name: f"{hop} {run:03}" for name, hop in zip(FIELDS, HOPS, strict=True)}
    boxes = [f'<label><input type="checkbox" id="{name}" name="{name}"> {name}</label>' for name in OPTIONS]
    buttons = [f'<button type="button" id="{name}" data-extra="{name}">Add {name}</button>' for name in EXTRAS]
    rows = "".join(f"<p>{field(name)}{click}</p>" for name, click in zip(FIELDS, [*boxes, *buttons, ""], strict=True))
    clicks = [
        *(Step("checkbox", name, f"#{name}") for name in OPTIONS),
        *(Step("button", f"Add {name}", f"#{name}") for name in EXTRAS),
        SAVE,
    ]
    steps = [step for name, click in zip(FIELDS, clicks, strict=True) for step in (typing(name, values[name]), click)]
    posted = {name.lower(): value for name, value in values.items()} | dict.fromkeys(OPTIONS, "on")
    expected = [posted | {"extras": "".join(f"{name};" for name in EXTRAS)}]
    site.effects.clear()
    return Task(site.page("/form", form_page(rows)), steps, "Shipment saved", lambda: site.effects, expected)


def fetch(site, run):
    """10 times: a click, its GET request, and a new button made from the answer."""
    asked = []

    def following(request):
        asked.append(request.query["after"])
        return Response({"next": [*HOPS, None][HOPS.index(asked[-1]) + 1]})

    script = """<script>
      const main = document.querySelector("main");
      function offer(name) {
        if (!name) return main.replaceChildren("Survey finished");
        const button = Object.assign(document.createElement("button"), { id: name, textContent: "Load " + name });
        button.addEventListener("click", async () => offer((await (await fetch("/next?after=" + name)).json()).next));
        main.replaceChildren(button);
      }
      offer("Alder");
    </script>"""
    site.route("/next", following)
    steps = [Step("button", f"Load {name}", f"#{name}") for name in HOPS]
    url = site.page("/fetch", page("Survey", f"<main></main>{script}"))
    return Task(url, steps, "Survey finished", lambda: asked, HOPS)


def links(site, run):
    """10 navigations by click."""
    paths = [f"/trail/{name.lower()}" for name in ["start", *HOPS]]
    for here, there, name in zip(paths, paths[1:], HOPS, strict=False):
        site.page(here, page("Trail", f'<a id="{name}" href="{there}">On to {name}</a>'))
    site.page(paths[-1], page("Trail", "<p>Trail finished</p>"))
    site.requests.clear()
    steps = [Step("link", f"On to {name}", f"#{name}", navigates=True) for name in HOPS]

    def visited():
        return [request.path for request in site.requests if request.path.startswith("/trail/")]

    return Task(site.url(paths[0]), steps, "Trail finished", visited, paths)


def cold(site, run):
    """3 steps (open, type, click) in a new process, which launches its browser."""
    value = f"Alder {run:03}"
    site.effects.clear()
    url = site.page("/cold", form_page(field("Company")))
    expected = [{"company": value, "extras": ""}]
    return Task(url, [typing("Company", value), SAVE], "Shipment saved", lambda: site.effects, expected)


def signing_in(admin):
    return [
        Step("textbox", "Username:", "#id_username", admin.username),
        Step("textbox", "Password:", "#id_password", admin.password),
        Step("button", "Log in", "input[type=submit]", navigates=True),
    ]


def adding_a_user(username, password):
    return [
        Step("textbox", "Username:", "#id_username", username),
        Step("textbox", "Password:", "#id_password1", password),
        Step("textbox", "Password confirmation:", "#id_password2", password),
        Step("button", "Save", "input[name=_save]", navigates=True),
    ]


def users_of(admin, password):
    return lambda: [(name, admin.has_password(name, password)) for name in admin.usernames()]


def django(admin, run):
    """Sign in and add a user in the real admin."""
    admin.reset()
    username, password = f"member{run:03}", f"plum-tree-ladder-{run:03}"
    steps = [
        *signing_in(admin),
        Step("link", "Users", ".model-user th a", navigates=True),
        Step("link", "Add user", ".object-tools .addlink", navigates=True),
        *adding_a_user(username, password),
    ]
    return Task(admin.url(), steps, "was added successfully", users_of(admin, password), [(username, True)])


def batch(admin, run, rows=100):
    """Sign in once, and add a user for each row, all with one first password. The demonstration, run 0, adds one."""
    admin.reset()
    names, password = [f"member{run:03}-{row:03}" for row in range(rows if run else 1)], f"plum-tree-ladder-{run:03}"
    first, *others = [adding_a_user(name, password) for name in names]
    url, expected = admin.url("/admin/auth/user/add/"), [(name, True) for name in names]
    steps = [*signing_in(admin), *first]
    return Task(url, steps, "was added successfully", users_of(admin, password), expected, tuple(others))


@dataclass(frozen=True)
class Workload:
    make_task: Callable[[object, int], Task]
    """From the server and the number of the run."""
    target: float
    """For our time over the faster peer's."""
    target_over_bare: float | None = None
    serve: Callable[[object], AbstractContextManager] = lambda folder: Site()
    rounds: int = 9
    without: tuple[str, ...] = ()
    """The contenders that do not take part."""
    is_cold: bool = False
    record: Callable = lambda task, path: trio.run(recording.record, task, path)
    """From the demonstration's task and a path, to what makes each contender's job."""


WORKLOADS = {
    "form": Workload(form, 0.5, 1.4),
    "fetch": Workload(fetch, 0.5, 1.4),
    "links": Workload(links, 0.7, 1.2),
    "cold": Workload(cold, 0.7, 1.15, is_cold=True),
    "django": Workload(django, 0.8, 1.25, DjangoAdmin),
    "batch": Workload(batch, 0.5, serve=DjangoAdmin, rounds=2, without=("puppeteer",)),
}
