"""The manual's tables are current, its links lead somewhere, and its commands exist."""

import re
from pathlib import Path

import pytest

from kibitz_protocol.requests import REQUESTS
from tests.manual.generate import COMMANDS, MARKED, TABLES, up_to_date
from tests.manual.pages import PAGES, ROOT, anchors, examples, links, spans, text


def test_no_generated_table_is_stale():
    assert [page for page in PAGES if text(page) != up_to_date(page)] == [], "Run `make docs`."


def test_each_generated_table_stands_once():
    assert sorted(one[2] for page in PAGES for one in MARKED.finditer(text(page))) == sorted(TABLES)


def resolves(page, link):
    target, _, anchor = link.partition("#")
    linked = Path(page).parent / target if target else page
    return (ROOT / linked).is_file() and (not anchor or anchor in anchors(linked))


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_and_anchor_resolves(page):
    assert [one for one in links(page) if "://" not in one and not resolves(page, one)] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - set(links("README.md")) == {"README.md"}


def test_the_protocol_lists_every_request():
    assert [name for name in REQUESTS if f"| `{name}`" not in text("docs/protocol.md")] == []


def unknown_words(program, words):
    command = COMMANDS[program]
    while words and words[0] in getattr(command, "commands", {}):
        command, words = command.commands[words[0]], words[1:]
    options = {name for one in command.params for name in one.opts} | {"--help"}
    unknown = [word for word in words if word.startswith("--") and word not in options]
    if hasattr(command, "commands") and words and words[0].isalpha():
        unknown.append(words[0])
    return unknown


def test_every_command_and_option_that_is_shown_exists():
    shown = [
        (found[1], found[2].split())
        for page in PAGES
        for code in [*spans(page), *examples(page, "sh"), *examples(page, "console")]
        for found in re.finditer(r"\b(kibitz|kibitz-server) ([^|#\n]*)", code)
    ]
    assert len(shown) > 100
    assert [one for one in shown if unknown_words(*one)] == []
