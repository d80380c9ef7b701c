"""Requests about races, duels and tournaments."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from kibitz_games.catalogue import rules_for
from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.replies import Ok

from ...access import hosts
from ...contests import steps
from ...contests.cache.contest import LoadedContest
from ...contests.cache.contests import ContestCache
from ...contests.caches import Races, Tournaments
from ...contests.dailies import Dailies
from ...contests.hosting import Hosting
from ...contests.kinds import live
from ...contests.kinds import tournament as tournament_steps
from ...contests.matchmaker import Matchmaker
from ...games.cache import GameCache
from ...lobby.rival import HouseRival
from .. import limits
from ..session import Session
from ..subscriptions import SEEK, Subject
from .registry import handles

L = TypeVar("L", bound=LoadedContest[Any])
_REPLIES = {"race": replies.RaceOk, "tournament": replies.TournamentOk}
_HOSTS_STEPS: dict[type[rq.Request], tuple[str, Callable[..., None]]] = {
    rq.CancelRace: ("cancel", steps.cancel),
    rq.LockRace: ("lock", steps.lock),
    rq.RemoveEntrant: ("remove somebody from", steps.remove),
    rq.EndRace: ("end", steps.end),
    rq.LockTournament: ("lock", tournament_steps.lock),
    rq.RemoveMember: ("remove somebody from", tournament_steps.remove),
    rq.EndTournament: ("end", tournament_steps.end),
}
"""For each request, its verb in a refusal, and its step, which takes the request's own fields."""


@handles
async def daily(session: Session, request: rq.Daily, *, dailies: Dailies, races: Races) -> Ok:
    race = await races.get_for(session.player, await dailies.find(request.variant))
    return replies.RaceOk(id=request.id, **race.shown(session.player, request.top))


@handles
async def create_race(
    session: Session, request: rq.CreateRace | rq.Rematch, *, hosting: Hosting, races: Races
) -> Ok:
    player = session.signed_in()
    _make_room(session, races, None)
    session.allow_storing()
    if isinstance(request, rq.Rematch):
        race = await hosting.rematch(player, request.race, session.may_list)
    else:
        race = await hosting.create_race(player, request, session.may_list)
    session.stored(limits.NEW_GAME_EVENTS)
    return _ok(session, request, _watch(session, races, race))


@handles
async def join_race(
    session: Session, request: rq.JoinRace, *, game_cache: GameCache, races: Races
) -> Ok:
    player = session.signed_in()
    _make_room(session, races, ("race", request.race), None)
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
    _watch(session, races, race, request.top)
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
    return _ok(session, request, await races.change(race, partial(steps.start, by=by)))


@handles
async def manage_race(
    session: Session,
    request: rq.CancelRace | rq.LockRace | rq.RemoveEntrant,
    *,
    races: Races,
) -> Ok:
    return await _manage(session, request, races, request.race)


@handles
async def end_race(session: Session, request: rq.EndRace, *, races: Races) -> Ok:
    player = session.signed_in()
    race = await races.get_for(player, request.race)
    if hosts(player, race.row) or not (race.kind.waits_for_host and race.seat(player)):
        return await _manage(session, request, races, request.race)
    if race.row.reason != "abandoned":
        await races.presence.update([race])
        if not race.abandoned:
            raise live.host_still_needed()
    return _ok(
        session, request, await races.change(race, partial(live.end_abandoned, by=player.id))
    )


@handles
async def watch_race(session: Session, request: rq.WatchRace, *, races: Races) -> Ok:
    return await _follow(session, request, races, request.race)


@handles
async def unwatch_race(session: Session, request: rq.UnwatchRace) -> Ok:
    session.watching.drop(("race", request.race))
    return Ok(id=request.id)


@handles
async def seek_duel(
    session: Session,
    request: rq.SeekDuel,
    *,
    game_cache: GameCache,
    matchmaker: Matchmaker,
    races: Races,
) -> Ok:
    player = session.signed_in()
    rules_for(request.variant)
    _make_room(session, races, None, None)
    session.allow_storing()
    game_cache.make_room(session.address)
    await matchmaker.seek(session, player, request.variant, request.wait_ms)
    session.watching.add(SEEK, matchmaker)
    return Ok(id=request.id)


@handles
async def unseek_duel(session: Session, request: rq.UnseekDuel, *, matchmaker: Matchmaker) -> Ok:
    session.signed_in()
    await matchmaker.unseek(session.outbox)
    session.watching.drop(SEEK)
    return Ok(id=request.id)


@handles
async def race_house_bot(
    session: Session, request: rq.RaceHouseBot, *, house_rival: HouseRival, races: Races
) -> Ok:
    player = session.signed_in()
    _make_room(session, races, None, None)
    session.allow_storing()
    race = await house_rival.race(player, request)
    session.stored(limits.HOUSE_RACE_EVENTS)
    return _ok(session, request, _watch(session, races, race))


@handles
async def create_tournament(
    session: Session, request: rq.CreateTournament, *, hosting: Hosting, tournaments: Tournaments
) -> Ok:
    player = session.signed_in()
    _make_room(session, tournaments, None)
    session.allow_storing()
    tournament = await hosting.create_tournament(player, request)
    session.stored(limits.NEW_GAME_EVENTS)
    return _ok(session, request, _watch(session, tournaments, tournament))


@handles
async def join_tournament(
    session: Session, request: rq.JoinTournament, *, tournaments: Tournaments
) -> Ok:
    player = session.signed_in()
    _make_room(session, tournaments, ("tournament", request.tournament))
    tournament = await tournaments.get(request.tournament)
    if tournament.over or not tournament.has(player):
        session.allow_storing()
        step = partial(tournament_steps.join, player=player, most=tournament.most)
        await tournaments.change(tournament, step, player.id)
        _pay_for_entries(session, 1 + tournament.unfinished)
    return _ok(session, request, _watch(session, tournaments, tournament, request.top))


@handles
async def leave_tournament(
    session: Session, request: rq.LeaveTournament, *, tournaments: Tournaments
) -> Ok:
    player = session.signed_in()
    tournament = await tournaments.get(request.tournament)
    await tournaments.change(tournament, partial(tournament_steps.leave, player=player), player.id)
    session.owe(tournament.unfinished / limits.ROWS_PER_UNIT)
    return _ok(session, request, tournament)


@handles
async def manage_tournament(
    session: Session,
    request: rq.LockTournament | rq.RemoveMember | rq.EndTournament,
    *,
    tournaments: Tournaments,
) -> Ok:
    return await _manage(session, request, tournaments, request.tournament)


@handles
async def add_round(
    session: Session,
    request: rq.AddRound,
    *,
    hosting: Hosting,
    races: Races,
    tournaments: Tournaments,
) -> Ok:
    tournament = await tournaments.hosted(session.signed_in(), request.tournament, "add a round to")
    _make_room(session, races, None)
    session.allow_storing()
    race = await hosting.add_round(tournament, request, session.may_list)
    _pay_for_entries(session, 1 + tournament.row.members)
    return _ok(session, request, _watch(session, races, race))


@handles
async def watch_tournament(
    session: Session, request: rq.WatchTournament, *, tournaments: Tournaments
) -> Ok:
    return await _follow(session, request, tournaments, request.tournament)


@handles
async def unwatch_tournament(session: Session, request: rq.UnwatchTournament) -> Ok:
    session.watching.drop(("tournament", request.tournament))
    return Ok(id=request.id)


async def _manage(session: Session, request: rq.Request, cache: ContestCache[L], one: str) -> Ok:
    action, step = _HOSTS_STEPS[type(request)]
    contest = await cache.hosted(session.signed_in(), one, action)
    fields = request.model_dump(exclude={"type", "id", contest.name})
    await cache.change(contest, partial(step, **fields), fields.get("player"))
    return _ok(session, request, contest)


async def _follow(
    session: Session, request: rq.WatchRace | rq.WatchTournament, cache: ContestCache[L], one: str
) -> Ok:
    contest = await cache.get_for(session.player, one)
    if contest.takes_attendance and not contest.watchers:  # Nobody has kept its attendance.
        await cache.presence.update([contest])
    _make_room(session, cache, (contest.name, one))
    return _ok(session, request, _watch(session, cache, contest, request.top))


def _make_room(session: Session, cache: ContestCache[L], *wanted: Subject | None) -> None:
    """Refuse, before anything is changed, a connection that couldn't then watch the contest."""
    session.watching.make_room(*wanted)
    known = cache.loaded.get(wanted[0][1]) if wanted[0] else None
    if not (known and (known.watchers or known.always_needed)):
        cache.budget.check_room(session.address)


def _watch(session: Session, cache: ContestCache[L], contest: L, top: int | None = None) -> L:
    session.watching.add((contest.name, contest.id), contest)
    cache.watch(contest, session, contest.top_of(session.outbox) if top is None else top)
    return contest


def _ok(session: Session, request: rq.Request, contest: LoadedContest[Any]) -> Ok:
    shown = contest.shown(session.player, contest.top_of(session.outbox))
    reply: Ok = _REPLIES[contest.name](id=request.id, **shown)
    return reply


def _pay_for_entries(session: Session, entries: int) -> None:
    session.stored(limits.NEW_GAME_EVENTS * entries)
    session.owe(entries / limits.ROWS_PER_UNIT)
