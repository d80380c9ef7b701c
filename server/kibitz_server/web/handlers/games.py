"""Requests about games, and the lobby."""

import time
from contextlib import nullcontext

from kibitz_protocol import objects, replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import Forbidden, Stale, game_over
from kibitz_protocol.events import part
from kibitz_protocol.replies import Ok

from ... import access
from ...contests.caches import Races
from ...games.cache import GameCache
from ...games.copies import copies_a_race_in_play
from ...games.hints import Hints
from ...games.log import Action, Command
from ...lobby.feed import Lobby
from ...players.accounts import Accounts
from ...store import Database
from .. import limits
from ..session import Session
from ..subscriptions import LOBBY
from .registry import handles


@handles
async def start(
    session: Session, request: rq.Start, *, accounts: Accounts, game_cache: GameCache
) -> Ok:
    player = session.signed_in()
    session.watching.make_room(None)
    session.allow_storing()
    audience = request.audience or (await accounts.preferences(player.id)).audience
    async with session.turn("lines") if request.moves else nullcontext():
        loaded = await game_cache.start(
            player, request, audience, session.address, session.owe_time
        )
    session.stored(limits.NEW_GAME_EVENTS + len((request.moves or "").split()))
    session.watch(loaded)
    return replies.GameOk(id=request.id, game=loaded.game())


@handles
async def act(
    session: Session,
    request: rq.Move | rq.Undo | rq.Redo | rq.Finish | rq.Resign,
    *,
    game_cache: GameCache,
) -> Ok:
    player = session.signed_in()
    if (loaded := game_cache.games.get(request.game)) is None:
        await session.load(request.game, under_way=True)
        loaded = await game_cache.get(request.game)
    loaded.used = time.monotonic()
    access.check_plays(player, loaded.row)
    action: Action
    if isinstance(request, rq.Move):
        action, seq, after = request.move, request.seq, request.after
        session.allow_storing()
    elif isinstance(request, rq.Resign):
        action, seq, after = Command.RESIGN, None, None
    elif isinstance(request, rq.Finish):
        action, seq, after = Command.FINISH, request.seq, request.after
    else:
        action = Command.UNDO if isinstance(request, rq.Undo) else Command.REDO
        seq, after = request.seq, request.after
        if not loaded.row.undo:
            raise Forbidden("Undo is off in this game.", "undo_off")
        session.allow_storing()
    if loaded.holder != session.address:
        game_cache.charge(loaded, session.address)
    outbox, before = session.outbox, loaded.seq
    loaded.crowd.seat(outbox)
    try:
        if after is not None and session.failed(after):
            await game_cache.current(request.game)
            raise Stale("The action before this one was refused.", "after_refused", seq=loaded.seq)
        done = await loaded.act(action, seq, outbox, session.owe_time)
        return replies.ActionOk(id=request.id, seq=done)
    finally:
        outbox.send_with_reply(loaded.stream.take(outbox))
        session.stored(loaded.seq - before)


@handles
async def hint(
    session: Session,
    request: rq.Hint,
    *,
    database: Database,
    game_cache: GameCache,
    hints: Hints,
    races: Races,
) -> Ok:
    player = session.signed_in()
    await session.load(request.game, under_way=True)
    loaded = await game_cache.current(request.game)
    access.check_plays(player, loaded.row)
    await races.check_may_hint(loaded.row)
    if await copies_a_race_in_play(database, loaded.row):
        raise Forbidden(
            "You are racing on this deal, so a copy of it gets no hint.", "hint_in_race_copy"
        )
    if not loaded.state.ended:
        async with session.turn("adviser"):
            move = await hints.next_move(loaded)
        if await game_cache.count_hint(loaded.row.id):
            return replies.HintOk(id=request.id, move=move)
    raise game_over()


@handles
async def watch(session: Session, request: rq.Watch, *, game_cache: GameCache, races: Races) -> Ok:
    since = request.since
    await session.load(request.game)
    row = (await game_cache.get(request.game)).row
    await races.check_sees_cards(session.player, row)
    loaded = await game_cache.current(request.game)
    if since is not None and since > loaded.seq:
        raise Stale(
            "The game has only {latest:#event}.",
            "since_too_late",
            seq=loaded.seq,
            latest=loaded.seq,
        )
    session.watching.make_room(("game", request.game))
    if since is not None:
        session.watching.drop(("game", request.game))
        session.owe((loaded.seq - since) / limits.ROWS_PER_UNIT)
        await loaded.stream.replay(session.outbox, since, loaded.events_after)
    session.watch(loaded)
    return replies.GameOk(id=request.id, game=loaded.game())


@handles
async def unwatch(session: Session, request: rq.Unwatch) -> Ok:
    session.watching.drop(("game", request.game))
    return Ok(id=request.id)


@handles
async def watch_lobby(session: Session, request: rq.WatchLobby, *, lobby: Lobby) -> Ok:
    await lobby.refresh()
    lobby.admit(session.outbox, request.top)
    session.watching.add(LOBBY, lobby)
    return replies.LobbyOk(id=request.id, **part(lobby.view(request.top), objects.Lobby))


@handles
async def unwatch_lobby(session: Session, request: rq.UnwatchLobby) -> Ok:
    session.watching.drop(LOBBY)
    return Ok(id=request.id)
