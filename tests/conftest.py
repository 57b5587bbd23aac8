import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.support.command import run_command
from tests.support.django_admin import DjangoAdmin
from tests.support.site import Site

_UNHURRIED = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, max_examples=60, **_UNHURRIED)
settings.register_profile("thorough", derandomize=False, max_examples=3000, **_UNHURRIED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))
if settings().derandomize:
    # Hypothesis also draws constants from the modules imported so far, which depend on the tests that a worker has run.
    providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty CDP_REPLAY_HOME, and none of the developer's own settings but the choice of browser."""
    for name in list(os.environ):
        if name.startswith(("CDP_REPLAY_", "OPENAI_")) and name != "CDP_REPLAY_BROWSER":
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CDP_REPLAY_HOME", str(folder))
    return folder


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture(scope="session")
def browser_address(tmp_path_factory):
    """The WebSocket address of the one headless browser that this pytest process shares."""
    from cdp_replay.browser.process import BrowserProcess
    from tests.support.profiles import profile_with

    # A connected browser saves downloads where its owner does, which must not be the developer's own folder.
    downloads = {"default_directory": str(tmp_path_factory.mktemp("downloads"))}
    profile = profile_with(tmp_path_factory.mktemp("profile"), {"download": downloads})
    with BrowserProcess(profile=profile, debugging_port=0) as process:
        yield process.wait_for_address()


@pytest.fixture
async def browser(browser_address):
    from cdp_replay import connect

    async with connect(browser_address) as connected:
        yield connected


@pytest.fixture
def brief_inquiry(monkeypatch):
    """For a page that will never answer: a failed run soon gives up asking it for messages and evidence."""
    monkeypatch.setattr("cdp_replay.player.step.diagnose._READ_SECONDS", 0.1)
    monkeypatch.setattr("cdp_replay.player.step.diagnose._TELLING_SECONDS", 0.1)
    monkeypatch.setattr("cdp_replay.evidence.run_evidence.CAPTURE_SECONDS", 0.3)
    monkeypatch.setattr("cdp_replay.evidence.run_evidence.BODIES_SECONDS", 0.3)


@pytest.fixture(scope="session")
def _django_server(tmp_path_factory):
    with DjangoAdmin(tmp_path_factory.mktemp("django")) as server:
        yield server


@pytest.fixture
def django_admin(_django_server):
    """The Django admin with one user, its administrator, and nobody signed in."""
    _django_server.reset()
    return _django_server


@pytest.fixture
def cli():
    """`cli("show", path, "--json")` runs the command; the result has returncode, stdout, stderr and json."""
    return run_command
