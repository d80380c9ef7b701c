"""Requests about games, their galleries and the lobby."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from .. import replies
from ..errors import BadRequest
from ..notation import read_line, read_move
from .base import LISTED, Audience, DealNumber, Key, Reaction, Request, RequestId, Seq, VariantId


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


class Redo(Action):
    """Play the first of the game's `redo` again. Its event is an ordinary `moved`."""

    type: Literal["redo"] = "redo"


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
