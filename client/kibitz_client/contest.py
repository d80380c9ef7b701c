"""What a followed race and a followed tournament have in common."""

from abc import abstractmethod
from collections.abc import AsyncIterator
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from kibitz_protocol import Race, Standing, Tournament, TournamentStanding
from kibitz_protocol.errors import BadRequest
from kibitz_protocol.requests import STANDINGS_SHOWN, Request

from .link import Link
from .subscription import Subscription

State = TypeVar("State", Race, Tournament)
Row = TypeVar("Row", bound=Standing | TournamentStanding)


class ContestRequests(NamedTuple):
    """The requests that every kind of contest has, each under a name of its own."""

    watch: type[Request]
    unwatch: type[Request]
    lock: type[Request]
    remove: type[Request]
    cohost: type[Request]
    end: type[Request]


class LiveContest(Subscription, Generic[State, Row]):
    _requests: ClassVar[ContestRequests]

    def __init__(self, link: Link, state: State) -> None:
        super().__init__(link)
        self.id: str = state.id
        self.state: State = state
        """The contest as it stands, with as many standings as its `top`."""
        self.you: Row | None = None
        """Your own standing, however far down, or None if you have none."""
        self.barred: str | None = None
        """In words, why you can't join."""
        self._top = STANDINGS_SHOWN

    async def lock(self, locked: bool = True) -> None:
        """As the host, let nobody new join; or with False, let them again."""
        await self._ask(self._requests.lock, locked=locked)

    async def remove(self, player: str) -> None:
        """As the host, remove the player with this id for good. `NotFound` if they never joined."""
        await self._ask(self._requests.remove, player=player)

    async def name_cohost(self, player: str, cohost: bool = True) -> None:
        """As the host, give your powers to a player who has joined; or with False, take them."""
        await self._ask(self._requests.cohost, player=player, cohost=cohost)

    async def end(self) -> None:
        """As the host, finish it now. Games in play are `stopped`, and waiting rounds cancelled.

        An entrant may end a race too, when its `may_end` says so.
        """
        await self._ask(self._requests.end)

    async def updates(self) -> AsyncIterator[State]:
        """The state now, and whenever it or any other attribute changes, until it is over.

        A slow reader skips to the latest.
        """
        while not self._closed:
            yield (state := self.state)
            if state.over:
                return
            await self._link.until(lambda: self.state is not state or self._closed)
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Stop watching. You keep your place, and any game."""
        await self._unwatch(self._requests.unwatch, **{self._noun: self.id})

    @abstractmethod
    def _receive(self, view: Any) -> None:
        """Take in a reply or a push, unless it is older than `state`.

        One with the same `rev` counts as newer, since `top`, the player or who is away can change
        without raising it.
        """

    def _watched(self, reply: Any) -> None:
        self._reopen()
        self._receive(reply)

    async def _ask(self, kind: type[Request], **fields: object) -> None:
        """A request with a `top` also starts watching."""
        adopt = self._watched if "top" in fields else self._receive
        await self._link.ask(kind, adopt, **{self._noun: self.id}, **fields)

    async def _catch_up(self) -> None:
        await self._ask(self._requests.watch, top=self._top)

    async def _change_top(self, top: int) -> Self:
        # It is set before the server agrees, or a join or a reconnection meanwhile would undo it.
        before, self._top = self._top, top
        try:
            await self._catch_up()
        except BadRequest:
            self._top = before
            raise
        return self
