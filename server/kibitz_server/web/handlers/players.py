"""Requests about the connection and its player."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.replies import PROTOCOL, Ok

from ... import access
from ...clock import Clock
from ...ids import digest, new_token
from ...players.account_feed import AccountFeed
from ...players.accounts import Accounts
from ...players.devices import Devices
from ...players.notices import Notices
from ...store.players import Unfinished
from ..session import Session
from ..subscriptions import ACCOUNT, NOTICES
from .registry import handles


@handles
async def hello(
    session: Session, request: rq.Hello, *, accounts: Accounts, clock: Clock, devices: Devices
) -> Ok:
    token = request.token
    if session.credential and (token is None or session.credential.hash != digest(token)):
        raise Forbidden(
            "This connection is signed in as another player. Open a new one.", "other_player"
        )
    if token is None:
        typed = request.key if request.code is None else request.code
        if request.name is not None or typed is None:
            session.allow_sign_up()  # A refusal mustn't come after a code is spent.
        if typed is not None:
            async with session.trying_code(typed):
                if request.name is not None:
                    await accounts.check_words((await devices.owner(typed)).id, request.name)
                token = await devices.redeem(typed, request.device)
    if token is None:
        credential, token = await accounts.sign_up(request.name, request.bot, request.device)
        unfinished = Unfinished([], [], [])
    else:
        credential = await accounts.sign_in(token)
        unfinished = await accounts.unfinished(credential.player.id)
        if request.name is not None and request.name != credential.player.name:
            if request.token is not None:
                session.allow_sign_up()
            async with session.turn():
                renamed = await accounts.rename(credential.player.id, request.name)
            credential = credential._replace(account=renamed)
    player = credential.player
    if not session.player:
        await session.drop_sealed_watches(player)
    session.sign_in(credential)
    for loaded in session.watched_games():
        if access.owns(player, loaded.row):
            session.watch(loaded)  # No longer as one of its spectators.
    return replies.HelloOk(
        id=request.id,
        protocol=PROTOCOL,
        player=player,
        token=token,
        time=clock(),
        preferences=credential.account.preferences,
        moderator=credential.account.moderator,
        **unfinished._asdict(),
    )


@handles
async def preferences(session: Session, request: rq.SetPreferences, *, accounts: Accounts) -> Ok:
    player = session.signed_in()
    if choices := request.model_dump(exclude={"type", "id"}, exclude_none=True):
        async with session.turn():
            chosen = await accounts.prefer(player.id, choices)
    else:
        chosen = await accounts.preferences(player.id)
    return replies.PreferencesOk(id=request.id, preferences=chosen)


@handles
async def watch_notices(session: Session, request: rq.WatchNotices, *, notices: Notices) -> Ok:
    unread = await notices.admit(session.outbox, session.signed_in().id)
    session.watching.add(NOTICES, notices)
    return replies.NoticesOk(id=request.id, notices=unread)


@handles
async def read_notices(session: Session, request: rq.ReadNotices, *, notices: Notices) -> Ok:
    await notices.mark_read((session.signed_in().id, request.until))
    return Ok(id=request.id)


@handles
async def pair(session: Session, request: rq.Pair, *, devices: Devices) -> Ok:
    async with session.turn():
        code, expires_at = await devices.pair(session.own_credential())
    return replies.PairOk(id=request.id, code=code, expires_at=expires_at)


@handles
async def create_key(session: Session, request: rq.CreateKey, *, devices: Devices) -> Ok:
    async with session.turn():
        key = await devices.create_key(session.own_credential())
    return replies.KeyOk(id=request.id, key=key)


@handles
async def check_code(session: Session, request: rq.CheckCode, *, devices: Devices) -> Ok:
    async with session.trying_code(request.code):
        return replies.OwnerOk(id=request.id, player=await devices.owner(request.code))


@handles
async def list_devices(
    session: Session,
    request: rq.ListDevices | rq.RemoveDevice | rq.RenameDevice,
    *,
    devices: Devices,
) -> Ok:
    caller = session.own_credential()
    async with session.turn():
        if isinstance(request, rq.RemoveDevice):
            await devices.remove(caller, request.device)
        elif isinstance(request, rq.RenameDevice):
            await devices.rename(caller, request.device, request.label)
        return replies.DevicesOk(id=request.id, **vars(await devices.listed(caller)))


@handles
async def watch_account(
    session: Session, request: rq.WatchAccount, *, accounts: Accounts, devices: Devices
) -> Ok:
    """It subscribes before it reads, so a change in between is pushed rather than missed."""
    caller = session.own_credential()
    if ACCOUNT not in session.watching:
        session.watching.add(ACCOUNT, AccountFeed(accounts, devices, session.outbox, caller))
    async with session.turn():
        return replies.DevicesOk(id=request.id, **vars(await devices.listed(caller)))


@handles
async def unwatch_account(session: Session, request: rq.UnwatchAccount) -> Ok:
    session.watching.drop(ACCOUNT)
    return Ok(id=request.id)


@handles
async def replace_token(session: Session, request: rq.ReplaceToken, *, devices: Devices) -> Ok:
    caller, token = session.own_credential(), request.token or new_token()
    with session.losing_token():
        async with session.turn():
            session.sign_in(await devices.replace_token(caller, token))
    return replies.TokenOk(id=request.id, token=token)


@handles
async def ping(session: Session, request: rq.Ping, *, clock: Clock) -> Ok:
    return replies.PingOk(id=request.id, time=clock())
