"""What a client may ask. Each request names the type of its `ok` in `reply`.

Here and in what the server sends, a field's docstring is its description in the AsyncAPI document.
"""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from . import replies
from .errors import BadRequest
from .notation import read_label, read_line, read_move, read_name, read_title

MAX_SAFE_INTEGER = 2**53 - 1
STANDINGS_SHOWN, LISTED = 100, 50

RequestId = int | str
Seq = Annotated[int, Field(ge=0, le=MAX_SAFE_INTEGER)]
Top = Annotated[int, Field(ge=0, le=STANDINGS_SHOWN)]
Key = Annotated[str, Field(max_length=64)]
VariantId = Annotated[str, AfterValidator(lambda text: text.strip().lower())]
Title = Annotated[str, AfterValidator(read_title)]
Label = Annotated[str, AfterValidator(read_label)]
Instant = Annotated[int, Field(ge=0, le=MAX_SAFE_INTEGER)]
TypedSecret = Annotated[str, Field(max_length=128)]
Audience = Literal["public", "link", "nobody"]
Reaction = Literal["applause", "gasp", "groan", "think"]
ReportReason = Literal["name", "title", "cheating"]
Name = Annotated[str, AfterValidator(read_name)]
Pace = Literal["easy", "fair", "quick"]
DealNumber = Annotated[int, Field(ge=1, le=2**31 - 1)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    reply: ClassVar[type[replies.Ok]] = replies.Ok
    type: str
    id: RequestId
    """An integer or a string of your choice, which the reply repeats."""


class Hello(Request):
    """Sign in with a token, a pairing code or a recovery key, or become a new player."""

    reply = replies.HelloOk
    type: Literal["hello"] = "hello"
    token: str | None = None
    """The token of a device that has signed in before."""
    name: Name | None = None
    """Names a new player, or renames you."""
    bot: bool = False
    """Whether a new player is a program."""
    code: TypedSecret | None = None
    """A pairing code, to sign in a new device. A recovery key works here too."""
    key: TypedSecret | None = None
    """A recovery key, to sign in a new device. A pairing code works here too."""
    device: Label | None = None
    """What to call this device, if it is new."""

    @model_validator(mode="after")
    def _one_credential(self) -> Self:
        if sum(one is not None for one in (self.token, self.code, self.key)) > 1:
            raise BadRequest(
                "Bad request: give only one of `token`, `code` and `key`.", "several_credentials"
            )
        return self


class SetPreferences(Request):
    """Change the choices that follow you between devices. With no field, it only reads them."""

    reply = replies.PreferencesOk
    type: Literal["preferences"] = "preferences"
    audience: Audience | None = None
    """Who may watch your new games."""


class CreateKey(Request):
    """Get a recovery key, which belongs to no device. Any earlier one stops working."""

    reply = replies.KeyOk
    type: Literal["key.create"] = "key.create"


class Pair(Request):
    """Get a short code, with which one more device can become you."""

    reply = replies.PairOk
    type: Literal["pair"] = "pair"


class CheckCode(Request):
    """Find out whom a pairing code or a recovery key would sign in, without using it."""

    reply = replies.OwnerOk
    type: Literal["pair.check"] = "pair.check"
    code: TypedSecret
    """The code or the key."""


class ListDevices(Request):
    """List where you are signed in."""

    reply = replies.DevicesOk
    type: Literal["devices"] = "devices"


class RemoveDevice(Request):
    """Sign one of your other devices out."""

    reply = replies.DevicesOk
    type: Literal["device.remove"] = "device.remove"
    device: str
    """The device's id."""


class RenameDevice(Request):
    """Name one of your devices."""

    reply = replies.DevicesOk
    type: Literal["device.rename"] = "device.rename"
    device: str
    """The device's id."""
    label: Label
    """What to call it."""


class WatchAccount(Request):
    """List your devices, and get an `account` push when they, or your name, may have changed."""

    reply = replies.DevicesOk
    type: Literal["account.watch"] = "account.watch"


class UnwatchAccount(Request):
    """Stop getting `account` pushes."""

    type: Literal["account.unwatch"] = "account.unwatch"


class DeletePlayer(Request):
    """Delete your player for good. All your connections then close with 4001."""

    type: Literal["player.delete"] = "player.delete"
    name: TypedSecret
    """Your own name, as a confirmation."""


class ReplaceToken(Request):
    """Get a new token. The old one, your other devices and your recovery key all stop working."""

    reply = replies.TokenOk
    type: Literal["token.replace"] = "token.replace"
    token: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{43,128}$")] | None = None
    """The new token, if you draw it yourself so that a lost reply can't lock you out."""


class Ping(Request):
    """Read the server's clock."""

    reply = replies.PingOk
    type: Literal["ping"] = "ping"


class Dealing(Request):
    """A request that deals cards."""

    variant: VariantId
    """The id of the variant to play."""
    deal: str | None = None
    """A deal of your own: the deck in order, or the opening piles one to a line."""
    number: DealNumber | None = None
    """The number of a deal, in a variant whose deals have numbers."""

    @property
    def supplied(self) -> bool:
        return self.deal is not None or self.number is not None


class Start(Dealing):
    """Deal a game, and watch it."""

    reply = replies.GameOk
    type: Literal["start"] = "start"
    winnable: bool = False
    """Whether the deal must be one that the server has proved can be won."""
    undo: bool = True
    """Whether to allow undo."""
    audience: Audience | None = None
    """Who may watch. By default it is as in your preferences."""
    key: Key | None = None
    """Any text. The same player and key always give the same game, so a retry is safe."""
    moves: Annotated[str, AfterValidator(read_line)] | None = None
    """Moves to play at once, with spaces between. They need a `deal` or a `number`."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.moves is not None and not self.supplied:
            raise BadRequest(
                "Bad request: `moves` needs the `deal`, or its `number`.",
                "moves_need_deal",
                field="moves",
            )
        if self.winnable and self.supplied:
            raise BadRequest(
                "Bad request: give `{one}` or `{other}`, not both.",
                "not_both",
                one="deal" if self.number is None else "number",
                other="winnable",
            )
        return self


class AboutGame(Request):
    game: str
    """The game's id."""


class Action(AboutGame):
    reply = replies.ActionOk
    seq: Seq
    """The number of the latest event that you have seen, or expect."""
    after: RequestId | None = None
    """The id of your previous action. If that one was refused, so is this."""


class Move(Action):
    """Play a move from event `seq`."""

    type: Literal["move"] = "move"
    move: Annotated[str, AfterValidator(read_move)]
    """The move, as in the game's `legal`."""


class Undo(Action):
    """Take back the latest move not yet undone."""

    type: Literal["undo"] = "undo"


class Finish(Action):
    """Play out a game that is `finishable`."""

    type: Literal["finish"] = "finish"


class Resign(AboutGame):
    """End your game."""

    reply = replies.ActionOk
    type: Literal["resign"] = "resign"


class Hint(AboutGame):
    """Ask for a move, judged by the cards seen so far."""

    reply = replies.HintOk
    type: Literal["hint"] = "hint"


class Watch(AboutGame):
    """Follow a game."""

    reply = replies.GameOk
    type: Literal["watch"] = "watch"
    since: Seq | None = None
    """The number of an event. Those after it are pushed before the reply."""


class Unwatch(AboutGame):
    """Stop following a game."""

    type: Literal["unwatch"] = "unwatch"


class WatchGallery(AboutGame):
    """Follow a game's odds, and its spectators' calls and reactions."""

    reply = replies.GalleryOk
    type: Literal["gallery.watch"] = "gallery.watch"


class UnwatchGallery(AboutGame):
    """Stop following a game's gallery."""

    type: Literal["gallery.unwatch"] = "gallery.unwatch"


class React(AboutGame):
    """React to a game."""

    type: Literal["gallery.react"] = "gallery.react"
    reaction: Reaction
    """What you think of the game."""


class Call(AboutGame):
    """Guess the move that follows event `seq`. Your latest guess counts."""

    type: Literal["gallery.call"] = "gallery.call"
    seq: Seq
    """The number of the game's latest event."""
    move: Annotated[str, AfterValidator(read_move)]
    """The move that you expect next."""


class WatchLobby(Request):
    """Follow the lobby."""

    reply = replies.LobbyOk
    type: Literal["lobby.watch"] = "lobby.watch"
    top: Annotated[int, Field(ge=0, le=LISTED)] | None = None
    """If given, you get only this many games, as many live races, and no dailies."""


class UnwatchLobby(Request):
    """Stop following the lobby."""

    type: Literal["lobby.unwatch"] = "lobby.unwatch"


class WatchResults(Request):
    """Get a `result` push for each public race, duel or daily that finishes."""

    type: Literal["results.watch"] = "results.watch"


class UnwatchResults(Request):
    """Stop getting results."""

    type: Literal["results.unwatch"] = "results.unwatch"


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


class WatchNotices(Request):
    """Get your unread notices, and each later one as a push."""

    reply = replies.NoticesOk
    type: Literal["notices.watch"] = "notices.watch"


class ReadNotices(Request):
    """Mark your notices as read."""

    type: Literal["notices.read"] = "notices.read"
    until: Seq
    """The id of the last notice that you have read."""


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


REQUESTS: dict[str, type[Request]] = {
    kind.model_fields["type"].default: kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Request)
    if not kind.model_fields["type"].is_required()
}
"""Each request above, by its `type`. The classes without one are only their bases."""
