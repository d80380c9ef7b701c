"""What a client reads over HTTP."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Literal, TypeVar

import orjson

from kibitz_protocol import Player, Race, codec
from kibitz_protocol.objects import ListedRace
from kibitz_protocol.pages import (
    Challenge,
    ExportedGame,
    FoundPlayers,
    GameSummary,
    Odds,
    PlayedGames,
    PlayedRace,
    PlayedRaces,
    Profile,
    RacePage,
    Record,
    Replays,
    Review,
    Runs,
    Site,
    Splits,
    Timing,
)
from kibitz_protocol.periods import PeriodPage
from kibitz_protocol.ratings import RatedDuel, RatingHistory, RatingPage
from kibitz_protocol.tournaments import (
    OpenTournament,
    OpenTournaments,
    PlayedTournament,
    PlayedTournaments,
    TournamentPage,
)
from kibitz_protocol.variants import Variant, Variants

from . import http
from .link import Link

T = TypeVar("T")


class Routes:
    """The methods of `Client` that read over HTTP."""

    server: str
    token: str | None
    _link: Link

    async def variants(self) -> list[Variant]:
        """The games on offer, with their rules and layouts."""
        return (await self._get(Variants, http.route("variants"))).variants

    async def site(self) -> Site:
        """The site's name and contact, and the address that its links should begin with."""
        return await self._get(Site, http.route("site"))

    async def featured_daily(self) -> str:
        """The id of the variant whose daily the server leads with."""
        return (await self._get(Variants, http.route("variants"))).featured

    async def record(self, game: str) -> Record:
        """A game's every event, and its deal once that is revealed."""
        return await self._get(Record, http.route("games", game))

    async def review(self, game: str) -> Review:
        """Where a game was lost, once the server has a first answer. `Sealed` until its reveal.

        It doesn't wait for a larger search. While `searching` is true, ask again later.
        """
        return await self._get(Review, http.route("games", game, "review"))

    async def solution(self, game: str) -> Record:
        """The game as its review would have won it, to replay. `NotFound` if it found no win."""
        return await self._get(Record, http.route("games", game, "solution"))

    async def race_solution(self, race: str) -> Record:
        """A win of a finished race's deal, to replay. `NotFound` if the deal was supplied."""
        return await self._get(Record, http.route("races", race, "solution"))

    async def splits(self, game: str) -> Splits:
        """A game's count of cards home over time. It works for a sealed game too."""
        return await self._get(Splits, http.route("games", game, "splits"))

    async def odds(self, game: str) -> list[float]:
        """The gallery's odds after each of a game's events. It may be `Sealed`."""
        return (await self._get(Odds, http.route("games", game, "odds"))).odds

    async def timing(self, game: str) -> Timing:
        """Where a game's time went. `Sealed` unless you may see its cards."""
        return await self._get(Timing, http.route("games", game, "timing"))

    async def challenge(self, game: str, *, key: str | None = None) -> Challenge:
        """An ended game's deal, pace and result, to play against. `Sealed` until its reveal.

        Somebody else's private game is `NotFound` without the `key` from its link.
        """
        return await self._get(Challenge, http.route("games", game, "challenge", key=key))

    async def standings(
        self,
        race: str,
        *,
        offset: int = 0,
        limit: int = 100,
        bots: bool = False,
        player: str | None = None,
        following: bool = False,
    ) -> RacePage:
        """A page of a race's standings; with `bots`, of a daily's board of bots.

        With the id of a `player`, the page's `theirs` is that player's standing, if they have one.
        With `following`, the board is narrowed to you and those that you follow.
        """
        path = http.route(
            "races", race, offset=offset, limit=limit, bots=bots, player=player, following=following
        )
        return await self._get(RacePage, path)

    async def replays(self) -> list[ListedRace]:
        """Public races that have finished lately, the best worth watching first."""
        return (await self._get(Replays, http.route("replays"))).races

    async def open_tournaments(self) -> list[OpenTournament]:
        """Public tournaments that anybody may join, each with its next round."""
        return (await self._get(OpenTournaments, http.route("tournaments"))).tournaments

    async def round_calendar(self, race: str) -> bytes:
        """A round that has a set time, as an `.ics` file."""
        path = http.route("races", race, "calendar.ics")
        return await http.get(self.server, path, None, self._link.patience, known=True)

    async def tournament_standings(
        self, tournament: str, *, offset: int = 0, limit: int = 100
    ) -> TournamentPage:
        """A page of a tournament's standings."""
        path = http.route("tournaments", tournament, offset=offset, limit=limit)
        return await self._get(TournamentPage, path)

    async def past_daily(self, variant: str, date: str, *, player: str | None = None) -> RacePage:
        """The daily race of a day, `YYYY-MM-DD`, with its deal and solution once it is over."""
        return await self._get(RacePage, http.route("daily", variant, date=date, player=player))

    async def daily_table(
        self,
        variant: str = "klondike",
        period: Literal["week", "month"] = "week",
        *,
        date: str | None = None,
        offset: int = 0,
        limit: int = 100,
        bots: bool = False,
    ) -> PeriodPage:
        """A page of the table of the week or month that has `date`, which is today by default."""
        path = http.route(
            "daily", variant, period, date=date, offset=offset, limit=limit, bots=bots
        )
        return await self._get(PeriodPage, path)

    async def find_players(self, name: str, *, limit: int = 20) -> list[Player]:
        """Players whose names begin so, in any letter case, among those with a public game."""
        return (
            await self._get(FoundPlayers, http.route("players", name=name, limit=limit))
        ).players

    async def profile(self, player: str) -> Profile:
        """A player's statistics, ratings, streak and recent games."""
        return await self._get(Profile, http.route("players", player))

    async def games_of(
        self, player: str, *, offset: int = 0, limit: int = 20, unfinished: bool = False
    ) -> list[GameSummary]:
        """A player's games, latest first. Only your own list has those that aren't public."""
        path = http.route(
            "players", player, "games", offset=offset, limit=limit, unfinished=unfinished
        )
        return (await self._get(PlayedGames, path)).games

    async def exported_games(self, player: str) -> AsyncIterator[ExportedGame]:
        """Each of a player's public games whose deal is revealed, oldest first, as it arrives."""
        path = http.route("players", player, "games.jsonl")
        lines = http.pieces(self.server, path, None, self._link.patience, lines=True)
        async with aclosing(lines):
            async for line in lines:
                yield codec.decode(ExportedGame, orjson.loads(line))

    async def races_of(self, player: str, *, offset: int = 0, limit: int = 20) -> list[PlayedRace]:
        """The live races that a player hosted or entered: unfinished ones, and then the latest.

        Only your own list has the races that aren't public.
        """
        path = http.route("players", player, "races", offset=offset, limit=limit)
        return (await self._get(PlayedRaces, path)).races

    async def tournaments_of(
        self, player: str, *, offset: int = 0, limit: int = 20
    ) -> list[PlayedTournament]:
        """The tournaments that a player hosts or is in, listed as in `races_of`."""
        path = http.route("players", player, "tournaments", offset=offset, limit=limit)
        return (await self._get(PlayedTournaments, path)).tournaments

    async def runs_of(self, player: str) -> list[Race]:
        """A player's duels that are waiting for a rival, latest first."""
        return (await self._get(Runs, http.route("players", player, "runs"))).runs

    async def ratings(
        self, variant: str = "klondike", *, offset: int = 0, limit: int = 100, bots: bool = False
    ) -> RatingPage:
        """A page of a variant's ratings that aren't provisional; with `bots`, of the bots'."""
        path = http.route("ratings", variant, offset=offset, limit=limit, bots=bots)
        return await self._get(RatingPage, path)

    async def rating_history(
        self, player: str, variant: str = "klondike", *, limit: int = 100
    ) -> list[RatedDuel]:
        """A player's rated duels in one variant, latest first."""
        path = http.route("players", player, "ratings", variant, limit=limit)
        return (await self._get(RatingHistory, path)).duels

    async def _get(self, kind: type[T], path: str) -> T:
        body = await http.get(self.server, path, self.token, self._link.patience, known=True)
        return codec.decode(kind, orjson.loads(body))
