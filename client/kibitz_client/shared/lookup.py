"""Finding a variant, a player's own standing, their part in a race, and a daily's par."""

from collections.abc import Sequence

from kibitz_protocol import Race, Tournament, Variant
from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import quote

from ..client import Client
from ..contest import Row
from ..race import LiveRace
from . import words


def variant_named(variants: Sequence[Variant], name: str) -> Variant:
    for variant in variants:
        if variant.id == name:
            return variant
    known = ", ".join(variant.id for variant in variants)
    raise NotFound(f"This server has no variant {quote(name)}. It has {known}.", "no_variant")


def with_own_row(standings: list[Row], you: Row | None) -> list[Row]:
    """The standings, followed by your own if it is too far down to be among them."""
    if you is None or any(row.player.id == you.player.id for row in standings):
        return standings
    return [*standings, you]


def hosts(client: Client, contest: Race | Tournament) -> bool:
    """Whether the player is its host or one of its co-hosts."""
    host = contest.host and contest.host.id
    return bool(client.player and client.player.id in (host, *contest.cohosts))


def may_end_for_host(client: Client, live: LiveRace) -> bool:
    """Whether the player may end the race only because its host has gone."""
    return live.may_end and not hosts(client, live.state)


async def who_started(client: Client, race: Race) -> str | None:
    """In words, who started the race in its host's absence, unless that was the player."""
    if race.started_by is None or (client.player and client.player.id == race.started_by):
        return None
    shown = [row.player for row in race.standings if row.player.id == race.started_by]
    starter = shown[0] if shown else (await client.profile(race.started_by)).player
    return words.started_by(starter, to_host=hosts(client, race))


async def par_of(client: Client, race: Race) -> int | None:
    """A daily's time to beat, if it has one. A failure gives None, since play needs no par."""
    try:
        return (await client.standings(race.id, limit=0)).par_ms if race.date else None
    except KibitzError:
        return None


async def latest_rematch(client: Client, live: LiveRace) -> LiveRace:
    """The last of the rematches that follow on from a race, or with none the race itself."""
    latest = live.state.rematch and (await client.standings(live.id, limit=1)).latest_rematch
    return await client.race(latest, top=0) if latest else live
