"""The things to ask about, which are the veteran's, and alike in databases of any age."""

from typing import NamedTuple

from sqlalchemy import text

from ..year import VETERAN

_RESIGNED = """SELECT id FROM games JOIN reviews ON game = id
    WHERE player = :player AND outcome = 'resigned' AND audience = 'public' AND race IS NULL"""
_WINS = """SELECT id FROM games WHERE player = :player AND outcome = 'won' AND audience = 'public'
    AND variant = 'klondike' AND (SELECT state FROM races WHERE id = race) = 'finished'
    ORDER BY id"""
_ENTERED = """SELECT {} FROM entries JOIN races ON id = race
    WHERE player = :player AND state = 'finished' AND status = 'in' AND {} ORDER BY id"""
_LIVE = "kind = 'live' AND tournament IS NULL"
_DUELS = "kind = 'duel' AND variant = 'klondike'"
_CUPS = "SELECT tournament FROM members WHERE player = :player ORDER BY tournament"
_TITLED = f"SELECT id FROM races WHERE titled_by = :player AND {_LIVE} ORDER BY id"


class Cast(NamedTuple):
    """Each list has the oldest first. A first read takes the last one that is left."""

    games: list[str]
    reviewed: list[str]
    races: list[str]
    race_games: list[str]
    duels: list[str]
    duel_games: list[str]
    days: list[str]
    tournaments: list[str]
    titled: list[str]
    latest: str
    """The date of the latest daily that has finished."""


def read(connection):
    queries = (
        _WINS,
        f"{_RESIGNED} ORDER BY variant <> 'klondike', abs(moves - 40)",
        _ENTERED.format("id", _LIVE),
        _ENTERED.format("game", _LIVE),
        _ENTERED.format("id", _DUELS),
        _ENTERED.format("game", _DUELS),
        _ENTERED.format("date", "kind = 'daily' AND variant = 'klondike'"),
        _CUPS,
        _TITLED,
    )
    lists = [list(connection.scalars(text(one), {"player": VETERAN})) for one in queries]
    return Cast(*lists, latest=lists[6][-1])
