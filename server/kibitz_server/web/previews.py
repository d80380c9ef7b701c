"""What a chat shows for a link: a title and a line, and never a card."""

import asyncio
import contextlib
from html import escape

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.errors import Unavailable

from ..ids import is_id
from ..store import Database, games, races, tournaments

PATIENCE = 0.3
"""Seconds that a page waits for its title."""
USUAL = "Kibitz", "Play, watch and race solitaire, live. No sign-up."

Words = tuple[str, str]


class LinkPreviews:
    def __init__(self, database: Database) -> None:
        self._game, self._race = database.reads(games.load), database.reads(races.get)
        self._tournament = database.reads(tournaments.get)

    async def tags(self, path: str) -> str:
        """Open Graph tags for a page's head."""
        _, kind, subject, *_ = f"{path}//".split("/")
        words = None
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                words = await self._words(kind, subject)
        named = zip(
            ("site_name", "title", "description"), ("Kibitz", *(words or USUAL)), strict=True
        )
        return "".join(
            f'<meta property="og:{name}" content="{escape(text)}">\n' for name, text in named
        )

    async def _words(self, kind: str, subject: str) -> Words | None:
        if kind == "daily" and subject in EXPERTS:
            return f"The daily {_name(subject)} race", "One deal for everybody, proved winnable."
        if not is_id(subject):
            return None
        if kind == "game" and (game := await self._game(subject)) and game.row.audience != "nobody":
            return f"{game.row.player.name} plays {_name(game.row.variant)}", "Watch it on Kibitz."
        if kind == "race" and (race := await self._race(subject)):
            what = f"The daily {_name(race.variant)} race of {race.date}" if race.date else None
            host = f"{race.host.name}'s race" if race.host else "A duel"
            return (
                what or race.title or host,
                f"{_name(race.variant)}: one deal, against the clock.",
            )
        if kind == "tournament" and (tournament := await self._tournament(subject)):
            return tournament.title, f"A solitaire tournament, hosted by {tournament.host.name}."
        return None


def _name(variant: str) -> str:
    return EXPERTS[variant].rules.variant.name
