"""How a tournament changes. Pure: each step changes a `Roster` and the drafts of its rounds.

A member has an entry marked `invited` in each unfinished round, so a round knows who may join it
without asking its tournament. As with a race's steps, one that is done already does nothing.
"""

import contextlib

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, LimitReached, NotFound
from kibitz_protocol.notation import count

from ..access import check_open, why_not_enrol
from ..races import steps as race_steps
from ..races.draft import Draft
from ..races.roster import Roster
from ..store.rows import Entry, Member, RaceRow


def join(tournament: Roster, player: Player, most: int) -> None:
    row, earlier = tournament.row, tournament.members.get(player.id)
    check_open(row)
    if refusal := why_not_enrol(row, earlier, most):
        raise refusal
    if earlier is None or earlier.status != "in":
        member = (earlier or Member(player, "in", joined=row.rev + 1))._replace(status="in")
        tournament.change(member, members=row.members + 1)
        for race in tournament.unfinished():
            _invite(race, player, most)


def leave(tournament: Roster, player: Player) -> None:
    check_open(tournament.row)
    if (member := tournament.members.get(player.id)) and member.status == "in":
        tournament.change(member._replace(status="left"), members=tournament.row.members - 1)
        for race in tournament.unfinished():
            if race.row.gathering:
                race_steps.leave(race, player)
            if (entry := race.entries.get(player.id)) and entry.mark == "invited":
                race.change(entry._replace(mark=None))


def lock(tournament: Roster, locked: bool) -> None:
    check_open(tournament.row)
    if tournament.row.locked != locked:
        tournament.change(locked=locked)


def remove(tournament: Roster, player: str) -> None:
    row, member = tournament.row, tournament.members.get(player)
    if member is None or member.status != "removed":
        check_open(row)
        if member is None:
            raise NotFound("That player hasn't joined this tournament.")
        members = row.members - (member.status == "in")
        tournament.change(member._replace(status="removed"), members=members)
    for race in tournament.unfinished():
        if player in race.entries:
            race_steps.remove(race, player)


def add_round(tournament: Roster, new: RaceRow, most_rounds: int, most_members: int) -> None:
    row = tournament.row
    if new.key and any(race.row.key == new.key for race in tournament.rounds):
        return
    check_room_for_round(tournament, most_rounds)
    race = Draft(new, tournament.now, list)
    race.change(round=row.rounds + 1)
    for member in tournament.everyone():
        if member.status == "in":
            _invite(race, member.player, most_members)
    race_steps.advance(race)
    tournament.rounds.append(race)
    tournament.change(rounds=row.rounds + 1)


def check_room_for_round(tournament: Roster, most: int) -> None:
    check_open(tournament.row)
    if tournament.row.rounds >= most:
        raise LimitReached(
            f"A tournament has at most {count(most, 'round')}, cancelled ones included."
        )


def end(tournament: Roster) -> None:
    """It finishes once its rounds have, which may take a second go, after their games' ends."""
    for race in tournament.unfinished():
        (race_steps.cancel if race.row.gathering else race_steps.end)(race)
    if not tournament.row.over and not tournament.unfinished():
        tournament.change(state="finished")


def retire(tournament: Roster) -> None:
    """Finish it if it has been idle for long enough. With a round to come, it isn't idle."""
    if (due_at := tournament.row.due_at) is not None and due_at <= tournament.now:
        tournament.change(state="open" if tournament.rounds else "finished")


def _invite(race: Draft, player: Player, most: int) -> None:
    entry = race.entries.get(player.id) or Entry(player, "left", 0)
    if entry.mark is None:
        race.change(entry._replace(mark="invited"))
    if race.row.state == "open" and not race.row.own_clocks:
        with contextlib.suppress(KibitzError):  # The round is locked, or they were put out of it.
            race_steps.join(race, player, most)
