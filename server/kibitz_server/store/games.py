"""Queries about games and their events."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, insert, select

from .rows import GameRow, NewGame, with_player
from .schema import events, games, players

_UNFINISHED = games.c.outcome.is_(None)


def add(connection: Connection, new: Sequence[NewGame]) -> None:
    connection.execute(
        insert(games),
        [{**vars(row), "player": row.player.id, "home": home, "moves": 0} for row, home, _ in new],
    )
    connection.execute(
        insert(events), [{"game": row.id, "seq": 1, "body": dealt} for row, _, dealt in new]
    )


def load(connection: Connection, ids: Sequence[str]) -> list[tuple[GameRow, list[bytes]]]:
    """Those of the games that exist, each with all its events."""
    rows = connection.execute(
        select(games, players.c.name, players.c.bot)
        .join(players, players.c.id == games.c.player)
        .where(games.c.id.in_(ids))
    ).all()
    logs: dict[str, list[bytes]] = {}
    for game, body in connection.execute(
        select(events.c.game, events.c.body)
        .where(events.c.game.in_(ids))
        .order_by(events.c.game, events.c.seq)
    ):
        logs.setdefault(game, []).append(body)
    return [(with_player(GameRow, row, "player"), logs[row.id]) for row in rows if row.id in logs]


def events_after(connection: Connection, game: str, seq: int) -> list[bytes]:
    query = select(events.c.body).where(events.c.game == game, events.c.seq > seq)
    return list(connection.scalars(query.order_by(events.c.seq)))


def latest_seqs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    latest = select(func.max(events.c.seq)).where(events.c.game == games.c.id).scalar_subquery()
    rows = connection.execute(select(games.c.id, latest).where(games.c.id.in_(ids)))
    return dict(rows.all())


def before_start(
    connection: Connection, player: str, key: str | None, since: int
) -> tuple[str | None, int]:
    """The player's game with this key, if any, and their unfinished games begun after `since`."""
    mine = games.c.player == player
    if key and (game := connection.scalar(select(games.c.id).where(mine, games.c.key == key))):
        return game, 0
    recent = select(func.count()).where(mine, _UNFINISHED, games.c.started_at > since)
    return None, connection.execute(recent).scalar_one()


def latest(connection: Connection, player: str, limit: int, *, unfinished: bool) -> list[str]:
    query = select(games.c.id).where(games.c.player == player, *[_UNFINISHED] * unfinished)
    return list(connection.scalars(query.order_by(games.c.started_at.desc()).limit(limit)))


def next_deadlines(connection: Connection, limit: int) -> list[tuple[str, int]]:
    query = select(games.c.id, games.c.deadline).where(_UNFINISHED, games.c.deadline.is_not(None))
    rows = connection.execute(query.order_by(games.c.deadline).limit(limit))
    return [(game, deadline) for game, deadline in rows]


def forget_old(connection: Connection, player: str, keep: int) -> None:
    """Delete a house bot's games but for the latest."""
    query = select(games.c.id).where(games.c.player == player).order_by(games.c.started_at.desc())
    if old := connection.scalars(query.offset(keep).limit(20)).all():
        connection.execute(delete(events).where(events.c.game.in_(old)))
        connection.execute(delete(games).where(games.c.id.in_(old)))
