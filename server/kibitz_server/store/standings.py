"""A finished race's stored ranks: writing them, and reading any part without the rest."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, text, update

from .races import ENTRY_COLUMNS, read_entry
from .rows import Entry
from .schema import entries, races
from .sets import ForEach


class Ranked(NamedTuple):
    """An entry as standings show it. `rank` leaves out the disqualified."""

    rank: int
    namesake: int | None
    entry: Entry


# These pieces of SQL are about the row of `entries` that the query calls `one`.
_RANK = """one.rank - (
    SELECT count(*) FROM entries WHERE race = one.race AND board = one.board
    AND status = 'disqualified' AND rank < one.rank)"""
_ALIKE = "FROM entries WHERE race = one.race AND look = one.look"
_NAMESAKE = f"""CASE WHEN EXISTS (SELECT 1 {_ALIKE} AND status = 'in' AND player <> one.player)
    THEN (SELECT count(*) {_ALIKE} AND joined <= one.joined) END"""
_ON_BOARD = "FROM entries WHERE race = :race AND status = 'in' AND rank IS NOT NULL AND board ="


def _listing(namesake: str, where: str) -> str:
    return f"""SELECT {_RANK}, {namesake}, {ENTRY_COLUMNS} FROM (
        SELECT * {_ON_BOARD} :board {where} ORDER BY rank, joined LIMIT :limit OFFSET :offset
    ) AS one JOIN players ON id = one.player ORDER BY one.rank, joined"""


_PAGE = text(_listing(_NAMESAKE, ""))
_AFTER = text(_listing("NULL", "AND (rank, joined) > (:rank, :joined)"))
_TOTALS = text(f"SELECT (SELECT count(*) {_ON_BOARD} 0), (SELECT count(*) {_ON_BOARD} 1)")
_OF_PLAYERS = ForEach(
    entries.c["race", "player"],
    f"""SELECT {_RANK}, {_NAMESAKE}, {ENTRY_COLUMNS} FROM given
    JOIN entries AS one ON one.race = given.race AND one.player = given.player
    JOIN players ON id = one.player""",
)
_JOINED = text(f"""SELECT {ENTRY_COLUMNS} FROM entries JOIN players ON id = player
    WHERE race = :race AND player > :after AND joined > 0 ORDER BY player LIMIT :limit""")
_OF_ENTRY = "FROM given WHERE entries.race = given.race AND entries.player = given.player"
_STORE_LOOKS = ForEach(
    entries.c["race", "player", "look"],
    f"UPDATE entries SET look = given.look, settled = true {_OF_ENTRY}",
)
# A daily, which may be huge, has nobody who was only invited.
_SETTLE_INVITED = text("""UPDATE entries SET settled = true
    WHERE race = (SELECT id FROM races WHERE id = :race AND date IS NULL) AND joined = 0""")
_STORE_RANKS = ForEach(
    entries.c["race", "board", "rank", "player"],
    f"UPDATE entries SET board = given.board, rank = given.rank {_OF_ENTRY}",
)


def _ranked(rows: Iterable[Sequence[Any]]) -> list[Ranked]:
    return [Ranked(rank, namesake, read_entry(entry)) for rank, namesake, *entry in rows]


def page(connection: Connection, race: str, bots: bool, offset: int, limit: int) -> list[Ranked]:
    values = {"race": race, "board": int(bots), "offset": offset, "limit": limit}
    return _ranked(connection.execute(_PAGE, values))


def after(
    connection: Connection, race: str, bots: bool, last: Entry | None, limit: int
) -> list[Ranked]:
    """The next rows of a board, without their namesakes' numbers."""
    start = {"rank": last.rank, "joined": last.joined} if last else {"rank": 0, "joined": 0}
    values = {"race": race, "board": int(bots), "offset": 0, "limit": limit}
    return _ranked(connection.execute(_AFTER, values | start))


def totals(connection: Connection, race: str) -> tuple[int, int]:
    """How many are on its board, and on its board of bots."""
    people, bots = connection.execute(_TOTALS, {"race": race}).one()
    return people, bots


def of_players(connection: Connection, race: str, players: Collection[str]) -> list[Ranked]:
    """Whatever entries these players have. A rank means something only for one that is listed."""
    return _ranked(_OF_PLAYERS(connection, [(race, player) for player in players]))


def joined(connection: Connection, race: str, after: str, limit: int) -> list[Entry]:
    """A page of those who ever joined the race, in the order of their ids."""
    rows = connection.execute(_JOINED, {"race": race, "after": after, "limit": limit})
    return list(map(read_entry, rows))


def store_looks(connection: Connection, race: str, looks: Iterable[tuple[str, str]]) -> None:
    """Store pairs of player and look. It needs no lock, since no step writes a look or a rank."""
    _STORE_LOOKS(connection, [(race, *one) for one in looks])


def store_ranks(
    connection: Connection, race: str, board: int, ranks: Iterable[tuple[int, str]]
) -> None:
    """Store pairs of rank and player."""
    _STORE_RANKS(connection, [(race, board, *one) for one in ranks])


def mark_stored(connection: Connection, race: str) -> None:
    connection.execute(update(races).where(races.c.id == race).values(ranks_stored=True))
    connection.execute(_SETTLE_INVITED, {"race": race})
