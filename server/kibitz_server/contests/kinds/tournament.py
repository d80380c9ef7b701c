"""The tournament: members, and rounds that they play for points, until its host ends it.

A member has an entry marked `invited` in each unfinished round, so a round knows who may join it
without asking its tournament. As with a race's steps, one that is done already does nothing.
"""

import contextlib
from collections.abc import Iterable

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, KibitzError, LimitReached, NotFound, WrongState

from ...clock import DAY_MS
from ...store.rows import Entry, Member, RaceRow, TournamentRow
from .. import cohosts
from .. import steps as race_steps
from ..drafts import Kind, RaceDraft, TournamentDraft
from ..order import place, with_ranks

IDLE_MS = 30 * DAY_MS
"""A tournament with no unfinished round finishes after this long without a change."""


def check_open(tournament: TournamentRow) -> None:
    if tournament.over:
        raise WrongState("The tournament has finished.", "tournament_finished")


def why_not_join(tournament: TournamentRow, member: Member | None, most: int) -> KibitzError | None:
    """Why somebody may not join an open tournament. `member` is None if they never have."""
    if member and member.status == "in":
        return None
    if member and member.status == "removed":
        return Forbidden("A host has removed you from this tournament.", "removed_from_tournament")
    if tournament.locked:
        return Forbidden(
            "A host has locked this tournament, so nobody new can join.", "tournament_locked"
        )
    if tournament.members >= most:
        return LimitReached(
            "The tournament is full: it takes {most:#member}.", "tournament_full", most=most
        )
    return None


def join(tournament: TournamentDraft, player: Player, most: int) -> None:
    row, earlier = tournament.row, tournament.seats.get(player.id)
    check_open(row)
    if refusal := why_not_join(row, earlier, most):
        raise refusal
    if earlier is None or earlier.status != "in":
        member = (earlier or Member(player, "in", joined=row.rev + 1))._replace(status="in")
        tournament.change(member, members=row.members + 1)
        for race in tournament.unfinished():
            _invite(race, player, most)


def leave(tournament: TournamentDraft, player: Player) -> None:
    check_open(tournament.row)
    if (member := tournament.seats.get(player.id)) and member.status == "in":
        tournament.change(member._replace(status="left"), members=tournament.row.members - 1)
        for race in tournament.unfinished():
            if race.row.gathering:
                race_steps.leave(race, player)
            if (entry := race.seats.get(player.id)) and entry.mark == "invited":
                race.change(entry._replace(mark=None))


def lock(tournament: TournamentDraft, locked: bool) -> None:
    check_open(tournament.row)
    if tournament.row.locked != locked:
        tournament.change(locked=locked)


def remove(tournament: TournamentDraft, player: str, by: str) -> None:
    row, member = tournament.row, tournament.seats.get(player)
    if member is None or member.status != "removed":
        check_open(row)
        if member is None:
            raise NotFound("That player hasn't joined this tournament.", "no_member")
        cohosts.check_may_remove(tournament, player, by)
        cohosts.drop(tournament, player)
        members = row.members - (member.status == "in")
        tournament.change(member._replace(status="removed"), members=members)
        tournament.notify("removed", recipient=player, actor=by)
    for race in tournament.unfinished():
        if player in race.seats:
            race_steps.remove(race, player, notify=False)


def set_cohost(tournament: TournamentDraft, player: str, cohost: bool, by: str) -> None:
    """A co-host who only organises may then leave, and stays a co-host."""
    check_open(tournament.row)
    cohosts.set_cohost(tournament, player, cohost, by)


def withdraw(tournament: TournamentDraft, player: Player) -> None:
    """A banned or deleted player is no longer a member or a co-host."""
    if not tournament.row.over:
        cohosts.drop(tournament, player.id)
        leave(tournament, player)


def lose_host(tournament: TournamentDraft, player: str) -> None:
    """A deleted player's tournament passes to a co-host, or is ended."""
    row = tournament.row
    if row.host_id != player or row.over:
        return
    if row.cohosts:
        cohosts.succeed(tournament)
    else:
        end(tournament, player)


def add_round(
    tournament: TournamentDraft, new: RaceRow, kind: Kind, most_rounds: int, most_members: int
) -> None:
    row = tournament.row
    if new.key and any(race.row.key == new.key for race in tournament.rounds):
        return
    check_room_for_round(tournament, most_rounds)
    race = RaceDraft(new, kind, tournament.now)
    race.change(round=row.rounds + 1)
    for member in tournament.everyone():
        if member.status == "in":
            _invite(race, member.player, most_members)
    race_steps.advance(race)
    tournament.rounds.append(race)
    tournament.change(rounds=row.rounds + 1)


def check_room_for_round(tournament: TournamentDraft, most: int) -> None:
    check_open(tournament.row)
    if tournament.row.rounds >= most:
        raise LimitReached(
            "A tournament has at most {most:#round}, cancelled ones included.",
            "too_many_rounds",
            most=most,
        )


def end(tournament: TournamentDraft, by: str) -> None:
    """End its rounds, and finish once they have. The writer repeats this after stopping games."""
    for race in tournament.unfinished():
        if race.row.gathering:  # The notice of the tournament's end stands for all of these.
            race_steps.cancel(race, notify=False)
        else:
            race_steps.end(race, by=by)
    if not tournament.row.over and not tournament.unfinished():
        _finish(tournament, actor=by)


def retire(tournament: TournamentDraft) -> None:
    """Finish it if it has been idle for long enough. With a round to come, it isn't idle."""
    if (due_at := tournament.row.due_at) is not None and due_at <= tournament.now:
        if tournament.rounds:
            tournament.change()
        else:
            _finish(tournament, actor=None)


def _finish(tournament: TournamentDraft, actor: str | None) -> None:
    tournament.change(state="finished")
    host = tournament.row.host.id
    tournament.notify("tournament_finished", group="members", recipient=host, actor=actor)


def _invite(race: RaceDraft, player: Player, most: int) -> None:
    entry = race.seats.get(player.id) or Entry(player, "left", 0)
    if entry.mark is None:
        race.change(entry._replace(mark="invited"))
    if race.row.state == "open" and race.kind.gathers:
        with contextlib.suppress(KibitzError):  # The round is locked, or they were put out of it.
            race_steps.join(race, player, most)


def follow_rounds(tournament: TournamentDraft) -> None:
    """Score the rounds that have finished, and note other changes, which restart its idle time.

    A finished round changes only by a disqualification, and is then scored again. An unfinished
    one always has its tournament's hosts.
    """
    row = tournament.row
    for race in tournament.unfinished():
        if (race.row.host_id, race.row.cohosts) != (row.host_id, row.cohosts):
            race.change(host=row.host, cohosts=row.cohosts)
    for race in tournament.rounds:
        if race.changed and race.row.state == "finished":
            earned, index = points(race.row, race.kind, race.everyone()), (race.row.round or 0) - 1
            scored = ((one, _scored(one, index, earned)) for one in tournament.everyone())
            tournament.change(*(after for before, after in scored if after != before))
        elif _shown(race.row) != _shown(race.stored):
            tournament.change()
    if tournament.changed:
        tournament.row.due_at = None if tournament.row.over else tournament.now + IDLE_MS


def points(race: RaceRow, kind: Kind, entries: Iterable[Entry]) -> dict[str, int]:
    """0 for no move. Otherwise the number of entrants, less those who moved and rank higher."""
    ranked = [one for one in entries if one.status == "in"]
    movers = with_ranks(sorted(place(race, kind, one) for one in ranked if one.moves))
    earned = {player: len(ranked) + 1 - rank for rank, player in movers}
    return {one.player.id: earned.get(one.player.id, 0) for one in ranked}


def _scored(member: Member, index: int, earned: dict[str, int]) -> Member:
    scores = [*member.scores, *[None] * (index + 1 - len(member.scores))]
    scores[index] = earned.get(member.player.id)
    while scores and scores[-1] is None:
        scores.pop()
    return member._replace(scores=tuple(scores))


def _shown(race: RaceRow) -> tuple[object, ...]:
    """What a tournament shows of a round that can change, apart from its `rev`."""
    return race.state, race.starts_at, race.entrants, race.locked, race.reason
