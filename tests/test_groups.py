import pytest
import trio

from cdp_replay.groups import open_nursery


async def fail(error):
    raise error from KeyError("cause")


async def test_one_failure_met_by_several_tasks_is_raised_as_itself():
    with pytest.raises(ValueError, match="same") as raised:
        async with open_nursery() as nursery, trio.open_nursery() as inner:
            nursery.start_soon(fail, ValueError("same"))
            inner.start_soon(fail, ValueError("same"))
    assert isinstance(raised.value.__cause__, KeyError)


async def test_different_failures_are_all_kept():
    with pytest.RaisesGroup(ValueError, TypeError):
        async with open_nursery() as nursery:
            nursery.start_soon(fail, ValueError())
            nursery.start_soon(fail, TypeError())
