"""Queries about the log of what moderators and the operator have done."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from kibitz_protocol import Player
from kibitz_protocol.moderation import Action

from . import counters
from .schema import actions, players
from .sets import ForEach


class Deed(NamedTuple):
    """An action, apart from who did it and when. `contests` are those that it changed."""

    kind: str
    player: str
    undo: bool = False
    game: str | None = None
    race: str | None = None
    tournament: str | None = None
    old_words: str | None = None
    new_words: str | None = None
    reason: str | None = None
    contests: Sequence[str] = ()


_TAKEN_AWAY = ForEach(
    [actions.c.player],
    """SELECT player, old_words FROM given JOIN actions USING (player)
    WHERE old_words IS NOT NULL AND NOT undo AND NOT undone""",
)
_MODERATORS = players.alias()
_SHOWN = (
    select(actions, func.coalesce(players.c.own_name, players.c.name).label("name"), players.c.bot)
    .add_columns(_MODERATORS.c.name.label("by_name"), _MODERATORS.c.bot.label("by_bot"))
    .join_from(actions, players, players.c.id == actions.c.player)
    .outerjoin(_MODERATORS, _MODERATORS.c.id == actions.c.moderator)
    .order_by(actions.c.id.desc())
)


def add(connection: Connection, deed: Deed, moderator: str | None, now: int) -> Action:
    (number,) = counters.take_ids(connection, "actions", 1)
    values = deed._asdict() | {"contests": " ".join(deed.contests), "undone": False}
    connection.execute(insert(actions).values(id=number, at=now, moderator=moderator, **values))
    return _action(connection.execute(_SHOWN.where(actions.c.id == number)).one())


def get(connection: Connection, action: int) -> tuple[Deed, bool] | None:
    """What was done, and whether it has been taken back."""
    row = connection.execute(select(actions).where(actions.c.id == action)).first()
    return (_deed(row), row.undone) if row else None


def in_force(connection: Connection, player: str, kind: str) -> dict[int, Deed]:
    """By id, the oldest first, what has been done to a player and not taken back."""
    about = actions.c.player == player, actions.c.kind == kind, ~actions.c.undo, ~actions.c.undone
    rows = connection.execute(select(actions).where(*about).order_by(actions.c.id))
    return {row.id: _deed(row) for row in rows}


def mark_undone(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(update(actions).where(actions.c.id.in_(ids)).values(undone=True))


def taken_away(connection: Connection, ids: Sequence[str]) -> list[list[str]]:
    """For each player, the names and titles that a moderator has replaced."""
    found: dict[str, list[str]] = {player: [] for player in ids}
    for player, words in _TAKEN_AWAY(connection, [(player,) for player in found]):
        found[player].append(words)
    return [found[player] for player in ids]


def page(
    connection: Connection, before: int | None, limit: int, player: str | None = None
) -> list[Action]:
    """The latest first."""
    wanted: list[ColumnElement[bool]] = [actions.c.id < before] if before else []
    wanted += [actions.c.player == player] if player else []
    return list(map(_action, connection.execute(_SHOWN.where(*wanted).limit(limit))))


def _deed(row: Row[Any]) -> Deed:
    deed = Deed(*(row._mapping[name] for name in Deed._fields))
    return deed._replace(contests=row.contests.split())


def _action(row: Row[Any]) -> Action:
    moderator = row.moderator and Player(id=row.moderator, name=row.by_name, bot=row.by_bot)
    return Action(
        id=row.id,
        at=row.at,
        moderator=moderator,
        kind=row.kind,
        undo=row.undo,
        undone=row.undone,
        player=Player(id=row.player, name=row.name, bot=row.bot),
        game=row.game,
        race=row.race,
        tournament=row.tournament,
        before=row.old_words,
        after=row.new_words,
        reason=row.reason,
        contests=len(row.contests.split()),
    )
