"""The viewport, locale, time zone and permissions that a run or a recording starts with."""

from __future__ import annotations

import re

from cdp_replay.browser.settings import Settings
from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.model import Context

_VIEWPORT = lazy_regex(r"([1-9][0-9]{0,4})x([1-9][0-9]{0,4})")
_LOCALE = lazy_regex(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")


def check_context(context: Context) -> None:
    """The browser ignores a setting that it does not understand, so a slip would go unnoticed."""
    if context.viewport and not _VIEWPORT.fullmatch(str(context.viewport)):
        raise UsageError(f"The viewport {context.viewport!r} is not a width and a height. Give one such as 1280x800.")
    if context.locale and not _LOCALE.fullmatch(str(context.locale)):
        raise UsageError(f"The locale {context.locale!r} is not a language tag. Give one such as de-DE.")
    if context.timezone and not _is_timezone(str(context.timezone)):
        raise UsageError(f"There is no time zone {context.timezone!r}. Give one such as Europe/Berlin.")


def overridden(recorded: Context, wanted: Context) -> Context:
    return Context(
        viewport=wanted.viewport or recorded.viewport,
        locale=wanted.locale or recorded.locale,
        timezone=wanted.timezone or recorded.timezone,
        permissions=tuple(dict.fromkeys((*recorded.permissions, *wanted.permissions))),
    )


def settings_of(context: Context) -> Settings:
    size = _VIEWPORT.fullmatch(context.viewport)
    return Settings(
        viewport=(int(size[1]), int(size[2])) if size else None,
        locale=context.locale,
        timezone=context.timezone,
        permissions=context.permissions,
    )


def _is_timezone(name: str) -> bool:
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        # Windows has no zone database; and the browser reports some zones by old names that a slim one leaves out.
        known = zoneinfo.available_timezones()
        return "Asia/Calcutta" not in known and bool(re.fullmatch(r"UTC|[A-Z]\w+(/[\w+-]+)+", name))
    return True
