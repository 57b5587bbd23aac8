"""Whether a run ended at another kind of address than its demonstration did."""

from __future__ import annotations

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlsplit

from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon
from cdp_replay.text.lexicon import Phrases

_TROUBLE = Phrases("message.trouble")


def ends_elsewhere(
    shown: str, reached: str, home: str, demonstrated: Mapping[str, str], values: Mapping[str, str]
) -> bool:
    """New ids, new values and the page of a list are no difference.

    Nor is a query, which keeps filters, counts and whatever the last form left in it, unless it names another screen
    or has come to tell of trouble.
    """
    if not shown:
        return False
    shown, reached = _unpaged(shown), _unpaged(reached)
    pattern = shown if "{" in shown or "*" in shown else addresses.pattern_of(shown, home, demonstrated)
    if not addresses.matches(pattern, reached, home, values):
        return True
    was, now = (dict(parse_qsl(urlsplit(url).query)) for url in (shown, reached))
    screens = ((was[key], now[key]) for key in lexicon.words("request.route_keys") if key in was and key in now)
    if any(old != new and not re.search(r"\d", old + new) and new not in values.values() for old, new in screens):
        return True
    news = (pair for pair in now.items() if pair not in was.items() and pair[1] not in ("0", "false", *values.values()))
    return any(_TROUBLE.found_in(" ".join(pair)) for pair in news)


def _unpaged(url: str) -> str:
    return re.sub(r"/(?:page|p)/\d+(?=/?(?:$|[?#]))", "", url)
