import zipfile

import pytest

from cdp_replay import Recorder
from cdp_replay.demo.person import Person


@pytest.fixture
def record(browser):
    async def demonstrate(url, act, **setup):
        async with Recorder(browser, url, isolated=True, **setup) as recorder:
            await act(Person(recorder.page, pause=0.15))
            await recorder.settle()
        return recorder.recipe

    return demonstrate


@pytest.fixture
def everything_in():
    """All the bytes under a folder, with archives unpacked."""

    def content(path):
        if not zipfile.is_zipfile(path):
            return path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    return lambda folder: b"".join(content(path) for path in folder.rglob("*") if path.is_file())
