"""Requests about tournaments."""

from functools import partial

from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...contests.caches import Races, Tournaments
from ...contests.hosting import Hosting
from ...contests.kinds import tournament as tournament_steps
from ...players.accounts import Accounts
from .. import limits
from ..session import Session
from .contests import contest_reply, follow_contest, make_room, manage_contest, watch_contest
from .registry import handles


@handles
async def create_tournament(
    session: Session,
    request: rq.CreateTournament,
    *,
    accounts: Accounts,
    hosting: Hosting,
    tournaments: Tournaments,
) -> Ok:
    player = session.signed_in()
    make_room(session, tournaments, None)
    session.allow_storing()
    await accounts.check_title(session.own_credential(), request.title)
    tournament = await hosting.create_tournament(player, request)
    session.stored(limits.NEW_GAME_EVENTS)
    return contest_reply(session, request, watch_contest(session, tournaments, tournament))


@handles
async def join_tournament(
    session: Session, request: rq.JoinTournament, *, tournaments: Tournaments
) -> Ok:
    player = session.signed_in()
    make_room(session, tournaments, ("tournament", request.tournament))
    tournament = await tournaments.get(request.tournament)
    if tournament.over or not tournament.has(player):
        session.allow_storing()
        step = partial(tournament_steps.join, player=player, most=tournament.most)
        await tournaments.change(tournament, step, player.id)
        _pay_for_entries(session, 1 + tournament.unfinished)
    return contest_reply(
        session, request, watch_contest(session, tournaments, tournament, request.top)
    )


@handles
async def leave_tournament(
    session: Session, request: rq.LeaveTournament, *, tournaments: Tournaments
) -> Ok:
    player = session.signed_in()
    tournament = await tournaments.get(request.tournament)
    await tournaments.change(tournament, partial(tournament_steps.leave, player=player), player.id)
    session.owe(tournament.unfinished / limits.ROWS_PER_UNIT)
    return contest_reply(session, request, tournament)


@handles
async def manage_tournament(
    session: Session,
    request: rq.LockTournament | rq.RemoveMember | rq.NameTournamentCohost | rq.EndTournament,
    *,
    tournaments: Tournaments,
) -> Ok:
    return await manage_contest(session, request, tournaments, request.tournament)


@handles
async def add_round(
    session: Session,
    request: rq.AddRound,
    *,
    accounts: Accounts,
    hosting: Hosting,
    races: Races,
    tournaments: Tournaments,
) -> Ok:
    player = session.signed_in()
    tournament = await tournaments.hosted(player, request.tournament, "add_round")
    make_room(session, races, None)
    session.allow_storing()
    await accounts.check_title(session.own_credential(), request.title)
    race = await hosting.add_round(player, tournament, request, session.may_list)
    _pay_for_entries(session, 1 + tournament.row.members)
    return contest_reply(session, request, watch_contest(session, races, race))


@handles
async def watch_tournament(
    session: Session, request: rq.WatchTournament, *, tournaments: Tournaments
) -> Ok:
    return await follow_contest(session, request, tournaments, request.tournament)


@handles
async def unwatch_tournament(session: Session, request: rq.UnwatchTournament) -> Ok:
    session.watching.drop(("tournament", request.tournament))
    return Ok(id=request.id)


def _pay_for_entries(session: Session, entries: int) -> None:
    session.stored(limits.NEW_GAME_EVENTS * entries)
    session.owe(entries / limits.ROWS_PER_UNIT)
