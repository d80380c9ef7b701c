"""A race that keeps itself up to date."""

from collections.abc import AsyncIterator, Callable

from kibitz_protocol import Game, Race, Standing, requests
from kibitz_protocol.errors import WrongState
from kibitz_protocol.replies import JoinOk, RaceOk, WatchRaceOk

from .game import LiveGame
from .link import Link
from .subscription import Subscription


class LiveRace(Subscription):
    """A daily or live race. Get one from a `Client`.

    Requests raise `WrongState` when the race is past them, and `Forbidden` if they are the host's.
    """

    def __init__(
        self,
        link: Link,
        race: Race,
        adopt_game: Callable[[Game], LiveGame],
        adopt_race: Callable[[RaceOk], "LiveRace"],
    ) -> None:
        super().__init__(link)
        self.id = race.id
        self.state = race
        """The race as it stands, with its first 100 standings."""
        self._adopt_game, self._adopt_race = adopt_game, adopt_race
        self._game: LiveGame | None = None
        self._left = False

    async def join(self) -> None:
        """Take a seat. In a daily race this deals your game and starts your clock."""
        await self._link.ask(requests.JoinRace, self._joined, race=self.id)

    async def game(self) -> LiveGame:
        """Your game, once it is dealt. Joins first if need be; `WrongState` if it is called off."""
        if not self._game:
            await self.join()
        while not self._game:
            await self._link.until(
                lambda: self._game or self._closed or self._left or not self._before_deal()
            )
            if self.state.state == "cancelled" or self._closed or self._left:
                raise self._failure or WrongState("The race was called off, or you left it.")
            if not self._game:  # It was dealt while the link was down.
                await self.join()
        return self._game

    async def leave(self) -> None:
        """Give up your seat, before the cards are dealt."""
        await self._link.ask(requests.LeaveRace, lambda _: None, race=self.id)
        self._left = True
        self._link.wake()

    async def start(self) -> None:
        """As the host, start the countdown."""
        early = self._before_deal()
        try:
            await self._link.ask(requests.StartRace, self._changed, race=self.id)
        except WrongState:
            # Sent again after a lost link, it may come too late only because it worked.
            if not (early and self.state.state in ("running", "finished")):
                raise

    async def cancel(self) -> None:
        """As the host, call the race off."""
        await self._link.ask(requests.CancelRace, self._changed, race=self.id)

    async def rematch(self) -> "LiveRace":
        """The sequel to a live race that is over. The first to ask for it is its host."""
        return await self._link.ask(requests.Rematch, self._adopt_race, race=self.id)

    async def standing(self) -> Standing | None:
        """Your own place, however far down, or None if you have none."""
        return await self._link.ask(requests.WatchRace, self._watched, race=self.id)

    async def updates(self) -> AsyncIterator[Race]:
        """The race now and as it changes, until it is over. A slow reader skips to the latest."""
        while not self._closed:
            yield (race := self.state)
            if race.over:
                return
            await self._link.until(lambda: self.state is not race or self._closed)
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Stop watching. Your seat and your game are kept."""
        await self._unwatch(requests.UnwatchRace, race=self.id)

    def _before_deal(self) -> bool:
        return self.state.state in ("open", "countdown")

    def _changed(self, reply: RaceOk) -> None:
        self._receive(reply.race)

    def _receive(self, race: Race) -> None:
        if race.rev > self.state.rev:
            self.state = race

    def _joined(self, reply: JoinOk) -> None:
        self._adopt_race(reply)
        self._left = False
        if reply.game:
            self._game = self._adopt_game(reply.game)

    def _watched(self, reply: WatchRaceOk) -> Standing | None:
        self._adopt_race(reply)
        return reply.you

    async def _catch_up(self) -> None:
        await self.standing()
