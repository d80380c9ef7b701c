"""Queries behind a player's profile."""

from dataclasses import fields
from typing import Any

import orjson
from sqlalchemy import Connection, case, func, select, union

from kibitz_protocol.pages import GameSummary, Stats

from .rows import RaceRow, with_player
from .schema import entries, events, games, players, races

_ASSISTED = (games.c.hints > 0) | games.c.hasty


def stats(connection: Connection, player: str) -> dict[str, Stats]:
    won = games.c.outcome == "won"
    clean = won & ~_ASSISTED
    rows = connection.execute(
        select(
            games.c.variant,
            func.count(),
            func.count(case((won, 1))),
            func.min(case((clean, games.c.elapsed_ms))),
            func.min(case((clean, games.c.moves))),
        )
        .where(games.c.player == player, games.c.outcome.is_not(None), ~games.c.custom)
        .group_by(games.c.variant)
    )
    return {
        variant: Stats(played=played, won=wins, best_time_ms=time, fewest_moves=moves)
        for variant, played, wins, time, moves in rows
    }


def dailies(connection: Connection, player: str) -> list[tuple[str, bool]]:
    """The date of each daily game that the player has won (True) or is still playing (False)."""
    rows = connection.execute(
        select(races.c.date, games.c.outcome)  # An entry learns its outcome a little later.
        .join_from(entries, races, races.c.id == entries.c.race)
        .join(games, games.c.id == entries.c.game)
        .where(entries.c.player == player, entries.c.status == "in", races.c.date.is_not(None))
        .where(func.coalesce(games.c.outcome, "won") == "won")
    )
    return [(day, outcome is not None) for day, outcome in rows]


def recent(connection: Connection, player: str, limit: int, *, own: bool) -> list[GameSummary]:
    columns = [games.c[field.name] for field in fields(GameSummary) if field.name != "assisted"]
    query = select(*columns, _ASSISTED.label("assisted")).where(games.c.player == player)
    if not own:
        query = query.where(games.c.audience == "public")
    rows = connection.execute(query.order_by(games.c.started_at.desc()).limit(limit)).all()
    summaries = [GameSummary(**row._asdict()) for row in rows]
    for game in summaries:
        if game.outcome is None:  # Its row waits for the end, so that a move is one insert.
            last = (
                select(events.c.body).where(events.c.game == game.id).order_by(events.c.seq.desc())
            )
            event = orjson.loads(connection.execute(last.limit(1)).scalar_one())
            game.home, game.moves = event["home"], event["moves"]
    return summaries


def live_races(
    connection: Connection, player: str, offset: int, limit: int, *, own: bool
) -> list[tuple[RaceRow, dict[str, Any]]]:
    """Races that the player hosted or entered, each with the rest of its `PlayedRace`."""
    seat = (entries.c.player == player) & (entries.c.status != "left")
    theirs = union(
        select(entries.c.race).where(seat), select(races.c.id).where(races.c.host == player)
    )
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
        .where(races.c.id.in_(theirs))
        .order_by(
            races.c.state.in_(("finished", "cancelled")), races.c.created_at.desc(), races.c.id
        )
    )
    if not own:
        query = query.where(races.c.audience == "public")
    return [
        (with_player(RaceRow, row, "host"), {name: row._mapping[name] for name in result})
        for row in connection.execute(query.offset(offset).limit(limit))
    ]
