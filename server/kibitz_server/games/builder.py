"""Builds every event that a server sends, whether its game is being played or unpacked. Pure.

It imports nothing of the store, which keeps the worker that packs games small.
"""

from typing import Any, NamedTuple

from kibitz_games.shared.play import Play
from kibitz_protocol import Dealt, Ended, Event, Moved, Undone, codec


class Verdicts(NamedTuple):
    """What the bounded searches found. They are stored, since the bounds may change."""

    stuck: bool
    finishable: bool


def dealt(game: str, terms: dict[str, Any], play: Play) -> Dealt:
    facts = play.facts(search=False)
    return Dealt(
        game=game, seq=1, at=terms["started_at"], piles=play.shown, moves=0, **facts, **terms
    )


def stepped(
    last: Event,
    kind: type[Moved | Undone],
    move: str,
    play: Play,
    at: int,
    verdicts: Verdicts | None = None,
) -> Event:
    """The event of a move or an undo that led to `play`. Given `verdicts`, it runs no search."""
    facts = play.facts(search=False) | verdicts._asdict() if verdicts else play.facts()
    return kind(
        game=last.game,
        seq=last.seq + 1,
        at=at,
        move=move,
        piles=play.shown,
        moves=last.moves + (kind is Moved),
        **facts,
    )


def ended(last: Event, started_at: int, outcome: str, at: int) -> Ended:
    """It needs no position, so a game can be ended without being loaded."""
    return Ended(
        game=last.game,
        seq=last.seq + 1,
        at=at,
        outcome=outcome,
        elapsed_ms=at - started_at,
        piles={},
        legal=[],
        moves=last.moves,
        home=last.home,
        score=last.score,
        locked=last.locked,
        stuck=False,
        finishable=False,
        obvious=[],
        forced=[],
        notes={},
    )


def encoded(event: Event) -> bytes:
    """An event to keep. It is copied because orjson's bytes hold 4 KB, however few they are."""
    return memoryview(codec.encode(event)).tobytes()
