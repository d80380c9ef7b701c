"""One gettext catalogue: a language's translations of one folder's messages."""

import gettext
from collections.abc import Callable
from pathlib import Path

import structlog

log = structlog.get_logger()

FOLDER = "languages"
"""Where the browser client and each game keep their catalogues, such as `de.po`."""
_SAMPLE_COUNTS = range(200)
"""Every language's plural forms for whole numbers, short of the millions, turn up among these."""


class Catalogue:
    """A message that is missing, empty or marked fuzzy stays in English.

    So do all those of a file that can't be read, and the log says why.
    """

    def __init__(self, path: Path, category_of: Callable[[int], str]) -> None:
        self._texts: dict[tuple[str | None, str], str] = {}
        self._forms: dict[str, dict[str, str]] = {}
        if not path.exists():
            return
        try:
            self._read(path, category_of)
        except Exception as error:  # Babel raises many kinds, and a plural rule may raise any.
            log.error("catalogue can't be read", file=str(path), cause=str(error))
            self._texts, self._forms = {}, {}

    def _read(self, path: Path, category_of: Callable[[int], str]) -> None:
        from babel.messages.pofile import read_po  # A server with no pages to serve needs none.

        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        # gettext numbers a message's plural forms, and a browser asks for them by category.
        form_of = gettext.c2py(catalogue.plural_expr)
        places = {"other": -1} | {category_of(count): form_of(count) for count in _SAMPLE_COUNTS}
        for message in catalogue:
            if message.fuzzy or not message.id or not message.string:
                continue
            if isinstance(message.id, str):
                self._texts[message.context, message.id] = str(message.string)
            elif all(said := message.string):
                self._forms[message.id[0]] = {name: said[at] for name, at in places.items()}

    def text(self, message: str, context: str | None = None) -> str:
        return self._texts.get((context, message), message)

    def forms(self, one: str, other: str) -> dict[str, str]:
        return self._forms.get(one, {"one": one, "other": other})
