"""The keyword arguments of `replay()` and `Backend`, for type checkers. No run imports this.

`Options` has their defaults and their checks, and tests/test_typing.py holds the two together.
"""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from decimal import Decimal
from typing import Literal, TypedDict

from cdp_replay.healing.healer import Healer
from cdp_replay.player.options import Confirmation
from cdp_replay.player.programs import Program
from cdp_replay.recipe.model import Param
from cdp_replay.result import Progress
from cdp_replay.store.claims import EffectLedger


class CommonArguments(TypedDict, total=False):
    """What a replay, a batch and a backend all take."""

    headless: bool
    isolated: bool
    downloads: str | os.PathLike[str] | None
    permissions: Sequence[str]
    basic_auth: tuple[str, str] | None
    viewport: str
    locale: str
    timezone: str
    storage_state: str | os.PathLike[str] | None
    base_url: str | Sequence[str]
    proxy: str | None
    user_agent: str
    browser_args: Sequence[str]
    env_file: str | os.PathLike[str] | None
    secret_commands: Mapping[str, Program] | None
    on_failure: Program | None
    evidence: bool
    bundle_state: bool
    redact: Sequence[str]
    step_timeout: float
    navigation_timeout: float
    answer_timeout: float
    ask_secret: Callable[[Param], str] | None
    heal: Literal["write", "propose", "off"]
    healer: Healer | None
    takeover_timeout: float
    confirm_commits: bool
    yes: bool
    confirm: Callable[[Confirmation], bool | Awaitable[bool]] | None
    max_total: str | float | Decimal | None
    account: str
    again: bool
    settle_on_cancel: bool
    ledger: EffectLedger | None


class BackendArguments(CommonArguments, total=False):
    """What any one session takes."""

    profile: str | None
    save_state: bool | str | os.PathLike[str]
    trace: bool | str | os.PathLike[str] | None
    har: str | os.PathLike[str] | None
    from_har: str | os.PathLike[str] | None
    on_progress: Callable[[Progress], object] | None
    key: str | None


class ReplayArguments(BackendArguments, total=False):
    """The options of `replay()`, for a dict of them or for `**options: Unpack[ReplayArguments]`."""

    learn: bool | None
    occurrence: int
    resume: bool
    dry_run: bool
