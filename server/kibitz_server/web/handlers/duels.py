"""Requests about duels."""

from kibitz_games.catalogue import rules_for
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...contests.caches import Races
from ...contests.matchmaker import Matchmaker
from ...games.cache import GameCache
from ...lobby.rival import HouseRival
from .. import limits
from ..session import Session
from ..subscriptions import SEEK
from .contests import contest_reply, make_room, watch_contest
from .registry import handles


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
    make_room(session, races, None, None)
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
    make_room(session, races, None, None)
    session.allow_storing()
    race = await house_rival.race(player, request)
    session.stored(limits.HOUSE_RACE_EVENTS)
    return contest_reply(session, request, watch_contest(session, races, race))
