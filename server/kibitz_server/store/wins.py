"""Queries about people's clean wins."""

from collections.abc import Collection

from sqlalchemy import Connection, select, text

from .rows import RaceRow
from .schema import CLEAN_WIN, games, races
from .sets import ForEach

_BEST_PACES = ForEach(
    games.c["player", "variant"],
    f"""SELECT given.*, (
        SELECT pace FROM games
        WHERE player = given.player AND variant = given.variant AND {CLEAN_WIN} AND fresh
        AND NOT EXISTS (SELECT 1 FROM entries
            WHERE race = games.race AND player = games.player AND status = 'disqualified')
        ORDER BY pace LIMIT 1
    ) FROM given""",
)


def best_paces(
    connection: Connection, keys: Collection[tuple[str, str]]
) -> dict[tuple[str, str], float | None]:
    """For each pair of player and variant, the best pace of a clean win on a fresh deal."""
    rows = _BEST_PACES(connection, list(keys))
    return {(player, variant): pace for player, variant, pace in rows}


def latest_times(connection: Connection, race: RaceRow, before: int, limit: int) -> list[int]:
    """The times of the latest public wins of a race's variant, on other deals than its own.

    It leaves out races that haven't finished, or it could tell a duel's taker how its run ended.
    """
    its_state = select(races.c.state).where(races.c.id == games.c.race).scalar_subquery()
    query = (
        select(games.c.elapsed_ms)
        .where(text(f"{CLEAN_WIN} AND NOT custom"), games.c.variant == race.variant)
        .where(games.c.started_at < before, games.c.audience == "public")
        .where(games.c.race.is_(None) | ((games.c.race != race.id) & (its_state == "finished")))
    )
    return list(connection.scalars(query.order_by(games.c.started_at.desc()).limit(limit)))
