"""Queries about races and their entries. A change here needs the race's row locked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, select, text, update

from kibitz_protocol import Player

from .contests import ContestQueries
from .rows import Entry, RaceRow, Version, with_player
from .schema import LISTED, UNFINISHED, WITHOUT_RANKS, entries, players, presence, races
from .sets import ForEach, in_order, inserting

REMATCHES_FOLLOWED = 200
LOBBY_CANDIDATES = 300
"""The most races that are looked at for the lobby, so that deserted ones can't slow it."""

_QUERIES = ContestQueries(
    RaceRow,
    races,
    entries,
    "state rev starts_at closes_at due_at entrants playing rematch locked reason"
    " started_by ended_by pool rated scored host cohosts key",
)
get, lock, add = _QUERIES.get, _QUERIES.lock, _QUERIES.add
involving, mark_changed = _QUERIES.involving, _QUERIES.mark_changed

_LIMIT = bindparam("limit", type_=races.c.entrants.type)

RACES = select(races, players.c.name, players.c.bot).outerjoin(
    players, players.c.id == races.c.host
)
_ATTENDED_ELSEWHERE = select(presence.c.race).where(
    presence.c.race == races.c.id,
    (presence.c.until > bindparam("now"))
    | ((presence.c.player == races.c.host) & (presence.c.until > bindparam("gone_before"))),
)
_LOBBY_ORDER = races.c.kind, races.c.surplus, races.c.created_at.desc()
_CANDIDATES = select(races.c.id).where(text(LISTED)).order_by(*_LOBBY_ORDER).limit(LOBBY_CANDIDATES)
_PUBLIC = (
    RACES.where(races.c.id.in_(_CANDIDATES.correlate(None)), players.c.banned.is_not(True))
    .where(
        (races.c.state != "open")
        | races.c.tournament.is_not(None)
        | (races.c.created_at > bindparam("gone_before"))
        | races.c.id.in_(bindparam("attended", expanding=True))
        | _ATTENDED_ELSEWHERE.exists()
    )
    .order_by(*_LOBBY_ORDER)
    .limit(_LIMIT)
)
_LATEST_REMATCH = text(f"""WITH RECURSIVE series (id, next, number) AS (
        SELECT id, rematch, 1 FROM races WHERE id = :race
        UNION ALL SELECT races.id, rematch, number + 1 FROM series JOIN races ON races.id = next
        WHERE number < {REMATCHES_FOLLOWED}
    ) SELECT id FROM series ORDER BY number DESC LIMIT 1""")
_WITHOUT_RANKS = RACES.where(text(WITHOUT_RANKS)).order_by(races.c.created_at).limit(_LIMIT)
_ROUNDS = RACES.where(races.c.tournament == bindparam("tournament")).order_by(races.c.round)
_DAILY = RACES.where(races.c.variant == bindparam("variant"), races.c.date == bindparam("date"))
_DUE = (
    select(races.c.id, races.c.due_at)
    .where(races.c.due_at.is_not(None))
    .order_by(races.c.due_at)
    .limit(_LIMIT)
)
_DAYS_HELD = ForEach(
    [races.c.date.label("since")],
    """SELECT (SELECT string_agg(date, ' ') FROM (
        SELECT DISTINCT date FROM races WHERE kind = 'daily' AND date >= since
    ) AS held) FROM given""",
)
_VERSIONS = ForEach(
    [races.c.id],
    """SELECT id, rev, (SELECT 1 FROM progress WHERE race = races.id LIMIT 1), ranks_stored
    FROM given JOIN races USING (id)""",
)
_BEFORE_CREATE = ForEach(
    [races.c.host, races.c.key],
    f"""SELECT given.*,
        (SELECT id FROM races WHERE host = given.host AND key = given.key),
        (SELECT count(*) FROM races
            WHERE host = given.host AND {UNFINISHED} AND tournament IS NULL)
    FROM given""",
)

_SEAT = Entry._fields[1:]
ENTRY_COLUMNS = ", ".join(("id", "name", "bot", *_SEAT))
_ENTRIES = f"""SELECT entries.race, {ENTRY_COLUMNS}
    FROM given JOIN entries ON entries.race = given.race AND {{}}
    JOIN players ON id = entries.player"""
_ENTRIES_OF = ForEach(entries.c["race", "player"], _ENTRIES.format("entries.player = given.player"))
_ENTRIES_SINCE = ForEach(entries.c["race", "rev"], _ENTRIES.format("entries.rev > given.rev"))
_SAVE_ENTRIES = inserting(
    entries,
    "ON CONFLICT (race, player) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in ("rev", *_SEAT) if name != "rank"),
)


def read_races(connection: Connection, query: Executable, **values: Any) -> list[RaceRow]:
    return [with_player(RaceRow, row, "host") for row in connection.execute(query, values)]


def read_entry(columns: Sequence[Any]) -> Entry:
    player, name, bot, *rest = columns
    return Entry(Player(id=player, name=name, bot=bool(bot)), *rest)


def all_entries(connection: Connection, race: str) -> list[Entry]:
    return [entry for _, entry in entries_in(connection, [race])]


def entries_in(connection: Connection, ids: Iterable[str]) -> list[tuple[str, Entry]]:
    """Every entry of these races, each with its race."""
    rows = _ENTRIES_SINCE(connection, [(race, 0) for race in ids])
    return [(row[0], read_entry(row[1:])) for row in rows]


def changes(
    connection: Connection, known: Sequence[tuple[str, int]]
) -> list[tuple[RaceRow | None, list[Entry]]]:
    """For each race and a `rev`: the race, and its entries that changed after that."""
    while True:
        rows = {row.id: row for row in get(connection, [race for race, _ in known]) if row}
        behind = [(race, rev) for race, rev in known if race in rows and rows[race].rev > rev]
        found = defaultdict[str, list[Entry]](list)
        for race, *entry in _ENTRIES_SINCE(connection, behind):
            found[race].append(read_entry(entry))
        # Entries may be newer than the race's row. Read again only if it was dealt in between.
        if not any(one.game for race in found if not rows[race].dealt for one in found[race]):
            return [(rows.get(race), found[race]) for race, _ in known]


def entries_of(
    connection: Connection, seats: Collection[tuple[str, str]]
) -> list[tuple[str, Entry]]:
    """The entries that exist for these pairs of race and player, each with its race."""
    return [(row[0], read_entry(row[1:])) for row in _ENTRIES_OF(connection, list(seats))]


def versions(connection: Connection, ids: Sequence[str]) -> list[Version]:
    rows = _VERSIONS(connection, [(race,) for race in set(ids)])
    found = {race: Version(rev, bool(queued), bool(stored)) for race, rev, queued, stored in rows}
    return [found.get(race, Version()) for race in ids]


def daily(connection: Connection, variant: str, date: str) -> RaceRow | None:
    return next(iter(read_races(connection, _DAILY, variant=variant, date=date)), None)


def days_held(connection: Connection, since: str) -> list[str]:
    """The dates from `since` on that have had a daily of any variant."""
    ((dates,),) = _DAYS_HELD(connection, [(since,)])
    return str(dates or "").split()


def days(connection: Connection, variant: str, before: str, limit: int) -> list[RaceRow]:
    query = RACES.where(races.c.variant == variant, races.c.date < before)
    return read_races(connection, query.order_by(races.c.date.desc()).limit(limit))


def rounds(connection: Connection, tournament: str) -> list[RaceRow]:
    return read_races(connection, _ROUNDS, tournament=tournament)


def public(
    connection: Connection, limit: int, attended: Sequence[str], now: int, gone_before: int
) -> list[RaceRow]:
    """The races for the lobby: the dailies, then the newest, with the `surplus` ones last.

    It leaves out a race that waits for its host, if nobody is there and the host was last there
    before `gone_before`. `attended` has the races of which this server knows better. It also leaves
    out those of a banned host.
    """
    values = {"attended": attended, "now": now, "gone_before": gone_before}
    return read_races(connection, _PUBLIC, limit=limit, **values)


def latest_rematch(connection: Connection, race: str) -> str:
    """The last of the series of rematches that begins with this race."""
    return str(connection.scalar(_LATEST_REMATCH, {"race": race}))


def unfinished_of_kind(connection: Connection, host: str, kind: str) -> list[str]:
    query = select(races.c.id).where(races.c.host == host, text(UNFINISHED), races.c.kind == kind)
    return list(connection.scalars(query))


def next_due(connection: Connection, limit: int) -> dict[str, int]:
    """Soonest first."""
    return dict(connection.execute(_DUE, {"limit": limit}).all())


def before_create(
    connection: Connection, hosts_and_keys: Sequence[tuple[str, str | None]]
) -> list[tuple[str | None, int]]:
    """The host's race with this key, if any, and their count of unfinished ones, rounds aside."""
    found = {row[:2]: (row[2], row[3]) for row in _BEFORE_CREATE(connection, hosts_and_keys)}
    return [found[one] for one in hosts_and_keys]


def entered_unfinished(connection: Connection, player: str) -> list[str]:
    """The unfinished races that the player hosts, or has an entry in, with or without a seat."""
    state = select(races.c.id).where(races.c.id == entries.c.race, text(UNFINISHED))
    theirs = entries.c.player == player, text("NOT settled")
    entered = select(entries.c.race).where(*theirs, state.scalar_subquery().is_not(None))
    hosted = select(races.c.id).where(races.c.host == player, text(UNFINISHED))
    return list(connection.scalars(entered.union(hosted)))


def with_results_of(connection: Connection, player: str) -> list[str]:
    """The races in whose standings the player has a game."""
    theirs = entries.c.player == player, entries.c.status == "in", entries.c.game.is_not(None)
    return sorted(connection.scalars(select(entries.c.race).where(*theirs)))


def save(connection: Connection, changed: Sequence[tuple[RaceRow, Iterable[Entry]]]) -> None:
    """Store races as they now stand, each with its new and changed entries."""
    _QUERIES.save(connection, (row for row, _ in changed))
    seats = [
        {**entry._asdict(), "race": row.id, "player": entry.player.id, "rev": row.rev}
        | _of_race(row)
        for row, some in changed
        for entry in some
    ]
    _SAVE_ENTRIES(connection, [in_order(_SAVE_ENTRIES, seat) for seat in seats])
    if cancelled := [row.id for row, _ in changed if row.state == "cancelled"]:
        unsettled = entries.c.race.in_(cancelled), ~entries.c.settled
        connection.execute(update(entries).where(*unsettled).values(settled=True))


def _of_race(row: RaceRow) -> dict[str, Any]:
    """What a new entry copies from its race."""
    return {
        "created_at": row.created_at,
        "hosted": row.host is not None and row.tournament is None,
        "daily": row.date and f"{row.date} {row.variant}",
        "settled": False,
    }


def without_ranks(connection: Connection, limit: int) -> list[RaceRow]:
    """Finished races whose ranks aren't stored yet."""
    return read_races(connection, _WITHOUT_RANKS, limit=limit)
