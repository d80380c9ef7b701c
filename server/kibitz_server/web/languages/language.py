"""Everything that the server says to a browser in one language."""

import inspect
import re
from datetime import date
from functools import cache
from pathlib import Path

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.variants import Variant

from . import messages
from .catalogue import FOLDER, Catalogue

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def game_folder(variant: str) -> Path:
    return Path(inspect.getfile(type(EXPERTS[variant]))).parent


class Language:
    """Reading the catalogues takes a moment, so make it outside the event loop."""

    def __init__(self, tag: str, browser_folder: Path) -> None:
        from babel import Locale  # A server with no pages to serve needs none.

        self.tag = tag
        base = tag.partition("-")[0]
        self._locale = Locale.parse("en_GB" if base == "en" else base)
        file, category_of = f"{tag.replace('-', '_')}.po", self._locale.plural_form
        self._read = cache(lambda folder: Catalogue(folder / FOLDER / file, category_of))
        self.catalogue = self._read(browser_folder)
        self._variants: dict[str, Variant] = {}
        for variant in EXPERTS:
            self.variant(variant)

    def say(self, message: str, /, **values: str | int) -> str:
        """A message of the browser's catalogue, with each `{name}` filled in."""
        said = self.catalogue.text(message)
        return _PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), said)

    def day(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, "full", self._locale)

    def variant(self, variant: str) -> Variant:
        if variant not in self._variants:
            english, words = EXPERTS[variant].rules.variant, self._read(game_folder(variant))
            self._variants[variant] = messages.in_variant(english, words)
        return self._variants[variant]
