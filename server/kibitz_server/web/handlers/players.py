"""Requests about the connection and its player."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.replies import PROTOCOL, Ok

from ... import access
from ...ids import digest, new_token
from ...store.players import Unfinished
from ...store.rows import Account
from ..session import Session
from .registry import handles


@handles
async def hello(session: Session, request: rq.Hello) -> Ok:
    accounts, token = session.club.accounts, request.token
    if token is None and not session.player:
        session.allow_sign_up()
        account, token = await accounts.sign_up(request.name, request.bot)
        unfinished = Unfinished([], [], [])
    else:
        account = await _returning(session, token)
        unfinished = await accounts.unfinished(account.player.id)
        if request.name not in (None, account.player.name):
            session.allow_sign_up()
            async with session.turn():
                account = await accounts.rename(account.player.id, str(request.name))
    if not session.player:
        await session.review_watching(account.player)
    session.sign_in(account)
    for table in session.tables():
        if access.owns(account.player, table.row):
            session.watch(table)  # No longer as one of its spectators.
    return replies.HelloOk(
        id=request.id,
        protocol=PROTOCOL,
        player=account.player,
        token=str(token),
        time=session.club.clock(),
        **unfinished._asdict(),
    )


async def _returning(session: Session, token: str | None) -> Account:
    if session.player and not (token and session.holds(digest(token))):
        raise Forbidden("This connection is signed in as another player. Open a new one.")
    return await session.club.accounts.sign_in(token or "")


@handles
async def replace_token(session: Session, request: rq.ReplaceToken) -> Ok:
    token = request.token or new_token()
    await session.replace_token(token)
    return replies.TokenOk(id=request.id, token=token)


@handles
async def ping(session: Session, request: rq.Ping) -> Ok:
    return replies.PingOk(id=request.id, time=session.club.clock())
