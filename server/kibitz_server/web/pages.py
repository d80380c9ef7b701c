"""The browser client's files."""

import hashlib
import importlib.util
from pathlib import Path

from aiohttp import web

PAGES = ("/", "/game/{id}", "/race/{id}", "/daily/{variant}", "/player/{id}", "/tv", "/me")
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
    """Serves only the files that it listed at start, so no path can leave the folder."""

    def __init__(self) -> None:
        folder = _folder()
        self._files = {
            path.relative_to(folder).as_posix(): path
            for path in folder.rglob("*")
            if path.suffix in _TYPES
        }
        self._read: dict[str, tuple[bytes, str]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [web.get(path, self.serve) for path in (*PAGES, "/static/{file:.+}")]

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info.get("file", "index.html")
        if name not in self._files:
            raise web.HTTPNotFound
        if name not in self._read:
            body = self._files[name].read_bytes()
            self._read[name] = body, f'"{hashlib.sha256(body).hexdigest()[:20]}"'
        body, tag = self._read[name]
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if tag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        return web.Response(
            body=body, headers={**headers, "Content-Type": _TYPES[Path(name).suffix]}
        )
