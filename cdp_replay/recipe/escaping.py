"""Join a template's text and values so that no value can change the syntax around it.

Each function takes text and values in turn, beginning and ending with text.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import quote

from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex

_NUMBER = lazy_regex(r"(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_XPATH = lazy_regex(r"\s*(xpath[=/]|\(*\.{0,2}/)")
_TEXT_ARGUMENT = lazy_regex(r":(has-text|text|text-is|contains)\(\s*$")
_BARE_TEXT = lazy_regex(r"""\s*text=(?!\s*["'])""")


def into_url(parts: Sequence[str]) -> str:
    """Values are percent-encoded, but for one that opens the URL: that is the address itself, or its origin."""
    url = parts[0]
    for index in range(1, len(parts), 2):
        value, after = parts[index], parts[index + 1]
        if index == 1 and not url:
            url = value.strip().rstrip("/") if after.startswith("/") else value.strip()
        else:
            url += _url_part(value, url, after)
        url += after
    # Browsers skip tabs, line breaks and leading control characters when they look for the scheme.
    scheme = re.match(r"([a-z][a-z0-9+.-]*):", re.sub(r"[\x00-\x20]", "", url).lower())
    if not parts[0].strip() and scheme and scheme[1] not in ("http", "https") and url != "about:blank":
        raise UsageError(f"An address made from a value must begin with http:// or https://, not {scheme[0]}")
    return url


def _url_part(value: str, before: str, after: str) -> str:
    is_segment = before.endswith("/") and not re.search(r"[?#]", before) and after[:1] in ("", "/", "?", "#")
    if is_segment and value in (".", ".."):
        # No encoding helps: browsers read %2E%2E as the parent folder too.
        raise UsageError(f"The value {value!r} cannot be part of an address's path: it would lead to another page.")
    is_host = re.fullmatch(r"\w+://", before) is not None
    return quote(value, safe=":" if is_host else "", errors="replace")


def into_js(parts: Sequence[str]) -> str:
    """Inside a string literal a value is its text; elsewhere it is a number or a string literal of its own."""
    code, open_quote = parts[0], _open_quote(parts[0], "", "'\"`")
    for value, after in zip(parts[1::2], parts[2::2], strict=True):
        # Only letters, digits and escapes are left, so a quote that was misjudged still lets no code in.
        text = re.sub(r"[^A-Za-z0-9]", lambda found: _js_escape(found[0]), value)
        code += (text if open_quote else value if _NUMBER.fullmatch(value) else f'"{text}"') + after
        open_quote = _open_quote(after, open_quote, "'\"`")
    return code


def _js_escape(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{units[start : start + 4]}" for start in range(0, len(units), 4))


def into_selector(parts: Sequence[str]) -> str:
    """A value stays one string or one identifier, in CSS, XPath and the text and role forms."""
    if _XPATH.match(parts[0]):
        return _into_xpath(parts)
    if _BARE_TEXT.match(parts[0]):
        return f":text({css_string(''.join(parts).partition('=')[2])})"
    selector, open_quote = parts[0], _open_quote(parts[0], "", "'\"")
    for value, after in zip(parts[1::2], parts[2::2], strict=True):
        selector += (_in_css_string(value, open_quote) if open_quote else _bare_css(value, selector, after)) + after
        open_quote = _open_quote(after, open_quote, "'\"")
    return selector


def css_string(text: str) -> str:
    return '"' + _in_css_string(text, '"') + '"'


def _in_css_string(text: str, open_quote: str) -> str:
    text = text.replace("\\", "\\\\").replace(open_quote, "\\" + open_quote)
    # ` >>> ` divides a selector into frames before its strings are read.
    return re.sub(r"[\x00-\x1f]|>(?=>>)", lambda found: f"\\{ord(found[0]):x} ", text)


def _bare_css(value: str, before: str, after: str) -> str:
    is_whole = after.lstrip()[:1] in (")", "]")
    if is_whole and (_TEXT_ARGUMENT.search(before[-40:]) or before.endswith("=")):
        return css_string(value)
    if value.isascii() and value.isdigit() and before.endswith("("):
        return value
    return css_identifier(value, continues=re.fullmatch(r"[\w-]", before[-1:]) is not None)


def css_identifier(text: str, *, continues: bool = False) -> str:
    """`text` as a CSS name, or as the rest of one when it `continues`."""
    special = r"[^\w\-\x80-\U0010ffff]" + ("" if continues else r"|^[0-9-]")
    return re.sub(special, lambda found: f"\\{ord(found[0]):06x} ", text)


def _into_xpath(parts: Sequence[str]) -> str:
    # XPath has no escapes, so a literal that holds a value is read to its end and then written anew.
    path, text, open_quote = "", "", ""
    for index, part in enumerate(parts):
        if index % 2 and open_quote:
            text += part
        elif index % 2:
            path += part if _NUMBER.fullmatch(part) else xpath_string(part)
        else:
            for character in part:
                if not open_quote and character in "'\"":
                    open_quote = character
                elif not open_quote:
                    path += character
                elif character == open_quote:
                    path, text, open_quote = path + xpath_string(text), "", ""
                else:
                    text += character
    if open_quote:
        raise UsageError("An XPath selector has a quote that is never closed.")
    return path


def xpath_string(text: str) -> str:
    pieces = [f"'{piece}'" if piece == '"' else f'"{piece}"' for piece in re.split(r'("|>(?=>>))', text) if piece]
    return f"concat({', '.join(pieces)})" if len(pieces) > 1 else "".join(pieces) or '""'


def _open_quote(text: str, open_quote: str, quotes: str) -> str:
    """Which quote is open after `text`, given the one that was open before it."""
    for found in re.finditer(rf"\\.|[{quotes}]", text, re.DOTALL):
        if found[0] == open_quote:
            open_quote = ""
        elif not open_quote and len(found[0]) == 1:
            open_quote = found[0]
    return open_quote
