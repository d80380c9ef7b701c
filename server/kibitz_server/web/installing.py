"""What makes the site an app on a home screen: its manifest, icons and service worker."""

import re
import textwrap

import orjson
from aiohttp import web

from .files import TYPES, Body, Files
from .languages import Language, Languages
from .pages import KNOWN, Pages

MANIFEST = "app.webmanifest"
_PAGE, _SCRIPT, _WORKER = "offline/page.html", "offline/page.js", "offline/worker.js"
_ICONS = {
    "/favicon.ico": "icons/48.png",
    "/apple-touch-icon.png": "icons/apple.png",
    "/apple-touch-icon-precomposed.png": "icons/apple.png",
}
"""Browsers ask for these by themselves, so the page spends no bytes on naming them."""
_SHORT_NAME_LEAST, _SHORT_NAME_MOST = 8, 12


def short_name(name: str) -> str:
    """The first words that fit under an icon. If those say too little, the phone cuts the name."""
    lines = textwrap.wrap(name, _SHORT_NAME_MOST, break_long_words=False, break_on_hyphens=False)
    return lines[0] if lines and len(lines[0]) >= _SHORT_NAME_LEAST else name


class Installing:
    """None of these is kept for good: their addresses are fixed, and the site's name may change.

    `protection` is the headers that every page has.
    """

    def __init__(
        self,
        files: Files,
        languages: Languages,
        pages: Pages,
        site_name: str,
        protection: dict[str, str],
    ) -> None:
        self._files, self._languages, self._pages = files, languages, pages
        self._site_name, self._protection = site_name, protection
        self._workers: dict[str, Body] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"/{MANIFEST}", self.manifest),
            web.get("/worker.js", self.worker),
            *(web.get(path, self.icon) for path in _ICONS),
        ]

    async def manifest(self, request: web.Request) -> web.Response:
        language = await self._languages.of_link(request)
        manifest = orjson.loads(self._files[MANIFEST].plain) | {
            "name": self._site_name,
            "short_name": short_name(self._site_name),
            "description": language.say("Solitaire as a live spectator sport"),
            "lang": language.tag,
        }
        headers = {"Content-Type": TYPES[".webmanifest"], "Cache-Control": "no-cache"}
        return web.Response(body=orjson.dumps(manifest), headers=headers)

    async def icon(self, request: web.Request) -> web.Response:
        headers = {"Content-Type": TYPES[".png"], "Cache-Control": "max-age=86400"}
        return web.Response(body=self._files[_ICONS[request.path]].plain, headers=headers)

    async def worker(self, request: web.Request) -> web.Response:
        language = await self._languages.of_link(request)
        if language.tag not in self._workers:
            self._workers[language.tag] = self._worker(language)
        # A worker is bound by the policy that comes with its own script.
        headers = self._protection | {"Content-Type": TYPES[".js"], "Cache-Control": "no-cache"}
        return self._workers[language.tag].response(request, headers)

    def _worker(self, language: Language) -> Body:
        """The offline page is in the script, so a browser that compares scripts sees it change."""
        page = self._pages.filled(self._files[_PAGE].plain.decode(), language)
        modules = (self._pages.folder(language) + name for name in self._files.needs(_SCRIPT))
        offline = {
            "page": page,
            "headers": self._protection | {"Content-Type": TYPES[".html"]},
            "files": sorted({*re.findall(r'(?:src|href)="(/static/[^"]+)"', page), *modules}),
            "addresses": f"^(?:{KNOWN.pattern})$",
        }
        script = self._files[_WORKER].plain
        return Body(b"const OFFLINE = %b;\n%b" % (orjson.dumps(offline), script))
