"""A tournament that keeps itself up to date."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Unpack

from kibitz_protocol import Tournament, TournamentStanding, requests
from kibitz_protocol.errors import Forbidden
from kibitz_protocol.replies import RaceOk
from kibitz_protocol.tournaments import TournamentView

from .contest import ContestRequests, LiveContest
from .link import Link
from .race import LiveRace, RaceTerms, race_fields
from .rounds import closed, own_clocks


class LiveTournament(LiveContest[Tournament, TournamentStanding]):
    """A tournament. Get one from a `Client`.

    Requests raise `WrongState` once it is finished, and `Forbidden` if they are the host's.
    """

    _noun = "tournament"
    _requests = ContestRequests(
        watch=requests.WatchTournament,
        unwatch=requests.UnwatchTournament,
        lock=requests.LockTournament,
        remove=requests.RemoveMember,
        cohost=requests.NameTournamentCohost,
        end=requests.EndTournament,
    )

    def __init__(
        self,
        link: Link,
        tournament: Tournament,
        adopt_race: Callable[[RaceOk], LiveRace],
        follow_race: Callable[[str], Awaitable[LiveRace]],
        now: Callable[[], int],
    ) -> None:
        super().__init__(link, tournament)
        self.away: list[str] = []
        """The ids of the members in the standings who aren't watching."""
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

    async def add_round(
        self,
        variant: str = "klondike",
        *,
        starts_at: int | None = None,
        closes_at: int | None = None,
        **terms: Unpack[RaceTerms],
    ) -> LiveRace:
        """As the host, add a round, on the terms of `Client.create_race` but with hints off.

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
            **race_fields(terms),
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
                    raise Forbidden(self.barred, "barred")
                return

    def _receive(self, view: TournamentView) -> None:
        news = view.tournament, view.you, view.barred, view.away
        known = self.state, self.you, self.barred, self.away
        if self._accepts(view.tournament.rev, self.state.rev) and news != known:
            self.state, self.you, self.barred, self.away = news


def _playable(live: LiveRace, now: int) -> bool:
    race = live.state
    if live.you:
        return not (race.over or live.you.outcome)
    return (own_clocks(race) or race.late) and not (race.over or live.barred or closed(race, now))
