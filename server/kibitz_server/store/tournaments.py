"""Queries about tournaments and their members. A change here needs the tournament's row locked."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, select, update

from kibitz_protocol import Player

from .races import Version
from .rows import Member, TournamentRow, with_player
from .schema import UNFINISHED, members, races, tournaments
from .sets import ForEach, in_order, inserting, inserting_new

_DUE = (
    select(tournaments.c.id)
    .where(tournaments.c.due_at <= bindparam("now"))
    .limit(bindparam("limit", type_=tournaments.c.members.type))
)
_INVOLVING = (
    select(members.c.tournament)
    .where(members.c.player == bindparam("player"), members.c.status != "removed")
    .union(select(tournaments.c.id).where(tournaments.c.host == bindparam("player")))
)
_BY_ID_SQL = """
    SELECT tournaments.*, name, bot FROM tournaments JOIN players ON players.id = host
    WHERE tournaments.id IN (SELECT id FROM given) ORDER BY tournaments.id"""
_BY_ID, _LOCK, _LOCK_IF_FREE = (
    ForEach([tournaments.c.id], f"{_BY_ID_SQL} {how}", sqlite=[_BY_ID_SQL])
    for how in ("", "FOR UPDATE OF tournaments", "FOR UPDATE OF tournaments SKIP LOCKED")
)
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
_ADD = inserting_new(tournaments)
_CHANGING = ("state", "locked", "rev", "members", "rounds", "due_at")
_SAVE = ForEach(
    tournaments.c[("id", *_CHANGING)],
    f"""UPDATE tournaments SET {", ".join(f"{name} = given.{name}" for name in _CHANGING)}
    FROM given WHERE tournaments.id = given.id""",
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


def _by_id(connection: Connection, query: ForEach, ids: Iterable[str]) -> dict[str, TournamentRow]:
    rows = query(connection, [(one,) for one in ids])
    return {row.id: with_player(TournamentRow, row, "host") for row in rows}


def _member(row: Sequence[Any]) -> Member:
    _, player, name, bot, status, joined, scores = row
    who = Player(id=player, name=name, bot=bool(bot))
    return Member(who, status, joined, tuple(orjson.loads(scores)))


def get(connection: Connection, ids: Sequence[str]) -> list[TournamentRow | None]:
    return list(map(_by_id(connection, _BY_ID, ids).get, ids))


def lock(connection: Connection, ids: Iterable[str], *, wait: bool) -> dict[str, TournamentRow]:
    """The tournaments, locked. Unless it may `wait`, it leaves out any that another holds."""
    return _by_id(connection, _LOCK if wait else _LOCK_IF_FREE, sorted(ids))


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
    """Of what is queued, only a game's ending can change a tournament."""
    rows = _VERSIONS(connection, [(one,) for one in set(ids)])
    found = {one: Version(rev, bool(queued)) for one, rev, queued in rows}
    return [found.get(one, Version(0, False)) for one in ids]


def due(connection: Connection, now: int, limit: int) -> list[str]:
    return list(connection.scalars(_DUE, {"now": now, "limit": limit}))


def before_create(
    connection: Connection, hosts_and_keys: Sequence[tuple[str, str | None]]
) -> list[tuple[str | None, int]]:
    """The host's tournament with this key, if any, and how many open ones they host."""
    found = {row[:2]: (row[2], row[3]) for row in _BEFORE_CREATE(connection, hosts_and_keys)}
    return [found[one] for one in hosts_and_keys]


def involving(connection: Connection, player: str) -> list[str]:
    """Every tournament that may show the player's name."""
    return list(connection.scalars(_INVOLVING, {"player": player}))


def add(connection: Connection, new: Sequence[TournamentRow]) -> list[bool]:
    """False for a tournament whose key is taken."""
    rows = [in_order(_ADD, {**vars(row), "host": row.host.id}) for row in new]
    added = {one for (one,) in _ADD(connection, rows)}
    return [row.id in added for row in new]


def save(connection: Connection, changed: Sequence[tuple[TournamentRow, Iterable[Member]]]) -> None:
    """Store tournaments as they now stand, each with its new and changed members."""
    _SAVE(connection, [in_order(_SAVE, vars(row)) for row, _ in changed])
    rows = [
        (row.id, one.player.id, one.status, one.joined, row.rev, one.points, _json(one.scores))
        for row, some in changed
        for one in some
    ]
    _SAVE_MEMBERS(connection, rows)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def show_again(connection: Connection, player: str, ids: Sequence[str]) -> None:
    """Lock these tournaments, and have every server read them and the player's lines anew."""
    if lock(connection, ids, wait=True):
        table = tournaments.c
        connection.execute(update(tournaments).where(table.id.in_(ids)).values(rev=table.rev + 1))
        rev = select(table.rev).where(table.id == members.c.tournament).scalar_subquery()
        theirs = members.c.player == player, members.c.tournament.in_(ids)
        connection.execute(update(members).where(*theirs).values(rev=rev))
