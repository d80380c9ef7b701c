"""Queries about players."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, Row, bindparam, case, select, update

from kibitz_protocol import Player, Preferences

from . import devices
from .rows import Account, Credential
from .schema import COHOST, UNFINISHED, credentials, players
from .search import folded
from .sets import ForEach, in_order, inserting

UNFINISHED_LISTED = 20


class Unfinished(NamedTuple):
    """The ids of a player's latest."""

    games: list[str]
    races: list[str]
    tournaments: list[str]


_ORDINARY = {"banned": False, "moderator": False, "deleted": False, "looks_stale": False}
_ADD = inserting(players)
_BY_TOKEN = ForEach(
    [credentials.c.hash],
    """SELECT players.*, hash, device, used_at FROM given
    JOIN credentials USING (hash)
    JOIN devices ON devices.player = credentials.player AND devices.id = device
    JOIN players ON players.id = credentials.player""",
)
_PREFERENCES = ForEach([players.c.id], "SELECT id, preferences FROM given JOIN players USING (id)")
_BY_ID = select(players).where(players.c.id == bindparam("player"))
_CHANGED_SINCE = select(players).where(players.c.changed_at >= bindparam("instant"))

# Runs that only wait for a rival come late, and a league's scheduled rounds last, soonest first, so
# that they can't crowd out the others.
_RECENCY = """CASE WHEN state = 'open' THEN coalesce(-starts_at, created_at)
    WHEN pool IS NOT NULL AND playing = 0 THEN created_at / 1000 ELSE created_at END"""
_COHOST = COHOST.format("given")
# Every part starts from the player's own rows. Given a join, a planner may start from all the
# unfinished races instead.
_UNFINISHED_SQL = f"""
    SELECT player,
        (SELECT string_agg(id, ' ') FROM (
            SELECT id FROM games WHERE player = given.player AND outcome IS NULL
            ORDER BY started_at DESC LIMIT {UNFINISHED_LISTED}
        ) AS latest),
        (SELECT string_agg(id, ' ') FROM (
            SELECT id FROM (
                SELECT id, {_RECENCY} AS recency FROM races
                WHERE host = given.player AND {UNFINISHED}
                UNION
                SELECT race, (
                    SELECT {_RECENCY} FROM races
                    WHERE id = race AND {UNFINISHED} AND (status <> 'left' OR {_COHOST})
                ) FROM entries WHERE player = given.player AND NOT settled
            ) AS involved
            WHERE recency IS NOT NULL ORDER BY recency DESC LIMIT {UNFINISHED_LISTED}
        ) AS latest),
        (SELECT string_agg(id, ' ') FROM (
            SELECT id FROM (
                SELECT id, created_at FROM tournaments WHERE host = given.player AND state = 'open'
                UNION
                SELECT tournament, (
                    SELECT created_at FROM tournaments
                    WHERE id = tournament AND state = 'open' AND (status = 'in' OR {_COHOST})
                ) FROM members WHERE player = given.player
            ) AS involved
            WHERE created_at IS NOT NULL ORDER BY created_at DESC LIMIT {UNFINISHED_LISTED}
        ) AS latest)
    FROM given"""
_UNFINISHED = ForEach([players.c.id.label("player")], _UNFINISHED_SQL)


def add(connection: Connection, new: Sequence[tuple[Player, devices.NewDevice]]) -> list[None]:
    """Store new players, each with their first device."""
    rows = [
        vars(player) | _ORDINARY | {"created_at": first.at, "folded_name": folded(player.name)}
        for player, first in new
    ]
    _ADD(connection, [in_order(_ADD, row) for row in rows])
    devices.add(connection, [first for _, first in new])
    return [None] * len(new)


def change(connection: Connection, player: str, now: int, **values: Any) -> None:
    """Set any of their columns, and have every server look at them again."""
    later = case((players.c.changed_at >= now, players.c.changed_at + 1), else_=now)
    connection.execute(
        update(players).where(players.c.id == player).values(changed_at=later, **values)
    )


def lock(connection: Connection, player: str) -> Account:
    """Lock a player who is known to exist."""
    return _account(connection.execute(_BY_ID.with_for_update(), {"player": player}).one())


def _preferences(stored: str | None) -> Preferences:
    return Preferences(**orjson.loads(stored or "{}"))


def preferences(connection: Connection, ids: Sequence[str]) -> list[Preferences]:
    found = dict(_PREFERENCES(connection, [(one,) for one in set(ids)]))
    return [_preferences(found.get(one)) for one in ids]


def prefer(connection: Connection, player: str, choices: dict[str, Any]) -> Preferences:
    """Add these to the player's choices, and give them all."""
    theirs = players.c.id == player
    before = connection.scalar(select(players.c.preferences).where(theirs).with_for_update())
    after = orjson.dumps(orjson.loads(before or "{}") | choices).decode()
    connection.execute(update(players).where(theirs).values(preferences=after))
    return _preferences(after)


def _account(row: Row[Any]) -> Account:
    player = Player(id=row.id, name=row.name, bot=bool(row.bot))
    return Account(
        player,
        _preferences(row.preferences),
        banned=bool(row.banned),
        changed_at=row.changed_at,
        moderator=bool(row.moderator),
        deleted=bool(row.deleted),
        own_name=row.own_name,
    )


def by_token(connection: Connection, hashes: Sequence[str]) -> list[Credential | None]:
    """A pairing code or a recovery key has no device, and so is never found."""
    rows = _BY_TOKEN(connection, [(one,) for one in hashes])
    found = {row.hash: Credential(row.hash, _account(row), row.device, row.used_at) for row in rows}
    return list(map(found.get, hashes))


def by_id(connection: Connection, player: str) -> Account | None:
    row = connection.execute(_BY_ID, {"player": player}).first()
    return _account(row) if row else None


def changed_since(connection: Connection, instant: int) -> list[Account]:
    return list(map(_account, connection.execute(_CHANGED_SINCE, {"instant": instant})))


def unfinished(connection: Connection, ids: Sequence[str]) -> list[Unfinished]:
    found = {
        player: Unfinished(*((some or "").split() for some in lists))
        for player, *lists in _UNFINISHED(connection, [(one,) for one in ids])
    }
    return [found[player] for player in ids]
