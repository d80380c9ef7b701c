"""Tournaments, as replies, pushes and routes carry them."""

from dataclasses import dataclass

from .objects import Cause, ListedRace, Player


@dataclass(kw_only=True)
class TournamentStanding:
    """One line of a tournament's standings."""

    rank: int
    """Their place, from 1. Equal points share one."""
    player: Player
    """The member."""
    points: int
    """Their points from all rounds."""
    rounds: list[int | None]
    """Their points from each round, or null for one that isn't finished or that they weren't in."""
    left: bool
    """Whether they have left. They keep their line if they took part in a finished round."""
    namesake: int | None
    """Numbers the members whose names look alike, in the order that they joined; or null."""


@dataclass(kw_only=True)
class ListedTournament:
    """A tournament without its rounds and standings."""

    id: str
    """The tournament's id."""
    title: str
    """What its host called it."""
    host: Player
    """Who hosts it."""
    cohosts: tuple[str, ...]
    """The ids of those who have its host's powers too."""
    audience: str
    """`public`, or `link` if only those who have its id can find it."""
    state: str
    """`open` or `finished`."""
    locked: bool
    """Whether its host lets nobody new join."""
    rev: int
    """It rises with every change. Of two copies, keep the one with the higher."""
    members: int
    """How many members it has."""

    @property
    def over(self) -> bool:
        return self.state == "finished"


@dataclass(kw_only=True)
class Tournament(ListedTournament):
    """Members, and the races that they play for points."""

    rounds: list[ListedRace]
    """Its races, in the order that they were added."""
    standings: list[TournamentStanding]
    """Some of its standings, in order. On the socket they are the first."""
    ranked: int
    """How many lines the whole standings have."""


@dataclass(kw_only=True)
class TournamentView:
    """A tournament as one viewer sees it."""

    tournament: Tournament
    """The tournament, with its first standings."""
    you: TournamentStanding | None
    """Your line, however far down, or null."""
    barred: str | None
    """In words, why you can't join; or null."""
    barred_by: Cause | None
    """The same as data, for a client that has words of its own; or null."""
    away: list[str]
    """The ids of the members shown who aren't watching it. It changes without raising `rev`."""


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


@dataclass(kw_only=True)
class OpenTournament:
    """`next_round` is the one under way, or else the soonest, or None if it has none to come."""

    tournament: ListedTournament
    next_round: ListedRace | None


@dataclass(kw_only=True)
class OpenTournaments:
    """Public tournaments that anybody may join, those with the soonest round first."""

    tournaments: list[OpenTournament]
