"""What the routes share: charging rate limits, reading the query, and answering."""

import asyncio
import math
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import KW_ONLY, dataclass
from datetime import date
from functools import partial

import orjson
from aiohttp import web

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player, codec
from kibitz_protocol.errors import BadRequest, KibitzError, NotFound, Unauthenticated, to_reply
from kibitz_protocol.notation import quote
from kibitz_protocol.pages import RECORD_FORMAT

from ... import metrics
from ...games import lines, log
from ...players.accounts import Accounts
from ...settings import Settings
from ...store.rows import Secret
from .. import limits
from ..languages import Languages
from ..limits import Limiter

JSON = {"Content-Type": "application/json", "Cache-Control": "no-store"}


def json_response(value: object, status: int = 200) -> web.Response:
    body = value if isinstance(value, bytes) else codec.encode(value)
    return web.Response(body=body, status=status, headers=JSON)


def refusal_response(refusal: KibitzError, status: int) -> web.Response:
    """It has the fields of an error on the socket, less `type`, `id` and any that are null."""
    metrics.refusals.labels(refusal.code).inc()
    fields = vars(to_reply(refusal)) | {"type": None}
    response = json_response({name: one for name, one in fields.items() if one is not None}, status)
    if refusal.retry_ms is not None:
        response.headers["Retry-After"] = str(math.ceil(refusal.retry_ms / 1000))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def stream(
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
        except KibitzError:  # The status is sent, so only a broken connection can show failure.
            if request.transport:
                request.transport.abort()
    return response


def download_headers(kind: str, name: str) -> dict[str, str]:
    return {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Disposition": f'attachment; filename="kibitz-{name}"',
    }


def csv_headers(name: str) -> dict[str, str]:
    return download_headers("text/csv", f"{name}.csv")


@dataclass
class Routes(ABC):
    """The keyword-only fields, here and in a subclass, are the parts of the server it uses."""

    limiter: Limiter
    languages: Languages
    _: KW_ONLY
    accounts: Accounts
    settings: Settings

    @abstractmethod
    def routes(self) -> list[web.RouteDef]: ...

    async def _enter(self, request: web.Request, cost: int) -> Player | None:
        """Charge for the request, and give who made it."""
        self.limiter.spend(self.limiter.address(request), "api", cost)
        token = bearer(request)
        return None if token is None else (await self.accounts.sign_in(token)).player

    def _owe(self, request: web.Request, rows: int) -> None:
        self.limiter.owe(self.limiter.address(request), "api", rows / limits.ROWS_PER_UNIT)

    def _owe_time(self, request: web.Request, seconds: float) -> None:
        self.limiter.owe(self.limiter.address(request), "api", seconds / limits.SECONDS_PER_UNIT)

    async def _show_line(
        self, request: web.Request, variant: str, secret: Secret, moves: list[str]
    ) -> web.Response:
        """A winning line as a record, so that a client with no rules can replay it."""
        owe = partial(self._owe_time, request)
        async with self.limiter.turn(self.limiter.address(request), "lines"):
            state, events = await lines.shown(variant, secret, moves, owe)
        head = {"format": RECORD_FORMAT, "game": log.game(state), "reveal": secret.reveal()}
        return json_response(head | {"events": list(map(orjson.Fragment, events))})

    def _limit(self, request: web.Request, default: int) -> int:
        most = self.settings.max_page
        return read_number(request, "limit", min(default, most), most)

    def _span(self, request: web.Request, default: int) -> tuple[int, int]:
        """The offset and the limit of a page."""
        return read_number(request, "offset", 0, 10**9), self._limit(request, default)


def bearer(request: web.Request) -> str | None:
    """The token that the request bears, if any."""
    if (header := request.headers.get("Authorization")) is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() == "basic":  # A proxy's own sign-in.
        return None
    if scheme.lower() != "bearer":
        raise Unauthenticated("Send the token as: Authorization: Bearer TOKEN", "not_bearer")
    return token.strip()


def token_needed() -> Unauthenticated:
    return Unauthenticated("This needs your token, as: Authorization: Bearer TOKEN", "token_needed")


def read_variant(request: web.Request) -> str:
    variant = request.match_info["variant"].strip().lower()
    if variant not in EXPERTS:
        raise NotFound(
            "There is no variant {given}. Try {variants}.",
            "no_variant",
            given=quote(variant),
            variants=", ".join(EXPERTS),
        )
    return variant


def read_number(request: web.Request, name: str, default: int, most: int) -> int:
    if not (text := request.query.get(name)):
        return default
    if not re.fullmatch("[0-9]{1,10}", text) or int(text) > most:
        raise BadRequest(
            "Bad `{name}`: {given} isn't a whole number from 0 to {most}.",
            "not_a_whole_number",
            field=name,
            name=name,
            given=quote(text),
            most=most,
        )
    return int(text)


def read_flag(request: web.Request, name: str) -> bool:
    text = request.query.get(name, "").lower()
    if text not in ("", "true", "false", "1", "0"):
        raise BadRequest(
            "Bad `{name}`: {given} isn't true or false.",
            "not_a_flag",
            field=name,
            name=name,
            given=quote(text),
        )
    return text in ("true", "1")


def read_date(request: web.Request, name: str) -> date | None:
    if not (text := request.query.get(name)):
        return None
    try:
        if str(day := date.fromisoformat(text)) == text:
            return day
    except ValueError:
        pass
    raise BadRequest(
        "Bad `{name}`: {given} isn't a date in the form YYYY-MM-DD.",
        "not_a_date",
        field=name,
        name=name,
        given=quote(text),
    )
