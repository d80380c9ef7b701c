"""Routes whose answers don't change while the server runs."""

import io
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version

import segno
from aiohttp import web

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import asyncapi, codec
from kibitz_protocol.errors import BadRequest
from kibitz_protocol.pages import Site
from kibitz_protocol.variants import Variants

from ...store import Database
from .. import limits
from ..address import for_links
from ..files import Body
from ..languages import Language
from .common import JSON, Routes, json_response

LONGEST_LINK = 200


@cache
def _asyncapi() -> bytes:
    return codec.encode(asyncapi.document())


@cache
def _variants(ids: tuple[str, ...], featured: str, language: Language) -> Body:
    variants = [language.variant(one) for one in ids]
    return Body(codec.encode(Variants(variants=variants, featured=featured)))


@cache
def _refusals(language: Language) -> Body:
    return Body(codec.encode(language.refusals()))


def _qr_code(link: str) -> bytes:
    """Choosing the best of the eight masks would take three times as long, and any will scan."""
    picture = io.BytesIO()
    segno.make_qr(link, error="m", mask=2).save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()


_version = cache(version)
_kept_qr_code = lru_cache(maxsize=256)(_qr_code)


@dataclass(kw_only=True)
class ReferenceRoutes(Routes):
    database: Database

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/asyncapi.json", self.asyncapi),
            web.get("/api/site", self.site),
            web.get("/api/variants", self.variants),
            web.get("/api/refusals", self.refusals),
            web.get("/api/qr.svg", self.qr_code),
            web.post("/api/qr.svg", self.qr_code),
        ]

    async def asyncapi(self, request: web.Request) -> web.Response:
        await self._enter(request, 1)
        return json_response(_asyncapi())

    async def site(self, request: web.Request) -> web.Response:
        await self._enter(request, 1)
        settings = self.settings
        return json_response(
            Site(
                name=settings.site_name,
                contact=settings.contact,
                address=for_links(request, settings),
                version=_version("kibitz"),
                database="postgresql" if self.database.shared else "sqlite",
                time_zone=settings.time_zone,
                house_bots=settings.bots,
            )
        )

    async def variants(self, request: web.Request) -> web.Response:
        await self._enter(request, 1)
        body = _variants(tuple(EXPERTS), self.settings.featured_daily, await self._named(request))
        return body.response(request, JSON)

    async def refusals(self, request: web.Request) -> web.Response:
        await self._enter(request, 1)
        return _refusals(await self._named(request)).response(request, JSON)

    async def _named(self, request: web.Request) -> Language:
        return await self.languages.get(self.languages.best([request.query.get("lang", "")]))

    async def qr_code(self, request: web.Request) -> web.Response:
        """The page gives the link, since behind a proxy the server may not know its own address.

        A link with a secret in it comes as the body of a POST, which no log or cache keeps.
        """
        await self._enter(request, limits.RECORD)
        secret = request.method == "POST"
        link = (await request.read()).decode("latin-1") if secret else request.query.get("link", "")
        if len(link) > LONGEST_LINK or not re.fullmatch("https?://[!-~]+", link):
            raise BadRequest(
                "Bad `link`: give an http or https address of up to {most} characters.",
                "bad_link",
                field="link",
                most=LONGEST_LINK,
            )
        headers = {"Content-Type": "image/svg+xml", "Cache-Control": "private, max-age=86400"}
        return web.Response(body=(_qr_code if secret else _kept_qr_code)(link), headers=headers)
