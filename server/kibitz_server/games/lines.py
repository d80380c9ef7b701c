"""Plays a whole line of moves, in slices, so that other players' moves aren't held up."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from kibitz_protocol import Player
from kibitz_protocol.errors import IllegalMove

from ..store.rows import GameRow, Secret
from . import log
from .builder import encoded
from .log import State

SLICE_SECONDS = 0.001
SHOWN_PACE_MS = 700
_SOLVER = Player(id="", name="Solution", bot=True)


Owe = Callable[[float], None]
"""Charges somebody for seconds of CPU."""


def free(seconds: float) -> None:
    """The server's own work is charged to nobody."""


async def play(
    row: GameRow, moves: list[str], owe: Owe, pace_ms: int = 0
) -> tuple[State, list[bytes]]:
    """The game after a line, and all its events. Raises IllegalMove, naming the move's place."""
    state, spent, began = log.dealt(row), 0.0, time.thread_time()
    events = [encoded(state.last)]
    try:
        for place, move in enumerate(moves, 1):
            if state.ended:
                raise IllegalMove("The game is over by then.", "move_after_end")
            state, more = log.move(state, move, row.started_at + pace_ms * place)
            events += map(encoded, more)
            if (taken := time.thread_time() - began) > SLICE_SECONDS:
                await asyncio.sleep(0)
                spent, began = spent + taken, time.thread_time()
    except IllegalMove as refusal:
        cause: dict[str, Any] = {f"cause_{name}": one for name, one in refusal.params.items()}
        cause |= {"cause": refusal.message, "cause_reason": refusal.reason}
        raise IllegalMove(
            "Move {place}, {move}: {cause}", "illegal_move_in_line", place=place, move=move, **cause
        ) from None
    finally:
        owe(spent + time.thread_time() - began)
    return state, events


async def shown(
    variant: str, secret: Secret, moves: list[str], owe: Owe
) -> tuple[State, list[bytes]]:
    """A line as a game that nobody played, and that is stored nowhere."""
    row = GameRow(
        **vars(secret.reveal()),
        id="solution",
        player=_SOLVER,
        variant=variant,
        audience="nobody",
        custom=True,
        undo=True,
        started_at=0,
    )
    return await play(row, moves, owe, SHOWN_PACE_MS)
