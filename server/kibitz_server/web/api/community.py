"""Routes for moderators, and a player's export of their own data."""

from dataclasses import dataclass

from aiohttp import web
from sqlalchemy import Connection

from kibitz_protocol.errors import Forbidden
from kibitz_protocol.moderation import ActionLog, PlayerFile

from ...community.archive import Archives
from ...community.moderation import Moderation
from ...store import Database, actions, own_data, reports
from .. import limits
from .common import Routes, bearer, json_response, read_number, stream, token_needed

ROWS_SHOWN = 20


@dataclass(kw_only=True)
class CommunityRoutes(Routes):
    archives: Archives
    database: Database
    moderation: Moderation

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/players/{id}/export", self.export),
            web.get("/api/mod/reports", self.cases),
            web.get("/api/mod/log", self.log),
            web.get("/api/mod/players/{id}", self.player_file),
        ]

    async def export(self, request: web.Request) -> web.StreamResponse:
        """A ban doesn't take a player's data from them."""
        self.limiter.spend(address := self.limiter.address(request), "api", limits.CSV)
        if (token := bearer(request)) is None:
            raise token_needed()
        account = (await self.accounts.sign_in(token, even_banned=True)).account
        if request.match_info["id"] not in (player := account.player.id, "me"):
            raise Forbidden("Only a player can download their own data.", "not_your_data")
        headers = {
            "Content-Type": "application/zip",
            "Content-Disposition": f'attachment; filename="kibitz-{player}.zip"',
            "Cache-Control": "no-store",
        }
        async with self.limiter.turn(address, "exports"):
            with self.archives.place():
                return await stream(request, headers, self.archives.pieces(account))

    async def _enter_as_moderator(self, request: web.Request) -> None:
        if (viewer := await self._enter(request, limits.RECORD)) is None:
            raise token_needed()
        await self.moderation.check_moderator(viewer)

    async def cases(self, request: web.Request) -> web.Response:
        await self._enter_as_moderator(request)
        found = await self.database.read(reports.cases, *self._span(request, ROWS_SHOWN))
        self._owe(request, limits.ROWS_PER_UNIT * len(found.cases))
        return json_response(found)

    async def log(self, request: web.Request) -> web.Response:
        await self._enter_as_moderator(request)
        before, limit = read_number(request, "before", 0, 10**9), self._limit(request, ROWS_SHOWN)
        found = await self.database.read(actions.page, before, limit)
        self._owe(request, len(found))
        return json_response(ActionLog(actions=found))

    async def player_file(self, request: web.Request) -> web.Response:
        await self._enter_as_moderator(request)
        player = request.match_info["id"]
        account = await self.accounts.find(player, even_deleted=True)

        def query(connection: Connection) -> PlayerFile:
            return PlayerFile(
                player=account.unmasked,
                banned=account.banned,
                deleted=account.deleted,
                moderator=account.moderator,
                created_at=own_data.created_at(connection, player),
                games=reports.latest_games(connection, player, ROWS_SHOWN),
                actions=actions.page(connection, None, ROWS_SHOWN, player),
            )

        return json_response(await self.database.read(query))
