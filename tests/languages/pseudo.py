"""A pseudo-language: English with every vowel accented, and 40% longer.

Whatever still reads as plain English on its pages was never marked for translation.
`python -m tests.languages.pseudo [OPTION...]` runs a server that has it, for a browser that asks
for `en-XA`.
"""

import math
import re
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from kibitz_server.web import files
from kibitz_server.web.languages import language
from kibitz_server.web.languages.catalogue import FOLDER
from tests.languages import templates

TAG, GROWTH = "en-XA", 0.4
ACCENTED = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")


def stretched(message):
    """Each word grows, as German's do. Placeholders stay as they are, as does a card's letter."""
    if len(message) == 1:
        return message

    def word(found):
        if found[0].startswith("{"):
            return found[0]
        return found[0].translate(ACCENTED) + "ñ" * math.ceil(len(found[0]) * GROWTH)

    return re.sub(r"\{[^}]*\}|[A-Za-z]+", word, message)


def install(folder, patch):
    """Make the servers of this process use copies, in `folder`, that have the pseudo-language."""
    copies = {}
    for original, catalogue in templates.templates().items():
        copy = copies[original.parent] = folder / original.parent.name
        if original.parent == files.folder():
            shutil.copytree(original.parent, copy)
        elif original.exists():
            shutil.copytree(original, copy / FOLDER)
        (copy / FOLDER).mkdir(parents=True, exist_ok=True)
        catalogue.locale = "en"
        for message in filter(lambda one: one.id, catalogue):
            many = message.pluralizable
            message.string = tuple(map(stretched, message.id)) if many else stretched(message.id)
        templates.write(copy / FOLDER / f"{TAG.replace('-', '_')}.po", catalogue)
    browser, game_folder = copies[files.folder()], language.game_folder
    patch.setattr(files, "folder", lambda: browser)
    patch.setattr(language, "SHARED_FOLDER", copies[language.SHARED_FOLDER])
    patch.setattr(language, "game_folder", lambda variant: copies[game_folder(variant)])


if __name__ == "__main__":
    from kibitz_server.cli import main

    with tempfile.TemporaryDirectory() as temporary, pytest.MonkeyPatch.context() as patch:
        install(Path(temporary), patch)
        sys.exit(main())
