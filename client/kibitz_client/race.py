"""A race that keeps itself up to date."""

import secrets
from collections.abc import Callable
from typing import Self, TypedDict

from kibitz_protocol import Game, Gathering, Race, Standing, requests
from kibitz_protocol.errors import Forbidden, KibitzError, NotFound, WrongState
from kibitz_protocol.objects import RaceView
from kibitz_protocol.replies import JoinOk, RaceOk

from . import duels
from .contest import ContestRequests, LiveContest
from .game import LiveGame
from .link import Link


class RaceTerms(TypedDict, total=False):
    """What a race and a tournament's round are made with. The server has the defaults."""

    title: str | None
    deal: str | None
    number: int | None
    time_limit_ms: int | None
    countdown_ms: int | None
    undo: bool
    hints: bool
    boards: str | None
    late: bool


def race_fields(terms: RaceTerms) -> dict[str, object]:
    """The fields of a request for a new race. Its `key` keeps a retry from making a second one."""
    for unknown in terms.keys() - RaceTerms.__optional_keys__:
        raise TypeError(f"A race takes no keyword argument {unknown!r}.")
    return {**terms, "key": secrets.token_urlsafe(12)}


class LiveRace(LiveContest[Race, Standing]):
    """A race of any kind, such as a daily or a duel. Get one from a `Client`.

    Requests raise `WrongState` when the race is past them, and `Forbidden` if they are the host's.
    """

    _noun = "race"
    _requests = ContestRequests(
        watch=requests.WatchRace,
        unwatch=requests.UnwatchRace,
        lock=requests.LockRace,
        remove=requests.RemoveEntrant,
        cohost=requests.NameRaceCohost,
        end=requests.EndRace,
    )

    def __init__(
        self,
        link: Link,
        race: Race,
        adopt_game: Callable[[Game], LiveGame],
        adopt_race: Callable[[RaceOk], "LiveRace"],
    ) -> None:
        super().__init__(link, race)
        self.gathering: Gathering | None = None
        """Before the deal: who is away or missing, and whether you may start the race."""
        self.absent: list[str] = []
        """After the deal: the ids of those in the standings who are away and have made no move."""
        self.may_end = False
        """Whether you may `end` it now: as the host, or once only absentees are left."""
        self.confirm_ms: int | None = None
        """While your daily win is unconfirmed and can still be confirmed: the most that a clean win
        on a fresh deal may take for each counted move."""
        self._adopt_game, self._adopt_race = adopt_game, adopt_race
        self._game: LiveGame | None = None

    @property
    def rival(self) -> Standing | None:
        """In your own duel, the other player's standing, once there is one."""
        return duels.rival_of(self.state, self.you)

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
                raise Forbidden(self.barred, "barred")
            left = not self.you and self.setbacks == setbacks
            if self.state.state == "cancelled" or self._closed or left:
                raise self._failure or WrongState(
                    "The race was called off, or you left it.", "no_seat"
                )
            if not self._game:  # It was dealt while the link was down, or the seat was lost.
                await self.join()
        return self._game

    async def leave(self) -> None:
        """Give up your seat, before the cards are dealt."""
        await self._link.ask(requests.LeaveRace, self._left, race=self.id)

    async def start(self) -> None:
        """Start the countdown: as the host, or when `gathering.may_start`."""
        before_deal, allowed = self._before_deal(), self.gathering and self.gathering.may_start
        try:
            await self._ask(requests.StartRace)
        except KibitzError as refusal:
            # After a lost link the request is sent again. If the first one started the race, the
            # second is refused because the cards are dealt, or because the host has come back.
            started = before_deal and self.state.state in ("countdown", "running", "finished")
            too_late = refusal.reason in ("race_running", "race_finished")
            if not (started and (too_late or (allowed and refusal.reason == "host_not_gone"))):
                raise

    async def cancel(self) -> None:
        """As the host, call the race off."""
        await self._ask(requests.CancelRace)

    async def rematch(self) -> "LiveRace":
        """The sequel to a live race that is over. The first to ask hosts it; nobody is entered."""
        rematch = await self._link.ask(requests.Rematch, self._adopt_race, race=self.id)
        return await rematch._change_top(self._top)  # That request takes no `top`.

    async def standing(self) -> Standing | None:
        """Your own place at this moment. `you` follows pushes, which come a little later."""

        def adopt(reply: RaceOk) -> Standing | None:
            self._watched(reply)
            return reply.you

        return await self._link.ask(requests.WatchRace, adopt, race=self.id, top=self._top)

    async def result(self) -> str | None:
        """Wait until your duel is decided, and give `won`, `lost` or `drawn`.

        It gives None if the duel ends with no rival, which may take seven days, or if either player
        is disqualified. Raises `WrongState` if this is no duel of yours, or if it is closed first.
        """
        if not (duels.is_duel(self.state) and self.you):
            raise WrongState("Only a duel that you are in has a result for you.", "not_your_duel")
        await self._link.until(lambda: duels.decided(self.state) or self._closed)
        if not duels.decided(self.state):
            raise self._failure or WrongState("You have stopped following the duel.", "duel_closed")
        you, rival = self.you, self.rival
        return duels.result_of(you, rival) if you and rival else None

    async def _change_top(self, top: int) -> Self:
        """A duel keeps both its standings, which `rival` and `result` need."""
        too_few = duels.is_duel(self.state) and top in range(duels.SEATS)
        return await super()._change_top(duels.SEATS if too_few else top)

    def _before_deal(self) -> bool:
        return self.state.state in ("open", "countdown")

    def _receive(self, view: RaceView) -> None:
        news = view.race, view.you, view.barred, view.gathering, view.absent, view.may_end
        known = self.state, self.you, self.barred, self.gathering, self.absent, self.may_end
        changed = news != known or view.confirm_ms != self.confirm_ms
        if self._accepts(view.race.rev, self.state.rev) and changed:
            self.state, self.you, self.barred, self.gathering, self.absent, self.may_end = news
            self.confirm_ms = view.confirm_ms
        if self._game and isinstance(self._game._failure, NotFound):
            self._game = None

    def _joined(self, reply: JoinOk) -> None:
        self._watched(reply)
        if reply.game:
            self._game = self._adopt_game(reply.game)

    def _left(self, _reply: object) -> None:
        self.you = None
