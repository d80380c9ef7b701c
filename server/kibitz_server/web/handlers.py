"""What each request does.

A handler subscribes last, with no wait between that and its reply, so that every push that
follows the reply follows on from it.
"""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_args, get_type_hints

from kibitz_protocol import Lobby, replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import Forbidden, GameOver, Sealed, Stale
from kibitz_protocol.events import part
from kibitz_protocol.replies import PROTOCOL, Ok

from .. import access
from ..games.log import UNDO
from ..games.table import FINISH, RESIGN
from ..ids import digest, new_token
from ..races.room import Room
from ..store.rows import Account
from . import limits
from .session import Session

Handler = Callable[[Session, Any], Awaitable[Ok]]
H = TypeVar("H", bound=Handler)
HANDLERS: dict[type[rq.Request], Handler] = {}


def handles(handler: H) -> H:
    """Register a handler for the types that its `request` is annotated with."""
    kinds = get_type_hints(handler)["request"]
    HANDLERS.update(dict.fromkeys(get_args(kinds) or (kinds,), handler))
    return handler


def cost(request: rq.Request) -> int:
    """What a request counts for against the rate limits."""
    match request:
        case rq.Move():
            return 1
        case rq.Start(winnable=True) | rq.CreateRace(deal=None) | rq.Rematch():
            return limits.PROVEN_DEAL
        case rq.ReplaceToken():
            return limits.ACCOUNT_CHANGE
        case rq.Start() | rq.CreateRace() | rq.JoinRace() | rq.Finish():
            return limits.WRITE
        case rq.LeaveRace() | rq.StartRace() | rq.CancelRace():
            return limits.WRITE
        case rq.Hint():
            return limits.HINT
        case rq.Hello() | rq.WatchLobby() | rq.WatchRace() | rq.Daily():
            return limits.LOOKUP
    return 1


@handles
async def hello(session: Session, request: rq.Hello) -> Ok:
    accounts, token = session.club.accounts, request.token
    if token is None and not session.player:
        session.allow_sign_up()
        account, token = await accounts.sign_up(request.name, request.bot)
        games, races = list[str](), list[str]()
    else:
        account = await _returning(session, token)
        games, races = await accounts.unfinished(account.player.id)
        if request.name not in (None, account.player.name):
            session.allow_sign_up()
            async with session.turn():
                account = await accounts.rename(account.player.id, str(request.name))
    if not session.player:
        await _review_watching(session, account)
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
        games=games,
        races=races,
    )


async def _returning(session: Session, token: str | None) -> Account:
    if session.player and not (token and session.holds(digest(token))):
        raise Forbidden("This connection is signed in as another player. Open a new one.")
    return await session.club.accounts.sign_in(token or "")


async def _review_watching(session: Session, account: Account) -> None:
    """A visitor who turns out to be an entrant stops seeing their rivals' cards."""
    for table in session.tables():
        try:
            await access.check_sees_cards(account.player, table.row, session.club.rooms)
        except Sealed:
            session.unwatch(table.row.id)


@handles
async def replace_token(session: Session, request: rq.ReplaceToken) -> Ok:
    token = request.token or new_token()
    await session.replace_token(token)
    return replies.TokenOk(id=request.id, token=token)


@handles
async def ping(session: Session, request: rq.Ping) -> Ok:
    return replies.PingOk(id=request.id, time=session.club.clock())


@handles
async def start(session: Session, request: rq.Start) -> Ok:
    player = session.signed_in()
    session.make_room(None)
    session.allow_storing()
    table = await session.club.tables.start(player, request, session.address)
    session.stored(limits.NEW_GAME_EVENTS)
    session.watch(table)
    return replies.GameOk(id=request.id, game=table.game())


@handles
async def act(session: Session, request: rq.Move | rq.Undo | rq.Finish | rq.Resign) -> Ok:
    player = session.signed_in()
    if request.game not in session.club.tables.loaded:
        await session.load(request.game)
    table = await session.club.tables.get(request.game)
    access.check_plays(player, table.row)
    if isinstance(request, rq.Move):
        action, seq, after = request.move, request.seq, request.after
    elif isinstance(request, rq.Resign):
        action, seq, after = RESIGN, None, None
    else:
        action = UNDO if isinstance(request, rq.Undo) else FINISH
        seq, after = request.seq, request.after
        if action == UNDO and not table.row.undo:
            raise Forbidden("Undo is off in this game.")
    if action not in (FINISH, RESIGN):
        session.allow_storing()
    if table.holder != session.address:
        session.club.tables.charge(table, session.address)
    before = table.seq
    try:
        if after is not None and session.failed(after):
            await session.club.tables.current(request.game)
            raise Stale("The action before this one was refused.", seq=table.seq)
        return replies.ActionOk(id=request.id, seq=await table.act(action, seq, session.outbox))
    finally:
        session.outbox.preface = table.stream.take(session.outbox)
        session.stored(table.seq - before)
        session.owe_time(table.unpaid)
        table.unpaid = 0


@handles
async def hint(session: Session, request: rq.Hint) -> Ok:
    player = session.signed_in()
    await session.load(request.game)
    table = await session.club.tables.current(request.game)
    access.check_plays(player, table.row)
    if table.state.ended:
        raise GameOver("The game is over.")
    return replies.HintOk(id=request.id, move=await session.hint(table))


@handles
async def watch(session: Session, request: rq.Watch) -> Ok:
    club, since = session.club, request.since
    await session.load(request.game)
    row = (await club.tables.get(request.game)).row
    await access.check_sees_cards(session.player, row, club.rooms)
    table = await club.tables.current(request.game)
    if since is not None and since > table.seq:
        raise Stale(f"The game has only {table.seq} events.", seq=table.seq)
    session.make_room(request.game)
    if since is not None:
        session.unwatch(request.game)
        session.owe((table.seq - since) / limits.ROWS_PER_UNIT)
        await table.stream.replay(session.outbox, since, table.events_after)
    session.watch(table)
    return replies.GameOk(id=request.id, game=table.game())


@handles
async def unwatch(session: Session, request: rq.Unwatch) -> Ok:
    session.unwatch(request.game)
    return Ok(id=request.id)


@handles
async def watch_lobby(session: Session, request: rq.WatchLobby) -> Ok:
    lobby = session.club.lobby
    await lobby.refresh()
    lobby.admit(session.outbox, request.top)
    return replies.LobbyOk(id=request.id, **part(lobby.view(request.top), Lobby))


@handles
async def unwatch_lobby(session: Session, request: rq.UnwatchLobby) -> Ok:
    session.club.lobby.dismiss(session.outbox)
    return Ok(id=request.id)


@handles
async def daily(session: Session, request: rq.Daily) -> Ok:
    return _race_ok(request, await session.club.rooms.daily(request.variant), request.top)


@handles
async def create_race(session: Session, request: rq.CreateRace | rq.Rematch) -> Ok:
    player, rooms = session.signed_in(), session.club.rooms
    session.make_room(None)
    session.allow_storing()
    if isinstance(request, rq.Rematch):
        room = await rooms.rematch(request.race, player, not session.may_list())
    else:
        surplus = request.audience == "public" and not session.may_list()
        room = await rooms.create(player, request, surplus)
    session.stored(limits.NEW_GAME_EVENTS)
    session.watch_race(room, rq.STANDINGS_SHOWN)
    return _race_ok(request, room)


@handles
async def join_race(session: Session, request: rq.JoinRace) -> Ok:
    player = session.signed_in()
    session.make_room(request.race, None)
    session.allow_storing()
    session.club.tables.make_room(session.address)
    room = await session.club.rooms.join(request.race, player)
    session.stored(limits.NEW_GAME_EVENTS)
    entry, game = room.boards.entry(player.id), None
    if entry and entry.game:
        table = await session.club.tables.current(entry.game)
        session.watch(table)
        game = table.game()
    session.watch_race(room, request.top)
    race, you = room.race(request.top), room.standing(player)
    return replies.JoinOk(id=request.id, race=race, game=game, you=you)


@handles
async def leave_race(session: Session, request: rq.LeaveRace) -> Ok:
    await session.club.rooms.leave(request.race, session.signed_in())
    return Ok(id=request.id)


@handles
async def start_race(session: Session, request: rq.StartRace) -> Ok:
    return _race_ok(request, await session.club.rooms.start(request.race, session.signed_in()))


@handles
async def cancel_race(session: Session, request: rq.CancelRace) -> Ok:
    return _race_ok(request, await session.club.rooms.cancel(request.race, session.signed_in()))


@handles
async def watch_race(session: Session, request: rq.WatchRace) -> Ok:
    room = await session.club.rooms.get(request.race)
    session.make_room(request.race)
    session.watch_race(room, request.top)
    race, you = room.race(request.top), room.standing(session.player)
    return replies.WatchRaceOk(id=request.id, race=race, you=you)


@handles
async def unwatch_race(session: Session, request: rq.UnwatchRace) -> Ok:
    session.unwatch_race(request.race)
    return Ok(id=request.id)


def _race_ok(request: rq.Request, room: Room, top: int = rq.STANDINGS_SHOWN) -> Ok:
    return replies.RaceOk(id=request.id, race=room.race(top))
