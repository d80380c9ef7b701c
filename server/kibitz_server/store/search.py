"""Finding players by the start of their names."""

import unicodedata

from sqlalchemy import Connection, text

from kibitz_protocol import Player

from .schema import PUBLIC

NAMES_LOOKED_AT = 5000
"""The most names that one search reads, since any number of them may have no public game."""

_FIND = text(f"""SELECT id, name, bot FROM (
        SELECT id, name, bot, folded_name FROM players
        WHERE folded_name >= :start AND folded_name < :end
        ORDER BY folded_name, id LIMIT :looked_at
    ) AS named
    WHERE (SELECT 1 FROM games WHERE player = named.id AND {PUBLIC} LIMIT 1) IS NOT NULL
    ORDER BY folded_name, id LIMIT :limit""")


def folded(name: str) -> bytes:
    """The same for any letter case, any spacing, and any way of encoding an accent."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(plain.split()).encode(errors="replace")


def players_named(connection: Connection, start: str, limit: int) -> list[Player]:
    """Those whose names begin so, among those who have a public game."""
    span = {"start": folded(start), "end": folded(start) + b"\xff"}  # UTF-8 never has that byte.
    # The first few names are nearly always enough, and SQLite would look at all that it is given.
    for looked_at in (min(4 * limit, NAMES_LOOKED_AT), NAMES_LOOKED_AT):
        rows = connection.execute(_FIND, span | {"limit": limit, "looked_at": looked_at}).all()
        if len(rows) == limit:
            break
    return [Player(id=player, name=name, bot=bool(bot)) for player, name, bot in rows]
