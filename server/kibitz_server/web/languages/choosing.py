"""Which languages the site has, and which one a request gets."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import structlog
from aiohttp import web

from kibitz_protocol.requests.players import LANGUAGE_TAG

from .catalogue import FOLDER
from .language import Language

log = structlog.get_logger()

ENGLISH = "en"
COOKIE = "kibitz_language"
"""The page sets this when its visitor has chosen a language."""
_ACCEPTED = re.compile(r"\s*([a-z0-9-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?)\s*)?", re.IGNORECASE)

_read_once = cache(Language)


class Languages:
    """A language's catalogues are read when it is first asked for."""

    def __init__(self, browser_folder: Path) -> None:
        self._folder = browser_folder
        self.tags = list(dict.fromkeys([ENGLISH, *_tags_in(browser_folder / FOLDER)]))
        self._read: dict[str, Language] = {}
        self._reading = asyncio.Lock()

    async def get(self, tag: str) -> Language:
        """`tag` is one of `tags`."""
        if tag not in self._read:
            async with self._reading:
                self._read[tag] = await asyncio.to_thread(_read_once, tag, self._folder)
        return self._read[tag]

    def best(self, wanted: Iterable[str]) -> str:
        """The first of the wanted languages that the site has. `de-AT` may be met by `de`."""
        known = {tag.partition("-")[0]: tag for tag in self.tags}
        known |= {tag.lower(): tag for tag in self.tags}
        forms = (form for tag in wanted for form in (tag.lower(), tag.lower().partition("-")[0]))
        return next((known[form] for form in forms if form in known), ENGLISH)

    async def of_visitor(self, request: web.Request) -> Language:
        return await self.get(self.best(_wanted(request)))

    async def of_link(self, request: web.Request) -> Language:
        """A shared link names its sender's language, since a chat's robot asks for none."""
        return await self.get(self.best([request.query.get("lang", ""), *_wanted(request)]))


def _tags_in(folder: Path) -> Iterator[str]:
    """A file with any other kind of name, such as a stray copy, could never be chosen."""
    for path in sorted(folder.glob("*.po")):
        if "-" not in path.stem and re.fullmatch(LANGUAGE_TAG, tag := path.stem.replace("_", "-")):
            yield tag
        else:
            cause = "Its name must be a language's, such as de.po or pt_BR.po."
            log.error("catalogue can't be read", file=str(path), cause=cause)


def _wanted(request: web.Request) -> list[str]:
    """The visitor's choice, and then their browser's languages from the best to the worst."""
    entries = map(_ACCEPTED.fullmatch, request.headers.get("Accept-Language", "").split(","))
    weighed = [(entry[1], float(entry[2] or 1)) for entry in entries if entry]
    best_first = sorted(weighed, key=lambda one: -one[1])
    return [request.cookies.get(COOKIE, ""), *(tag for tag, weight in best_first if weight)]
