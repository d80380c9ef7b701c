"""Queries about who is at each contest that waits for people, on any server."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete

from .schema import presence
from .sets import ForEach, inserting

_REPORT = inserting(
    presence, "ON CONFLICT (race, player, server) DO UPDATE SET until = excluded.until"
)
_ELSEWHERE = ForEach(
    presence.c["race", "server"],
    """SELECT presence.race, player, max(until) FROM given
    JOIN presence ON presence.race = given.race AND presence.server <> given.server
    GROUP BY presence.race, player""",
)


def report(
    connection: Connection, server: str, seats: dict[tuple[str, str], int], forget_before: int
) -> None:
    """Say until when each pair of race and player counts as here."""
    _REPORT(connection, [(*seat, server, until) for seat, until in seats.items()])
    connection.execute(delete(presence).where(presence.c.until < forget_before))


def elsewhere(
    connection: Connection, server: str, races: Sequence[str]
) -> dict[str, dict[str, int]]:
    """For each race, until when the other servers count each player as here."""
    found: dict[str, dict[str, int]] = {race: {} for race in races}
    for race, player, until in _ELSEWHERE(connection, [(race, server) for race in races]):
        found[race][player] = until
    return found
