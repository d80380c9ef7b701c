"""A race that keeps itself up to date."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from kibitz_protocol import Game, Race, Standing, requests
from kibitz_protocol.errors import BadRequest, WrongState
from kibitz_protocol.replies import JoinOk, RaceOk
from kibitz_protocol.requests import STANDINGS_SHOWN

from .game import LiveGame
from .link import Link
from .subscription import Subscription, unless_default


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
        """The race as it stands, with as many standings as its `top`."""
        self.you: Standing | None = None
        """Your own place, however far down, or None if you have none."""
        self._top = STANDINGS_SHOWN
        self._adopt_game, self._adopt_race = adopt_game, adopt_race
        self._game: LiveGame | None = None
        self._left = False

    async def join(self) -> None:
        """Take a seat. In a daily race this deals your game and starts your clock."""
        top = unless_default(self._top, STANDINGS_SHOWN)
        await self._link.ask(requests.JoinRace, self._joined, race=self.id, top=top)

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
        await self._link.ask(requests.LeaveRace, self._unseated, race=self.id)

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
        sequel = await self._link.ask(requests.Rematch, self._adopt_race, race=self.id)
        await sequel._follow(self._top)  # That reply has no `you`, and the request no `top`.
        return sequel

    async def standing(self) -> Standing | None:
        """Your own place at this moment. `you` follows pushes, which come a little later."""
        top = unless_default(self._top, STANDINGS_SHOWN)
        return await self._link.ask(requests.WatchRace, self._watched, race=self.id, top=top)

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

    async def _follow(self, top: int) -> None:
        # Set before it is granted, or a join or a reconnection meanwhile would undo it.
        before, self._top = self._top, top
        try:
            await self.standing()
        except BadRequest:
            self._top = before
            raise

    def _changed(self, reply: RaceOk) -> None:
        """The host's requests are answered with no regard to `top`, and without `you`."""
        race = replace(reply.race, standings=reply.race.standings[: self._top])
        self._receive(race, self.you)

    def _receive(self, race: Race, you: Standing | None) -> None:
        """At an equal `rev` the later copy wins, since it may be for another `top` or player."""
        if race.rev >= self.state.rev and (race, you) != (self.state, self.you):
            self.state, self.you = race, you

    def _joined(self, reply: JoinOk) -> None:
        self._watched(reply)
        self._left = False
        if reply.game:
            self._game = self._adopt_game(reply.game)

    def _unseated(self, _reply: object) -> None:
        self._left, self.you = True, None

    def _watched(self, reply: RaceOk) -> Standing | None:
        self._adopt_race(reply)._receive(reply.race, reply.you)
        return reply.you

    async def _catch_up(self) -> None:
        await self.standing()
