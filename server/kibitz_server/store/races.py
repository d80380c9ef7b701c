"""Queries about races and their entries. A write here needs the race's row locked."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, func, insert, select, update

from kibitz_protocol import Player

from . import games
from .rows import Entry, NewGame, RaceRow, with_player
from .schema import entries, players, races

_UNFINISHED = races.c.state.in_(("open", "countdown", "running"))
_RACES = select(races, players.c.name, players.c.bot).outerjoin(
    players, players.c.id == races.c.host
)
_ENTRIES = select(
    players.c.id, players.c.name, players.c.bot, *(entries.c[name] for name in Entry._fields[1:])
).join_from(entries, players, players.c.id == entries.c.player)
_BY_ID = _RACES.where(races.c.id == bindparam("race"))
_CHANGED = _ENTRIES.where(entries.c.race == bindparam("race"), entries.c.rev > bindparam("rev"))


def _races(connection: Connection, query: Executable, **values: Any) -> list[RaceRow]:
    return [with_player(RaceRow, row, "host") for row in connection.execute(query, values)]


def _entries(connection: Connection, query: Executable, **values: Any) -> list[Entry]:
    return [
        Entry(Player(id=player, name=name, bot=bot), *rest)
        for player, name, bot, *rest in connection.execute(query, values).all()
    ]


def get(connection: Connection, race: str) -> RaceRow | None:
    return next(iter(_races(connection, _BY_ID, race=race)), None)


def changes(connection: Connection, race: str, rev: int) -> tuple[RaceRow | None, list[Entry]]:
    """The race, and its entries that changed after `rev`."""
    while (row := get(connection, race)) and row.rev > rev:
        found = _entries(connection, _CHANGED, race=race, rev=rev)
        # Entries may be a little ahead of the row, and are then read again, but never a state.
        if row.dealt or (again := get(connection, race)) is None or again.rev == row.rev:
            return row, found
    return row, []


def entry(connection: Connection, race: str, player: str) -> Entry | None:
    query = _ENTRIES.where(entries.c.race == race, entries.c.player == player)
    return next(iter(_entries(connection, query)), None)


def seated(connection: Connection, race: str) -> list[Entry]:
    query = _ENTRIES.where(entries.c.race == race, entries.c.status != "left")
    return _entries(connection, query)


def revs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    rows = connection.execute(select(races.c.id, races.c.rev).where(races.c.id.in_(ids)))
    return dict(rows.all())


def daily_id(connection: Connection, variant: str, date: str) -> str | None:
    query = select(races.c.id).where(races.c.variant == variant, races.c.date == date)
    race: str | None = connection.scalar(query)
    return race


def days(connection: Connection, variant: str, before: str, limit: int) -> list[RaceRow]:
    query = _RACES.where(races.c.variant == variant, races.c.date < before)
    return _races(connection, query.order_by(races.c.date.desc()).limit(limit))


def public(connection: Connection, limit: int) -> list[RaceRow]:
    """Unfinished public races: the dailies, then the newest."""
    query = _RACES.where(_UNFINISHED, races.c.audience == "public")
    return _races(connection, query.order_by(races.c.kind, races.c.created_at.desc()).limit(limit))


def next_due(connection: Connection, limit: int) -> list[tuple[str, int]]:
    query = select(races.c.id, races.c.due_at).where(races.c.due_at.is_not(None))
    rows = connection.execute(query.order_by(races.c.due_at).limit(limit))
    return [(race, due_at) for race, due_at in rows]


def before_create(connection: Connection, host: str, key: str | None) -> tuple[str | None, int]:
    """The host's race with this key, if any, and how many unfinished ones they host."""
    mine = races.c.host == host
    if key and (race := connection.scalar(select(races.c.id).where(mine, races.c.key == key))):
        return race, 0
    return None, connection.execute(select(func.count()).where(mine, _UNFINISHED)).scalar_one()


def _ids_of(player: str) -> Any:
    entered = select(entries.c.race).where(entries.c.player == player, entries.c.status != "left")
    return entered.union(select(races.c.id).where(races.c.host == player))


def involving(connection: Connection, player: str) -> list[str]:
    """Every race that shows the player's name."""
    return list(connection.scalars(_ids_of(player)))


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    query = select(races.c.id).where(_UNFINISHED, races.c.id.in_(_ids_of(player)))
    return list(connection.scalars(query.order_by(races.c.created_at.desc()).limit(limit)))


def add(connection: Connection, row: RaceRow) -> None:
    connection.execute(insert(races), {**vars(row), "host": row.host and row.host.id})


def change(connection: Connection, race: str, **values: Any) -> int:
    """Change a race, and give its new `rev`."""
    query = update(races).where(races.c.id == race).values(rev=races.c.rev + 1, **values)
    rev: int = connection.execute(query.returning(races.c.rev)).scalar_one()
    return rev


def change_entry(connection: Connection, race: str, player: str, rev: int, **values: Any) -> None:
    mine = update(entries).where(entries.c.race == race, entries.c.player == player)
    connection.execute(mine.values(rev=rev, **values))


def add_entry(connection: Connection, race: str, player: str, rev: int) -> None:
    row = {"race": race, "player": player, "status": "in", "joined": rev, "rev": rev}
    connection.execute(insert(entries), {**row, "home": 0, "moves": 0, "undos": 0})


def deal(connection: Connection, race: str, rev: int, new: Sequence[NewGame]) -> None:
    """Store entrants' games."""
    games.add(connection, new)
    connection.execute(
        update(entries).where(entries.c.race == race, entries.c.player == bindparam("of_player")),
        [
            {"of_player": row.player.id, "game": row.id, "home": home, "rev": rev}
            for row, home, _ in new
        ],
    )
