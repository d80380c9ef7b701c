"""Routes about tournaments."""

from collections.abc import AsyncIterator

from aiohttp import web

from kibitz_protocol import TournamentPage
from kibitz_protocol.requests import STANDINGS_SHOWN

from .. import limits, spreadsheet
from .common import CHUNK, Routes, csv_headers, json_response, stream


class TournamentRoutes(Routes):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/tournaments/{id}", self.tournament),
            web.get("/api/tournaments/{id}/standings.csv", self.csv),
        ]

    async def tournament(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        hall = await self._services.halls.get(request.match_info["id"])
        page = hall.page(*self._span(request, STANDINGS_SHOWN))
        return json_response(
            TournamentPage(tournament=page, total=page.ranked, you=hall.standing(viewer))
        )

    async def csv(self, request: web.Request) -> web.StreamResponse:
        await self._enter(request, limits.CSV)
        hall = await self._services.halls.get(request.match_info["id"])
        table, rounds = hall.page(0, len(hall.members)).standings, len(hall.rounds)
        self._owe(request, len(table))

        async def pieces() -> AsyncIterator[bytes]:
            yield spreadsheet.table_header(rounds)
            for start in range(0, len(table), CHUNK):
                yield spreadsheet.table_rows(table[start : start + CHUNK])

        return await stream(request, csv_headers(f"tournament-{hall.id}"), pieces())
