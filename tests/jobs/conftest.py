import subprocess
import threading

import pytest

from tests.support.command import COMMAND
from tests.support.site import DROP, Response, redirect

FORM = "<!doctype html><meta charset=utf-8><form method=post action=/add><input name=name><button>Add</button></form>"


class Register:
    """A site that stores names. It refuses `bad`, never answers `lost`, and holds back its answer to `slow`."""

    def __init__(self, site, folder):
        self.names, self.cookies, self.folder = [], [], folder
        self.holding, self.release = threading.Event(), threading.Event()
        site.page("/form", FORM)
        site.route("/add", self._add)
        site.route("/added", lambda request: f"<meta charset=utf-8><h1>{request.query['said']}</h1>")
        self.recipe, self.results = folder / "add.yaml", folder / "results.csv"
        self.recipe.write_text(f"""name: add
params: [{{name: name}}]
outputs: [{{name: said}}]
steps:
- {{action: navigate, url: '{site.url("/form")}'}}
- {{action: type, page: /form, selector: input, value: '{{{{name}}}}'}}
- action: click
  page: /form
  selector: button
  commit: true
  verify: {{loads: true, requests: [{{method: POST, url: /add, status: 303, redirect: /added}}]}}
- {{action: extract, selector: h1, bind: said}}
""")

    def rows(self, *names):
        path = self.folder / "rows.csv"
        path.write_text("\n".join(["Name", *names]))
        return path

    def _add(self, request):
        name = request.data["name"]
        self.cookies.append(request.headers.get("Cookie"))
        if name.startswith("bad"):
            return Response("<h1>No</h1>", 422)
        self.names.append(name)
        if name == "slow":
            self.holding.set()
            self.release.wait(60)
        response = redirect("/added?said=%3D1%2B1" if name == "formula" else f"/added?said=hello+{name}")
        response.headers["Set-Cookie"] = "seen=1"
        return DROP if name == "lost" else response


@pytest.fixture
def register(site, tmp_path):
    made = Register(site, tmp_path)
    yield made
    made.release.set()


@pytest.fixture
def start():
    """Start the command in the background. Whatever still runs when the test ends is killed."""
    processes = []

    def begin(*arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        processes.append(subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes, **options))
        return processes[-1]

    yield begin
    for process in processes:
        process.kill()
        process.wait()
