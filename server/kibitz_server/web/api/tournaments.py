"""Routes about tournaments."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from aiohttp import web

from kibitz_protocol import TournamentPage
from kibitz_protocol.requests import STANDINGS_SHOWN
from kibitz_protocol.tournaments import OpenTournaments

from ...contests.cache.standings import ROWS_AT_ONCE
from ...contests.caches import Tournaments
from ...lobby.tournaments import open_tournaments
from ...store import Database
from ...tasks import chunks
from .. import limits, spreadsheet
from .common import Routes, csv_headers, json_response, stream


@dataclass(kw_only=True)
class TournamentRoutes(Routes):
    database: Database
    tournaments: Tournaments

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/tournaments", self.listing),
            web.get("/api/tournaments/{id}", self.tournament),
            web.get("/api/tournaments/{id}/standings.csv", self.csv),
        ]

    async def listing(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        found = await self.database.read(open_tournaments)
        return json_response(OpenTournaments(tournaments=found))

    async def tournament(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        tournament = await self.tournaments.get(request.match_info["id"])
        page = tournament.page(*self._span(request, STANDINGS_SHOWN))
        return json_response(
            TournamentPage(tournament=page, total=page.ranked, you=tournament.standing(viewer))
        )

    async def csv(self, request: web.Request) -> web.StreamResponse:
        await self._enter(request, limits.CSV)
        tournament = await self.tournaments.get(request.match_info["id"])
        standings = tournament.page(0, len(tournament.members)).standings
        rounds = len(tournament.rounds)
        self._owe(request, len(standings))

        async def pieces() -> AsyncIterator[bytes]:
            yield spreadsheet.tournament_header(rounds)
            for some in chunks(standings, ROWS_AT_ONCE):
                yield spreadsheet.tournament_rows(some)

        return await stream(request, csv_headers(f"tournament-{tournament.id}"), pieces())
