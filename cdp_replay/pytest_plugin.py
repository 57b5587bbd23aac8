"""The `replay` fixture. pytest imports this at every start, so it imports nothing heavy until the fixture is used."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from cdp_replay import sync
    from cdp_replay.result import Result

_RESULTS = pytest.StashKey[list["Result"]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cdp-replay")
    group.addoption("--replay-headed", action="store_true", help="Show the browser that recipes are replayed in.")
    group.addoption("--replay-connect", metavar="ADDRESS", help="Replay in this running browser.")
    group.addoption("--replay-trace", action="store_true", help="Keep a trace of every replay, not only of failures.")


@pytest.fixture(scope="session")
def replay_browser(pytestconfig: pytest.Config) -> Iterator[sync.Browser]:
    """The one browser of this pytest process, as `cdp_replay.sync` gives it."""
    from cdp_replay import sync

    address, headed = pytestconfig.getoption("replay_connect"), pytestconfig.getoption("replay_headed")
    with sync.connect(address) if address else sync.launch(headless=not headed) as browser:
        yield browser


@pytest.fixture
def replay_options() -> dict[str, Any]:
    """Override this to give every `replay` of a module or a folder the same options."""
    return {}


@pytest.fixture
def replay(
    request: pytest.FixtureRequest, replay_browser: sync.Browser, replay_options: dict[str, Any]
) -> Callable[..., Result]:
    """`replay(recipe, params, **options)`, in a clean context of the shared browser."""
    from cdp_replay import RunError, sync

    results: list[Result] = request.node.stash.setdefault(_RESULTS, [])
    # A test is meant to be run again with the same inputs, and to fail rather than mend its recipe.
    defaults = {"isolated": True, "again": True, "heal": "off", "learn": False, "takeover_timeout": 0}
    defaults["trace"] = request.config.getoption("replay_trace")

    def run(recipe: Any, params: Mapping[str, object] | None = None, **options: Any) -> Result:
        __tracebackhide__ = True
        if isinstance(recipe, str) and (request.path.parent / recipe).is_file():
            recipe = request.path.parent / recipe
        options = {**defaults, **({"again": False} if options.get("resume") else {}), **replay_options, **options}
        try:
            results.append(sync.replay(recipe, params, browser=replay_browser, **options))
        except RunError as error:
            results.append(error.result)
            # Our frames say nothing about the test, and with --showlocals they would print its secrets.
            raise error.with_traceback(None) from None
        return results[-1]

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    for result in item.stash.get(_RESULTS, []) if report.failed else ():
        lines = [f"{result.recipe}: {result.status}, run {result.run_id}", f"cdp-replay trace {result.run_id}"]
        if result.bundle:
            lines += [f"cdp-replay reproduce {result.bundle}"]
            for properties in (item.user_properties, report.user_properties):
                properties.append(("cdp_replay_bundle", result.bundle))
        report.sections.append(("cdp-replay evidence", "\n".join(lines)))
    return report
