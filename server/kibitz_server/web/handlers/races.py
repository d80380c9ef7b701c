"""Requests about races."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...races.room import Room
from .. import limits
from ..session import Session
from .registry import handles


@handles
async def daily(session: Session, request: rq.Daily) -> Ok:
    room = await session.services.dailies.get(request.variant)
    return replies.RaceOk(id=request.id, **room.shown(session.player, request.top))


@handles
async def create_race(session: Session, request: rq.CreateRace | rq.Rematch) -> Ok:
    player, hosting = session.signed_in(), session.services.hosting
    session.watching.make_room(None)
    session.allow_storing()
    if isinstance(request, rq.Rematch):
        room = await hosting.rematch(request.race, player, session.may_list)
    else:
        room = await hosting.create(player, request, session.may_list)
    session.stored(limits.NEW_GAME_EVENTS)
    session.attend(room, room.top_of(session.outbox))
    return race_ok(session, request, room)


@handles
async def join_race(session: Session, request: rq.JoinRace) -> Ok:
    player = session.signed_in()
    session.watching.make_room(("race", request.race), None)
    room = await session.services.rooms.get(request.race, exact=False)
    if room.boards.entry(player.id):
        await session.services.rooms.get(request.race)
    else:
        session.allow_storing()
        session.services.game_cache.make_room(session.address)
        await session.services.rooms.join(room, player)
        session.stored(limits.NEW_GAME_EVENTS)
    await session.review_watching(player)
    entry, game = room.boards.entry(player.id), None
    if entry and entry.game:
        await session.services.game_cache.bring(entry.game, session.address, under_way=True)
        loaded = await session.services.game_cache.current(entry.game)
        session.watch(loaded)
        game = loaded.game()
    session.attend(room, request.top)
    return replies.JoinOk(id=request.id, game=game, **room.shown(player, request.top))


@handles
async def leave_race(session: Session, request: rq.LeaveRace) -> Ok:
    await session.services.rooms.leave(request.race, session.signed_in())
    return Ok(id=request.id)


@handles
async def start_race(session: Session, request: rq.StartRace) -> Ok:
    room = await session.services.hosting.start(request.race, session.signed_in())
    return race_ok(session, request, room)


@handles
async def cancel_race(session: Session, request: rq.CancelRace) -> Ok:
    room = await session.services.hosting.cancel(request.race, session.signed_in())
    return race_ok(session, request, room)


@handles
async def lock_race(session: Session, request: rq.LockRace) -> Ok:
    room = await session.services.hosting.lock(request.race, session.signed_in(), request.locked)
    return race_ok(session, request, room)


@handles
async def remove_entrant(session: Session, request: rq.RemoveEntrant) -> Ok:
    room = await session.services.hosting.remove(request.race, session.signed_in(), request.player)
    return race_ok(session, request, room)


@handles
async def end_race(session: Session, request: rq.EndRace) -> Ok:
    room = await session.services.hosting.end(request.race, session.signed_in())
    return race_ok(session, request, room)


@handles
async def watch_race(session: Session, request: rq.WatchRace) -> Ok:
    room = await session.services.rooms.get(request.race)
    if room.row.gathering and not room.watchers:  # Nobody has kept its attendance.
        await session.services.presence.look([room])
    session.watching.make_room(("race", request.race))
    session.attend(room, request.top)
    return race_ok(session, request, room)


@handles
async def unwatch_race(session: Session, request: rq.UnwatchRace) -> Ok:
    session.watching.drop(("race", request.race))
    return Ok(id=request.id)


def race_ok(session: Session, request: rq.Request, room: Room) -> Ok:
    return replies.RaceOk(id=request.id, **room.shown(session.player, room.top_of(session.outbox)))
