"""Which public tournaments are listed for strangers to find."""

from collections import Counter

from sqlalchemy import Connection

from kibitz_protocol.events import part
from kibitz_protocol.tournaments import ListedTournament, OpenTournament

from ..contests.cache.race import listed
from ..settings import LOBBY_SHARE
from ..store import races, tournaments

LISTED = 20


def open_tournaments(connection: Connection) -> list[OpenTournament]:
    """Those with the soonest round first, then the largest. A host has only a few of the places."""
    found = tournaments.open_to_all(connection)
    rows = races.get(connection, [race for _, race in found if race])
    rounds = {row.tournament: listed(row) for row in rows if row}
    chosen, hosted = list[OpenTournament](), Counter[str]()
    for row, _ in found:
        hosted[row.host_id] += 1
        if hosted[row.host_id] <= LOBBY_SHARE:
            tournament = ListedTournament(**part(row, ListedTournament))
            chosen.append(OpenTournament(tournament=tournament, next_round=rounds.get(row.id)))
    return sorted(chosen, key=_urgency)[:LISTED]


def _urgency(one: OpenTournament) -> tuple[bool, bool, int]:
    starts_at = one.next_round.starts_at if one.next_round else None
    return one.next_round is None, starts_at is None, starts_at or 0
