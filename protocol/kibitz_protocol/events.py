"""A game's events, and the fold that turns them into the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from .objects import Player


@dataclass(kw_only=True)
class Board:
    """What every event says of the table. In an event, `piles` has only those that changed.

    `obvious` has what a tap on each card most likely means, best first, and `forced` the moves of
    which one must be played now. `notes` gives some legal moves, some piles, and `forced`, a word
    from the variant's `glossary`.
    """

    seq: int
    piles: Mapping[str, Sequence[str]]
    legal: Sequence[str]
    moves: int
    home: int
    score: int
    locked: Sequence[str]
    stuck: bool
    finishable: bool
    obvious: Sequence[str]
    forced: Sequence[str]
    notes: Mapping[str, str]


@dataclass(kw_only=True)
class Terms:
    """What is settled when a game is dealt."""

    variant: str
    player: Player
    race: str | None
    audience: str
    custom: bool
    undo: bool
    commitment: str
    started_at: int
    deadline: int | None
    winnable: bool


@dataclass(kw_only=True)
class Event(Board):
    """Something that happened in a game. An unknown `kind` is folded like any other."""

    type: Literal["event"] = "event"
    game: str
    at: int
    kind: str


@dataclass(kw_only=True)
class Dealt(Terms, Event):
    """Event 1: `piles` holds every pile."""

    kind: Literal["dealt"] = "dealt"


@dataclass(kw_only=True)
class Moved(Event):
    """A move was played."""

    kind: Literal["moved"] = "moved"
    move: str


@dataclass(kw_only=True)
class Undone(Event):
    """The latest move not yet undone was taken back."""

    kind: Literal["undone"] = "undone"
    move: str


@dataclass(kw_only=True)
class Ended(Event):
    """The last event. `outcome` is `won`, `lost`, `resigned`, `timeout` or `stopped`."""

    kind: Literal["ended"] = "ended"
    outcome: str
    elapsed_ms: int


@dataclass(kw_only=True)
class SetBack(Event):
    """A client's own word that the server has lost events: the game as it is now, with every pile.

    It is never sent or stored.
    """

    kind: Literal["set_back"] = "set_back"
    outcome: str | None
    elapsed_ms: int | None


@dataclass(kw_only=True)
class Game(Terms, Board):
    """A game as it stands at event `seq`, with every pile."""

    id: str
    outcome: str | None
    elapsed_ms: int | None


def _kind(event: Any) -> str:
    kind = event.get("kind") if isinstance(event, dict) else getattr(event, "kind", None)
    return str(kind) if kind in ("dealt", "moved", "undone", "ended") else "other"


AnyEvent = Annotated[
    Annotated[Dealt, Tag("dealt")]
    | Annotated[Moved, Tag("moved")]
    | Annotated[Undone, Tag("undone")]
    | Annotated[Ended, Tag("ended")]
    | Annotated[Event, Tag("other")],
    Discriminator(_kind),
]


def part(value: object, kind: type[Any]) -> dict[str, Any]:
    """The fields that `value` has from the dataclass `kind`."""
    return {one.name: getattr(value, one.name) for one in fields(kind)}


def fold(game: Game | None, event: Event) -> Game:
    """The game after `event`; pass None with the `dealt` event. `game` is left as it was.

    Raises ValueError if the event isn't the next one.
    """
    board = part(event, Board)
    if game is None:
        if not isinstance(event, Dealt):
            raise ValueError(f"a game starts with `dealt`, not with event {event.seq}")
        return Game(id=event.game, outcome=None, elapsed_ms=None, **board, **part(event, Terms))
    if event.game != game.id or not (event.seq == game.seq + 1 or isinstance(event, SetBack)):
        raise ValueError(f"event {event.seq} of {event.game} can't follow {game.seq} of {game.id}")
    board["piles"] = {**game.piles, **event.piles}
    if isinstance(event, Ended | SetBack):
        board.update(outcome=event.outcome, elapsed_ms=event.elapsed_ms)
    return replace(game, **board)
