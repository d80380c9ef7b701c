"""The query for races that may be worth showing again."""

from sqlalchemy import Connection, text

from . import races
from .races import ENTRY_COLUMNS, read_entry
from .rows import Entry, RaceRow

RESULTS_LOOKED_AT = 100

_FIRST_TWO = text(f"""SELECT one.race, {ENTRY_COLUMNS}
    FROM (SELECT race AS finished FROM results ORDER BY id DESC LIMIT {RESULTS_LOOKED_AT}) AS latest
    JOIN entries AS one ON one.race = finished AND one.player IN (
        SELECT player FROM entries
        WHERE race = finished AND board = 0 AND status = 'in' AND rank IS NOT NULL
        ORDER BY rank, joined LIMIT 2)
    JOIN players ON id = one.player ORDER BY one.rank, joined""")


def recent(connection: Connection) -> list[tuple[RaceRow, list[Entry]]]:
    """The latest public races whose ranks are stored, each with its first two entries."""
    leaders: dict[str, list[Entry]] = {}
    for race, *entry in connection.execute(_FIRST_TWO):
        leaders.setdefault(race, []).append(read_entry(entry))
    return [(row, leaders[row.id]) for row in races.get(connection, list(leaders)) if row]
