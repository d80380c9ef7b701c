"""Tournaments, as replies, pushes and routes carry them."""

from dataclasses import dataclass, field

from .objects import ListedRace, Player


@dataclass(kw_only=True)
class TournamentStanding:
    """One line of a tournament's table. Equal `points` share a `rank`.

    `rounds` has the points from each, or None for one that isn't finished or that they weren't in.
    Somebody who has `left` keeps their line if they took part in a finished round.
    """

    rank: int
    player: Player
    points: int
    rounds: list[int | None]
    left: bool = False
    namesake: int | None = None


@dataclass(kw_only=True)
class ListedTournament:
    """A tournament without its rounds and table. `state` is `open` or `finished`."""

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

    `ranked` counts the lines of the whole table.
    """

    rounds: list[ListedRace]
    standings: list[TournamentStanding]
    ranked: int = 0


@dataclass(kw_only=True)
class TournamentView:
    """A tournament as one viewer sees it.

    `you` is their line, however far down, and `barred` says in words why they can't join. `away`
    has the ids of the members in `standings` who aren't watching it, and changes without `rev`.
    """

    tournament: Tournament
    you: TournamentStanding | None = None
    barred: str | None = None
    away: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class TournamentPage:
    """A tournament with one page of its table, which has `total` lines. `you` needs a token."""

    tournament: Tournament
    total: int
    you: TournamentStanding | None


@dataclass(kw_only=True)
class PlayedTournament:
    """A tournament that a player hosts or is in, and their place if they are in its table.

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
