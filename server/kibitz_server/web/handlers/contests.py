"""What the requests about races, duels and tournaments share."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from kibitz_protocol import replies
from kibitz_protocol import requests as rq
from kibitz_protocol.replies import Ok

from ...contests import steps
from ...contests.cache.contest import LoadedContest
from ...contests.cache.contests import ContestCache
from ...contests.kinds import tournament as tournament_steps
from ...ids import is_id
from ..session import Session
from ..subscriptions import Subject

L = TypeVar("L", bound=LoadedContest[Any])
_REPLIES = {"race": replies.RaceOk, "tournament": replies.TournamentOk}
_HOSTS_STEPS: dict[type[rq.Request], tuple[str, Callable[..., None]]] = {
    rq.CancelRace: ("cancel", steps.cancel),
    rq.LockRace: ("lock", steps.lock),
    rq.RemoveEntrant: ("remove", steps.remove),
    rq.NameRaceCohost: ("cohost", steps.set_cohost),
    rq.EndRace: ("end", steps.end),
    rq.LockTournament: ("lock", tournament_steps.lock),
    rq.RemoveMember: ("remove", tournament_steps.remove),
    rq.NameTournamentCohost: ("cohost", tournament_steps.set_cohost),
    rq.EndTournament: ("end", tournament_steps.end),
}
"""For each request, the `action` in its refusal, and its step. That takes the request's own fields.
Every step but a lock also takes `by`, which is who asks.
"""


async def manage_contest(
    session: Session, request: rq.Request, cache: ContestCache[L], one: str
) -> Ok:
    action, step = _HOSTS_STEPS[type(request)]
    contest = await cache.hosted(host := session.signed_in(), one, action)
    fields = request.model_dump(exclude={"type", "id", contest.name})
    seat = fields["player"] if is_id(fields.get("player", "")) else None
    if not isinstance(request, rq.LockRace | rq.LockTournament):
        fields["by"] = host.id
    await cache.change(contest, partial(step, **fields), seat)
    return contest_reply(session, request, contest)


async def follow_contest(
    session: Session, request: rq.WatchRace | rq.WatchTournament, cache: ContestCache[L], one: str
) -> Ok:
    contest = await cache.get_for(session.player, one)
    if contest.takes_attendance and not contest.watchers:  # Nobody has kept its attendance.
        await cache.presence.update([contest])
    make_room(session, cache, (contest.name, one))
    return contest_reply(session, request, watch_contest(session, cache, contest, request.top))


def make_room(session: Session, cache: ContestCache[L], *wanted: Subject | None) -> None:
    """Refuse, before anything is changed, a connection that couldn't then watch the contest."""
    session.watching.make_room(*wanted)
    known = cache.loaded.get(wanted[0][1]) if wanted[0] else None
    if not (known and (known.watchers or known.always_needed)):
        cache.budget.check_room(session.address)


def watch_contest(
    session: Session, cache: ContestCache[L], contest: L, top: int | None = None
) -> L:
    session.watching.add((contest.name, contest.id), contest)
    cache.watch(contest, session, contest.top_of(session.outbox) if top is None else top)
    return contest


def contest_reply(session: Session, request: rq.Request, contest: LoadedContest[Any]) -> Ok:
    shown = contest.shown(session.player, contest.top_of(session.outbox))
    reply: Ok = _REPLIES[contest.name](id=request.id, **shown)
    return reply
