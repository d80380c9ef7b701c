"""Queries about seeks and open runs."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, text

from kibitz_protocol import Player

from .races import RACES, read_races
from .rows import RaceRow
from .schema import UNFINISHED, players, races, ratings, seekers
from .sets import ForEach

READ_AT_ONCE = 5000


class Seek(NamedTuple):
    """A player's wish for a duel.

    `after` is the id of their latest duel when they made it, or empty. The seek is answered once
    they have a later one, whichever server made that. `seen_at` is None when it is being ended.
    """

    player: str
    variant: str
    since: int
    due_at: int
    seen_at: int | None
    after: str | None = None


class Seeker(NamedTuple):
    """A stored seek, with what it takes to pair and seat its player."""

    player: Player
    variant: str
    since: int
    due_at: int
    seen_at: int
    after: str
    rating: int
    provisional: bool

    @property
    def pool(self) -> str:
        """People meet people, and bots meet bots."""
        return f"{self.variant} {'bots' if self.player.bot else 'people'}"


class Saved(NamedTuple):
    """A seek's `after`, and its player's latest duel. If they differ, that duel is the answer."""

    after: str
    latest: str


_ADD = ForEach(
    [seekers.c.player],
    """INSERT INTO seekers (player, duel) SELECT player, '' FROM given WHERE true
    ON CONFLICT DO NOTHING""",
)
_ROWS = """SELECT player, duel, variant FROM seekers WHERE player IN (SELECT player FROM given)
    ORDER BY player"""
_GET = ForEach([seekers.c.player], _ROWS)
_LOCK = ForEach([seekers.c.player], f"{_ROWS} FOR UPDATE", sqlite=[_ROWS])
# The outcome is read from the game, since an entry gets it only at the next tally.
_IN_PLAY = ForEach(
    seekers.c["player", "duel"],
    f"""SELECT given.player FROM given WHERE (
        SELECT status <> 'left' AND (SELECT outcome FROM games WHERE id = game) IS NULL
            AND (SELECT {UNFINISHED} FROM races WHERE id = race)
        FROM entries WHERE race = duel AND entries.player = given.player)""",
)
_SAVE = ForEach(
    seekers.c,
    """UPDATE seekers SET duel = given.duel, variant = given.variant, since = given.since,
        due_at = given.due_at, seen_at = given.seen_at
    FROM given WHERE seekers.player = given.player""",
)
_SEEKERS = (
    select(*players.c["id", "name", "bot"])
    .add_columns(*seekers.c["variant", "since", "due_at", "seen_at", "duel"])
    .add_columns(*ratings.c["rating", "provisional"])
    .join_from(seekers, players, players.c.id == seekers.c.player)
    .join(
        ratings, (ratings.c.player == seekers.c.player) & (ratings.c.variant == seekers.c.variant)
    )
    .where(seekers.c.seen_at > bindparam("seen_since"))
    .limit(READ_AT_ONCE)
)
# Each part reads a few rows of an index, however many runs are open.
_OFFERED = "FROM races WHERE pool = :pool AND opener <> :player"
_NEAREST = text(f"""SELECT id, opener_rating, created_at FROM (
        SELECT * {_OFFERED} AND opener_rating >= :rating
        ORDER BY opener_rating, created_at LIMIT 1
    ) AS above
    UNION ALL SELECT id, opener_rating, created_at FROM (
        SELECT * {_OFFERED} AND opener_rating = (
            SELECT opener_rating {_OFFERED} AND opener_rating < :rating
            ORDER BY opener_rating DESC LIMIT 1)
        ORDER BY created_at LIMIT 1
    ) AS below""")
_RUNS = RACES.where(races.c.opener == bindparam("player"), races.c.pool.is_not(None)).order_by(
    races.c.created_at.desc(), races.c.id.desc()
)


def _lock(connection: Connection, ids: Iterable[str]) -> dict[str, tuple[str, str | None]]:
    """Each player's latest duel, and the variant that they seek, if any."""
    rows = _LOCK(connection, [(one,) for one in sorted(set(ids))])
    return {player: (duel, variant) for player, duel, variant in rows}


def save(connection: Connection, seeks: Sequence[Seek]) -> list[Saved]:
    """Begin, renew or end seeks, in order. One with no `after` is new.

    A player whose latest duel is still in play is left with no seek, and that duel answers it.
    """
    new = sorted({one.player for one in seeks if one.after is None})
    _ADD(connection, [(player,) for player in new])
    locked = _lock(connection, (one.player for one in seeks))
    latest = {player: duel for player, (duel, _) in locked.items()}
    in_play = {player for (player,) in _IN_PLAY(connection, [(one, latest[one]) for one in new])}
    saved, rows = list[Saved](), dict[str, Sequence[object]]()
    for player, variant, since, due_at, seen_at, after in seeks:
        duel = latest.get(player, "")
        if after is None:
            after = "" if player in in_play else duel
        stands = after == duel and seen_at is not None
        terms = (variant, since, due_at, seen_at) if stands else (None,) * 4
        rows[player] = player, duel, *terms
        saved.append(Saved(after, duel))
    _SAVE(connection, list(rows.values()))
    return saved


def latest_duels(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    return {player: duel for player, duel, _ in _GET(connection, [(one,) for one in ids])}


def current(connection: Connection, seen_since: int) -> list[Seeker]:
    """The seeks, on every server, that have been renewed since then."""
    rows = connection.execute(_SEEKERS, {"seen_since": seen_since})
    return [Seeker(Player(id=one, name=name, bot=bot), *rest) for one, name, bot, *rest in rows]


def lock_unchanged(connection: Connection, found: Collection[Seeker]) -> set[str]:
    """Lock these seekers, and give those who still seek the same, and have had no duel since."""
    locked = _lock(connection, (one.player.id for one in found))
    return {one.player.id for one in found if locked.get(one.player.id) == (one.after, one.variant)}


def answer(connection: Connection, duels: dict[str, str]) -> None:
    """End the seeks of these locked players, each of whom has been seated in a duel."""
    _SAVE(connection, [(player, duel, None, None, None, None) for player, duel in duels.items()])


def nearest_run(connection: Connection, seeker: Seeker) -> str | None:
    """Of others' open runs, the one with the nearest rating, and then the oldest."""
    values = {"pool": seeker.pool, "player": seeker.player.id, "rating": seeker.rating}
    rows = connection.execute(_NEAREST, values)
    found = [(abs(rating - seeker.rating), created_at, run) for run, rating, created_at in rows]
    return min(found)[-1] if found else None


def runs_of(connection: Connection, player: str) -> list[RaceRow]:
    """The player's open runs, the latest first."""
    return read_races(connection, _RUNS, player=player)
