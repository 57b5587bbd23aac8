"""The patterns in the package's Python, each with the way in which it is applied."""

import ast
import builtins
import collections
import contextlib
import importlib
import re
import signal
import time
from dataclasses import dataclass
from pathlib import Path

import cdp_replay
from benchmarks.scale.patterns.hard_texts import (
    GIVE_UP_SECONDS,
    GROWTH_ALLOWED,
    LONG,
    NOTICEABLE_SECONDS,
    SHORT,
    hard_texts,
    text_of,
)
from cdp_replay.evidence.redact import NAMED_PATTERNS
from cdp_replay.sensitive.labels import listed

PACKAGE = Path(cdp_replay.__file__).parent

_SOUGHT_IN_LABELS = ("password", "code", "card", "other", "about", "by_email", "field_names", "keys", "ids")
_MAY_HAVE_PATTERNS = re.compile(rb"\bre\.|lazy_regex|\b[A-Z_]+\.[a-z]+\(")
_WAYS = {"match": "match", "fullmatch": "fullmatch", "search": "search"}
_WAYS |= dict.fromkeys(("findall", "finditer", "split", "sub", "subn"), "findall")


@dataclass(frozen=True)
class Use:
    place: str
    pattern: re.Pattern
    way: str


def collect():
    files = [path for path in sorted(PACKAGE.rglob("*.py")) if _MAY_HAVE_PATTERNS.search(path.read_bytes())]
    modules = {path: list(ast.walk(ast.parse(path.read_bytes()))) for path in files}
    uses = [Use(f"redact={name}", re.compile(source), "findall") for name, source in NAMED_PATTERNS.items()]
    uses += [Use(f"secret.{name}", listed(name), "findall") for name in _SOUGHT_IN_LABELS]
    ways = {path: _ways_by_name(nodes) for path, nodes in modules.items()}
    for path, nodes in modules.items():
        named = {node.value: node.targets[0] for node in nodes if isinstance(node, ast.Assign)}
        for call in filter(_makes_a_pattern, nodes):
            name = getattr(named.get(call), "id", "")
            users = [ways[path]] if name.startswith("_") or not name.isupper() else ways.values()
            function = getattr(call.func, "attr", "")
            applied = {_WAYS[function]} if function in _WAYS else {way for each in users for way in each[name]}
            place = f"{path.relative_to(PACKAGE)}:{call.lineno}"
            for pattern in _patterns_of(call, path, nodes):
                uses += [Use(place, pattern, way) for way in sorted(applied or ["findall"])]
    return uses


def too_slow(uses):
    """For each that is, its place and the text that shows it."""
    slow = {}
    signal.signal(signal.SIGVTALRM, _give_up)
    for use in uses:
        source = use.pattern.pattern
        texts = hard_texts(source.decode("latin-1") if isinstance(source, bytes) else source, use.pattern.flags)
        if use.place not in slow and (hard := next((each for each in texts if _grows(use, each)), None)):
            slow[use.place] = f"{use.place} {use.way} {hard!r}"
    return list(slow.values())


def _grows(use, hard):
    def seconds(length, tries=1):
        text, apply = text_of(hard, length), getattr(use.pattern, use.way)
        text = text.encode() if isinstance(use.pattern.pattern, bytes) else text
        return min(_seconds_of(apply, text) for _ in range(tries))

    try:
        if (short := seconds(SHORT)) < NOTICEABLE_SECONDS or seconds(LONG) <= GROWTH_ALLOWED * short:
            return False
        return seconds(LONG, 3) > GROWTH_ALLOWED * seconds(SHORT, 3)
    except TimeoutError:
        return True


def _seconds_of(apply, text):
    signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
    try:
        began = time.thread_time()
        apply(text)
        return time.thread_time() - began
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _give_up(*_):
    raise TimeoutError


def _makes_a_pattern(node):
    function = node.func if isinstance(node, ast.Call) else None
    is_of_re = isinstance(function, ast.Attribute) and getattr(function.value, "id", "") == "re"
    return function.attr in (*_WAYS, "compile") if is_of_re else getattr(function, "id", "") == "lazy_regex"


def _ways_by_name(nodes):
    ways = collections.defaultdict(set)
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in _WAYS:
            ways[getattr(node.value, "id", None) or getattr(node.value, "attr", None)].add(_WAYS[node.attr])
    return ways


def _patterns_of(call, path, nodes):
    module = importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    around = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    around = [node for node in around if node.lineno <= call.lineno <= node.end_lineno]
    assigned = [node for function in around for node in ast.walk(function) if isinstance(node, ast.Assign)]
    values = _Values(vars(module), {getattr(node.targets[0], "id", ""): node.value for node in assigned})
    given = [*call.args[1:], *(keyword.value for keyword in call.keywords)]
    flags = sum(values.of(each)[0] for each in given if re.fullmatch(r"(re\.[A-Z]+( \| )?)+", ast.unparse(each)))
    return [re.compile(source, flags) for source in values.of(call.args[0]) if isinstance(source, str | bytes)]


class _Values:
    """What an expression can come to. A word stands for whatever is known only when the program runs."""

    def __init__(self, constants, assigned):
        self._constants, self._assigned = constants, assigned

    def of(self, node):
        with contextlib.suppress(Exception):
            code = compile(ast.Expression(node), "", "eval")
            return [eval(code, {**self._constants, "__builtins__": builtins})]
        if isinstance(node, ast.Name) and node.id in self._assigned:
            others = {name: value for name, value in self._assigned.items() if name != node.id}
            return _Values(self._constants, others).of(self._assigned[node.id])
        if isinstance(node, ast.IfExp):
            return [*self.of(node.body), *self.of(node.orelse)]
        if isinstance(node, ast.FormattedValue):
            return self.of(node.value)
        if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
            parts = [self.of(part) for part in getattr(node, "values", None) or (node.left, node.right)]
            return list(dict.fromkeys("".join(str(part[which]) for part in parts) for which in (0, -1)))
        return ["word"]
