"""Turns a program's selectors, texts and address patterns into what the page and the routes go by."""

from __future__ import annotations

import re
from collections.abc import Callable
from urllib.parse import urljoin, urlsplit

from cdp_replay.errors import UsageError
from cdp_replay.page.locating import LocatorPart, TextRule
from cdp_replay.page_api.values import Text

ENTER_FRAME: LocatorPart = {"kind": "frame"}

_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
_SPELT_OTHERWISE = {r"\A": r"(?<![^])", r"\Z": r"(?![^])", "(?P<": "(?<"}
_BY_ATTRIBUTE = ("id", "data-testid", "data-test-id", "data-test")


def rule_for(text: Text, *, exact: bool | None = None) -> TextRule:
    if isinstance(text, str):
        return {"text": text, "isExact": bool(exact), "flags": None}
    if not isinstance(text, re.Pattern) or not isinstance(text.pattern, str):
        raise UsageError(f"Give a text or a compiled regular expression to look for, not {text!r}.")
    if text.flags & re.VERBOSE:
        raise UsageError("The page runs the regular expression, and knows no `re.VERBOSE`. Write it without.")
    source = re.sub(r"^\(\?[aims]+\)", "", text.pattern)  # Those flags are among the pattern's too.
    source = re.sub(r"\\.|\(\?P<", lambda found: _SPELT_OTHERWISE.get(found[0], found[0]), source, flags=re.DOTALL)
    return {
        "text": source,
        "isExact": False,
        "flags": "".join(name for name, bit in _FLAGS.items() if text.flags & bit),
    }


def parts_of(selector: str) -> list[LocatorPart]:
    """CSS, or `xpath=`, `text=`, `nth=` and the like, joined by `>>`."""
    if not isinstance(selector, str) or not selector.strip():
        raise UsageError(f"A selector is a text such as 'button.save', not {selector!r}.")
    parts, rest = [], selector
    while rest.strip():
        # An apostrophe in a bare text opens no quotation.
        is_bare_text = re.match(r"""\s*text\s*=\s*[^"'\s]""", rest)
        link = re.match(r"(?:(?!>>).)*" if is_bare_text else rf"(?:{_QUOTED}|\\.|(?!>>).)*", rest, re.DOTALL)
        assert link
        parts.append(_part_of(link[0].strip(), selector))
        rest = rest[link.end() + 2 :]
    return parts


def _part_of(link: str, selector: str) -> LocatorPart:
    named = re.fullmatch(r"([a-z][\w-]*)\s*=\s*(.*)", link, re.DOTALL)
    engine, body = named.groups() if named else (_engine_for(link), link)
    if engine in ("css", "xpath"):
        return {"kind": engine, "value": body}
    if engine == "text":
        return {"kind": "quoted" if re.fullmatch(_QUOTED, body, re.DOTALL) else "text", "rule": _written_rule(body)}
    if engine in _BY_ATTRIBUTE:
        return {"kind": "attribute", "value": engine, "rule": rule_for(_unquoted(body), exact=True)}
    if engine == "nth" and re.fullmatch(r"-?[0-9]{1,9}", body):
        return {"kind": "nth", "index": int(body)}
    if engine == "visible" and body in ("true", "false"):
        return {"kind": "visible", "isWanted": body == "true"}
    if engine == "role" and (role := re.fullmatch(rf"(\w+)(?:\[name\s*=\s*({_QUOTED}|/.*/[ims]*)\s*(i?)s?\])?", body)):
        part: LocatorPart = {"kind": "role", "value": role[1]}
        return {**part, "rule": {**_written_rule(role[2]), "isExact": not role[3]}} if role[2] else part
    raise UsageError(
        f"The selector {selector!r} is not valid at {link!r}. Use CSS, `xpath=`, `text=` or a `get_by_` method."
    )


def _engine_for(link: str) -> str:
    return "xpath" if re.match(r"\(*//|\.\.", link) else "text" if re.fullmatch(_QUOTED, link, re.DOTALL) else "css"


def _written_rule(body: str) -> TextRule:
    if written := re.fullmatch(r"/(.+)/([ims]*)", body, re.DOTALL):
        return {"text": written[1], "isExact": False, "flags": written[2]}
    return rule_for(_unquoted(body), exact=_unquoted(body) != body)


def _unquoted(body: str) -> str:
    return re.sub(r"\\(.)", r"\1", body[1:-1], flags=re.DOTALL) if re.fullmatch(_QUOTED, body, re.DOTALL) else body


def address_test(pattern: Text, base_url: str = "") -> Callable[[str], bool]:
    """A regular expression is searched for. In a text, `*` stops at a slash, `**` does not, and `{a,b}` is either."""
    if isinstance(pattern, re.Pattern):
        return lambda url: pattern.search(url) is not None
    if not isinstance(pattern, str):
        raise UsageError(f"Give an address pattern, a compiled regular expression or a function, not {pattern!r}.")
    whole = pattern if pattern.startswith("*") or not base_url else urljoin(base_url, pattern)
    if re.fullmatch(r"https?://[^/*?#]+", whole) and urlsplit(whole).netloc:
        whole += "/"
    try:
        expression = re.compile(_glob_source(whole), re.DOTALL)
    except re.error:
        raise UsageError(f"The braces in the pattern {pattern!r} do not match. Write a literal one as \\{{.") from None
    return lambda url: expression.fullmatch(url) is not None


def _glob_source(glob: str) -> str:
    source, depth = "", 0
    for piece in re.findall(r"\\.|(?<=/)\*\*+/|\*+|.", glob, re.DOTALL):
        depth += (piece == "{") - (piece == "}")
        if piece.startswith("**"):
            source += "(?:.*/)?" if piece.endswith("/") else ".*"
        else:
            source += {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}.get(piece, re.escape(piece[-1]))
    return source
