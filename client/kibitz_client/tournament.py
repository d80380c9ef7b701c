"""A tournament that keeps itself up to date."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable

from kibitz_protocol import Tournament, TournamentStanding, requests
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.replies import RaceOk
from kibitz_protocol.requests import STANDINGS_SHOWN
from kibitz_protocol.tournaments import TournamentView

from .link import Link
from .race import LiveRace
from .rounds import closed, own_clock
from .subscription import Subscription


class LiveTournament(Subscription):
    """A tournament. Get one from a `Client`.

    Requests raise `WrongState` once it is finished, and `Forbidden` if they are the host's.
    """

    _noun = "tournament"

    def __init__(
        self,
        link: Link,
        tournament: Tournament,
        adopt_race: Callable[[RaceOk], LiveRace],
        follow_race: Callable[[str], Awaitable[LiveRace]],
        now: Callable[[], int],
    ) -> None:
        super().__init__(link)
        self.id = tournament.id
        self.state = tournament
        """The tournament as it stands, with as many standings as its `top`."""
        self.you: TournamentStanding | None = None
        """Your own line of the table, however far down, or None if you have none."""
        self.barred: str | None = None
        """In words, why you can't join."""
        self.away: list[str] = []
        """The ids of the members in the standings who aren't watching."""
        self._top = STANDINGS_SHOWN
        self._adopt_race, self._follow_race, self._now = adopt_race, follow_race, now

    @property
    def member(self) -> bool:
        """Whether you have joined, and not left."""
        return self.you is not None and not self.you.left

    async def join(self) -> None:
        """Become a member, with a seat in each live round that hasn't begun its countdown."""
        await self._ask(requests.JoinTournament, top=self._top)

    async def leave(self) -> None:
        """Give up the rounds that you haven't been dealt. You keep your points."""
        await self._ask(requests.LeaveTournament)

    async def lock(self, locked: bool = True) -> None:
        """As the host, let nobody new join; or with False, let them again."""
        await self._ask(requests.LockTournament, locked=locked)

    async def remove(self, player: str) -> None:
        """As the host, put the player with this id out for good. `NotFound` if never a member."""
        await self._ask(requests.RemoveMember, player=player)

    async def end(self) -> None:
        """As the host, finish it. Running rounds are ended, and waiting ones cancelled."""
        await self._ask(requests.EndTournament)

    async def add_round(
        self,
        variant: str = "klondike",
        *,
        starts_at: int | None = None,
        closes_at: int | None = None,
        deal: str | None = None,
        number: int | None = None,
        time_limit_ms: int | None = None,
        countdown_ms: int | None = None,
        undo: bool = True,
        boards: str = "sealed",
        title: str | None = None,
        hints: bool = False,
        late: bool = False,
    ) -> LiveRace:
        """As the host, add a round, on terms like those of `Client.create_race`.

        It waits for its `start`, or for `starts_at`. With `closes_at`, each member plays when they
        like until then. Both are in milliseconds since the Unix epoch.
        """
        return await self._link.ask(
            requests.AddRound,
            self._adopt_race,
            tournament=self.id,
            variant=variant,
            starts_at=starts_at,
            closes_at=closes_at,
            deal=deal,
            number=number,
            time_limit_ms=time_limit_ms,
            countdown_ms=countdown_ms,
            undo=undo,
            boards=boards,
            title=title,
            hints=hints,
            late=late,
            key=secrets.token_urlsafe(12),
        )

    async def rounds(self) -> AsyncIterator[LiveRace]:
        """Each round that you can play, as it begins, until the tournament is over or you leave.

        Call its `game()` to play it. A live round that you sit out is passed over. Raises
        `Forbidden` if you are out and can't come back.
        If a setback loses your place, it joins again.
        """
        seen, setbacks = set[str](), self.setbacks
        async for tournament in self.updates():
            if setbacks != self.setbacks and not (self.member or self.barred or tournament.over):
                await self.join()
            setbacks = self.setbacks
            # After a setback, a round may be played again.
            seen &= {listed.id for listed in tournament.rounds if listed.state != "open"}
            for listed in tournament.rounds:
                begun = listed.state in ("countdown", "running")
                if begun and listed.id not in seen and self.member:
                    seen.add(listed.id)
                    if _playable(race := await self._follow_race(listed.id), self._now()):
                        yield race
            if not self.member:
                if self.barred and not self.you:
                    raise Forbidden(self.barred)
                return

    async def updates(self) -> AsyncIterator[Tournament]:
        """The tournament now and until it is over, whenever it, `you`, `barred` or `away` changes.

        A slow reader skips to the latest.
        """
        while not self._closed:
            yield (tournament := self.state)
            if tournament.over:
                return
            await self._link.until(lambda: self.state is not tournament or self._closed)
        if self._failure:
            raise self._failure

    async def close(self) -> None:
        """Stop watching. You stay a member."""
        await self._unwatch(requests.UnwatchTournament, tournament=self.id)

    async def _ask(self, kind: type[requests.AboutTournament], **fields: object) -> None:
        adopt = self._watched if "top" in fields else self._receive
        await self._link.ask(kind, adopt, tournament=self.id, **fields)

    def _receive(self, view: TournamentView) -> None:
        """At an equal `rev` the later copy wins: its `top`, player or `away` may be new."""
        news = view.tournament, view.you, view.barred, view.away
        known = self.state, self.you, self.barred, self.away
        if self._believes(view.tournament.rev, self.state.rev) and news != known:
            self.state, self.you, self.barred, self.away = news

    def _watched(self, view: TournamentView) -> None:
        self._closed, self._failure = False, None
        self._receive(view)

    async def _catch_up(self) -> None:
        await self._ask(requests.WatchTournament, top=self._top)


def _playable(live: LiveRace, now: int) -> bool:
    race = live.state
    if live.you:
        return not (race.over or live.you.outcome)
    return (own_clock(race) or race.late) and not (race.over or live.barred or closed(race, now))
