"""Requests about tournaments."""

from typing import ClassVar, Literal, Self

from pydantic import model_validator

from .. import replies
from ..errors import BadRequest
from .base import (
    STANDINGS_SHOWN,
    Instant,
    Key,
    Request,
    Title,
    Top,
)
from .races import Racing


class CreateTournament(Request):
    """Host a tournament, and watch it."""

    reply = replies.TournamentOk
    type: Literal["tournament.create"] = "tournament.create"
    title: Title
    """What to call it."""
    audience: Literal["public", "link"] = "link"
    """Whether it is public, or is only for those who have its id."""
    key: Key | None = None
    """Any text. The same player and key always give the same tournament, so a retry is safe."""


class AboutTournament(Request):
    reply: ClassVar[type[replies.Ok]] = replies.TournamentOk
    tournament: str
    """The tournament's id."""


class JoinTournament(AboutTournament):
    """Become a member, and watch the tournament, with its `top` standings."""

    type: Literal["tournament.join"] = "tournament.join"
    top: Top = STANDINGS_SHOWN
    """How many standings to send, in the reply and in later pushes."""


class LeaveTournament(AboutTournament):
    """Give up your seats in the rounds that you haven't been dealt. You keep your points."""

    type: Literal["tournament.leave"] = "tournament.leave"


class LockTournament(AboutTournament):
    """As its host, let nobody new join a tournament, or let them again."""

    type: Literal["tournament.lock"] = "tournament.lock"
    locked: bool = True
    """True to lock it, and false to unlock it."""


class RemoveMember(AboutTournament):
    """As its host, put a player out of a tournament's table and unfinished rounds for good."""

    type: Literal["tournament.remove"] = "tournament.remove"
    player: str
    """The member's id."""


class NameTournamentCohost(AboutTournament):
    """As its host, give the same powers to somebody who has joined it, or take them away."""

    type: Literal["tournament.cohost"] = "tournament.cohost"
    player: str
    """The player's id."""
    cohost: bool = True
    """True to make them a co-host, and false to stop that."""


class AddRound(Racing):
    """As a tournament's host, add a race for its members, and watch it."""

    type: Literal["tournament.round"] = "tournament.round"
    tournament: str
    """The tournament's id."""
    starts_at: Instant | None = None
    """When it is dealt, or opens. Without this, a live round waits for you to start it."""
    closes_at: Instant | None = None
    """Makes it a window, in which each member plays when they like until this time."""
    audience: Literal["public", "link"] | None = None
    """It must be the tournament's, if it is given."""
    hints: bool = False
    """Whether to allow hints."""

    @model_validator(mode="after")
    def _check_window(self) -> Self:
        if self.closes_at is not None:
            if self.boards == "open":
                raise BadRequest(
                    "Bad request: `closes_at` needs sealed `boards`,"
                    " or a member could watch first.",
                    "window_needs_sealed",
                    field="closes_at",
                )
            if self.closes_at <= (self.starts_at or 0):
                raise BadRequest(
                    "Bad request: `closes_at` must come after `starts_at`.",
                    "closes_before_start",
                    field="closes_at",
                )
        return self


class EndTournament(AboutTournament):
    """As its host, finish a tournament: running rounds are ended, and waiting ones cancelled."""

    type: Literal["tournament.end"] = "tournament.end"


class WatchTournament(AboutTournament):
    """Follow a tournament, with its `top` standings."""

    type: Literal["tournament.watch"] = "tournament.watch"
    top: Top = STANDINGS_SHOWN
    """How many standings to send, in the reply and in later pushes."""


class UnwatchTournament(AboutTournament):
    """Stop following a tournament."""

    reply = replies.Ok
    type: Literal["tournament.unwatch"] = "tournament.unwatch"
