"""How a race changes. Pure: each step changes a `Draft`, or raises before it has changed anything.

A step that is done already does nothing, so any number of servers may try the same one.
"""

from collections.abc import Iterable

from kibitz_protocol import Player
from kibitz_protocol.errors import NotFound, WrongState

from ..access import too_late, why_not_join
from ..store.rows import Entry, Progress, RaceRow
from .draft import Draft

LATE_MS = 3000
"""A deal that is overdue by more than this was missed: no server was there to make it."""


def join(race: Draft, player: Player, most: int) -> None:
    row, earlier = race.row, race.entries.get(player.id)
    if earlier and earlier.status != "left":
        return
    mark = earlier.mark if earlier else None
    if refusal := why_not_join(row, mark, race.now, most):
        raise refusal
    entry = Entry(player, "in", joined=row.rev + 1, mark=mark)
    race.change(entry, entrants=row.entrants + 1)
    if row.dealt:  # A latecomer plays on the common clock.
        race.deal([entry], race.now if row.own_clocks else row.starts_at or 0)


def leave(race: Draft, player: Player) -> None:
    row, entry = race.row, race.entries.get(player.id)
    if not row.gathering:
        raise too_late(row, "leave")
    if entry and entry.status == "in":
        race.change(entry._replace(status="left"), entrants=row.entrants - 1)


def start(race: Draft) -> None:
    row = race.row
    if row.own_clocks:
        raise WrongState("Nobody starts this race: each player's clock starts when they join it.")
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
        race.change(state="cancelled", reason="host", due_at=None)


def lock(race: Draft, locked: bool) -> None:
    if race.row.locked != locked:
        if race.row.over:
            raise too_late(race.row, "lock it" if locked else "unlock it")
        race.change(locked=locked)


def remove(race: Draft, player: str) -> None:
    """It bars somebody who has just left too, or a pest could dodge it."""
    row, entry = race.row, race.entries.get(player)
    if not entry or (entry.status, entry.mark) != ("left", "removed"):
        if row.over:
            raise too_late(row, "remove anyone")
        if entry is None:
            raise NotFound("That player hasn't joined this race.")
        entrants = row.entrants - (entry.status != "left")
        race.change(entry._replace(status="left", mark="removed"), entrants=entrants)
    race.stop(entry)


def end(race: Draft) -> None:
    row = race.row
    if row.state == "running":
        if row.reason is None:
            race.change(reason="host")
        race.stop(*race.everyone())
        advance(race)
    elif (row.state, row.reason) != ("finished", "host"):
        raise too_late(row, "end it")


def withdraw(race: Draft, player: Player) -> None:
    """A banned player loses their seat, or has their game stopped."""
    if race.row.gathering:
        leave(race, player)
    elif entry := race.entries.get(player.id):
        race.stop(entry)


def set_status(race: Draft, player: str, status: str) -> None:
    """Take a result off its board with `disqualified`, stopping its game; or put it back, `in`."""
    entry = race.entries[player]
    if entry.status == "left":
        raise WrongState("The race's host has removed that player already.")
    if entry.status != status:
        race.change(entry._replace(status=status))
    if status == "disqualified":
        race.stop(entry)


def rematch(race: Draft, sequel: RaceRow, instead_of: str | None, removed: list[Entry]) -> None:
    """Everyone who took part is invited to it, and whoever was removed stays out.

    `removed` are those put out of the cancelled rematch that it comes `instead_of`.
    """
    if race.row.rematch == instead_of:
        everyone = {one.player.id: one for one in (*race.everyone(), *removed)}
        marks = [
            Entry(one.player, "left", 0, mark="removed" if one.mark == "removed" else "invited")
            for one in everyone.values()
            if one.status != "left" or one.mark == "removed"
        ]
        race.sequel = sequel, marks
        race.change(rematch=sequel.id)


def point_to(race: Draft, sequel: str) -> None:
    """Send those at a cancelled rematch on to the one that replaces it."""
    if race.row.rematch is None:
        race.change(rematch=sequel)


def advance(race: Draft) -> None:
    """Do what the clock and the games' endings have made due. The writer does, before any step."""
    while race.row.gathering and (due_at := race.row.due_at or 0) <= race.now:
        _next_stage(race, due_at)
    row = race.row
    if row.state == "running" and (row.reason or (row.due_at or 0) <= race.now):
        if not row.playing:
            race.change(state="finished", due_at=None)
        elif row.due_at and row.due_at == row.closes_at:  # Its last game will finish it.
            race.change(due_at=None)


def _next_stage(race: Draft, due_at: int) -> None:
    row = race.row
    if row.closes_at is not None:
        # A window that an outage covered from end to end opens now, for as long as it was to.
        missed = race.now - due_at if race.now >= row.closes_at else 0
        closes_at = row.closes_at + missed
        race.change(
            state="running", starts_at=due_at + missed, closes_at=closes_at, due_at=closes_at
        )
    elif row.state == "open" and row.starts_at:
        race.change(state="countdown", due_at=row.starts_at)
    elif row.state == "open":
        race.change(state="cancelled", reason="lapsed", due_at=None)
    elif not row.entrants:
        race.change(state="cancelled", reason="empty", due_at=None)
    elif race.now - due_at > LATE_MS:
        starts_at = race.now + (row.countdown_ms or 0)
        race.change(starts_at=starts_at, due_at=starts_at)
    else:
        race.change(state="running", due_at=None)
        race.deal([one for one in race.everyone() if one.status == "in"], due_at)


def tally(race: Draft, queued: Iterable[Progress]) -> None:
    """Put games' progress, in any order, in the standings."""
    moved: dict[str, Entry] = {}
    ended = 0
    # An ending from outside doesn't know the game's progress, so the moves go in first. Of those
    # the latest leads, which leaves the others nothing to change.
    for one in sorted(queued, key=lambda one: (one.outcome is not None, -one.moves - one.undos)):
        entry = moved.get(one.player) or race.entries[one.player]
        if one.hints > entry.hints:
            moved[one.player] = entry._replace(hints=one.hints)
        elif not entry.outcome and (
            one.outcome or one.moves + one.undos > entry.moves + entry.undos
        ):
            source = entry if one.reached_ms is None else one
            ended += one.outcome is not None
            moved[one.player] = entry._replace(
                home=one.home,
                moves=one.moves,
                undos=one.undos,
                outcome=one.outcome,
                elapsed_ms=one.elapsed_ms,
                partial=source.partial,
                reached_ms=source.reached_ms,
                hasty=one.hasty,
            )
    if moved:
        race.change(*moved.values(), playing=race.row.playing - ended)
