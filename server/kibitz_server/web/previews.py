"""What a chat shows for a link: a title and a line, and never a card."""

import asyncio
import contextlib
from collections.abc import Mapping
from datetime import date
from html import escape

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.errors import Unavailable

from ..access import may_challenge
from ..ids import is_id
from ..store import Database, games, players, races, tournaments
from ..store.rows import StoredGame

PATIENCE = 0.3
"""Seconds that a page waits for its title."""
USUAL = "Play, watch and race solitaire, live. No sign-up."

Words = tuple[str, str]


class LinkPreviews:
    def __init__(self, database: Database, site: str) -> None:
        self._database, self._site = database, site
        self._game, self._race = database.reads(games.load), database.reads(races.get)
        self._tournament = database.reads(tournaments.get)

    async def tags(self, path: str, query: Mapping[str, str]) -> str:
        """Open Graph tags for a page's head."""
        _, kind, subject, part, *_ = f"{path}///".split("/")
        kind = "channel" if (kind, part) == ("player", "tv") else kind
        words = None
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                words = await self._words(kind, subject, query)
        title, description = words or (self._site, USUAL)
        named = {"site_name": self._site, "title": title, "description": description}
        return "".join(
            f'<meta property="og:{name}" content="{escape(text)}">\n'
            for name, text in named.items()
        )

    async def _words(self, kind: str, subject: str, query: Mapping[str, str]) -> Words | None:
        if kind == "daily" and subject in EXPERTS:
            return await self._daily(subject, query)
        if not is_id(subject):
            return None
        if kind == "game" and (game := await self._game(subject)) and game.row.audience != "nobody":
            title = f"{game.row.player.name} plays {_name(game.row.variant)}"
            return title, f"Watch it on {self._site}."
        if kind == "beat" and (game := await self._game(subject)):
            return _challenge(game) if may_challenge(None, game.row, query.get("key", "")) else None
        if kind == "race" and (race := await self._race(subject)):
            what = _daily_title(race.variant, date.fromisoformat(race.date)) if race.date else None
            host = f"{race.host.name}'s race" if race.host else "A duel"
            return (
                what or race.title or host,
                f"{_name(race.variant)}: one deal, against the clock.",
            )
        if kind == "tournament" and (tournament := await self._tournament(subject)):
            return tournament.title, f"A solitaire tournament, hosted by {tournament.host.name}."
        if kind == "channel" and (account := await self._database.read(players.by_id, subject)):
            name, gone = account.player.name, account.banned or account.deleted
            return None if gone else (f"{name}'s channel", "Watch them play, live.")
        return None

    async def _daily(self, variant: str, query: Mapping[str, str]) -> Words:
        """A link that was shared names its day, and the player who shared it."""
        usual = "One deal for everybody, proved winnable."
        try:
            day = date.fromisoformat(query.get("date", ""))
        except ValueError:
            return f"The daily {_name(variant)} race", usual
        sender, read = query.get("by", ""), self._database.read
        if is_id(sender) and (race := await read(races.daily, variant, str(day))):
            for _, entry in await read(races.entries_of, [(race.id, sender)]):
                clean = not (entry.assisted or entry.unconfirmed)
                if entry.listed and entry.outcome == "won" and clean:
                    usual = f"{entry.player.name} won in {_time(entry.elapsed_ms)}. {usual}"
        return _daily_title(variant, day), usual


def _daily_title(variant: str, day: date) -> str:
    return f"The daily {_name(variant)} race of {day:%A} {day.day} {day:%B %Y}"


def _challenge(game: StoredGame) -> Words:
    _, _, outcome, elapsed_ms = game.result
    name, variant = game.row.player.name, _name(game.row.variant)
    if outcome == "won":
        return f"Beat {name}'s {_time(elapsed_ms)} at {variant}", "Race them on the same deal."
    return f"Beat {name} at {variant}", "Play the same deal, and see who gets further."


def _time(elapsed_ms: int | None) -> str:
    minutes, seconds = divmod((elapsed_ms or 0) // 1000, 60)
    return f"{minutes}:{seconds:02}"


def _name(variant: str) -> str:
    return EXPERTS[variant].rules.variant.name
