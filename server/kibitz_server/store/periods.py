"""Queries about the tables of weeks and months."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, Row, func, select, text, update

from kibitz_protocol import Player
from kibitz_protocol.periods import PeriodStanding

from .races import RACES, read_races
from .ranks import shared_ranks
from .rows import RaceRow
from .schema import UNSCORED, entries, period_scores, players, races
from .sets import ForEach, inserting

Days = list[int | None]

_ADD = inserting(period_scores, "ON CONFLICT DO NOTHING")
_ROWS = """SELECT player, days FROM given JOIN period_scores USING (period, player)
    ORDER BY player"""
_LOCK = ForEach(
    period_scores.c["period", "player"], f"{_ROWS} FOR UPDATE OF period_scores", sqlite=[_ROWS]
)
_SAVE = ForEach(
    period_scores.c["period", "player", "points", "days"],
    """UPDATE period_scores SET points = given.points, days = given.days FROM given
    WHERE period_scores.period = given.period AND period_scores.player = given.player""",
)
_UNSCORED = RACES.where(text(UNSCORED)).order_by(races.c.date.desc()).limit(1)
_LINES = select(*players.c["id", "name", "bot"], *period_scores.c["points", "days"]).join_from(
    period_scores, players, players.c.id == period_scores.c.player
)


def next_unscored(connection: Connection) -> RaceRow | None:
    """The latest daily that has stored ranks, and points that are missing or out of date."""
    return next(iter(read_races(connection, _UNSCORED)), None)


def disqualified(connection: Connection, race: str, board: int) -> list[str]:
    its = entries.c.race == race, entries.c.board == board, entries.c.rank.is_not(None)
    return list(
        connection.scalars(select(entries.c.player).where(*its, entries.c.status == "disqualified"))
    )


def lock_days(
    connection: Connection, period: str, ids: Iterable[str], bot: bool, length: int
) -> dict[str, Days]:
    """These players' points on each day. Whoever has no line yet is given an empty one."""
    keys, empty = [(period, one) for one in sorted(ids)], orjson.dumps([None] * length).decode()
    _ADD(connection, [(*key, bot, 0, empty) for key in keys])
    return {player: orjson.loads(days) for player, days in _LOCK(connection, keys)}


def save(connection: Connection, period: str, lines: Iterable[tuple[str, int, Days]]) -> None:
    """Store each player's total, and their points on each day."""
    rows = [(period, player, total, orjson.dumps(days).decode()) for player, total, days in lines]
    _SAVE(connection, rows)


def mark_scored(connection: Connection, race: RaceRow) -> None:
    """If the race has changed since it was read, it is left to be scored again."""
    unchanged = races.c.rev == race.rev
    connection.execute(update(races).where(races.c.id == race.id).values(scored=unchanged))


def scored_dates(connection: Connection, variant: str, first: str, last: str) -> list[str]:
    days = races.c.variant == variant, races.c.date.between(first, last), races.c.scored
    return list(connection.scalars(select(races.c.date).where(*days).order_by(races.c.date)))


def _in_table(period: str, bots: bool) -> Sequence[ColumnElement[bool]]:
    listed = period_scores.c.points > text("0")
    return listed, period_scores.c.period == period, period_scores.c.bot == bots


def count(connection: Connection, period: str, bots: bool, above: int = 0) -> int:
    """How many are in a table with more points than `above`."""
    higher = *_in_table(period, bots), period_scores.c.points > above
    return connection.scalar(select(func.count()).where(*higher)) or 0


def page(
    connection: Connection, period: str, bots: bool, offset: int, limit: int
) -> list[PeriodStanding]:
    order = period_scores.c.points.desc(), period_scores.c.player
    query = _LINES.where(*_in_table(period, bots)).order_by(*order).offset(offset).limit(limit)
    rows = connection.execute(query).all()
    first = count(connection, period, bots, above=rows[0].points) + 1 if rows else 0
    ranks = shared_ranks([row.points for row in rows], first, offset)
    return list(map(_standing, ranks, rows))


def of_player(connection: Connection, period: str, player: Player) -> PeriodStanding | None:
    query = _LINES.where(*_in_table(period, player.bot), period_scores.c.player == player.id)
    if (row := connection.execute(query).first()) is None:
        return None
    return _standing(count(connection, period, player.bot, above=row.points) + 1, row)


def _standing(rank: int, row: Row[Any]) -> PeriodStanding:
    player = Player(id=row.id, name=row.name, bot=row.bot)
    return PeriodStanding(rank=rank, player=player, points=row.points, days=orjson.loads(row.days))
