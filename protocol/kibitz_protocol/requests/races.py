"""Requests about races and duels."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .. import replies
from ..errors import BadRequest
from .base import (
    STANDINGS_SHOWN,
    Key,
    Pace,
    Request,
    Title,
    Top,
    VariantId,
)
from .games import Dealing


class Daily(Request):
    """Get today's daily race, with its `top` standings."""

    reply = replies.RaceOk
    type: Literal["daily"] = "daily"
    variant: VariantId
    """The id of the daily's variant."""
    top: Top = STANDINGS_SHOWN
    """How many standings to send."""


class Racing(Dealing):
    """The terms of a new race."""

    reply = replies.RaceOk
    time_limit_ms: Annotated[int, Field(ge=1000, le=7_200_000)] = 900_000
    """How long each game may last."""
    countdown_ms: Annotated[int, Field(ge=1000, le=60_000)] = 10_000
    """The time from the start to the deal."""
    undo: bool = True
    """Whether to allow undo."""
    boards: Literal["open", "sealed"] = "sealed"
    """Whether others may watch its games while it runs."""
    key: Key | None = None
    """Any text. The same player and key always give the same race, so a retry is safe."""
    title: Title | None = None
    """What to call it."""
    hints: bool = True
    """Whether to allow hints."""
    late: bool = False
    """Whether people may join after the deal. This needs sealed boards."""

    @model_validator(mode="after")
    def _sealed_if_late(self) -> Self:
        if self.late and self.boards == "open":
            raise BadRequest(
                "Bad request: `late` needs sealed `boards`, or a latecomer could watch first.",
                "late_needs_sealed",
                field="late",
            )
        return self


class CreateRace(Racing):
    """Host a live race, and watch it."""

    type: Literal["race.create"] = "race.create"
    audience: Literal["public", "link"] = "public"
    """Whether it is listed, or is only for those who have its id."""


class AboutRace(Request):
    race: str
    """The race's id."""


class JoinRace(AboutRace):
    """Enter a race, and watch it, with its `top` standings, and your game in it."""

    reply = replies.JoinOk
    type: Literal["race.join"] = "race.join"
    top: Top = STANDINGS_SHOWN
    """How many standings to send, in the reply and in later pushes."""


class LeaveRace(AboutRace):
    """Give up your seat before the cards are dealt."""

    type: Literal["race.leave"] = "race.leave"


class StartRace(AboutRace):
    """Start a race's countdown: as its host, or as an entrant once the host has gone."""

    reply = replies.RaceOk
    type: Literal["race.start"] = "race.start"


class CancelRace(AboutRace):
    """As its host, call a race off before the cards are dealt."""

    reply = replies.RaceOk
    type: Literal["race.cancel"] = "race.cancel"


class LockRace(AboutRace):
    """As its host, let nobody new join a race, or let them again."""

    reply = replies.RaceOk
    type: Literal["race.lock"] = "race.lock"
    locked: bool = True
    """True to lock it, and false to unlock it."""


class RemoveEntrant(AboutRace):
    """As its host, put a player out of a race for good, stopping their game."""

    reply = replies.RaceOk
    type: Literal["race.remove"] = "race.remove"
    player: str
    """The entrant's id."""


class NameRaceCohost(AboutRace):
    """As its host, give the same powers to somebody who has joined a race, or take them away."""

    reply = replies.RaceOk
    type: Literal["race.cohost"] = "race.cohost"
    player: str
    """The player's id."""
    cohost: bool = True
    """True to make them a co-host, and false to stop that."""


class EndRace(AboutRace):
    """As its host, finish a running race now, stopping the games still in play.

    Once the host has gone, an entrant may end one in which only absentees with no move are left.
    """

    reply = replies.RaceOk
    type: Literal["race.end"] = "race.end"


class Rematch(AboutRace):
    """Get and watch the sequel to a live race that is over. The first to ask hosts it."""

    reply = replies.RaceOk
    type: Literal["race.rematch"] = "race.rematch"


class WatchRace(AboutRace):
    """Follow a race, with its `top` standings."""

    reply = replies.RaceOk
    type: Literal["race.watch"] = "race.watch"
    top: Top = STANDINGS_SHOWN
    """How many standings to send, in the reply and in later pushes."""


class UnwatchRace(AboutRace):
    """Stop following a race."""

    type: Literal["race.unwatch"] = "race.unwatch"


class SeekDuel(Request):
    """Look for a rival. A `duel` push follows, at the latest soon after `wait_ms`."""

    type: Literal["duel.seek"] = "duel.seek"
    variant: VariantId
    """The id of the variant to play."""
    wait_ms: Annotated[int, Field(ge=0, le=60_000)] = 5000
    """How long to wait for a live rival, before taking an open run or going first."""


class UnseekDuel(Request):
    """Stop looking for a rival. If one has just been found, the `duel` push comes first."""

    type: Literal["duel.unseek"] = "duel.unseek"


class RaceHouseBot(Request):
    """Race a house bot, unrated, and watch the race. You get it again while your game is on."""

    reply = replies.RaceOk
    type: Literal["duel.house"] = "duel.house"
    variant: VariantId
    """The id of the variant to play."""
    pace: Pace = "fair"
    """How fast the bot plays."""


class WatchResults(Request):
    """Get a `result` push for each public race, duel or daily that finishes."""

    type: Literal["results.watch"] = "results.watch"


class UnwatchResults(Request):
    """Stop getting results."""

    type: Literal["results.unwatch"] = "results.unwatch"
