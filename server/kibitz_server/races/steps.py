"""How a race changes. Each step runs in a transaction that holds the race's row.

A step looks at the stored state and not at memory, so any number of servers may try the same one.
"""

from sqlalchemy import Connection

from kibitz_protocol import Player
from kibitz_protocol.errors import Forbidden, LimitReached, NotFound, WrongState

from ..games import log
from ..ids import new_id
from ..store import races
from ..store.rows import GameRow, NewGame, RaceRow

_STATES = {
    "open": "hasn't started",
    "countdown": "is counting down",
    "running": "has started",
    "finished": "has finished",
    "cancelled": "was cancelled",
}


def no_such_race() -> NotFound:
    return NotFound("There is no such race.")


def too_late(row: RaceRow, doing: str) -> WrongState:
    return WrongState(f"The race {_STATES[row.state]}, so you can't {doing}.")


def _get(connection: Connection, race: str) -> RaceRow:
    if (row := races.get(connection, race)) is None:
        raise no_such_race()
    return row


def _hosted(connection: Connection, race: str, player: Player, doing: str) -> RaceRow:
    row = _get(connection, race)
    if row.host is None or row.host.id != player.id:
        raise Forbidden(f"Only its host can {doing} a race.")
    return row


def _game(race: RaceRow, player: Player, started_at: int) -> NewGame:
    row = GameRow(
        **vars(race.reveal()),
        id=new_id(),
        player=player,
        variant=race.variant,
        race=race.id,
        audience=race.audience,
        custom=race.custom,
        undo=race.undo,
        sealed=race.boards == "sealed",
        started_at=started_at,
        deadline=started_at + race.time_limit_ms,
    )
    return log.new_game(row)


def check_open(row: RaceRow, now: int, most: int) -> None:
    """Raises unless the race takes another entrant."""
    if row.closes_at is not None and (now >= row.closes_at or row.over):
        raise WrongState(f"The daily race of {row.date} has closed. Join today's.")
    if row.kind == "live" and row.state != "open":
        raise too_late(row, "join")
    if row.entrants >= most:
        raise LimitReached(f"The race is full: it takes {most:,} entrants.")


def join(connection: Connection, race: str, player: Player, now: int, most: int) -> None:
    earlier = races.entry(connection, race, player.id)
    if earlier and earlier.status != "left":
        return
    row = _get(connection, race)
    check_open(row, now, most)
    daily = row.kind == "daily"
    rev = races.change(connection, race, entrants=row.entrants + 1, playing=row.playing + daily)
    if earlier:
        races.change_entry(connection, race, player.id, rev, status="in", joined=rev)
    else:
        races.add_entry(connection, race, player.id, rev)
    if daily:
        races.deal(connection, race, rev, [_game(row, player, now)])


def leave(connection: Connection, race: str, player: Player) -> None:
    row, entry = _get(connection, race), races.entry(connection, race, player.id)
    if row.state not in ("open", "countdown"):
        raise too_late(row, "leave")
    if entry and entry.status == "in":
        rev = races.change(connection, race, entrants=row.entrants - 1)
        races.change_entry(connection, race, player.id, rev, status="left")


def start(connection: Connection, race: str, player: Player, now: int) -> None:
    row = _hosted(connection, race, player, "start")
    if row.state == "countdown":
        return
    if row.state != "open":
        raise too_late(row, "start it")
    if not row.entrants:
        raise WrongState("Nobody has joined the race yet.")
    starts_at = now + (row.countdown_ms or 0)
    races.change(connection, race, state="countdown", starts_at=starts_at, due_at=starts_at)


def cancel(connection: Connection, race: str, player: Player) -> None:
    row = _hosted(connection, race, player, "cancel")
    if row.dealt:
        raise too_late(row, "cancel it")
    if row.state != "cancelled":
        races.change(connection, race, state="cancelled", due_at=None)


def rematch(connection: Connection, race: str, sequel: RaceRow) -> str:
    """The id of the race's sequel, which is `sequel` unless it has one."""
    if earlier := _get(connection, race).rematch:
        return earlier
    races.add(connection, sequel)
    races.change(connection, race, rematch=sequel.id)
    return sequel.id


def advance(connection: Connection, race: str, now: int) -> None:
    """Do what the clock has made due: deal, give up on an empty race, or close a day."""
    row = _get(connection, race)
    if row.due_at is None or row.due_at > now:
        return
    if row.kind == "daily":
        if not row.playing:  # The deal is revealed only once the last game has timed out.
            races.change(connection, race, state="finished", due_at=None)
    elif row.state == "open" or not row.entrants:
        races.change(connection, race, state="cancelled", due_at=None)
    else:
        new = [_game(row, entry.player, row.due_at) for entry in races.seated(connection, race)]
        rev = races.change(connection, race, state="running", playing=len(new), due_at=None)
        races.deal(connection, race, rev, new)


def set_status(connection: Connection, race: str, player: str, status: str) -> None:
    """Take a result off its board with `disqualified`, or put it back with `in`."""
    races.change_entry(connection, race, player, races.change(connection, race), status=status)
