"""Other tools' selector forms, in ours."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any

from cdp_replay.compiler.imports.draft import NotCarried
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.escaping import css_string, xpath_string
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.templates import literal

CHROME_FRAME = ":is(iframe, frame, object, embed) >> created="

_ARIA_ATTRIBUTE = lazy_regex(r"""\[\s*(role|name)\s*=\s*(["'])(.{0,500}?)\2\s*\]""")
_OUR_OWN = lazy_regex(r"^(text|role|label)=| >> |:(has-text|text|text-is|contains)\(|:visible")
_FIELD_NAMES = (
    r'^(?:role|label)=[^"]*"(.+)"',
    r"""(?:\[|@)(?:name|id|placeholder|data-test[\w-]*)=["']?([^"'\]]+)["']?\]$""",
    r"#((?:[\w-]|\\.)+)$",
)
_MOST_ALTERNATIVES = 10


def from_chrome(selectors: Sequence[Any]) -> list[str]:
    """The alternatives of a Recorder step. Each is a selector, or a list that leads to the element from an ancestor."""
    chains = [[chain] if isinstance(chain, str) else chain for chain in selectors[:_MOST_ALTERNATIVES]]
    if not chains or not all(isinstance(c, list) and c and all(isinstance(p, str) and p for p in c) for c in chains):
        raise NotCarried("its `selectors` are missing or malformed")
    return list(dict.fromkeys(" >> ".join(map(_chrome_part, chain)) for chain in chains))


def _chrome_part(part: str) -> str:
    kind, _, body = part.encode(errors="replace").decode().partition("/")
    if kind == "aria":
        attributes = {found[1]: found[3] for found in _ARIA_ATTRIBUTE.finditer(body[:2000])}
        name = attributes.get("name") or _ARIA_ATTRIBUTE.sub("", body[:2000]).strip()
        return f"role={attributes.get('role', '*')}" + (f"[name={css_string(name)}]" if name else "")
    forms = {"xpath": f"xpath={body}", "text": f":text({css_string(body)})", "pierce": body}
    return forms.get(kind, kind + _ + body)


def from_selenium(locator: str) -> str:
    strategy, _, value = locator.partition("=")
    link = xpath_string(" ".join(value.split()))
    forms = {
        "id": f"#{value}" if re.fullmatch(r"[A-Za-z][\w-]*", value) else f"[id={css_string(value)}]",
        "name": f"[name={css_string(value)}]",
        "css": value,
        "xpath": locator,
        "link": f"xpath=//a[normalize-space()={link}]",
        "linkText": f"xpath=//a[normalize-space()={link}]",
        "partialLinkText": f"xpath=//a[contains(normalize-space(), {link})]",
    }
    if locator.startswith(("//", "(//")):
        return f"xpath={locator}"
    if strategy not in forms or not value:
        raise NotCarried(f"the locator {shorten(locator)!r} is not of a known form")
    return forms[strategy]


def chrome_frames(indexes: Sequence[int]) -> str:
    """Chrome numbers a frame's children as they were created, wherever they stand in the document."""
    return " >>> ".join(f"{CHROME_FRAME}{index}" for index in indexes)


def selenium_frame(index: int) -> str:
    """The IDE records a place in `window.frames`: the same order, without the frames in shadow trees."""
    return f"xpath=//iframe | //frame | //object | //embed >> created={index}"


def aimed_at(selectors: Sequence[str]) -> dict[str, Any]:
    """The fields of a step whose element has these alternatives, the best first."""
    return {"selector": literal(selectors[0]), "alternatives": tuple(selectors[1:_MOST_ALTERNATIVES])}


def field_name(selectors: Sequence[str]) -> str:
    """What the selectors call a field."""
    found = (re.search(form, selector[:500]) for form in _FIELD_NAMES for selector in selectors)
    return next((name[1] for name in found if name), "")


def is_standard(selector: str) -> bool:
    """Whether a browser takes it as it is: CSS without our additions, or XPath."""
    return selector.startswith("xpath=") or not _OUR_OWN.search(selector)


def elements_js(selectors: Sequence[str]) -> str:
    """An expression for the array of elements, from the first alternative that a page's own script can use."""
    selector = next(filter(is_standard, selectors), None)
    if selector is None:
        raise NotCarried("this check needs a CSS or XPath selector, and the step has neither")
    if not selector.startswith("xpath="):
        return f"[...document.querySelectorAll({js_value(selector)})]"
    found = f"document.evaluate({js_value(selector.removeprefix('xpath='))}, document, null, 7)"
    return f"(r => Array.from({{length: r.snapshotLength}}, (_, i) => r.snapshotItem(i)))({found})"


def js_value(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    except RecursionError:
        raise NotCarried("it is nested too deeply") from None
