"""Routes about one game."""

import asyncio
from dataclasses import dataclass
from functools import partial

import orjson
from aiohttp import web

from kibitz_protocol import Review
from kibitz_protocol.errors import NotFound, Sealed
from kibitz_protocol.pages import Challenge

from ... import access
from ...contests.caches import Races
from ...games.cache import GameCache
from ...games.copies import copies_a_race_in_play
from ...games.loaded import LoadedGame
from ...games.odds import read_odds
from ...games.records import record_pieces
from ...games.reviews import Reviews
from ...games.splits import read_splits
from ...games.timing import Timer
from ...store import Database, profiles
from ...store.rows import GameRow
from .. import limits
from .common import JSON, Routes, json_response, stream


@dataclass(kw_only=True)
class GameRoutes(Routes):
    database: Database
    game_cache: GameCache
    races: Races
    reviews: Reviews

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/games/{id}", self.record),
            web.get("/api/games/{id}/splits", self.splits),
            web.get("/api/games/{id}/odds", self.odds),
            web.get("/api/games/{id}/timing", self.timing),
            web.get("/api/games/{id}/challenge", self.challenge),
            web.get("/api/games/{id}/review", self.review),
            web.get("/api/games/{id}/solution", self.solution),
        ]

    async def _loaded_game(self, request: web.Request) -> LoadedGame:
        game, game_cache = request.match_info["id"], self.game_cache
        await self.limiter.load(self.limiter.address(request), game_cache, game)
        return await game_cache.current(game)

    async def _ended_and_revealed(self, loaded: LoadedGame) -> bool:
        revealed = await self.races.reveal(loaded)
        await loaded.sync()  # Its race may have finished since it was read.
        return bool(revealed and loaded.state.ended)

    async def record(self, request: web.Request) -> web.StreamResponse:
        viewer = await self._enter(request, limits.RECORD)
        loaded = await self._loaded_game(request)
        await self.races.check_sees_cards(viewer, loaded.row)
        if reveal := await self.races.reveal(loaded):
            await loaded.sync()  # Its race may have finished since it was read.
        self._owe(request, loaded.seq)
        return await stream(request, JSON, record_pieces(loaded, reveal))

    async def splits(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        loaded = await self._loaded_game(request)
        access.check_exists(viewer, loaded.row)
        self._owe(request, loaded.seq)
        return json_response(await read_splits(loaded))

    async def odds(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.RECORD)
        loaded = await self._loaded_game(request)
        await self.races.check_sees_cards(viewer, loaded.row)
        access.check_may_have_gallery(viewer, loaded.row, ended=loaded.state.ended is not None)
        async with self.limiter.turn(self.limiter.address(request), "lines"):
            return json_response(await read_odds(loaded, partial(self._owe_time, request)))

    async def timing(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.RECORD)
        loaded = await self._loaded_game(request)
        await self.races.check_sees_cards(viewer, loaded.row)
        self._owe(request, loaded.seq)
        timer = Timer(loaded.row.started_at)
        async for events in loaded.pages(loaded.seq):
            for event in events:
                timer.add(orjson.loads(event))
            await asyncio.sleep(0)
        return json_response(timer.timing(loaded.row.id))

    async def challenge(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.RECORD)
        loaded = await self._loaded_game(request)
        if not access.may_challenge(viewer, row := loaded.row, request.query.get("key", "")):
            raise access.no_such_game()
        if not await self._ended_and_revealed(loaded):
            raise Sealed(
                "A game can be played against once it has ended, or in a race once the race has.",
                "challenge_before_reveal",
            )
        self._owe(request, loaded.seq)
        result = await self.database.read(profiles.summary, row.id)
        return json_response(
            Challenge(
                **vars(await read_splits(loaded)),
                key=access.challenge_key(row),
                variant=row.variant,
                deal=row.deal,
                undo=row.undo,
                audience=row.audience,
                home=result.home,
                moves=result.moves,
                assisted=result.assisted or await _had_head_start(loaded),
                unconfirmed=result.unconfirmed,
            )
        )

    async def review(self, request: web.Request) -> web.Response:
        _, review = await self._reviewed(request, limits.PAGE)
        return json_response(review) if review else _not_ready()

    async def solution(self, request: web.Request) -> web.Response:
        row, review = await self._reviewed(request, limits.RECORD)
        if review is None:
            return _not_ready()
        if review.line is None:
            raise NotFound("The review found no winning line.", "no_winning_line")
        moves = review.moves.split()[: review.winnable_after] + review.line.split()
        return await self._show_line(request, row.variant, row, moves)

    async def _reviewed(self, request: web.Request, cost: int) -> tuple[GameRow, Review | None]:
        viewer = await self._enter(request, cost)
        loaded, address = await self._loaded_game(request), self.limiter.address(request)
        await self.races.check_sees_cards(viewer, loaded.row)
        if not await self._ended_and_revealed(loaded):
            if loaded.row.race:
                raise Sealed(
                    "A game is reviewed once its race is over, since a review gives its deal away.",
                    "review_before_race_over",
                )
            raise Sealed(
                "A game is reviewed once it has ended, since a review gives its deal away.",
                "review_before_end",
            )
        if await copies_a_race_in_play(self.database, loaded.row):
            raise Sealed(
                "Its player is racing on this deal. It is reviewed once that game ends.",
                "review_of_race_copy",
            )
        charge = partial(self.limiter.spend, address, "reviews", 1)
        return loaded.row, await self.reviews.get(loaded.row.id, address, charge)


def _not_ready() -> web.Response:
    response = json_response({}, 202)
    response.headers["Retry-After"] = "1"
    return response


async def _had_head_start(loaded: LoadedGame) -> bool:
    """Whether an ended game was dealt with moves already played, which took none of its time."""
    second = orjson.loads((await loaded.events_after(1, 1))[0])
    return loaded.row.custom and second["kind"] == "moved" and second["at"] == loaded.row.started_at
