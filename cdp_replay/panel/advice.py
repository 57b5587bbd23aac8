"""The library's advice names flags and commands. This says it again in the words of the panel's own controls."""

from __future__ import annotations

import re

_REWORDINGS = {
    r"Replay in a terminal to be asked, pass --yes,": "Replay and say yes when you are asked,",
    r"--yes stood in": "your yes stood in",
    r"with `cdp-replay effects`": "under To resolve",
    r" ?`cdp-replay effects` lists them\.": "",
    r"Review it with `cdp-replay heal .* --review`": "Review it under To resolve",
    r"`cdp-replay heal` replays in a window": "--headed lets you",
    r"run `cdp-replay heal`": "replay with --headed and do the step yourself,",
    r"`cdp-replay rollback` undoes": "the Versions tab undoes",
    r"`cdp-replay param` makes one": "Make one in the Steps tab",
    r"`cdp-replay import`": "Import, under Recipes",
    r", or give --param [^=]+=VALUE": "",
    r"give every row's value with --param [^=]+=VALUE": "add that column",
    r"Give it with --param [^=]+=VALUE": "Fill in its field",
    r"give it with --param": "fill in its field",
}
LABELS = {
    "--headed": "Watch it in a browser window",
    "--resume": "Go on from where these inputs stopped",
    "--again": "Run even if these inputs have run before",
    "--max-total": "Agree to any total up to",
    "--account": "Signed in as",
    "--encoding": "Encoding",
    "--sheet": "Sheet",
    "--decimal": "Decimal mark",
    "--date-order": "Order of day and month",
}
_FLAG = re.compile(rf"(?<![\w-])({'|'.join(LABELS)})(?![\w-])")


def for_panel(message: str) -> str:
    """A command that has no counterpart in the panel, such as `login`, is left as it is."""
    for wording, replacement in _REWORDINGS.items():
        message = re.sub(wording, replacement, message)
    return _FLAG.sub(lambda flag: f"“{LABELS[flag[1]]}”", message)
