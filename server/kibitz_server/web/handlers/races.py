"""Requests about races."""

from functools import partial

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.replies import Ok

from ...access import hosts
from ...contests import steps
from ...contests.caches import Races
from ...contests.dailies import Dailies
from ...contests.hosting import Hosting
from ...contests.kinds import live
from ...games.cache import GameCache
from ...lobby.results import Results
from ...players.accounts import Accounts
from .. import limits
from ..session import Session
from ..subscriptions import RESULTS
from .contests import contest_reply, follow_contest, make_room, manage_contest, watch_contest
from .registry import handles


@handles
async def daily(session: Session, request: rq.Daily, *, dailies: Dailies, races: Races) -> Ok:
    race = await races.get_for(session.player, await dailies.find(request.variant))
    return replies.RaceOk(id=request.id, **race.shown(session.player, request.top))


@handles
async def create_race(
    session: Session,
    request: rq.CreateRace | rq.Rematch,
    *,
    accounts: Accounts,
    hosting: Hosting,
    races: Races,
) -> Ok:
    player = session.signed_in()
    make_room(session, races, None)
    session.allow_storing()
    if isinstance(request, rq.Rematch):
        race = await hosting.rematch(player, request.race, session.may_list)
    else:
        await accounts.check_title(session.own_credential(), request.title)
        race = await hosting.create_race(player, request, session.may_list)
    session.stored(limits.NEW_GAME_EVENTS)
    return contest_reply(session, request, watch_contest(session, races, race))


@handles
async def join_race(
    session: Session, request: rq.JoinRace, *, game_cache: GameCache, races: Races
) -> Ok:
    player = session.signed_in()
    make_room(session, races, ("race", request.race), None)
    race = await races.get_for(player, request.race, exact=False)
    if race.seat(player):
        await races.get(request.race)
    else:
        session.allow_storing()
        game_cache.make_room(session.address)
        await races.change(race, partial(steps.join, player=player, most=race.most), player.id)
        session.stored(limits.NEW_GAME_EVENTS)
    await session.drop_sealed_watches(player)
    seat, game = race.seat(player), None
    if seat and seat.game:
        await game_cache.bring(seat.game, session.address, under_way=True)
        loaded = await game_cache.current(seat.game)
        session.watch(loaded)
        game = loaded.game()
    watch_contest(session, races, race, request.top)
    return replies.JoinOk(id=request.id, game=game, **race.shown(player, request.top))


@handles
async def leave_race(session: Session, request: rq.LeaveRace, *, races: Races) -> Ok:
    player = session.signed_in()
    race = await races.get_for(player, request.race, exact=False)
    if race.seat(player) and not race.kind.lets_leave:
        raise Forbidden("You can't leave a duel. You can only resign its game.", "seat_is_final")
    await races.change(race, partial(steps.leave, player=player), player.id)
    return Ok(id=request.id)


@handles
async def start_race(session: Session, request: rq.StartRace, *, races: Races) -> Ok:
    player = session.signed_in()
    race = await races.get_for(player, request.race, exact=False)
    by = None if hosts(player, race.row) else player.id
    if by and race.seat(player) and race.row.gathering:
        await races.presence.update([race])
    if refusal := race.why_not_start(player):
        raise refusal
    return contest_reply(session, request, await races.change(race, partial(steps.start, by=by)))


@handles
async def manage_race(
    session: Session,
    request: rq.CancelRace | rq.LockRace | rq.RemoveEntrant | rq.NameRaceCohost,
    *,
    races: Races,
) -> Ok:
    return await manage_contest(session, request, races, request.race)


@handles
async def end_race(session: Session, request: rq.EndRace, *, races: Races) -> Ok:
    player = session.signed_in()
    race = await races.get_for(player, request.race)
    if hosts(player, race.row) or not (race.kind.waits_for_host and race.seat(player)):
        return await manage_contest(session, request, races, request.race)
    if race.row.reason != "abandoned":
        await races.presence.update([race])
        if not race.abandoned:
            raise live.host_still_needed()
    return contest_reply(
        session, request, await races.change(race, partial(live.end_abandoned, by=player.id))
    )


@handles
async def watch_race(session: Session, request: rq.WatchRace, *, races: Races) -> Ok:
    return await follow_contest(session, request, races, request.race)


@handles
async def unwatch_race(session: Session, request: rq.UnwatchRace) -> Ok:
    session.watching.drop(("race", request.race))
    return Ok(id=request.id)


@handles
async def watch_results(session: Session, request: rq.WatchResults, *, results: Results) -> Ok:
    await results.admit(session.outbox)
    session.watching.add(RESULTS, results)
    return Ok(id=request.id)


@handles
async def unwatch_results(session: Session, request: rq.UnwatchResults) -> Ok:
    session.watching.drop(RESULTS)
    return Ok(id=request.id)
