"""A tab as compact text, a page of that text at a time, and the difference between two readings."""

from __future__ import annotations

import contextlib
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from cdp_replay import limits
from cdp_replay.agent.fence import Fence
from cdp_replay.agent.refs import Element, Refs
from cdp_replay.browser.frame import DocumentGone, Frame, World
from cdp_replay.browser.page import Page
from cdp_replay.errors import UsageError
from cdp_replay.evidence.redact import Redactor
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
_LIKE_A_REF = re.compile(r"\[(\s*e\d+\s*)\]")
_NEEDS_NO_CARE = re.compile(r"[\w .,:/$%-]*")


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
        said = _LIKE_A_REF.sub("", self.text).casefold()
        return all(word in said or f"[{word}]" in self.text for word in words)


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

    @property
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


class Reader:
    def __init__(self, refs: Refs, fence: Fence, redactor: Redactor) -> None:
        self._refs, self._fence, self._redactor = refs, fence, redactor

    async def read(self, tab: Page) -> Reading:
        """Raises `DocumentGone` if the tab moves on meanwhile."""
        self._refs.prune()
        title, lines = await self._read(tab.main, 0)
        return Reading(tab, tab.main.world, self._redactor.url(tab.url), self._redactor.scrub(title), tuple(lines))

    async def _read(self, frame: Frame, depth: int) -> tuple[str, list[Line]]:
        if frame.unreachable or not self._fence.allows(frame.url):
            why = "It could not be loaded." if self._fence.allows(frame.url) else self._fence.refusal(frame.url)
            return "", [Line(f"{' ' * depth}({why})")]
        world = await frame.ready()
        outline = await read_outline(frame, limits.SNAPSHOT_LINES)
        if frame.world != world:
            raise DocumentGone("The page changed while it was being read.")
        self._conceal_spread([part for line in outline["lines"] for part in line["parts"]])
        lines: list[Line] = []
        for line in outline["lines"]:
            lines += self._lines_of(frame, line, " " * (depth + line["depth"]))
            with contextlib.suppress(DocumentGone):
                if "frame" in line and (child := await frames.child_at(frame, line["frame"])):
                    lines += (await self._read(child, depth + line["depth"] + 1))[1]
        if outline["isCut"]:
            lines.append(Line(f"(The page goes on. Only its first {limits.SNAPSHOT_LINES:,} lines can be read.)"))
        return outline["title"], lines

    def _conceal_spread(self, parts: list[OutlinePart]) -> None:
        """A code with a box for each digit is in no one value."""
        if self._redactor.has_secrets:
            for index in self._redactor.holders([part.get("value", "") for part in parts], spread_only=True):
                parts[index].update({"value": "", "concealed": True})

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
