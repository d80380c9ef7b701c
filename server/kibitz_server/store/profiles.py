"""Queries behind a player's profile."""

from dataclasses import fields
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, FromClause, case, func, select, text, union

from kibitz_protocol.pages import GameSummary

from . import involvement
from .games import last_events
from .rows import RaceRow, TournamentRow, with_player
from .schema import LISTED, PUBLIC, entries, games, members, players, progress, races, tournaments


class Place(NamedTuple):
    """Where a player stands in a tournament, and the round that they should play next."""

    tournament: TournamentRow
    rank: int | None
    points: int | None
    waiting: RaceRow | None


_ASSISTED = (games.c.hints > 0) | games.c.hasty
# Asked with EXISTS, PostgreSQL would read everybody's entries for a page of a veteran's games.
_UNCONFIRMED = func.coalesce(
    select(entries.c.unconfirmed)
    .where(entries.c.race == games.c.race, entries.c.player == games.c.player)
    .correlate_except(entries)
    .scalar_subquery(),
    False,
)
_MARKS = {"assisted": _ASSISTED, "unconfirmed": _UNCONFIRMED}
SUMMARIES = select(
    *(
        _MARKS[one.name].label(one.name) if one.name in _MARKS else games.c[one.name]
        for one in fields(GameSummary)
    )
)


def recent(
    connection: Connection,
    player: str,
    offset: int,
    limit: int,
    *,
    own: bool,
    unfinished: bool = False,
) -> list[GameSummary]:
    query = SUMMARIES.where(games.c.player == player)
    if not own:  # The first form has no index, so that the search starts from unfinished games.
        query = query.where(text("audience NOT IN ('link', 'nobody')" if unfinished else PUBLIC))
    if unfinished:
        query = query.where(games.c.outcome.is_(None))
    query = query.order_by(games.c.started_at.desc(), games.c.id).offset(offset).limit(limit)
    rows = connection.execute(query).all()
    summaries = {row.id: GameSummary(**row._asdict()) for row in rows}
    # A game's row is updated only when it ends, so an unfinished game's counts are in its log.
    for last in last_events(connection, [row.id for row in rows if row.outcome is None]):
        event = orjson.loads(last.body)
        summaries[last.id].home, summaries[last.id].moves = event["home"], event["moves"]
    return list(summaries.values())


def summary(connection: Connection, game: str) -> GameSummary:
    """The summary of a game that has ended."""
    return GameSummary(**connection.execute(SUMMARIES.where(games.c.id == game)).one()._asdict())


def untallied(connection: Connection, player: str) -> list[str]:
    """The unfinished dailies that have something of the player's waiting for a tally."""
    dailies = select(races.c.id).where(text(LISTED), races.c.kind == "daily")
    queued = progress.c.race.in_(dailies), progress.c.player == player
    return list(connection.scalars(select(progress.c.race).where(*queued).distinct()))


def live_races(
    connection: Connection, player: str, offset: int, limit: int, *, own: bool
) -> list[tuple[RaceRow, dict[str, Any]]]:
    """Races that the player hosted, co-hosted or entered, with the rest of its `PlayedRace`."""
    seat = (entries.c.player == player) & (entries.c.status != "left")
    result = {
        "entered": entries.c.player.is_not(None),
        "outcome": games.c.outcome,
        "elapsed_ms": games.c.elapsed_ms,
        "assisted": func.coalesce(_ASSISTED, False),
    }
    query = (
        select(races, players.c.name, players.c.bot, *(one.label(n) for n, one in result.items()))
        .join(players, players.c.id == races.c.host)
        .outerjoin(entries, (entries.c.race == races.c.id) & seat)
        .outerjoin(games, games.c.id == entries.c.game)
        .where(races.c.id.in_(involvement.hosted_races(player, offset + limit, own=own)))
        .order_by(
            races.c.state.in_(("finished", "cancelled")), races.c.created_at.desc(), races.c.id
        )
    )
    return [
        (with_player(RaceRow, row, "host"), {name: row._mapping[name] for name in result})
        for row in connection.execute(query.offset(offset).limit(limit))
    ]


def places(
    connection: Connection, player: str, now: int, offset: int, limit: int, *, own: bool
) -> list[Place]:
    """The tournaments that the player hosts or co-hosts, or in whose standings they are."""
    line, rivals = (members.c.player == player) & _listed(members), members.alias()
    ahead = select(func.count()).where(
        rivals.c.tournament == tournaments.c.id,
        _listed(rivals),
        rivals.c.points > members.c.points,
    )
    theirs = union(
        select(members.c.tournament)
        .join(tournaments, tournaments.c.id == members.c.tournament)
        .where(
            members.c.player == player, _listed(members) | tournaments.c.cohosts.contains(player)
        )
        .correlate(None),
        select(tournaments.c.id).where(tournaments.c.host == player).correlate(None),
    )
    order = tournaments.c.state != "open", tournaments.c.created_at.desc(), tournaments.c.id
    # The page is chosen first, or SQLite would work out their rank in every tournament.
    page = select(tournaments.c.id).where(tournaments.c.id.in_(theirs)).correlate(None)
    if not own:
        page = page.where(tournaments.c.audience == "public")
    query = (
        select(tournaments, players.c.name, players.c.bot, members.c.points)
        .add_columns(ahead.scalar_subquery().label("ahead"))
        .join(players, players.c.id == tournaments.c.host)
        .outerjoin(members, (members.c.tournament == tournaments.c.id) & line)
        .where(tournaments.c.id.in_(page.order_by(*order).offset(offset).limit(limit)))
    )
    rows = connection.execute(query.order_by(*order)).all()
    waiting = _waiting(connection, player, [row.id for row in rows if row.state == "open"], now)
    return [
        Place(
            with_player(TournamentRow, row, "host"),
            None if row.points is None else row.ahead + 1,
            row.points,
            waiting.get(row.id),
        )
        for row in rows
    ]


def _listed(table: FromClause) -> ColumnElement[bool]:
    """As `Member.listed`."""
    return (table.c.status == "in") | ((table.c.status == "left") & (table.c.scores != "[]"))


def _waiting(connection: Connection, player: str, ids: list[str], now: int) -> dict[str, RaceRow]:
    """Each tournament's round to play next: one under way, or the soonest to close or start."""
    if not ids:
        return {}
    seated = (entries.c.status == "in") & games.c.outcome.is_(None)
    invited = (entries.c.status == "left") & (entries.c.mark == "invited") & ~races.c.locked
    when = case((races.c.state == "running", races.c.closes_at), else_=races.c.starts_at)
    place = func.row_number().over(
        partition_by=races.c.tournament,
        order_by=(
            ~(seated & (races.c.state != "open")),
            races.c.state == "open",
            func.coalesce(when, 0),
            races.c.round,
        ),
    )
    ranked = (
        select(races.c.id, place.label("place"))
        .join(entries, (entries.c.race == races.c.id) & (entries.c.player == player))
        .outerjoin(games, games.c.id == entries.c.game)
        .where(races.c.tournament.in_(ids), races.c.state.not_in(("finished", "cancelled")))
        .where(text("NOT settled"), seated | (invited & (races.c.closes_at > now)))
        .subquery()
    )
    first = (
        select(races, players.c.name, players.c.bot)
        .join(players, players.c.id == races.c.host)
        .join(ranked, (ranked.c.id == races.c.id) & (ranked.c.place == 1))
    )
    return {row.tournament: with_player(RaceRow, row, "host") for row in connection.execute(first)}
