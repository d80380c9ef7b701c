"""The messages of the browser client and of each game, found in their source.

`python -m tests.languages.templates` writes each folder's `messages.pot`, and merges it into the
folder's catalogues. Given the tags of new languages, it starts catalogues for those too.
"""

import re
import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from kibitz_games.catalogue import EXPERTS
from kibitz_server.web import files
from kibitz_server.web.languages import messages
from kibitz_server.web.languages.catalogue import FOLDER
from kibitz_server.web.languages.language import SHARED_FOLDER, SHARED_REFUSALS, game_folder

ROOT = Path(__file__).parents[2]
TEMPLATE = "messages.pot"
NOTE = re.compile(r"// Translators: (.*(?:\n *// .*)*)")


class Collector:
    """Stands in for a catalogue, and notes each message that it is asked for."""

    def __init__(self, template, place, notes=()):
        self._template, self._about = template, {"locations": [(place, None)]}
        self._about["auto_comments"] = notes

    def text(self, message, context=None):
        self._template.add(message, context=context, **self._about)
        return message

    def forms(self, one, other):
        self._template.add((one, other), **self._about)
        return {"one": one, "other": other}


def blank():
    return Catalog(project="Kibitz", header_comment="# The messages to translate.", fuzzy=False)


def scripts():
    folder = files.folder()
    for path in sorted(folder.rglob("*.js")):
        yield path.relative_to(folder).as_posix(), path.read_text("utf-8")


def of_the_browser():
    """A note for translators belongs to the first message after it."""
    template = blank()
    page = (files.folder() / files.PAGE).read_text("utf-8")
    messages.in_page(page, Collector(template, files.PAGE))
    for name, script in scripts():
        after = 0
        for call in messages.CALL.finditer(script):
            notes = NOTE.findall(script, after, call.start())
            notes = [re.sub(r"\n *// ", " ", note) for note in notes]
            messages.in_script(f"{call[0]})", Collector(template, name, notes))
            after = call.end()
    for path in sorted((ROOT / "server/kibitz_server/web").glob("*.py")):
        for _, message, *_ in extract_from_file("python", path, {"say": None}):
            Collector(template, f"kibitz_server/web/{path.name}").text(message)
    return template


def add_refusals(template, refusals, folder):
    for refusal in refusals:
        notes = [f"Why a move is refused. {refusal.note}".strip()]
        if "{card}" in refusal.text:
            notes.append("A card is given by its short name, such as 10♥.")
        messages.in_refusal(refusal, Collector(template, folder.name, notes))


def templates():
    """Each folder of catalogues, with its template."""
    found = {files.folder() / FOLDER: of_the_browser()}
    add_refusals(found.setdefault(SHARED_FOLDER / FOLDER, blank()), SHARED_REFUSALS, SHARED_FOLDER)
    for name, expert in EXPERTS.items():
        folder = game_folder(name)
        template = found.setdefault(folder / FOLDER, blank())
        messages.in_variant(expert.rules.variant, Collector(template, folder.name))
        add_refusals(template, expert.rules.refusals, folder)
    return found


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue):
    """Its dates are left out, so that a file changes only when its messages do."""
    text = BytesIO()
    write_po(text, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    unused = "PO[-A-Za-z]+-Date|Report-Msgid-Bugs-To|Last-Translator|Language-Team|Generated-By"
    path.write_bytes(re.sub(rf'"(?:{unused}): .*\n'.encode(), b"", text.getvalue()))


def main(new_tags):
    for folder, template in templates().items():
        folder.mkdir(exist_ok=True)
        write(folder / TEMPLATE, template)
        for name in {path.stem for path in folder.glob("*.po")} | set(new_tags):
            path = folder / f"{name}.po"
            started = Catalog(name, project="Kibitz", header_comment="# Kibitz.", fuzzy=False)
            catalogue = read(path) if path.exists() else started
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
            write(path, catalogue)
            if left := [one for one in catalogue if one.id and not is_translated(one)]:
                print(f"{path.relative_to(ROOT)}: {len(left)} to translate")


def is_translated(message):
    said = message.string if message.pluralizable else [message.string]
    return all(said) and not message.fuzzy


if __name__ == "__main__":
    main([tag.replace("-", "_") for tag in sys.argv[1:]])
