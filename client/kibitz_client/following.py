"""All that one client follows: where each push goes, and what a new connection resumes."""

from collections.abc import Callable, Container
from functools import partial
from weakref import WeakValueDictionary

from kibitz_protocol import Dealt, Event, Game, Lobby, Player, codec, requests
from kibitz_protocol.events import part
from kibitz_protocol.objects import RaceView
from kibitz_protocol.replies import (
    CrowdPush,
    DuelPush,
    GalleryPush,
    NoticePush,
    PlayingPush,
    RacePush,
    ResultPush,
    TournamentOk,
    TournamentPush,
)
from kibitz_protocol.requests import STANDINGS_SHOWN

from .channels import Channel
from .duels import SEATS, is_duel
from .game import LiveGame
from .inbox import Inbox
from .link import Link
from .race import LiveRace
from .results import Results
from .seek import Seek
from .subscription import Subscription
from .tournament import LiveTournament


class Following:
    def __init__(self, link: Link, now: Callable[[], int]) -> None:
        self._link, self._now = link, now
        # Weak, so that a bot that plays for a month holds only the games that it still refers to.
        self.games = WeakValueDictionary[str, LiveGame]()
        self.races = WeakValueDictionary[str, LiveRace]()
        self.tournaments = WeakValueDictionary[str, LiveTournament]()
        self.channels = WeakValueDictionary[str, Channel]()
        self.lobby: Lobby | None = None
        self.lobby_top: int | None = None
        self.seek, self.inbox, self.results = Seek(link), Inbox(link), Results(link)

    async def resume(self, unfinished: Container[str]) -> None:
        await self.resume_games(unfinished)
        await self.resume_contests()
        await self.inbox._resume()
        await self.results._resume()
        for channel in list(self.channels.values()):
            await channel._resume()
        if self.lobby:
            await self.watch_lobby()

    async def resume_games(self, unfinished: Container[str] = ()) -> None:
        """Also any that has ended here but that the server calls `unfinished`: it was set back."""
        for game in list(self.games.values()):
            if game._since is not None and (not game.over or game.id in unfinished):
                await game._resume()
            if game._gallery and not game.over:
                await game._gallery._resume()

    async def resume_contests(self) -> None:
        contests: list[Subscription] = [*self.races.values(), *self.tournaments.values()]
        for contest in contests:
            await contest._resume()

    async def watch_lobby(self) -> Lobby:
        return await self._link.ask(requests.WatchLobby, self._adopt_lobby, top=self.lobby_top)

    async def race(self, race: str, top: int) -> LiveRace:
        if known := self.races.get(race):
            return await known._change_top(top)
        adopt = partial(self.adopt_race, top=top)
        live = await self._link.ask(requests.WatchRace, adopt, race=race, top=top)
        return await live._change_top(SEATS) if is_duel(live.state) and top < SEATS else live

    def receive(self, push: codec.Push, player: Player | None) -> None:
        match push:
            case Dealt(race=str(race_id)) if push.game not in self.games:
                if player and player.id == push.player.id and (race := self.races.get(race_id)):
                    race._game = self.live_game(push.game)
                    race._game._receive(push)
            case Event() if game := self.games.get(push.game):
                game._receive(push)
            case CrowdPush() if game := self.games.get(push.game):
                game.watchers, game.present = push.watchers, push.present
            case GalleryPush() if (game := self.games.get(push.gallery.game)) and game._gallery:
                game._gallery._receive(push)
            case RacePush() if race := self.races.get(push.race.id):
                race._receive(push)
            case TournamentPush() if tournament := self.tournaments.get(push.tournament.id):
                tournament._receive(push)
            case DuelPush():
                self.seek.receive(self.adopt_race(push, STANDINGS_SHOWN))
            case NoticePush():
                self.inbox.receive(push.notice)
            case ResultPush():
                self.results.receive(push.race)
            case PlayingPush() if channel := self.channels.get(push.playing.player.id):
                channel.state = push.playing
            case Lobby():
                self._adopt_lobby(push)

    def channel(self, player: str) -> Channel:
        return self.channels.setdefault(player, Channel(self._link, player))

    def live_game(self, game_id: str) -> LiveGame:
        return self.games.setdefault(game_id, LiveGame(self._link, game_id))

    def adopt_game(self, game: Game) -> LiveGame:
        return self.live_game(game.id)._adopt(game)

    def adopt_race(self, reply: RaceView, top: int | None = None) -> LiveRace:
        fresh = LiveRace(self._link, reply.race, self.adopt_game, self.adopt_race)
        race = self.races.setdefault(fresh.id, fresh)
        race._top = race._top if top is None else top
        race._watched(reply)
        return race

    def adopt_tournament(self, reply: TournamentOk, top: int = STANDINGS_SHOWN) -> LiveTournament:
        fresh = LiveTournament(
            self._link, reply.tournament, self.adopt_race, self._round, self._now
        )
        tournament = self.tournaments.setdefault(fresh.id, fresh)
        tournament._top = top
        tournament._watched(reply)
        return tournament

    async def _round(self, race: str) -> LiveRace:
        """Follow a round without standings, unless the caller already follows it with some."""
        known = self.races.get(race)
        return await self.race(race, known._top if known else 0)

    def _adopt_lobby(self, lobby: Lobby) -> Lobby:
        self.lobby = Lobby(**part(lobby, Lobby))
        return self.lobby
