"""A race that keeps itself up to date."""

from collections.abc import AsyncIterator, Callable

from kibitz_protocol import Game, Gathering, Race, Standing, requests
from kibitz_protocol.errors import BadRequest, Forbidden, NotFound, WrongState
from kibitz_protocol.objects import RaceView
from kibitz_protocol.replies import JoinOk, RaceOk
from kibitz_protocol.requests import STANDINGS_SHOWN

from .game import LiveGame
from .link import Link
from .subscription import Subscription


class LiveRace(Subscription):
    """A daily or live race. Get one from a `Client`.

    Requests raise `WrongState` when the race is past them, and `Forbidden` if they are the host's.
    """

    _noun = "race"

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
        self.barred: str | None = None
        """In words, why you have no place and can't join."""
        self.gathering: Gathering | None = None
        """Before the deal: who is away or missing, and whether you may start the race."""
        self._top = STANDINGS_SHOWN
        self._adopt_game, self._adopt_race = adopt_game, adopt_race
        self._game: LiveGame | None = None

    async def join(self) -> None:
        """Take a seat. In a daily race, or as a latecomer, this deals your game at once."""
        await self._link.ask(requests.JoinRace, self._joined, race=self.id, top=self._top)

    async def game(self) -> LiveGame:
        """Your game, once it is dealt. Joins first if need be.

        Raises `Forbidden` if the host removes you, and `WrongState` if the race is called off or
        you leave it.
        """
        if not self._game:
            await self.join()
        while not self._game:
            setbacks = self.setbacks
            await self._link.until(
                lambda: self._game or self._closed or not self.you or not self._before_deal()
            )
            if self.barred:
                raise Forbidden(self.barred)
            left = not self.you and self.setbacks == setbacks
            if self.state.state == "cancelled" or self._closed or left:
                raise self._failure or WrongState("The race was called off, or you left it.")
            if not self._game:  # It was dealt while the link was down, or the seat was lost.
                await self.join()
        return self._game

    async def leave(self) -> None:
        """Give up your seat, before the cards are dealt."""
        await self._link.ask(requests.LeaveRace, self._unseated, race=self.id)

    async def start(self) -> None:
        """Start the countdown: as the host, or when `gathering.may_start`."""
        early, allowed = self._before_deal(), self.gathering and self.gathering.may_start
        try:
            await self._link.ask(requests.StartRace, self._receive, race=self.id)
        except (Forbidden, WrongState) as refusal:
            # Sent again after a lost link, it may have worked, and only now be too late or find
            # the host back.
            started = early and self.state.state in ("countdown", "running", "finished")
            if not (started and (allowed or isinstance(refusal, WrongState))):
                raise

    async def cancel(self) -> None:
        """As the host, call the race off."""
        await self._link.ask(requests.CancelRace, self._receive, race=self.id)

    async def lock(self, locked: bool = True) -> None:
        """As the host, let nobody new join; or with False, let them again."""
        await self._link.ask(requests.LockRace, self._receive, race=self.id, locked=locked)

    async def remove(self, player: str) -> None:
        """As the host, put the player with this id out for good. `NotFound` if never an entrant."""
        await self._link.ask(requests.RemoveEntrant, self._receive, race=self.id, player=player)

    async def end(self) -> None:
        """As the host, finish a running race now. Games still in play end as `stopped`."""
        await self._link.ask(requests.EndRace, self._receive, race=self.id)

    async def rematch(self) -> "LiveRace":
        """The sequel to a live race that is over. The first to ask hosts it; nobody is entered."""
        sequel = await self._link.ask(requests.Rematch, self._adopt_race, race=self.id)
        await sequel._follow(self._top)  # That request takes no `top`.
        return sequel

    async def standing(self) -> Standing | None:
        """Your own place at this moment. `you` follows pushes, which come a little later."""
        return await self._link.ask(requests.WatchRace, self._watched, race=self.id, top=self._top)

    async def updates(self) -> AsyncIterator[Race]:
        """The race now and until it is over, whenever it, `you`, `barred` or `gathering` changes.

        A slow reader skips to the latest.
        """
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

    def _receive(self, view: RaceView) -> None:
        """At an equal `rev` the later copy wins: its `top`, player or gathering may be new."""
        news = view.race, view.you, view.barred, view.gathering
        known = self.state, self.you, self.barred, self.gathering
        if self._believes(view.race.rev, self.state.rev) and news != known:
            self.state, self.you, self.barred, self.gathering = news
        if self._game and isinstance(self._game._failure, NotFound):
            self._game = None

    def _joined(self, reply: JoinOk) -> None:
        self._watched(reply)
        if reply.game:
            self._game = self._adopt_game(reply.game)

    def _unseated(self, _reply: object) -> None:
        self.you = None

    def _watched(self, reply: RaceOk) -> Standing | None:
        self._adopt_race(reply)
        return reply.you

    async def _catch_up(self) -> None:
        await self.standing()
