"""The query for what players are playing in public. It reads no other game."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from kibitz_protocol import Player

from .games import last_events
from .schema import players
from .sets import ForEach

GAMES_LOOKED_AT = 5


class OpenGame(NamedTuple):
    """`moved_at` is the time of its latest event."""

    id: str
    race: str | None
    moved_at: int


class OpenGames(NamedTuple):
    """A player, and their latest few unfinished public games, the newest first."""

    player: Player
    games: list[OpenGame]


_PLAYERS = ForEach(
    [players.c.id], "SELECT id, name, bot, banned FROM given JOIN players USING (id)"
)
# The audience is tested in a form that no index has, so that the search starts from a player's
# unfinished games, and not from all their public ones. One that was left and packed
# has no events.
_LATEST_SQL = f"""SELECT (SELECT string_agg(id, ' ') FROM (
        SELECT id FROM games
        WHERE player = given.player AND outcome IS NULL AND audience NOT IN ('link', 'nobody')
        ORDER BY started_at DESC LIMIT {GAMES_LOOKED_AT}
    ) AS latest WHERE (SELECT 1 FROM events WHERE game = latest.id LIMIT 1) IS NOT NULL
    ) FROM given"""
_LATEST = ForEach([players.c.id.label("player")], _LATEST_SQL)


def open_games(connection: Connection, ids: Sequence[str]) -> list[OpenGames | None]:
    """None for somebody who doesn't exist. A banned player has none."""
    rows = _PLAYERS(connection, [(one,) for one in set(ids)])
    found = {
        one.id: OpenGames(Player(id=one.id, name=one.name, bot=bool(one.bot)), []) for one in rows
    }
    able = [(one.id,) for one in rows if not one.banned]
    latest = [game for (some,) in _LATEST(connection, able) for game in (some or "").split()]
    events = last_events(connection, latest)
    for last in sorted(events, key=lambda last: (last.started_at, last.id), reverse=True):
        if (event := orjson.loads(last.body))["kind"] != "ended":
            found[last.player].games.append(OpenGame(last.id, last.race, event["at"]))
    return list(map(found.get, ids))
