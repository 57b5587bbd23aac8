"""The patterns in the package's JavaScript. Node runs them, with the engine that the browser has."""

import json
import re
import subprocess
from pathlib import Path

from benchmarks.scale.patterns.hard_texts import (
    GIVE_UP_SECONDS,
    GROWTH_ALLOWED,
    LONG,
    NOTICEABLE_SECONDS,
    SHORT,
    hard_texts,
)
from benchmarks.scale.patterns.in_python import PACKAGE
from cdp_replay.page import lexicon

_CLASS_OR_ESCAPE = re.compile(r"\[(?:[^\]\\]|\\.)*\]|\\[pP]\{[^}]*\}|\\.")
_PROPERTY = re.compile(r"\\[pP]\{(\w)[^}]*\}")
_EXAMPLES = {"N": "0-9", "S": "$+", "P": ".,", "M": "\u0301"}


def collect():
    files = [str(path.relative_to(PACKAGE)) for path in sorted(PACKAGE.rglob("*.js"))]
    return _node("collect", {"folder": str(PACKAGE), "files": files, "lists": lexicon.lists()})


def too_slow(uses):
    """For each that is, its place and the text that shows it."""
    tasks = [use | {"texts": hard_texts(_for_python(use["source"]))} for use in uses]
    times = {"noticeableMs": NOTICEABLE_SECONDS * 1000, "giveUpMs": GIVE_UP_SECONDS * 1000}
    return _node("tooSlow", {"tasks": tasks, "short": SHORT, "long": LONG, "growth": GROWTH_ALLOWED, **times})


def _for_python(source):
    """Near enough to work out texts from."""

    def rewritten(found):
        members = _PROPERTY.sub(lambda name: _EXAMPLES.get(name[1], "a-zA-Z"), found[0])
        if found[0].startswith("["):
            return "[" + re.sub(r"(?<!\\)\[", r"\\[", members[1:])
        return members if members == found[0] else f"[{members}]"

    return re.sub(r"\(\?<(?=\w)", "(?P<", _CLASS_OR_ESCAPE.sub(rewritten, source))


def _node(job, given):
    command = ["node", Path(__file__).with_name("scripts.mjs"), job]
    return json.loads(
        subprocess.run(command, input=json.dumps(given), stdout=subprocess.PIPE, text=True, check=True).stdout
    )
