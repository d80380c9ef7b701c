"""Small German and Polish catalogues, in place of the site's own."""

import shutil
from functools import cache

from babel.messages import Catalog

from kibitz_games.catalogue import EXPERTS
from kibitz_server.web import files
from kibitz_server.web.languages import language
from kibitz_server.web.languages.catalogue import FOLDER
from tests.languages import templates

AWKWARD = "\"Da\" 'ist' </script><b>{was} \\ ${1} `so`"
FACE_UP = ("{label} has only {cards} face-up card.", "{label} has only {cards} face-up cards.")
FUZZY = "Connecting…"
CATALOGUES = {
    ("browser", "de"): {
        "Connected": AWKWARD,
        FUZZY: "Verbinde…",
        "Reconnecting…": "",
        "Play, watch and race solitaire, live. No sign-up.": AWKWARD,
        "{player} plays {game}": "{player} spielt {game}",
        "Deleted player": "Gelöschte Person",
        "Untitled tournament": "Turnier ohne Titel",
    },
    ("browser", "pl"): {
        "A host has locked this race, so nobody new can join.": "Wyścig jest zamknięty.",
        "That can't be done just now.": "Teraz nie można.",
        "There is no such race.": "Nie ma takiego wyścigu.",
        "Move {place} can't be played.": "Ruch {place} odpada.",
        "Deleted player": "Usunięty gracz",
        "{browser} on {system}": "{browser} w systemie {system}",
        ("a card's corner", "A"): "As",
    },
    ("shared", "pl"): {
        FACE_UP: ("{label}: {cards} karta.", "{label}: {cards} karty.", "{label}: {cards} kart."),
        "The {card} can't go there: that foundation needs the {wanted}.": "Nie {card}, a {wanted}.",
    },
    ("freecell", "pl"): {
        "FreeCell": "Wolna komórka",
        "Column {number}": "Kolumna {number}",
        "A cell holds one card.": "Komórka mieści jedną kartę.",
    },
}
"""A pair is a context and its message, unless its translation has several forms."""


@cache
def _made(root):
    """One copy serves every test, so the server minifies its scripts once."""
    shutil.copytree(files.folder(), root / "browser", ignore=shutil.ignore_patterns(FOLDER))
    for (name, tag), translations in CATALOGUES.items():
        catalogue = Catalog(tag, fuzzy=False)
        for key, said in translations.items():
            context, message = key if type(key) is tuple and type(said) is str else (None, key)
            catalogue.add(message, said, context=context, flags=["fuzzy"] * (key == FUZZY))
        (root / name / FOLDER).mkdir(parents=True, exist_ok=True)
        templates.write(root / name / FOLDER / f"{tag}.po", catalogue)
    return root


def install(tmp_path_factory, patch):
    """Make the servers of this process use them."""
    root = _made(tmp_path_factory.getbasetemp() / "small-catalogues")
    games = {variant: root / language.game_folder(variant).name for variant in EXPERTS}
    patch.setattr(files, "folder", lambda: root / "browser")
    patch.setattr(language, "SHARED_FOLDER", root / "shared")
    patch.setattr(language, "game_folder", games.get)
