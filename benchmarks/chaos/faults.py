"""What goes wrong in each try. A seed and a run's number decide it, so every contender meets the same faults."""

import random
from dataclasses import dataclass

TRIES = 3
LATER_FAULT_RATE = 0.1
"""Every first try has a fault, and this share of the later ones."""

AT_THE_SERVER = (
    "slow",
    "stored, answered too late",
    "stored, dropped",
    "dropped",
    "stored, 502",
    "503",
    "refused with 422",
    "refused in a 200",
)
AT_THE_CLIENT = ("crashed renderer", "killed browser", "SIGKILL")


@dataclass(frozen=True)
class Fault:
    kind: str = ""
    at_the_write: bool = False
    """A client's fault strikes while the server has the write. Otherwise, at any moment of the try."""
    stores: bool = True
    """Whether a write that is struck is stored."""
    moment: float = 0.0
    """From 0 to 1: how far into the try, or into the wait for the answer."""


@dataclass(frozen=True)
class Plan:
    has_older_order: bool
    """The customer bought the same item before, which must not pass for this order."""
    faults: tuple[Fault, ...]


def plan_of(seed, number):
    chance = random.Random(f"{seed}/{number}")

    def fault():
        kind = chance.choice(AT_THE_SERVER + AT_THE_CLIENT * 2)
        return Fault(kind, chance.random() < 0.5, chance.random() < 0.7, chance.random())

    later = [fault() if chance.random() < LATER_FAULT_RATE else Fault() for _ in range(TRIES - 1)]
    return Plan(chance.random() < 0.2, (fault(), *later))
