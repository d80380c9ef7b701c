"""Routes about races."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from aiohttp import web

from kibitz_protocol import Player
from kibitz_protocol.errors import NotFound, Sealed
from kibitz_protocol.pages import Days
from kibitz_protocol.requests import STANDINGS_SHOWN

from ...contests.cache.race import listed
from ...contests.caches import Races
from ...contests.calendar import ONE_DAY
from ...contests.dailies import Dailies
from ...store import Database
from ...store.races import days
from .. import limits, spreadsheet
from .common import Routes, csv_headers, json_response, read_date, read_flag, read_variant, stream

DAYS_SHOWN = 30


@dataclass(kw_only=True)
class RaceRoutes(Routes):
    dailies: Dailies
    database: Database
    races: Races

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/races/{id}", self.race),
            web.get("/api/races/{id}/standings.csv", self.csv),
            web.get("/api/races/{id}/solution", self.solution),
            web.get("/api/daily/{variant}", self.daily),
            web.get("/api/daily/{variant}/days", self.list_days),
        ]

    async def race(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        return await self._page(request, viewer, request.match_info["id"])

    async def daily(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        race = await self.dailies.find(read_variant(request), read_date(request, "date"))
        return await self._page(request, viewer, race)

    async def _page(self, request: web.Request, viewer: Player | None, one: str) -> web.Response:
        race, bots = await self.races.get(one), read_flag(request, "bots")
        span = self._span(request, STANDINGS_SHOWN)
        return json_response(await race.read_page(viewer, *span, bots=bots))

    async def list_days(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.PAGE)
        tomorrow = self.dailies.today() + ONE_DAY
        before = min(read_date(request, "before") or tomorrow, tomorrow)
        rows = await self.database.read(
            days, read_variant(request), str(before), self._limit(request, DAYS_SHOWN)
        )
        return json_response(Days(races=list(map(listed, rows))))

    async def csv(self, request: web.Request) -> web.StreamResponse:
        await self._enter(request, limits.CSV)
        race = await self.races.get(request.match_info["id"])
        bots = read_flag(request, "bots")
        self._owe(request, (await race.read_page(None, 0, 0, bots=bots)).total)
        headers = csv_headers(f"{race.row.variant}-{race.row.date or race.id}")

        async def pieces() -> AsyncIterator[bytes]:
            yield spreadsheet.HEADER
            async for some in race.standings.whole(bots=bots):
                yield spreadsheet.rows(some)

        return await stream(request, headers, pieces())

    async def solution(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        race = (await self.races.get(request.match_info["id"])).row
        if not race.over:
            raise Sealed("A race's solution is sealed until it is over.", "solution_sealed")
        if race.solution is None:
            raise NotFound(
                "This race's deal was supplied, so the server has no solution to it.", "no_solution"
            )
        return await self._show_line(request, race.variant, race, race.solution.split())
