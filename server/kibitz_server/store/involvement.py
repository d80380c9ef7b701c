"""Finding a player's unfinished and latest races, without reading the rest of their history."""

from sqlalchemy import Connection, TextualSelect, text

from .schema import COHOST, UNFINISHED, races


def _candidates(roles: list[str], wanted: str = "true", seat: str = "true") -> str:
    """SQL for some ids, among which are all the unfinished races and the `:latest` of the others.

    They are the `wanted` races that have `:player` in one of the columns `roles`, and those in
    which their entry is such a `seat`. Each part reads one stretch of an index.
    """
    entered = f"SELECT race AS id FROM entries WHERE player = :player AND {seat}"
    whole, cut = [f"{entered} AND NOT settled"], [f"{entered} AND settled"]
    for role in roles:
        theirs = f"SELECT id FROM races WHERE {role} = :player AND {wanted}"
        whole.append(f"{theirs} AND {UNFINISHED}")
        cut += [f"{theirs} AND state = '{state}'" for state in ("finished", "cancelled")]
    latest = "SELECT id FROM ({} ORDER BY created_at DESC, id LIMIT :latest) AS latest"
    return " UNION ".join([*whole, *map(latest.format, cut)])


_LATEST = text(f"""SELECT id FROM races WHERE id IN ({_candidates(["host", "titled_by"])})
    ORDER BY state IN ('finished', 'cancelled'), created_at DESC LIMIT :latest""")
_SEEN = "(:own OR audience = 'public')"
_HOSTED = text(
    _candidates(
        ["host"],
        wanted=f"tournament IS NULL AND {_SEEN}",
        seat=f"""hosted AND (SELECT {_SEEN} AND (status <> 'left' OR {COHOST.format("entries")})
            FROM races WHERE id = race)""",
    )
)


def latest_races(connection: Connection, player: str, limit: int) -> list[str]:
    """The first few of `races.involving`."""
    return list(connection.scalars(_LATEST, {"player": player, "latest": limit}))


def hosted_races(player: str, latest: int, *, own: bool) -> TextualSelect:
    """A subquery for races that have a host, rounds aside, and that the player hosted, co-hosted or
    entered. It gives every unfinished one, and at least the `latest` of the others.
    """
    return _HOSTED.bindparams(player=player, latest=latest, own=own).columns(races.c.id)
