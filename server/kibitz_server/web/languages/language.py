"""Everything that the server says to a browser in one language."""

import inspect
import re
from datetime import date
from functools import cache
from pathlib import Path

import structlog

from kibitz_games.catalogue import EXPERTS
from kibitz_games.shared import text as shared_text
from kibitz_games.shared.refusals import texts_in
from kibitz_protocol.variants import Refusals, Variant

from . import messages
from .catalogue import FOLDER, Catalogue

log = structlog.get_logger()

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
SHARED_FOLDER = Path(shared_text.__file__).parent
SHARED_REFUSALS = texts_in(shared_text)


def game_folder(variant: str) -> Path:
    return Path(inspect.getfile(type(EXPERTS[variant]))).parent


class Language:
    """Reading the catalogues takes a moment, so make it outside the event loop."""

    def __init__(self, tag: str, browser_folder: Path) -> None:
        from babel import Locale, UnknownLocaleError  # A server with no pages to serve needs none.

        self.tag = tag
        base = tag.partition("-")[0]
        try:
            self._locale = Locale.parse("en_GB" if base == "en" else base)
        except UnknownLocaleError:
            log.warning("language has English plurals and dates", language=tag)
            self._locale = Locale.parse("en_GB")
        file, category_of = f"{tag.replace('-', '_')}.po", self._locale.plural_form
        self._read = cache(lambda folder: Catalogue(folder / FOLDER / file, category_of))
        self.catalogue = self._read(browser_folder)
        self._shared = self._read(SHARED_FOLDER)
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

    def refusals(self) -> Refusals:
        """Every game's illegal moves. Of two wordings of a reason, the narrower comes first."""
        texts = dict.fromkeys(SHARED_REFUSALS, self._shared)
        for variant, expert in EXPERTS.items():
            texts |= dict.fromkeys(expert.rules.refusals, self._read(game_folder(variant)))
        wordings = [messages.in_refusal(text, words) for text, words in texts.items()]
        return Refusals(
            wordings=sorted(wordings, key=lambda one: -len(one.when)),
            labels={
                variant: {place.id: place.label for place in self.variant(variant).layout.piles}
                for variant in EXPERTS
            },
        )
