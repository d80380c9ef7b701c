"""What a chat shows for a link: a title and a line, and never a card."""

import asyncio
import contextlib
from collections.abc import Mapping
from datetime import date
from html import escape

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol import Player
from kibitz_protocol.errors import Unavailable

from ..access import may_challenge
from ..ids import is_id
from ..store import Database, games, players, races, schema, tournaments
from ..store.rows import StoredGame
from ..store.words import BANNED_NAME, DELETED_NAME, UNTITLED
from .languages import Language

PATIENCE = 0.3
"""Seconds that a page waits for its title."""

Words = tuple[str, str]


class LinkPreviews:
    def __init__(self, database: Database, site: str) -> None:
        self._database, self._site = database, site
        self._game, self._race = database.reads(games.load), database.reads(races.get)
        self._tournament = database.reads(tournaments.get)

    async def tags(self, path: str, query: Mapping[str, str], language: Language) -> str:
        """Open Graph tags for a page's head."""
        _, kind, subject, part, *_ = f"{path}///".split("/")
        kind = "channel" if (kind, part) == ("player", "tv") else kind
        words = None
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                words = await self._words(kind, subject, query, language)
        usual = language.say("Play, watch and race solitaire, live. No sign-up.")
        title, description = words or (self._site, usual)
        named = {"site_name": self._site, "title": title, "description": description}
        return "".join(
            f'<meta property="og:{name}" content="{escape(text)}">\n'
            for name, text in named.items()
        )

    async def _words(
        self, kind: str, subject: str, query: Mapping[str, str], language: Language
    ) -> Words | None:
        say = language.say
        if kind == "daily" and subject in EXPERTS:
            return await self._daily(subject, query, language)
        if not is_id(subject):
            return None
        if kind == "game" and (game := await self._game(subject)) and game.row.audience != "nobody":
            title = say("{player} plays {game}", **_names(game, language))
            return title, say("Watch it on {site}.", site=self._site)
        if kind == "beat" and (game := await self._game(subject)):
            allowed = may_challenge(None, game.row, query.get("key", ""))
            return _challenge(game, language) if allowed else None
        if kind == "race" and (race := await self._race(subject)):
            variant = language.variant(race.variant).name
            line = say("{game}: one deal, against the clock.", game=variant)
            if race.date:
                return _daily_title(race.variant, date.fromisoformat(race.date), language), line
            if race.title or not race.host:
                return race.title or say("A duel"), line
            return say("{host}'s race", host=_name(race.host, language)), line
        if kind == "tournament" and (tournament := await self._tournament(subject)):
            host, untitled = _name(tournament.host, language), UNTITLED[schema.tournaments]
            title = say("Untitled tournament") if tournament.title == untitled else tournament.title
            return title, say("A solitaire tournament, hosted by {host}.", host=host)
        if kind == "channel" and (account := await self._database.read(players.by_id, subject)):
            if account.banned or account.deleted:
                return None
            title = say("{player}'s channel", player=account.player.name)
            return title, say("Watch them play, live.")
        return None

    async def _daily(self, variant: str, query: Mapping[str, str], language: Language) -> Words:
        """A link that was shared names its day, and the player who shared it."""
        say = language.say
        line = say("One deal for everybody, proved winnable.")
        try:
            day = date.fromisoformat(query.get("date", ""))
        except ValueError:
            return say("The daily {game} race", game=language.variant(variant).name), line
        sender, read = query.get("by", ""), self._database.read
        if is_id(sender) and (race := await read(races.daily, variant, str(day))):
            for _, entry in await read(races.entries_of, [(race.id, sender)]):
                clean = not (entry.assisted or entry.unconfirmed)
                if entry.listed and entry.outcome == "won" and clean:
                    name, time = _name(entry.player, language), _time(entry.elapsed_ms)
                    line = say("{player} won in {time}.", player=name, time=time) + f" {line}"
        return _daily_title(variant, day, language), line


def _name(player: Player, language: Language) -> str:
    """The store's stand-ins for a name are in English."""
    if player.name == BANNED_NAME:
        return language.say("Banned player")
    return language.say("Deleted player") if player.name == DELETED_NAME else player.name


def _names(game: StoredGame, language: Language) -> dict[str, str]:
    variant = language.variant(game.row.variant)
    return {"player": _name(game.row.player, language), "game": variant.name}


def _daily_title(variant: str, day: date, language: Language) -> str:
    name = language.variant(variant).name
    return language.say("The daily {game} race of {date}", game=name, date=language.day(day))


def _challenge(game: StoredGame, language: Language) -> Words:
    _, _, outcome, elapsed_ms = game.result
    say, names = language.say, _names(game, language)
    if outcome == "won":
        title = say("Beat {player}'s {time} at {game}", time=_time(elapsed_ms), **names)
        return title, say("Race them on the same deal.")
    title = say("Beat {player} at {game}", **names)
    return title, say("Play the same deal, and see who gets further.")


def _time(elapsed_ms: int | None) -> str:
    minutes, seconds = divmod((elapsed_ms or 0) // 1000, 60)
    return f"{minutes}:{seconds:02}"
