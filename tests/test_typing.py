"""What a type checker is told agrees with what runs."""

import inspect
import subprocess
import sys
from decimal import Decimal
from typing import get_type_hints

import attrs
import pytest

from cdp_replay import BatchArguments, ReplayArguments
from cdp_replay.agent.host import _NOT_FOR_A_SESSION
from cdp_replay.healing.healer import Healer
from cdp_replay.jobs.batch import _FOR_ONE_RUN, Batch
from cdp_replay.jobs.rows import ReadOptions
from cdp_replay.player.options import Options
from cdp_replay.player.programs import Program
from cdp_replay.player.replay_arguments import BackendArguments
from cdp_replay.store.claims import EffectLedger


def taken_by(options):
    hints = get_type_hints(options, localns={"Healer": Healer, "EffectLedger": EffectLedger})
    return {name: hints[name] for name in attrs.fields_dict(options)}


def without(types, names):
    return {name: kind for name, kind in types.items() if name not in names}


def of_a_replay():
    types = without(taken_by(Options), ["secret_sources"])  # It is made from `env_file` and `secret_commands`.
    converted = {
        "on_failure": Program | None,
        "trace": types["trace"] | None,
        "max_total": str | float | Decimal | None,
    }
    return types | converted


def of_a_batch():
    hints, parameters = get_type_hints(Batch.__init__), inspect.signature(Batch).parameters.values()
    own = {each.name: hints[each.name] for each in parameters if each.kind is each.KEYWORD_ONLY}
    return without(of_a_replay(), _FOR_ONE_RUN) | taken_by(ReadOptions) | own | {"trace": bool}


@pytest.mark.parametrize(
    ("declared", "taken"),
    [
        (ReplayArguments, of_a_replay),
        (BatchArguments, of_a_batch),
        (BackendArguments, lambda: without(of_a_replay(), _NOT_FOR_A_SESSION)),
    ],
)
def test_every_option_is_declared_with_the_type_that_is_taken(declared, taken):
    assert get_type_hints(declared) == taken(), f"Bring {declared.__module__} up to date, then run `make format`."


def test_a_replay_imports_nothing_for_the_sake_of_types():
    program = "import sys; from cdp_replay import batch, replay; print([m for m in sys.modules if '_arguments' in m])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
