"""The catalogues have every message, and a translation can't break the page that shows it."""

import re
from functools import cache

import pytest

from tests.languages import templates
from tests.languages.unmarked import unmarked

KEPT_WHOLE = ["de", "es", "fr"]
"""A language that somebody adds may lag behind. Its missing messages stay in English."""

found_in_source = cache(templates.templates)


def keys(catalogue):
    return {(message.context or "", message.id) for message in catalogue if message.id}


def placeholders(text):
    return sorted(set(re.findall(r"\{[^}]*\}?|\}", text)))


def faults(catalogue):
    """Each translation whose placeholders aren't its message's. A singular may leave out `{n}`."""
    for message in filter(lambda one: one.id and templates.is_translated(one), catalogue):
        if message.pluralizable:
            first, *others = message.string
            wanted = placeholders(message.id[1])
            sound = all(placeholders(form) == wanted for form in others)
            sound &= {*placeholders(first), "{n}"} == {*wanted, "{n}"}
            sound &= len(message.string) == catalogue.num_plurals
        else:
            sound = placeholders(message.string) == placeholders(message.id)
        if not sound:
            yield message.id


def test_no_words_in_the_browser_are_left_unmarked():
    assert unmarked() == []


def test_the_templates_have_the_messages_of_the_source():
    assert sum(map(len, found_in_source().values())) > 1000
    for folder, found in found_in_source().items():
        stored = templates.read(folder / templates.TEMPLATE)
        assert keys(stored) ^ keys(found) == set(), "Run `make messages`."


def test_no_message_is_both_singular_and_plural():
    """gettext would take them for one message."""
    singles = {
        call["message"][1:-1]
        for _, script in templates.scripts()
        for call in templates.messages.CALL.finditer(script)
        if call["message"]
    }
    for found in found_in_source().values():
        plurals = {message.id[0] for message in found if message.pluralizable}
        assert plurals & singles == set()


@pytest.mark.parametrize("language", KEPT_WHOLE)
def test_a_language_has_every_message_and_says_who_translated_it(language):
    for folder, found in found_in_source().items():
        catalogue = templates.read(folder / f"{language}.po")
        translated = keys(filter(templates.is_translated, catalogue))
        assert keys(found) - translated == set(), folder
        assert "model-translated" in catalogue.header_comment.lower()


def test_a_translation_has_the_placeholders_of_its_message():
    paths = [path for folder in found_in_source() for path in folder.glob("*.po")]
    assert len(paths) >= 5 * len(KEPT_WHOLE)
    assert [(path, one) for path in paths for one in faults(templates.read(path))] == []


def test_a_placeholder_that_is_lost_renamed_or_left_open_is_a_fault():
    catalogue = templates.blank()
    catalogue.add("Won in {time}", "In {time} gewonnen")
    catalogue.add(("{n} move", "{n} moves"), ("Ein Zug", "{n} Züge"))
    faulty = {
        "Lost in {time}": "Verloren",
        "By {name}": "Von {Name}",
        "At {time}": "Um {time",
        ("{n} card", "{n} cards"): ("{n} Karte", "Karten"),
    }
    for message, translation in faulty.items():
        catalogue.add(message, translation)
    assert list(faults(catalogue)) == list(faulty)
