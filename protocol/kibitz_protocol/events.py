"""A game's events, and the fold that turns them into the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Tag

from .objects import Player

MOST_REDOS = 500
"""How many undone moves a game remembers."""


@dataclass(kw_only=True)
class Board:
    """What every event says of the table."""

    seq: int
    """The number of the event, from 1 with no gaps. In a game, that of its latest."""
    piles: Mapping[str, Sequence[str]]
    """Each pile's cards from the bottom up, with `??` face down. An event has only those that
    changed.
    """
    legal: Sequence[str]
    """Every legal move, sorted."""
    moves: int
    """The moves made so far. An undo doesn't lower it."""
    home: int
    """The cards that are home."""
    score: int
    """The score, by the variant's rules."""
    locked: Sequence[str]
    """The ids of the locked piles."""
    stuck: bool
    """Whether the game is at a dead end."""
    finishable: bool
    """Whether the game is as good as won, so that `finish` can play it out."""
    obvious: Sequence[str]
    """What a tap on each movable card most likely means, best first."""
    forced: Sequence[str]
    """If it isn't empty, one of these moves must be played next."""
    notes: Mapping[str, str]
    """A word from the variant's glossary for some legal moves, some piles, and `forced`."""


@dataclass(kw_only=True)
class Terms:
    """What is settled when a game is dealt."""

    variant: str
    """The id of the variant that is played."""
    player: Player
    """Who plays it, under today's name."""
    race: str | None
    """The id of its race, or null."""
    audience: str
    """Who may watch: `public`, `link` or `nobody`."""
    custom: bool
    """Whether the deal was supplied."""
    undo: bool
    """Whether undo is allowed."""
    commitment: str
    """The hex SHA-256 of a secret salt, a colon and the deal."""
    started_at: int
    """When its clock started."""
    deadline: int | None
    """When a race's game runs out of time, or null."""
    winnable: bool
    """Whether the server proved that the deal can be won."""


@dataclass(kw_only=True)
class Event(Board):
    """Something that happened in a game. An unknown `kind` is folded like any other."""

    type: Literal["event"] = "event"
    game: str
    """The game's id."""
    at: int
    """When it happened."""
    kind: str
    """What happened: `dealt`, `moved`, `undone` or `ended`."""


@dataclass(kw_only=True)
class Dealt(Terms, Event):
    """Event 1: `piles` holds every pile."""

    kind: Literal["dealt"] = "dealt"


@dataclass(kw_only=True)
class Moved(Event):
    """A move was played."""

    kind: Literal["moved"] = "moved"
    move: str
    """The move that was played."""


@dataclass(kw_only=True)
class Undone(Event):
    """The latest move not yet undone was taken back."""

    kind: Literal["undone"] = "undone"
    move: str
    """The move that was taken back."""


@dataclass(kw_only=True)
class Ended(Event):
    """The last event."""

    kind: Literal["ended"] = "ended"
    outcome: str
    """`won`, `lost`, `resigned`, `timeout` or `stopped`."""
    elapsed_ms: int
    """How long the game lasted."""


@dataclass(kw_only=True)
class SetBack(Event):
    """A client's own word that the server has lost events: the game as it is now, with every pile.

    It is never sent or stored.
    """

    kind: Literal["set_back"] = "set_back"
    outcome: str | None
    elapsed_ms: int | None
    redo: Sequence[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Game(Terms, Board):
    """A game as it stands at event `seq`, with every pile."""

    id: str
    """The game's id."""
    outcome: str | None
    """How it ended, or null while it is in play."""
    elapsed_ms: int | None
    """How long it lasted, or null while it is in play."""
    redo: Sequence[str] = field(default_factory=list)
    """The undone moves that `redo` would play again, the next one first."""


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


def redo_after(redo: Sequence[str], kind: str, move: str | None) -> list[str]:
    """A game's `redo` after an event of this kind. The next of them counts however it is played."""
    if kind == "undone" and move:
        return [move, *redo[: MOST_REDOS - 1]]
    return list(redo[1:]) if redo and redo[0] == move else []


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
    if isinstance(event, SetBack):
        board["redo"] = event.redo
    else:
        board["redo"] = redo_after(game.redo, event.kind, getattr(event, "move", None))
    return replace(game, **board)
