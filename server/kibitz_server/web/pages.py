"""The browser client's files."""

import hashlib
import importlib.util
from pathlib import Path

from aiohttp import web

from .unfurl import Unfurler

PAGES = (
    "/",
    "/game/{id}",
    "/race/{id}",
    "/race/{id}/screen",
    "/tournament/{id}",
    "/tournament/{id}/screen",
    "/daily/{variant}",
    "/player/{id}",
    "/tv",
    "/me",
)
_PAGE = "index.html"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def _folder() -> Path:
    """Found without importing the client's package."""
    spec = importlib.util.find_spec("kibitz_client")
    assert spec and spec.origin
    return Path(spec.origin).with_name("browser")


class Pages:
    """Serves only the files that it read at start, so no path can leave the folder.

    The page names its files under a hash of them all, so a browser keeps them for good and asks
    again only for the page.
    """

    def __init__(self, unfurler: Unfurler) -> None:
        self._unfurler = unfurler
        folder = _folder()
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
        self._files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self._edition = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:12]
        # Left to follow the imports, a browser would spend a round trip on each level of them.
        modules = (name for name in self._files if name.endswith(".js"))
        hints = "".join(f'<link rel="modulepreload" href="/static/{name}">\n' for name in modules)
        page = self._files[_PAGE].decode().replace("</head>", f"{hints}</head>")
        self._files[_PAGE] = page.replace("/static/", f"/static/{self._edition}/").encode()

    def routes(self) -> list[web.RouteDef]:
        files = ("/static/{edition:[0-9a-f]{12}}/{file:.+}", "/static/{file:.+}")
        return [web.get(path, self.serve) for path in (*PAGES, *files)]

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info.get("file", _PAGE)
        if name not in self._files:
            raise web.HTTPNotFound
        # During an upgrade, another server's page may ask for another edition.
        lasting = request.match_info.get("edition") == self._edition
        headers = {
            "Content-Type": _TYPES[Path(name).suffix],
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
        }
        body = self._files[name]
        if name == _PAGE:
            tags = await self._unfurler.tags(request.path)
            body = body.replace(b"</head>", f"{tags}</head>".encode())
        return web.Response(body=body, headers=headers)
