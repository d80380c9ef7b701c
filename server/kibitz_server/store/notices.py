"""Queries about notices."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, String, column, select

from kibitz_protocol import Notice

from . import counters
from .schema import COHOST, notices
from .sets import ForEach

KEPT = 50
"""The most unread notices that a player has. Older ones are never shown, and are soon deleted."""
_MADE, _TRIMMED = "notices made", "notices trimmed"


class NewNotice(NamedTuple):
    """One event. It is told to `recipient` and to everybody in the `group`, except `actor`.

    The groups are the race's `entrants`, those and everybody `invited` to it, and the tournament's
    `members`. Each also has the co-hosts who once joined, and have left.
    """

    kind: str
    race: str | None = None
    tournament: str | None = None
    player: str | None = None
    result: str | None = None
    group: Literal["entrants", "invited", "members"] | None = None
    recipient: str | None = None
    actor: str | None = None


_FACTS = "id, at, kind, race, tournament, player, result"
_ADD = ForEach(
    [
        *notices.c[tuple(_FACTS.split(", "))],
        *(column(name, String) for name in ("among", "recipient", "actor")),
    ],
    f"""INSERT INTO notices (recipient, {_FACTS})
    SELECT told, {_FACTS} FROM given JOIN (
        SELECT id, recipient AS told FROM given WHERE recipient IS NOT NULL
        UNION SELECT id, entries.player FROM given JOIN entries ON entries.race = given.race
        WHERE among IN ('entrants', 'invited')
            AND (status <> 'left' OR (among = 'invited' AND mark = 'invited')
                OR (SELECT {COHOST.format("entries")} FROM races WHERE races.id = given.race))
        UNION SELECT id, members.player FROM given
        JOIN members ON members.tournament = given.tournament
        WHERE among = 'members' AND (status = 'in'
            OR (SELECT {COHOST.format("members")} FROM tournaments AS cup
                WHERE cup.id = given.tournament))
    ) AS everybody USING (id)
    WHERE told <> coalesce(actor, '')""",
)
# Names and titles are read now, not stored, so that a notice never shows one that has changed.
_SHOWN = """SELECT recipient, notices.id, at, notices.kind, notices.race, notices.tournament,
        entries.game, notices.player, players.name,
        coalesce(tournaments.title, races.title) AS title, races.kind AS race_kind, races.variant,
        races.round, notices.result, entries.rating_change
    FROM given JOIN notices ON {}
    LEFT JOIN races ON races.id = notices.race
    LEFT JOIN tournaments ON tournaments.id = notices.tournament
    LEFT JOIN players ON players.id = notices.player
    LEFT JOIN entries ON entries.race = notices.race AND entries.player = recipient
    ORDER BY notices.id"""
_TOO_OLD = f"""(SELECT id FROM notices AS own WHERE own.recipient = given.whose
    ORDER BY id DESC LIMIT 1 OFFSET {KEPT})"""
_WHOSE, _AFTER, _UNTIL = (
    notices.c.recipient.label("whose"),
    notices.c.id.label("after"),
    notices.c.id.label("until"),
)
_UNREAD = ForEach(
    [_WHOSE, _AFTER, _UNTIL],
    _SHOWN.format(
        "recipient = whose AND notices.id > after AND notices.id <= until"
        f" AND notices.id > coalesce({_TOO_OLD}, 0)"
    ),
)
_MARK_READ = ForEach(
    [_WHOSE, _UNTIL],
    """DELETE FROM notices WHERE (recipient, id) IN (
        SELECT recipient, id FROM given JOIN notices ON recipient = whose AND id <= until)""",
)
_OVERFULL = ForEach([_WHOSE], f"SELECT whose, {_TOO_OLD} FROM given")


def add(connection: Connection, new: Sequence[NewNotice], now: int) -> None:
    if new:
        ids = counters.take_ids(connection, _MADE, len(new))
        _ADD(connection, [(number, now, *one) for number, one in zip(ids, new, strict=True)])


def latest(connection: Connection) -> int:
    """The highest id that any notice has had."""
    return counters.read(connection, _MADE)


def recipients(connection: Connection, after: int, until: int) -> list[str]:
    """Everybody who has a notice with an id in this span."""
    span = notices.c.id > after, notices.c.id <= until
    return list(connection.scalars(select(notices.c.recipient).where(*span).distinct()))


def between(
    connection: Connection, players: Sequence[str], after: int, until: int
) -> dict[str, list[Notice]]:
    """Each player's unread notices with ids in this span, oldest first."""
    found: dict[str, list[Notice]] = {player: [] for player in players}
    for row in _UNREAD(connection, [(player, after, until) for player in found]):
        values: dict[str, Any] = row._asdict()
        found[values.pop("recipient")].append(Notice(**values))
    return found


def unread(connection: Connection, players: Sequence[str]) -> list[tuple[int, list[Notice]]]:
    """For each player, the highest id that anybody's notice has, and their own as far as that."""
    until = latest(connection)
    found = between(connection, players, 0, until)
    return [(until, found[player]) for player in players]


def mark_read(connection: Connection, marks: Sequence[tuple[str, int]]) -> list[None]:
    """Delete each player's notices as far as an id."""
    _MARK_READ(connection, marks)
    return [None] * len(marks)


def too_old(connection: Connection, players: Sequence[str]) -> list[tuple[str, int]]:
    """Those of these players who have too many, each with the id of the last one to delete."""
    rows = _OVERFULL(connection, [(player,) for player in players])
    return [(player, until) for player, until in rows if until is not None]


def trimmed(connection: Connection) -> int:
    """The id as far as which every recipient has been checked for having too many."""
    return counters.read(connection, _TRIMMED)


def note_trimmed(connection: Connection, until: int) -> None:
    counters.write(connection, _TRIMMED, until)
