"""Queries about races and their entries. A write here needs the race's row locked."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, func, insert, select, update

from kibitz_protocol import Player

from . import games
from .rows import Entry, NewGame, RaceRow, with_player
from .schema import entries, players, races

_UNFINISHED = races.c.state.in_(("open", "countdown", "running"))
_HOSTED = races.c.host == bindparam("player")
_LIMIT = bindparam("limit", type_=races.c.entrants.type)

_RACES = select(races, players.c.name, players.c.bot).outerjoin(
    players, players.c.id == races.c.host
)
_BY_ID = _RACES.where(races.c.id == bindparam("race"))
_PUBLIC = (
    _RACES.where(_UNFINISHED, races.c.audience == "public")
    .order_by(races.c.kind, races.c.created_at.desc())
    .limit(_LIMIT)
)
_REVS = select(races.c.id, races.c.rev).where(races.c.id.in_(bindparam("ids", expanding=True)))
_DAILY = select(races.c.id).where(
    races.c.variant == bindparam("variant"), races.c.date == bindparam("date")
)
_DUE = (
    select(races.c.id, races.c.due_at)
    .where(races.c.due_at.is_not(None))
    .order_by(races.c.due_at)
    .limit(_LIMIT)
)
_INVOLVING = (
    select(entries.c.race)
    .where(entries.c.player == bindparam("player"), entries.c.status != "left")
    .union(select(races.c.id).where(_HOSTED))
)
_INVOLVING_UNFINISHED = (
    select(races.c.id)
    .where(_UNFINISHED, races.c.id.in_(_INVOLVING))
    .order_by(races.c.created_at.desc())
    .limit(_LIMIT)
)
_CHANGE = (
    update(races)
    .where(races.c.id == bindparam("of_race"))
    .values(rev=races.c.rev + 1)
    .returning(races.c.rev)
)

_ENTRIES = (
    select(players.c.id, players.c.name, players.c.bot, *entries.c[Entry._fields[1:]])
    .join_from(entries, players, players.c.id == entries.c.player)
    .where(entries.c.race == bindparam("race"))
)
_CHANGED = _ENTRIES.where(entries.c.rev > bindparam("rev"))
_ENTRY = _ENTRIES.where(entries.c.player == bindparam("player"))
_ADD_ENTRY = insert(entries)
CHANGE_ENTRY = update(entries).where(
    entries.c.race == bindparam("of_race"), entries.c.player == bindparam("of_player")
)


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
        # Entries that are a little ahead of the row do no harm, unless the deal fell between.
        if row.dealt or not any(entry.game for entry in found):
            return row, found
    return row, []


def entry(connection: Connection, race: str, player: str) -> Entry | None:
    return next(iter(_entries(connection, _ENTRY, race=race, player=player)), None)


def seated(connection: Connection, race: str) -> list[Entry]:
    return _entries(connection, _ENTRIES.where(entries.c.status != "left"), race=race)


def revs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return dict(connection.execute(_REVS, {"ids": ids}).all())


def daily_id(connection: Connection, variant: str, date: str) -> str | None:
    race: str | None = connection.scalar(_DAILY, {"variant": variant, "date": date})
    return race


def days(connection: Connection, variant: str, before: str, limit: int) -> list[RaceRow]:
    query = _RACES.where(races.c.variant == variant, races.c.date < before)
    return _races(connection, query.order_by(races.c.date.desc()).limit(limit))


def public(connection: Connection, limit: int) -> list[RaceRow]:
    """Unfinished public races: the dailies, then the newest."""
    return _races(connection, _PUBLIC, limit=limit)


def next_due(connection: Connection, limit: int) -> dict[str, int]:
    """Soonest first."""
    return dict(connection.execute(_DUE, {"limit": limit}).all())


def before_create(connection: Connection, host: str, key: str | None) -> tuple[str | None, int]:
    """The host's race with this key, if any, and how many unfinished ones they host."""
    mine = races.c.host == host
    if key and (race := connection.scalar(select(races.c.id).where(mine, races.c.key == key))):
        return race, 0
    return None, connection.execute(select(func.count()).where(mine, _UNFINISHED)).scalar_one()


def involving(connection: Connection, player: str) -> list[str]:
    """Every race that shows the player's name."""
    return list(connection.scalars(_INVOLVING, {"player": player}))


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    return list(connection.scalars(_INVOLVING_UNFINISHED, {"player": player, "limit": limit}))


def add(connection: Connection, row: RaceRow) -> None:
    connection.execute(insert(races), {**vars(row), "host": row.host and row.host.id})


def change(connection: Connection, race: str, **values: Any) -> int:
    """Change a race, and give its new `rev`."""
    rev: int = connection.execute(_CHANGE, {"of_race": race, **values}).scalar_one()
    return rev


def change_entry(connection: Connection, race: str, player: str, rev: int, **values: Any) -> None:
    connection.execute(CHANGE_ENTRY, {"of_race": race, "of_player": player, "rev": rev, **values})


def add_entry(connection: Connection, race: str, player: str, rev: int) -> None:
    row = {"race": race, "player": player, "status": "in", "joined": rev, "rev": rev}
    connection.execute(_ADD_ENTRY, {**row, "home": 0, "moves": 0, "undos": 0})


def deal(connection: Connection, race: str, rev: int, new: Sequence[NewGame]) -> None:
    """Store entrants' games."""
    games.add(connection, new)
    connection.execute(
        CHANGE_ENTRY,
        [
            {"of_race": race, "of_player": row.player.id, "game": row.id, "home": home, "rev": rev}
            for row, home, _ in new
        ],
    )
