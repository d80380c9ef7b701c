"""Queries about races and their entries. A change here needs the race's row locked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, select, text, update

from kibitz_protocol import Player

from .rows import Entry, RaceRow, with_player
from .schema import LISTED, UNFINISHED, WITHOUT_RANKS, entries, players, races
from .sets import ForEach, in_order, inserting, inserting_new


class Version(NamedTuple):
    """A race's `rev`, and whether moves are queued that will raise it."""

    rev: int
    queued: bool


_LIMIT = bindparam("limit", type_=races.c.entrants.type)

_RACES = select(races, players.c.name, players.c.bot).outerjoin(
    players, players.c.id == races.c.host
)
_PUBLIC = (
    _RACES.where(text(LISTED))
    .order_by(races.c.kind, races.c.surplus, races.c.created_at.desc())
    .limit(_LIMIT)
)
_WITHOUT_RANKS = _RACES.where(text(WITHOUT_RANKS)).order_by(races.c.created_at).limit(_LIMIT)
_ROUNDS = _RACES.where(races.c.tournament == bindparam("tournament")).order_by(races.c.round)
_DAILY = _RACES.where(races.c.variant == bindparam("variant"), races.c.date == bindparam("date"))
_DUE = (
    select(races.c.id, races.c.due_at)
    .where(races.c.due_at.is_not(None))
    .order_by(races.c.due_at)
    .limit(_LIMIT)
)
_INVOLVING = (
    select(entries.c.race)
    .where(entries.c.player == bindparam("player"), entries.c.status != "left")
    .union(select(races.c.id).where(races.c.host == bindparam("player")))
)

_BY_ID_SQL = """
    SELECT races.*, name, bot FROM races LEFT JOIN players ON players.id = host
    WHERE races.id IN (SELECT id FROM given) ORDER BY races.id"""
# SQLite needs no more, since a transaction locks its whole file.
_BY_ID, _LOCK, _LOCK_IF_FREE = (
    ForEach([races.c.id], f"{_BY_ID_SQL} {how}", sqlite=[_BY_ID_SQL])
    for how in ("", "FOR UPDATE OF races", "FOR UPDATE OF races SKIP LOCKED")
)
_VERSIONS = ForEach(
    [races.c.id],
    """SELECT id, rev, (SELECT 1 FROM progress WHERE race = races.id LIMIT 1)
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
_ADD = inserting_new(races)
_CHANGING = (
    "state",
    "rev",
    "starts_at",
    "closes_at",
    "due_at",
    "entrants",
    "playing",
    "rematch",
    "locked",
    "reason",
)
_SAVE = ForEach(
    races.c[("id", *_CHANGING)],
    f"""UPDATE races SET {", ".join(f"{name} = given.{name}" for name in _CHANGING)}
    FROM given WHERE races.id = given.id""",
)

_SEAT = Entry._fields[1:]
_ENTRIES = f"""SELECT entries.race, id, name, bot, {", ".join(_SEAT)}
    FROM given JOIN entries ON entries.race = given.race AND {{}}
    JOIN players ON id = entries.player"""
_ENTRIES_OF = ForEach(entries.c["race", "player"], _ENTRIES.format("entries.player = given.player"))
_ENTRIES_SINCE = ForEach(entries.c["race", "rev"], _ENTRIES.format("entries.rev > given.rev"))
_SAVE_ENTRIES = inserting(
    entries,
    "ON CONFLICT (race, player) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in ("rev", *_SEAT) if name != "rank"),
)
_SEATED = (
    select(*players.c["id", "name", "bot"], *entries.c[_SEAT])
    .join_from(entries, players, players.c.id == entries.c.player)
    .where(entries.c.race == bindparam("race"), entries.c.player > bindparam("after"))
    .where(entries.c.status != "left")
    .order_by(entries.c.player)
    .limit(_LIMIT)
)
_STORE_RANKS = ForEach(
    entries.c["race", "rank", "player"],
    """UPDATE entries SET rank = given.rank
    FROM given WHERE entries.race = given.race AND entries.player = given.player""",
)


def _races(connection: Connection, query: Executable, **values: Any) -> list[RaceRow]:
    return [with_player(RaceRow, row, "host") for row in connection.execute(query, values)]


def _by_id(connection: Connection, query: ForEach, ids: Iterable[str]) -> dict[str, RaceRow]:
    rows = query(connection, [(race,) for race in ids])
    return {row.id: with_player(RaceRow, row, "host") for row in rows}


def _entry(columns: Sequence[Any]) -> Entry:
    player, name, bot, *rest = columns
    return Entry(Player(id=player, name=name, bot=bool(bot)), *rest)


def get(connection: Connection, ids: Sequence[str]) -> list[RaceRow | None]:
    return list(map(_by_id(connection, _BY_ID, ids).get, ids))


def lock(connection: Connection, ids: Iterable[str], *, wait: bool) -> dict[str, RaceRow]:
    """The races, locked. Unless it may `wait`, it leaves out any that another writer holds."""
    return _by_id(connection, _LOCK if wait else _LOCK_IF_FREE, ids)


def all_entries(connection: Connection, race: str) -> list[Entry]:
    return [_entry(row[1:]) for row in _ENTRIES_SINCE(connection, [(race, 0)])]


def changes(
    connection: Connection, known: Sequence[tuple[str, int]]
) -> list[tuple[RaceRow | None, list[Entry]]]:
    """For each race and a `rev`: the race, and its entries that changed after that."""
    while True:
        rows = _by_id(connection, _BY_ID, (race for race, _ in known))
        behind = [(race, rev) for race, rev in known if race in rows and rows[race].rev > rev]
        found = defaultdict[str, list[Entry]](list)
        for race, *entry in _ENTRIES_SINCE(connection, behind):
            found[race].append(_entry(entry))
        # Entries that are a little ahead of the row do no harm, unless the deal fell between.
        if not any(one.game for race in found if not rows[race].dealt for one in found[race]):
            return [(rows.get(race), found[race]) for race, _ in known]


def entries_of(
    connection: Connection, seats: Collection[tuple[str, str]]
) -> list[tuple[str, Entry]]:
    """The entries that exist for these pairs of race and player, each with its race."""
    return [(row[0], _entry(row[1:])) for row in _ENTRIES_OF(connection, list(seats))]


def versions(connection: Connection, ids: Sequence[str]) -> list[Version]:
    rows = _VERSIONS(connection, [(race,) for race in set(ids)])
    found = {race: Version(rev, bool(queued)) for race, rev, queued in rows}
    return [found.get(race, Version(0, False)) for race in ids]


def daily(connection: Connection, variant: str, date: str) -> RaceRow | None:
    return next(iter(_races(connection, _DAILY, variant=variant, date=date)), None)


def days_held(connection: Connection, since: str) -> list[str]:
    """The dates from `since` on that have had a daily of any variant."""
    return list(connection.scalars(select(races.c.date).where(races.c.date >= since).distinct()))


def days(connection: Connection, variant: str, before: str, limit: int) -> list[RaceRow]:
    query = _RACES.where(races.c.variant == variant, races.c.date < before)
    return _races(connection, query.order_by(races.c.date.desc()).limit(limit))


def rounds(connection: Connection, tournament: str) -> list[RaceRow]:
    return _races(connection, _ROUNDS, tournament=tournament)


def public(connection: Connection, limit: int) -> list[RaceRow]:
    """Unfinished public races: the dailies, then the newest, with the `surplus` ones last."""
    return _races(connection, _PUBLIC, limit=limit)


def next_due(connection: Connection, limit: int) -> dict[str, int]:
    """Soonest first."""
    return dict(connection.execute(_DUE, {"limit": limit}).all())


def before_create(
    connection: Connection, hosts_and_keys: Sequence[tuple[str, str | None]]
) -> list[tuple[str | None, int]]:
    """The host's race with this key, if any, and their count of unfinished ones, rounds aside."""
    found = {row[:2]: (row[2], row[3]) for row in _BEFORE_CREATE(connection, hosts_and_keys)}
    return [found[one] for one in hosts_and_keys]


def involving(connection: Connection, player: str) -> list[str]:
    """Every race that shows the player's name."""
    return list(connection.scalars(_INVOLVING, {"player": player}))


def entered_unfinished(connection: Connection, player: str) -> list[str]:
    """The races in which the player waits for the deal, or may be playing."""
    state = select(races.c.id).where(races.c.id == entries.c.race, text(UNFINISHED))
    theirs = entries.c.player == player, entries.c.status != "left", entries.c.outcome.is_(None)
    return list(connection.scalars(select(entries.c.race).where(*theirs, state.exists())))


def add(connection: Connection, new: Sequence[RaceRow]) -> list[bool]:
    """False for a race whose key, or whose day, is taken."""
    rows = [in_order(_ADD, {**vars(row), "host": row.host and row.host.id}) for row in new]
    added = {race for (race,) in _ADD(connection, rows)}
    return [row.id in added for row in new]


def save(connection: Connection, changed: Sequence[tuple[RaceRow, Iterable[Entry]]]) -> None:
    """Store races as they now stand, each with its new and changed entries."""
    _SAVE(connection, [in_order(_SAVE, vars(row)) for row, _ in changed])
    seats = [
        {**entry._asdict(), "race": row.id, "player": entry.player.id, "rev": row.rev}
        for row, some in changed
        for entry in some
    ]
    _SAVE_ENTRIES(connection, [in_order(_SAVE_ENTRIES, seat) for seat in seats])


def show_again(connection: Connection, player: str, ids: Sequence[str]) -> None:
    """Lock these races, and have every server read them and the player's entries anew."""
    if lock(connection, ids, wait=True):
        connection.execute(update(races).where(races.c.id.in_(ids)).values(rev=races.c.rev + 1))
        rev = select(races.c.rev).where(races.c.id == entries.c.race).scalar_subquery()
        theirs = entries.c.player == player, entries.c.race.in_(ids)
        connection.execute(update(entries).where(*theirs).values(rev=rev))


def without_ranks(connection: Connection, limit: int) -> list[RaceRow]:
    """Finished races whose ranks aren't stored yet."""
    return _races(connection, _WITHOUT_RANKS, limit=limit)


def seated(connection: Connection, race: str, after: str, limit: int) -> list[Entry]:
    """A page of the race's entrants, in the order of their ids."""
    rows = connection.execute(_SEATED, {"race": race, "after": after, "limit": limit})
    return list(map(_entry, rows))


def store_ranks(connection: Connection, race: str, ranks: Iterable[tuple[int, str]]) -> None:
    """Each is a rank and a player. It needs no lock, since nothing else writes a rank."""
    _STORE_RANKS(connection, [(race, rank, player) for rank, player in ranks])


def mark_ranks_stored(connection: Connection, race: str) -> None:
    connection.execute(update(races).where(races.c.id == race).values(ranks_stored=True))
