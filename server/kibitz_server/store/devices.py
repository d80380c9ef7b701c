"""Queries about a player's devices and credentials. A change here needs the player's row locked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, select, update

from kibitz_protocol import Device

from .schema import credentials, devices
from .sets import ForEach, inserting

Kind = Literal["token", "cookie", "code", "key"]
NO_DEVICE = ""


class NewDevice(NamedTuple):
    player: str
    id: str
    label: str | None
    token_hash: str
    at: int


class Grant(NamedTuple):
    """A row of `credentials`."""

    hash: str
    kind: Kind
    player: str
    device: str
    at: int
    salt: str | None = None


_ADD, _GRANT = inserting(devices), inserting(credentials)
_NOTE_USE = ForEach(
    devices.c["player", "id", "label", "used_at"],
    """UPDATE devices SET used_at = given.used_at, label = coalesce(devices.label, given.label)
    FROM given WHERE devices.player = given.player AND devices.id = given.id""",
)


def add(connection: Connection, new: Sequence[NewDevice]) -> None:
    _ADD(connection, [(one.player, one.id, one.label, one.at, one.at) for one in new])
    _GRANT(connection, [Grant(one.token_hash, "token", one.player, one.id, one.at) for one in new])


def note_use(
    connection: Connection, uses: Sequence[tuple[str, str, str | None, int]]
) -> list[None]:
    """Store when each device was used, and its label if it has none. This needs no lock."""
    _NOTE_USE(connection, sorted({one[:2]: one for one in uses}.values()))
    return [None] * len(uses)


def rename(connection: Connection, player: str, device: str, label: str) -> bool:
    """False if they have no such device."""
    its = devices.c.player == player, devices.c.id == device
    return bool(connection.execute(update(devices).where(*its).values(label=label)).rowcount)


def listed(connection: Connection, player: str, current: str = NO_DEVICE) -> list[Device]:
    """Oldest first."""
    query = select(*devices.c["id", "label", "added_at", "used_at"]).where(
        devices.c.player == player
    )
    rows = connection.execute(query.order_by(devices.c.added_at, devices.c.id))
    return [Device(**row._asdict(), current=row.id == current) for row in rows]


def grant(connection: Connection, new: Grant) -> None:
    _GRANT(connection, [new])


def granted(connection: Connection, player: str, kind: Kind) -> list[Grant]:
    """The player's credentials of one kind, oldest first."""
    query = select(credentials).where(credentials.c.player == player, credentials.c.kind == kind)
    return [Grant(*row) for row in connection.execute(query.order_by(credentials.c.at))]


def find(connection: Connection, hashed: str, kind: Kind) -> Grant | None:
    query = select(credentials).where(credentials.c.hash == hashed, credentials.c.kind == kind)
    row = connection.execute(query).first()
    return Grant(*row) if row else None


def revoke(connection: Connection, old: Sequence[Grant]) -> None:
    if hashes := [one.hash for one in old]:
        connection.execute(delete(credentials).where(credentials.c.hash.in_(hashes)))


def sign_out(connection: Connection, player: str, device: str) -> None:
    """Every pairing code goes too, since the device may have seen it."""
    its = (credentials.c.device == device) | (credentials.c.kind == "code")
    connection.execute(delete(credentials).where(credentials.c.player == player, its))
    connection.execute(delete(devices).where(devices.c.player == player, devices.c.id == device))


def sign_out_everywhere(connection: Connection, player: str) -> None:
    """Leave the player no device and no credential."""
    for table in (credentials, devices):
        connection.execute(delete(table).where(table.c.player == player))
