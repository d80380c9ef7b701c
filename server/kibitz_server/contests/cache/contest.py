"""What a race and a tournament in memory have in common."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeGuard, TypeVar

from orjson import Fragment

from kibitz_protocol import Player, codec
from kibitz_protocol.requests import STANDINGS_SHOWN

from ...fanout.outbox import Outbox
from ...fanout.topics import Summary
from ...games.loaded import LoadedGame
from ...store.rows import RaceRow, TournamentRow, Version
from ...tasks import Coalesced

D = TypeVar("D")
CONTEST_BYTES, SEAT_BYTES, SHOWN_BYTES = 8000, 1200, 800
"""The bytes counted for a contest, for each seat that it holds, and for each cached standing."""
PAGES_KEPT = 8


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
    """Who is at a contest, on any server. `Presence` keeps it up to date."""

    host_seen_at: int
    here: set[str] = field(default_factory=set)
    host_gone: bool = False


class LoadedContest(Summary, Generic[D]):
    """Changes go to the store and come back by `sync`, whichever server or command made them.

    `D` is the draft that its steps take.
    """

    name: ClassVar[Literal["race", "tournament"]]
    row: RaceRow | TournamentRow

    def __init__(self, contest: str, created_at: int) -> None:
        self.watchers: dict[Outbox, Interest] = {}
        super().__init__(self.watchers)
        self.id = contest
        self.rev = 0
        """The stored `rev` that this copy has caught up with."""
        self.attendance = Attendance(host_seen_at=created_at)
        self.used = time.monotonic()
        self._present: set[str] | None = None
        self._syncs = Coalesced[None]()
        self._tops: dict[int, tuple[Any, Fragment]] = {}
        """The first page of standings and its encoding, for each length asked for lately."""

    @property
    def over(self) -> bool:
        return self.row.over

    @property
    def always_needed(self) -> bool:
        return False

    @property
    def size(self) -> int:
        """The bytes that it counts for in memory."""
        shown = sum(len(page.standings) for page, _ in self._tops.values())
        return CONTEST_BYTES + SEAT_BYTES * self._seats_held() + SHOWN_BYTES * shown

    @abstractmethod
    def _seats_held(self) -> int: ...

    def note_viewer(self, viewer: Player | None) -> bool:
        """Note that it is about to be `shown` to the viewer. True if it must `sync` for that."""
        return False

    def behind(self, stored: Version) -> bool:
        return stored.rev > self.rev

    @abstractmethod
    def try_step(self, step: Callable[[D], None], player: str | None, now: int) -> bool:
        """Run a step on a copy, which raises any refusal. False if it would change nothing."""

    @property
    @abstractmethod
    def takes_attendance(self) -> bool:
        """Whether it matters who is here, so that `attendance` must be kept up to date."""

    @property
    def awaited(self) -> tuple[str, ...]:
        """The ids of the host and the co-hosts, whose absence lets others start or end it."""
        return ()

    @abstractmethod
    def has(self, player: Player) -> bool:
        """Whether they take part, so that it matters to the others that they are here."""

    @abstractmethod
    def _top(self, limit: int) -> Any:
        """The race or tournament, with its first standings."""

    @abstractmethod
    def _view(self, viewer: Player | None, page: Any, top: int) -> object:
        """A first page, and what goes with it for one viewer."""

    @abstractmethod
    async def _sync(self) -> None:
        """Read whatever has changed in the store since `rev`."""

    def sync(self) -> asyncio.Future[None]:
        return self._syncs(self._sync)

    def shown(self, viewer: Player | None, top: int) -> dict[str, Any]:
        """The fields of a reply or a push. The page in it is encoded once for all viewers."""
        if top not in self._tops:
            if len(self._tops) == PAGES_KEPT:
                del self._tops[next(iter(self._tops))]
            page = self._top(top)
            self._tops[top] = page, Fragment(codec.encode(page))
        page, encoded = self._tops[top]
        return vars(self._view(viewer, page, top)) | {self.name: encoded}

    def _render(self, outbox: Outbox) -> tuple[bytes, int]:
        watcher, top = self.watchers[outbox]
        return codec.encode({"type": self.name} | self.shown(watcher.player, top)), top

    def admit(self, watcher: Watcher, top: int) -> None:
        self.watchers[watcher.outbox] = Interest(watcher, top)
        if self.takes_attendance:
            self.forget_present()
            if self._belongs(player := watcher.player) and player.id not in self.attendance.here:
                self.attendance.here.add(player.id)
                if player.id in self.awaited:
                    self.attendance.host_gone = False
                if len(self.watchers) > 1:
                    self.changed()

    def dismiss(self, outbox: Outbox) -> None:
        self.used = time.monotonic()
        self.watchers.pop(outbox, None)
        self.forget_present()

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

    def forget_present(self) -> None:
        self._present = None

    def _belongs(self, player: Player | None) -> TypeGuard[Player]:
        return player is not None and self.has(player)
