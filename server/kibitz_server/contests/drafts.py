"""Drafts, which are contests with changes that aren't stored yet, and the base of kinds. Pure."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Generic, TypeVar

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, Sealed

from ..clock import Clock, wall_clock
from ..games import log
from ..ids import new_id
from ..settings import Settings
from ..store.notices import NewNotice
from ..store.rows import Entry, GameRow, Member, NewGame, Progress, RaceRow, TournamentRow

R = TypeVar("R", RaceRow, TournamentRow)
S = TypeVar("S", Entry, Member)


class Kind(ABC):
    """The terms of one kind of race. Shared code asks these, and never tests for a kind.

    A kind says when its race ends by setting `due_at`: a running race finishes once that time has
    passed, or is None, and no game is in play.
    """

    bots_apart = False
    """Whether bots are ranked on a board of their own."""
    gathers = False
    """Whether people take their seats before the deal."""
    waits_for_host = False
    """Whether entrants are told that its host has gone."""
    has_rematch = False
    names_cohosts = False
    """Whether its host may name co-hosts. A round has its tournament's."""
    always_needed = False
    """Whether, while it is in use, it stays in memory and counts against nobody's budget."""
    makes_notices = True
    lets_leave = True
    """Whether an entrant may give up their seat before the deal."""
    breaks_ties = True
    """Whether moves and time decide between those who end on equal progress."""
    ranks_bots_as_people = False
    """Whether a bot's win is a clean one, even on a board that it shares with people."""
    deals_fresh = False
    """Whether its deal counts as one that its players can't have seen before."""
    checks_pace = False
    """Whether a very fast win is unconfirmed until its player shows that pace on a fresh deal."""
    needs_every_entry = False
    """Whether `follow_games` reads all its entries, which are then fetched with other races'."""

    def most_entrants(self, settings: Settings) -> int:
        return settings.max_entrants

    def why_not_admit(self, mark: str | None) -> KibitzError | None:
        """Why somebody whose entry has this `mark` may not join, or None if they may."""
        return None

    @abstractmethod
    def why_closed(self, race: RaceRow, now: int) -> KibitzError | None:
        """Why nobody may join at this time, or None if people may."""

    @abstractmethod
    def why_not_start(
        self, race: RaceRow, player: Player | None, *, seated: bool, host_gone: bool
    ) -> KibitzError | None:
        """Why this player may not begin its countdown, or None if they may."""

    @abstractmethod
    def next_stage(self, race: "RaceDraft", due_at: int) -> None:
        """Change a race that isn't running yet, now that its `due_at` has come."""

    @abstractmethod
    def clock_starts(self, race: RaceRow, now: int) -> int:
        """The start time for the game of somebody who joins the running race now."""

    def follow_games(self, race: "RaceDraft") -> None:  # noqa: B027
        """Make any change that its results or the clock call for, apart from finishing it."""

    def tell_of_finish(self, race: "RaceDraft", actor: str | None) -> None:
        """Make the notices for a race that has just finished, at the request of `actor`, if any."""
        race.notify("race_finished", group="entrants", recipient=race.row.host_id, actor=actor)

    def why_sealed(self, race: RaceRow, viewer: Entry | None) -> Sealed | None:
        """Why a viewer with this seat may not see others' cards before the race is over."""
        if viewer and viewer.outcome == "won":
            return None
        if race.boards == "sealed":
            return Sealed(
                "This race's boards are sealed until it is over, or you have won your game.",
                "boards_sealed",
            )
        if viewer and viewer.outcome is None:
            return Sealed("You can watch your rivals once your own game has ended.", "still_racing")
        return None


class Draft(ABC, Generic[R, S]):
    """`seats` holds only the entries or members that the steps need. `fetch` reads them all."""

    def __init__(self, row: R, now: int, fetch: Callable[[], Iterable[S]]) -> None:
        self.row: R = row
        self.stored: R = row
        self.seats: dict[str, S] = {}
        self.changed_seats: dict[str, S] = {}
        self.notices: list[NewNotice] = []
        self.now = now
        self._fetch: Callable[[], Iterable[S]] = fetch

    @property
    def changed(self) -> bool:
        return self.row.rev > self.stored.rev

    def everyone(self) -> list[S]:
        """Every seat in the order of joining, including those who have left or were removed."""
        self.seats = {one.player.id: one for one in self._fetch()} | self.seats
        return sorted(self.seats.values(), key=lambda one: one.joined)

    def change(self, *seats: S, **values: Any) -> None:
        """Add or replace these seats, set these fields of the row, and add one to `rev`."""
        self.row = replace(self.row, rev=self.row.rev + 1, **values)
        for one in seats:
            self.seats[one.player.id] = self.changed_seats[one.player.id] = one

    @abstractmethod
    def notify(self, kind: str, **details: Any) -> None:
        """Make a notice about it. The details are fields of `NewNotice`."""

    @abstractmethod
    def take_games_to_stop(self) -> list[str]:
        """The games that the latest step wants stopped, once the draft is stored."""


class RaceDraft(Draft[RaceRow, Entry]):
    """A race's draft. For a round that isn't in the store yet, `stored.rev` is 0.

    `clock` is asked only about the steps that it has taken, never for the time.
    """

    def __init__(
        self,
        row: RaceRow,
        kind: Kind,
        now: int,
        fetch: Callable[[], Iterable[Entry]] = list,
        clock: Clock = wall_clock,
    ) -> None:
        super().__init__(row, now, fetch)
        self.kind, self._clock = kind, clock
        self.last_to_end: Entry | None = None
        """Of the games whose endings have just been tallied, the one that ended last."""
        self.dealt: list[GameRow] = []
        self.sequel: RaceDraft | None = None
        self.reconsidered: list[Progress] = []
        """The results that have been disqualified or put back."""
        self._to_stop: list[str] = []

    def notify(self, kind: str, **details: Any) -> None:
        if self.kind.makes_notices:
            self.notices.append(NewNotice(kind, self.row.id, self.row.tournament, **details))

    def when_clock_shows(self, entry: Entry, elapsed_ms: int) -> int:
        """The instant at which an entrant's game has lasted this long."""
        started_at = entry.started_at or 0
        return started_at + self._clock.skipped_since(started_at) + elapsed_ms

    def stop(self, *entries: Entry) -> None:
        self._to_stop += [entry.game for entry in entries if entry.game and not entry.outcome]

    def take_games_to_stop(self) -> list[str]:
        games, self._to_stop = self._to_stop, []
        return games

    def deal(self, entries: list[Entry], started_at: int) -> None:
        race = self.row
        games = [
            GameRow(
                **vars(race.reveal()),
                id=new_id(),
                player=entry.player,
                variant=race.variant,
                race=race.id,
                audience=race.audience,
                custom=race.custom,
                undo=race.undo,
                sealed=race.boards == "sealed",
                fresh=self.kind.deals_fresh,
                started_at=started_at,
                deadline=started_at + race.time_limit_ms,
            )
            for entry in entries
        ]
        self.dealt += games
        home, partial = log.opening_progress(race.variant, race.deal)
        seated = zip(entries, games, strict=True)
        self.change(
            *(
                entry._replace(game=game.id, home=home, partial=partial, started_at=started_at)
                for entry, game in seated
            ),
            playing=race.playing + len(games),
        )

    def new_games(self) -> list[NewGame]:
        return list(map(log.new_game, self.dealt))


class TournamentDraft(Draft[TournamentRow, Member]):
    """`rounds` has its rounds that this transaction locked. A step gets every unfinished one."""

    def __init__(
        self, row: TournamentRow, now: int, fetch: Callable[[], Iterable[Member]] = list
    ) -> None:
        super().__init__(row, now, fetch)
        self.rounds: list[RaceDraft] = []

    def notify(self, kind: str, **details: Any) -> None:
        self.notices.append(NewNotice(kind, tournament=self.row.id, **details))

    def unfinished(self) -> list[RaceDraft]:
        return [race for race in self.rounds if not race.row.over]

    def take_games_to_stop(self) -> list[str]:
        return [game for race in self.rounds for game in race.take_games_to_stop()]
