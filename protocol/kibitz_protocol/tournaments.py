"""Tournaments, as replies, pushes and routes carry them."""

from dataclasses import dataclass

from .objects import ListedRace, Player


@dataclass(kw_only=True)
class TournamentStanding:
    """One line of a tournament's standings. Equal `points` share a `rank`.

    `rounds` has the points from each, or None for one that isn't finished or that they weren't in.
    Somebody who has `left` keeps their line if they took part in a finished round.
    """

    rank: int
    player: Player
    points: int
    rounds: list[int | None]
    left: bool
    namesake: int | None


@dataclass(kw_only=True)
class ListedTournament:
    """A tournament without its rounds and standings. `state` is `open` or `finished`."""

    id: str
    title: str
    host: Player
    audience: str
    state: str
    locked: bool
    rev: int
    members: int

    @property
    def over(self) -> bool:
        return self.state == "finished"


@dataclass(kw_only=True)
class Tournament(ListedTournament):
    """Members, and the races that they play for points. Of two copies, keep the higher `rev`.

    `ranked` counts the lines of the whole standings.
    """

    rounds: list[ListedRace]
    standings: list[TournamentStanding]
    ranked: int


@dataclass(kw_only=True)
class TournamentView:
    """A tournament as one viewer sees it.

    `you` is their line, however far down, and `barred` says in words why they can't join. `away`
    has the ids of the members in `standings` who aren't watching it, and changes without `rev`.
    """

    tournament: Tournament
    you: TournamentStanding | None
    barred: str | None
    away: list[str]


@dataclass(kw_only=True)
class TournamentPage:
    """A tournament with one page of its `total` standings. `you` needs a token."""

    tournament: Tournament
    total: int
    you: TournamentStanding | None


@dataclass(kw_only=True)
class PlayedTournament:
    """A tournament that a player hosts or is in, and their place if they are in its standings.

    `waiting` is the most pressing round that they can still play, now or once it starts.
    """

    tournament: ListedTournament
    rank: int | None
    points: int | None
    waiting: ListedRace | None


@dataclass(kw_only=True)
class PlayedTournaments:
    """The open ones first, and then the latest."""

    tournaments: list[PlayedTournament]
