"""The browser client's addresses."""

import re
from functools import lru_cache
from html import escape
from pathlib import PurePath

from aiohttp import web

from ..settings import Settings
from .address import for_links
from .files import MAIN, PAGE, TYPES, Body, Files
from .languages import ENGLISH, Language, Languages, messages
from .previews import LinkPreviews

PAGES = {
    "/": "home",
    "/game/{id}": "game",
    "/beat/{id}": "beat",
    "/race/{id}": "race",
    "/race/{id}/show": "show",
    "/race/{id}/screen": "screen",
    "/tournament/{id}": "tournament",
    "/tournament/{id}/screen": "screen",
    "/daily/{variant}": "daily",
    "/daily/{variant}/week": "period",
    "/daily/{variant}/month": "period",
    "/players": "players",
    "/player/{id}": "player",
    "/player/{id}/tv": "channel",
    "/ratings/{variant}": "ratings",
    "/tv": "tv",
    "/me": "me",
    "/mod": "mod",
    "/about": "about",
}
"""Each is drawn by the module of its name in `pages/`, and may have a style sheet of that name."""
_WANTED_NEXT = {"home": ["pages/game.js"], "game": ["gallery/spectate.js"]}
"""Play is one tap away from the home page, and a link to a game is usually somebody else's."""
KNOWN = re.compile("|".join(re.sub(r"\{\w+\}", "[^/]+", path) for path in PAGES))
_STUCK_ON = re.compile(r"""(?:[.,;:!?)\]>/'"*]|%3E|%22|%29|%2C|%5D|%E2%80%(?:9D|99|A6))$""", re.I)
"""What a sentence may leave on the end of a link."""
_MOST_STUCK_ON = 8


class Pages:
    """Serves only the files that it read at start, so no path can leave the folder.

    The page names its files under a hash of them all and its language, so a browser keeps them for
    good and asks again only for the page.
    """

    def __init__(
        self, files: Files, languages: Languages, previews: LinkPreviews, settings: Settings
    ) -> None:
        self._files, self._languages = files, languages
        self._previews, self._settings = previews, settings
        self.edition = files.edition
        self._pages: dict[tuple[str | None, str], str] = {}

    def routes(self) -> list[web.RouteDef]:
        files = (
            "/static/{edition:[0-9a-f]{12}}/{file:.+}",
            "/static/{edition:[0-9a-f]{12}}-{language}/{file:.+}",
            "/static/{file:.+}",
        )
        return [
            *(web.get(path, self.page) for path in PAGES),
            *(web.get(path, self.file) for path in files),
        ]

    def _hinted(self, name: str | None) -> str:
        """The page, with a hint for each file that this address will ask for."""
        files = self._files
        first = files.needs(MAIN)
        # A browser fetches in the order of the hints, so the page's own modules come first.
        wanted = [f"pages/{name}.js", *_WANTED_NEXT.get(name, ())] if name else []
        rest = [one for module in wanted for one in files.needs(module)]
        # The main module and its requests go ahead, so the player is known when the page is here.
        hints = [
            f'<link rel="modulepreload" href="/static/{one}"'
            f' fetchpriority="{"auto" if one in first else "low"}">'
            for one in dict.fromkeys(first + rest)
        ]
        if (sheet := f"css/{name}.css") in files and sheet not in files.common:
            hints.append(f'<link rel="stylesheet" href="/static/{sheet}">')
        return files[PAGE].plain.decode().replace("</head>", "\n".join([*hints, "</head>"]))

    def folder(self, language: Language) -> str:
        """The address under which this edition's files are kept for good, in one language."""
        suffix = "" if language.tag == ENGLISH else f"-{language.tag}"
        return f"/static/{self.edition}{suffix}/"

    def filled(self, page: str, language: Language) -> str:
        """An HTML file, with its words, its files' addresses and the site's name put in."""
        tag = language.tag
        page = messages.in_page(page, language.catalogue)
        page = page.replace("/static/", self.folder(language)).replace("{language}", tag)
        page = page.replace('<html lang="en">', f'<html lang="{tag}">')
        page = page.replace("{languages}", " ".join(self._languages.tags))
        return page.replace("{site}", escape(self._settings.site_name))

    def _page(self, name: str | None, language: Language) -> str:
        if (name, language.tag) not in self._pages:
            self._pages[name, language.tag] = self.filled(self._hinted(name), language)
        return self._pages[name, language.tag]

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["file"]
        if name not in self._files:
            raise web.HTTPNotFound
        tag = request.match_info.get("language", ENGLISH)
        language = await self._languages.get(self._languages.best([tag]))
        # During an upgrade, another server's page may ask for another edition.
        lasting = request.match_info.get("edition") == self.edition and tag == language.tag
        headers = {
            "Content-Type": TYPES[PurePath(name).suffix],
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
        }
        return self._files.translated(name, language).response(request, headers)

    async def page(self, request: web.Request) -> web.Response:
        """Also for an address that no route has, which is a pasted link or else unknown."""
        meant = address = request.rel_url.raw_path_qs
        for _ in range(_MOST_STUCK_ON):
            meant = _STUCK_ON.sub("", meant) or "/"
        if meant != address and KNOWN.fullmatch(meant.partition("?")[0]):
            return web.Response(status=302, headers={"Location": meant})
        resource = request.match_info.route.resource
        name = PAGES[resource.canonical] if resource else None
        path, of_link = request.path if name else "/", await self._languages.of_link(request)
        tags = await self._previews.tags(path, request.query, of_link)
        if address_for_links := for_links(request, self._settings):
            tags += f'<meta name="site-address" content="{escape(address_for_links)}">\n'
        language = await self._languages.of_visitor(request)
        body = _tagged(self._page(name, language), tags)
        headers = {
            "Content-Type": TYPES[".html"],
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding, Accept-Language, Cookie",
        }
        return body.response(request, headers, 200 if name else 404)


@lru_cache(maxsize=64)
def _tagged(page: str, tags: str) -> Body:
    return Body(page.replace("</head>", f"{tags}</head>").encode())
