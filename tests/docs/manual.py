"""The manual's pages, as a Markdown parser sees them."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@dataclass
class Block:
    line: int
    language: str
    markers: dict
    text: str


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def blocks_of(page):
    """An indented block has no language."""
    found = []
    for token in _tokens(page):
        if token.type in ("fence", "code_block"):
            language, *words = shlex.split(token.info) or [""]
            markers = dict(word.partition("=")[::2] for word in words)
            found.append(Block(token.map[0] + 1, language, markers, token.content))
    return found


def links_of(page):
    inline = [child for token in _tokens(page) for child in token.children or ()]
    return [token.attrs.get("href") or token.attrs["src"] for token in inline if token.type in ("link_open", "image")]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens, anchors = _tokens(page), set()
    for heading in (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"):
        words = "".join(child.content for child in heading.children)
        anchor = plain = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        anchors.add(anchor)
    return anchors


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
