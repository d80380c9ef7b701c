"""Queries about tournaments and their members. A change here needs the tournament's row locked."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, select, text

from kibitz_protocol import Player

from .contests import ContestQueries
from .rows import Member, TournamentRow, Version
from .schema import OPEN_TO_ALL, UNFINISHED, members, races, tournaments
from .sets import ForEach, inserting

CANDIDATES_FOR_LISTING = 60

_QUERIES = ContestQueries(
    TournamentRow, tournaments, members, "state locked rev members rounds due_at host cohosts key"
)
get, lock, add = _QUERIES.get, _QUERIES.lock, _QUERIES.add
involving, mark_changed = _QUERIES.involving, _QUERIES.mark_changed

_DUE = (
    select(tournaments.c.id)
    .where(tournaments.c.due_at <= bindparam("now"))
    .limit(bindparam("limit", type_=tournaments.c.members.type))
)
_OPEN_TO_ALL = text(f"""SELECT id, (
        SELECT id FROM races WHERE tournament = listed.id AND {UNFINISHED}
        ORDER BY starts_at IS NULL, starts_at, round LIMIT 1)
    FROM tournaments AS listed
    WHERE {OPEN_TO_ALL} AND NOT (SELECT banned FROM players WHERE id = host)
    ORDER BY members DESC, created_at DESC LIMIT {CANDIDATES_FOR_LISTING}""")
_OWNERS = ForEach(
    [races.c.id],
    "SELECT id, tournament FROM given JOIN races USING (id) WHERE tournament IS NOT NULL",
)
_UNFINISHED_ROUNDS = ForEach(
    [races.c.tournament], f"SELECT id FROM given JOIN races USING (tournament) WHERE {UNFINISHED}"
)
_VERSIONS = ForEach(
    [tournaments.c.id],
    """SELECT id, rev, (
        SELECT 1 FROM races JOIN progress ON race = races.id
        WHERE tournament = tournaments.id AND state = 'running' AND outcome IS NOT NULL LIMIT 1
    ) FROM given JOIN tournaments USING (id)""",
)
_BEFORE_CREATE = ForEach(
    tournaments.c["host", "key"],
    """SELECT given.*,
        (SELECT id FROM tournaments WHERE host = given.host AND key = given.key),
        (SELECT count(*) FROM tournaments WHERE host = given.host AND state = 'open')
    FROM given""",
)
_MEMBERS = """SELECT members.tournament, id, name, bot, status, joined, scores
    FROM given JOIN members ON members.tournament = given.tournament AND {}
    JOIN players ON id = members.player"""
_MEMBERS_OF = ForEach(
    members.c["tournament", "player"], _MEMBERS.format("members.player = given.player")
)
_MEMBERS_SINCE = ForEach(members.c["tournament", "rev"], _MEMBERS.format("members.rev > given.rev"))
_SAVE_MEMBERS = inserting(
    members,
    "ON CONFLICT (tournament, player) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in members.c.keys()[2:]),
)


def _member(row: Sequence[Any]) -> Member:
    _, player, name, bot, status, joined, scores = row
    who = Player(id=player, name=name, bot=bool(bot))
    return Member(who, status, joined, tuple(orjson.loads(scores)))


def owners(connection: Connection, race_ids: Iterable[str]) -> dict[str, str]:
    """The tournament of each of these races that is a round."""
    return dict(_OWNERS(connection, [(race,) for race in race_ids]))


def unfinished_rounds(connection: Connection, ids: Iterable[str]) -> list[str]:
    return [race for (race,) in _UNFINISHED_ROUNDS(connection, [(one,) for one in ids])]


def members_since(connection: Connection, tournament: str, rev: int = 0) -> list[Member]:
    return list(map(_member, _MEMBERS_SINCE(connection, [(tournament, rev)])))


def members_of(
    connection: Connection, pairs: Collection[tuple[str, str]]
) -> list[tuple[str, Member]]:
    """The members that exist for these pairs of tournament and player, each with its tournament."""
    return [(row[0], _member(row)) for row in _MEMBERS_OF(connection, list(pairs))]


def versions(connection: Connection, ids: Sequence[str]) -> list[Version]:
    """`queued` counts only games' endings, since other moves can't change a tournament."""
    rows = _VERSIONS(connection, [(one,) for one in set(ids)])
    found = {one: Version(rev, bool(queued)) for one, rev, queued in rows}
    return [found.get(one, Version()) for one in ids]


def due(connection: Connection, now: int, limit: int) -> list[str]:
    return list(connection.scalars(_DUE, {"now": now, "limit": limit}))


def before_create(
    connection: Connection, hosts_and_keys: Sequence[tuple[str, str | None]]
) -> list[tuple[str | None, int]]:
    """The host's tournament with this key, if any, and how many open ones they host."""
    found = {row[:2]: (row[2], row[3]) for row in _BEFORE_CREATE(connection, hosts_and_keys)}
    return [found[one] for one in hosts_and_keys]


def save(connection: Connection, changed: Sequence[tuple[TournamentRow, Iterable[Member]]]) -> None:
    """Store tournaments as they now stand, each with its new and changed members."""
    _QUERIES.save(connection, (row for row, _ in changed))
    rows = [
        (row.id, one.player.id, one.status, one.joined, row.rev, one.points, _json(one.scores))
        for row, some in changed
        for one in some
    ]
    _SAVE_MEMBERS(connection, rows)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def open_to_all(connection: Connection) -> list[tuple[TournamentRow, str | None]]:
    """The largest public ones that anybody may join, each with the id of its next round, if any."""
    next_rounds: dict[str, str | None] = dict(connection.execute(_OPEN_TO_ALL).all())
    return [(row, next_rounds[row.id]) for row in get(connection, list(next_rounds)) if row]
