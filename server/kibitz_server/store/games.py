"""Queries about games and their events.

Here and in the other query modules, a statement that runs often is built once: building one costs
three times as much as running it.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from .rows import GameRow, NewGame, with_player
from .schema import events, games, players

_UNFINISHED = games.c.outcome.is_(None)
_MINE = games.c.player == bindparam("player")
_IDS = bindparam("ids", expanding=True, type_=games.c.id.type)

_ADD_GAME, _ADD_EVENT = insert(games), insert(events)
_GAMES = (
    select(games, players.c.name, players.c.bot)
    .join(players, players.c.id == games.c.player)
    .where(games.c.id.in_(_IDS))
)
_LOGS = (
    select(events.c.game, events.c.body)
    .where(events.c.game.in_(_IDS))
    .order_by(events.c.game, events.c.seq)
)
_EVENTS_AFTER = (
    select(events.c.body)
    .where(events.c.game == bindparam("game"), events.c.seq > bindparam("seq"))
    .order_by(events.c.seq)
)
_LATEST_SEQS = select(
    games.c.id, select(func.max(events.c.seq)).where(events.c.game == games.c.id).scalar_subquery()
).where(games.c.id.in_(_IDS))
_BY_KEY = select(games.c.id).where(_MINE, games.c.key == bindparam("key"))
_COUNT_RECENT = select(func.count()).where(
    _MINE, _UNFINISHED, games.c.started_at > bindparam("since")
)
_LATEST = select(games.c.id).where(_MINE).order_by(games.c.started_at.desc())
_LATEST_UNFINISHED = _LATEST.where(_UNFINISHED).limit(bindparam("limit"))
_DEADLINES = (
    select(games.c.id, games.c.deadline)
    .where(_UNFINISHED, games.c.deadline.is_not(None))
    .order_by(games.c.deadline)
    .limit(bindparam("limit"))
)


def add(connection: Connection, new: Sequence[NewGame]) -> None:
    connection.execute(
        _ADD_GAME,
        [{**vars(row), "player": row.player.id, "home": home, "moves": 0} for row, home, _ in new],
    )
    connection.execute(
        _ADD_EVENT, [{"game": row.id, "seq": 1, "body": dealt} for row, _, dealt in new]
    )


def load(connection: Connection, ids: Sequence[str]) -> list[tuple[GameRow, list[bytes]]]:
    """Those of the games that exist, each with all its events."""
    rows = connection.execute(_GAMES, {"ids": ids}).all()
    logs: dict[str, list[bytes]] = {}
    for game, body in connection.execute(_LOGS, {"ids": ids}).all():
        logs.setdefault(game, []).append(body)
    return [(with_player(GameRow, row, "player"), logs[row.id]) for row in rows if row.id in logs]


def events_after(connection: Connection, game: str, seq: int) -> list[bytes]:
    return list(connection.scalars(_EVENTS_AFTER, {"game": game, "seq": seq}).all())


def latest_seqs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return dict(connection.execute(_LATEST_SEQS, {"ids": ids}).all())


def before_start(
    connection: Connection, player: str, key: str | None, since: int
) -> tuple[str | None, int]:
    """The player's game with this key, if any, and their unfinished games begun after `since`."""
    if key and (game := connection.scalar(_BY_KEY, {"player": player, "key": key})):
        return game, 0
    return None, connection.execute(_COUNT_RECENT, {"player": player, "since": since}).scalar_one()


def latest(connection: Connection, player: str) -> str | None:
    game: str | None = connection.scalar(_LATEST.limit(1), {"player": player})
    return game


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    return list(connection.scalars(_LATEST_UNFINISHED, {"player": player, "limit": limit}))


def next_deadlines(connection: Connection, limit: int) -> dict[str, int]:
    """Soonest first."""
    return dict(connection.execute(_DEADLINES, {"limit": limit}).all())


def forget_old(connection: Connection, player: str, keep: int) -> None:
    """Delete a house bot's games but for the latest."""
    if old := connection.scalars(_LATEST.offset(keep).limit(20), {"player": player}).all():
        connection.execute(delete(events).where(events.c.game.in_(old)))
        connection.execute(delete(games).where(games.c.id.in_(old)))
