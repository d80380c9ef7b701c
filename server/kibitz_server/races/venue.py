"""A race or a tournament in memory, as a place where people meet."""

import asyncio
import time
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeGuard

from orjson import Fragment

from kibitz_protocol import Player, codec
from kibitz_protocol.requests import STANDINGS_SHOWN

from ..fanout.outbox import Outbox
from ..fanout.topics import Summary
from ..games.loaded import LoadedGame
from ..tasks import Coalesced

IDLE_SECONDS = 120


class Watcher(Protocol):
    outbox: Outbox
    address: str
    player: Player | None

    def dealt(self, loaded: LoadedGame, events: list[bytes]) -> None:
        """The race has started, and this is the watcher's own game, with all its events."""


class Interest(NamedTuple):
    watcher: Watcher
    top: int


@dataclass
class Attendance:
    """Who is at a gathering, on any server. `Presence` keeps it up to date."""

    host_seen_at: int
    here: set[str] = field(default_factory=set)
    host_gone: bool = False


class Venue(Summary):
    kind: ClassVar[Literal["race", "tournament"]]

    def __init__(self, venue: str, created_at: int) -> None:
        self.watchers: dict[Outbox, Interest] = {}
        super().__init__(self.watchers)
        self.id = venue
        self.rev = 0
        """How far it has read the store."""
        self.attendance = Attendance(host_seen_at=created_at)
        self.used = time.monotonic()
        self._present: set[str] | None = None
        self._syncs = Coalesced[None]()
        self._tops: dict[int, tuple[Any, Fragment]] = {}
        """Its first page as of `rev`, for each length that has been asked for."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def gathering(self) -> bool:
        """Whether its attendance is kept."""

    @property
    def awaited(self) -> Player | None:
        """The host whose absence lets others start it."""
        return None

    @property
    def idle(self) -> bool:
        return not self.watchers and time.monotonic() - self.used > IDLE_SECONDS

    @abstractmethod
    def has(self, player: Player) -> bool:
        """Whether they take part, so that it matters to the others that they are here."""

    @abstractmethod
    def page(self, offset: int, limit: int) -> Any:
        """The race or tournament, with these of its standings."""

    @abstractmethod
    def _view(self, viewer: Player | None, page: Any, top: int) -> object:
        """A first page, and what goes with it for one viewer."""

    @abstractmethod
    async def _sync(self) -> None:
        """Take in what the store has after `rev`."""

    def sync(self) -> asyncio.Future[None]:
        return self._syncs(self._sync)

    def shown(self, viewer: Player | None, top: int) -> dict[str, Any]:
        """The fields of a reply or a push, around the part that is encoded once for everyone."""
        if top not in self._tops:
            page = self.page(0, top)
            self._tops[top] = page, Fragment(codec.encode(page))
        page, encoded = self._tops[top]
        return vars(self._view(viewer, page, top)) | {self.kind: encoded}

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        watcher, top = self.watchers[outbox]
        return codec.encode({"type": self.kind} | self.shown(watcher.player, top)), top

    def admit(self, watcher: Watcher, top: int) -> None:
        self.watchers[watcher.outbox] = Interest(watcher, top)
        if self.gathering:
            self.recount()
            if self._belongs(player := watcher.player) and player.id not in self.attendance.here:
                self.attendance.here.add(player.id)
                if len(self.watchers) > 1:
                    self.changed()

    def dismiss(self, outbox: Outbox) -> None:
        self.used = time.monotonic()
        self.watchers.pop(outbox, None)
        self.recount()

    def top_of(self, outbox: Outbox) -> int:
        """How many standings a connection has asked for."""
        interest = self.watchers.get(outbox)
        return interest.top if interest else STANDINGS_SHOWN

    def present(self) -> set[str]:
        """Those who take part, and watch on this server."""
        if self._present is None:
            players = (watcher.player for watcher, _ in self.watchers.values())
            self._present = {player.id for player in players if self._belongs(player)}
        return self._present

    def recount(self) -> None:
        self._present = None

    def _belongs(self, player: Player | None) -> TypeGuard[Player]:
        return player is not None and self.has(player)
