"""Queries about a player's devices and credentials. A change here needs the player's row locked."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from .schema import credentials, devices, players
from .sets import ForEach

# The first device's row is made when there is first something to say of it.
_NOTE_USE = ForEach(
    devices.c["player", "id", "label", "used_at"],
    """INSERT INTO devices (player, id, label, added_at, used_at)
    SELECT player, given.id, label, created_at, used_at
    FROM given JOIN players ON players.id = player
    WHERE given.id = 'first' OR EXISTS (
        SELECT 1 FROM devices WHERE player = given.player AND id = given.id
    )
    ON CONFLICT (player, id) DO UPDATE
    SET used_at = excluded.used_at, label = coalesce(devices.label, excluded.label)""",
)


def note_use(
    connection: Connection, uses: Sequence[tuple[str, str, str | None, int]]
) -> list[None]:
    """For each player and device, a label if it has none, and its last use. It needs no lock."""
    _NOTE_USE(connection, sorted({one[:2]: one for one in uses}.values()))
    return [None] * len(uses)


def listed(connection: Connection, player: str) -> Sequence[Row[Any]]:
    query = select(devices).where(devices.c.player == player)
    return connection.execute(query.order_by(devices.c.added_at, devices.c.id)).all()


def joined_at(connection: Connection, player: str) -> int:
    at: int = connection.execute(
        select(players.c.created_at).where(players.c.id == player)
    ).scalar_one()
    return at


def add(connection: Connection, player: str, device: str, label: str | None, now: int) -> None:
    row = {"player": player, "id": device, "label": label, "added_at": now, "used_at": now}
    connection.execute(insert(devices), row)


def grant(
    connection: Connection, kind: str, hashed: str, player: str, device: str, now: int, keep: int
) -> None:
    """Add a credential. Of the device's others of its kind, only the latest `keep` stay."""
    alike = (
        credentials.c.player == player,
        credentials.c.device == device,
        credentials.c.kind == kind,
    )
    old = select(credentials.c.hash).where(*alike).order_by(credentials.c.at.desc()).offset(keep)
    connection.execute(delete(credentials).where(credentials.c.hash.in_(old)))
    row = {"hash": hashed, "kind": kind, "player": player, "device": device, "at": now}
    connection.execute(insert(credentials), row)


def renew(connection: Connection, hashed: str, now: int) -> None:
    connection.execute(update(credentials).where(credentials.c.hash == hashed).values(at=now))


def code_holder(connection: Connection, hashed: str, made_since: int) -> str | None:
    good = credentials.c.hash == hashed, credentials.c.kind == "code", credentials.c.at > made_since
    player: str | None = connection.scalar(select(credentials.c.player).where(*good))
    return player


def spend_code(connection: Connection, hashed: str) -> bool:
    return bool(
        connection.execute(delete(credentials).where(credentials.c.hash == hashed)).rowcount
    )


def sign_out(connection: Connection, player: str, device: str | None) -> None:
    """One device, or with None all. Every code goes too, since that device may have seen it."""
    keys = delete(credentials).where(credentials.c.player == player)
    rows = delete(devices).where(devices.c.player == player)
    if device is not None:
        keys = keys.where((credentials.c.device == device) | (credentials.c.kind == "code"))
        rows = rows.where(devices.c.id == device)
    connection.execute(keys)
    connection.execute(rows)
