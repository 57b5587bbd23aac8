"""The secrets that a site hands out: in a message, on a page, or in a JSON answer.

Each function gives the words that it found, with whether each is certain to be a secret. One that is not looks
generated and has nothing beside it that calls it an id. It stays out of evidence, but may still name a record.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive import forms, labels
from cdp_replay.sensitive.links import ADDRESS, secrets_in_address, tokens_in
from cdp_replay.text import lexicon

Found = dict[str, bool]

_CANDIDATE = lazy_regex(
    r"\d{4}|\d[A-Za-z]|[A-Za-z][\d!#$%&*@^]|[a-z][A-Z]|[A-Za-z]-\w+-|[A-Z]-[A-Z]|://|: ?[a-z]{8}|\d{3} \d{3}"
)
_GROUPED = lazy_regex(
    r"(?<![\w+])(?<!\d )(?:\d{3,4}(?: \d{3,4}){1,5}|(?=[a-zA-Z ]{0,40}\d)"
    r"(?:[A-Z0-9]{4,5}(?: [A-Z0-9]{4,5}){1,15}|[a-z2-7]{4}(?: [a-z2-7]{4}){3,15}))(?!\w|[.,]\d)"
)
"""A code in groups, so that it is easy to read off: `482 113`, or an authenticator's `JBSW Y3DP EHPK 3PXP`."""
_COPIED = lazy_regex(lexicon.pattern("markup.copied"))
_PUNCTUATED = lazy_regex(r"(?<!\S)(?=\S{0,63}[\w!#$%&*@^][(),;:<>=|\[\]{}]+\w)\S{8,64}?(?=[.,]?(?!\S))")
"""A generated password may have any sign inside it."""
_NAME_AFTER = lazy_regex(rf"(?i) (?:{lexicon.pattern('secret.named_after')})((?: [\w-]+){{1,4}})")
_SENTENCE_END = r"[.!。]\s"
_TAG = lazy_regex(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z][\w-]*+)([^<>]*)>", re.S | re.I)
_ATTRIBUTE = lazy_regex(r"""([\w:-]{1,80})=(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_ENDS_A_LABEL = frozenset({"tr", "button", "a", "option", "select", "form", "nav", "table", "section", "fieldset"})
_LONGEST_LABEL = 100
_DEEPEST_JSON = 6


def secrets_in_text(text: str, label: str = "") -> Found:
    """`label` is what stands before the text."""
    found: Found = {}
    if not _CANDIDATE.search(text):
        return found
    for address in ADDRESS.findall(text):
        found |= {part.value: True for part in secrets_in_address(address) if part.is_certain}
    found |= dict.fromkeys(forms.issued_keys(text), True)
    text = ADDRESS.sub(" ", text)
    lead, position = f"{label[-_LONGEST_LABEL:]}\n" if label else "", 0
    found |= dict.fromkeys(_punctuated_passwords(text, lead), True)
    found |= dict.fromkeys(_grouped_codes(text, lead), True)
    for match in forms.WORD.finditer(text):
        word, before = match[0], (lead + text[max(position, match.start() - _LONGEST_LABEL) : match.start()])
        certain = True if word in found or _is_named_after(match) else _judge(word, before[-_LONGEST_LABEL:])
        if certain is not None:
            # The next code of a list has the same words before it.
            found[word], lead, position = found.get(word) or certain, before[-_LONGEST_LABEL:], match.end()
    return found


def _punctuated_passwords(text: str, lead: str) -> Iterator[str]:
    for match in _PUNCTUATED.finditer(text):
        if all(re.search(kind, match[0]) for kind in ("[a-z]", "[A-Z]", r"\d")):
            before = (lead + text[max(match.start() - _LONGEST_LABEL, 0) : match.start()]).rstrip()
            if labels.ends_with_a_secret(_unlinked(before)):
                yield match[0]


def _grouped_codes(text: str, lead: str) -> Iterator[str]:
    """As shown and as entered. Its groups look like any numbers, so the words around it must say that it is one."""
    for match in _GROUPED.finditer(text):
        whole = match[0].replace(" ", "")
        before = (lead + text[max(match.start() - _LONGEST_LABEL, 0) : match.start()]).rstrip()
        is_long_key = len(whole) >= 16 and not whole.isdigit() and labels.last_said(_unlinked(before)) == "key"
        if is_long_key or labels.ends_with_a_secret(_unlinked(before)) or _is_named_after(match):
            yield from (match[0], whole)


def _is_named_after(match: re.Match[str]) -> bool:
    """As in "482113 is your verification code"."""
    after = _NAME_AFTER.match(match.string, match.end())
    if not after or len(match[0]) < 6 or not forms.is_no_word(match[0].replace(" ", "")):
        return False
    return labels.last_said(after[1]) == "secret" and not labels.listed("about").search(after[1].lower())


def _judge(word: str, before: str) -> bool | None:
    if forms.looks_generated(word):
        said = labels.last_said(_unlinked(before), is_prose=True)
        is_short = len(word) < 12 and not re.search(r"[:：]\s*$", before)
        if said == "id" or (not said and re.fullmatch(r"[a-z]{2,5}_\w+", word) and len(word) < 24):
            return None
        return said == "secret" or (said == "key" and not is_short)
    is_unspeakable = len(word) >= 8 and word.islower() and len(re.findall("[aeiouy]", word)) <= len(word) / 5
    if not (is_unspeakable or forms.is_no_word(word)):
        return None
    clause = re.split(_SENTENCE_END, before.rstrip())[-1]
    said, has_colon = labels.last_said(clause), clause.endswith((":", "："))
    if said == "key":
        return False if len(word) >= 16 and re.search(r"\d[A-Za-z]", word) else None
    if said != "secret":
        return None
    is_linked = has_colon or _unlinked(clause) != clause
    if labels.ends_with_a_secret(_unlinked(clause)):
        # "Reset password" may just stand before an id, and four digits are likely to be on the page for another reason.
        return is_linked and len(word) >= 6 and bool(re.search(r"\d", word))
    return False if is_linked else None


def _unlinked(words: str) -> str:
    """Without the "is" that leads to a value."""
    return re.sub(rf"(?i){labels.listed('linking').pattern}\W*$", "", words)


def secrets_in_texts(texts: Iterable[str]) -> Found:
    """For a page's texts in their order, of which each may be the label of the next."""
    page = _Page()
    for text in texts:
        page.read(text)
    return page.found


def secrets_in_html(markup: str) -> Found:
    """What the page shows, with a cell labelled by its column. What only looks generated and is linked to is an id."""
    page, position = _Page(), 0
    links: list[str] = []
    headers: list[str] = []
    column, in_header, has_data = -1, False, False
    for tag in _TAG.finditer(markup):
        text, position = html.unescape(markup[position : tag.start()]), tag.end()
        page.read(text)
        if in_header:
            headers[column] += text
        closes, name = tag[2], (tag[3] or "").lower()
        if name == "table":
            headers, in_header = [], False
        elif name == "tr":
            column, in_header, has_data = -1, False, False
        elif name in ("td", "th") and closes:
            in_header = False
        elif name in ("td", "th"):
            column, in_header = column + 1, name == "th" and not has_data
            has_data |= name == "td"
            if in_header:
                headers[column:] = [""] * (column + 1 - min(column, len(headers)))
            elif column < len(headers) and headers[column].strip():
                page.label = headers[column]
        if closes and name in _ENDS_A_LABEL:
            page.label = ""
        elif "=" in (tag[4] or ""):
            attributes = {key.lower(): html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[4])}
            links.append(attributes.get("data-href") or attributes.get("href") or attributes.get("action") or "")
            page.read_attributes(name, attributes)
    page.read(html.unescape(markup[position:]))
    linked = " ".join(links)
    found = {word: certain for word, certain in page.found.items() if certain or word not in linked}
    return found | {value: True for link in set(links) for value in tokens_in(link)}


class _Page:
    def __init__(self) -> None:
        self.found: Found = {}
        self.label = ""

    def read(self, text: str) -> None:
        if not (text := text.strip()):
            return
        found = secrets_in_text(text, self.label)
        add_to(self.found, found)
        if text not in found:
            self.label = f"{self.label[-_LONGEST_LABEL:]} {text}" if len(text) < 4 else text

    def read_attributes(self, tag: str, attributes: dict[str, str]) -> None:
        # A page that draws a key as dots keeps it in an attribute, for the button that copies it.
        for key in filter(_COPIED.search, attributes):
            add_to(self.found, secrets_in_text(attributes[key], self.label))
        if tag != "input" or attributes.get("type") in ("hidden", "checkbox", "radio", "submit"):
            return
        names = (attributes.get(name, "") for name in ("aria-label", "placeholder", "name", "id"))
        if _CANDIDATE.search(value := attributes.get("value", "")):
            self.label = next((f"{name}:" for name in (self.label, *names) if labels.last_said(name)), self.label)
            self.read(value)
        self.label = ""


def secrets_in_json(value: Any, name: str = "", depth: int = 0) -> Found:
    """By each value's key. An answer that is no success also has keys such as `password`, for its complaints."""
    found: Found = {}
    if isinstance(value, dict) and depth < _DEEPEST_JSON:
        for key, part in value.items():
            add_to(found, secrets_in_json(part, name if key == "value" else key, depth + 1))
    elif isinstance(value, list) and depth < _DEEPEST_JSON:
        for part in value:
            add_to(found, secrets_in_json(part, name, depth + 1))
    elif isinstance(value, str) and len(value) < 5000:
        is_one_word = len(value) >= 8 and not re.search(r"[\s_.*•]", value)
        if is_one_word and labels.secrecy_by_name(name) == "password" and labels.ends_with_a_secret(name):
            # A short plain word, such as "unchanged", is more likely said of the password.
            return {value: len(value) >= 10 or forms.is_no_word(value)}
        return secrets_in_html(value) if "</" in value else secrets_in_text(value, f"{name}:")
    return found


def add_to(found: Found, more: Found) -> None:
    for word, certain in more.items():
        found[word] = found.get(word) or certain


def certain_first(found: Found) -> list[str]:
    return sorted(found, key=lambda word: not found[word])
