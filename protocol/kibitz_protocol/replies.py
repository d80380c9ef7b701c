"""What the server sends on the socket besides events: replies, pushes and close codes."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from .events import Game
from .notation import Param
from .objects import Device, Gallery, Lobby, Notice, Player, Preferences, RaceView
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
    """The request was refused.

    `reason` is a stable word for the particular cause, and `params` has the values in `message`.
    `field` comes with a `bad_request` about one field, `seq` with `stale`, and `retry_ms` when
    trying again helps.
    """

    type: Literal["error"] = "error"
    id: int | str | None = None
    code: str
    message: str
    reason: str
    params: dict[str, Param]
    field: str | None = None
    seq: int | None = None
    retry_ms: int | None = None


@dataclass(kw_only=True)
class Ok:
    """The request took effect."""

    type: Literal["ok"] = "ok"
    id: int | str


@dataclass(kw_only=True)
class HelloOk(Ok):
    """`games`, `races` and `tournaments` are the ids of your latest 20 unfinished ones."""

    protocol: int
    player: Player
    token: str
    time: int
    games: list[str]
    races: list[str]
    tournaments: list[str]
    preferences: Preferences


@dataclass(kw_only=True)
class PreferencesOk(Ok):
    preferences: Preferences


@dataclass(kw_only=True)
class KeyOk(Ok):
    key: str


@dataclass(kw_only=True)
class TokenOk(Ok):
    token: str


@dataclass(kw_only=True)
class PairOk(Ok):
    code: str
    expires_at: int


@dataclass(kw_only=True)
class DevicesOk(Ok):
    """`key_created_at` is when your recovery key was made, or null if you have none."""

    devices: list[Device]
    key_created_at: int | None


@dataclass(kw_only=True)
class PingOk(Ok):
    time: int


@dataclass(kw_only=True)
class GameOk(Ok):
    game: Game


@dataclass(kw_only=True)
class ActionOk(Ok):
    """`seq` is the number of the action's event."""

    seq: int


@dataclass(kw_only=True)
class HintOk(Ok):
    move: str | None


@dataclass(kw_only=True)
class GalleryOk(Ok):
    gallery: Gallery


@dataclass(kw_only=True)
class LobbyOk(Lobby, Ok):
    pass


@dataclass(kw_only=True)
class RaceOk(RaceView, Ok):
    pass


@dataclass(kw_only=True)
class JoinOk(RaceOk):
    """`game` is null until the cards are dealt."""

    game: Game | None


@dataclass(kw_only=True)
class TournamentOk(TournamentView, Ok):
    pass


@dataclass(kw_only=True)
class NoticesOk(Ok):
    """`notices` are your latest unread ones, oldest first."""

    notices: list[Notice]


@dataclass(kw_only=True)
class CrowdPush:
    """How many connections watch a game, its player's own aside, and whether they are there."""

    type: Literal["crowd"] = "crowd"
    game: str
    watchers: int
    present: bool


@dataclass(kw_only=True)
class GalleryPush:
    """A game's gallery changed."""

    type: Literal["gallery"] = "gallery"
    gallery: Gallery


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
