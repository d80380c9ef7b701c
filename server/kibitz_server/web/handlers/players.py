"""Requests about the connection and its player."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import PROTOCOL, Ok

from ... import access
from ...ids import digest, new_token
from ...store.players import Unfinished
from ...store.rows import Key
from ..session import Session
from .registry import handles


@handles
async def hello(session: Session, request: rq.Hello) -> Ok:
    accounts, token = session.club.accounts, request.token
    if token is None:
        session.check_same(None)
    if request.code is not None:
        if request.name is not None:  # A refusal mustn't come after the code is spent.
            session.allow_sign_up()
        token = await session.redeem(request.code, request.device)
    if token is None:
        session.allow_sign_up()
        key, token = await accounts.sign_up(request.name, request.bot)
        unfinished = Unfinished([], [], [])
    else:
        key = await _returning(session, token)
        unfinished = await accounts.unfinished(key.account.player.id)
        if request.name not in (None, key.account.player.name):
            if request.code is None:
                session.allow_sign_up()
            async with session.turn():
                renamed = await accounts.rename(key.account.player.id, str(request.name))
            key = key._replace(account=renamed._replace(token_hash=key.account.token_hash))
    player = key.account.player
    if not session.player:
        await session.review_watching(player)
    session.sign_in(key)
    for table in session.tables():
        if access.owns(player, table.row):
            session.watch(table)  # No longer as one of its spectators.
    return replies.HelloOk(
        id=request.id,
        protocol=PROTOCOL,
        player=player,
        token=token,
        time=session.club.clock(),
        **unfinished._asdict(),
    )


async def _returning(session: Session, token: str) -> Key:
    if session.key and session.key.hash != digest(token):
        session.check_same(None)
    return await session.club.accounts.sign_in(token)


@handles
async def pair(session: Session, request: rq.Pair) -> Ok:
    async with session.turn():
        code, expires_at = await session.club.devices.pair(session.own_key())
    return replies.PairOk(id=request.id, code=code, expires_at=expires_at)


@handles
async def list_devices(session: Session, request: rq.ListDevices | rq.RemoveDevice) -> Ok:
    devices, key = session.club.devices, session.own_key()
    async with session.turn():
        if isinstance(request, rq.RemoveDevice):
            await devices.remove(key, request.device)
        return replies.DevicesOk(id=request.id, devices=await devices.listed(key))


@handles
async def replace_token(session: Session, request: rq.ReplaceToken) -> Ok:
    token = request.token or new_token()
    await session.replace_token(token)
    return replies.TokenOk(id=request.id, token=token)


@handles
async def ping(session: Session, request: rq.Ping) -> Ok:
    return replies.PingOk(id=request.id, time=session.club.clock())
