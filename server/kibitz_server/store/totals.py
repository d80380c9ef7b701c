"""A player's statistics and daily wins, read without going through their games."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, text

from kibitz_protocol.pages import Stats

from .schema import COUNTED, DAILY_WON, DISQUALIFIED, UNAIDED_WIN, entries, totals
from .sets import ForEach


class Dailies(NamedTuple):
    """The variants that a player won on each date, in order, and the dates of games in play."""

    won: dict[str, list[str]]
    in_play: list[str]


_WINS = "count(CASE WHEN outcome = 'won' THEN 1 END)"
_BEST = f"""(SELECT {{0}} FROM games
    WHERE player = totals.player AND variant = totals.variant AND audience = totals.audience
    AND {UNAIDED_WIN} AND (SELECT unconfirmed OR {DISQUALIFIED} FROM entries
        WHERE race = games.race AND player = games.player) IS NOT TRUE
    ORDER BY {{0}} LIMIT 1)"""
_SEEN = "(:own OR audience = 'public')"
# The totals know nothing of races, so disqualified games are taken off here.
_STATS = text(f"""SELECT variant, sum(played), sum(won), min(fastest), min(shortest) FROM (
        SELECT variant, played, won,
            {_BEST.format("elapsed_ms")} AS fastest, {_BEST.format("moves")} AS shortest
        FROM totals WHERE player = :player AND {_SEEN}
        UNION ALL
        SELECT variant, -1, CASE WHEN outcome = 'won' THEN -1 ELSE 0 END, NULL, NULL FROM games
        WHERE id IN (SELECT game FROM entries WHERE player = :player AND {DISQUALIFIED})
        AND {COUNTED} AND {_SEEN}
    ) AS parts GROUP BY variant""")
# The outcome is read from the game, since an entry gets it only at the next tally.
_DAILIES = ForEach(
    [entries.c.player],
    f"""SELECT (SELECT string_agg(daily, ',') FROM entries
        WHERE player = given.player AND {DAILY_WON}), 'won' FROM given
    UNION ALL SELECT daily, (SELECT outcome FROM games WHERE id = game) FROM entries
    WHERE player = (SELECT player FROM given) AND NOT settled AND status = 'in'""",
)
_RECOUNT = text(f"""INSERT INTO totals SELECT player, variant, audience, count(*), {_WINS}
    FROM games WHERE {COUNTED} GROUP BY player, variant, audience""")


def stats(connection: Connection, player: str, *, own: bool) -> dict[str, Stats]:
    return {
        variant: Stats(played=played, won=wins, best_time_ms=time, fewest_moves=moves)
        for variant, played, wins, time, moves in connection.execute(
            _STATS, {"player": player, "own": own}
        )
    }


def dailies(connection: Connection, player: str) -> Dailies:
    rows = [(some, outcome) for some, outcome in _DAILIES(connection, [(player,)]) if some]
    found = Dailies({}, [daily.split()[0] for daily, outcome in rows if outcome is None])
    for daily in sorted(one for some, its in rows if its == "won" for one in some.split(",")):
        day, _, variant = daily.partition(" ")
        found.won.setdefault(day, []).append(variant)
    return found


def recount(connection: Connection) -> None:
    """Count every game again. It is for whoever has added games that had ended already."""
    connection.execute(delete(totals))
    connection.execute(_RECOUNT)
