import pytest

from cdp_replay import Backend


@pytest.fixture
def backend_of(browser):
    def make(**options):
        return Backend(browser, **{"isolated": True, **options})

    return make
