"""Requests about other players: following, reporting and moderating them."""

from typing import Literal

from .. import replies
from .base import Name, ReportReason, Request, Seq, Title


class AboutPlayer(Request):
    player: str
    """The player's id."""


class Follow(AboutPlayer):
    """Follow a player, or stop. Nobody else is told, or can find out."""

    reply = replies.FollowingOk
    type: Literal["follow"] = "follow"
    following: bool = True
    """True to follow them, and false to stop."""


class ListFollowing(Request):
    """List the players that you follow."""

    reply = replies.FollowingOk
    type: Literal["following"] = "following"


class WatchFollowing(Request):
    """Watch each player that you follow at this moment, as with `player.watch`."""

    reply = replies.AllPlayingOk
    type: Literal["following.watch"] = "following.watch"


class UnwatchFollowing(Request):
    """Undo `following.watch`."""

    type: Literal["following.unwatch"] = "following.unwatch"


class WatchPlayer(AboutPlayer):
    """Get the public game that a player is playing, and a `playing` push whenever that changes."""

    reply = replies.PlayingOk
    type: Literal["player.watch"] = "player.watch"


class UnwatchPlayer(AboutPlayer):
    """Stop getting a player's `playing` pushes."""

    type: Literal["player.unwatch"] = "player.unwatch"


class Report(AboutPlayer):
    """Tell the moderators about a player. However often you send it, it counts once."""

    type: Literal["report"] = "report"
    reason: ReportReason
    """What is wrong: their name, a title that they gave, or a result."""
    game: str | None = None
    """The id of the game of theirs that it is about."""
    race: str | None = None
    """The id of the race that it is about."""
    tournament: str | None = None
    """The id of the tournament that it is about."""


class Moderating(Request):
    """A request that only a moderator may make."""

    reply = replies.ModeratedOk


class ModeratingPlayer(Moderating):
    player: str
    """The player's id."""


class RenamePlayer(ModeratingPlayer):
    """As a moderator, replace a player's name. They are told, and can't put it back."""

    type: Literal["mod.rename"] = "mod.rename"
    name: Name | None = None
    """Their new name. By default the server makes one up."""


class Retitle(Moderating):
    """As a moderator, replace a title, wherever its author has used it."""

    type: Literal["mod.retitle"] = "mod.retitle"
    contest: str
    """The id of a race or a tournament that has the title."""
    title: Title | None = None
    """The new title. By default there is none."""


class Disqualify(Moderating):
    """As a moderator, take a game's result out of its race's standings."""

    type: Literal["mod.disqualify"] = "mod.disqualify"
    game: str
    """The game's id."""


class Ban(ModeratingPlayer):
    """As a moderator, keep a player out, and hide their name and their titles."""

    type: Literal["mod.ban"] = "mod.ban"
    disqualify: bool = False
    """Whether to disqualify all their results too."""


class Dismiss(ModeratingPlayer):
    """As a moderator, close the reports about a player that give one reason."""

    type: Literal["mod.dismiss"] = "mod.dismiss"
    reason: ReportReason
    """The reports' reason."""


class UndoAction(Moderating):
    """As a moderator, take back an action in the log, and open again the reports that it closed."""

    type: Literal["mod.undo"] = "mod.undo"
    action: Seq
    """The action's id."""
