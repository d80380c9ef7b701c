"""Routes about races."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date

from aiohttp import web

from kibitz_protocol import Player, Standing
from kibitz_protocol.errors import NotFound, Sealed
from kibitz_protocol.objects import FIELD_FOR_PERCENTILE
from kibitz_protocol.pages import Days, Replays
from kibitz_protocol.periods import PeriodPage
from kibitz_protocol.requests import STANDINGS_SHOWN

from ...clock import Clock
from ...contests.cache.race import LoadedRace, listed
from ...contests.caches import Races, Tournaments
from ...contests.calendar import ONE_DAY
from ...contests.dailies import Dailies
from ...contests.periods import Period
from ...ids import is_id
from ...lobby import replays
from ...players.follows import Follows
from ...store import Database, periods
from ...store.races import days
from ...store.replays import recent
from .. import limits, spreadsheet
from ..address import link_to
from ..calendar import ics
from .common import (
    Routes,
    csv_headers,
    download_headers,
    json_response,
    read_date,
    read_flag,
    read_variant,
    stream,
    token_needed,
)

DAYS_SHOWN = 30
LAST_DATE = date(9999, 1, 1)
"""The week of a later date might end beyond the last one that can be written."""


@dataclass(kw_only=True)
class RaceRoutes(Routes):
    clock: Clock
    dailies: Dailies
    database: Database
    follows: Follows
    races: Races
    tournaments: Tournaments

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/races/{id}", self.race),
            web.get("/api/races/{id}/standings.csv", self.csv),
            web.get("/api/races/{id}/solution", self.solution),
            web.get("/api/races/{id}/calendar.ics", self.calendar),
            web.get("/api/replays", self.list_replays),
            web.get("/api/daily/{variant}", self.daily),
            web.get("/api/daily/{variant}/days", self.list_days),
            web.get("/api/daily/{variant}/{period:week|month}", self.period),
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
        offset, limit = self._span(request, STANDINGS_SHOWN)
        following = read_flag(request, "following")
        page = await race.read_page(viewer, offset, 0 if following else limit, bots=bots)
        if is_id(asked := request.query.get("player", "")):
            page.theirs = (await race.standings.read(0, 0, bots=False, player=asked)).own
        if race.row.date and page.total < FIELD_FOR_PERCENTILE:
            page.par_ms = await self.dailies.par(race.row)
        if following:
            board = await self._followed_in(request, race, viewer, bots=bots)
            page.race.standings, page.total = board[offset : offset + limit], len(board)
        return json_response(page)

    async def _followed_in(
        self, request: web.Request, race: LoadedRace, viewer: Player | None, *, bots: bool
    ) -> list[Standing]:
        """The viewer and those that they follow, with their ranks on the whole board."""
        if viewer is None:
            raise token_needed()
        players = [viewer, *await self.follows.followed(viewer.id)]
        self._owe(request, len(players))
        on_board = [one.id for one in players if (race.kind.bots_apart and one.bot) == bots]
        return await race.standings.of_players(on_board)

    async def list_replays(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        best = replays.best(await self.database.read(recent), self.clock())
        return json_response(Replays(races=list(map(listed, best))))

    async def period(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        day = read_date(request, "date") or self.dailies.today()
        if day > LAST_DATE:
            raise NotFound("There is no daily race for {date}.", "no_daily", date=str(day))
        period = Period.around(read_variant(request), request.match_info["period"], day)
        span, bots = self._span(request, STANDINGS_SHOWN), read_flag(request, "bots")
        first, last = str(period.first), str(period.last)
        page = await self.database.read(
            lambda connection: PeriodPage(
                variant=period.variant,
                period=period.kind,
                first=first,
                last=last,
                counted=period.counted,
                scored=periods.scored_dates(connection, period.variant, first, last),
                standings=periods.page(connection, period.key, bots, *span),
                total=periods.count(connection, period.key, bots),
                you=periods.of_player(connection, period.key, viewer) if viewer else None,
            )
        )
        self._owe(request, len(page.standings))
        return json_response(page)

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

    async def calendar(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        race = (await self.races.get(request.match_info["id"], exact=False)).row
        if not (race.tournament and race.starts_at):
            raise NotFound("Only a round with a set time can go in a calendar.", "not_scheduled")
        tournament = (await self.tournaments.get(race.tournament, exact=False)).row
        link = link_to(f"/tournament/{tournament.id}", request, self.settings)
        language = await self.languages.of_visitor(request)
        body = ics(race, tournament, self.settings.site_name, link, self.clock(), language)
        headers = download_headers("text/calendar", f"round-{race.round}.ics")
        return web.Response(body=body, headers=headers)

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
