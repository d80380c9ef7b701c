"""The manual's pages, read as Markdown."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    *sorted(one.relative_to(ROOT).as_posix() for one in ROOT.glob("docs/**/*.md")),
]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def _blocks(page):
    return MarkdownIt().enable("table").parse(text(page))


def _inline(page):
    return [token for block in _blocks(page) for token in block.children or []]


def examples(page, language="python"):
    return [one.content for one in _blocks(page) if (one.type, one.info) == ("fence", language)]


def spans(page):
    """Whatever stands between backticks."""
    return [one.content for one in _inline(page) if one.type == "code_inline"]


def links(page):
    """The targets of its links and images."""
    found = (one.attrGet("href") or one.attrGet("src") for one in _inline(page))
    return [target for target in found if target]


def anchors(page):
    """Its headings, as GitHub names them in a link."""
    blocks = _blocks(page)
    headings = [
        blocks[at + 1].content for at, one in enumerate(blocks) if one.type == "heading_open"
    ]
    return [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
