"""What the server sends on the socket besides events: replies, pushes and close codes."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from .events import Game
from .moderation import Action
from .notation import Param
from .objects import Device, Gallery, Lobby, Notice, Player, Playing, Preferences, Race, RaceView
from .tournaments import TournamentView

PROTOCOL = 1


class Close(IntEnum):
    """Why the server closed a socket."""

    TOO_BIG = 1009
    RESTARTING = 1012
    FULL = 1013
    SIGNED_OUT = 4001
    TOO_SLOW = 4008


@dataclass(kw_only=True)
class Error:
    """The request was refused."""

    type: Literal["error"] = "error"
    id: int | str | None = None
    """The request's id, or null if none could be read."""
    code: str
    """The kind of error."""
    message: str
    """An English sentence that is fit to show a player."""
    reason: str
    """A stable word for the particular cause."""
    params: dict[str, Param]
    """The values in the message, by name."""
    field: str | None = None
    """For a `bad_request` about one field, that field's name; or null."""
    seq: int | None = None
    """With `stale`, the number of the game's latest event; or null."""
    retry_ms: int | None = None
    """How long to wait before trying again, or null if that won't help."""


@dataclass(kw_only=True)
class Ok:
    """The request took effect."""

    type: Literal["ok"] = "ok"
    id: int | str
    """The request's id."""


@dataclass(kw_only=True)
class HelloOk(Ok):
    """You are signed in."""

    protocol: int
    """The version of the protocol."""
    player: Player
    """Who you are."""
    token: str
    """This device's secret, with which to be that player again."""
    time: int
    """The server's clock."""
    games: list[str]
    """The ids of your latest 20 unfinished games."""
    races: list[str]
    """The ids of your latest 20 unfinished races."""
    tournaments: list[str]
    """The ids of your latest 20 open tournaments."""
    preferences: Preferences
    """The choices that follow you between devices."""
    moderator: bool
    """Whether you are a moderator."""


@dataclass(kw_only=True)
class PreferencesOk(Ok):
    preferences: Preferences
    """All of your choices, after any change."""


@dataclass(kw_only=True)
class KeyOk(Ok):
    key: str
    """Your new recovery key."""


@dataclass(kw_only=True)
class TokenOk(Ok):
    token: str
    """Your new token."""


@dataclass(kw_only=True)
class PairOk(Ok):
    code: str
    """A code with which one more device can sign in as you."""
    expires_at: int
    """When the code stops working."""


@dataclass(kw_only=True)
class Devices:
    """Where you are signed in."""

    player: Player
    """Who you are."""
    devices: list[Device]
    """Each of your devices."""
    key_created_at: int | None
    """When your recovery key was made, or null if you have none."""


@dataclass(kw_only=True)
class DevicesOk(Devices, Ok):
    pass


@dataclass(kw_only=True)
class OwnerOk(Ok):
    player: Player
    """Whom the code or the key signs in."""


@dataclass(kw_only=True)
class ModeratedOk(Ok):
    actions: list[Action]
    """The lines that this added to the log. There are none if it had been done already."""


@dataclass(kw_only=True)
class PingOk(Ok):
    time: int
    """The server's clock."""


@dataclass(kw_only=True)
class GameOk(Ok):
    game: Game
    """The game as it stands, which you now watch."""


@dataclass(kw_only=True)
class ActionOk(Ok):
    """The action is stored."""

    seq: int
    """The number of the action's event."""


@dataclass(kw_only=True)
class HintOk(Ok):
    move: str | None
    """The move that is advised, or null if none helps."""


@dataclass(kw_only=True)
class GalleryOk(Ok):
    gallery: Gallery
    """The gallery as it stands, which you now watch."""


@dataclass(kw_only=True)
class LobbyOk(Lobby, Ok):
    pass


@dataclass(kw_only=True)
class RaceOk(RaceView, Ok):
    pass


@dataclass(kw_only=True)
class JoinOk(RaceOk):
    """You are an entrant."""

    game: Game | None
    """Your game, or null until the cards are dealt."""


@dataclass(kw_only=True)
class TournamentOk(TournamentView, Ok):
    pass


@dataclass(kw_only=True)
class NoticesOk(Ok):
    """You now get each new notice."""

    notices: list[Notice]
    """Your latest unread notices, oldest first."""


@dataclass(kw_only=True)
class FollowingOk(Ok):
    following: list[Player]
    """The players that you follow, the latest first."""


@dataclass(kw_only=True)
class PlayingOk(Ok):
    playing: Playing
    """What the player, whom you now watch, is playing."""


@dataclass(kw_only=True)
class AllPlayingOk(Ok):
    playing: list[Playing]
    """What each player that you follow is playing. You now watch them all."""


@dataclass(kw_only=True)
class CrowdPush:
    """A game's audience changed, or its player came or went."""

    type: Literal["crowd"] = "crowd"
    game: str
    """The game's id."""
    watchers: int
    """How many connections watch it, apart from its player's."""
    present: bool
    """Whether its player is connected to it."""


@dataclass(kw_only=True)
class GalleryPush:
    """A game's gallery changed."""

    type: Literal["gallery"] = "gallery"
    gallery: Gallery
    """The gallery as it stands."""


@dataclass(kw_only=True)
class LobbyPush(Lobby):
    """The lobby changed."""

    type: Literal["lobby"] = "lobby"


@dataclass(kw_only=True)
class RacePush(RaceView):
    """A race changed."""

    type: Literal["race"] = "race"


@dataclass(kw_only=True)
class TournamentPush(TournamentView):
    """A tournament changed."""

    type: Literal["tournament"] = "tournament"


@dataclass(kw_only=True)
class DuelPush(RaceView):
    """Your seek has ended in this duel, which you now watch."""

    type: Literal["duel"] = "duel"


@dataclass(kw_only=True)
class NoticePush:
    """You have a new notice."""

    type: Literal["notice"] = "notice"
    notice: Notice
    """The new notice."""


@dataclass(kw_only=True)
class ResultPush:
    """A public race has finished."""

    type: Literal["result"] = "result"
    race: Race
    """The race, with its first three standings."""


@dataclass(kw_only=True)
class PlayingPush:
    """A player that you watch has begun or left a public game, or has a new name."""

    type: Literal["playing"] = "playing"
    playing: Playing
    """What they are playing now."""


@dataclass(kw_only=True)
class DevicesPush(Devices):
    """Your name, your devices or your recovery key may have changed."""

    type: Literal["account"] = "account"
