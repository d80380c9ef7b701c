"""Routes about one game."""

from collections.abc import AsyncIterator
from functools import partial

import orjson
from aiohttp import web

from kibitz_protocol import Review, codec
from kibitz_protocol.errors import NotFound, Sealed
from kibitz_protocol.pages import (
    RECORD_FORMAT,
    Split,
    Splits,
)

from ... import access
from ...games.copies import copies_a_race_in_play
from ...games.table import Table
from ...store.rows import GameRow
from .. import limits
from .common import JSON, Routes, json_response, stream


class GameRoutes(Routes):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/games/{id}", self.record),
            web.get("/api/games/{id}/splits", self.splits),
            web.get("/api/games/{id}/review", self.review),
            web.get("/api/games/{id}/solution", self.solution),
        ]

    async def _table(self, request: web.Request) -> Table:
        game, tables = request.match_info["id"], self._club.tables
        await self._limiter.load(self._limiter.address(request), tables, game)
        return await tables.current(game)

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
            async for events in table.pages(game.seq):
                yield before + b",".join(events)
                before = b","
            yield b"]}"

        return await stream(request, JSON, pieces())

    async def splits(self, request: web.Request) -> web.Response:
        viewer = await self._enter(request, limits.PAGE)
        table = await self._table(request)
        access.check_exists(viewer, table.row)
        self._owe(request, table.seq)
        game, splits = table.game(), list[Split]()
        async for events in table.pages(game.seq):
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

    async def review(self, request: web.Request) -> web.Response:
        _, review = await self._reviewed(request, limits.PAGE)
        return json_response(review) if review else _not_ready()

    async def solution(self, request: web.Request) -> web.Response:
        row, body = await self._reviewed(request, limits.RECORD)
        if body is None:
            return _not_ready()
        review = codec.decode(Review, orjson.loads(body))
        if review.line is None:
            raise NotFound("The review found no winning line.")
        moves = review.moves.split()[: review.winnable_after] + review.line.split()
        return await self._show_line(request, row.variant, row, moves)

    async def _reviewed(self, request: web.Request, cost: int) -> tuple[GameRow, bytes | None]:
        viewer, club = await self._enter(request, cost), self._club
        table, address = await self._table(request), self._limiter.address(request)
        await club.rooms.check_sees_cards(viewer, table.row)
        revealed = await club.rooms.game_reveal(table)
        await table.sync()  # Its race may have finished since it was read.
        if not (revealed and table.state.ended):
            until = "its race is over" if table.row.race else "it has ended"
            raise Sealed(f"A game is reviewed once {until}, since a review gives its deal away.")
        if await copies_a_race_in_play(club.database, table.row):
            raise Sealed("Its player is racing on this deal. It is reviewed once that game ends.")
        charge = partial(self._limiter.spend, address, "reviews", 1)
        return table.row, await club.reviews.get(table.row.id, address, charge)


def _not_ready() -> web.Response:
    response = json_response({}, 202)
    response.headers["Retry-After"] = "1"
    return response
