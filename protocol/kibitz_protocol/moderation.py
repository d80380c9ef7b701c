"""What moderators are shown: reports, the evidence for them, and the log of what was done."""

from dataclasses import dataclass

from .objects import Player
from .pages import GameSummary


@dataclass(kw_only=True)
class Action:
    """One line of the log."""

    id: int
    """It rises from one action to the next."""
    at: int
    """When it was done."""
    moderator: Player | None
    """Who did it, or null for the operator's command."""
    kind: str
    """`rename`, `retitle`, `disqualify`, `ban`, `dismiss`, `moderator`, `code` or `delete`."""
    undo: bool
    """Whether it takes back an action of that kind."""
    undone: bool
    """Whether it has been taken back."""
    player: Player
    """Whom it was done to, under their own name even if a ban hides that."""
    game: str | None
    """The id of the game that was disqualified, or null if all their results were."""
    race: str | None
    """The id of the race that it is about, or null."""
    tournament: str | None
    """The id of the tournament that it is about, or null."""
    before: str | None
    """The name or title that was replaced, or null."""
    after: str | None
    """The name or title that took its place, or null."""
    reason: str | None
    """The reason of the reports that were dismissed, or null."""
    contests: int
    """How many races and tournaments it changed."""


@dataclass(kw_only=True)
class ActionLog:
    """The latest first."""

    actions: list[Action]


@dataclass(kw_only=True)
class JudgedGame(GameSummary):
    """`pace_ms` is a person's time for each counted move in a win, unless nobody could be so fast.
    `sealed` is true until its race is over, and till then it may not be possible to replay it.
    """

    pace_ms: float | None
    disqualified: bool
    sealed: bool


@dataclass(kw_only=True)
class Reported:
    """One thing that was reported. `words` is the name or the title, as it was then."""

    words: str | None
    game: JudgedGame | None
    race: str | None
    tournament: str | None
    reporters: int


@dataclass(kw_only=True)
class Case:
    """The open reports about one player for one reason, with the things most reported."""

    player: Player
    banned: bool
    deleted: bool
    reason: str
    reporters: int
    latest_at: int
    reported: list[Reported]


@dataclass(kw_only=True)
class Cases:
    """A page of the `total`, the most reported first."""

    cases: list[Case]
    total: int


@dataclass(kw_only=True)
class PlayerFile:
    """A player under their own name, their latest public games, and what has been done to them."""

    player: Player
    banned: bool
    deleted: bool
    moderator: bool
    created_at: int
    games: list[JudgedGame]
    actions: list[Action]
