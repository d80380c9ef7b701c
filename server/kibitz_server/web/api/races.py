"""Routes about races."""

from collections.abc import AsyncIterator
from itertools import islice

from aiohttp import web

from kibitz_protocol import Player
from kibitz_protocol.errors import NotFound, Sealed
from kibitz_protocol.pages import (
    Days,
    RacePage,
)
from kibitz_protocol.requests import STANDINGS_SHOWN

from ... import access
from ...races.calendar import ONE_DAY
from ...races.room import Room, listed
from ...store import races
from .. import limits, spreadsheet
from .common import (
    CHUNK,
    Routes,
    csv_headers,
    json_response,
    read_date,
    read_flag,
    read_variant,
    stream,
)

DAYS_SHOWN = 30


class RaceRoutes(Routes):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/races/{id}", self.race),
            web.get("/api/races/{id}/standings.csv", self.csv),
            web.get("/api/races/{id}/solution", self.solution),
            web.get("/api/daily/{variant}", self.daily),
            web.get("/api/daily/{variant}/days", self.days),
        ]

    async def race(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        return self._page(request, viewer, await self._services.rooms.get(request.match_info["id"]))

    async def daily(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        room = await self._services.dailies.get(read_variant(request), read_date(request, "date"))
        return self._page(request, viewer, room)

    def _page(self, request: web.Request, viewer: Player | None, room: Room) -> web.Response:
        bots = read_flag(request, "bots")
        return json_response(
            RacePage(
                race=room.page(*self._span(request, STANDINGS_SHOWN), bots=bots),
                reveal=access.race_reveal(room.row),
                total=room.boards.total(bots=bots),
                you=room.standing(viewer),
            )
        )

    async def days(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.PAGE)
        tomorrow = self._services.dailies.today() + ONE_DAY
        before = min(read_date(request, "before") or tomorrow, tomorrow)
        rows = await self._services.database.read(
            races.days, read_variant(request), str(before), self._limit(request, DAYS_SHOWN)
        )
        return json_response(Days(races=list(map(listed, rows))))

    async def csv(self, request: web.Request) -> web.StreamResponse:
        await self._enter(request, limits.CSV)
        room = await self._services.rooms.get(request.match_info["id"])
        bots = read_flag(request, "bots")
        ranked = room.boards.ranked(bots=bots)
        self._owe(request, room.boards.total(bots=bots))
        headers = csv_headers(f"{room.row.variant}-{room.row.date or room.row.id}")

        async def pieces() -> AsyncIterator[bytes]:
            yield spreadsheet.HEADER
            while rows := spreadsheet.rows(islice(ranked, CHUNK)):
                yield rows

        return await stream(request, headers, pieces())

    async def solution(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        race = (await self._services.rooms.get(request.match_info["id"])).row
        if (reveal := access.race_reveal(race)) is None:
            raise Sealed("A race's solution is sealed until it is over.", "solution_sealed")
        if reveal.solution is None:
            raise NotFound(
                "This race's deal was supplied, so the server has no solution to it.", "no_solution"
            )
        return await self._show_line(request, race.variant, race, reveal.solution.split())
