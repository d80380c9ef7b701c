"""The JSON routes."""

import asyncio
import re
from collections.abc import AsyncIterator
from datetime import date
from functools import cache

import orjson
from aiohttp import web

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player, asyncapi, codec
from kibitz_protocol.errors import BadRequest, KibitzError, NotFound, Unauthenticated
from kibitz_protocol.notation import quote
from kibitz_protocol.pages import (
    RECORD_FORMAT,
    Days,
    PlayedRace,
    PlayedRaces,
    Profile,
    RacePage,
    Split,
    Splits,
    Stats,
    Variants,
)
from kibitz_protocol.requests import STANDINGS_SHOWN

from .. import access
from ..club import Club
from ..games.table import PAGE, Table
from ..races.calendar import ONE_DAY
from ..races.room import Room, listed
from ..store import profiles, races
from . import limits, spreadsheet
from .limits import Limiter

RECENT_GAMES = RECENT_RACES = 20
DAYS_SHOWN = 30
CHUNK = 200
_JSON = {"Content-Type": "application/json", "Cache-Control": "no-store"}


def json_response(value: object, status: int = 200) -> web.Response:
    body = value if isinstance(value, bytes) else codec.encode(value)
    return web.Response(body=body, status=status, headers=_JSON)


async def _stream(
    request: web.Request, headers: dict[str, str], pieces: AsyncIterator[bytes]
) -> web.StreamResponse:
    """A long answer, made at the reader's pace, so that a slow reader holds only one piece."""
    response, first = web.StreamResponse(headers=headers), await anext(pieces)
    await response.prepare(request)
    if request.method != "HEAD":
        await response.write(first)
        try:
            async for piece in pieces:
                await response.write(piece)
                await asyncio.sleep(0)
        except KibitzError:  # Too late to say so, and a part must not pass for the whole.
            if request.transport:
                request.transport.abort()
    return response


async def _history(table: Table, until: int) -> AsyncIterator[list[bytes]]:
    """A game's events as far as number `until`, a page at a time."""
    since = 0
    while since < until:
        yield (events := await table.events_after(since, min(PAGE, until - since)))
        since += len(events)


@cache
def _asyncapi() -> bytes:
    return codec.encode(asyncapi.document())


class Api:
    def __init__(self, club: Club, limiter: Limiter) -> None:
        self._club, self._limiter = club, limiter

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/asyncapi.json", self.asyncapi),
            web.get("/api/variants", self.variants),
            web.get("/api/games/{id}", self.record),
            web.get("/api/games/{id}/splits", self.splits),
            web.get("/api/races/{id}", self.race),
            web.get("/api/races/{id}/standings.csv", self.csv),
            web.get("/api/daily/{variant}", self.daily),
            web.get("/api/daily/{variant}/days", self.days),
            web.get("/api/players/{id}", self.profile),
            web.get("/api/players/{id}/races", self.played_races),
        ]

    async def _enter(self, request: web.Request, cost: int) -> Player | None:
        """Charge for the request, and give who made it."""
        self._limiter.spend(self._limiter.address(request), "api", cost)
        if (header := request.headers.get("Authorization")) is None:
            return None
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() == "basic":  # A proxy's own sign-in.
            return None
        if scheme.lower() != "bearer":
            raise Unauthenticated("Send the token as: Authorization: Bearer TOKEN")
        return (await self._club.accounts.sign_in(token.strip())).player

    def _owe(self, request: web.Request, rows: int) -> None:
        self._limiter.owe(self._limiter.address(request), "api", rows / limits.ROWS_PER_UNIT)

    async def _table(self, request: web.Request) -> Table:
        game, tables = request.match_info["id"], self._club.tables
        await self._limiter.load(self._limiter.address(request), tables, game)
        return await tables.current(game)

    async def asyncapi(self, request: web.Request) -> web.Response:
        await self._enter(request, 1)
        return json_response(_asyncapi())

    async def variants(self, request: web.Request) -> web.Response:
        await self._enter(request, 1)
        return json_response(Variants(variants=[one.rules.variant for one in EXPERTS.values()]))

    async def record(self, request: web.Request) -> web.StreamResponse:
        viewer, club = await self._enter(request, limits.RECORD), self._club
        table = await self._table(request)
        await club.rooms.check_sees_cards(viewer, table.row)
        if reveal := await club.rooms.game_reveal(table):
            await table.sync()  # Its race may have finished since it was read.
        self._owe(request, table.seq)
        game = table.game()
        head = codec.encode({"format": RECORD_FORMAT, "game": game, "reveal": reveal})

        async def pieces() -> AsyncIterator[bytes]:
            before = head[:-1] + b',"events":['
            async for events in _history(table, game.seq):
                yield before + b",".join(events)
                before = b","
            yield b"]}"

        return await _stream(request, _JSON, pieces())

    async def splits(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        table = await self._table(request)
        access.check_exists(viewer, table.row)
        self._owe(request, table.seq)
        game, splits = table.game(), list[Split]()
        async for events in _history(table, game.seq):
            for event in map(orjson.loads, events):
                if not splits or splits[-1].home != event["home"]:
                    splits.append(
                        Split(elapsed_ms=event["at"] - game.started_at, home=event["home"])
                    )
        return json_response(
            Splits(
                game=game.id,
                player=game.player,
                outcome=game.outcome,
                elapsed_ms=game.elapsed_ms,
                splits=splits,
                race=game.race,
            )
        )

    async def race(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        return self._page(request, viewer, await self._club.rooms.get(request.match_info["id"]))

    async def daily(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        room = await self._club.dailies.get(_variant(request), _date(request, "date"))
        return self._page(request, viewer, room)

    def _page(self, request: web.Request, viewer: Player | None, room: Room) -> web.Response:
        offset, bots = _number(request, "offset", 0, 10**9), _flag(request, "bots")
        return json_response(
            RacePage(
                race=room.page(offset, self._limit(request, STANDINGS_SHOWN), bots=bots),
                reveal=access.race_reveal(room.row),
                total=room.boards.total(bots=bots),
                you=room.standing(viewer),
            )
        )

    def _limit(self, request: web.Request, default: int) -> int:
        most = self._club.settings.max_page
        return _number(request, "limit", min(default, most), most)

    async def days(self, request: web.Request) -> web.Response:
        await self._enter(request, limits.PAGE)
        tomorrow = self._club.dailies.calendar.today() + ONE_DAY
        before = min(_date(request, "before") or tomorrow, tomorrow)
        rows = await self._club.database.read(
            races.days, _variant(request), str(before), self._limit(request, DAYS_SHOWN)
        )
        return json_response(Days(races=list(map(listed, rows))))

    async def csv(self, request: web.Request) -> web.StreamResponse:
        await self._enter(request, limits.CSV)
        room = await self._club.rooms.get(request.match_info["id"])
        entries = room.boards.ranked(bots=_flag(request, "bots"))
        self._owe(request, len(entries))
        name = f"kibitz-{room.row.variant}-{room.row.date or room.row.id}.csv"
        headers = {
            "Content-Type": "text/csv; charset=utf-8",
            "Content-Disposition": f'attachment; filename="{name}"',
        }

        async def pieces() -> AsyncIterator[bytes]:
            yield spreadsheet.HEADER
            for start in range(0, len(entries), CHUNK):
                yield spreadsheet.rows(entries[start : start + CHUNK], start + 1)

        return await _stream(request, headers, pieces())

    async def profile(self, request: web.Request) -> web.Response:
        viewer, club = await self._enter(request, limits.RECORD), self._club
        player = (await club.accounts.find(request.match_info["id"])).player
        own = access.sees_unlisted(viewer, player)
        stats, days, games = await club.database.read(
            lambda connection: (
                profiles.stats(connection, player.id),
                profiles.dailies(connection, player.id),
                profiles.recent(connection, player.id, RECENT_GAMES, own=own),
            )
        )
        none = Stats(played=0, won=0, best_time_ms=None, fewest_moves=None)
        streak, best = club.dailies.calendar.streaks(days)
        return json_response(
            Profile(
                player=player,
                stats=dict.fromkeys(EXPERTS, none) | stats,
                streak=streak,
                best_streak=best,
                games=games,
            )
        )

    async def played_races(self, request: web.Request) -> web.Response:
        viewer, club = await self._enter(request, limits.RECORD), self._club
        player = (await club.accounts.find(request.match_info["id"])).player
        offset, limit = _number(request, "offset", 0, 10**9), self._limit(request, RECENT_RACES)
        found = await club.database.read(
            profiles.live_races, player.id, offset, limit, own=access.sees_unlisted(viewer, player)
        )
        self._owe(request, len(found))
        played = [PlayedRace(race=listed(row), **result) for row, result in found]
        return json_response(PlayedRaces(races=played))


def _variant(request: web.Request) -> str:
    variant = request.match_info["variant"].strip().lower()
    if variant not in EXPERTS:
        raise NotFound(f"There is no variant {quote(variant)}. Try {', '.join(EXPERTS)}.")
    return variant


def _number(request: web.Request, name: str, default: int, most: int) -> int:
    if not (text := request.query.get(name)):
        return default
    if not re.fullmatch("[0-9]{1,10}", text) or int(text) > most:
        raise BadRequest(f"Bad `{name}`: {quote(text)} isn't a whole number from 0 to {most}.")
    return int(text)


def _flag(request: web.Request, name: str) -> bool:
    text = request.query.get(name, "").lower()
    if text not in ("", "true", "false", "1", "0"):
        raise BadRequest(f"Bad `{name}`: {quote(text)} isn't true or false.")
    return text in ("true", "1")


def _date(request: web.Request, name: str) -> date | None:
    if not (text := request.query.get(name)):
        return None
    try:
        if str(day := date.fromisoformat(text)) == text:
            return day
    except ValueError:
        pass
    raise BadRequest(f"Bad `{name}`: {quote(text)} isn't a date in the form YYYY-MM-DD.")
