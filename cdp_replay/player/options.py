"""The settings of one run."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs

from cdp_replay.browser.proxy import LOOPBACK_TOO, PASSWORD_VARIABLE, ProxyServer, read_proxy
from cdp_replay.errors import UsageError
from cdp_replay.matching import terms
from cdp_replay.player import programs
from cdp_replay.player.secret_sources import SecretSources
from cdp_replay.recipe.model import Context, Param
from cdp_replay.recipe.spelling import did_you_mean
from cdp_replay.remedies import Remedy
from cdp_replay.result import Progress

if TYPE_CHECKING:
    from cdp_replay.healing.healer import Healer
    from cdp_replay.store.claims import EffectLedger


@attrs.frozen
class Confirmation:
    """What a person is shown before a destructive step."""

    step: int
    intent: str
    url: str
    record: tuple[str, ...]
    amounts: tuple[str, ...]
    destructive: bool = True
    """False when healing asks about a plain commit, or about a model's choice."""


def _positive(_options: object, field: attrs.Attribute[float], seconds: object) -> None:
    if not isinstance(seconds, int | float) or not 0 < seconds < float("inf"):
        raise UsageError(f"{field.name} must be a number of seconds above 0, not {seconds!r}.")


def _amount(given: object) -> str | None:
    return None if given is None else str(terms.read_cap(str(given)))


def _off_if_none(given: bool | str | os.PathLike[str] | None) -> bool | str | os.PathLike[str]:
    return False if given is None else given


def _failure_program(given: programs.Program | None) -> tuple[str, ...]:
    return () if given is None or given == () else programs.words_of(given, Remedy.ON_FAILURE)


def _flags(_options: object, _field: object, flags: Sequence[str]) -> None:
    if isinstance(flags, str) or not all(isinstance(flag, str) and flag.startswith("-") for flag in flags):
        raise UsageError(f"{Remedy.BROWSER_ARGS} takes the browser's flags one by one, each with its dashes.")


def _heal_mode(_options: object, _field: object, mode: object) -> None:
    if mode not in ("write", "propose", "off"):
        raise UsageError(f"heal must be 'write', 'propose' or 'off', not {mode!r}.")


@attrs.frozen(kw_only=True)
class Options:
    """The keyword arguments of `replay()`."""

    headless: bool = True
    profile: str | None = None
    isolated: bool = False
    """In a browser that is given, use a clean context rather than its cookies and storage."""
    downloads: str | os.PathLike[str] | None = None
    permissions: Sequence[str] = ()
    basic_auth: tuple[str, str] | None = attrs.field(default=None, repr=False)
    viewport: str = ""
    locale: str = ""
    timezone: str = ""
    storage_state: str | os.PathLike[str] | None = None
    save_state: bool | str | os.PathLike[str] = False
    """After a run that succeeded: to this file, or with True for the account."""

    base_url: str | Sequence[str] = ()
    """The origin to run against in place of the recipe's first, or `OLD=NEW` for any other."""
    proxy: str | None = attrs.field(default=None, repr=False)
    user_agent: str = ""
    browser_args: Sequence[str] = attrs.field(default=(), validator=_flags)
    env_file: str | os.PathLike[str] | None = None
    secret_commands: Mapping[str, programs.Program] | None = None
    """By the name of the secret that each prints."""
    secret_sources: SecretSources = attrs.field(
        default=attrs.Factory(lambda given: SecretSources(given.env_file, given.secret_commands), takes_self=True),
        eq=False,
        repr=False,
    )
    on_failure: tuple[str, ...] = attrs.field(default=None, converter=_failure_program)

    evidence: bool = True
    trace: bool | str | os.PathLike[str] = attrs.field(default=False, converter=_off_if_none)
    har: str | os.PathLike[str] | None = None
    from_har: str | os.PathLike[str] | None = None
    """Nothing in such a run is real, so it must leave no mark on the ledger, the history or the recipe."""
    bundle_state: bool = False
    redact: Sequence[str] = ()

    learn: bool | None = None
    """Whether a passing run adds fingerprints and checks to the file. By default, only to one that was imported."""

    step_timeout: float = attrs.field(default=10.0, validator=_positive)
    navigation_timeout: float = attrs.field(default=30.0, validator=_positive)
    answer_timeout: float = attrs.field(
        default=attrs.Factory(lambda options: options.navigation_timeout, takes_self=True), validator=_positive
    )
    """How long a write's answer may take. Only after that does a missing record show that it failed."""

    on_progress: Callable[[Progress], object] | None = None
    ask_secret: Callable[[Param], str] | None = None

    heal: Literal["write", "propose", "off"] = attrs.field(default="write", validator=_heal_mode)
    healer: Healer | None = None
    """In place of the model that the environment names."""
    takeover_timeout: float = 300.0
    """How long a visible browser waits for a person at a broken step. With 0 it does not."""
    confirm_commits: bool = False

    yes: bool = False
    confirm: Callable[[Confirmation], bool | Awaitable[bool]] | None = None
    max_total: str | None = attrs.field(default=None, converter=_amount)
    account: str = ""
    key: str | None = None
    occurrence: int = 0
    again: bool = False
    resume: bool = False
    dry_run: bool = False
    settle_on_cancel: bool = False
    """A cancelled run gives a write that has left a moment for its answer, as one that Ctrl-C stops does."""
    ledger: EffectLedger | None = None

    @property
    def context(self) -> Context:
        """What overrides the recipe's."""
        return Context(
            viewport=self.viewport, locale=self.locale, timezone=self.timezone, permissions=tuple(self.permissions)
        )

    @property
    def proxy_server(self) -> ProxyServer | None:
        return read_proxy(self.proxy, self.secret_sources.variable(PASSWORD_VARIABLE)) if self.proxy else None

    @property
    def launch_flags(self) -> list[str]:
        """As flags, these hold for a lasting profile and for service workers too."""
        proxy = self.proxy_server
        flags = [f"--proxy-server={proxy.address}", f"--proxy-bypass-list={LOOPBACK_TOO}"] if proxy else []
        return [*flags, *[f"--user-agent={self.user_agent}"] * bool(self.user_agent), *self.browser_args]

    def check_fits(self, browser: object) -> None:
        if browser is not None and self.browser_args:
            raise UsageError(f"A browser that is running cannot take {Remedy.BROWSER_ARGS}. Start it with them.")

    def __attrs_post_init__(self) -> None:
        if not (self.user_agent.isascii() and self.user_agent.isprintable()):
            raise UsageError("A user agent is one line of ASCII text.")
        if self.again and self.resume:
            raise UsageError(f"{Remedy.AGAIN} starts over and {Remedy.RESUME} goes on. Give one of the two.")
        if self.key is not None and not str(self.key).strip():
            raise UsageError(
                f"{Remedy.KEY} is empty. Give the name of this effect, such as an invoice number, or leave it out."
            )

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> Options:
        known = list(attrs.fields_dict(cls))
        for name in arguments:
            if name not in known:
                raise UsageError(f"replay() has no argument {name!r}.{did_you_mean(name, known)}")
        return cls(**arguments)
