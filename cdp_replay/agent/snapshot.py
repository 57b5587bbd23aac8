"""A tab as compact text, a page of that text at a time, and the difference between two readings."""

from __future__ import annotations

import contextlib
import functools
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from cdp_replay import limits
from cdp_replay.agent.fence import Fence
from cdp_replay.agent.refs import Element, Refs, shows
from cdp_replay.browser.frame import DocumentGone, Frame, World
from cdp_replay.browser.page import Page
from cdp_replay.errors import UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.page import frames
from cdp_replay.page.outline import OutlineLine, OutlinePart
from cdp_replay.page.outline import read as read_outline
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.sensitive.forms import is_card_number
from cdp_replay.sensitive.labels import secrecy_by_name

SMALLEST_BUDGET = 1000

_LONGEST_NAME = 200
_LONGEST_VALUE = 500
_OPTIONS_IN_A_LINE = 40
_MOST_GONE_SHOWN = 8
_FOOTER_CHARACTERS = 130
_LIKE_A_REF = lazy_regex(r"\[(\s*e\d+\s*)\]")
_NEEDS_NO_CARE = lazy_regex(r"[\w .,:/$%-]*")


@attrs.frozen
class Snapshot:
    """One page of a tab's text. `str()` of it is what a model should read."""

    url: str
    title: str
    text: str
    page: int
    pages: int

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Line:
    text: str
    is_extra: bool = False
    """Shown only to a search, as the later options of a long list are."""

    def has(self, words: Sequence[str]) -> bool:
        return all(word in self._said or f"[{word}]" in self.text for word in words)

    @functools.cached_property
    def _said(self) -> str:
        return _LIKE_A_REF.sub("", self.text).casefold()


@attrs.frozen
class Reading:
    tab: Page
    world: World | None
    url: str
    title: str
    lines: tuple[Line, ...]

    @property
    def heading(self) -> str:
        tab = f"Tab {self.tab.number}" if len(self.tab.tabs.open_pages) > 1 else "Page"
        return f"{tab} {quoted(shorten(self.title, 100))} at {shorten(self.url, 300)}"

    @functools.cached_property
    def shown(self) -> list[str]:
        return [line.text for line in self.lines if not line.is_extra]

    def snapshot(self, budget: int, page: int = 1, search: str = "") -> Snapshot:
        words = search.casefold().split()
        found = (line.text.strip() for line in self.lines if line.has(words))
        lines = list(found) if words else self.shown
        pages = _pages_of(lines, budget - len(self.heading) - _FOOTER_CHARACTERS)
        if not 1 <= page <= len(pages):
            raise UsageError(f"There is no page {page}: this snapshot has {count(len(pages), 'page')}.")
        footer = [] if lines else ["No line has all of those words." if words else "The page shows nothing."]
        if len(pages) > 1:
            more = f" For more, take a snapshot with page={page + 1}, or search." if page < len(pages) else ""
            footer = [f"(Page {page} of {len(pages)}.{more})"]
        return Snapshot(self.url, self.title, "\n".join([self.heading, *pages[page - 1], *footer]), page, len(pages))

    def changes_since(self, before: Reading | None, budget: int) -> str:
        """New lines with `+` and lost ones with `-`; or, if little is left of what was there, the page itself."""
        if before is None or (before.tab, before.world) != (self.tab, self.world):
            return self.snapshot(budget).text
        new, gone = _lacking(self.shown, before.shown), _lacking(before.shown, self.shown)
        if len(gone) > max(len(before.shown) / 2, _MOST_GONE_SHOWN):
            return self.snapshot(budget).text
        restated = {line.split()[0] for line in new if line.lstrip().startswith("[")}
        gone = [line for line in gone if line.split()[0] not in restated]
        lines = [self.heading] if (before.url, before.title) != (self.url, self.title) else []
        lines += [f"+ {line.strip()}" for line in new]
        lines += [f"- {shorten(line.strip(), 120)}" for line in gone[:_MOST_GONE_SHOWN]]
        if len(gone) > _MOST_GONE_SHOWN:
            lines.append(f"- and {count(len(gone) - _MOST_GONE_SHOWN, 'more line')}")
        first, *rest = _pages_of(lines, budget - _FOOTER_CHARACTERS)
        return "\n".join([*first, *(["(More has changed. Take a snapshot to see it.)"] if rest else [])])


@attrs.define
class _Document:
    """What its last reading gave, by the lines' keys. Few lines of a long page change from one action to the next."""

    world: World
    outline: dict[int, OutlineLine] = attrs.Factory(dict)
    worded: dict[int, list[Line]] = attrs.Factory(dict)
    wording: tuple[int, int] = (0, 0)
    """The depth and the redactor's revision that they were worded with."""


class Reader:
    def __init__(self, refs: Refs, fence: Fence, redactor: Redactor) -> None:
        self._refs, self._fence, self._redactor = refs, fence, redactor
        self._documents: dict[Frame, _Document] = {}

    async def read(self, tab: Page) -> Reading:
        """Raises `DocumentGone` if the tab moves on meanwhile."""
        if not self._refs.prune():
            self._documents.clear()
        self._documents = {frame: each for frame, each in self._documents.items() if shows(frame, each.world)}
        title, lines = await self._read(tab.main, 0)
        return Reading(tab, tab.main.world, self._redactor.url(tab.url), self._redactor.scrub(title), tuple(lines))

    async def _read(self, frame: Frame, depth: int) -> tuple[str, list[Line]]:
        if frame.unreachable or not self._fence.allows(frame.url):
            why = "It could not be loaded." if self._fence.allows(frame.url) else self._fence.refusal(frame.url)
            return "", [Line(f"{' ' * depth}({why})")]
        world = await frame.ready()
        known = self._documents.get(frame)
        document = known if known and known.world == world else _Document(world)
        outline = await read_outline(frame, limits.SNAPSHOT_LINES, document.outline)
        if frame.world != world:
            raise DocumentGone("The page changed while it was being read.")
        self._documents[frame] = document = self._worded(frame, outline["lines"], depth, document)
        lines: list[Line] = []
        for line in outline["lines"]:
            lines += document.worded[line["key"]]
            with contextlib.suppress(DocumentGone):
                if "frame" in line and (child := await frames.child_at(frame, line["frame"])):
                    lines += (await self._read(child, depth + line["depth"] + 1))[1]
        if outline["isCut"]:
            lines.append(Line(f"(The page goes on. Only its first {limits.SNAPSHOT_LINES:,} lines can be read.)"))
        return outline["title"], lines

    def _worded(self, frame: Frame, lines: list[OutlineLine], depth: int, earlier: _Document) -> _Document:
        document = _Document(earlier.world, wording=(depth, self._redactor.revision))
        concealed = self._conceal_spread(lines)
        usable = earlier.worded if earlier.wording == document.wording else {}
        for line in lines:
            key, indent = line["key"], " " * (depth + line["depth"])
            is_usable = key in usable and key not in concealed
            document.outline[key] = line
            document.worded[key] = usable[key] if is_usable else list(self._lines_of(frame, line, indent))
        return document

    def _conceal_spread(self, lines: list[OutlineLine]) -> set[int]:
        """A code with a box for each digit is in no one value. Gives the keys of the lines that held one."""
        if not self._redactor.has_secrets:
            return set()
        filled = [(line["key"], part) for line in lines for part in line["parts"] if part.get("value")]
        holders = self._redactor.holders([part["value"] for _, part in filled], spread_only=True)
        for index in holders:
            filled[index][1].update({"value": "", "concealed": True})
        return {filled[index][0] for index in holders}

    def _lines_of(self, frame: Frame, line: OutlineLine, indent: str) -> Iterator[Line]:
        said = " ".join(self._part(frame, part) if part else "|" for part in line["parts"])
        if said.strip("| "):
            yield Line(indent + said + (":" if line.get("opens") else ""))
        for options in (part["options"] for part in line["parts"] if part.get("options")):
            for start in range(0, len(options), _OPTIONS_IN_A_LINE):
                listed = ", ".join(self._quoted(each, 100) for each in options[start : start + _OPTIONS_IN_A_LINE])
                left = len(options) - _OPTIONS_IN_A_LINE
                more = f" and {left} more, which a search finds" if left > 0 and not start else ""
                yield Line(f"{indent} options: {listed}{more}", is_extra=start > 0)

    def _part(self, frame: Frame, part: OutlinePart) -> str:
        words = [part["role"]]
        if "element" in part:
            words.insert(0, f"[{self._refs.name(Element(frame, frame.world, part['element'], part['identity']))}]")
        if part["name"]:
            words.append(self._quoted(part["name"], _LONGEST_NAME if "states" in part else len(part["name"]) + 100))
        elif part.get("clue"):
            words.append(f"near {self._quoted(part['clue'], 60)}")
        value = part.get("value", "")
        is_typed = part["role"] in ("textbox", "spinbutton")
        if part.get("concealed") or (value and is_typed and (secrecy_by_name(part["name"]) or is_card_number(value))):
            words.append("= (secret)")
        elif value:
            words.append(f"= {self._quoted(value, _LONGEST_VALUE)}")
        return " ".join(filter(None, [*words, *part.get("states", ())]))

    def _quoted(self, text: str, length: int) -> str:
        masked = self._redactor.scrub(text)
        return quoted(masked if len(masked) <= length else masked[:length] + "…")


def quoted(text: str) -> str:
    """A page's words, in a form that cannot pass for a line, a ref or a message of ours."""
    if _NEEDS_NO_CARE.fullmatch(text):
        return f'"{text}"'
    text = _LIKE_A_REF.sub(r"(\1)", text.encode(errors="replace").decode())
    return re.sub("[\x85\u2028\u2029]", " ", json.dumps(text, ensure_ascii=False))


def _lacking(lines: Sequence[str], others: Sequence[str]) -> list[str]:
    """The lines that are not among `others`, each counted as often as it occurs."""
    left, lacking = Counter(line.strip() for line in others), []
    for line in lines:
        left[line.strip()] -= 1
        if left[line.strip()] < 0:
            lacking.append(line)
    return lacking


def _pages_of(lines: Sequence[str], size: int) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        for piece in [line] if len(line) < size else textwrap.wrap(line, size - 1, subsequent_indent=" …"):
            if pages[-1] and used + len(piece) >= size:
                pages.append([])
                used = 0
            pages[-1].append(piece)
            used += len(piece) + 1
    return pages
