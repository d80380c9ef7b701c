"""Queries about games and their events.

Here and in the other query modules, a statement that runs often is built once: building one costs
three times as much as running it. A function that takes a list gives a result for each item.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    literal,
    select,
    text,
)

from ..clock import Step
from . import progress
from .rows import GameRow, NewGame, StoredGame, with_player
from .schema import RACING, events, games, reviews
from .sets import ForEach, in_order, inserting, inserting_new


class Span(NamedTuple):
    """A game's events after `since`, up to and including `until`."""

    game: str
    since: int
    until: int


class Page(NamedTuple):
    """The rows of a span. If it begins among packed events, `packed` is the last one's number."""

    packed: int
    events: list[bytes]


class LastEvent(NamedTuple):
    """A race game's latest event, with what it takes to end the game."""

    id: str
    race: str
    player: str
    started_at: int
    deadline: int
    body: bytes


class Intent(NamedTuple):
    """A request for a new game. Only games started after `since` count as unfinished."""

    player: str
    key: str | None
    since: int


_UNPLAYED = {"moves": 0, "hints": 0, "hasty": False}
_LATEST_SEQ = "(SELECT max(seq) FROM events WHERE game = given.id)"

_ADD_GAMES = inserting_new(games)
_ADD_EVENTS = inserting(events)
_LAST_EVENTS = ForEach(
    [games.c.id],
    f"""SELECT id, race, player, started_at, deadline, body FROM given
    JOIN games USING (id) JOIN events ON game = given.id AND seq = {_LATEST_SEQ}""",
)
_GAMES = ForEach(
    [games.c.id],
    f"""SELECT games.*, name, bot, body, coalesce({_LATEST_SEQ}, packed) AS latest FROM given
    JOIN games ON games.id = given.id
    JOIN players ON players.id = games.player
    LEFT JOIN events ON game = games.id AND seq = 1""",
)
_SPANS = ForEach(
    [events.c.game, events.c.seq.label("since"), events.c.seq.label("until")],
    """SELECT given.*, seq, body FROM given
    JOIN events ON events.game = given.game AND seq > since AND seq <= until
    UNION ALL SELECT given.*, packed, NULL FROM given JOIN games ON id = game AND packed > since
    ORDER BY seq""",
)
_LATEST_SEQS = ForEach(
    [games.c.id],
    f"""SELECT id, coalesce({_LATEST_SEQ}, (SELECT packed FROM games WHERE id = given.id))
    FROM given""",
)
_BEFORE_START = ForEach(
    [games.c.player, games.c.key, games.c.started_at.label("since")],
    """SELECT given.*,
        (SELECT id FROM games WHERE player = given.player AND key = given.key),
        (SELECT count(*) FROM games
            WHERE player = given.player AND outcome IS NULL AND started_at > since)
    FROM given""",
)
_LATEST = (
    select(games.c.id)
    .where(games.c.player == bindparam("player"))
    .order_by(games.c.started_at.desc())
)


def add(connection: Connection, new: Sequence[NewGame]) -> list[bool]:
    """False for a game whose player has another with its key."""
    rows = [
        {**vars(one.row), "player": one.row.player.id, "home": one.home, **_UNPLAYED} for one in new
    ]
    added = {
        game for (game,) in _ADD_GAMES(connection, [in_order(_ADD_GAMES, row) for row in rows])
    }
    kept = [one for one in new if one.row.id in added]
    _ADD_EVENTS(
        connection, [(one.row.id, *event) for one in kept for event in enumerate(one.events, 1)]
    )
    progress.record(connection, [one.result for one in kept if one.result])
    return [one.row.id in added for one in new]


def load(connection: Connection, ids: Sequence[str]) -> list[StoredGame | None]:
    found = {
        row.id: StoredGame(
            with_player(GameRow, row, "player"),
            row.body,
            row.latest,
            row.packed or 0,
            row.pack,
            (row.home, row.moves, row.outcome, row.elapsed_ms),
        )
        for row in _GAMES(connection, [(game,) for game in ids])
    }
    return list(map(found.get, ids))


def last_events(connection: Connection, ids: Iterable[str]) -> list[LastEvent]:
    return [LastEvent(*row) for row in _LAST_EVENTS(connection, [(game,) for game in ids])]


def read_events(connection: Connection, spans: Sequence[Span]) -> list[Page]:
    """A span that many ask for is read once, and they share its list."""
    found, packed = defaultdict[tuple[str, int, int], list[bytes]](list), {}
    for game, since, until, seq, body in _SPANS(connection, list(set(spans))):
        if body is None:
            packed[game, since, until] = seq
        else:
            found[game, since, until].append(body)
    return [Page(packed.get(span, 0), found[span]) for span in spans]


def latest_seqs(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return {game: seq or 0 for game, seq in _LATEST_SEQS(connection, [(game,) for game in ids])}


def before_start(connection: Connection, intents: Sequence[Intent]) -> list[tuple[str | None, int]]:
    """The player's game with this key, if any, and a count of their recent unfinished games."""
    found = {row[:3]: (row[3], row[4]) for row in _BEFORE_START(connection, intents)}
    return [found[intent] for intent in intents]


def latest(connection: Connection, player: str) -> str | None:
    game: str | None = connection.scalar(_LATEST.limit(1), {"player": player})
    return game


def race_deals_in_play(connection: Connection, player: str, variant: str) -> list[tuple[str, str]]:
    """The id and the deal of each of the player's unfinished race games."""
    query = select(games.c.id, games.c.deal).where(
        games.c.player == player, games.c.variant == variant, text(RACING)
    )
    return [(game, deal) for game, deal in connection.execute(query)]


def next_deadlines(
    connection: Connection, limit: int, steps: Sequence[Step] = ()
) -> dict[str, int]:
    """When timed games run out, soonest first, on a clock that has taken these steps."""
    due: ColumnElement[int] = games.c.deadline
    for step in steps:
        due += case((games.c.started_at <= step.at, literal(step.ms, BigInteger)), else_=0)
    if steps:  # As `Clock.skipped_since`, a step back only undoes steps forward.
        due = case((due > games.c.deadline, due), else_=games.c.deadline)
    timed = games.c.outcome.is_(None), games.c.deadline.is_not(None)
    return dict(
        connection.execute(select(games.c.id, due).where(*timed).order_by(due).limit(limit)).all()
    )


def forget_old(connection: Connection, player: str, keep: int) -> None:
    """Delete a house bot's games but for the latest."""
    if old := connection.scalars(_LATEST.offset(keep).limit(20), {"player": player}).all():
        forget(connection, old)


def forget(connection: Connection, ids: Sequence[str]) -> None:
    """Delete games that are in no race."""
    connection.execute(delete(events).where(events.c.game.in_(ids)))
    connection.execute(delete(reviews).where(reviews.c.game.in_(ids)))
    connection.execute(delete(games).where(games.c.id.in_(ids)))
