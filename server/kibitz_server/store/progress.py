"""What is derived from the log, written in the same transaction as the events."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, select, union_all

from .rows import Progress
from .schema import LISTED, entries, games, progress, races
from .sets import ForEach

TAKEN_AT_ONCE = 5000
COLUMNS, NAMES = progress.c[Progress._fields], ", ".join(Progress._fields)

# These read a table `given`, of `Progress` rows.
END_GAMES = """
    UPDATE games SET home = given.home, moves = given.moves, outcome = given.outcome,
        elapsed_ms = given.elapsed_ms, hasty = given.hasty, pace = given.pace
    FROM given WHERE games.id = given.game AND given.outcome IS NOT NULL"""
_INTO_QUEUE = f"INSERT INTO progress ({NAMES})"
_OF_RACES = f"SELECT {NAMES} FROM given WHERE race IS NOT NULL"
# A win on a fresh deal may confirm a win in an unfinished daily. Each of the player's entries in
# one gets a row, whatever it says now, since the daily's own win may be waiting for its tally.
_BLANKS = ", ".join(
    "NULL" if one is None else str(one) for one in Progress._field_defaults.values()
)
_OF_DAILIES = f"""SELECT given.game, 0, entries.race, given.player, {_BLANKS}
    FROM given JOIN games ON games.id = given.game
    JOIN entries ON entries.player = given.player AND NOT settled AND entries.race IN (
        SELECT id FROM races WHERE {LISTED} AND kind = 'daily' AND variant = games.variant)
    WHERE given.pace IS NOT NULL AND fresh"""
QUEUE = f"{_INTO_QUEUE} {_OF_RACES} UNION ALL {_OF_DAILIES}"

_END_GAMES = ForEach(COLUMNS, END_GAMES)
_QUEUE = ForEach(COLUMNS, f"{_INTO_QUEUE} {_OF_RACES}")
_RECHECK = ForEach(COLUMNS, f"{_INTO_QUEUE} {_OF_DAILIES} ON CONFLICT DO NOTHING")
_NEXT = f"""FROM progress WHERE (race, game, seq) IN (
    SELECT race, game, seq FROM progress WHERE race IN (SELECT id FROM given)
    ORDER BY race, game, seq LIMIT {TAKEN_AT_ONCE})"""
_TAKE = ForEach(
    [races.c.id],
    f"DELETE {_NEXT} RETURNING {NAMES}",
    sqlite=[f"SELECT {NAMES} {_NEXT}", f"DELETE {_NEXT}"],
)
_IN_PLAY, _COUNTED = "WHERE id = game AND outcome IS NULL", "id, race, player, hints"
_COUNT = f"UPDATE games SET hints = hints + more FROM given {_IN_PLAY}"
_COUNT_HINTS = ForEach(
    [games.c.id.label("game"), games.c.hints.label("more")],
    f"{_COUNT} RETURNING {_COUNTED}",
    sqlite=[_COUNT, f"SELECT {_COUNTED} FROM given, games {_IN_PLAY}"],
)
_WAITING = select(progress.c.race).distinct().limit(TAKEN_AT_ONCE)


def record(connection: Connection, changes: Sequence[Progress]) -> None:
    """Store games' results, and queue what changes a race's standings."""
    _END_GAMES(connection, [one for one in changes if one.outcome])
    _QUEUE(connection, [one for one in changes if one.race])
    recheck(connection, changes)


def recheck(connection: Connection, results: Sequence[Progress]) -> None:
    """Have the daily wins that any of these games may confirm judged again."""
    _RECHECK(connection, [one for one in results if one.pace])


def count_hints(connection: Connection, ids: Sequence[str]) -> list[bool]:
    """Count a hint in each game. False for one that has ended, which must be given none."""
    counted = [
        Progress(game, -hints, race, player, hints=hints)
        for game, race, player, hints in _COUNT_HINTS(connection, sorted(Counter(ids).items()))
    ]
    record(connection, counted)
    in_play = {one.game for one in counted}
    return [game in in_play for game in ids]


def set_aside(connection: Connection, game: str, now: int) -> None:
    """Give a race game that can't be read its result, as it stands, and leave its events alone."""
    row = connection.execute(
        select(*games.c["race", "player", "started_at", "deadline"])
        .where(games.c.id == game, games.c.outcome.is_(None))
        .with_for_update()
    ).first()
    if not row:
        return
    race, player, started_at, deadline = row
    # In one statement, since a tally may be moving the latest from the queue to the entry.
    known = union_all(
        *(
            select(*table.c["home", "moves", "undos"]).where(
                table.c.race == race, table.c.player == player
            )
            for table in (entries, progress)
        )
    )
    home, moves, undos = max(connection.execute(known), key=lambda one: one.moves + one.undos)
    outcome, at = ("stopped", now) if now <= deadline else ("timeout", deadline)
    result = Progress(game, 0, race, player, home, moves, undos, outcome, at - started_at)
    record(connection, [result])


def take(connection: Connection, locked: Sequence[str]) -> list[Progress]:
    """Remove what is queued for these races, in no order."""
    return [Progress(*row) for row in _TAKE(connection, [(race,) for race in locked])]


def waiting(connection: Connection) -> list[str]:
    """Races with something queued."""
    return list(connection.scalars(_WAITING))
