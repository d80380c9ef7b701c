"""How a race changes. Pure: each step changes a `Draft`, or raises before it has changed anything.

A step that is done already does nothing, so any number of servers may try the same one.
"""

from collections.abc import Iterable

from kibitz_protocol import Player
from kibitz_protocol.errors import WrongState

from ..access import check_may_join, too_late
from ..store.rows import Entry, Progress, RaceRow
from .draft import Draft


def join(race: Draft, player: Player, most: int) -> None:
    row, earlier = race.row, race.entries.get(player.id)
    if earlier and earlier.status != "left":
        return
    check_may_join(row, race.now, most)
    entry = Entry(player, "in", joined=row.rev + 1)
    race.change(entry, entrants=row.entrants + 1)
    if row.kind == "daily":
        race.deal([entry], race.now)


def leave(race: Draft, player: Player) -> None:
    row, entry = race.row, race.entries.get(player.id)
    if not row.gathering:
        raise too_late(row, "leave")
    if entry and entry.status == "in":
        race.change(entry._replace(status="left"), entrants=row.entrants - 1)


def start(race: Draft) -> None:
    row = race.row
    if row.state == "countdown":
        return
    if row.state != "open":
        raise too_late(row, "start it")
    if not row.entrants:
        raise WrongState("Nobody has joined the race yet.")
    starts_at = race.now + (row.countdown_ms or 0)
    race.change(state="countdown", starts_at=starts_at, due_at=starts_at)


def cancel(race: Draft) -> None:
    if race.row.dealt:
        raise too_late(race.row, "cancel it")
    if race.row.state != "cancelled":
        race.change(state="cancelled", due_at=None)


def rematch(race: Draft, sequel: RaceRow) -> None:
    if race.row.rematch is None:
        race.new_races.append(sequel)
        race.change(rematch=sequel.id)


def advance(race: Draft) -> None:
    """Do what the clock has made due: deal, give up on an empty race, or close a day."""
    row = race.row
    if row.due_at is None or row.due_at > race.now:
        return
    if row.kind == "daily":
        if not row.playing:  # The deal is revealed only once the last game has timed out.
            race.change(state="finished", due_at=None)
    elif row.state == "open" or not row.entrants:
        race.change(state="cancelled", due_at=None)
    else:
        race.change(state="running", due_at=None)
        race.deal(race.everyone(), row.due_at)


def tally(race: Draft, queued: Iterable[Progress]) -> None:
    """Put games' progress, in any order, in the standings. A live race ends with its last game."""
    moved: dict[str, Entry] = {}
    for one in queued:
        entry = moved.get(one.player) or race.entries[one.player]
        if not entry.outcome and (one.outcome or one.moves + one.undos > entry.moves + entry.undos):
            moved[one.player] = entry._replace(
                home=one.home,
                moves=one.moves,
                undos=one.undos,
                outcome=one.outcome,
                elapsed_ms=one.elapsed_ms,
            )
    if moved:
        ended = sum(entry.outcome is not None for entry in moved.values())
        race.change(*moved.values(), playing=race.row.playing - ended)
        if race.row.kind == "live" and not race.row.playing:
            race.change(state="finished")


def set_status(race: Draft, player: str, status: str) -> None:
    """Take a result off its board with `disqualified`, or put it back with `in`."""
    race.change(race.entries[player]._replace(status=status))
