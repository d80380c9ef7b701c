"""Queries about reports, and the evidence that moderators judge them by."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, update

from kibitz_protocol import Player
from kibitz_protocol.moderation import Case, Cases, JudgedGame, Reported

from .profiles import SUMMARIES
from .schema import entries, games, players, races, reports
from .sets import inserting

THINGS_SHOWN = 5


class NewReport(NamedTuple):
    """A row of `reports`."""

    player: str
    reason: str
    about: str
    reporter: str
    at: int
    words: str | None = None
    game: str | None = None
    race: str | None = None
    tournament: str | None = None
    closed_by: None = None


_ADD = inserting(reports, "ON CONFLICT DO NOTHING")
_OPEN = reports.c.closed_by.is_(None)
_REPORTERS = func.count(reports.c.reporter.distinct()).label("reporters")
_LATEST = func.max(reports.c.at).label("latest_at")
_CASES = (
    select(*reports.c["player", "reason"], _REPORTERS, _LATEST)
    .where(_OPEN)
    .group_by(*reports.c["player", "reason"])
)
_JUDGED = (
    SUMMARIES.add_columns(
        games.c.pace.label("pace_ms"),
        (func.coalesce(entries.c.status, "") == "disqualified").label("disqualified"),
        (func.coalesce(races.c.state, "finished") != "finished").label("sealed"),
    )
    .outerjoin(races, races.c.id == games.c.race)
    .outerjoin(entries, (entries.c.race == games.c.race) & (entries.c.player == games.c.player))
)


def add(connection: Connection, new: Sequence[NewReport]) -> list[None]:
    """One that its reporter has made before changes nothing, even if that one is closed."""
    _ADD(connection, sorted(new, key=lambda one: one[:4]))
    return [None] * len(new)


def any_open(connection: Connection, player: str, reason: str) -> bool:
    theirs = _CASES.where(reports.c.player == player, reports.c.reason == reason)
    return connection.execute(theirs).first() is not None


def close(
    connection: Connection,
    action: int,
    player: str,
    reason: str | None,
    about: Sequence[str] | None = None,
) -> None:
    """Close the open reports about a player. None stands for any `reason`, or anything `about`."""
    chosen: list[ColumnElement[bool]] = [_OPEN, reports.c.player == player]
    chosen += [reports.c.reason == reason] if reason else []
    if about is not None:  # There may be more of these than a statement can hold.
        reported = connection.scalars(select(reports.c.about).where(*chosen).distinct())
        chosen.append(reports.c.about.in_(set(about).intersection(reported)))
    connection.execute(update(reports).where(*chosen).values(closed_by=action))


def reopen(connection: Connection, player: str, actions: Sequence[int]) -> None:
    closed = reports.c.player == player, reports.c.closed_by.in_(actions)
    connection.execute(update(reports).where(*closed).values(closed_by=None))


def cases(connection: Connection, offset: int, limit: int) -> Cases:
    grouped = _CASES.subquery()
    rows = connection.execute(
        select(grouped, func.coalesce(players.c.own_name, players.c.name).label("name"))
        .add_columns(*players.c["bot", "banned", "deleted"])
        .join(players, players.c.id == grouped.c.player)
        .order_by(grouped.c.reporters.desc(), grouped.c.latest_at.desc(), *grouped.c[:2])
        .offset(offset)
        .limit(limit)
    )
    found = [
        Case(
            player=Player(id=row.player, name=row.name, bot=row.bot),
            banned=row.banned,
            deleted=row.deleted,
            reason=row.reason,
            reporters=row.reporters,
            latest_at=row.latest_at,
            reported=_most_reported(connection, row.player, row.reason),
        )
        for row in rows.all()
    ]
    total = connection.execute(select(func.count()).select_from(grouped)).scalar_one()
    return Cases(cases=found, total=total)


def _most_reported(connection: Connection, player: str, reason: str) -> list[Reported]:
    details = reports.c["words", "game", "race", "tournament"]
    rows = connection.execute(
        select(*(func.max(one).label(one.name) for one in details), _REPORTERS)
        .where(_OPEN, reports.c.player == player, reports.c.reason == reason)
        .group_by(reports.c.about)
        .order_by(_REPORTERS.desc(), func.max(reports.c.at).desc(), reports.c.about)
        .limit(THINGS_SHOWN)
    ).all()
    judged = connection.execute(_JUDGED.where(games.c.id.in_([row.game for row in rows])))
    by_id = {row.id: JudgedGame(**row._asdict()) for row in judged}
    return [Reported(**{**row._asdict(), "game": by_id.get(row.game)}) for row in rows]


def latest_games(connection: Connection, player: str, limit: int) -> list[JudgedGame]:
    """The player's latest public games that have ended after some moves."""
    theirs = games.c.player == player, games.c.audience == "public", games.c.moves > 0
    query = _JUDGED.where(*theirs, games.c.outcome.is_not(None))
    rows = connection.execute(query.order_by(games.c.started_at.desc(), games.c.id).limit(limit))
    return [JudgedGame(**row._asdict()) for row in rows]
