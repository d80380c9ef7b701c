"""Routes about ratings, and the duels that wait for a rival."""

import asyncio
from dataclasses import dataclass

from aiohttp import web
from sqlalchemy import Connection

from kibitz_protocol.pages import Runs
from kibitz_protocol.ratings import RatingHistory, RatingPage, RatingStanding
from kibitz_protocol.requests import STANDINGS_SHOWN

from ...contests.caches import Races
from ...store import Database, ratings, seeks
from .. import limits
from .common import Routes, json_response, read_flag, read_variant

DUELS_SHOWN = 100


@dataclass(kw_only=True)
class DuelRoutes(Routes):
    database: Database
    races: Races

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/ratings/{variant}", self.table),
            web.get("/api/players/{id}/ratings/{variant}", self.history),
            web.get("/api/players/{id}/runs", self.runs),
        ]

    async def table(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        variant, bots = read_variant(request), read_flag(request, "bots")
        span = self._span(request, STANDINGS_SHOWN)

        def query(connection: Connection) -> RatingPage:
            own = ratings.of_player(connection, viewer.id).get(variant) if viewer else None
            you = None
            if viewer and own and not own.provisional:
                rank = ratings.count(connection, variant, viewer.bot, above=own.rating) + 1
                you = RatingStanding(rank=rank, player=viewer, rating=own.rating, duels=own.duels)
            return RatingPage(
                standings=ratings.page(connection, variant, bots, *span),
                total=ratings.count(connection, variant, bots),
                you=you,
                your_rating=own.shown() if own else None,
            )

        page = await self.database.read(query)
        self._owe(request, len(page.standings))
        return json_response(page)

    async def history(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.PAGE)
        player = (await self.accounts.find(request.match_info["id"])).player
        variant, limit = read_variant(request), self._limit(request, DUELS_SHOWN)
        duels = await self.database.read(ratings.history, player.id, variant, limit)
        self._owe(request, len(duels))
        return json_response(RatingHistory(duels=duels))

    async def runs(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        player = (await self.accounts.find(request.match_info["id"])).player
        rows = await self.database.read(seeks.runs_of, player.id)
        self._owe(request, limits.ROWS_PER_UNIT * len(rows))
        loaded = await asyncio.gather(*(self.races.get(row.id) for row in rows))
        pages = [await one.read_page(None, 0, 1, bots=False) for one in loaded if one.row.pool]
        return json_response(Runs(runs=[page.race for page in pages]))
