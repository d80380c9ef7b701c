"""Requests about tournaments."""

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...tournaments.hall import Hall
from .. import limits
from ..session import Session
from .races import race_ok
from .registry import handles


@handles
async def create_tournament(session: Session, request: rq.CreateTournament) -> Ok:
    player = session.signed_in()
    session.watching.make_room(None)
    session.allow_storing()
    hall = await session.services.organising.create(player, request)
    session.stored(limits.NEW_GAME_EVENTS)
    session.attend(hall, hall.top_of(session.outbox))
    return _tournament_ok(session, request, hall)


@handles
async def join_tournament(session: Session, request: rq.JoinTournament) -> Ok:
    player = session.signed_in()
    session.watching.make_room(("tournament", request.tournament))
    hall = await session.services.halls.get(request.tournament)
    if hall.over or not hall.has(player):
        session.allow_storing()
        await session.services.organising.join(hall, player)
        _pay_for_entries(session, 1 + hall.unfinished)
    session.attend(hall, request.top)
    return _tournament_ok(session, request, hall)


@handles
async def leave_tournament(session: Session, request: rq.LeaveTournament) -> Ok:
    hall = await session.services.organising.leave(request.tournament, session.signed_in())
    session.owe(hall.unfinished / limits.ROWS_PER_UNIT)
    return _tournament_ok(session, request, hall)


@handles
async def lock_tournament(session: Session, request: rq.LockTournament) -> Ok:
    organising, host = session.services.organising, session.signed_in()
    hall = await organising.lock(request.tournament, host, request.locked)
    return _tournament_ok(session, request, hall)


@handles
async def remove_member(session: Session, request: rq.RemoveMember) -> Ok:
    organising, host = session.services.organising, session.signed_in()
    hall = await organising.remove(request.tournament, host, request.player)
    return _tournament_ok(session, request, hall)


@handles
async def add_round(session: Session, request: rq.AddRound) -> Ok:
    organising = session.services.organising
    hall = await organising.hosted(request.tournament, session.signed_in(), "add a round to")
    session.watching.make_room(None)
    session.allow_storing()
    room = await organising.add_round(hall, request, session.may_list)
    _pay_for_entries(session, 1 + hall.row.members)
    session.attend(room, room.top_of(session.outbox))
    return race_ok(session, request, room)


@handles
async def end_tournament(session: Session, request: rq.EndTournament) -> Ok:
    hall = await session.services.organising.end(request.tournament, session.signed_in())
    return _tournament_ok(session, request, hall)


@handles
async def watch_tournament(session: Session, request: rq.WatchTournament) -> Ok:
    hall = await session.services.halls.get(request.tournament)
    if hall.gathering and not hall.watchers:  # Nobody has kept its attendance.
        await session.services.presence.look([hall])
    session.watching.make_room(("tournament", request.tournament))
    session.attend(hall, request.top)
    return _tournament_ok(session, request, hall)


@handles
async def unwatch_tournament(session: Session, request: rq.UnwatchTournament) -> Ok:
    session.watching.drop(("tournament", request.tournament))
    return Ok(id=request.id)


def _pay_for_entries(session: Session, entries: int) -> None:
    session.stored(limits.NEW_GAME_EVENTS * entries)
    session.owe(entries / limits.ROWS_PER_UNIT)


def _tournament_ok(session: Session, request: rq.Request, hall: Hall) -> Ok:
    shown = hall.shown(session.player, hall.top_of(session.outbox))
    return replies.TournamentOk(id=request.id, **shown)
