"""Routes about players."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from aiohttp import web

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player
from kibitz_protocol.errors import BadRequest
from kibitz_protocol.events import part
from kibitz_protocol.pages import FoundPlayers, PlayedGames, PlayedRace, PlayedRaces, Profile, Stats
from kibitz_protocol.tournaments import ListedTournament, PlayedTournament, PlayedTournaments

from ... import access
from ...clock import Clock
from ...contests.cache.race import listed
from ...contests.caches import Races
from ...contests.calendar import ONE_DAY, streaks
from ...contests.dailies import Dailies
from ...games.export import Exporter
from ...store import Database, profiles, ratings, search, totals
from ...store.races import days_held
from .. import limits
from .common import Routes, download_headers, json_response, read_flag, stream

RECENT_GAMES = RECENT_RACES = PLAYERS_FOUND = 20
DAYS_WON = 400


@dataclass(kw_only=True)
class PlayerRoutes(Routes):
    clock: Clock
    dailies: Dailies
    database: Database
    exporter: Exporter
    races: Races

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/players", self.find),
            web.get("/api/players/{id}", self.profile),
            web.get("/api/players/{id}/games", self.played_games),
            web.get("/api/players/{id}/games.jsonl", self.exported_games),
            web.get("/api/players/{id}/races", self.played_races),
            web.get("/api/players/{id}/tournaments", self.played_tournaments),
        ]

    async def _subject(self, request: web.Request, cost: int) -> tuple[Player, bool]:
        """The player in the path, and whether the viewer may see what isn't public."""
        viewer = await self._enter(request, cost)
        player = (await self.accounts.find(request.match_info["id"])).player
        return player, access.sees_unlisted(viewer, player)

    async def find(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.RECORD)
        if not (name := request.query.get("name", "").strip()):
            raise BadRequest("Give the start of a player's `name`.", "name_needed", field="name")
        limit = self._limit(request, PLAYERS_FOUND)
        found = await self.database.read(search.players_named, name, limit)
        self._owe(request, len(found))
        return json_response(FoundPlayers(players=found))

    async def profile(self, request: web.Request) -> web.Response:
        player, own = await self._subject(request, limits.RECORD)
        for daily in await self.database.read(profiles.untallied, player.id):
            await self.races.get(daily)  # A win is found to be unconfirmed only when it is tallied.
        stats, days, games, rated = await self.database.read(
            lambda connection: (
                totals.stats(connection, player.id, own=own),
                totals.dailies(connection, player.id),
                profiles.recent(connection, player.id, 0, RECENT_GAMES, own=own),
                ratings.of_player(connection, player.id),
            )
        )
        none = Stats(played=0, won=0, best_time_ms=None, fewest_moves=None)
        today = self.dailies.today()
        attempts = [(day, True) for day in days.won] + [(day, False) for day in days.in_play]
        held = await self.database.read(days_held, min(days.won)) if days.won else []
        streak, best = streaks(attempts, held, str(today))
        since = str(today - DAYS_WON * ONE_DAY)
        return json_response(
            Profile(
                player=player,
                stats=dict.fromkeys(EXPERTS, none) | stats,
                streak=streak,
                best_streak=best,
                games=games,
                days_won={day: won for day, won in days.won.items() if day >= since},
                ratings={variant: one.shown() for variant, one in rated.items()},
            )
        )

    async def played_games(self, request: web.Request) -> web.Response:
        player, own = await self._subject(request, limits.PAGE)
        span, unfinished = self._span(request, RECENT_GAMES), read_flag(request, "unfinished")
        found = await self.database.read(
            profiles.recent, player.id, *span, own=own, unfinished=unfinished
        )
        self._owe(request, len(found))
        return json_response(PlayedGames(games=found))

    async def exported_games(self, request: web.Request) -> web.StreamResponse:
        player, _ = await self._subject(request, limits.CSV)

        async def pieces() -> AsyncIterator[bytes]:
            yield b""
            async for piece in self.exporter.pieces(player.id):
                self._owe(request, piece.lines.count(b"\n"))
                yield piece.lines

        headers = download_headers("application/jsonl", f"games-{player.id}.jsonl")
        async with self.limiter.turn(self.limiter.address(request), "exports"):
            return await stream(request, headers, pieces())

    async def played_races(self, request: web.Request) -> web.Response:
        player, own = await self._subject(request, limits.RECORD)
        span = self._span(request, RECENT_RACES)
        found = await self.database.read(profiles.live_races, player.id, *span, own=own)
        self._owe(request, len(found))
        played = [PlayedRace(race=listed(row), **result) for row, result in found]
        return json_response(PlayedRaces(races=played))

    async def played_tournaments(self, request: web.Request) -> web.Response:
        player, own = await self._subject(request, limits.RECORD)
        span = self._span(request, RECENT_RACES)
        found = await self.database.read(profiles.places, player.id, self.clock(), *span, own=own)
        self._owe(request, len(found))
        played = [
            PlayedTournament(
                tournament=ListedTournament(**part(row, ListedTournament)),
                rank=rank,
                points=points,
                waiting=listed(waiting) if waiting else None,
            )
            for row, rank, points, waiting in found
        ]
        return json_response(PlayedTournaments(tournaments=played))
